"""The editor's physics panel, in Chromium."""

from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from editor_kit import centre
from kit import assert_close, wait_for
from rigging_kit import WEIGHT, at, await_bake, await_frame, crate, flown, live, read_csv, samples
from stage_kit import StageView

SHOW = {"show": {"timeline": {"fps": 25, "duration": 50}}, "wall": {"screen": {"resolution": [8, 8], "visible": False}}}


def with_panel(editor, entities):
    opened = editor(SHOW | entities, "stage", size=(1100, 620))
    opened.button("Physics panel").click()
    return opened, opened.panel("Physics")


def choose_in_outliner(opened, *names):
    for place, name in enumerate(names):
        opened.page.get_by_role("treeitem").get_by_text(name, exact=True).click(modifiers=["Control"] * (place > 0))


def from_menu(opened, menu, item):
    opened.button(menu, opened.panel("Physics")).click()
    opened.choose(item)


def test_things_are_made_bodies_hung_and_joined_each_in_one_step(editor):
    name = '<b>"flat"'
    flat = {"screen": {"resolution": [8, 8], "size": [4, 2]}, **at(0, 3, 0, scale=[2, 1, 1], rotation=[0, 90, 0])}
    opened, panel = with_panel(
        editor, {name: flat, "door": {"prop": {}, **at(5, 1, 0)}, "post": {"prop": {}, **at(6, 1, 0)}}
    )
    expect(panel).to_contain_text("Nothing is a body yet")
    before = opened.show()

    choose_in_outliner(opened, name)
    from_menu(opened, "Hang", "From two cables")
    show = wait_for(lambda: (now := opened.show()) != before and now)
    assert show[name]["body"] == {"kind": "dynamic"}
    cables = [show[f"{name} cable"], show[f"{name} cable-2"]]
    assert [each["cable"] for each in cables] == [{"body": name, "point": [x, 1, 0]} for x in (-2, 2)]
    assert [each["transform"]["position"] for each in cables] == [[0, 7, 4], [0, 7, -4]]
    opened.press("Control+z")
    wait_for(lambda: opened.show() == before)

    choose_in_outliner(opened, "door", "post")
    from_menu(opened, "Join", "Hinge")
    show = wait_for(lambda: "door hinge" in (now := opened.show()) and now)
    assert show["door hinge"] == {
        "joint": {"kind": "hinge", "body": "door", "to": "post"},
        "transform": {"position": [5.5, 1, 0]},
    }
    assert (show["door"]["body"], show["post"]["body"]) == ({"kind": "dynamic"}, {"kind": "static"})

    choose_in_outliner(opened, "post")
    opened.press("b")
    wait_for(lambda: opened.show()["post"]["body"] == {"kind": "dynamic"})
    from_menu(opened, "Body", "No body")
    wait_for(lambda: "body" not in opened.show()["post"])
    from_menu(opened, "Body", "Add a floor")
    wait_for(lambda: opened.show().get("floor", {}).get("body", {}).get("kind") == "static")


def test_it_simulates_pauses_and_resets_and_a_body_is_pulled_with_the_mouse(editor):
    weightless = {"show": SHOW["show"] | {"physics": {"gravity": [0, 0, 0]}}}
    opened, panel = with_panel(
        editor, weightless | {"crate": crate(0, 1, 0), "lens": {"projector": {"resolution": [16, 9]}, **at(4, 1, 0)}}
    )
    player, view, before = opened.player, StageView(opened), opened.show()
    view.look_from_the_front()
    panel.get_by_label("Velocities").check()
    wait_for(lambda: view.camera["preview"]["velocities"])

    opened.button("Simulate", panel).click()
    badge = opened.page.get_by_role("status", name="Live simulation")
    expect(badge).to_contain_text("Simulating")
    opened.drag(view.at([0, 1, 0.5]), view.at([2, 1, 0.5]), release=False)
    wait_for(lambda: abs(samples(player, "crate/position/x")[-1] - 2) < 0.6, 60)  # it swings about the held point
    await_frame(player, live(player)["frame"] + 60)
    assert live(player)["grabbed"] == "crate", "a pointer that holds still keeps its hold"
    opened.page.mouse.up()
    wait_for(lambda: live(player)["grabbed"] is None)
    assert opened.show() == before
    player.patch({"crate": {"body": {"spin": [0, 90, 0]}}})
    canvas, pictures = view.element.locator("canvas"), set()
    wait_for(lambda: pictures.add(canvas.evaluate("each => each.toDataURL()")) or len(pictures) > 5, 120)

    opened.press("m")
    expect(badge).to_contain_text("paused")
    choose_in_outliner(opened, "crate")
    expect(panel.get_by_role("list", name="Plotted values")).to_contain_text("crate/position/y")
    opened.tab("Calibration")
    expect(badge).to_contain_text("paused")
    opened.tab("Stage")
    opened.button("Reset", panel).click()
    expect(badge).to_be_hidden()
    assert live(player) == {"state": "off"}


def test_a_bake_is_plotted_sought_exported_and_marked_when_stale(editor):
    opened, panel = with_panel(editor, flown(rated_load=100))
    player = opened.player
    opened.type_into("To", "1s", panel)
    opened.button("Bake", panel).click()
    listed = panel.get_by_role("listbox", name="Bakes")
    expect(listed).to_contain_text("Up to date")
    assert opened.show()["bake"]["layer"]["duration"] == 25

    choose_in_outliner(opened, "left")
    keys = panel.get_by_role("list", name="Plotted values")
    expect(keys).to_contain_text("left/tension")
    expect(keys.get_by_text("peak")).to_have_class("overloaded")
    line, rating = (panel.get_by_label(name, exact=True) for name in ("left/tension", "Rated load of left/tension"))
    assert centre(line)[1] < centre(rating)[1] - 10
    box = rating.bounding_box()
    opened.page.mouse.click(box["x"] + box["width"] * 20 / 25, box["y"])
    wait_for(lambda: player.where() == ("paused", 20))
    expect(keys).to_contain_text("196.2 N")

    choose_in_outliner(opened, "left", "right")
    from_menu(opened, "Add a value", "tension (N)")
    choose_in_outliner(opened, "batten")
    from_menu(opened, "Add a value", "position/y (m)")
    player.post("edit/rename", {"id": "right", "to": "=far"})
    opened.button("Remove left/tension").click()
    expect(keys.get_by_role("listitem")).to_contain_text(["=far/tension", "batten/position/y"])
    with opened.page.expect_download() as download:
        opened.button("Export CSV").click()
    assert download.value.suggested_filename == "bake.csv"
    headings, rows = read_csv(Path(download.value.path()).read_bytes())
    assert headings[2:] == ["'=far/tension (N)", "batten/position/y (m)"]
    assert_close(rows[:, 0], np.arange(26), within=0)
    assert rows[-1, 2] == pytest.approx(20 * WEIGHT, rel=0.02)

    player.patch({"batten": {"body": {"mass": 50}}})
    expect(listed).to_contain_text("Stale")
    opened.tab("Edit")
    bar = opened.page.locator('[data-kind="layer"][data-name="bake"]')
    wait_for(lambda: "Stale" in bar.get_attribute("aria-label"))
    player.post("undo")
    wait_for(lambda: "Stale" not in bar.get_attribute("aria-label"))


def test_a_bake_shows_progress_is_cancelled_or_undone_and_tells_of_failure(editor):
    slow = {"show": SHOW["show"] | {"physics": {"rate": 10_000, "sleeping": False}}}
    opened, panel = with_panel(editor, slow | {"crate": crate(0, 0, 0, damping=9)})
    before = opened.show()
    opened.type_into("To", "1000000", panel)
    opened.press("Shift+B")
    expect(panel.get_by_role("progressbar", name="Baking")).to_be_visible()
    opened.button("Cancel", panel).click()
    expect(opened.button("Bake", panel)).to_be_enabled()
    assert (await_bake(opened.player)["state"], opened.show()) == ("cancelled", before)

    opened.type_into("To", "5", panel)
    opened.button("Simulate", panel).click()
    opened.button("Bake", panel).click()
    expect(panel.get_by_role("listbox", name="Bakes")).to_contain_text("bake")
    wait_for(lambda: live(opened.player) == {"state": "off"})
    opened.press("Control+z")
    wait_for(lambda: opened.show() == before)

    opened.player.patch({"crate": {"body": {"kind": "static"}}})
    opened.button("Bake", panel).click()
    expect(panel.get_by_role("alert")).to_contain_text("dynamic")


def test_a_handle_on_a_baked_body_moves_its_start_and_says_so(editor):
    opened, _ = with_panel(editor, {"crate": crate(0, 2, 0)})
    view = StageView(opened)
    opened.press("Shift+B")
    wait_for(lambda: "bake" in opened.show())
    await_bake(opened.player)
    choose_in_outliner(opened, "crate")
    view.await_selection(["crate"])
    view.look_from_the_front()
    opened.drag(view.at([0, 2, 0]), view.at([0.4, 2, 0]))
    expect(opened.page.get_by_text("crate follows a bake")).to_be_visible()
    wait_for(lambda: opened.show()["crate"]["transform"]["position"][0] == pytest.approx(0.4, abs=0.1))
