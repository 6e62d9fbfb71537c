"""Times Scrim beside ffmpeg, GStreamer and MLT on the scene "four-up", written as raw RGBA to /dev/null."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from four_up_peers import Setup, decoding_alone, peers
from four_up_scene import HEIGHT, RATE, WIDTH, Entities, layers, looping_layers, make_clips, moving_layers, write_show
from measure import BUILD, SCRIM, Cost, cost_of, is_quick, print_table, verdict

CODECS = {"hap": "HAP", "h264": "H.264"}
TIMES_THE_FASTEST_PEER = {"hap": 8, "h264": 1}
PART_OF_DECODING_ALONE = {"h264": 0.85}
MOST_TIMES_WHEN_MOVING = 1.5
MOST_MEGABYTES = 400
LOOPS = 10

# How far a peer's picture may be from Scrim's, in levels on average; a missing layer makes 14 or more. The H.264 clips
# hold colours beyond RGB, which a peer that blends in YUV clips after the blend instead of before. That makes 9 to 10.
MOST_DIFFERENCE = {"hap": 3, "h264": 11}

Row = tuple[str, str, str, str]


def scrim(name: str, show: Path, entities: Entities, backend: str = "cpu") -> Setup:
    write_show(show, entities)
    return Setup(name, [SCRIM, "render", show.name, "--backend", backend, "-o", "-"])


def sample_frame(setup: Setup, folder: Path) -> NDArray[np.int16]:
    """The third frame that it writes."""
    size = WIDTH * HEIGHT * 4
    with subprocess.Popen(
        setup.command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        assert process.stdout
        frame = process.stdout.read(3 * size)[2 * size :]
        process.kill()
    if len(frame) != size:
        raise SystemExit(f"{setup.name} wrote no picture. Its command, in {folder}:\n{' '.join(setup.command)}")
    return np.frombuffer(frame, np.uint8).astype(np.int16)


def check_same_picture(ours: Setup, others: list[Setup], folder: Path, allowed: float) -> None:
    expected = sample_frame(ours, folder)
    for other in others:
        difference = np.abs(sample_frame(other, folder) - expected).mean()
        if difference > allowed:
            raise SystemExit(f"{other.name} draws another picture than Scrim: {difference:.1f} levels off on average")


def race(codec: str, folder: Path, frames: int, quick: bool) -> Iterator[Row]:
    def speed(setup: Setup, cost: Cost, count: int = frames) -> Row:
        each = 1000 * cost.processor_seconds / count
        return setup.name, f"{count / cost.seconds:.1f} fps, {each:.0f} ms of a core a frame", "", ""

    def memory(name: str, cost: Cost) -> Row:
        met = cost.peak_megabytes < MOST_MEGABYTES
        return name, f"{cost.peak_megabytes:.0f} MB", f"under {MOST_MEGABYTES} MB", verdict(met)

    ours, others = scrim("Scrim", folder / f"{codec}.scrim", layers(codec)), peers(codec)
    check_same_picture(ours, others, folder, MOST_DIFFERENCE[codec])

    decoding = decoding_alone(codec)
    moving = scrim("Scrim, every layer turning and moving", folder / "moving.scrim", moving_layers(codec, frames))

    # Those that are compared take turns, so that a busy moment on the machine favours none.
    costs = {setup.name: [cost_of(setup.command, folder)] for setup in [ours, decoding, moving, *others]}
    rival = min(others, key=lambda setup: costs[setup.name][0].seconds)
    for setup in [] if quick else [ours, decoding, moving, rival] * 2:
        costs[setup.name].append(cost_of(setup.command, folder))
    best = {name: min(runs, key=lambda cost: cost.seconds) for name, runs in costs.items()}

    for setup in sorted([ours, *others], key=lambda setup: best[setup.name].seconds):
        yield speed(setup, best[setup.name])
    ratio, target = best[rival.name].seconds / best[ours.name].seconds, TIMES_THE_FASTEST_PEER[codec]
    yield "Scrim against the fastest peer", f"{ratio:.2f} times", f"over {target}", verdict(ratio > target)
    yield memory("Scrim's peak memory", max(costs[ours.name], key=lambda cost: cost.peak_megabytes))

    yield speed(decoding, best[decoding.name])
    if least := PART_OF_DECODING_ALONE.get(codec):
        part = best[decoding.name].seconds / best[ours.name].seconds
        yield "Scrim's rate against that", f"{part:.0%}", f"at least {least:.0%}", verdict(part >= least)
    yield speed(moving, best[moving.name])
    times, most = best[moving.name].seconds / best[ours.name].seconds, MOST_TIMES_WHEN_MOVING
    yield "Its time against the plain scene's", f"{times:.2f} times", f"at most {most}", verdict(times <= most)

    count = frames * (2 if quick else LOOPS)
    looping = scrim(f"Scrim, looping for {count} frames", folder / "looping.scrim", looping_layers(codec, count))
    cost = cost_of(looping.command, folder)
    yield speed(looping, cost, count)
    yield memory("Scrim's peak memory while looping", cost)


def main() -> None:
    quick = is_quick(__doc__)
    seconds = 1 if quick else 6
    folder = BUILD / "four-up" / f"{seconds}s"
    make_clips(folder, seconds)
    for codec, title in CODECS.items():
        print_table((f"Four-up, {title}", "Result", "Target", ""), race(codec, folder, seconds * RATE, quick))
    print("Times include starting up. GStreamer 1.22 cannot read HAP from a QuickTime file.")


if __name__ == "__main__":
    main()
