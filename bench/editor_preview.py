"""The editor's previews: how soon an edit is seen, what they cost when nothing is, and whether they cost a frame."""

import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from four_up_scene import RATE, Entities, looping_layers, make_clips, write_show
from measure import BUILD, is_quick, print_table, verdict
from player import Player, playing

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
import scrim

# From before the edit is sent until the first frame of the page in whose preview it shows.
TIME_AN_EDIT = """async (red) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const start = performance.now();
    const body = JSON.stringify({ fill: { solid: { color: [+red, 0, +!red, 1] } } });
    fetch("/api/entities", { method: "PATCH", body });
    for (;;) {
        await new Promise(requestAnimationFrame);
        const shown = document.querySelector(".preview canvas");
        if (!shown) continue;
        pen.drawImage(shown, shown.width / 2, shown.height / 2, 1, 1, 0, 0, 1, 1);
        if (pen.getImageData(0, 0, 1, 1).data[red ? 0 : 2] > 160) return performance.now() - start;
    }
}"""
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""

FILLED: Entities = {
    "wall": {"screen": {"kind": "led"}, "transform": {"position": [0, 1.5, 0]}},
    "fill": {"solid": {"color": [0, 0, 1, 1]}, "layer": {"duration": 1_000_000}},
}
# Only `wall` is on an output, so all else is drawn for its watcher alone.
WATCHED: Entities = {
    "out": {"output": {"screen": "wall"}},
    "side": {"screen": {"kind": "led"}, "transform": {"position": [5, 0, 0]}},
    "lamp": {"projector": {}, "transform": {"position": [0.5, 0.2, 6]}},
    "eye": {"camera": {}, "transform": {"position": [2, 1, 8]}},
}


@contextmanager
def editor_of(player: Player, workspace: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(f"http://127.0.0.1:{player.api.port}/#{workspace}")
        page.evaluate(TIME_AN_EDIT, True)
        yield page
        browser.close()


def latency_row(title: str, page: Page, edits: int) -> list[str]:
    times = []
    for number in range(edits):
        time.sleep(0.3 + 0.007 * number % 0.033)  # so that edits fall anywhere within a tick
        times.append(page.evaluate(TIME_AN_EDIT, number % 2 == 1))
    result = f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
    return [title, result, "100 ms", verdict(max(times) <= 100)]


def core_share(player: Player, seconds: float) -> float:
    """In per cent."""
    time.sleep(min(seconds, 1))
    before = player.processor_seconds()
    time.sleep(seconds)
    return 100 * (player.processor_seconds() - before) / seconds


def editor_rows(edits: int, seconds: float) -> Iterator[list[str]]:
    show = BUILD / "bench/editor_preview.scrim"
    show.parent.mkdir(exist_ok=True)
    write_show(show, FILLED)
    with playing(show) as player:
        alone = core_share(player, seconds)
        yield ["The server with a still 1080p picture, and no editor", f"{alone:.1f}% of a core", "", ""]
        for workspace, what in ("edit", "a screen's preview"), ("stage", "the 3D view"):
            with editor_of(player, workspace) as page:
                yield latency_row(f"From an edit to {what}, in Chromium", page, edits)
                yield [f"The server, with {what} open", f"{core_share(player, seconds):.1f}% of a core", "", ""]
                page.evaluate(HIDE)
                hidden = core_share(player, seconds)
                yield ["Likewise, hidden", f"{hidden:.1f}% of a core", "as with none", verdict(hidden <= alone + 0.5)]


def watched_row(show: Path, views: list[str], seconds: float) -> list[str]:
    with playing(show) as player, scrim.connect(f"127.0.0.1:{player.api.port}") as link, ExitStack() as stack:
        before = player.call("GET", "status")
        viewports = {view: stack.enter_context(link.viewport(view, (960, 540), format="rgb")) for view in views}
        counts = dict.fromkeys(views, 0)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            link.update(wait=0.01)
            for view, viewport in viewports.items():
                counts[view] += viewport.frame() is not None
        player.api.close()  # the server has let an idle connection go
        after = player.call("GET", "status")
    dropped, presented = (after[name] - before[name] for name in ("dropped", "presented"))
    rates = ", ".join(f"`{view}` at {count / seconds:.1f} fps" for view, count in counts.items()) or "nothing"
    met = not dropped and all(counts.values())
    return [f"Four-up HAP, with a peer watching {rates}", f"{dropped} dropped of {presented}", "none", verdict(met)]


def rows(quick: bool) -> Iterator[list[str]]:
    yield from editor_rows(*((4, 1) if quick else (40, 10)))
    seconds, clip_seconds = (5, 1) if quick else (30, 6)
    folder = BUILD / "four-up" / f"{clip_seconds}s"
    make_clips(folder, clip_seconds)
    write_show(folder / "watched.scrim", looping_layers("hap", 10 * seconds * RATE) | WATCHED)
    for views in [], ["wall", *WATCHED]:
        yield watched_row(folder / "watched.scrim", views, seconds)


if __name__ == "__main__":
    print_table(["Measure", "Result", "Target", ""], rows(is_quick(__doc__)))
