"""Draws every ISF shader in a folder, small, and says which fail. It can also make a contact sheet of them."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SCRIM = os.path.abspath(os.environ.get("SCRIM", Path(__file__).resolve().parent.parent / "build/release/scrim"))
WIDTH, HEIGHT, FRAMES, COLUMNS = 128, 72, 4, 16


def run(command: list[str], folder: Path, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, cwd=folder, input=given, capture_output=True, timeout=300, check=False)


def write_show(folder: Path, entities: dict[str, Any]) -> None:
    wall = {"screen": {"resolution": [WIDTH, HEIGHT], "background": "#303040"}}
    (folder / "a.scrim").write_text(json.dumps({"scrim": 1, "entities": {"wall": wall, **entities}}))


def entities_for(folder: Path, name: str) -> dict[str, Any]:
    """A generator is a layer, and a filter runs on a test card. A transition leads to its negative."""
    component = f"isf.{name}"
    write_show(folder, {"it": {component: {}}})
    dumped = run([SCRIM, "dump", "a.scrim"], folder)
    filled = json.loads(dumped.stdout)["entities"]["it"] if dumped.returncode == 0 else {}
    if "effect" not in filled:
        return {"it": {component: {}}}
    card: dict[str, Any] = {"clip": {"media": "card.png"}, "chain": {"nodes": ["it"]}}
    if "progress" not in filled[component] or b"endImage" not in (folder / f"effects/{name}.fs").read_bytes():
        return {"card": card, "it": {component: {}}}
    wires = [[None, "it", "startImage"], [None, "negative", "in"], ["negative", "it", "endImage"]]
    card["chain"] = {"nodes": ["negative", "it"], "connections": wires, "output": "it"}
    return {"card": card, "negative": {"fx.invert": {}}, "it": {component: {"progress": 0.4}}}


def draw(folder: Path, name: str) -> bytes | None:
    """The last frame, or None once the reason has been printed."""
    write_show(folder, entities_for(folder, name))
    done = run([SCRIM, "render", "a.scrim", "--frames", f"30:{30 + FRAMES}", "-o", "-"], folder)
    if done.returncode == 0:
        return done.stdout[-WIDTH * HEIGHT * 4 :]
    lines = done.stderr.decode(errors="replace").splitlines()
    print(f"{name}: {next((line for line in lines if 'error' in line), f'exit status {done.returncode}')}", flush=True)
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sheet", type=Path, help="a PNG to write, with the shaders in order of name")
    arguments = parser.parse_args()
    names = sorted(path.stem for path in arguments.folder.glob("*.fs"))
    if not names:
        parser.error(f"{arguments.folder} has no .fs files")

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "effects").symlink_to(arguments.folder.resolve())
        ffmpeg = ["ffmpeg", "-v", "error", "-y"]
        card = ["-f", "lavfi", "-i", f"testsrc2=size={WIDTH}x{HEIGHT}", "-frames:v", "1", "card.png"]
        run([*ffmpeg, *card], folder).check_returncode()
        frames = {name: draw(folder, name) for name in names}
        if arguments.sheet:
            raw = ["-f", "rawvideo", "-pix_fmt", "rgba", "-video_size", f"{WIDTH}x{HEIGHT}", "-i", "pipe:"]
            tiles = f"tile={COLUMNS}x{-(-len(names) // COLUMNS)}:padding=2"
            pixels = b"".join(frame or bytes(WIDTH * HEIGHT * 4) for frame in frames.values())
            run([*ffmpeg, *raw, "-vf", tiles, str(arguments.sheet.resolve())], folder, pixels).check_returncode()

    drawn = {name: frame for name, frame in frames.items() if frame}
    flat = [name for name, frame in drawn.items() if frame == frame[:4] * (WIDTH * HEIGHT)]
    print(f"{len(drawn)} of {len(names)} draw. Of those, {len(flat)} give one flat colour: {', '.join(flat)}")
    return 0 if len(drawn) == len(names) else 1


if __name__ == "__main__":
    sys.exit(main())
