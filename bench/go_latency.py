"""From an OSC GO to the first presented frame of a 1080p long-GOP H.264 clip, measured from outside `scrim play`.

Each try is another file, entered between two key frames, while the clip before it runs on in the park. The GO leaves at
a random moment of a frame. The clock stops when the status shows that a frame after the break has been presented and
was neither stale nor late, so the figure includes the drawing and the asking.
"""

import json
import math
import random
import tempfile
import time
from pathlib import Path

from four_up_scene import HEIGHT, RATE, WIDTH, Entities, make_clip
from measure import BUILD, is_quick, print_table, verdict
from player import Player, playing

SECTION_FRAMES = 6
PARK_SECONDS = 0.6
TARGET_FRAMES = 2


def write_show(folder: Path, clip: Path, tries: int, chance: random.Random) -> Path:
    entities: Entities = {
        "show": {"timeline": {"fps": RATE}},
        "wall": {"screen": {"resolution": [WIDTH, HEIGHT]}},
        "main": {"output": {"screen": "wall"}},
    }
    for number in range(tries + 1):
        (folder / f"{number}.mov").hardlink_to(clip)
        entities[f"clip{number}"] = {
            "layer": {"start": number * SECTION_FRAMES, "duration": SECTION_FRAMES},
            "clip": {"media": f"{number}.mov", "in": chance.randrange(1, RATE)},
        }
        entities[f"break{number}"] = {"break": {"frame": (number + 1) * SECTION_FRAMES}}
    path = folder / "go.scrim"
    path.write_text(json.dumps({"scrim": 1, "entities": entities}))
    return path


def time_go(player: Player) -> float:
    before = player.call("GET", "status")
    first_frame = before["frame"] + 1
    start = time.perf_counter()
    player.osc.send(b"/scrim/go\0\0\0,\0\0\0")
    while True:
        now = player.call("GET", "status")
        # Of the ticks since the last answer, those past the break must outnumber all that were dropped.
        ticks = now["presented"] - before["presented"]
        if before["frame"] < first_frame:
            ticks = min(ticks, now["frame"] - first_frame + 1)
        if ticks > now["dropped"] - before["dropped"]:
            return time.perf_counter() - start
        before = now
        time.sleep(0.001)


def measure(show: Path, tries: int, chance: random.Random) -> list[float]:
    frames = []
    with playing(show) as player:
        for _ in range(tries):
            while player.call("GET", "status")["state"] != "parked":
                time.sleep(0.02)
            time.sleep(PARK_SECONDS + chance.random() / RATE)
            frames.append(time_go(player) * RATE)
    return sorted(frames)


def main() -> None:
    tries = 8 if is_quick(__doc__) else 200
    clip = BUILD / "bench/go_latency/clip.mov"
    clip.parent.mkdir(parents=True, exist_ok=True)
    source = f"testsrc2=s={WIDTH}x{HEIGHT}:r={RATE}:d=4,noise=alls=6:allf=t"
    make_clip(
        clip, f"-f lavfi -i {source} -c:v libx264 -preset veryfast -crf 22 -g 250 -sc_threshold 0 -pix_fmt yuv420p"
    )
    chance = random.Random(1)
    with tempfile.TemporaryDirectory(dir=clip.parent) as folder:
        frames = measure(write_show(Path(folder), clip, tries, chance), tries, chance)

    def figure(share: float) -> float:
        return frames[math.ceil(share * tries) - 1]

    def row(name: str, share: float) -> list[str]:
        return [f"GO to picture, {name}", f"{figure(share):.2f} frames, {figure(share) / RATE * 1000:.0f} ms"]

    print_table(
        ["Measure", "Result", "Target", ""],
        [
            [*row("median", 0.5), "", ""],
            [
                *row(f"99th percentile of {tries}", 0.99),
                f"at most {TARGET_FRAMES}",
                verdict(figure(0.99) <= TARGET_FRAMES),
            ],
            [*row("worst", 1), "", ""],
        ],
    )


if __name__ == "__main__":
    main()
