"""Edits in the editor that meet something else: a click, a slow answer, a refusal, another editor or a cut cable."""

import json
import signal
from pathlib import Path

from playwright.sync_api import expect

from board_kit import expect_fields, field_of, wait_until_close
from kit import wait_for
from timeline_kit import Timeline

MAPPED = {"out": {"output": {"screen": "wall"}}, "s": {"surface": {"output": "out"}}}

# Closes the socket that edits. Any other goes on seeming open, until something is sent on it.
CUT_THE_CABLE = """() => {
    const { send } = WebSocket.prototype;
    const old = new Set(sockets);
    WebSocket.prototype.send = function (message) {
        if (old.has(this)) this.close();
        else send.call(this, message);
    };
}"""


def test_what_is_typed_goes_to_its_own_handle_and_two_quick_counts_both_hold(editor):
    page = editor(MAPPED, "outputs")
    page.button("Top left corner").click()
    expect_fields(page, X=0)
    page.panel("Map").get_by_role("textbox", name="X", exact=True).fill("32")
    page.button("Bottom right corner").click()
    wait_until_close(lambda: field_of(page, "s/surface/corners"), [[0.1, 0], [1, 0], [1, 1], [0, 1]])

    page.tab("Grid")
    expect_fields(page, Columns=3, Rows=3)
    page.player.process.send_signal(signal.SIGSTOP)
    page.type_into("Columns", "5")
    page.type_into("Rows", "33")
    page.player.process.send_signal(signal.SIGCONT)
    expect(page.button("Grid point, row 33, column 5")).to_be_visible()
    page.button("Grid point, row 9, column 3").click()  # which no neighbour may cover


def test_a_pattern_follows_a_rename_pictures_outlast_a_cut_cable_and_a_refused_choice_goes_back(editor):
    page = editor(MAPPED, "outputs")
    page.button("Test pattern").click()
    page.player.post("edit/rename", {"id": "out", "to": "beamer"})
    expect(page.page.get_by_role("option", name="beamer").get_by_label("Shows the test pattern")).to_be_visible()
    expect(page.page.get_by_role("img", name="Preview of beamer")).to_be_visible()

    page.page.evaluate(CUT_THE_CABLE)
    wait_for(lambda: page.page.evaluate("sockets.slice(0, 2).every((each) => each.readyState === each.CLOSED)"))

    page.player.kill()
    kind = page.page.get_by_role("combobox", name="Kind")
    kind.select_option("virtual")
    expect(kind).to_have_value("window")


def test_a_drag_revives_no_deleted_layer_and_a_templates_keys_can_be_deleted(editor):
    fade = {"solid": {}, "keys": {"blend/opacity": [[50, 1]]}}
    Path("looks.json").write_text(json.dumps({"scrim": 1, "templates": {"fade": fade}}))
    show = {"timeline": {"fps": 25}, "templates": {"files": ["looks.json"]}}
    page = editor({"show": show, "a": {"from": {"template": "fade"}}, "b": {"solid": {}, "layer": {"track": 1}}})
    line = Timeline(page)

    line.drag_by(line.layer("b"), 60, release=False)
    wait_for(lambda: page.player.get("entities")["b"]["layer"]["start"] > 0)
    page.player.patch({"b": None})
    expect(page.panel("Properties")).to_contain_text("The show")
    page.page.mouse.up()
    page.await_answers()
    assert "b" not in page.show()

    line.click(line.layer("a"))
    expect(page.page.locator('[data-field="blend/opacity"]')).to_be_visible()
    line.click(line.point("key", "a/blend/opacity", 50))
    page.press("Delete")
    wait_for(lambda: page.show()["a"].get("keys") == {"blend/opacity": []})
