"""The editor's Routing, with mouse and keys."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from board_kit import drag_pixels, expect_fields, field_of, row, wait_until_close
from kit import wait_for

CANVAS = (640, 360)
SIDE = {"side": {"screen": {"resolution": [160, 90]}}}
FEED = SIDE | {"map": {"routing": {"kind": "feed", "resolution": CANVAS}}}


def expect_rects(editor, wanted):
    wait_until_close(lambda: [each["rect"] for each in field_of(editor, "map/routing/regions") or []], wanted)


def select(editor, label, option):
    editor.page.get_by_role("combobox", name=label, exact=True).select_option(option)


def open_wizard(editor, **fields):
    editor.button("Tiles").click()
    for label, text in {"Width in pixels": "64", "Height in pixels": "32", **fields}.items():
        editor.type_into(label, text, editor.page.get_by_role("dialog"))


def test_the_wizard_makes_a_grid_of_screens_edge_to_edge_in_one_undo_step(editor):
    page = editor({}, "routing")
    before = page.show()
    open_wizard(page, Name="led", Columns="2", Rows="2")
    select(page, "Outputs", "virtual")
    expect(page.page.get_by_label("Result")).to_contain_text("128 × 64, as a feed")
    page.button("Create").click()
    expect(row(page, "led")).to_have_attribute("aria-selected", "true")
    show = page.show()
    tiles = ["led r1c1", "led r1c2", "led r2c1", "led r2c2"]
    rects = [[0, 0, 64, 32], [64, 0, 64, 32], [0, 32, 64, 32], [64, 32, 64, 32]]
    regions = [{"screen": screen, "rect": rect} for screen, rect in zip(tiles, rects, strict=True)]
    assert show["led"]["routing"] == {"kind": "feed", "resolution": [128, 64], "regions": regions}
    assert [show[each]["screen"]["size"] for each in tiles] == [[4, 2]] * 4
    places = [[4.5, 1, 0], [8.5, 1, 0], [4.5, -1, 0], [8.5, -1, 0]]
    assert [show[each]["transform"]["position"] for each in tiles] == places
    assert [show[f"{each} output"]["output"] for each in tiles] == [{"screen": t, "kind": "virtual"} for t in tiles]
    page.press("Control+z")
    wait_for(lambda: page.show() == before)


def test_the_wizard_tiles_screens_that_there_are_and_says_what_it_cannot_make(editor):
    page = editor(SIDE | {"out": {"output": {"screen": "wall"}}}, "routing")
    dialog = page.page.get_by_role("dialog")
    open_wizard(page, Name="wall", Columns="1", Rows="3")
    expect(dialog).to_contain_text("already called “wall”")
    page.type_into("Name", "tower", dialog)
    select(page, "Screen at row 1, column 1", "wall")
    select(page, "Screen at row 3, column 1", "wall")
    expect(dialog).to_contain_text("only one of the tiles")
    expect(page.button("Create")).to_be_disabled()
    select(page, "Screen at row 3, column 1", "side")
    select(page, "Outputs", "virtual")
    page.button("Create").click()
    expect(page.panel("Map")).to_contain_text("tower 2")
    show = page.show()
    assert show["tower"]["routing"] == {"kind": "tiled", "axis": "y", "screens": ["wall", "tower 2", "side"]}
    assert [show[each]["transform"]["position"][1] for each in ("wall", "tower 2", "side")] == [2.125, 0, -2.125]
    assert {name for name, each in show.items() if "output" in each} == {"out", "tower 2 output", "side output"}

    select(page, "Kind", "feed")
    expect(page.button("Region 3")).to_contain_text("side")
    assert field_of(page, "tower/routing/resolution") == [320, 302]
    assert field_of(page, "tower/routing/regions")[2]["rect"] == [0, 212, 160, 90]


def test_regions_are_drawn_moved_snapped_resized_nudged_and_marked(editor):
    page = editor(FEED, "routing")
    expect_fields(page, X="")
    drag_pixels(page, (50, 50), (300, 300), CANVAS, release=False)
    expect(page.button("Region 1")).to_be_visible()
    page.press("Escape")
    page.page.mouse.up()
    expect(page.button("Region 1")).to_have_count(0)

    drag_pixels(page, (3, 2), (200, 100), CANVAS)
    expect(page.button("Region 1")).to_have_attribute("aria-pressed", "true")
    page.type_into("Width", "200")
    page.type_into("Height", "100")
    expect_rects(page, [[0, 0, 200, 100]])
    page.button("Add region").click()
    expect_fields(page, X=200, Y=0, Width=320, Height=180)
    assert [each["screen"] for each in field_of(page, "map/routing/regions")] == ["side", "wall"]
    drag_pixels(page, (400, 100), (203, 204), CANVAS)
    expect_rects(page, [[0, 0, 200, 100], [0, 100, 320, 180]])
    expect(page.page.get_by_label("Overlap")).to_have_count(0)

    page.press("ArrowUp", "ArrowUp", "Shift+ArrowLeft")
    expect_rects(page, [[0, 0, 200, 100], [-10, 98, 320, 180]])
    expect(page.page.get_by_label("Overlap")).to_have_count(1)
    expect(page.button("Region 2")).to_contain_text("Outside the canvas")
    expect(page.panel("Settings")).to_contain_text("lies partly outside the canvas")
    page.press("Control+z")
    expect_fields(page, X=0, Y=100)
    drag_pixels(page, (320, 280), (636, 357), CANVAS)
    expect_rects(page, [[0, 0, 200, 100], [0, 100, 640, 260]])
    page.press("ArrowLeft")
    expect_rects(page, [[0, 0, 200, 100], [0, 100, 639, 260]])
    page.type_into("Width", "0")
    expect(page.page.get_by_role("log")).to_contain_text("at least 1 by 1")
    page.button("Region 1").click()
    page.press("Delete")
    expect_rects(page, [[0, 100, 639, 260]])


def test_a_region_is_named_given_a_screen_and_exported(editor):
    regions = [{"screen": "wall", "rect": [10, 20, 100, 50]}]
    page = editor({"..": {"routing": {"kind": "feed", "resolution": CANVAS, "regions": regions}}}, "routing")
    expect(page.button("Region 1")).to_contain_text("scaled to 320")
    page.type_into("Name of region 1", "<i>DJ</i>")
    expect(page.button("Region 1")).to_contain_text("<i>DJ</i>")
    select(page, "Screen of region 1", "A new screen of this size")
    wait_for(lambda: field_of(page, "<i>DJ<-i>/screen/resolution") == [100, 50])
    select(page, "Screen of region 1", "wall")
    page.button("1:1").click()
    expect_fields(page, X=10, Width=320, Height=180)
    with page.page.expect_download() as download:
        page.button("Export").click()
    assert Path(download.value.path()).read_bytes() == page.player.get("editor/feedmap?id=..")


def test_the_library_counts_layers_sends_them_and_adds_copies_and_deletes(editor):
    layers = {name: {"solid": {}, "route": {"to": "side"}} for name in "ab"}
    page = editor(SIDE | layers, "routing")
    expect(row(page, "side")).to_contain_text("2 layers")
    page.button("Select them").click()
    page.button("Add").click()
    page.choose("Tiled: across screens, edge to edge")
    expect(row(page, "tiled")).to_contain_text("480")
    page.type_into("Name", "__proto__")
    expect(row(page, "__proto__")).to_contain_text("480")
    page.button("Send 2 layers here").click()
    expect(row(page, "__proto__")).to_contain_text("2 layers")
    wait_for(lambda: page.player.view("wall")[0, 0, 0] == 255)

    page.button("Duplicate").click()
    expect(row(page, "__proto__-2")).to_have_attribute("aria-selected", "true")
    page.button("Add").click()
    page.choose("Screen")
    expect(row(page, "screen")).to_have_attribute("aria-selected", "true")
    assert field_of(page, "screen/transform/position") == [4.5, 0, 0]
    page.button("Test pattern").click()
    wait_for(lambda: len(page.player.get("entities")) == len(page.show()) + 2)
    page.button("Delete").click()
    wait_for(lambda: "screen" not in page.show() and set(page.player.get("entities")) == set(page.show()))
    expect(page.page.get_by_role("log")).not_to_contain_text("pattern")

    row(page, "__proto__").click()
    page.press("Delete")
    expect(page.page.get_by_role("dialog")).to_contain_text("2 layers will draw nowhere")
    page.button("Delete", page.page.get_by_role("dialog")).click()
    wait_for(lambda: set(page.show()) == {"show", "wall", "side", "a", "b", "__proto__-2"})


@pytest.mark.parametrize("title", ["Parallel: thrown along a camera's axis", "Perspective: thrown from a camera"])
def test_a_new_thrown_routing_just_covers_the_screens(editor, title):
    wall = {"screen": {"resolution": [64, 32], "size": [36, 12]}, "transform": {"position": [5, 6, -2]}}
    page = editor({"wall": wall, "half": {"solid": {}, "transform": {"scale": [0.5, 0.5]}}}, "routing")
    page.press("a")
    page.choose(title)
    kind = title.split(":")[0].lower()
    expect(page.panel("Settings").get_by_role("textbox", name="Name", exact=True)).to_have_value(kind)
    assert field_of(page, f"{kind}/routing/resolution") == [1920, 640]
    page.button("Select those").click()
    page.button("Send 1 layer here").click()
    wait_for(lambda: page.show()["half"].get("route") == {"to": kind})
    lit = page.player.view()[..., 0] > 127
    assert lit[8:24, 16:48].all() and lit.sum() == 16 * 32

    page.player.patch({"beamer": {"projector": {"resolution": [16, 16]}}})
    page.tab("Edit")
    expect(page.page.get_by_role("combobox", name="View", exact=True)).to_have_value("beamer")
