"""What a projector's 1080p view of a playing 1080p HAP clip costs on `cpu` with two threads."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from four_up_scene import make_clip
from measure import BUILD, SCRIM, cost_of, is_quick, print_table, verdict

FOLDER = BUILD / "bench/projectors"
STILL_MS, MOVING_MS = 6, 1000 / 30


def write_sheet(path: Path, columns: int, rows: int) -> None:
    """A rippled sheet of 4 m by 2.25 m, with two triangles in each cell."""
    if path.exists():
        return
    places = [(column / columns, row / rows) for row in range(rows + 1) for column in range(columns + 1)]
    lines = [f"v {4 * u - 2:.5f} {2.25 * v - 1.125:.5f} {0.08 * math.sin(9 * u + 4 * v):.5f}" for u, v in places]
    lines += [f"vt {u:.6f} {v:.6f}" for u, v in places]
    for first in (row * (columns + 1) + column + 1 for row in range(rows) for column in range(columns)):
        corners = (first, first + 1, first + columns + 2, first + columns + 1)
        lines.append("f " + " ".join(f"{corner}/{corner}" for corner in corners))
    path.write_text("\n".join(lines) + "\n")


def projector(x: float, distance: float) -> dict[str, Any]:
    pose = {"position": [x, 0.1, distance], "rotation": [-1, 4 * x + 3, 1]}
    return {"projector": {"distortion": [-0.12, 0.03]}, "transform": pose}


def write_show(mesh: str | None, moving: bool, blended: bool, distance: float) -> None:
    entities: dict[str, Any] = {
        "wall": {"screen": {"model": "sheet"} if mesh else {}},
        "video": {"clip": {"media": "clip.mov", "end": "loop"}, "layer": {"duration": 9000}},
        "p": projector(0, distance),
    }
    if mesh:
        entities["sheet"] = {"model": {"file": mesh}}
    if moving:
        entities["wall"]["keys"] = {"transform/rotation/y": [[0, -8], [300, 8]]}
    if blended:
        entities |= {"left": projector(-2.2, distance), "right": projector(2.4, distance)}
    (FOLDER / "show.scrim").write_text(json.dumps({"scrim": 1, "entities": entities}))


def frame_cost(view: str, frames: int) -> tuple[float, float]:
    """Milliseconds a frame on the clock and of processor time, without what starting takes."""
    command = [SCRIM, "render", "show.scrim", "-o", "-", "--view", view, "--backend", "cpu", "--threads", "2"]
    short, long = (cost_of([*command, "--frames", f"0:{count}"], FOLDER) for count in (2, 2 + frames))
    return (
        1000 * (long.seconds - short.seconds) / frames,
        1000 * (long.processor_seconds - short.processor_seconds) / frames,
    )


def rows(quick: bool) -> Iterator[list[str]]:
    still_frames, moving_frames = (6, 2) if quick else (400, 100)
    write_show(None, False, False, 5.6)
    screen, screen_processor = frame_cost("wall", still_frames)
    yield ["The screen's own view", f"{screen:.1f}", f"{screen_processor:.1f}", "", ""]
    cases = [
        ("Still, 2 triangles", None, False, False, 5.6),
        ("Still, 2 triangles, shrunk 2.5:1", None, False, False, 15),
        ("Still, 10,000 triangles, blended with two others", "small.obj", False, True, 5.6),
        ("Still, 250,000 triangles", "large.obj", False, False, 5.6),
        ("Moving, 10,000 triangles", "small.obj", True, False, 5.6),
        ("Moving, 10,000 triangles, blended with two others", "small.obj", True, True, 5.6),
    ]
    for name, mesh, moving, blended, distance in cases:
        write_show("small.obj" if quick and mesh else mesh, moving, blended, distance)
        whole, processor = frame_cost("p", moving_frames if moving else still_frames)
        target = (
            f"30 frames a second: {verdict(whole <= MOVING_MS)}"
            if moving
            else f"adds at most {STILL_MS} ms: {verdict(whole - screen <= STILL_MS)}"
        )
        yield [name, f"{whole:.1f}", f"{processor:.1f}", f"{whole - screen:.1f}", target]


def main() -> None:
    quick = is_quick(__doc__)
    FOLDER.mkdir(parents=True, exist_ok=True)
    make_clip(FOLDER / "clip.mov", "-f lavfi -i testsrc2=s=1920x1080:r=30:d=2,noise=alls=6:allf=t -c:v hap")
    write_sheet(FOLDER / "small.obj", 100, 50)
    if not quick:
        write_sheet(FOLDER / "large.obj", 500, 250)
    print("Each lens has distortion, and unless the screen is shrunk it fills nearly all of the frame.\n")
    print_table(["View", "ms a frame, with decoding", "Processor ms", "ms over the screen's", "Target"], rows(quick))


if __name__ == "__main__":
    main()
