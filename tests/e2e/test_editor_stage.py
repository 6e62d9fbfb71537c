"""The editor's Stage: the 3D view, its handles, the outliner, and adding things."""

from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from editor_kit import Editor, centre
from kit import Player, decode_png, wait_for, write_show
from stage_kit import StageView

SMALL = (1000, 600)
ODD = '<b>"crate" 🎭'
STAGE = {
    "wall": {
        "screen": {"resolution": [64, 36], "kind": "led", "background": [0, 0, 1, 1]},
        "transform": {"position": [0, 2, 0]},
    },
    ODD: {"prop": {}, "transform": {"position": [3, 0.5, 1]}},
    "truss": {"transform": {"position": [0, 4, 0]}},
}


@pytest.fixture
def start(editor):
    def started(entities=STAGE, size=SMALL):
        opened = editor(entities, "stage", size=size)
        return opened, StageView(opened)

    return started


def row(opened, name):
    return opened.page.get_by_role("treeitem", name=name, exact=True)


def colour_at(opened, place):
    clip = {"x": place[0], "y": place[1], "width": 1, "height": 1}
    return decode_png(opened.page.screenshot(clip=clip))[0, 0, :3].astype(int)


def pose(opened, name, query="?set"):
    return opened.player.get(f"entities{query}")[name]["transform"]


def test_the_view_shows_the_stage_and_goes_around_it_without_touching_the_show(start):
    opened, view = start()
    before = opened.show()
    view.look_from_the_front()
    wait_for(lambda: colour_at(opened, view.at([-1, 2, 0]))[2] > 200)
    opened.player.patch({"wall": {"screen": {"background": [1, 0, 0, 1]}}})
    wait_for(lambda: colour_at(opened, view.at([-1, 2, 0]))[0] > 200)
    opened.player.post("undo")

    x, y = centre(view.element)
    opened.drag((x, y), (x - 100, y + 20))
    wait_for(lambda: np.allclose(view.camera["transform"]["rotation"], [-7, 35, 0], atol=0.01))
    distance, seen = view.camera["orbit"]["distance"], view.at([0, 2, 0])
    opened.drag((x, y), (x + 60, y), button="right")
    wait_for(lambda: abs(view.at([0, 2, 0])[0] - seen[0] - 60) < 10)
    opened.page.mouse.wheel(0, -450)
    wait_for(lambda: view.camera["orbit"]["distance"] == pytest.approx(distance / 2, abs=0.01))

    opened.button("What the view shows").click()
    opened.page.get_by_role("checkbox", name="Grid").click()
    opened.page.get_by_role("combobox", name="Heat").select_option("density")
    opened.type_into("Ambient", "7")
    expect(opened.page.get_by_role("log")).to_contain_text("ambient")
    switches = {"grid": False, "heat": "density", "ambient": 0.1}
    wait_for(lambda: switches.items() <= view.camera["preview"].items())

    kept = view.camera["transform"]
    opened.tab("Edit")
    wait_for(lambda: not view.camera)
    opened.tab("Stage")
    wait_for(
        lambda: view.camera.get("transform") == kept and switches.items() <= view.camera.get("preview", {}).items()
    )
    expect(opened.page.get_by_role("treeitem")).to_have_count(3)
    assert opened.show() == before


def test_a_click_selects_and_a_handle_is_one_undo_step(start):
    opened, view = start()
    view.look_from_the_front()
    view.click([-1, 2, 0])
    view.await_selection(["wall"])
    opened.page.keyboard.down("Shift")
    view.click([3, 0.5, 1.5])
    opened.page.keyboard.up("Shift")
    view.await_selection(["wall", ODD])
    view.click([-2, 4, 0])
    view.await_selection([])
    row(opened, "wall").click()
    view.await_selection(["wall"])

    x, y = view.at([0, 2, 0])
    handle, metre = (x + 45, y), view.at([1, 2, 0])[0] - x
    opened.page.mouse.move(*handle)
    wait_for(lambda: view.camera["selection"]["active"] == "x")
    opened.drag(handle, (handle[0] + metre, y + 30), release=False)
    wait_for(lambda: np.allclose(pose(opened, "wall", "")["position"], [1, 2, 0], atol=0.05))
    opened.press("Escape")
    opened.page.mouse.up()
    wait_for(lambda: pose(opened, "wall", "")["position"] == [0, 2, 0])

    opened.press("n")
    opened.drag(handle, (handle[0] + 1.3 * metre, y))
    wait_for(lambda: pose(opened, "wall")["position"] == [1.25, 2, 0])
    opened.press("Control+z")
    wait_for(lambda: pose(opened, "wall", "")["position"] == [0, 2, 0])

    opened.press("r")
    wait_for(lambda: view.camera["selection"]["tool"] == "scale")
    opened.drag(handle, (x + 90, y))
    wait_for(lambda: pose(opened, "wall").get("scale") == [2, 1, 1])


def test_the_outliner_arranges_what_is_on_the_stage(start):
    opened, view = start()
    opened.drag(centre(row(opened, ODD)), centre(row(opened, "truss")))
    expect(row(opened, ODD)).to_have_attribute("aria-level", "2")
    assert pose(opened, ODD) == {"position": [3, -3.5, 1], "parent": "truss"}

    row(opened, "truss").dblclick()
    opened.page.keyboard.type("__proto__\n")
    view.await_selection(["__proto__"])
    assert pose(opened, ODD)["parent"] == "__proto__"
    opened.press("Control+d")
    view.await_selection(["__proto__-2"])
    assert pose(opened, f"{ODD}-2")["parent"] == "__proto__-2"

    opened.page.get_by_role("tree").focus()
    opened.press("ArrowLeft")
    expect(row(opened, f"{ODD}-2")).to_have_count(0)
    opened.press("ArrowRight", "ArrowDown")
    view.await_selection([f"{ODD}-2"])
    opened.press("p")
    opened.pick("None")
    wait_for(lambda: pose(opened, f"{ODD}-2")["position"] == [3, 0.5, 1])
    opened.press("Delete")
    view.await_selection([])
    assert f"{ODD}-2" not in opened.show()

    opened.button(f"Hide {ODD}").click()
    wait_for(lambda: opened.show()[ODD]["prop"] == {"visible": False})
    opened.page.get_by_role("searchbox", name="Search the stage").fill("crate")
    expect(opened.page.get_by_role("treeitem")).to_have_text(["__proto__", ODD])


def test_things_are_added_where_the_view_looks(start):
    opened, view = start()

    def add(title, name):
        opened.button("Add", opened.panel("Outliner")).click()
        opened.choose(title)
        view.await_selection([name])
        return opened.show()[name]

    row(opened, "wall").click()
    opened.press("f")
    wait_for(lambda: np.allclose(view.at([0, 2, 0]), centre(view.element), atol=1))
    assert add("Projector", "projector")["transform"] == {"position": [0, 2, 6], "rotation": [0, 0, 0]}
    assert opened.show()["projector out"] == {"output": {"projector": "projector"}}
    opened.press("Control+z")
    wait_for(lambda: not {"projector", "projector out"} & opened.show().keys())

    assert add("Sphere", "sphere") == {"prop": {}, "model": {"shape": "sphere"}, "transform": {"position": [0, 2, 0]}}
    add("Group", "group")
    assert pose(opened, "sphere") == {"position": [0, 0, 0], "parent": "group"}
    assert add("LED screen", "led")["screen"] == {"kind": "led"}
    assert add("Spot light", "spot")["light"] == {"kind": "spot"}
    assert len(add("Curve", "curve")["curve"]["points"]) == 3
    seen = add("Camera, from this view", "camera")["transform"]["position"]
    assert np.allclose(seen, view.camera["transform"]["position"], atol=0.001)


def test_a_model_becomes_a_screen_and_the_selection_is_given_moves(start):
    Path("sail.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
    opened, view = start(STAGE | {"rail": {"curve": {"points": [[0, 0, 0], [1, 0, 0]]}}})
    opened.press("a")
    opened.choose("Screen from a model file…")
    opened.page.get_by_role("dialog").get_by_text("sail.obj").click()
    opened.button("Choose").click()
    view.await_selection(["sail"])
    assert opened.show()["sail"].items() >= {"screen": {}, "model": {"file": "sail.obj"}}.items()

    def add_moves(*names):
        for number, name in enumerate(names):
            row(opened, name).click(modifiers=["Control"] if number else [])
        opened.press("a")
        opened.choose("Move for the selection")
        return wait_for(lambda: {name: each for name, each in opened.show().items() if "animate" in each})

    moves = add_moves("wall", "truss")
    assert [(each["layer"]["start"], each["layer"]["duration"]) for each in moves.values()] == [(0, 125)] * 2
    assert moves["wall move"]["keys"] == {"transform/position": [[0, [0, 2, 0], "ease_in_out"], [125, [0, 2, 0]]]}
    view.await_selection([])
    opened.press("Control+z")
    wait_for(lambda: not moves.keys() & opened.show().keys())
    assert add_moves("rail", "wall")["wall move"]["animate"] == {"target": "wall", "curve": "rail"}


def test_a_bare_output_goes_with_its_source_and_nothing_is_warned_of(start):
    outputs = {"main": {"output": {"screen": "wall"}}, "kept": {"output": {"projector": "lamp", "brightness": 0.5}}}
    opened, view = start({"lamp": {"projector": {}}, **outputs})
    before = opened.show()
    row(opened, "wall").click()
    view.await_selection(["wall"])
    opened.press("Delete")
    opened.await_notice("Deleted the output main too")
    assert "matches nothing" not in opened.player.log
    opened.press("Control+z")
    wait_for(lambda: opened.show() == before)
    row(opened, "lamp").click()
    opened.press("Delete")
    wait_for(lambda: set(opened.show()) == set(before) - {"lamp"})


def test_a_huge_model_is_asked_for_its_unit_and_framed(start):
    Path("hall.obj").write_text("v 0 0 0\nv 3600 0 0\nv 0 1400 0\nf 1 2 3\n")
    opened, view = start()
    opened.press("a")
    opened.choose("Screen from a model file…")
    opened.page.get_by_role("dialog").get_by_text("hall.obj").dblclick()
    expect(opened.page.get_by_role("option", name="Centimetres")).to_contain_text("36 × 14 × 0 m")
    opened.pick("Centimetres")
    wait_for(lambda: view.camera["orbit"]["distance"] > 30)
    assert opened.show()["hall"] == {"screen": {}, "model": {"file": "hall.obj", "unit": "cm"}}


def test_the_view_looks_through_a_camera_and_follows_it(start):
    opened, view = start(STAGE | {"dolly": {"camera": {"fov": 30}, "transform": {"position": [1, 2, 9]}}})
    free = view.camera["transform"]
    through = opened.page.get_by_role("combobox", name="Look through")
    through.select_option("dolly")
    wait_for(lambda: view.camera["transform"]["position"] == [1, 2, 9])
    assert view.camera["camera"]["fov"] == pytest.approx(30, abs=0.01)
    opened.player.patch({"dolly": {"transform": {"position": [2, 2, 9]}}})
    wait_for(lambda: view.camera["transform"]["position"] == [2, 2, 9])
    opened.player.patch({"dolly": None})
    expect(through).to_have_value("")
    wait_for(lambda: view.camera["transform"] == free)


def test_the_view_comes_back_as_it_was_after_the_server_has_restarted(browser):
    with Player(write_show(STAGE)) as first, Editor(browser, first, "stage", SMALL) as opened:
        view = StageView(opened)
        view.look_from_the_front()
        row(opened, "wall").click()
        view.await_selection(["wall"])
        before = view.camera
        first.kill()
        with Player("a.scrim", "--port", str(first.port)) as opened.player:
            wait_for(lambda: view.camera == before)
            opened.player.patch({"wall": {"screen": {"background": [1, 0, 0, 1]}}})
            wait_for(lambda: colour_at(opened, view.at([-1, 1.5, 0]))[0] > 200)
