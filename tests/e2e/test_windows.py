"""Output windows, on a virtual X display."""

import os
import subprocess

import numpy as np
import pytest

from kit import SCRIM, Player, wait_for, write_media, write_show


@pytest.mark.threads
def test_a_window_shows_its_outputs_exact_pixels_and_follows_edits(display, backend):
    pixels = np.random.default_rng(0).integers(0, 256, (90, 160, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    outputs = {"main": {"output": {"screen": "wall"}}, "spare": {"output": {"screen": "wall", "kind": "virtual"}}}
    write_show({"a": {"clip": {"media": write_media("a.png", [pixels])}}, **outputs}, (160, 90))
    with Player("a.scrim", headless=False, env=display.environment) as player:
        window = wait_for(lambda: display.window("main"))
        wait_for(lambda: np.array_equal(display.pixels(window), pixels[..., :3]))
        display.run("xdotool", "windowsize", "--sync", window, 160, 200)
        wait_for(lambda: np.array_equal(display.pixels(window)[55:145], pixels[..., :3]))
        assert not display.window("spare")
        player.patch({"main": None, "spare": {"output": {"kind": "window"}}})
        wait_for(lambda: display.window("spare") and not display.window("main"))


def test_space_is_go_and_the_other_keys(display):
    write_show(
        {
            "a": {"solid": {}, "layer": {"duration": 10**5}},
            "b": {"break": {"frame": 3}},
            "show": {"timeline": {"guard": 0}},
        }
    )
    with Player("a.scrim", headless=False, env=display.environment) as player:
        window = wait_for(lambda: display.window("wall"))
        for key, state in (("space", "parked"), ("space", "playing"), ("p", "paused"), ("space", "playing")):
            display.press(window, key)
            wait_for(lambda state=state: player.where()[0] == state)
        for key, panic in (("Escape", True), ("shift+Escape", False)):
            display.press(window, key)
            wait_for(lambda panic=panic: player.get("status")["panic"] == panic)


def test_space_pauses_only_a_show_that_has_no_use_for_go(display):
    write_show({"a": {"solid": {}, "layer": {"duration": 10**5}}, "show": {"timeline": {"guard": 0}}})
    with Player("a.scrim", headless=False, env=display.environment) as player:
        window = wait_for(lambda: display.window("wall"))
        for state in ("playing", "paused", "playing"):
            display.press(window, "space")
            wait_for(lambda state=state: player.where()[0] == state)
        player.patch({"b": {"break": {"frame": 1}}})
        display.press(window, "space")
        display.press(window, "Escape")
        assert wait_for(lambda: (status := player.get("status"))["panic"] and status)["state"] == "playing"


def test_with_no_display_it_says_what_to_do():
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name}
    command = [SCRIM, "play", write_show({}), "--port", "0"]
    done = subprocess.run(
        command, env={**bare, "XDG_RUNTIME_DIR": os.getcwd()}, capture_output=True, timeout=60, check=False
    )
    assert done.returncode == 1
    assert b"--headless" in done.stderr
