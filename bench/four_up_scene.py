"""The scene "four-up": one 1080p30 clip fills the frame, and three lie over it, shrunk and translucent."""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

WIDTH, HEIGHT, RATE = 1920, 1080, 30
INSET_WIDTH, INSET_HEIGHT = 1280, 720
INSET_CORNERS = [(0, 0), (320, 180), (640, 360)]
OPACITY = 0.6

Entities = dict[str, dict[str, Any]]


def clips(codec: str) -> list[str]:
    """The four files, from the bottom layer up. The codec is "h264" or "hap"."""
    return [f"{codec}{number}.mov" for number in range(4)]


def make_clip(path: Path, options: str) -> None:
    if path.exists():
        return
    print(f"making {path}", file=sys.stderr)
    unfinished = path.with_suffix(".part")
    command = ["ffmpeg", "-nostdin", "-v", "error", "-y", *shlex.split(options), "-f", "mov", unfinished.name]
    subprocess.run(command, cwd=path.parent, check=True)
    unfinished.rename(path)


def make_clips(folder: Path, seconds: int) -> None:
    """Each clip has its own hue and its own grain, which keeps the codecs as busy as camera footage does."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, (h264, hap) in enumerate(zip(clips("h264"), clips("hap"), strict=True)):
        pattern = f"testsrc2=s={WIDTH}x{HEIGHT}:r={RATE}:d={seconds}"
        source = f"{pattern},hue=h={number * 90},noise=alls=6:allf=t:all_seed={number}"
        coding = "-c:v libx264 -preset veryfast -crf 22 -pix_fmt yuv420p -colorspace bt709"
        make_clip(folder / h264, f"-f lavfi -i {source} {coding}")
        make_clip(folder / hap, f"-i {h264} -c:v hap")


def layers(codec: str) -> Entities:
    entities: Entities = {
        name: {"clip": {"media": media}, "layer": {"track": track}}
        for track, (name, media) in enumerate(zip("abcd", clips(codec), strict=True))
    }
    scale = [round(INSET_WIDTH / WIDTH, 7), round(INSET_HEIGHT / HEIGHT, 7)]
    for name, (left, top) in zip("bcd", INSET_CORNERS, strict=True):
        centre = [round((2 * left + INSET_WIDTH) / WIDTH - 1, 7), round(1 - (2 * top + INSET_HEIGHT) / HEIGHT, 7)]
        entities[name] |= {"blend": {"opacity": OPACITY}, "transform": {"scale": scale, "position": centre}}
    return entities


def moving_layers(codec: str, frames: int) -> Entities:
    """Every layer turns and drifts, so none is ever in line with the pixels."""
    entities = layers(codec)
    for number, layer in enumerate(entities.values()):
        x, y = layer.get("transform", {}).get("position", (0, 0))
        way = (-1) ** number
        layer["keys"] = {
            "transform/rotation/z": [[0, 5 * way], [frames, 35 * way]],
            "transform/position": [[0, [x, y]], [frames, [x + 0.1 * way, y - 0.1 * way]]],
        }
    return entities


def looping_layers(codec: str, frames: int) -> Entities:
    entities = layers(codec)
    for layer in entities.values():
        layer["clip"]["end"] = "loop"
        layer["layer"]["duration"] = frames
    return entities


def write_show(path: Path, entities: Entities) -> None:
    path.write_text(json.dumps({"scrim": 1, "entities": {"wall": {"screen": {}}} | entities}, indent=1))
