"""The two back ends draw the same shows alike, and OpenGL is loaded only for those who need it."""

import contextlib
import os
from pathlib import Path

import numpy as np
import pytest

from kit import H264, Player, assert_close, ffmpeg, scrim, wait_for, write_media, write_show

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
SCENE_FRAMES = 3
SEEDS = range(int(os.environ.get("SEEDS", "2")))


@pytest.fixture(autouse=True)
def unoptimised_shaders(monkeypatch):
    """Software OpenGL would take longer to optimise a shader than to run it on these few pixels."""
    monkeypatch.setenv("GALLIVM_PERF", "nopt")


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

    def effect(self):
        """Any but the keyers, set so as not to magnify rounding much."""
        number = self.number
        return self.pick(
            {"fx.blur": {"radius": number(0, 6)}},
            {"fx.brightness_contrast": {"brightness": number(-0.3, 0.3), "contrast": number(0.5, 1.3)}},
            {"fx.chromatic_aberration": {"amount": number(-4, 4)}},
            {"fx.crop": {"left": number(0, 9), "top": number(0, 9), "feather": number(0, 9)}},
            {"fx.displace": {"amount": number(-3, 3, 2)}},
            {"fx.edge": {"amount": number(0, 0.5)}},
            {"fx.hue_saturation": {"hue": number(-180, 180), "saturation": number(0, 1.2)}},
            {"fx.invert": {"amount": number(0, 1)}},
            {"fx.levels": {"gamma": number(0.8, 1.1), "out_black": number(0, 0.2)}},
            {"fx.mask": {"amount": number(0, 0.8)}},
            {"fx.mix": {"amount": number(0, 0.8)}},
            {"fx.pixelate": {"size": self.pick(2, 5, 8)}},
            {"fx.sharpen": {"amount": number(0, 0.5), "radius": number(0.5, 3)}},
            {"fx.vignette": {"amount": number(0, 1), "center": number(-0.5, 0.5, 2)}},
        )

    def chained_layer(self, start, track):
        nodes = {f"fx{start}.{track}.{n}": self.effect() for n in range(self.pick(0, 0, 1, 2))}
        return {f"{start}.{track}": self.layer(start, track) | {"chain": {"nodes": list(nodes)}}, **nodes}

    def surfaces(self):
        """An output of two that overlap, each pinned, and with its edges blended."""
        show = {"seen": {"output": {"screen": "wall", "brightness": self.number(0.7, 1)}}}
        for left in (0, 0.4):
            corners = np.add([[left, 0], [left + 0.6, 0], [left + 0.6, 1], [left, 1]], self.number(-0.1, 0.1, (4, 2)))
            placed = {"corners": corners.tolist(), "region": [left, 0, 0.6, 1], "edges": self.number(0, 0.3, 4)}
            show[f"surface{left}"] = {"surface": {"output": "seen", **placed}}
        return show

    def projector(self):
        pose = {"position": [*self.number(-0.4, 0.4, 2), 4], "rotation": self.number(-9, 9, 3)}
        lens = {"resolution": SIZE, "throw": self.number(1, 1.4), "distortion": self.number(-0.1, 0.1, 2)}
        return {"seen": {"projector": lens, "transform": pose}}

    def scenes(self, count):
        """Stacks of layers one after another, some dissolving into the next."""
        show = {"wall": {"screen": {"resolution": SIZE, "background": self.color()}}}
        for start in range(0, count * SCENE_FRAMES, SCENE_FRAMES):
            for track in range(self.pick(1, 2, 3, 4)):
                show |= self.chained_layer(start, track)
            if start and self.pick(False, True):
                show[f"break{start}"] = {"break": {"frame": start, "fade": 2}}
        return show


def premultiplied(frames):
    return np.concatenate([frames[..., :3] * (frames[..., 3:] / 255), frames[..., 3:]], -1)


def on_both(show, *arguments):
    done = [scrim("render", write_show(show, SIZE), "-o", "-", "--backend", name, *arguments) for name in ("cpu", "gl")]
    assert "rendering on gl" in done[1].stderr
    assert "OpenGL" not in done[1].stderr
    return [premultiplied(np.frombuffer(each.stdout, np.uint8).reshape(-1, SIZE[1], SIZE[0], 4)) for each in done]


def assert_alike(cpu, gl):
    """An edge is where a pixel's neighbours span more than an eighth of the range."""
    padded = np.pad(cpu, [(0, 0), (1, 1), (1, 1), (0, 0)], "edge")
    around = np.stack([padded[:, y : y + SIZE[1], x : x + SIZE[0]] for y in range(3) for x in range(3)])
    smooth = np.ptp(around, axis=0).max(-1) <= 32
    assert smooth.mean() > 0.6
    assert cpu.std() > 20
    wrong = smooth & (np.abs(cpu - gl).max(-1) > 3)
    assert wrong.sum() <= 0.001 * smooth.sum(), f"pixels that differ, by frame: {wrong.sum((1, 2))}"


@pytest.mark.parametrize("seed", SEEDS)
def test_random_shows_are_alike(media, seed):
    assert_alike(*on_both(Chance(seed, media).scenes(24)))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("view", [Chance.surfaces, Chance.projector])
def test_random_shows_are_alike_through_random_views(media, view, seed):
    chance = Chance(100 + seed, media)
    assert_alike(*on_both(chance.scenes(4) | view(chance), "--view", "seen"))


@pytest.mark.parametrize("keyer", ["fx.chroma_key", "fx.luma_key"])
def test_a_keyer_is_alike_alone(keyer):
    pixels = np.random.default_rng(2).integers(0, 256, (1, SIZE[1], SIZE[0], 4))
    show = {"a": {"clip": {"media": write_media("a.png", pixels)}, "chain": {"nodes": ["key"]}}, "key": {keyer: {}}}
    assert_close(*on_both(show, "--frames", "0:1"), 3)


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


def test_a_display_with_no_opengl_is_given_copies(display):
    environment = {**display.environment, "SDL_OPENGL_LIBRARY": "none.so"}
    show = write_show({"a": {"solid": {"color": "#336699"}}})
    with Player(show, "--backend", "gl", headless=False, env=environment) as player:
        window = wait_for(lambda: display.window("wall"))
        wait_for(lambda: (display.pixels(window) == [0x33, 0x66, 0x99]).all())
        assert "frames are copied to its windows" in player.log
        assert " on gl (" in player.log
