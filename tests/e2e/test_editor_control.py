"""The Control workspace, in a browser."""

from pathlib import Path

from playwright.sync_api import expect

from editor_kit import Editor
from equipment import CUED, arrival, art_dmx, current_cue, send_osc, send_udp
from kit import ROOT, Player, free_port, wait_for, write_show
from native import run

BELL = """
#include <scrim/behaviour.h>
#include <scrim/plugin.h>

typedef struct bell { float pitch; } bell;
static const scrim_field fields[] = {SCRIM_FIELD(bell, pitch, .unit = "Hz")};
static const scrim_component_desc kinds[] = {
    SCRIM_COMPONENT(bell, .name = "acme.knock", SCRIM_FIELDS(fields), .implements = SCRIM_ROLES({"trigger"})),
    SCRIM_COMPONENT(bell, .name = "acme.bell", SCRIM_FIELDS(fields), .implements = SCRIM_ROLES({"action"})),
};

bool scrim_plugin_main(scrim_world *world, scrim_status *status)
{
    return scrim_component_register(world, kinds, status).id && scrim_component_register(world, kinds + 1, status).id;
}
"""


def row(ed, name):
    return ed.panel("Control").get_by_role("option", name=name, exact=True)


def messages(ed):
    return ed.panel("Monitor").get_by_role("listitem")


def listening(ed):
    expect(ed.panel("Monitor")).to_contain_text("Listening")
    return ed


def add(ed, button, choice):
    ed.button(button).click()
    ed.choose(choice)


def test_a_behaviour_is_built_taught_and_fired(editor):
    ed = listening(editor(CUED, "control"))
    add(ed, "Add a behaviour", "From scratch")
    expect(row(ed, "behaviour")).to_contain_text("When trigger?, action?.")
    expect(ed.panel("Behaviour")).to_contain_text("this behaviour has no trigger")
    ed.type_into("Name", "<b>door", ed.panel("Behaviour"))
    door = row(ed, "<b>door")
    add(ed, "Action", "Set")
    ed.type_into("Address", "a/blend/opacity", ed.panel("do.set"))
    ed.type_into("Value", "0.25", ed.panel("do.set"))

    ed.button("Learn").click()
    send_osc(ed.player, "/scrim/standby")  # no trigger can have this address
    send_osc(ed.player, "/door", "north", 2)
    expect(door).to_contain_text("When OSC /door with north, 2 arrives, set a/blend/opacity to 0.25.")
    send_osc(ed.player, "/door", "north", 2)
    expect(door).to_contain_text("Fired 1×")
    expect(messages(ed).first).to_contain_text('Obeyed "<b>door" fired')
    expect(ed.panel("Overrides").get_by_role("listitem")).to_have_text("a/blend/opacity0.25")

    add(ed, "Condition or wait", "Wait")
    ed.type_into("Seconds", "1000", ed.panel("wait"))
    expect(door).to_contain_text("wait 1000 s, then set")
    send_osc(ed.player, "/door", "north", 2)
    expect(door).to_contain_text("Waiting")
    ed.button("Remove Wait").click()
    expect(door).not_to_contain_text("wait")

    door.click()
    ed.press("e")
    expect(door.get_by_role("checkbox")).not_to_be_checked()
    ed.press("Control+d")
    expect(row(ed, "<b>door-2")).to_have_attribute("aria-selected", "true")
    assert ed.show()["<b>door-2"] == ed.show()["<b>door"]
    ed.press("ArrowUp", "Delete")
    expect(door).to_have_count(0)
    ed.press("Control+z")
    expect(door).to_be_visible()


def test_every_recipe_can_be_added(editor):
    ed = editor(CUED, "control")
    ed.button("Add").click()
    recipes = [each.get_attribute("aria-label") for each in ed.page.get_by_role("menuitem").all()]
    ed.press("Escape")
    for recipe in recipes:
        count = len(ed.show())
        add(ed, "Add", recipe)
        wait_for(lambda count=count: len(ed.show()) > count)
    expect(row(ed, "follow")).to_contain_text("When the show parks at wait, wait 3 s, then GO.")
    ed.player.post("play")
    expect(row(ed, "follow")).to_contain_text("Fired 1×")


def test_a_plugins_kinds_need_no_editor_code(browser):
    Path("bell.c").write_text(BELL)
    run("cc", "-shared", "-fPIC", "-I", ROOT / "include", "bell.c", "-o", "bell.so")
    path = write_show({"b": {"behaviour": {}}})
    with Player(path, "--plugin", "./bell.so") as player, Editor(browser, player, "control") as ed:
        row(ed, "b").click()
        offered = 0
        for button, choice in [("Trigger", "Acme knock"), ("Condition or wait", "Cooldown"), ("Action", "Acme bell")]:
            ed.button(button).click()
            expect(ed.page.get_by_role("menu")).to_be_visible()
            offered += ed.page.get_by_role("menuitem").count()
            ed.choose(choice)
        assert offered == sum("behaviour" in table["requires"] for table in player.get("schema")["components"].values())
        ed.type_into("Pitch", "440", ed.panel("acme.bell"))
        expect(row(ed, "b")).to_contain_text("When Acme knock, at most once in 1 s, Acme bell (pitch 440 Hz).")


def test_a_cue_that_is_also_a_behaviour_outlives_it(editor):
    cue = {"cue": {"number": "1", "frame": 9}}
    ed = editor({"__proto__": cue | {"when.osc": {"address": "/a"}, "do.cue": {"cue": "__proto__"}}}, "control")
    row(ed, "__proto__").click()
    expect(row(ed, "__proto__")).to_contain_text("call cue 1.")
    ed.press("Control+d")
    expect(row(ed, "__proto__-2")).to_have_attribute("aria-selected", "true")
    ed.press("ArrowUp", "Delete")
    wait_for(lambda: ed.show()["__proto__"] == cue)
    assert "cue" not in ed.show()["__proto__-2"]


def test_the_monitor_filters_pauses_clears_and_teaches(editor):
    ed = listening(editor(CUED, "control"))
    send_osc(ed.player, "/one", "<img src=x>")
    send_osc(ed.player, "/scrim/cue/2")
    expect(messages(ed)).to_contain_text(["/scrim/cue/2", '/one "<img src=x>"'])
    ed.page.get_by_label("Filter messages").fill("ignored")
    expect(messages(ed)).to_have_count(1)
    ed.page.get_by_label("Filter messages").fill("")

    ed.button("Pause the monitor").click()
    add(ed, "Armed", "Disarm: ignore OSC, MIDI, DMX, UDP and timecode")
    expect(ed.button("Disarmed")).to_be_visible()
    send_osc(ed.player, "/scrim/cue/1")
    ed.button("Disarmed").click()
    expect(ed.button("Armed")).to_be_visible()
    expect(messages(ed)).to_have_count(2)
    ed.button("Pause the monitor").click()
    expect(messages(ed).first).to_contain_text("Disarmed")
    assert current_cue(ed.player) == "2"

    add(ed, "Use as a trigger", "New behaviour with this trigger")
    expect(row(ed, "behaviour")).to_contain_text("When OSC /one with <img src=x> arrives")
    ed.button("Clear the monitor").click()
    expect(messages(ed)).to_have_count(0)


def test_devices_are_set_up_and_overrides_released(editor):
    port = free_port()
    ed = listening(editor(CUED | {"desk": {"artnet": {"port": port}}}, "control"))
    ed.tab("Devices")
    expect(ed.page.get_by_label("Ports", exact=True)).to_contain_text(f"UDP port {ed.player.osc_port}")
    expect(row(ed, "desk")).to_contain_text(f"Hear Art-Net on port {port}")
    add(ed, "Add", "A channel sets a field")
    ed.type_into("Channel", "2", ed.panel("dmx.field"))
    expect(row(ed, "dmx field")).to_contain_text("DMX 1/2 sets a/blend/opacity")
    with arrival(ed.player, "artnet"):
        send_udp(port, art_dmx(1, [0, 51]))
    for field in ("transform/position/0", "transform/scale/1"):
        send_osc(ed.player, f"/scrim/set/a/{field}", 2)
    held = ed.panel("Overrides").get_by_role("listitem")
    expect(held).to_have_text(["a/blend/opacity0.2", "a/transform/position/02", "a/transform/scale/12"])
    ed.button("Release a/transform/position/0").click()
    expect(held).to_have_count(2)
    ed.button("Release all").click()
    expect(held).to_have_count(0)
    assert ed.player.view()[0, 0, :3].min() == 255

    before = ed.show()["show"]
    add(ed, "Add", "Chase timecode")
    expect(row(ed, "show")).to_have_attribute("aria-selected", "true")
    ed.button("Delete").click()
    expect(row(ed, "show")).to_have_count(0)
    assert ed.show()["show"] == before


def test_a_sensor_plays_a_piece_that_returns_and_hours_are_typed_once(editor):
    ed = editor({"show": {"timeline": {"fps": 25, "end": "loop"}}, "sea": {"solid": {}}}, "control")
    add(ed, "Add a behaviour", "Play a piece when a sensor trips, and return")
    wait_for(lambda: ed.show().get("piece") == {"timeline": {"end": "stop", "z": 1}})
    ed.player.patch({"wave": {"solid": {}, "layer": {"timeline": "piece", "duration": 9000}}})
    ed.player.post("play")
    send_osc(ed.player, "/sensor")
    wait_for(lambda: ed.player.where("piece")[0] == "playing")
    ed.player.post("seek/8998?timeline=piece")
    wait_for(lambda: ed.player.where("piece")[0] == "stopped")

    add(ed, "Add", "Play during opening hours")
    ed.type_into("Open", "Tue-Sun 10-18")
    ed.button("Give these hours to close too").click()
    wait_for(lambda: ed.show()["close"]["when.hours"] == {"on": "closing", "open": "Tue-Sun 10-18"})
