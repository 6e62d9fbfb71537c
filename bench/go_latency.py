"""From an OSC GO to the first presented frame of a 1080p long-GOP H.264 clip, measured from outside `scrim play`.

Each try is another file, entered between two key frames, while the clip before it runs on in the park. The GO leaves at
a random moment of a frame. The clock stops when the status shows that a frame after the break has been presented and
was neither stale nor late, so the figure includes the drawing and the asking.
"""

import http.client
import json
import math
import random
import re
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from four_up_scene import HEIGHT, RATE, WIDTH, Entities, make_clip
from measure import BUILD, SCRIM, is_quick, print_table, verdict

SECTION_FRAMES = 6
PARK_SECONDS = 0.6
TARGET_FRAMES = 2

Status = dict[str, Any]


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


class Player:
    def __init__(self, show: Path) -> None:
        self.sender = socket.socket(type=socket.SOCK_DGRAM)
        with socket.socket(type=socket.SOCK_DGRAM) as holder:
            holder.bind(("127.0.0.1", 0))
            self.osc_address = holder.getsockname()
        log = show.with_suffix(".log")
        command = [SCRIM, "play", str(show), "--headless", "--port", "0", "--osc-port", str(self.osc_address[1])]
        with log.open("w") as errors:
            self.process = subprocess.Popen(command, stderr=errors)
        while not (found := re.search(r"http://[^:]+:(\d+)/", log.read_text())):
            if self.process.poll() is not None:
                raise SystemExit(log.read_text())
            time.sleep(0.05)
        self.api = http.client.HTTPConnection("127.0.0.1", int(found[1]), timeout=60)

    def status(self) -> Status:
        self.api.request("GET", "/api/status")
        status: Status = json.load(self.api.getresponse())
        return status

    def wait_until(self, condition: Callable[[Status], bool]) -> None:
        while not condition(self.status()):
            time.sleep(0.02)

    def time_go(self) -> float:
        before = self.status()
        first_frame = before["frame"] + 1
        start = time.perf_counter()
        self.sender.sendto(b"/scrim/go\0\0\0,\0\0\0", self.osc_address)
        while True:
            now = self.status()
            # Of the ticks since the last answer, those past the break must outnumber all that were dropped.
            ticks = now["presented"] - before["presented"]
            if before["frame"] < first_frame:
                ticks = min(ticks, now["frame"] - first_frame + 1)
            if ticks > now["dropped"] - before["dropped"]:
                return time.perf_counter() - start
            before = now
            time.sleep(0.001)


def measure(show: Path, tries: int, chance: random.Random) -> list[float]:
    player = Player(show)
    try:
        frames = []
        for _ in range(tries):
            player.wait_until(lambda status: status["state"] == "parked")
            time.sleep(PARK_SECONDS + chance.random() / RATE)
            frames.append(player.time_go() * RATE)
        return sorted(frames)
    finally:
        player.process.send_signal(signal.SIGINT)
        player.process.wait()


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
