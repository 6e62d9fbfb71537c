"""The editor's Properties: an editor for each type, several entities, templates, keys and overrides."""

import json
from pathlib import Path

from playwright.sync_api import expect

from editor_kit import centre
from equipment import send_osc
from kit import wait_for
from properties_kit import box, expect_set, row

ODD = '<b>"x" 🎭'
TALL = (1280, 1400)


def choose_option(app, label, title):
    app.panel("Properties").get_by_role("combobox", name=label, exact=True).select_option(label=title)


def test_numbers_are_typed_stepped_dragged_and_refused(editor):
    app = editor({"a": {"solid": {}}})
    app.type_into("Frame rate", "30000/1001")
    expect_set(app, "show/timeline/fps", "30000/1001")
    app.select("a")
    app.type_into("Opacity", "0,5")
    expect_set(app, "a/blend", {"opacity": 0.5})
    expect(app.page.get_by_role("note", name="Help")).to_contain_text("1 is solid. From 0 to 1. Default 1.")

    box(app, "Opacity").click()
    app.press("ArrowUp", "ArrowUp", "Shift+ArrowUp", "Escape")
    expect_set(app, "a/blend/opacity", 0.62)

    x, y = centre(box(app, "Position X"))
    app.drag((x, y), (x + 30, y), release=False)
    wait_for(lambda: app.player.get("entities")["a"]["transform"]["position"] == [0.3, 0, 0])
    assert "transform" not in app.show()["a"]
    app.press("Escape")
    app.page.mouse.up()
    wait_for(lambda: app.player.get("entities")["a"]["transform"]["position"] == [0, 0, 0])
    app.drag((x, y), (x - 25, y))
    expect_set(app, "a/transform/position", [-0.25, 0, 0])
    app.press("Control+z")
    expect_set(app, "a/transform", None)

    slider = app.page.get_by_role("slider", name="Opacity slider")
    app.drag(centre(slider), (0, 300))
    expect_set(app, "a/blend/opacity", 0)

    for typed, reason in [("7", "must be a number from 0 to 1, not 7"), ("half", 'must be a number, not "half"')]:
        app.type_into("Opacity", typed)
        expect(row(app, "blend/opacity").get_by_role("alert")).to_have_text(reason)
        expect(box(app, "Opacity")).to_have_value(typed)
    app.button("Reset Opacity").click()
    expect_set(app, "a/blend", None)
    expect(box(app, "Opacity")).to_have_value("1")
    expect(row(app, "blend/opacity").get_by_role("alert")).to_have_count(0)

    expect(box(app, "Duration")).to_have_attribute("placeholder", "Auto: 300")
    app.type_into("Duration", "2:05")
    expect_set(app, "a/layer/duration", 65)
    expect(row(app, "layer/duration")).to_contain_text("00:00:02:05")
    app.type_into("Duration", "")
    expect_set(app, "a/layer/duration", None)


def test_text_fonts_colours_choices_references_and_addresses(editor):
    app = editor({"t": {"text": {}}, ODD: {"screen": {}}, "b": {"do.set": {"address": "t/blend/z", "value": 1}}})
    app.select("t")
    box(app, "Text").click()
    app.page.keyboard.type("<i>one")
    app.press("Shift+Enter", "2", "Enter")
    app.button("Choose Font").click()
    app.pick("DejaVu Sans")
    app.type_into("Colour alpha", "0.5", row(app, "text/color"))
    app.type_into("Colour", "F00", row(app, "text/color"))
    app.page.get_by_label("Outline colour picker").fill("#0000ff")
    choose_option(app, "Align", "Left")
    app.page.get_by_role("checkbox", name="Bold").click()
    wanted = {"text": "<i>one\n2", "font": "DejaVu Sans", "color": [1, 0, 0, 0.5], "outline_color": [0, 0, 1, 1]}
    expect_set(app, "t/text", {**wanted, "align": "left", "bold": True})

    expect(row(app, "route/to").get_by_role("option")).to_have_text(["Every visible screen", ODD, "wall"])
    choose_option(app, "To", ODD)
    expect_set(app, "t/route/to", ODD)
    app.player.patch({"t": {"route": {"to": "gone"}}})
    expect(row(app, "route/to").get_by_role("option", selected=True)).to_have_text("gone (no such canvas)")
    choose_option(app, "To", "Every visible screen")
    wait_for(lambda: app.player.get("entities")["t"]["route"]["to"] is None)

    app.select("b")
    app.button("Choose Address").click()
    app.pick("t")
    app.pick("transform/position/y")
    app.type_into("Value", "0.25")
    expect_set(app, "b/do.set", {"address": "t/transform/position/y", "value": 0.25})


def test_lists_records_quads_and_what_is_unknown(editor):
    stops = [{"at": 0, "color": "#ff0000", "note": "mine"}]
    entities = {"g": {"gradient": {"stops": stops, "twist": [1]}, "acme.gone": {"depth": {"a": 1, "b": 2}}}}
    entities |= {"out": {"output": {"screen": "wall"}}, "s": {"surface": {"output": "out"}}}
    app = editor(entities, size=TALL)
    app.select("g")
    app.button("Add to Stops").click()
    app.type_into("Stops 2 color", "#0000ff")
    box(app, "Stops 1 at").fill("1")
    box(app, "Stops 1 at").press("Enter")
    expect(row(app, "gradient/stops").get_by_role("alert")).to_contain_text("must be in rising order")
    box(app, "Stops 1 at").press("Escape")
    box(app, "Stops 2 color alpha").fill("0.5")
    app.button("Move Stops 2 up").click()
    blue = {"at": 0, "color": [0, 0, 1, 0.5], "note": "mine"}
    expect_set(app, "g/gradient/stops", [blue, *stops])
    app.button("Remove Stops 2").click()
    expect_set(app, "g/gradient", {"stops": [blue], "twist": [1]})

    expect(box(app, "twist")).to_have_value("[1]")
    expect(app.page.get_by_role("group", name="acme.gone")).to_contain_text("unknown, and kept")
    app.type_into("depth", "{oops")
    expect(row(app, "acme.gone/depth").get_by_role("alert")).to_contain_text("must be JSON")
    app.type_into("depth", '{"b": 3}')
    expect_set(app, "g/acme.gone", {"depth": {"b": 3}})

    app.select("s")
    app.type_into("Bottom right X", "0.75")
    expect_set(app, "s/surface/corners", [[0, 0], [1, 0], [0.75, 1], [0, 1]])
    app.button("Add to Masks").click()
    for _ in range(3):
        expect(row(app, "surface/masks").get_by_role("alert")).to_contain_text("Not applied yet")
        app.button("Add to Masks 1 points").click()
    app.type_into("Masks 1 points 3 Y", "1")
    expect_set(app, "s/surface/masks", [{"feather": 0, "invert": False, "points": [[0, 0], [0, 0], [0, 1]]}])
    app.select("out")
    app.type_into("Resolution W", "64")
    app.type_into("Resolution H", "32")
    expect_set(app, "out/output/resolution", [64, 32])
    app.type_into("Resolution W", "")
    expect_set(app, "out/output/resolution", None)


def test_several_entities_show_mixed_values_and_keep_their_other_axes(editor):
    first = {"solid": {}, "transform": {"position": [0.1, 0.2]}, "blend": {"opacity": 0.25}}
    app = editor({"__proto__": first, "..": {"text": {}, "transform": {"position": [0.5, 0.2]}}})
    app.select("__proto__", "..")
    expect(box(app, "Position X")).to_have_attribute("placeholder", "Mixed")
    expect(box(app, "Position Y")).to_have_value("0.2")
    expect(app.page.get_by_role("group", name="Solid")).to_have_count(0)
    app.type_into("Position Y", "1")
    expect_set(app, "__proto__/transform/position", [0.1, 1, 0])
    expect_set(app, "../transform/position", [0.5, 1, 0])
    box(app, "Opacity").click()
    app.press("Shift+ArrowDown", "Escape")
    expect_set(app, "__proto__/blend/opacity", 0.15)
    expect_set(app, "../blend/opacity", 0.9)
    app.press("Control+z")
    expect_set(app, "__proto__/blend/opacity", 0.25)
    expect_set(app, "../blend", None)


def test_renaming_and_remote_edits_leave_what_is_being_typed(editor):
    app = editor({"a": {"solid": {}}, "b": {"solid": {}}})
    app.select("a")
    app.type_into("Name", "b")
    expect(app.panel("Properties").get_by_role("alert")).to_contain_text('"b"')
    app.type_into("Name", ODD)
    expect_set(app, ODD, {"solid": {}})

    box(app, "Label").click()
    app.page.keyboard.type("half")
    app.player.patch({ODD: {"layer": {"label": "theirs"}, "blend": {"opacity": 0.5}, "sound": {}}})
    app.player.post("edit/rename", {"id": ODD, "to": "c"})
    expect(box(app, "Name")).to_have_value("c")
    expect(box(app, "Opacity")).to_have_value("0.5")
    app.page.keyboard.type(" typed")
    app.select("b")
    expect_set(app, "c/layer/label", "half typed")
    expect(box(app, "Label")).to_have_value("")
    assert app.show()["b"] == {"solid": {}}


def test_a_template_is_marked_overridden_and_reset(editor):
    def write_template(opacity):
        Path("looks.json").write_text(json.dumps({"scrim": 1, "templates": {"dim": {"blend": {"opacity": opacity}}}}))

    write_template(0.3)
    app = editor({"a": {"solid": {}}})
    app.button("Add a component").click()
    app.pick("Templates")
    app.button("Add to Files").click()
    app.type_into("Files 1", "looks.json")
    expect_set(app, "show/templates", {"files": ["looks.json"]})
    app.select("a")
    app.button("Choose Template").click()
    app.pick("dim")
    opacity = row(app, "blend/opacity")
    expect(opacity).to_have_attribute("data-origin", "inherited")
    expect(box(app, "Opacity")).to_have_value("0.3")
    app.type_into("Opacity", "0.8")
    app.type_into("Z", "2")
    expect(opacity).to_have_attribute("data-origin", "overriding")
    expect(row(app, "blend/z")).to_have_attribute("data-origin", "set")
    expect(row(app, "blend/mode")).to_have_attribute("data-origin", "default")
    write_template(0.45)
    expect(app.button("Reset Opacity")).to_have_attribute("title", "Reset to the template's 0.45 (Alt+R)")
    box(app, "Opacity").click()
    app.press("Alt+r")
    expect(box(app, "Opacity")).to_have_value("0.45")
    app.button("Reset Template").click()
    expect_set(app, "a", {"solid": {}, "blend": {"z": 2}})


def test_keys_are_set_at_the_playhead_and_fields_follow_it(editor):
    app = editor({"a": {"solid": {}, "layer": {"start": 10}, "keys": {"transform/position/x": [[0, 0], [40, 1]]}}})
    app.select("a")

    def seek(frame):
        app.player.post(f"seek/{frame}")
        expect(box(app, "Position X")).to_have_value(f"{(frame - 10) / 40:g}")
        expect(app.page.get_by_role("banner").get_by_role("textbox")).to_have_value(
            f"00:00:{frame // 25:02}:{frame % 25:02}"
        )

    key = app.button("Key Opacity")
    seek(14)
    key.click()
    expect(key).to_have_attribute("aria-pressed", "true")
    seek(34)
    expect(key).to_have_attribute("aria-pressed", "mixed")
    app.type_into("Opacity", "0")
    expect_set(app, "a/keys/blend/opacity", [[4, 1], [24, 0]])
    assert "blend" not in app.show()["a"]

    seek(24)
    expect(box(app, "Opacity")).to_have_value("0.5")
    x, y = centre(box(app, "Position X"))
    app.drag((x, y), (x + 20, y))
    app.type_into("Position Y", "0.5")
    expect_set(app, "a/transform/position", [0, 0.5, 0])
    expect_set(app, "a/keys/transform/position/x", [[0, 0], [14, 0.55], [40, 1]])
    key.click()
    expect_set(app, "a/keys/blend/opacity", [[4, 1], [14, 0.5], [24, 0]])

    app.button("Next key of Opacity").click()
    wait_for(lambda: app.player.where() == ("paused", 34))
    expect(app.button("Next key of Opacity")).to_be_disabled()
    box(app, "Opacity").click()
    app.press("Alt+k", "Alt+j")
    expect_set(app, "a/keys/blend/opacity", [[4, 1], [14, 0.5]])
    wait_for(lambda: app.player.where() == ("paused", 24))
    app.press("Alt+m")
    app.choose("Remove all keys")
    expect_set(app, "a/blend", {"opacity": 0.5})
    expect(key).to_have_attribute("aria-pressed", "false")


def test_moves_and_overrides_are_shown_and_an_osc_address_is_copied(editor):
    app = editor({"move": {"animate": {"target": "wall"}}}, permissions=["clipboard-read"])
    app.select("move")
    expect(row(app, "layer/section").get_by_role("combobox")).to_have_value("locked")
    app.type_into("Position Z", "3")
    expect_set(app, "move", {"animate": {"target": "wall"}, "keys": {"transform/position/z": [[0, 3]]}})
    app.select("wall")
    expect(box(app, "Position Z")).to_have_value("3")
    box(app, "Position Z").hover()
    expect(app.page.get_by_role("note", name="Help")).to_contain_text("A move or a bake sets it now")

    app.button("Scale").click()
    app.choose("Copy OSC address")
    address = app.page.evaluate("navigator.clipboard.readText()")
    assert address == "/scrim/set/wall/transform/scale"
    send_osc(app.player, f"{address}/y", 4.0)
    expect(box(app, "Scale Y")).to_have_value("4")
    app.type_into("Scale X", "2")
    expect_set(app, "wall/transform/scale", [2, 1, 1])
    app.button("Release Scale").click()
    expect(box(app, "Scale Y")).to_have_value("1")


def test_a_component_that_a_peer_declares_needs_no_editor_code(editor, join):
    app = editor({"a": {"solid": {}}}, size=TALL)
    app.select("a")
    fields = {
        "density": {"type": "number", "default": 0.5, "min": 0, "max": 2, "unit": "kg", "live": True, "help": "Thick."},
        "over": {"type": "list", "items": {"type": "reference", "target": "screen"}},
    }
    join(app.player).do("declare", {"name": "acme.fog", "fields": fields})
    app.button("Add a component").click()
    search = app.page.get_by_role("dialog").get_by_role("searchbox")
    for unfit in ["Clip", "Screen", "Panic", "Calibrating", "Blur", "Blend", "Do go", "Orbit"]:
        search.fill(unfit)
        expect(app.page.get_by_role("dialog").get_by_role("option", name=unfit, exact=True)).to_have_count(0)
    app.pick("Acme fog")
    expect(row(app, "acme.fog/density")).to_contain_text("kg")
    app.type_into("Density", "1.5")
    app.button("Key Density").click()
    app.button("Add to Over").click()
    choose_option(app, "Over 1", "wall")
    fog = {"density": 1.5, "over": ["wall"]}
    expect_set(app, "a", {"solid": {}, "acme.fog": fog, "keys": {"acme.fog/density": [[0, 1.5]]}})
    app.button("Remove Acme fog").click()
    expect_set(app, "a", {"solid": {}})

    app.press("Escape")
    app.page.get_by_role("group", name="Declared").get_by_role("button", name="Declared", exact=True).click()
    app.type_into("Name of acme.fog", "acme.mist")
    expect_set(app, "show/declared", {"acme.mist": {"fields": fields}})


def test_what_is_typed_goes_to_its_own_entity_when_another_is_clicked_or_it_is_deleted(editor):
    app = editor({"crate": {"prop": {}}, "drum": {"prop": {}}}, "stage")
    app.select("crate")
    box(app, "Position X").fill("5")
    app.panel("Outliner").get_by_text("drum", exact=True).click()
    expect_set(app, "crate/transform/position", [5, 0, 0])
    expect(box(app, "Name")).to_have_value("drum")
    assert app.show()["drum"] == {"prop": {}}
    box(app, "Position X").fill("7")
    app.player.patch({"drum": None})
    expect(app.panel("Properties")).to_contain_text("The show")
    app.type_into("Guard", "1")
    expect_set(app, "show/timeline/guard", 1)
    assert "drum" not in app.show()


def test_a_key_goes_where_keys_are_read_when_parked_or_on_another_timeline(editor):
    fade = {"solid": {}, "keys": {"blend/opacity": [[0, 0], [20, 1]]}}
    other = {**fade, "layer": {"timeline": "side"}}
    app = editor({"a": fade, "wait": {"break": {"frame": 2}}, "side": {"timeline": {}}, "b": other})
    app.player.post("seek/10?timeline=side")
    app.player.post("play")
    expect(app.page.get_by_role("banner")).to_contain_text("Parked")
    for name, shown, frame in [("a", "0.1", 2), ("b", "0.5", 10)]:
        app.select(name)
        expect(box(app, "Opacity")).to_have_value(shown)
        app.type_into("Opacity", "0.75")
        expect_set(app, f"{name}/keys/blend/opacity", [[0, 0], [frame, 0.75], [20, 1]])


def test_with_nothing_selected_the_timeline_in_view_is_edited(editor):
    page = editor({"story": {"timeline": {}}})
    page.page.get_by_role("combobox", name="Timeline shown").select_option("story")
    expect(page.panel("Properties").get_by_role("textbox").first).to_have_value("story")
    page.panel("Properties").get_by_role("combobox", name="End", exact=True).select_option("stop")
    wait_for(lambda: page.show()["story"] == {"timeline": {"end": "stop"}})
    assert "end" not in page.show()["show"]["timeline"]
