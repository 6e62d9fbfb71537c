"""The timeline's lanes of keys."""

import pytest
from playwright.sync_api import expect

from kit import wait_for
from timeline_kit import Timeline

OPACITY = "a/blend/opacity"


def keys_of(opened, address=OPACITY):
    id, field = address.split("/", 1)
    return opened.show()[id].get("keys", {}).get(field)


def select_layer(editor, keys=None, **more):
    layer = {"solid": {}, "layer": {"start": 100, "duration": 600}, "keys": keys or {}}
    opened = editor({"a": layer | more.pop("own", {}), **more}, size=(1280, 1000))
    line = Timeline(opened)
    line.click(line.layer("a"))
    return opened, line


def test_a_fade_is_keyed_dragged_eased_and_deleted(editor):
    opened, line = select_layer(editor)
    line.click(line.in_lane(OPACITY, 102, 0), click_count=2)
    line.point("key", OPACITY, 0)
    line.click(line.in_lane(OPACITY, 400, 1), click_count=2)
    wait_for(lambda: keys_of(opened) == [[0, 0], [300, 1]])

    line.drag_by(line.point("key", OPACITY, 300), -100, down=23)
    wait_for(lambda: keys_of(opened) == [[0, 0], [200, 0.5]])
    line.click(line.point("key", OPACITY, 200), click_count=2)
    wait_for(lambda: abs(int(opened.player.view()[0, 0, 0]) - 128) <= 1)
    line.drag_by(line.point("key", OPACITY, 200), 0, down=-80, release=False)
    wait_for(lambda: opened.player.view()[0, 0, 0] == 255)
    opened.press("Escape")
    opened.page.mouse.up()
    wait_for(lambda: opened.player.view()[0, 0, 0] < 130)

    line.click(line.point("key", OPACITY, 0), button="right")
    opened.choose("Ease in")
    wait_for(lambda: keys_of(opened)[0] == [0, 0, "ease_in"])
    expect(line.item("key", OPACITY, 0)).to_have_attribute("aria-selected", "true")
    wait_for(lambda: line.point("handle", 0)[1] == pytest.approx(line.point("key", OPACITY, 0)[1], abs=0.1))
    opened.drag(line.point("handle", 0), (line.x(200), line.point("key", OPACITY, 200)[1]))
    wait_for(lambda: keys_of(opened)[0][2] == pytest.approx([0.5, 1, 0.667, 0.333], abs=0.05))
    opened.press("Control+z")
    wait_for(lambda: keys_of(opened) == [[0, 0, "ease_in"], [200, 0.5]])

    opened.drag(line.in_lane(OPACITY, 500, 1), line.in_lane(OPACITY, 50, 0))
    opened.press("Delete")
    wait_for(lambda: keys_of(opened) is None)
    assert "a" in opened.show()


def test_one_axis_of_a_vector_and_the_keys_of_an_effect_are_changed(editor):
    blur = {"fx.blur": {}, "keys": {"effect/enabled": [[50, True], [400, False]]}}
    moves = {"transform/position": [[200, [1, -1]], [0, [0, 0]]]}
    opened, line = select_layer(editor, moves, own={"chain": {"nodes": ["blur"]}}, blur=blur)
    line.drag_by(line.point("key", "a/transform/position", 200), 0, down=11.5)
    wait_for(lambda: keys_of(opened, "a/transform/position") == [[0, [0, 0]], [200, [0.5, -1, 0]]])
    line.click(line.in_lane("a/transform/position", 200, 0.95), button="right")
    opened.choose("Add a key here")
    wait_for(lambda: keys_of(opened, "a/transform/position")[1] == [100, [0.25, -0.5, 0]])
    line.drag_by(line.point("key", "blur/effect/enabled", 400), -60)
    wait_for(lambda: keys_of(opened, "blur/effect/enabled") == [[50, True], [340, False]])


def test_the_keys_of_the_stage_are_reached_from_the_keyboard(editor):
    address = "truss/transform/position/y"
    opened = editor({"truss": {"prop": {}, "keys": {"transform/position/y": [[30, 0], [90, 4.6]]}}, "a": {"solid": {}}})
    line = Timeline(opened)
    line.point("key", address, 90)
    opened.press_in_a_run(".", ".", "Alt+ArrowRight", "Alt+ArrowRight", "Alt+ArrowUp")
    wait_for(lambda: keys_of(opened, address) == [[30, 0], [92, 4.7]])
    assert opened.player.where() == ("paused", 90)
    opened.press("Control+z")
    wait_for(lambda: keys_of(opened, address) == [[30, 0], [90, 4.6]])
