"""OpenColorIO, the working space, and .cube files."""

import ctypes
from pathlib import Path

import numpy as np
import pytest

from color_kit import BT709, P3, light_to_srgb, regamut, srgb_to_light, write_cube, write_deep
from kit import FPS, ROOT, SIZE, Player, assert_close, render, scrim, wait_for, write_media, write_show
from native import run
from pictures import first_frame, plain, write_noise

BACK_ENDS = pytest.mark.parametrize("backend", ["cpu", "gl"])
CONFIG = """\
ocio_profile_version: 2
search_path: luts
roles: {default: scene, color_picking: video}
displays:
  wall:
    - !<View> {name: plain, colorspace: video}
    - !<View> {name: film, colorspace: film}
colorspaces:
  - !<ColorSpace> {name: scene}
  - !<ColorSpace>
    name: video
    to_scene_reference: !<ExponentWithLinearTransform> {gamma: 2.4, offset: 0.055}
  - !<ColorSpace>
    name: camera
    to_scene_reference: !<GroupTransform>
      children:
        - !<FileTransform> {src: camera.cube, interpolation: tetrahedral}
        - !<AllocationTransform> {allocation: lg2, vars: [-8, 3], direction: inverse}
  - !<ColorSpace>
    name: film
    from_scene_reference: !<GroupTransform>
      children:
        - !<BuiltinTransform> {style: UTILITY - ACES-AP1_to_LINEAR-REC709_BFD, direction: inverse}
        - !<BuiltinTransform> {style: ACEScg_to_ACES2065-1}
        - !<BuiltinTransform> {style: ACES-OUTPUT - ACES2065-1_to_CIE-XYZ-D65 - SDR-VIDEO_1.0}
        - !<BuiltinTransform> {style: DISPLAY - CIE-XYZ-D65_to_sRGB}
"""


def colored(**settings):
    return {"show": {"timeline": {"fps": FPS}, "color": settings}}


LINEAR = colored(working_space="Linear")


def frame(entities, *arguments):
    return render(entities, "--frames", "0:1", *arguments)[0, ..., :3]


def output(**settings):
    return {"output": {"screen": "wall"}, "color.output": settings}


def write_config():
    Path("luts").mkdir()
    write_cube("luts/camera.cube", lambda rgb: 0.8 * rgb + 0.2 * rgb[:, ::-1] ** 2, 9)
    Path("config.ocio").write_text("\ufeff" + CONFIG, newline="\r\n")


@pytest.fixture(scope="session")
def processor(tmp_path_factory):
    """OpenColorIO's own, for CONFIG."""
    made = tmp_path_factory.mktemp("ocio") / "reference.so"
    run("g++", "-shared", "-fPIC", ROOT / "tests/unit/media/ocio_reference.cpp", "-lOpenColorIO", "-o", made)
    library = ctypes.CDLL(str(made))

    def apply(colors, *names):
        result = np.array(colors, np.float32, order="C")
        texts = [name and name.encode() for name in (CONFIG, *names)]
        library.ocio_reference(*texts, ctypes.c_void_p(result.ctypes.data), ctypes.c_long(result.size // 3))
        return result

    return apply


@BACK_ENDS
@pytest.mark.parametrize(("view", "within"), [("plain", 1), ("film", 2)])
def test_a_clip_reaches_a_view_as_opencolorio_takes_it(processor, view, within, backend):
    write_config()
    pixels = write_noise("a.png")[..., :3]
    show = {
        **colored(config="config.ocio", working_space="scene"),
        "a": {"clip": {"media": "a.png"}, "color.input": {"space": "camera"}},
        "main": output(display="wall", view=view),
    }
    wanted = 255 * processor(pixels / 255, "camera", "wall", view).clip(0, 1)
    assert_close(frame(show, "--backend", backend), wanted, within)


@BACK_ENDS
def test_without_a_working_space_a_clip_is_brought_to_the_shows_space(processor, backend):
    write_config()
    pixels = write_noise("a.png")[..., :3]
    show = {**colored(config="config.ocio"), "a": {"clip": {"media": "a.png"}, "color.input": {"space": "CAMERA"}}}
    wanted = 255 * processor(pixels / 255, "camera", "video", None).clip(0, 1)
    assert_close(frame(show, "--backend", backend), wanted, 1)


@BACK_ENDS
def test_each_output_has_its_own_display_and_calibration_and_the_screen_has_neither(backend):
    pixels = write_noise("a.png")[..., :3]
    show = {
        "a": {"clip": {"media": "a.png"}},
        "wide": output(display="Display P3", lut=write_cube("swap.cube", lambda rgb: rgb[:, ::-1])),
        "dim": output(lut=write_cube("dim.cube", lambda rgb: rgb / 2)),
    }
    wide = 255 * light_to_srgb(regamut(srgb_to_light(pixels / 255), BT709, P3))
    assert_close(frame(show, "--view", "wide", "--backend", backend), wide[..., ::-1], 1)
    assert_close(frame(show, "--view", "dim", "--backend", backend), pixels / 2, 1)
    assert_close(frame(show, "--view", "wall", "--backend", backend), pixels, 0)


@pytest.mark.parametrize("view", ["wall", "main"])
def test_what_is_not_blended_looks_the_same_with_a_working_space(view):
    write_noise("a.png", (32, 32))
    show = {
        "wall": {"screen": {"resolution": SIZE, "background": "#102040"}},
        "main": {"output": {"screen": "wall"}},
        "clip": {"clip": {"media": "a.png", "fit": "pixel"}, "transform": {"position": [-0.5, 0.5]}},
        "solid": {"solid": {"color": "#c08005"}, "transform": {"position": [0.5, 0.5], "scale": [0.5, 0.25]}},
        "negative": {
            "clip": {"media": "a.png", "fit": "pixel"},
            "transform": {"position": [0.5, -0.5]},
            "chain": {"nodes": ["invert", "lut"]},
        },
        "invert": {"fx.invert": {}},
        "lut": {"fx.lut": {"file": write_cube("a.cube", lambda rgb: rgb[:, ::-1] ** 2, 5)}},
    }
    assert_close(frame({**show, **LINEAR}, "--view", view), frame(show, "--view", view), 1)


@pytest.mark.parametrize(
    "source",
    [
        {"gradient": {}},
        {"text": {"text": "\u2588", "size": 400, "color": "#203080"}, "transform": {"position": [0, 1]}},
    ],
)
def test_generators_and_text_keep_their_colours_with_a_working_space(source):
    assert_close(frame({"a": source, **LINEAR})[8:-8, 8:-8], frame({"a": source})[8:-8, 8:-8], 1)


def test_a_working_space_adds_fades_and_blurs_light():
    def mixed(mode, opacity):
        top = {"solid": {"color": [0.5, 0.5, 1]}, "blend": {"mode": mode, "opacity": opacity, "z": 1}}
        return frame({**LINEAR, "a": {"solid": {"color": [0.5, 0, 0]}}, "b": top})[0, 0]

    below, above = srgb_to_light([0.5, 0, 0]), srgb_to_light([0.5, 0.5, 1])
    assert_close(mixed("add", 1), 255 * light_to_srgb(below + above), 1)
    assert_close(mixed("normal", 0.5), 255 * light_to_srgb((below + above) / 2), 1)

    stripes = plain(255)
    stripes[:, :, ::2, :3] = 0
    layer = {"clip": {"media": write_media("a.png", stripes)}, "chain": {"nodes": ["blur"]}}
    assert_close(frame({**LINEAR, "a": layer, "blur": {"fx.blur": {"radius": 3}}})[32, 32], 255 * light_to_srgb(0.5))


def test_a_shader_sees_the_same_values_with_a_working_space():
    Path("effects").mkdir()
    Path("effects/half.fs").write_text(
        '/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}*/\n'
        "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) * vec4(0.5, 0.5, 0.5, 1.0); }\n"
    )
    show = {"a": {"solid": {"color": "#c86428"}, "chain": {"nodes": ["fx"]}}, "fx": {"isf.half": {}}}
    assert_close(frame({**show, **LINEAR}), [100, 50, 20], 1)


def test_two_projectors_that_blend_share_the_light_of_a_working_space():
    lamp = {"projector": {"resolution": SIZE, "throw": 4, "blend": True}, "transform": {"position": [0, 0, 4]}}
    show = {**LINEAR, "a": {"solid": {}}, "one": lamp, "other": lamp}
    assert_close(frame(show, "--view", "one")[32, 32], 255 * light_to_srgb(0.5), 1)


def test_light_above_white_survives_until_the_output():
    white = {"solid": {}, "blend": {"mode": "add"}}
    shade = {"solid": {"color": [0, 0, 0, 0.75]}, "blend": {"z": 1}}
    assert_close(frame({**LINEAR, "a": white, "b": white, "c": shade}), 255 * light_to_srgb(0.5), 1)


@BACK_ENDS
def test_the_lut_effect_has_an_amount_and_keeps_alpha(backend):
    frames = plain([200, 100, 20, 128])
    show = {
        "wall": {"screen": {"resolution": SIZE, "background": [0, 0, 0, 0]}},
        "a": {"clip": {"media": write_media("a.png", frames)}, "chain": {"nodes": ["lut"]}},
        "lut": {
            "fx.lut": {"file": write_cube("a.cube", lambda rgb: rgb[:, ::-1])},
            "keys": {"fx.lut/amount": [[0, 0], [2, 1]]},
        },
    }
    wanted = [[200, 100, 20, 128], [110, 100, 110, 128], [20, 100, 200, 128]]
    assert_close(render(show, "--frames", "0:3", "--backend", backend)[:, 5, 5], wanted, 1)


def test_the_lut_effect_reads_deep_video_at_its_own_depth():
    ramp = np.broadcast_to(np.linspace(0.4, 0.6, 256)[:, None], (4, 256, 3))
    Path("steep.cube").write_text("LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0.4 0.6\n0 0 0\n1 1 1\n")
    layer = {"clip": {"media": write_deep("a.mkv", ramp)}, "chain": {"nodes": ["lut"]}}
    got = first_frame({"a": layer, "lut": {"fx.lut": {"file": "steep.cube"}}}, (256, 4))
    assert_close(got[0, :, 1], np.arange(256), 1)


def test_every_wrong_name_is_reported_with_its_address():
    show = {
        "a": {"solid": {}, "color.input": {"space": "ACEScgg"}},
        "b": output(display="Rec709"),
        "c": output(view="Film"),
        "d": output(lut="none.cube"),
    }
    said = scrim("check", write_show(show), expect=1).stderr
    assert 'a/color.input/space: the config has no space "ACEScgg"; did you mean "ACEScg"?' in said
    assert 'b/color.output/display: the config has no display "Rec709"; did you mean "Rec.709"?' in said
    assert 'c/color.output/view: the display "sRGB" has no view "Film"' in said
    assert '"Standard", "ACES", "Raw"' in said
    assert "d/color.output/lut: none.cube" in said
    assert said.count("ACEScgg") == 1


@pytest.mark.parametrize(
    ("settings", "text", "wanted"),
    [
        ({"working_space": "Linaer"}, "", 'show/color/working_space: the config has no space "Linaer"'),
        ({"config": "none.ocio"}, "", "show/color/config: none.ocio: there is no such file"),
        ({"config": "a.ocio"}, "ocio_profile_version: 2\nroles: {a: b\n", "line"),
        ({"config": "a.ocio"}, "ocio_profile_version: 9\n", "version 9"),
        ({"config": "a.ocio"}, CONFIG.replace(", color_picking: video", ""), "show/color/space: the config has no"),
        ({"config": "a.ocio", "working_space": "camera"}, CONFIG, "camera.cube"),
    ],
)
def test_a_config_that_cannot_be_used_is_reported_once(settings, text, wanted):
    Path("a.ocio").write_text(text)
    show = write_show({**colored(**settings), "a": {"solid": {}, "color.input": {"space": "video"}}})
    said = scrim("check", show, expect=1).stderr
    assert wanted in said
    assert said.count("show/color/") == 1
    assert "color.input" not in said


def wait_for_color(player, color, view="wall"):
    wait_for(lambda: np.abs(player.view(view)[0, 0, :3] - np.array(color, float)).max() <= 1)


@pytest.mark.threads
def test_a_cube_file_is_read_again_and_the_last_good_one_stays():
    show = {
        "a": {"solid": {"color": "#ff8000"}, "chain": {"nodes": ["lut"]}},
        "lut": {"fx.lut": {"file": write_cube("a.cube", lambda rgb: rgb[:, ::-1])}},
    }
    with Player(write_show(show), "--backend", "cpu") as player:
        wait_for_color(player, [0, 128, 255])
        Path("a.cube").write_text("LUT_3D_SIZE 2\n0 0 0\n1 O 0\n")
        wait_for(lambda: 'lut/fx.lut/file: a.cube: line 3: "O" is not a finite number' in player.log)
        assert_close(player.view()[0, 0, :3], [0, 128, 255], 0)
        write_cube("a.cube", lambda rgb: rgb / 2)
        wait_for_color(player, [128, 64, 0])
        assert player.log.count("line 3") == 1


@pytest.mark.threads
def test_colour_follows_edits_and_the_configs_file():
    write_config()
    show = {"a": {"solid": {"color": [0.5, 0.5, 0.5]}}, "main": {"output": {"screen": "wall"}}}
    with Player(write_show(show), "--backend", "cpu") as player:
        player.patch({"a": {"color.input": {"space": "Linear"}}})
        wait_for_color(player, 188, "main")
        player.patch({"show": {"color": {"config": "config.ocio"}}, "a": {"color.input": {"space": "scene"}}})
        player.patch({"a": {"solid": {"color": [0.25, 0.25, 0.25]}}})
        wait_for_color(player, 137, "main")
        Path("config.ocio").write_text(CONFIG.replace("gamma: 2.4, offset: 0.055", "gamma: 2, offset: 0.0001"))
        wait_for_color(player, 128, "main")
        player.patch({"a": {"color.input": {"space": "seen"}}})
        wait_for(lambda: 'did you mean "scene"' in player.log)
        wait_for_color(player, 64, "main")
