"""The editor's Calibration: picking vertices, steering crosshairs, and the solution."""

import numpy as np
from playwright.sync_api import expect

from editor_kit import centre
from kit import wait_for
from stage_kit import StageView

SIZE = [320, 180]
LAMP = "<i>left"
MAGENTA = [255, 0, 255, 255]
PLACES = [[x, y, z] for x in (-1.5, 1.5) for y in (1.3, 2.7) for z in (0, 1)] + [[0, 2.2, -1], [0.5, 1.5, 2]]


def stage(points=()):
    lamp = {"resolution": SIZE, "points": list(points)}
    return {
        "wall": {"screen": {"resolution": SIZE}, "transform": {"position": [0, 2, 0]}},
        LAMP: {"projector": lamp, "transform": {"position": [0, 2, 7.5]}},
        "out": {"output": {"projector": LAMP}},
    }


def seen_from(position, throw):
    x, y, z = (np.array(PLACES) - position).T
    pixels = np.stack([x / -z, y / z], axis=1) * throw * SIZE[0] + np.divide(SIZE, 2)
    return [{"world": world, "pixel": pixel} for world, pixel in zip(PLACES, pixels.tolist(), strict=True)]


def test_a_vertex_is_picked_and_its_crosshair_steered_on_the_output(editor):
    opened = editor(stage(), "calibration", size=(1100, 640))
    view = StageView(opened)
    opened.button(LAMP).click()

    def pixels():
        return [each["pixel"] for each in opened.show()[LAMP]["projector"]["points"]]

    def crosshair_is_at(x, y):
        return (opened.player.view("out")[y, x] == MAGENTA).all()

    view.click([-1.8, 3, 0])
    wait_for(pixels)
    assert opened.show()[LAMP]["projector"]["points"] == [{"world": [-2, 3.125, 0], "pixel": [32, 18]}]
    mark = view.element.get_by_role("img", name="Point 1")
    assert np.allclose(centre(mark), view.at([-2, 3.125, 0]), atol=1)

    opened.press("Shift+ArrowRight", "ArrowDown", "ArrowDown", *["Alt+ArrowRight"] * 5, *["Alt+ArrowUp"] * 5)
    wait_for(lambda: pixels() == [[42.5, 19.5]])
    wait_for(lambda: crosshair_is_at(42, 19))
    expect(opened.page.get_by_role("img", name="Loupe")).to_be_visible()

    view.click([1.8, 1, 0])
    wait_for(lambda: len(pixels()) == 2)
    expect(opened.page.get_by_role("status").filter(has_text="Add 1 more point")).to_be_visible()
    wait_for(lambda: not crosshair_is_at(42, 19))
    opened.press("Tab")
    wait_for(lambda: crosshair_is_at(42, 19))

    surface = opened.page.get_by_role("application", name="Crosshairs")
    x, y = centre(surface.get_by_role("img", name="Point 1"))
    scale = surface.bounding_box()["width"] / SIZE[0]
    opened.drag((x, y), (x + 40 * scale, y + 20 * scale))
    wait_for(lambda: np.allclose(pixels()[0], [82.5, 39.5], atol=0.5))
    opened.press("Control+z")
    wait_for(lambda: pixels()[0] == [42.5, 19.5])
    opened.press("Delete")
    wait_for(lambda: pixels() == [[288, 162]])

    opened.tab("Edit")
    wait_for(lambda: not opened.player.view("out")[..., :3].any())


def test_the_solution_is_live_until_it_is_applied(editor):
    points = seen_from([0.5, 2.2, 7], 1.2)
    points[3]["pixel"][0] += 25
    opened = editor(stage(points), "calibration", size=(1100, 640))
    before = opened.show()
    opened.button(LAMP).click()
    verdict = opened.panel("Solution").get_by_role("status")
    rows = opened.page.get_by_role("table", name="Points").get_by_role("row")

    def live(component, field):
        return opened.player.get("entities")[LAMP][component][field]

    expect(verdict).to_have_text("0.00 px RMS error, not applied yet")
    expect(rows.nth(4)).to_contain_text("outlier 25.00")
    assert np.allclose(live("transform", "position"), [0.5, 2.2, 7], atol=0.01)
    assert opened.show() == before

    throw = opened.panel("Solution").get_by_role("checkbox", name="Throw")
    throw.click()
    wait_for(lambda: live("projector", "throw") == 1.5)
    expect(throw).not_to_be_checked()
    throw.click()
    wait_for(lambda: abs(live("projector", "throw") - 1.2) < 0.01)

    opened.button("Apply").click()
    expect(verdict).to_have_text("0.00 px RMS error, applied")
    assert np.allclose(opened.show()[LAMP]["transform"]["position"], [0.5, 2.2, 7], atol=0.01)
    opened.press("Control+z")
    expect(verdict).to_contain_text("not applied yet")
    assert opened.show()[LAMP]["transform"] == before[LAMP]["transform"]

    in_line = [{"world": [x, 2, 0], "pixel": [100 + 10 * x, 90]} for x in range(4)]
    opened.player.patch({LAMP: {"projector": {"points": in_line}}})
    expect(verdict).to_contain_text("Cannot be solved")
    expect(verdict).to_contain_text("line")
    assert live("transform", "position") == [0, 2, 7.5]
    expect(opened.button("Apply")).to_be_disabled()

    opened.player.patch({LAMP: {"projector": {"points": points}}})
    expect(verdict).to_contain_text("RMS")
    opened.player.post("edit/rename", {"id": LAMP, "to": "right"})
    expect(opened.button("right")).to_be_visible()
    opened.button("Done").click()
    wait_for(lambda: "calibrating" not in opened.player.get("entities")["right"])
    assert opened.player.get("entities")["right"]["transform"]["position"] == [0, 2, 7.5]
