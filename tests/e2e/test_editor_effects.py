"""A layer's effects in the editor, as a stack and as a graph."""

from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from editor_kit import centre
from kit import assert_close, wait_for, write_media
from properties_kit import expect_set

GREY = {"solid": {"color": [0.2, 0.2, 0.2]}}
# In this order they make 0.6 of the grey, and in the other 1.
STACK = {
    "a": {**GREY, "chain": {"nodes": ["lift", "flip"]}},
    "lift": {"fx.brightness_contrast": {"brightness": 0.2}},
    "flip": {"fx.invert": {}},
}
SHADER = """/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}, {"NAME": "other", "TYPE": "image"},
    {"NAME": "level", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1}]}*/
void main() { gl_FragColor = vec4(vec3(level), 1.0); }"""


def expect_grey(app, level):
    wait_for(lambda: abs(int(app.player.view()[90, 160, 0]) - 255 * level) <= 2)


def card(app, node):
    return app.panel("Properties").get_by_role("group", name=node, exact=True)


def node_box(app, node):
    return app.panel("Effect graph").get_by_role("group", name=node, exact=True)


def socket(app, label):
    return centre(app.panel("Effect graph").get_by_label(label, exact=True))


def wire(app, source, target):
    return app.page.get_by_role("img", name=f"Wire from {source} to {target}", exact=True)


def open_graph(editor, entities):
    app = editor(entities, size=(1920, 1080))
    app.select("a")
    app.tab("Effect graph")
    return app


def test_the_stack_adds_reorders_bypasses_duplicates_and_deletes(editor):
    app = editor({"a": GREY})
    app.select("a")
    app.button("Add an effect").click()
    app.page.keyboard.type("bright")
    app.press("Enter")
    app.type_into("Brightness", "0.2")
    app.button("Add an effect").click()
    app.pick("Invert")
    expect_set(app, "a/chain/nodes", ["brightness_contrast", "invert"])
    expect_grey(app, 0.6)

    grip = card(app, "invert").get_by_title("Drag to reorder")
    x, y = centre(grip)
    app.drag((x, y), (x, y - 90))
    expect_set(app, "a/chain", {"nodes": ["invert", "brightness_contrast"]})
    expect_grey(app, 1)
    app.page.get_by_label("Enable invert").click()
    expect_grey(app, 0.4)
    app.press("Alt+ArrowDown")
    expect_set(app, "a/chain/nodes", ["brightness_contrast", "invert"])

    app.button("More for brightness_contrast").click()
    app.choose("Duplicate")
    expect_grey(app, 0.6)
    card(app, "invert").get_by_role("button", name="Invert", exact=True).click()
    app.press("Delete")
    expect_set(app, "a/chain/nodes", ["brightness_contrast", "brightness_contrast-2"])
    assert "invert" not in app.show()


def test_rewiring_makes_a_graph_and_a_stack_again_and_a_cycle_is_refused(editor):
    app = open_graph(editor, STACK)
    expect(wire(app, "lift", "in of flip")).to_have_count(1)
    assert app.show()["a"] == STACK["a"]
    app.drag(socket(app, "Result of flip"), socket(app, "Input in of lift"))
    expect(app.page.get_by_text("this makes a cycle: lift -> flip -> lift")).to_be_visible()

    app.drag(socket(app, "Result of Picture"), socket(app, "Input in of flip"))
    wires = [[None, "lift", "in"], [None, "flip", "in"]]
    expect_set(app, "a/chain", {"nodes": ["lift", "flip"], "connections": wires, "output": "flip"})
    expect_grey(app, 0.8)
    expect(card(app, "lift")).to_contain_text("not connected")
    app.drag(socket(app, "Result of lift"), socket(app, "Output"))
    expect_grey(app, 0.4)
    expect(wire(app, "lift", "Output")).to_have_count(1)
    app.button("Input in of lift").focus()
    app.press("Enter")
    app.choose("flip")
    expect_set(app, "a/chain", {"nodes": ["flip", "lift"]})
    expect_grey(app, 1)

    expect(wire(app, "flip", "in of lift")).to_have_count(1)
    x, y = socket(app, "Input in of lift")
    app.drag((x, y), (x, y + 150))
    expect_set(app, "a/chain/connections", [[None, "flip", "in"]])
    expect(wire(app, "flip", "in of lift")).to_have_count(0)
    app.page.mouse.click(*centre(wire(app, "Picture", "in of flip")))
    app.press("Delete")
    expect(app.page.get_by_text("A graph needs at least one connection")).to_be_visible()
    app.press("Control+z")
    expect_set(app, "a/chain", {"nodes": ["flip", "lift"]})


def test_nodes_are_moved_bypassed_added_and_deleted_and_the_view_pans_and_zooms(editor):
    app = open_graph(editor, STACK)
    x, y = centre(node_box(app, "flip"))
    app.drag((x, y), (x + 10, y + 100))
    expect_set(app, "flip/effect/position", [202, 100])
    app.press("ArrowDown")
    expect_set(app, "flip/effect/position", [202, 110])
    app.press("e")
    expect_grey(app, 0.4)
    assert app.show()["a"] == STACK["a"]

    before = node_box(app, "lift").bounding_box()
    app.drag((x, y - 120), (x - 40, y - 100))
    wait_for(lambda: node_box(app, "lift").bounding_box()["x"] == before["x"] - 40)
    app.page.mouse.wheel(0, 200)
    wait_for(lambda: node_box(app, "lift").bounding_box()["width"] < 0.8 * before["width"])
    app.press("l")
    expect_set(app, "flip/effect", {"enabled": False})

    app.press("a")
    app.pick("Mix")
    expect(wire(app, "flip", "a of mix")).to_have_count(1)
    app.drag(socket(app, "Input b of mix"), centre(node_box(app, "lift")))
    expect(wire(app, "lift", "b of mix")).to_have_count(1)
    assert_close(app.player.view()[90, 160, 0], 102)
    node_box(app, "lift").click()
    node_box(app, "flip").click(modifiers=["Shift"])
    app.press("Delete")
    expect_set(app, "a/chain/nodes", ["mix"])
    expect_grey(app, 0.2)


def test_a_shader_that_appears_has_its_fields_and_inputs(editor):
    Path("effects").mkdir()
    app = open_graph(editor, {"a": GREY})
    Path("effects/flat.fs").write_text(SHADER)
    wait_for(lambda: "isf.flat" in app.player.get("schema")["components"], 60)
    app.player.patch({"a": {"blend": {"z": 3}}})
    expect(app.page.get_by_role("textbox", name="Z", exact=True)).to_have_value("3")
    app.button("Add an effect", app.panel("Effect graph")).click()
    app.pick("Flat")
    expect(app.button("Input other of flat")).to_be_visible()
    app.type_into("Level", "0.8")
    expect_set(app, "flat", {"isf.flat": {"level": 0.8}})
    expect_grey(app, 0.8)


def test_a_layer_is_masked_with_a_picture_file(editor):
    write_media("half.png", np.full((1, 8, 8, 4), [128, 128, 128, 255]))
    app = open_graph(editor, {"a": {"solid": {}}})
    for kind in ("Mask", "Image"):
        app.button("Add an effect", app.panel("Effect graph")).click()
        app.pick(kind)
    expect_set(app, "a/chain", {"nodes": ["mask", "image"], "connections": [[None, "mask", "in"]], "output": "mask"})
    app.button("Choose Media").click()
    app.page.get_by_role("dialog").get_by_role("option", name="half.png").dblclick()
    app.drag(socket(app, "Result of image"), socket(app, "Input mask of mask"))
    expect_grey(app, 0.5)


def test_a_wire_goes_around_the_effects_that_it_passes(editor):
    connections = [[None, "flip", "in"], ["flip", "mix", "a"], [None, "mix", "b"]]
    chain = {"nodes": ["flip", "mix"], "connections": connections}
    app = open_graph(editor, {"a": {**GREY, "chain": chain}, "flip": STACK["flip"], "mix": {"fx.mix": {}}})
    passed = node_box(app, "flip").bounding_box()
    app.page.mouse.click(passed["x"] + passed["width"] / 2, passed["y"] + passed["height"] + 12)
    expect(wire(app, "Picture", "b of mix")).to_have_class("chosen")
