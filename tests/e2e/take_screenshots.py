"""Takes the pictures of docs/editor/ again, from the steps of the first show's test and from the examples.

usage: build/venv/bin/python tests/e2e/take_screenshots.py [SCENE...]
"""

import contextlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import expect
from pythonosc.udp_client import SimpleUDPClient

from board_kit import drag_pixels, row
from editor_kit import Editor, centre, chromium
from first_show_kit import FirstShow, start_editing
from kit import ROOT, Player, ffmpeg
from stage_kit import StageView

PICTURES = ROOT / "docs/editor/pictures"
MEDIA = ROOT / "build/screenshots"
STILL_MS = 3000
MOST_TRIES = 10
# Show mode's clocks never stand still.
BELOW_THE_CLOCKS = {"x": 0, "y": 110, "width": 1280, "height": 610}


def take(editor, name):
    """Once previews and thumbnails have stopped arriving."""
    editor.page.mouse.move(720, 4)
    before = None
    for _ in range(MOST_TRIES):
        editor.page.wait_for_timeout(STILL_MS)
        if before == (before := editor.page.screenshot(clip=BELOW_THE_CLOCKS)):
            break
    ffmpeg(f"-f png_pipe -i pipe: -quality 88 -preset picture '{PICTURES / name}.webp'", editor.page.screenshot())
    print(name, flush=True)


def copy_example(name):
    """Into the current folder, with its media, which are slow to make and so are kept."""
    kept = MEDIA / name
    shutil.copytree(ROOT / "examples" / name, kept, dirs_exist_ok=True)
    if (kept / "make-media.sh").exists() and not (kept / "media").exists():
        subprocess.run([kept / "make-media.sh", kept / "media"], check=True)
    return Path(shutil.copytree(kept, name, ignore=shutil.ignore_patterns("*.scrim.*"))).resolve()


@contextlib.contextmanager
def example(browser, name, time):
    with Player(next(copy_example(name).glob("*.scrim"))) as player, Editor(browser, player) as editor:
        editor.type_into("Playhead", time)
        yield editor


def first_show(browser):
    media = copy_example("theatre") / "media"
    Path("first").mkdir()
    with contextlib.chdir("first"), start_editing() as player, Editor(browser, player) as editor:
        user = FirstShow(editor)
        user.add_clips(media / "night.mp4", media / "dawn.mp4")
        take(editor, "first-clips")
        user.add_title()
        user.key_fade()
        user.go_to("1s")
        take(editor, "first-fade")
        user.add_effect()
        editor.page.get_by_role("group", name="vignette").scroll_into_view_if_needed()
        take(editor, "first-effect")
        user.add_break()
        user.go_to("4:15")
        take(editor, "first-break")
        user.pin_corner()
        take(editor, "first-corner")
        user.save()
        user.enter_show_mode()
        user.go(until="Parked")
        take(editor, "first-go")


def awards(browser):
    with example(browser, "demo", "14s") as editor:
        editor.page.get_by_role("combobox", name="View").select_option("wall")
        editor.select("film")
        take(editor, "edit")
        editor.tab("Effect graph")
        graph = editor.panel("Effect graph")
        editor.button("Add an effect", graph).click()
        editor.pick("Mix")
        expect(graph.get_by_label("Input b of mix")).to_be_visible()
        editor.drag(centre(graph.get_by_label("Result of Picture")), centre(graph.get_by_label("Input b of mix")))
        take(editor, "effects")


def theatre(browser):
    with example(browser, "theatre", "9s") as editor:
        editor.tab("Control")
        row(editor, "lightning").click()
        expect(editor.panel("Monitor")).to_contain_text("Listening")
        editor.page.wait_for_timeout(STILL_MS)
        desk = SimpleUDPClient("127.0.0.1", editor.player.osc_port)
        for address, values in [
            ("/scrim/set/dawn/blend/opacity", 0.9),
            ("/stage/lightning", 1),
            ("/scrim/standby", "3"),
        ]:
            desk.send_message(address, values)
        take(editor, "control")
        editor.player.post("standby")
        editor.type_into("Playhead", "3s")
        editor.tab("Show")
        editor.button("GO").click()
        expect(editor.page.get_by_role("status", name="State")).to_have_text("Parked")
        take(editor, "show-mode")


def survey(player, projector):
    """Gives it points on the set, each steered to within a pixel or so."""
    places = [[5 * np.sin(side), y, -0.5 - 5 * np.cos(side / 2)] for side in (-1, 0, 1) for y in (1.5, 6)]
    places = np.round([*places, [-1.5, 2.5, -2], [1.5, 3, -2.5]], 2).tolist()
    pixels = player.post("editor/stage/pixels", {"view": projector, "points": places})["pixels"]
    pixels = np.round(pixels + np.random.default_rng(1).normal(0, 0.5, (len(places), 2)), 1).tolist()
    points = [{"world": world, "pixel": pixel} for world, pixel in zip(places, pixels, strict=True)]
    player.patch({projector: {"projector": {"points": points}}})


def stage(browser):
    with example(browser, "stage", "8s") as editor:
        editor.tab("Stage")
        StageView(editor)
        editor.page.get_by_role("combobox", name="Look through").select_option("eye")
        editor.select("centre")
        take(editor, "stage")

        editor.tab("Routing")
        row(editor, "towers").click()
        take(editor, "routing")

        editor.tab("Outputs")
        editor.tab("Grid")
        editor.type_into("Columns", "5")
        expect(editor.button("Grid point, row 1, column 5")).to_be_visible()
        editor.type_into("Rows", "3")
        expect(editor.button("Grid point, row 3, column 5")).to_be_visible()
        drag_pixels(editor, (640, 0), (640, 50), (1280, 800))
        take(editor, "outputs")

        survey(editor.player, "centre")
        editor.tab("Calibration")
        StageView(editor)
        editor.button("centre").click()
        editor.page.get_by_role("table", name="Points").get_by_role("row").nth(2).click()
        take(editor, "calibration")


def physics(browser):
    with example(browser, "physics", "7s") as editor:
        editor.tab("Stage")
        StageView(editor)
        editor.page.get_by_role("combobox", name="Look through").select_option("eye")
        editor.button("Physics panel").click()
        editor.button("Bake", editor.panel("Physics")).click()
        expect(editor.panel("Physics")).to_contain_text("Up to date", timeout=300_000)
        for overlay in ["Trajectories", "Tension"]:
            editor.page.get_by_role("checkbox", name=overlay).check()
        editor.select("chain")
        take(editor, "physics")


SCENES = {each.__name__: each for each in [first_show, awards, theatre, stage, physics]}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SCENES):
        sys.exit(f"no scene is called {', '.join(unknown)}; there are {', '.join(SCENES)}")
    PICTURES.mkdir(exist_ok=True)
    with chromium() as launched:
        for scene in sys.argv[1:] or SCENES:
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                SCENES[scene](launched)
