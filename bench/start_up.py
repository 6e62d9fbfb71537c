"""From starting `scrim play` to the first clip's picture, in a show of 1,000 clips that are 1,000 files.

The files are hard links to four 1080p clips of half a minute, H.264 with sound and HAP, so they are in the page cache.
The clock stops when a frame has been presented, and a small second output of the screen has come over HTTP and is not
black. So the figure includes the asking.
"""

import os
import statistics
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from four_up_scene import HEIGHT, RATE, WIDTH, Entities, make_clip, write_show
from measure import BUILD, is_quick, print_table, verdict
from player import Player, playing

CLIPS = 1000
TARGET_SECONDS = 1
PEEK_WIDTH, PEEK_HEIGHT = 32, 18


def make_sources(folder: Path, seconds: int) -> dict[str, list[Path]]:
    """Each repeats one second of pictures, which is quick to make."""
    folder.mkdir(parents=True, exist_ok=True)
    codings = {"h264": "-vf noise=alls=6:allf=t -c:v libx264 -preset veryfast -pix_fmt yuv420p", "hap": "-c:v hap"}
    sources = {codec: [folder / f"{codec}{number}.mov" for number in range(2)] for codec in codings}
    for codec, paths in sources.items():
        sound = f"-f lavfi -i anullsrc=d={seconds} -c:a aac" * (codec == "h264")
        for number, path in enumerate(paths):
            second = path.with_suffix(".second")
            pattern = f"testsrc2=s={WIDTH}x{HEIGHT}:r={RATE}:d=1,hue=h={number * 90}"
            make_clip(second, f"-f lavfi -i {pattern} {codings[codec]}")
            make_clip(path, f"-stream_loop {seconds - 1} -i {second.name} {sound} -c:v copy")
    return sources


def clips_in_a_row(order: list[int], frames: int) -> Entities:
    """They are listed by number, and played in that order."""
    starts = {number: place * frames for place, number in enumerate(order)}
    entities: Entities = {
        "main": {"output": {"screen": "wall"}},
        "peek": {"output": {"screen": "wall", "resolution": [PEEK_WIDTH, PEEK_HEIGHT]}},
    }
    for number in sorted(order):
        entities[f"clip{number:04}"] = {"clip": {"media": f"{number:04}.mov"}, "layer": {"start": starts[number]}}
    return entities


def is_black(png: bytes) -> bool:
    """Under any of PNG's filters, a flat picture has only a few different bytes."""
    packed, at = b"", 8
    while at < len(png):
        size = int.from_bytes(png[at : at + 4])
        packed += png[at + 8 : at + 8 + size] * (png[at + 4 : at + 8] == b"IDAT")
        at += size + 12
    return len(set(zlib.decompress(packed))) < PEEK_WIDTH


def shows_a_picture(player: Player) -> bool:
    player.api.request("GET", "/api/view/peek.png")
    return not is_black(player.api.getresponse().read()) and player.call("GET", "status")["presented"] > 0


def time_start(show: Path) -> tuple[float, float]:
    """On the clock, and of the processor."""
    start = time.perf_counter()
    with playing(show) as player:
        while not shows_a_picture(player):
            if time.perf_counter() > start + 60:
                raise SystemExit(f"{show} is still black after a minute")
        return time.perf_counter() - start, player.processor_seconds()


def rows(quick: bool) -> Iterator[list[str]]:
    seconds, tries = (2, 1) if quick else (30, 9)
    sources = make_sources(BUILD / "bench/start_up" / f"{seconds}s", seconds)
    files = [path for pair in zip(sources["h264"], sources["hap"], strict=True) for path in pair]
    numbers = list(range(CLIPS))
    cases = {
        "One H.264 clip alone": [0],
        "H.264 first, and listed first": numbers,
        "HAP first, and listed second": numbers[1:] + numbers[:1],
        "H.264 first, and listed last but one": numbers[-2::-1] + numbers[-1:],
        "HAP first, and listed last": numbers[::-1],
    }
    with tempfile.TemporaryDirectory(dir=files[0].parent) as name:
        show = Path(name) / "start.scrim"
        for number in numbers:
            os.link(files[number % len(files)], show.with_name(f"{number:04}.mov"))
        for title, order in cases.items():
            write_show(show, clips_in_a_row(order, seconds * RATE))
            walls, processors = zip(*(time_start(show) for _ in range(tries)), strict=True)
            figures = [statistics.median(walls), max(walls), statistics.median(processors)]
            judged = [f"under {TARGET_SECONDS} s", verdict(max(walls) < TARGET_SECONDS)] if order[1:] else ["", ""]
            yield [title, *(f"{each:.2f} s" for each in figures), *judged]


if __name__ == "__main__":
    print_table([f"{CLIPS:,} clips", "Median", "Worst", "Processor", "Target", ""], rows(is_quick(__doc__)))
