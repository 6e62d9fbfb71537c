"""Output windows, on a virtual X display."""

import os
import subprocess

import numpy as np
import pytest

from kit import SCRIM, Player, wait_for, write_media, write_show


class Display:
    def __init__(self, number):
        self.environment = {**os.environ, "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}

    def run(self, *command):
        return subprocess.run(list(map(str, command)), env=self.environment, capture_output=True, check=False).stdout

    def window(self, title):
        return self.run("xdotool", "search", "--onlyvisible", "--name", f"^{title} - ").decode().strip()

    def pixels(self, window):
        dump = self.run("xwd", "-silent", "-id", window)
        width, height = np.frombuffer(dump, ">u4", 2, 16).tolist()
        return np.frombuffer(dump[-4 * width * height :], np.uint8).reshape(height, width, 4)[..., 2::-1]

    def press(self, window, key):
        self.run("xdotool", "windowfocus", "--sync", window, "sleep", 0.2, "key", key)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield Display(int(server.stdout.readline()))
        server.terminate()


def test_a_window_shows_its_outputs_exact_pixels_and_follows_edits(display):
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
    write_show({"a": {"solid": {}, "layer": {"duration": 10**5}}, "b": {"break": {"frame": 3}}})
    with Player("a.scrim", headless=False, env=display.environment) as player:
        window = wait_for(lambda: display.window("wall"))
        for key, state in (("space", "parked"), ("space", "playing"), ("p", "paused"), ("space", "playing")):
            display.press(window, key)
            wait_for(lambda state=state: player.where()[0] == state)
        for key, panic in (("Escape", True), ("shift+Escape", False)):
            display.press(window, key)
            wait_for(lambda panic=panic: player.get("status")["panic"] == panic)


def test_with_no_display_it_says_what_to_do():
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name}
    command = [SCRIM, "play", write_show({}), "--port", "0"]
    done = subprocess.run(
        command, env={**bare, "XDG_RUNTIME_DIR": os.getcwd()}, capture_output=True, timeout=60, check=False
    )
    assert done.returncode == 1
    assert b"--headless" in done.stderr
