"""What ten times the show costs a headless `scrim play`: to load, in memory, and for each frame.

Times are the whole process's processor time. Loading ends with the first frame, and memory is the peak until then. The
ratios in brackets are what is left once an empty show's cost has been taken from both sides.
"""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from four_up_scene import Entities
from measure import is_quick, print_table, verdict
from player import Player, playing
from scaling_shows import SHAPES, write_show

MOST_TO_LOAD = 11
MOST_FOR_A_FRAME = 1.25  # the same, within what two runs of one show differ by
STRETCHES, STRETCH_SECONDS = 5, 0.2


@dataclass(frozen=True)
class Figures:
    load_seconds: float
    megabytes: float
    frame_microseconds: float


def cost_of_a_frame(player: Player) -> float:
    """Counts the frames that the timeline has played, as a late tick is run but not presented."""
    first, start = player.call("GET", "status")["frame"], player.processor_seconds()
    time.sleep(STRETCH_SECONDS)
    seconds = player.processor_seconds() - start
    return 1e6 * seconds / max(int(player.call("GET", "status")["frame"] - first), 1)


def measure(folder: Path, entities: Entities) -> Figures:
    with playing(write_show(folder, entities), "--no-sound", "--backend", "cpu") as player:
        while not player.call("GET", "status")["presented"]:
            time.sleep(0.001)
        load, peak = player.processor_seconds(), player.megabytes("VmHWM")
        return Figures(load, peak, min(cost_of_a_frame(player) for _ in range(STRETCHES)))


def growth(empty: float, small: float, large: float, digits: int) -> str:
    text = f"{small:.{digits}f}, {large:.{digits}f}: {large / small:.1f}"
    return f"{text} ({(large - empty) / (small - empty):.1f})" if small > 1.1 * empty else text


def rows(folder: Path, quick: bool) -> Iterator[list[str]]:
    empty = min((measure(folder, {}) for _ in range(3)), key=lambda each: each.load_seconds)
    yield ["Nothing", "", f"{empty.load_seconds:.2f}", f"{empty.megabytes:.0f}", f"{empty.frame_microseconds:.0f}", ""]
    for title, (shape, count) in SHAPES.items():
        most = count // 100 if quick else count
        small, large = (measure(folder, shape(size, folder)) for size in (most // 10, most))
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
    with tempfile.TemporaryDirectory() as folder:
        print_table(heading, rows(Path(folder), quick))


if __name__ == "__main__":
    main()
