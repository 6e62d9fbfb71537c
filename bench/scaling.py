"""What ten times the show costs a headless `scrim play`: to load, in memory, and for each frame.

Times are the whole process's processor time. Loading ends with the first frame, and memory is the peak until then. The
ratios in brackets are what is left once an empty show's cost has been taken from both sides.
"""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from measure import is_quick, print_table, verdict
from player import Player, playing
from scaling_shows import SHAPES, Shape, write_show

MOST_TO_LOAD = 11
MOST_FOR_A_FRAME = 1.25  # the same, within what two runs of one show differ by
STRETCHES, STRETCH_SECONDS = 5, 0.2


@dataclass(frozen=True)
class Figures:
    load_seconds: float
    megabytes: float
    frame_microseconds: float


def progress_of(player: Player) -> tuple[float, int]:
    """Counts the frames that the timeline has played, as a late tick is run but not presented."""
    return player.processor_seconds(), player.call("GET", "status")["frame"]


def costs_of_a_frame(players: list[Player]) -> list[float]:
    """Over the same stretch of time for all, so that a change in the machine's speed does not count."""
    starts = [progress_of(each) for each in players]
    time.sleep(STRETCH_SECONDS)
    ends = [progress_of(each) for each in players]
    return [1e6 * (end[0] - start[0]) / max(end[1] - start[1], 1) for start, end in zip(starts, ends, strict=True)]


def measure(shape: Shape, sizes: list[int]) -> list[Figures]:
    players, loads = [], []
    with ExitStack() as stack:
        for size in sizes:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            show = write_show(folder, shape(size, folder))
            player = stack.enter_context(playing(show, "--no-sound", "--backend", "cpu"))
            while not player.call("GET", "status")["presented"]:
                time.sleep(0.001)
            loads.append((player.processor_seconds(), player.megabytes("VmHWM")))
            players.append(player)
        for player in players:
            player.api.close()  # the server may have given it up as idle
            player.call("POST", "seek/0")
        stretches = zip(*(costs_of_a_frame(players) for _ in range(STRETCHES)), strict=True)
        return [Figures(*load, statistics.median(costs)) for load, costs in zip(loads, stretches, strict=True)]


def growth(empty: float, small: float, large: float, digits: int) -> str:
    text = f"{small:.{digits}f}, {large:.{digits}f}: {large / small:.1f}"
    return f"{text} ({(large - empty) / (small - empty):.1f})" if small > 1.1 * empty else text


def rows(quick: bool) -> Iterator[list[str]]:
    empty = min(measure(lambda _size, _folder: {}, [0, 0, 0]), key=lambda each: each.load_seconds)
    yield ["Nothing", "", f"{empty.load_seconds:.2f}", f"{empty.megabytes:.0f}", f"{empty.frame_microseconds:.0f}", ""]
    for title, (shape, count) in SHAPES.items():
        most = count // 100 if quick else count
        small, large = measure(shape, [most // 10, most])
        frames = large.frame_microseconds / small.frame_microseconds
        loads = max(large.load_seconds / small.load_seconds, large.megabytes / small.megabytes)
        yield [
            title,
            f"{most // 10:,}, {most:,}",
            growth(empty.load_seconds, small.load_seconds, large.load_seconds, 2),
            growth(empty.megabytes, small.megabytes, large.megabytes, 0),
            f"{small.frame_microseconds:.0f}, {large.frame_microseconds:.0f}: {frames:.2f}",
            verdict(loads <= MOST_TO_LOAD and frames <= MOST_FOR_A_FRAME),
        ]


def main() -> None:
    quick = is_quick(__doc__)
    heading = [
        "Ten times the",
        "Sizes",
        f"Seconds to load: at most {MOST_TO_LOAD} times",
        f"MB: at most {MOST_TO_LOAD} times",
        f"µs a frame: at most {MOST_FOR_A_FRAME} times",
        "",
    ]
    print_table(heading, rows(quick))


if __name__ == "__main__":
    main()
