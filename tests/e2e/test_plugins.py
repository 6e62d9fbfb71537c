"""Plugins in the scrim command, with the examples built against the installed headers."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from pythonosc.udp_client import SimpleUDPClient

from kit import Player, assert_close, render, scrim, wait_for, write_show

BAR = {"solid": {}, "transform": {"scale": [1, 0.25]}, "layer": {"duration": 50}}


def build(installed, body, before=""):
    """A plugin whose entry point has that body."""
    Path("made.c").write_text(f"""
        #include <scrim/scrim.h>
        {before}
        bool scrim_plugin_main(scrim_world *world, scrim_status *status) {{ (void)world, (void)status; {body} }}""")
    return installed.plugin("made.c", Path.cwd())


def saved_entities():
    return json.loads(Path("a.scrim").read_text())["entities"]


def test_a_plugins_component_is_in_the_schema_and_the_dump_and_is_checked(spin, snow):
    components = json.loads(scrim("schema", "--plugin", spin, "--plugin", snow, "--plugin", spin).stdout)["components"]
    assert components["example.spin"]["fields"]["speed"]["max"] == 3600
    assert components["example.snow"]["implements"] == ["generator", "source"]
    assert "example.turned" not in components

    show = write_show({"a": {"example.snow": {}}})
    dumped = json.loads(scrim("dump", show, "--plugin", snow).stdout)["entities"]["a"]
    assert dumped["example.snow"]["speed"] == 0.25
    assert dumped.keys() >= {"layer", "blend", "transform", "route", "random"}
    assert "warning" not in scrim("check", show, "--plugin", snow).stderr

    show = write_show({"a": {"example.snow": {"speed": 11}, "solid": {}}})
    errors = scrim("check", show, "--plugin", snow, expect=1).stderr
    assert "a/example.snow/speed" in errors
    assert "only one source" in errors


def test_a_system_follows_its_keyed_component_and_moves_the_layer(spin):
    keys = {"example.spin/speed": [[0, 0, "step"], [10, 225, "step"], [20, 0]]}
    frames = render({"bar": {**BAR, "example.spin": {}, "keys": keys}}, "--plugin", spin)
    flat, upright = (render({"bar": {**BAR, "keys": {"transform/rotation/z": [[0, z]]}}})[0] for z in (0, 90))
    assert_close(frames[10], flat)
    assert_close(frames[20], upright)
    assert_close(frames[49], upright)


def test_a_plugins_component_is_served_undone_and_saved(spin):
    with Player(write_show({"bar": BAR}), "--plugin", spin) as player:
        assert "example.spin" in player.get("schema")["components"]
        player.patch({"bar": {"example.spin": {}}})
        player.patch({"bar": {"example.spin": {"speed": 5}}})
        assert player.request("PATCH", "entities", {"bar": {"example.spin": {"speed": 1e9}}})[0] == 400
        assert player.request("PATCH", "entities", {"bar": {"example.turned": {}}})[0] == 400
        player.post("undo")
        assert player.get("entities")["bar"]["example.spin"] == {"speed": 90}
        player.post("redo")
        player.post("save")
    assert saved_entities()["bar"] == {**BAR, "example.spin": {"speed": 5}}


def test_without_its_plugin_a_component_is_kept_with_a_warning():
    entity = {"example.snow": {"speed": 2}, "keys": {"example.snow/speed": [[0, 1]]}}
    show = write_show({"a": entity})
    assert "a/example.snow: unknown component" in scrim("check", show).stderr
    with Player(show) as player:
        player.patch({"b": {"solid": {}}})
        player.post("save")
    assert saved_entities()["a"] == entity


def test_a_show_file_cannot_load_a_plugin(spin):
    shutil.copy(spin, "example.spin.so")
    entities = {"show": {"plugins": {"files": ["example.spin.so"]}}, "a": {"example.spin": {}}}
    Path("a.scrim").write_text(json.dumps({"scrim": 1, "plugins": ["example.spin.so"], "entities": entities}))
    assert "a/example.spin: unknown component" in scrim("check", "a.scrim").stderr


def test_a_generator_repeats_from_its_seed_wherever_a_render_starts(snow):
    def snowing(seed, *arguments):
        layer = {"example.snow": {}, "random": {"seed": seed}, "keys": {"example.snow/speed": [[0, 0], [40, 2]]}}
        entities = {"a": {**layer, "layer": {"duration": 40}}, "b": {"break": {"frame": 10, "fade": 5}}}
        return render(entities, "--plugin", snow, *arguments)

    whole = snowing(1)
    assert (whole[30] != whole[31]).any()
    assert (snowing(2)[30] != whole[30]).any()
    np.testing.assert_array_equal(snowing(1, "--frames", "12:40"), whole[12:])
    held = snowing(1, "--hold", 3, "--frames", "0:11")
    assert (held[10] != held[11]).any()


def test_a_generators_layer_fades_moves_and_routes_like_any_other(snow):
    def first_frame(view="wall", **components):
        entities = {"a": {"example.snow": {}, **components}, "side": {"screen": {"resolution": [64, 64]}}}
        return render(entities, "--plugin", snow, "--frames", "0:1", "--view", view)[0, ..., :3]

    plain = first_frame()
    assert plain.max() > 200
    assert_close(first_frame(blend={"opacity": 0.5}), plain / 2)
    assert_close(first_frame(transform={"position": [1, 0]})[:, 32:], plain[:, :32])
    assert_close(first_frame("side", route={"to": "side"}), plain)
    assert first_frame(route={"to": "side"}).max() == 0


DIAL = """
    typedef struct dial { int32_t green; } dial;
    static const scrim_field fields[] = {SCRIM_FIELD(dial, green, .max = 255, .live = true)};
    static void measure(const scrim_generator_call *now, int32_t size[2]) { (void)now, size[0] = size[1] = 1; }
    static void draw(const scrim_generator_call *now, const scrim_image *image) {
        image->pixels[0] = (uint8_t)now->controls[0];
        image->pixels[1] = (uint8_t)((const dial *)now->values)->green;
        image->pixels[3] = 255;
    }
    static const scrim_generator table = {sizeof table, draw, measure, .controls = SCRIM_NAMES("red"), .still = true};
    static const scrim_component_desc desc = SCRIM_COMPONENT(
        dial, .name = "test.dial", SCRIM_FIELDS(fields), .implements = SCRIM_ROLES({"generator", &table}));
"""


@pytest.fixture
def dial(installed):
    """A paused show of a generator that is as red as its control, and as green as its field."""
    plugin = build(installed, "return scrim_component_register(world, &desc, status).id;", DIAL)
    with Player(write_show({"a": {"test.dial": {}}}), "--plugin", plugin) as player:
        yield player


def test_input_reaches_a_generator_over_http(dial):
    dial.post("input/a/red", 200)
    assert_close(dial.view(), [200, 0, 0, 255], 0)
    dial.post("input/a/red")
    assert_close(dial.view(), [1, 0, 0, 255], 0)
    assert dial.request("POST", "input/a/red", "much")[0] == 400
    assert dial.request("POST", "input/wall/red", 1)[0] == 404
    assert dial.request("POST", "input/a/rde", 1) == (404, {"error": '"a" has no control "rde"; the nearest is "red"'})


def test_input_and_overrides_reach_a_generator_over_osc(dial):
    desk = SimpleUDPClient("127.0.0.1", dial.osc_port)
    for address, arguments, wanted in (
        ("input/a/red", 99.0, [99, 0]),
        ("set/a/test.dial/green", 50, [99, 50]),
        ("input/a/red", 0, [0, 50]),
        ("input/a/red", [], [1, 50]),
        ("release", [], [1, 0]),
    ):
        desk.send_message(f"/scrim/{address}", arguments)
        wait_for(lambda wanted=wanted: list(dial.view()[0, 0, :2]) == wanted)
    desk.send_message("/scrim/input/a/rde", 1)
    wait_for(lambda: 'has no control "rde"' in dial.log)


def test_a_bare_name_is_a_file_in_the_working_folder(spin, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", str(spin.parent))
    assert "plugin spin.so: cannot read it: No such file" in scrim("schema", "--plugin", "spin.so", expect=1).stderr
    shutil.copy(spin, "libm.so.6")
    assert b"example.spin" in scrim("schema", "--plugin", "libm.so.6").stdout


def test_a_file_that_is_no_plugin_is_refused(installed):
    Path("notes.so").write_text("not a library")
    for path, reason in (
        ("notes.so", "it is not a library that can be loaded"),
        (".", "it is not a file"),
        (installed.libraries / "libscrim-core.so", "it does not export scrim_plugin_main()"),
    ):
        assert f"plugin {path}: {reason}" in scrim("schema", "--plugin", path, expect=1).stderr


IDLE = """
    void idle(scrim_query *query, const scrim_tick *now) { (void)query, (void)now; }
    bool scrim_of_the_future(void);
"""
SYSTEM = "return scrim_system_register(world, &(scrim_system_desc){sizeof(scrim_system_desc), %s, idle}, status);"
TAG = "return scrim_component_register(world, &(scrim_component_desc){sizeof(scrim_component_desc), %s}, status).id;"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ('*status = (scrim_status){SCRIM_BAD_INPUT, "no dongle"}; return false;', "it refused to start: no dongle"),
        ("return false;", "it refused to start\n"),
        ("return scrim_of_the_future();", "undefined symbol: scrim_of_the_future"),
        (SYSTEM % '"meddle", {{"blend", SCRIM_WRITE}}', 'system "meddle" writes "blend"'),
        (TAG % '"blend"', "blend is one of Scrim's own components"),
        (TAG % '"example.spin"', 'component "example.spin" is registered already'),
        (TAG % '"blank", .implements = SCRIM_ROLES({"generator"})', 'generator "blank": its descriptor is null'),
    ],
)
def test_a_plugin_that_cannot_work_is_refused_before_the_show_is_touched(installed, spin, body, reason):
    plugin, show = build(installed, body, IDLE), write_show({})
    errors = scrim("play", show, "--headless", "--port", 0, "--plugin", spin, "--plugin", plugin, expect=1).stderr
    assert f"plugin {plugin}: " in errors
    assert reason in errors
    assert [each.name for each in Path().glob("a.scrim*")] == [show]
