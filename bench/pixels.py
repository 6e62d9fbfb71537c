"""1080p pixels over the live link, on loopback: to a show, to a second peer, and back from a viewport."""

import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal

from measure import BUILD, is_quick, print_table, verdict
from player import Player, playing

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
import scrim

SIZE = (1920, 1080)
FPS = 60
SHOW = """{"scrim": 1, "entities": {"show": {"timeline": {"fps": 60}}, "wall": {"screen": {}},
    "feed": {"image": {}, "picture": {}, "layer": {"duration": 1000000}}}}"""


def join(player: Player) -> scrim.Link:
    return scrim.connect(f"127.0.0.1:{player.api.port}")


def rate_row(name: str, rate: float) -> list[str]:
    return [name, f"{rate:.0f} fps", f"{FPS} fps", verdict(round(rate) >= FPS)]


def most_rate(player: Player, seconds: float, layout: Literal["rgba", "bgra", "rgb"]) -> float:
    """Each picture is sent only when the show has taken the last, so none is dropped on the way."""
    pixels = bytearray(b"\xff" * (SIZE[0] * SIZE[1] * len(layout)))
    with join(player) as link:
        start, count = time.perf_counter(), 0
        while time.perf_counter() - start < seconds:
            link.set_pixels("feed", pixels, size=SIZE, format=layout, bottom_up=layout != "rgba")
            link.sync()
            count += 1
        return count / (time.perf_counter() - start)


def push_steadily(link: scrim.Link, count: int) -> None:
    pixels, start = bytearray(b"\xff" * (SIZE[0] * SIZE[1] * 4)), time.perf_counter()
    for frame in range(count):
        time.sleep(max(0, start + frame / FPS - time.perf_counter()))
        link.set_pixels("feed", pixels, size=SIZE)
        link.update()
    link.sync()


def watched(player: Player, seconds: float) -> Iterator[list[str]]:
    count, seen = round(seconds * FPS), 0
    with join(player) as pusher, join(player) as watcher, ThreadPoolExecutor() as threads:
        watcher.pixels("feed", wait=10)
        list(watcher.changes())
        dropped, start = pusher.status()["dropped"], time.perf_counter()
        pushing = threads.submit(push_steadily, pusher, count)
        while not pushing.done():
            watcher.update(0.1)
            seen += len(list(watcher.changes()))
        pushing.result()
        rate = seen / max(seconds, time.perf_counter() - start - 0.1)
        dropped = pusher.status()["dropped"] - dropped
    yield rate_row(f"Pushed at {FPS} fps, and taken by a second peer", rate)
    yield ["Frames that the show dropped meanwhile", str(dropped), "0", verdict(not dropped)]


def viewport_rate(player: Player, seconds: float) -> float:
    with join(player) as link, link.viewport("wall") as view:
        # A frame is sent only when the picture has changed.
        spot = {"solid": {}, "layer": {"duration": 1_000_000, "track": 1}, "transform": {"scale": [0.1, 0.1]}}
        link.merge(
            {"spot": spot | {"keys": {"transform/rotation/z": [[0, 0], [1_000_000, 1_000_000]]}}}, transient=True
        )
        view.frame(10)
        start, count = time.perf_counter(), 0
        while time.perf_counter() - start < seconds:
            count += view.frame(1) is not None
        return count / (time.perf_counter() - start)


def rows(seconds: float) -> Iterator[list[str]]:
    show = BUILD / "bench/pixels.scrim"
    show.parent.mkdir(exist_ok=True)
    show.write_text(SHOW)
    with playing(show) as player:
        yield rate_row("1080p RGBA8 into a playing show, as fast as it goes", most_rate(player, seconds, "rgba"))
        yield rate_row("Likewise BGRA8, bottom up", most_rate(player, seconds, "bgra"))
        yield rate_row("Likewise RGB8, bottom up", most_rate(player, seconds, "rgb"))
        yield from watched(player, seconds)
        yield rate_row("A 1080p viewport of that screen, with something moving", viewport_rate(player, seconds))


if __name__ == "__main__":
    print_table(["Measure", "Result", "Target", ""], rows(0.3 if is_quick(__doc__) else 4))
