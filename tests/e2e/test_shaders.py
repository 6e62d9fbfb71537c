"""Users' ISF shaders: what they draw, what they make of time, and what happens when their files change."""

import json
import shutil
import socket
from pathlib import Path

import numpy as np
import pytest

from equipment import send_osc
from kit import FPS, ROOT, Player, assert_close, render, scrim, wait_for, write_media, write_show
from sound_kit import RATE, tone, write_sound

SIZE = (16, 8)
IMAGE = {"NAME": "inputImage", "TYPE": "image"}
X, Y = np.meshgrid((np.arange(SIZE[0]) + 0.5) / SIZE[0], (np.arange(SIZE[1])[::-1] + 0.5) / SIZE[1])
CLEAR = {"wall": {"screen": {"resolution": SIZE, "background": [0, 0, 0, 0]}}}
both_back_ends = pytest.mark.parametrize("backend", ["cpu", "gl"])


def save(name, content):
    """Replaces the file at a stroke, so that a player never sees half of it."""
    Path("effects").mkdir(exist_ok=True)
    Path("draft").write_bytes(content if isinstance(content, bytes) else content.encode())
    Path("draft").replace(f"effects/{name}")


def shader(name, body, *inputs, before="", **header):
    """The header is line 1, `before` is line 2, and `body` is line 4."""
    save(f"{name}.fs", f"/*{json.dumps({'INPUTS': inputs, **header})}*/\n{before}\nvoid main() {{\n{body}\n}}\n")


def value(name, kind="float", **rest):
    return {"NAME": name, "TYPE": kind, **rest}


def frames(entities, span="0:1", backend="cpu"):
    return render(entities, "--frames", span, "--backend", backend, size=SIZE)


def card(name="card.png", seed=1, opaque=True):
    pixels = np.random.default_rng(seed).integers(0, 256, (SIZE[1], SIZE[0], 4))
    pixels[..., 3] = 255 if opaque else pixels[..., 3] // 2 + 128
    write_media(name, [pixels])
    return pixels


def negative():
    shader("negative", "gl_FragColor = abs(vec4(1, 1, 1, 0) - IMG_THIS_PIXEL(inputImage));", IMAGE)
    return {"isf.negative": {}}


def filtered(component, fields=None):
    return {"a": {"clip": {"media": "card.png"}, "chain": {"nodes": ["fx"]}}, "fx": {component: fields or {}}}


@both_back_ends
def test_a_generator_has_y_up_and_straight_alpha(backend):
    shader(
        "ramp",
        """gl_FragColor.rgb = vec3(isf_FragNormCoord.y, gl_FragCoord.y / RENDERSIZE.y, dFdy(gl_FragCoord.y) / 2.);
        gl_FragColor.a = .5 + .5 * isf_FragNormCoord.x;""",
    )
    got = frames({**CLEAR, "a": {"isf.ramp": {}}}, backend=backend)[0]
    assert_close(got, 255 * np.dstack([Y, Y, X * 0 + 0.5, 0.5 + 0.5 * X]), 1.5)


def test_a_generator_fades_moves_and_takes_effects_like_a_clip():
    shader("red", "gl_FragColor = vec4(1, 0, 0, 1);")
    layer = {"isf.red": {}, "blend": {"opacity": 0.5}, "transform": {"position": [1, 0]}, "chain": {"nodes": ["fx"]}}
    got = frames({"a": layer, "fx": negative()})[0]
    assert_close(got[:, :8], [0, 0, 0, 255])
    assert_close(got[:, 8:], [0, 128, 128, 255])


@both_back_ends
def test_every_way_to_sample_an_image_agrees(backend):
    pixels = card(opaque=False)
    shader(
        "above",
        """vec2 at = gl_FragCoord.xy + vec2(0, 1);
        gl_FragColor = vec4(IMG_PIXEL(inputImage, at).r, IMG_NORM_PIXEL(inputImage, at / IMG_SIZE(inputImage)).g,
                            texture2D(inputImage, at / _inputImage_imgRect.zw).b, IMG_THIS_PIXEL(inputImage).a);""",
        IMAGE,
    )
    want = pixels.copy()
    want[1:, :, :3] = pixels[:-1, :, :3]
    assert_close(frames({**CLEAR, **filtered("isf.above")}, backend=backend)[0], want)


def test_a_shader_sees_encoded_colour_in_a_linear_show():
    pixels = card()
    show = {"timeline": {"fps": FPS}, "color": {"working_space": "Linear"}}
    got = frames({"show": show, **filtered("isf.negative"), "fx": negative()})[0]
    assert_close(got[..., :3], 255 - pixels[..., :3])


def test_a_transition_takes_its_images_by_name():
    pixels = card()
    inputs = value("endImage", "image"), value("spare", "image"), value("startImage", "image"), value("progress")
    body = "gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress) + IMG_THIS_PIXEL(spare);"
    shader("fade", body, *inputs)
    show = filtered("isf.fade", {"progress": 0.25})
    assert_close(frames({**CLEAR, **show})[0][..., 3], 0.75 * 255)  # in a stack, the start is what is fed

    wires = [[None, "fx", "startImage"], [None, "negative", "in"], ["negative", "fx", "endImage"]]
    show["a"]["chain"] = {"nodes": ["negative", "fx"], "connections": wires, "output": "fx"}
    got = frames({**show, "negative": negative()})[0]
    assert_close(got[..., :3], (0.75 * pixels + 0.25 * (255 - pixels))[..., :3])


def test_every_type_of_input_is_a_field_that_templates_and_keys_reach():
    shader(
        "all",
        """vec3 left = vec3(level, on ? 1. : 0., float(mode) / 255.), right = vec3(at, tint.g);
        gl_FragColor = vec4(isf_FragNormCoord.x < .5 ? left : right, 1);""",
        value("level", DEFAULT=0.5, MIN=0, MAX=1),
        value("on", "bool", DEFAULT=1),
        value("mode", "long", DEFAULT=70, VALUES=[30, 70, 200], LABELS=["Low", "Mid", "High"]),
        value("at", "point2D", DEFAULT=[0.2, 0.4]),
        value("tint", "color", DEFAULT=[0, 0.6, 0, 1]),
    )
    defaults = json.loads(scrim("dump", write_show({"a": {"isf.all": {}}})).stdout)["entities"]["a"]["isf.all"]
    assert defaults == {"level": 0.5, "on": True, "mode": "Mid", "at": [0.2, 0.4], "tint": [0, 0.6, 0, 1]}

    look = {"isf.all": {"on": False, "mode": "high", "tint": "#00ff00"}}
    Path("t.json").write_text(json.dumps({"scrim": 1, "templates": {"look": look}}))
    keys = {"isf.all/level": [[0, 0], [2, 1]], "isf.all/at/y": [[0, 0.8]]}
    show = {"timeline": {"fps": FPS}, "templates": {"files": ["t.json"]}}
    got = frames({"show": show, "a": {"from": {"template": "look"}, "keys": keys}}, "0:3")
    assert_close(got[:, 0, 0, :3], [[0, 0, 200], [128, 0, 200], [255, 0, 200]], 1)
    assert_close(got[:, 0, -1, :3], [51, 204, 255], 1)

    said = scrim("check", write_show({"a": {"isf.all": {"level": 2, "mode": "Top"}}}), expect=1).stderr
    assert "a/isf.all/level: must be a number from 0 to 1" in said
    assert '"Low", "Mid" or "High"' in said


def test_time_is_the_layers_and_a_render_repeats():
    shader(
        "clock", "gl_FragColor = vec4(TIME, TIMEDELTA, float(FRAMEINDEX) / 255., (DATE.x - 2000. + DATE.w) / 2. + .5);"
    )
    show = {**CLEAR, "a": {"isf.clock": {}, "layer": {"start": 3}}}
    ticks = np.arange(4)
    want = 255 * np.column_stack([ticks / FPS, (ticks > 0) / FPS, ticks / 255, ticks / FPS / 2 + 0.5])
    whole = frames(show, "3:7")
    assert_close(whole[:, 0, 0], want, 1)
    np.testing.assert_array_equal(frames(show, "5:7"), whole[2:])


@both_back_ends
def test_passes_have_their_sizes_and_precision(backend):
    shader(
        "passes",
        """if (PASSINDEX < 2) gl_FragColor = vec4(RENDERSIZE, -3, isf_FragNormCoord.y);
        else if (isf_FragNormCoord.x < .5) gl_FragColor = vec4(abs(IMG_THIS_PIXEL(fine).rgb) / 255., 1);
        else gl_FragColor = vec4(IMG_THIS_PIXEL(coarse).rba * vec3(.5, -1, 1), 1);""",
        value("parts", DEFAULT=4),
        PASSES=[{"TARGET": "fine", "FLOAT": True, "WIDTH": "floor($WIDTH / $parts) + 1", "HEIGHT": 7}]
        + [{"TARGET": "coarse"}, {}],
    )
    got = frames({"a": {"isf.passes": {}, "keys": {"isf.passes/parts": [[0, 4], [1, 2]]}}}, "0:2", backend)
    assert got[:, 0, 0, :3].tolist() == [[5, 7, 3], [9, 7, 3]]
    assert_close(got[0, :, 8:, :3], np.dstack([X * 0 + 128, X * 0, 255 * Y])[:, 8:], 1)


COUNTER = "gl_FragColor = vec4(IMG_THIS_PIXEL(count).r + 10. / 255., float(FRAMEINDEX) / 255., level, 1);"
COUNTER_PASSES = [{"TARGET": "count", "PERSISTENT": True, "FLOAT": True}]


@both_back_ends
def test_a_persistent_buffer_steps_once_a_tick_from_where_its_layer_began(backend):
    shader("counter", COUNTER, value("level"), PASSES=COUNTER_PASSES)
    got = frames({"a": {"isf.counter": {}, "layer": {"start": 4}}}, "5:9", backend)
    assert got[:, 0, 0, :2].tolist() == [[20, 1], [30, 2], [40, 3], [50, 4]]


def test_a_persistent_buffer_keeps_its_picture_when_it_is_resized():
    passes = [{**COUNTER_PASSES[0], "WIDTH": "$side"}]
    shader("counter", COUNTER, value("level"), value("side"), PASSES=passes)
    got = frames({"a": {"isf.counter": {}, "keys": {"isf.counter/side": [[0, 2], [3, 8]]}}}, "0:4")
    assert got[:, 0, -1, 0].tolist() == [10, 20, 30, 40]


def test_an_event_lasts_one_tick():
    shader("flash", "gl_FragColor = vec4(vec3(bang), 1);", value("bang", "event"))
    keys = {"isf.flash/bang": [[0, False], [1, True], [4, False], [5, True]]}
    assert frames({"a": {"isf.flash": {}, "keys": keys}}, "0:7")[:, 0, 0, 0].tolist() == [0, 255, 0, 0, 0, 255, 0]


def test_a_vertex_shader_moves_the_corners_and_feeds_the_fragments():
    shader("top", "gl_FragColor = vec4(shade, 0, 1);", value("lift", DEFAULT=1), before="varying vec2 shade;")
    save(
        "top.vs",
        """varying vec2 shade;
        void main() { isf_vertShaderInit(); shade = isf_FragNormCoord.yx; gl_Position.y += lift; }""",
    )
    got = frames({**CLEAR, "a": {"isf.top": {}}})[0]
    assert_close(got[:4], 255 * np.dstack([Y - 0.5, X, X * 0, X * 0 + 1])[:4], 1)
    assert not got[4:].any()


def test_imported_images_and_silence_can_be_read():
    Path("effects/art").mkdir(parents=True)
    pixels = card("effects/art/a b.png")
    shader(
        "reads",
        """gl_FragColor = IMG_PIXEL(art, gl_FragCoord.xy);
        gl_FragColor.b = IMG_THIS_PIXEL(wave).r + IMG_THIS_PIXEL(bands).r + IMG_SIZE(bands).x / 255.;""",
        value("wave", "audio"),
        value("bands", "audioFFT", MAX=16),
        IMPORTED={"art": {"PATH": "art\\a b.png"}},
    )
    pixels[..., 2] = 127.5 + 16
    assert_close(frames({"a": {"isf.reads": {}}})[0], pixels, 1)


def listening_show(seconds):
    """Red is the spectrum and green the volume, with the first channel below. Band 3 of 16 has a tone, on the left."""
    body = "gl_FragColor = vec4(IMG_THIS_PIXEL(bands).r, IMG_THIS_PIXEL(volume).g, 0, 1);"
    shader("ear", body, value("volume", "audio", MAX=1), value("bands", "audioFFT", MAX=SIZE[0]))
    left = tone(seconds, RATE / 2 * 3.5 / SIZE[0], 0.8)
    music = {"clip": {"media": write_sound("a.wav", np.column_stack([left, left * 0])), "end": "loop"}}
    return {"a": {"isf.ear": {}, "layer": {"duration": 100000}}, "music": music}


def test_a_shader_hears_the_shows_sound():
    show = listening_show(1)
    show["music"]["layer"] = {"start": 2}
    got = frames(show, "0:5")
    assert_close(got[:2, ..., :2], [0, 128], 1)
    assert_close(got[4, -1, :, 0], 204 * (np.arange(SIZE[0]) == 3), 1)
    assert_close(got[4, -1, :, 1], 0.9 * 255, 1)
    assert_close(got[4, 0, :, :2], [0, 128], 1)


@pytest.mark.threads
def test_a_shader_hears_a_live_show_that_has_no_sound_device():
    with Player(write_show(listening_show(2), SIZE), paused=False) as player:
        wait_for(lambda: abs(int(player.view()[-1, 3, 0]) - 204) <= 1, 60)


def test_an_old_and_untidy_file_draws():
    text = """\ufeff// A licence.
/*{ 'DESCRIPTION': "two
 lines", // a note
    "INPUTS": [{"NAME": "filter", "TYPE": "Float", "DEFAULT": .2,}
               {NAME: "sample", "TYPE": "float", "DEFAULT": "0.4"},],
    "PERSISTENT_BUFFERS": ["buffer"], "PASSES": [{"TARGET": "buffer"}],
}*/
#version 120
#extension GL_OES_standard_derivatives : enable
#ifdef GL_ES
precision mediump float;
#endif
float round(float input) { if (input < 0.) return 0; return input; } // ends with \\
vec4 texture(vec2 flat) { return texture2D(buffer, flat); } /* naïve */
void main(void) {
    float smooth = round(filter), half = sample, noise1 = 0.;
    gl_FragData[0] = vec4(smooth, half + noise1, texture(vv_FragNormCoord).b + .2, 1);
}"""
    save("Old One.FS", text.replace("\n", "\r\n"))
    assert_close(frames({"a": {"isf.Old One": {}}}, "0:2")[:, 0, 0, :3], [[51, 102, 51], [51, 102, 102]], 1)


def test_names_that_are_built_in_and_an_output_of_its_own_are_allowed():
    functions = "float noise2(vec2 at) { return .2; } mat2 inverse(mat2 m) { return m; }"
    shader(
        "names",
        "color = vec4(noise2(vec2(0)), inverse(mat2(texture))[0][0], layout + noise3, 1);",
        *[value(name, DEFAULT=0.4) for name in ("texture", "layout", "noise3")],
        before=f"layout(location = 0) out vec4 color; {functions}",
    )
    assert_close(frames({"a": {"isf.names": {}}})[0, 0, 0], [51, 102, 204, 255], 1)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.fs", "/*{}*/\r\n/* two\r\nlines */\r\nvoid main() { gl_FragColor = nothing; }", "effects/a.fs:4: "),
        ("a.fs", '\n/*{\n"INPUTS": [\n}*/', "effects/a.fs:4: the header is not JSON"),
        ("a.vs", "void main() {\n\nfloat input = ;\n}", "effects/a.vs:3: "),
        ("a.fs", '/*{\n"IMPORTED": {\n"x": {"PATH": "gone.png"}}}*/ void main() {}', "effects/a.fs:3: gone.png: "),
    ],
)
def test_a_broken_shader_fails_only_a_show_that_uses_it(name, text, said):
    shader("a", "gl_FragColor = vec4(1);")
    save(name, text)
    scrim("check", write_show({"a": {"solid": {}}}))
    path = write_show({"a": {"isf.a": {}}, "b": {"isf.a": {}}})
    assert scrim("check", path, expect=1).stderr.count(said) == 1
    assert said in scrim("render", path, "-o", "-", expect=1).stderr


def test_a_shader_cannot_open_an_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/a.png"
        shader("a", "gl_FragColor = IMG_THIS_PIXEL(x);", IMPORTED={"x": {"PATH": address}})
        assert "cannot open it" in scrim("check", write_show({"a": {"isf.a": {}}}), expect=1).stderr
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_buffers_that_would_take_too_much_memory_are_left_out():
    passes = [{"TARGET": f"b{i}", "FLOAT": True, "WIDTH": 99999, "HEIGHT": 99999} for i in range(4)]
    shader("greedy", "gl_FragColor = vec4(1);", PASSES=passes)
    said = scrim("render", write_show({"a": {"isf.greedy": {}}}), "-o", "-", "--frames", "0:1").stderr
    assert said.count("effects/greedy.fs: its buffers would take") == 1


def test_the_demos_shaders_compile():
    shutil.copytree(ROOT / "examples/demo/effects", "effects")
    layer = {"isf.aurora": {}, "chain": {"nodes": ["b", "c"]}}
    path = write_show({"a": layer, "b": {"isf.trails": {}}, "c": {"isf.ripple": {}}})
    assert "warning" not in scrim("check", path).stderr


def await_color(player, want):
    wait_for(lambda: np.abs(player.view()[0, 0, :3].astype(int) - want).max() <= 1, 60)


@pytest.mark.threads
def test_saving_keeps_values_by_name_and_a_broken_save_keeps_the_last_good_one():
    shader("live", "gl_FragColor = vec4(r, g, 0, 1);", value("r"), value("g"))
    with Player(write_show({"a": {"isf.live": {"r": 0.2}}}, SIZE)) as player:
        send_osc(player, "/scrim/set/a/isf.live/g", 0.4)
        await_color(player, [51, 102, 0])
        shader("live", "gl_FragColor = vec4(r, g, b, 1);", value("b", DEFAULT=0.6), value("g"), value("r"))
        await_color(player, [51, 102, 153])

        shader("live", "gl_FragColor = nonsense;", value("other"))
        wait_for(lambda: "effects/live.fs:4: " in player.log, 60)
        save("live.fs", "/*{\n]*/")
        wait_for(lambda: "effects/live.fs:2: " in player.log, 60)
        assert player.get("entities")["a"]["isf.live"] == {"r": 0.2, "g": 0, "b": 0.6}
        assert_close(player.view()[0, 0, :3], [51, 102, 153], 1)

        shader("live", "gl_FragColor = vec4(g, r, 1, 1);", value("r"), value("g"))
        await_color(player, [102, 51, 255])
        Path("effects/live.fs").unlink()
        wait_for(lambda: player.log.count("the last good version stays") == 3, 60)
        assert_close(player.view()[0, 0, :3], [102, 51, 255], 1)
        assert player.log.count("effects/live.fs:4: ") == player.log.count("effects/live.fs:2: ") == 1


def test_a_new_file_appears_and_its_imported_image_is_followed():
    with Player(write_show({"a": {"isf.late": {}}}, SIZE)) as player:
        shader("late", "gl_FragColor = IMG_THIS_PIXEL(x);", IMPORTED={"x": {"PATH": "x.png"}})
        wait_for(lambda: "x.png: cannot open it" in player.log, 60)
        for color in ([10, 20, 30], [200, 100, 0]):
            save("x.png", Path(write_media("x.png", np.full((1, 2, 2, 4), [*color, 255]))).read_bytes())
            await_color(player, color)


@both_back_ends
def test_a_persistent_buffer_stands_still_when_paused_and_starts_afresh_on_a_seek(backend):
    shader("counter", COUNTER.replace("10.", "1."), value("level"), PASSES=COUNTER_PASSES)
    show = {"a": {"isf.counter": {}, "layer": {"duration": 100000}}}
    with Player(write_show(show, SIZE), "--backend", backend) as player:
        await_color(player, [1, 0, 0])
        player.post("play")
        wait_for(lambda: player.view()[0, 0, 0] > 3)
        player.post("pause")
        player.patch({"a": {"isf.counter": {"level": 0.2}}})
        wait_for(lambda: player.view()[0, 0, 2] == 51)
        count, index = player.view()[0, 0, :2]
        player.patch({"a": {"isf.counter": {"level": 1}}})
        wait_for(lambda: player.view()[0, 0, 2] == 255)
        assert player.view()[0, 0, :2].tolist() == [count, index]
        player.post(f"seek/{player.where()[1] + 1}")
        await_color(player, [1, 0, 255])
