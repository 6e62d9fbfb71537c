"""A virtual X display, with its windows and its keyboard."""

import contextlib
import os
import subprocess

import numpy as np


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


@contextlib.contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield Display(int(server.stdout.readline()))
        finally:
            server.terminate()
