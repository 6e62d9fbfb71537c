"""The editor's Outputs, with mouse and keys."""

import numpy as np
from playwright.sync_api import expect

from board_kit import drag_pixels, expect_fields, field_of, on_page, row, wait_until_close
from editor_kit import Editor, centre
from kit import Player, assert_close, free_port, wait_for, write_show
from test_displays import area, plug

SIZE = (320, 180)
WHITE = {"white": {"solid": {}}, "out": {"output": {"screen": "wall"}}}
KEYSTONE = [[0.1, 0.1], [0.9, 0.2], [0.9, 0.8], [0.1, 0.9]]
ODD = '<b>"é" .. 🎭'


def with_surface(**fields):
    return WHITE | {"s": {"surface": {"output": "out", **fields}}}


def expect_pixels(editor, address, wanted, part=lambda value: value):
    def read():
        value = field_of(editor, address)
        return value and np.multiply(part(value), SIZE)

    wait_until_close(read, wanted)


def first_outline(masks):
    return masks[0]["points"]


def light_at(editor, x, y, view="out"):
    return int(editor.player.view(view)[y, x, 1])


def test_dragging_a_corner_makes_a_surface_that_is_drawn_at_once_and_undone_in_one_step(editor):
    page = editor(WHITE, "outputs")
    before = page.show()
    expect(page.button("Top left corner")).to_be_visible()
    drag_pixels(page, (0, 0), (100, 60), SIZE, release=False)
    wait_for(lambda: light_at(page, 20, 10) == 0)
    assert page.show() == before
    page.press("Escape")
    page.page.mouse.up()
    wait_for(lambda: light_at(page, 20, 10) == 255)
    expect_fields(page, X=0, Y=0)

    drag_pixels(page, (0, 0), (-12, 40), SIZE)
    expect_pixels(page, "out surface/surface/corners", [[-12, 40], [320, 0], [320, 180], [0, 180]])
    expect(row(page, "out surface")).to_be_visible()
    expect_fields(page, X=-12, Y=40)
    page.press("Control+z")
    wait_for(lambda: page.show() == before)


def test_corners_are_nudged_by_output_pixels_tabbed_through_typed_and_reset(editor):
    page = editor(
        with_surface() | {"wall": {"screen": {}}, "out": {"output": {"screen": "wall", "resolution": SIZE}}}, "outputs"
    )
    corners = "s/surface/corners"
    page.button("Top left corner").click()
    page.press(*["ArrowRight"] * 7, "Shift+ArrowDown", "ArrowUp", "Alt+ArrowLeft", "Tab", "Shift+ArrowLeft")
    expect_pixels(page, corners, [[6.9, 9], [310, 0], [320, 180], [0, 180]])
    expect(page.button("Top right corner")).to_be_focused()
    assert page.player.where() == ("paused", 0)
    page.press("Control+z")
    expect_pixels(page, corners, [[6.9, 9], [320, 0], [320, 180], [0, 180]])
    page.press("Control+z")
    wait_for(lambda: field_of(page, corners) is None)

    expect_fields(page, X=320)
    page.press("Escape", "Shift+Tab")
    expect(page.button("Top left corner")).to_have_attribute("aria-pressed", "true")
    page.press("Escape", "Tab")
    expect(page.page.get_by_role("application").locator(":focus")).to_have_count(0)
    drag_pixels(page, (340, 195), (-15, 150), SIZE)
    page.type_into("Y", "150.5")
    expect_pixels(page, corners, [[0, 0], [320, 0], [320, 150.5], [0, 150.5]])
    page.type_into("Y", "99999")
    expect(page.page.get_by_role("log")).to_contain_text(corners)
    page.button("Bottom left corner").click()
    page.button("Reset selected").click()
    expect_pixels(page, corners, [[0, 0], [320, 0], [320, 150.5], [0, 180]])
    page.button("Mirror, for rear projection").click()
    expect_pixels(page, corners, [[320, 0], [0, 0], [0, 180], [320, 150.5]])


def test_the_board_zooms_about_the_pointer_pans_and_fits_a_far_corner(editor):
    page = editor(with_surface(corners=[[0, 0], [2, 0], [1, 1], [0, 1]]), "outputs")
    corner, far = page.button("Top left corner"), page.button("Top right corner")
    expect(corner).to_be_in_viewport()
    expect(far).not_to_be_in_viewport()
    start, other = centre(corner), centre(page.button("Bottom left corner"))
    page.page.mouse.move(*start)
    page.page.mouse.wheel(0, -400)
    wait_until_close(lambda: centre(page.button("Bottom left corner"))[1] - start[1], 2 * (other[1] - start[1]), 3)
    page.drag((600, 400), (650, 420), button="middle")
    wait_until_close(lambda: centre(corner), np.add(start, [50, 20]), 2)
    drag_pixels(page, (0, 0), (5, 3), SIZE)
    expect_fields(page, X=5, Y=3)
    page.press("f")
    expect(far).to_be_in_viewport()


def test_a_grid_point_under_perspective_moves_by_output_pixels_and_more_points_keep_the_picture(editor):
    page = editor(with_surface(corners=KEYSTONE), "outputs")
    page.tab("Grid")
    page.button("Grid point, row 1, column 2").click()
    page.type_into("X", "170")
    expect_fields(page, X=170)
    page.type_into("Y", "20")
    expect_fields(page, Y=20)
    page.press("Shift+ArrowDown", "ArrowDown", "ArrowDown", "ArrowLeft")
    expect_fields(page, X=169, Y=32)
    drag_pixels(page, (169, 32), (160, 40), SIZE)
    expect_fields(page, X=160, Y=40)
    wait_for(lambda: (light_at(page, 160, 38), light_at(page, 160, 41)) == (0, 255))

    wait_for(lambda: field_of(page, "s/surface/warp")[0][1][0] < 0.45)
    bowed = page.player.view("out")
    page.type_into("Columns", "7")
    expect(page.button("Grid point, row 3, column 7")).to_be_visible()
    assert np.shape(field_of(page, "s/surface/warp")) == (3, 7, 2)
    assert_close(page.player.view("out"), bowed, 32)  # an eighth of a pixel at the outline
    page.type_into("Columns", "4")
    expect(page.button("Grid point, row 3, column 7")).to_have_count(0)
    page.button("Reset grid").click()
    wait_until_close(lambda: field_of(page, "s/surface/warp")[0], [[0, 0], [1 / 3, 0], [2 / 3, 0], [1, 0]], 1e-6)
    page.press("Control+z")
    page.type_into("Columns", "2")
    expect(page.page.get_by_role("log")).to_contain_text("moves the picture by up to")


def test_masks_are_added_drawn_reshaped_inverted_and_deleted(editor):
    page = editor(WHITE, "outputs")
    masks = "out surface/surface/masks"
    page.press("3")
    page.button("Add mask").click()
    expect(page.button("Mask 1, point 4")).to_have_attribute("aria-pressed", "true")
    wait_for(lambda: light_at(page, 160, 90) == 0)
    drag_pixels(page, (160, 90), (60, 90), SIZE)
    expect_pixels(page, masks, [[20, 67.5], [100, 67.5], [100, 112.5], [20, 112.5]], first_outline)
    page.button("Insert a point after mask 1, point 1").click()
    expect_fields(page, X=60, Y=67.5)
    page.press("Shift+ArrowUp")
    expect_fields(page, Y=57.5)
    page.button("Mask 1, point 5").click()
    page.press("Delete")
    expect_pixels(page, masks, [[20, 67.5], [60, 57.5], [100, 67.5], [100, 112.5]], first_outline)
    expect(page.button("Mask 1, point 5")).to_have_count(0)
    drag_pixels(page, (10, 40), (70, 75), SIZE)
    page.press("Delete")
    expect(page.page.get_by_role("log")).to_contain_text("at least 3 points")
    page.type_into("Feather", "4")
    page.page.get_by_label("Invert").click()
    wait_for(lambda: (light_at(page, 90, 80), light_at(page, 200, 90)) == (255, 0))
    assert field_of(page, masks)[0]["feather"] == 4
    page.button("Delete the mask").click()
    expect(page.button("Mask 1, point 1")).to_have_count(0)

    page.button("Draw").click()
    triangle = [[200, 20], [300, 20], [250, 100]]
    for pixel in [*triangle, triangle[0]]:
        page.page.mouse.click(*on_page(page, pixel, SIZE))
    expect_pixels(page, masks, triangle, first_outline)


def test_blend_edges_and_the_source_region_are_dragged_nudged_and_typed_in_pixels(editor):
    page = editor(with_surface(), "outputs")
    page.tab("Blend")
    expect(page.button("Right blend edge")).to_be_visible()
    drag_pixels(page, (320, 90), (256, 120), SIZE)
    page.press("ArrowLeft", "ArrowLeft", "ArrowUp", "Shift+ArrowRight")
    page.type_into("Top blend", "45")
    page.type_into("Blend gamma", "1", page.panel("Map"))
    wait_until_close(lambda: field_of(page, "s/surface/edges"), [0, 56 / 320, 0.25, 0], 1e-6)
    wait_until_close(lambda: light_at(page, 292, 100), 124, 2)

    page.tab("Source")
    expect(page.button("Source region right")).to_be_visible()
    drag_pixels(page, (320, 90), (162, 90), SIZE)
    expect_fields(page, X=0, Width=160)
    page.button("Source region").click()
    page.press("Shift+ArrowRight", "ArrowDown")
    expect_fields(page, X=10, Y=0, Height=180)
    page.type_into("Height", "90")
    expect_pixels(page, "s/surface/region", [[10, 0], [160, 90]], lambda region: np.reshape(region, (2, 2)))


def test_a_handle_of_keyed_corners_follows_the_playhead_and_sets_a_key(editor):
    show = with_surface()
    show["s"]["keys"] = {"surface/corners/0": [[0, [0, 0]], [10, [0.5, 0.5]]]}
    page = editor(show, "outputs")
    page.button("Top left corner").click()
    page.player.post("seek/5")
    expect_fields(page, X=80, Y=45)
    expect(page.page.get_by_role("banner").get_by_role("textbox")).to_have_value("00:00:00:05")
    page.press("ArrowRight", "ArrowRight")
    expect_fields(page, X=82, Y=45)
    assert page.show()["s"]["keys"]["surface/corners/0"] == [[0, [0, 0]], [5, [82 / 320, 0.25]], [10, [0.5, 0.5]]]


def test_outputs_and_surfaces_are_added_renamed_stacked_copied_and_deleted(editor):
    page = editor({"red": {"screen": {"resolution": SIZE, "background": "#ff0000"}}}, "outputs")
    page.button("Add an output").click()
    page.choose("wall")
    expect(row(page, "wall output")).to_be_visible()
    page.type_into("Name", ODD)
    expect(row(page, ODD)).to_contain_text(ODD)
    page.type_into("Name", "out")
    expect(row(page, "out")).to_have_attribute("aria-selected", "true")
    page.page.get_by_label("Source", exact=True).and_(page.page.locator("select")).select_option("red")
    wait_for(lambda: page.player.view("out")[0, 0, 0] == 255)

    for name in ("out surface", "out surface 2"):
        page.button("Add a surface").click()
        expect(row(page, name)).to_have_attribute("aria-selected", "true")
    page.panel("Settings").get_by_role("combobox", name="Screen").select_option("wall")
    wait_for(lambda: page.player.view("out")[0, 0, 0] == 0)
    page.button("Send the surface back").click()
    wait_for(lambda: page.player.view("out")[0, 0, 0] == 255)
    page.button("Disable out").click()
    wait_for(lambda: page.player.view("out")[0, 0, 0] == 0)

    row(page, "out").click(position={"x": 5, "y": 5})
    page.press("Control+d")
    expect(row(page, "out-2")).to_have_attribute("aria-selected", "true")
    assert sorted(each["surface"]["output"] for each in page.show().values() if "surface" in each) == [
        "out",
        "out",
        "out-2",
        "out-2",
    ]
    page.press("Delete")
    wait_for(lambda: set(page.show()) == {"show", "wall", "red", "out", "out surface", "out surface 2"})


def test_the_pattern_and_the_names_show_while_stopped_and_are_never_part_of_the_show(editor):
    page = editor({"out": {"output": {"screen": "wall"}}, "twin": {"output": {"screen": "wall"}}}, "outputs")
    before, duration = page.player.get("entities"), page.player.post("stop")["duration"]
    page.button("Test pattern").click()
    wait_for(lambda: light_at(page, 0, 50) > 128)
    drag_pixels(page, (0, 0), (50, 50), SIZE, release=False)
    wait_for(lambda: light_at(page, 0, 50) == 0)
    page.press("Escape")
    page.page.mouse.up()
    wait_for(lambda: light_at(page, 0, 50) > 128)
    page.button("Identify").click()
    wait_for(lambda: (page.player.view("out") != page.player.view("twin")).any())
    assert page.player.get("status")["duration"] == duration
    assert set(page.show()) == set(before)
    row(page, "twin").click()
    page.press("Delete")
    wait_for(lambda: not any("twin" in name for name in page.player.get("entities")))
    page.press("Control+z")
    wait_for(lambda: "twin" in page.show() and page.player.view("twin").any(axis=(0, 1))[0])
    expect(page.page.get_by_role("log")).to_be_empty()
    page.tab("Edit")
    wait_for(lambda: page.player.get("entities") == before)


def test_a_stream_shows_its_state(editor):
    page = editor(WHITE, "outputs")
    page.page.get_by_role("combobox", name="Kind").select_option("stream")
    page.type_into("Address", f"udp://127.0.0.1:{free_port()}")
    expect(page.page.get_by_label("State of the stream")).to_have_text("Live")


def test_a_click_on_a_drawn_display_makes_the_output_fill_it(browser, display):
    plug(display, "DESK", 0, output="screen")
    plug(display, "HDMI-1", 200, 100)
    with (
        Player(write_show(WHITE, SIZE), headless=False, env=display.environment) as player,
        Editor(browser, player, "outputs") as page,
    ):
        page.button("HDMI-1").click()
        assert (np.array(centre(page.button("HDMI-1"))) > centre(page.button("DESK"))).all()
        wait_for(lambda: area(display, "out") == [200, 100, 160, 90])
        page.button("Use 160 × 90").click()
        wait_for(lambda: field_of(page, "out/output/resolution") == [160, 90])

        beamer = {"resolution": [40, 30], "points": [{"world": [0, 0, 0], "pixel": [10, 20]}]}
        player.patch({"beamer": {"projector": beamer}, "out": {"output": {"projector": "beamer", "resolution": None}}})
        page.button("Use 160 × 90").click()
        wait_for(lambda: field_of(page, "beamer/projector/resolution") == [160, 90])
        assert field_of(page, "beamer/projector/points")[0]["pixel"] == [50, 60]
        assert field_of(page, "out/output/resolution") is None
        display.run("xrandr", "--delmonitor", "HDMI-1")
        expect(page.panel("Settings")).to_contain_text('there is no display "HDMI-1"')


def test_two_editors_see_each_others_drags_and_undo_only_their_own(editor, browser):
    first = editor(WHITE, "outputs")
    corners = "out surface/surface/corners"
    with Editor(browser, first.player, "outputs") as second:

        def expect_corner(page, name, pixel):
            wait_until_close(lambda: centre(page.button(name)), on_page(page, pixel, SIZE), within=1)

        expect(first.button("Top left corner")).to_be_visible()
        drag_pixels(first, (0, 0), (40, 20), SIZE, release=False)
        expect_corner(second, "Top left corner", (40, 20))
        first.page.mouse.up()
        expect(row(second, "out surface")).to_be_visible()

        second.button("Bottom right corner").click()
        second.press("Shift+ArrowLeft")
        expect_pixels(first, corners, [[40, 20], [320, 0], [310, 180], [0, 180]])
        expect_corner(first, "Bottom right corner", (310, 180))
        first.press("ArrowDown")
        expect_pixels(first, corners, [[40, 21], [320, 0], [310, 180], [0, 180]])
        first.press("Control+z")
        expect_corner(second, "Top left corner", (40, 20))
        expect_pixels(first, corners, [[40, 20], [320, 0], [310, 180], [0, 180]])

        second.button("Test pattern").click()
        wait_for(lambda: light_at(first, 100, 50) < 250)
        drag_pixels(first, (40, 20), (60, 60), SIZE, release=False)
        expect_corner(second, "Top left corner", (60, 60))
        row(second, "out").click()
        second.press("Delete")
        expect(first.page.get_by_text("There is no output")).to_be_visible()
        first.page.mouse.up()
        second.press("Control+z")
        expect_corner(first, "Top left corner", (40, 20))
        assert set(first.show()) == {"show", "wall", *WHITE, "out surface"}
