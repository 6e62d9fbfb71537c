"""Times Scrim's gl back end beside GStreamer's glvideomixer on the scene "four-up", read back as raw RGBA."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from four_up import MOST_DIFFERENCE, Row, check_same_picture, scrim
from four_up_peers import Setup, gstreamer_gl
from four_up_scene import RATE, layers, make_clips
from measure import BUILD, Cost, cost_of, is_quick, print_table, verdict

TIMES_THE_PEER = 2


def driver(ours: Setup, folder: Path) -> str:
    command = [*ours.command, "--frames", "0:1"]
    said = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True).stderr
    if "rendering on gl" not in said:
        raise SystemExit(f"Scrim did not draw on OpenGL:\n{said}")
    return said.split("rendering on ")[1].splitlines()[0]


def race(folder: Path, frames: int) -> Iterator[Row]:
    def speed(setup: Setup, cost: Cost) -> Row:
        each = 1000 * cost.processor_seconds / frames
        return setup.name, f"{frames / cost.seconds:.1f} fps, {each:.0f} ms of a core a frame", "", ""

    ours = scrim("Scrim", folder / "h264.scrim", layers("h264"), "gl")
    others = [gstreamer_gl("OpenGL"), gstreamer_gl("videoconvert")]
    yield "Driver", driver(ours, folder), "", ""
    # This also fills the driver's cache of shaders, for all alike.
    check_same_picture(ours, others, folder, MOST_DIFFERENCE["h264"])
    cost = cost_of(ours.command, folder)
    yield speed(ours, cost)
    for other in others:
        theirs = cost_of(other.command, folder)
        ratio = theirs.seconds / cost.seconds
        yield speed(other, theirs)
        yield "Scrim against that", f"{ratio:.2f} times", f"at least {TIMES_THE_PEER}", verdict(ratio >= TIMES_THE_PEER)
    hap = scrim("Scrim, HAP", folder / "hap.scrim", layers("hap"), "gl")
    yield speed(hap, cost_of(hap.command, folder))


def main() -> None:
    seconds = 1 if is_quick(__doc__) else 3
    folder = BUILD / "four-up" / f"{seconds}s"
    make_clips(folder, seconds)
    print_table(("Four-up on OpenGL, H.264", "Result", "Target", ""), race(folder, seconds * RATE))
    print("Times include starting up. With videoconvert, GStreamer does part of the drawing outside OpenGL.")


if __name__ == "__main__":
    main()
