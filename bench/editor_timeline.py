"""The editor's timeline with 5,000 layers: the processor time of the page's main thread for each frame, in Chromium."""

import json
import math
import shutil
import statistics
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from four_up_scene import Entities, write_show
from measure import BUILD, is_quick, print_table, verdict
from player import playing

LAYERS, TRACKS, SLOT = 5000, 10, 150
TARGET_MS = 8
MARK_FRAMES = "(function mark() { performance.mark('frame'); requestAnimationFrame(mark) })()"
END_STEP = "new Promise(requestAnimationFrame).then(() => void performance.mark('step'))"
Step = Callable[[int], None]


def make_show(folder: Path) -> Path:
    """A third are clips with sound, a third titles with keys, and a third solids; with 100 breaks and 100 cues."""
    folder.mkdir(parents=True, exist_ok=True)
    sources = ["testsrc2=s=160x90:r=30:d=5", "aevalsrc=sin(900*t)*sin(7*t):d=5"]
    inputs = [part for source in sources for part in ("-f", "lavfi", "-i", source)]
    subprocess.run(["ffmpeg", "-v", "error", "-y", *inputs, "-pix_fmt", "yuv420p", folder / "film.mp4"], check=True)
    kinds: list[dict[str, Any]] = [
        {"clip": {"media": "film.mp4"}},
        {"text": {"text": "A line of a song"}, "keys": {"blend/opacity": [[0, 0], [15, 1], [100, 1], [120, 0]]}},
        {"solid": {}},
    ]
    entities: Entities = {"wall": {"screen": {"resolution": [320, 180]}}}
    for number in range(LAYERS):
        column, track = divmod(number, TRACKS)
        length = {"duration": 120} if number % 3 else {}
        place = {"start": SLOT * column + 11 * track, "track": track}
        entities[f"layer-{number}"] = kinds[number % 3] | {"layer": place | length}
    for number in range(1, 101):
        frame = 5 * SLOT * number
        entities[f"mark-{number}"] = {
            "break": {"frame": frame, "fade": 15},
            "cue": {"frame": frame, "number": str(number)},
        }
    write_show(folder / "timeline.scrim", entities)
    return folder / "timeline.scrim"


def frame_costs(page: Page, step: Step, count: int) -> list[float]:
    """For each step its dearest frame, in ms: all that the main thread did up to the next, by Chromium's own trace."""
    browser = page.context.browser
    assert browser
    browser.start_tracing(page=page, categories=["toplevel", "blink.user_timing"])
    for number in range(count):
        step(number)
        page.evaluate(END_STEP)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    thread = next((event["pid"], event["tid"]) for event in events if event["name"] == "step")
    steps = [[0.0]]
    for event in sorted((each for each in events if (each["pid"], each["tid"]) == thread), key=lambda each: each["ts"]):
        if event["name"] == "step":
            steps.append([0.0])
        elif event["name"].endswith("::RunTask"):
            steps[-1][-1] += event.get("tdur", 0) / 1000
        elif event["name"] == "frame":
            steps[-1].append(0.0)
    return [max(frames) for frames in steps[1:-1]]


def row(title: str, page: Page, step: Step, count: int) -> list[str]:
    frame_costs(page, step, count // 3)  # the pictures arrive, and the script is compiled
    costs = sorted(frame_costs(page, step, count))
    nearly_all = costs[math.ceil(0.95 * len(costs)) - 1]
    results = [f"{cost:.1f}" for cost in (statistics.median(costs), nearly_all, costs[-1])]
    return [title, *results, verdict(nearly_all < TARGET_MS)]


def visible_layer(page: Page) -> tuple[float, float]:
    box = page.locator("[role=listbox][aria-busy=false] [data-kind=layer]").nth(5).bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_row(title: str, page: Page, count: int) -> list[str]:
    x, y = visible_layer(page)
    page.mouse.move(x, y)
    page.mouse.down()
    result = row(title, page, lambda number: page.mouse.move(x + 10 + 4 * abs(number % 60 - 30), y), count)
    assert page.locator("[role=listbox][aria-busy=true]").count(), "nothing was being dragged"
    page.keyboard.press("Escape")
    page.mouse.up()
    return result


def page_rows(page: Page, count: int) -> Iterator[list[str]]:
    def scroll(number: int) -> None:
        page.mouse.wheel(25 if number % 80 < 50 else -25, 0)

    def zoom(number: int) -> None:
        page.mouse.wheel(0, 20 if number % 60 < 30 else -20)

    visible_layer(page)
    canvas = page.get_by_role("application", name="Tracks").bounding_box()
    assert canvas
    page.mouse.move(canvas["x"] + 300, canvas["y"] + 200)
    yield row(
        "Scrolling, with every layer in view", page, lambda number: page.mouse.wheel(number % 2 * 6 - 3, 0), count
    )
    page.keyboard.press("Control+a")
    yield drag_row("Dragging all 5,000", page, count)
    page.keyboard.press("Escape")
    for _ in range(8):
        page.keyboard.press("+")
    yield row("Scrolling, with thumbnails and waveforms", page, scroll, count)
    page.keyboard.down("Control")
    yield row("Zooming", page, zoom, count)
    page.keyboard.up("Control")
    page.keyboard.press("f")
    for _ in range(8):
        page.keyboard.press("+")
    yield drag_row("Dragging one layer", page, count)
    page.mouse.click(canvas["x"] + 30, visible_layer(page)[1])
    yield drag_row("Dragging a track of 500", page, count)


def rows(quick: bool) -> Iterator[list[str]]:
    with playing(make_show(BUILD / "bench/editor_timeline")) as player, sync_playwright() as playwright:
        player.call("POST", "seek/300")
        player.call("POST", "pause")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(f"http://127.0.0.1:{player.api.port}/")
        page.evaluate(MARK_FRAMES)
        yield from page_rows(page, 30 if quick else 240)
        browser.close()


if __name__ == "__main__":
    heading = ["At 1920×1080, in ms a frame", "Median", "95 in 100", "Worst", f"Under {TARGET_MS} ms"]
    print_table(heading, rows(is_quick(__doc__)))
