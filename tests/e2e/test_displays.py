"""Outputs that fill a display, on a virtual X desktop whose RandR monitors come and go."""

import ctypes
import os
import re
import subprocess

import numpy as np
import pytest

from equipment import let_frames_pass
from kit import SCRIM, Player, wait_for, write_media, write_show


def plug(display, name, x, y=0, size=(160, 90), output="none"):
    display.run("xrandr", "--setmonitor", name, f"{size[0]}/1x{size[1]}/1+{x}+{y}", output)


def unplug(display, name):
    display.run("xrandr", "--delmonitor", name)


def area(display, title):
    """The x, y, width and height of an output's window, or None."""
    window = display.window(title)
    found = re.findall(
        rb"^(?:X|Y|WIDTH|HEIGHT)=(-?\d+)", display.run("xdotool", "getwindowgeometry", "--shell", window), re.M
    )
    return [int(each) for each in found] if window and found else None


def give_edid(display, name, serial):
    """Makes Xvfb's one output a monitor with a name, which xrandr cannot do."""
    edid = bytes([0, *[255] * 6, 0, 0, 0, 0, 0, serial]).ljust(72, b"\0") + b"\0\0\0\xfc\0" + f"{name}\n".encode()
    x11, randr = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXrandr.so.2")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    link, number = ctypes.c_void_p(x11.XOpenDisplay(display.environment["DISPLAY"].encode())), ctypes.c_ulong
    output = int(re.search(rb"Identifier: 0x(\w+)", display.run("xrandr", "--verbose"))[1], 16)
    atom, integer = x11.XInternAtom(link, b"EDID", 0), 19
    randr.XRRChangeOutputProperty(
        link, number(output), number(atom), number(integer), 8, 0, edid.ljust(128, b"\0"), 128
    )
    x11.XCloseDisplay(link)


def pointer_shows(display):
    """Whether any pixel of the pointer's picture has alpha."""
    x11, fixes = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXfixes.so.3")
    x11.XOpenDisplay.restype = fixes.XFixesGetCursorImage.restype = ctypes.c_void_p
    link = ctypes.c_void_p(x11.XOpenDisplay(display.environment["DISPLAY"].encode()))
    image = fixes.XFixesGetCursorImage(link)
    x11.XCloseDisplay(link)
    if not image:
        return None
    width, height = (ctypes.c_ushort * 2).from_address(image + 4)
    return any((ctypes.c_ulong * (width * height)).from_address(ctypes.c_void_p.from_address(image + 24).value))


def on_display(name):
    return {"output": {"screen": "wall", "kind": "display", "display": name}}


@pytest.mark.parametrize("backend", ["cpu", "gl"])
def test_an_output_leaves_with_its_display_and_comes_back_with_it(display, backend):
    pixels = np.random.default_rng(0).integers(0, 256, (90, 160, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    plug(display, "DESK", 0, output="screen")
    plug(display, "HDMI-1", 200, 100)
    write_show({"a": {"clip": {"media": write_media("a.png", [pixels])}}, "out": on_display("hdmi-1")}, (160, 90))
    with Player("a.scrim", "--backend", backend, headless=False, env=display.environment) as player:
        wait_for(lambda: area(display, "out") == [200, 100, 160, 90])
        assert b"Override Redirect State: yes" in display.run("xwininfo", "-id", display.window("out"))
        unplug(display, "HDMI-1")
        wait_for(lambda: "has gone" in player.log and not display.window("out"))
        plug(display, "HDMI-2", 200, 100)
        let_frames_pass(player, 5)
        assert not display.window("out")
        plug(display, "HDMI-1", 400, 300)
        wait_for(lambda: area(display, "out") == [400, 300, 160, 90])
        wait_for(lambda: np.array_equal(display.pixels(display.window("out")), pixels[..., :3]))
        assert player.log.count("out/output/display") == 1


def test_outputs_follow_edits_and_do_not_share_a_display(display):
    plug(display, "DESK", 0, output="screen")
    plug(display, "DP-1", 200, size=(320, 240))
    give_edid(display, "EPSON PJ", 7)
    write_show({"a": on_display("epson pj"), "b": on_display("DESK"), "c": on_display("DP-2")}, (160, 90))
    with Player("a.scrim", headless=False, env=display.environment) as player:
        wait_for(lambda: area(display, "a") == [0, 0, 160, 90])
        wait_for(lambda: 'b/output/display: "a" already fills the display "DESK"' in player.log)
        wait_for(lambda: 'c/output/display: there is no display "DP-2"' in player.log)
        player.patch({"a": {"output": {"display": "DP-1"}}})
        wait_for(lambda: area(display, "a") == [200, 0, 320, 240] and area(display, "b") == [0, 0, 160, 90])
        wait_for(lambda: 'a/output/resolution: 160 by 90 is scaled to fit the display "DP-1"' in player.log)
        assert not display.window("c")


def test_it_hides_the_pointer_and_after_a_click_f_leaves_the_display(display):
    plug(display, "DP-1", 300, 240, (320, 240))
    write_show({"out": on_display("DP-1"), "desk": {"output": {"screen": "wall"}}})
    with Player("a.scrim", headless=False, env=display.environment):
        wait_for(lambda: area(display, "out") == [300, 240, 320, 240])
        display.run("xdotool", "windowfocus", "--sync", wait_for(lambda: display.window("desk")))
        display.run("xdotool", "mousemove", "--window", display.window("desk"), 1, 1)
        wait_for(lambda: pointer_shows(display))
        display.run("xdotool", "mousemove", 600, 400)
        wait_for(lambda: pointer_shows(display) is False)
        focus = ("xdotool", "click", 1, "getwindowfocus", "-f")
        wait_for(lambda: display.run(*focus).decode().strip() == display.window("out"))
        display.press(display.window("out"), "f")
        wait_for(lambda: (area(display, "out") or [])[2:] == [64, 64])
        display.press(display.window("out"), "f")
        wait_for(lambda: area(display, "out") == [300, 240, 320, 240])


def test_displays_lists_them(display):
    plug(display, "*DESK", 0, output="screen")
    plug(display, "DP-1", 200, 10)
    give_edid(display, "EPSON PJ", 7)
    listed = display.run(SCRIM, "displays").decode().splitlines()
    assert listed == ["DESK\tEPSON PJ 7\t160x90+0+0\tmain", "DP-1\t\t160x90+200+10"]
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name}
    done = subprocess.run(
        [SCRIM, "displays"], env=bare | {"XDG_RUNTIME_DIR": os.getcwd()}, capture_output=True, check=True
    )
    assert not done.stdout
    assert b"there is no display" in done.stderr
