"""The two back ends draw the same shows alike, and OpenGL is loaded only for those who need it."""

import contextlib
import os
from pathlib import Path

import numpy as np
import pytest

from kit import H264, Player, assert_close, ffmpeg, render, scrim, wait_for, write_media, write_show

SIZE = (96, 64)
GENTLE_MODES = ["add", "multiply", "screen", "overlay", "soft_light", "hard_light"]
GENTLE_MODES += ["darken", "lighten", "difference", "exclusion"]
CODECS = {
    "h264.mov": f"{H264} -colorspace bt709",
    "deep.mkv": "-c:v ffv1 -pix_fmt yuv422p10 -color_range pc",
    "prores.mov": "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10",
    "hap.mov": "-c:v hap",
    "hap_alpha.mov": "-c:v hap -format hap_alpha",
    "hap_q.mov": "-c:v hap -format hap_q",
}
SCENES, SCENE_FRAMES = 24, 3


def waves(random, count, width, height):
    """Frames in which every channel rolls smoothly from none to full."""
    t, y, x = np.mgrid[:count, :height, :width][..., None]
    across, down, phase = random.uniform(-1, 1, (3, 4))
    return 127.5 + 127.5 * np.sin(5 * (across * x / width + down * y / height + phase) + t / 3)


@pytest.fixture(scope="module")
def media(tmp_path_factory):
    random = np.random.default_rng(0)
    with contextlib.chdir(tmp_path_factory.mktemp("media")):
        made = [write_media(name, waves(random, 3, 112, 80), arguments=codec) for name, codec in CODECS.items()]
        made += [write_media("small.png", waves(random, 1, 23, 31)), write_media("big.png", waves(random, 1, 401, 299))]
        ffmpeg(f"-f lavfi -i testsrc2=s=128x96:d=0.12 {H264} card.mov")
        return [str(Path(name).resolve()) for name in [*made, "card.mov"]]


class Chance:
    """Makes parts of shows from a seed."""

    def __init__(self, seed, media):
        self.random = np.random.default_rng(seed)
        self.media = media

    def number(self, low, high, count=None):
        return np.round(self.random.uniform(low, high, count), 3).tolist()

    def pick(self, *choices):
        return choices[self.random.integers(len(choices))]

    def color(self):
        return [*self.number(0, 1, 3), self.pick(1, self.number(0.2, 1))]

    def source(self):
        clip = {
            "media": self.pick(*self.media),
            "fit": self.pick("contain", "cover", "stretch", "pixel"),
            "alpha": self.pick("straight", "straight", "ignore"),
        }
        text = {"text": "Scrim", "size": 30, "color": self.color()}
        return self.pick(*[{"clip": clip}] * 7, {"solid": {"color": self.color()}}, {"text": text}, {"gradient": {}})

    def layer(self, start, track):
        scale = [self.pick(1, 1, -1) * size for size in self.number(0.3, 2, 2)]
        turn = [0, 0, self.pick(0, 90, self.number(-180, 180))]
        return {
            **self.source(),
            "layer": {"start": start, "duration": SCENE_FRAMES, "track": track},
            "blend": {
                "mode": self.pick("normal", self.pick(*GENTLE_MODES)),
                "opacity": self.pick(1, self.number(0, 1)),
            },
            "transform": self.pick(
                {}, *[{"position": self.number(-0.5, 0.5, 2), "scale": scale, "rotation": turn}] * 3
            ),
        }

    def scenes(self):
        """Stacks of layers one after another, some dissolving into the next."""
        show = {"wall": {"screen": {"resolution": SIZE, "background": self.color()}}}
        for start in range(0, SCENES * SCENE_FRAMES, SCENE_FRAMES):
            show |= {f"{start}.{track}": self.layer(start, track) for track in range(self.pick(1, 2, 3, 4))}
            if start and self.pick(False, True):
                show[f"break{start}"] = {"break": {"frame": start, "fade": 2}}
        return show


def premultiplied(frames):
    return np.concatenate([frames[..., :3] * (frames[..., 3:] / 255), frames[..., 3:]], -1)


def on_both(show, *arguments):
    return [premultiplied(render(show, "--backend", name, *arguments, size=SIZE)) for name in ("cpu", "gl")]


def assert_alike(cpu, gl):
    """An edge is where a pixel's neighbours span more than an eighth of the range."""
    padded = np.pad(cpu, [(0, 0), (1, 1), (1, 1), (0, 0)], "edge")
    around = np.stack([padded[:, y : y + SIZE[1], x : x + SIZE[0]] for y in range(3) for x in range(3)])
    smooth = np.ptp(around, axis=0).max(-1) <= 32
    assert smooth.mean() > 0.6
    assert cpu.std() > 20
    wrong = smooth & (np.abs(cpu - gl).max(-1) > 3)
    assert wrong.sum() <= 0.001 * smooth.sum(), f"pixels that differ, by frame: {wrong.sum((1, 2))}"


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "2"))))
def test_random_shows_are_alike(media, seed):
    assert_alike(*on_both(Chance(seed, media).scenes()))


@pytest.mark.parametrize("mode", ["color_dodge", "color_burn"])
def test_a_mode_that_magnifies_rounding_is_alike_alone(mode):
    under, over = np.random.default_rng(1).integers(0, 256, (2, 1, SIZE[1], SIZE[0], 4))
    show = {
        "a": {"clip": {"media": write_media("a.png", under), "alpha": "ignore"}},
        "b": {"clip": {"media": write_media("b.png", over)}, "blend": {"mode": mode}, "layer": {"track": 1}},
    }
    assert_close(*on_both(show, "--frames", "0:1"))


def has_a_driver(player):
    maps = Path(f"/proc/{player.process.pid}/maps").read_text()
    return "_dri.so" in maps or "libEGL" in maps


@pytest.mark.threads
def test_opengl_is_loaded_only_if_it_is_used(backend):
    with Player(write_show({"a": {"solid": {"color": "#336699"}}})) as player:
        assert_close(player.view(), [0x33, 0x66, 0x99, 255], 0)
        assert f" on {backend} (" in player.log
        assert has_a_driver(player) == (backend == "gl")


def test_auto_never_draws_on_software_opengl(monkeypatch):
    monkeypatch.setenv("LIBGL_ALWAYS_SOFTWARE", "1")
    done = scrim("render", write_show({"a": {"solid": {}}}), "-o", "-", "--frames", "0:1", "--backend", "auto")
    assert "llvmpipe" not in done.stderr
    assert "warning" not in done.stderr


def test_with_no_opengl_it_says_so_once_and_draws_on_cpu(monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
    done = scrim("render", write_show({"a": {"solid": {}}}), "-o", "-", "--frames", "0:3", "--backend", "gl")
    assert done.stderr.count("there is no OpenGL") == 1
    assert "rendering on cpu" in done.stderr
    assert done.stdout == b"\xff" * (3 * 64 * 64 * 4)


@pytest.mark.threads
def test_windows_on_gl_each_follow_a_playing_show(display):
    fade = {"solid": {}, "layer": {"duration": 10**5}, "keys": {"solid/color": [[0, "#ff0000"], [10, "#0000ff"]]}}
    outputs = {name: {"output": {"screen": "wall"}} for name in ("left", "right")}
    show = write_show({"a": fade, **outputs})
    with Player(show, "--backend", "gl", headless=False, env=display.environment) as player:
        windows = [wait_for(lambda name=name: display.window(name)) for name in outputs]
        display.run("xdotool", "windowmove", "--sync", windows[0], 0, 0)
        for color in ([255, 0, 0], [0, 0, 255]):
            wait_for(lambda color=color: all((display.pixels(each) == color).all() for each in windows))
            player.post("play")
        assert "OpenGL" not in player.log
