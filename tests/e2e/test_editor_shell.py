"""What the editor does in every workspace, and how it is served."""

import http.client
import itertools
import json
import os
import re
import signal
from pathlib import Path

from playwright.sync_api import expect

from editor_kit import Editor
from kit import Player, scrim, wait_for, write_show

RED = {"red": {"solid": {"color": "#ff0000"}, "layer": {"duration": 500}}}
NO_DISPLAY = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}


def preview_colour(opened):
    """Each channel of the preview's middle, as 0 or 1."""
    return opened.page.get_by_role("img", name="Preview of").evaluate(
        """shown => {
            const pen = new OffscreenCanvas(1, 1).getContext("2d");
            pen.drawImage(shown, 0, 0, 1, 1);
            return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)].map(value => Math.round(value / 255));
        }"""
    )


def previews_work_for_an_edit(player):
    """Whether any thread that serves a viewport wakes up, while the picture is changed and ten more frames go out."""

    def wakings():
        return [re.findall(r"ctxt_switches.*", each) for each in player.threads("scrim-viewport")]

    before, first = wakings(), player.get("status")["presented"]
    player.patch({"red": {"blend": {"opacity": 1 / (2 + first)}}})
    wait_for(lambda: player.get("status")["presented"] > first + 10)
    return wakings() != before


def get_page(player, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection(player.host, player.port, timeout=60)
    connection.request(method, path, headers=headers)
    reply = connection.getresponse()
    return reply, reply.read()


def edit_command(path=None, **environment):
    return Player(path, command="edit", paused=False, headless=False, env={**NO_DISPLAY, **environment})


def test_edit_makes_a_show_and_opens_the_browser_on_it():
    browser = Path("browser")
    browser.write_text('#!/bin/sh\necho "$1" > opened.part && mv opened.part opened\n')
    browser.chmod(0o755)
    with edit_command(BROWSER=str(browser.resolve()), SCRIM_TOKEN="a b&c") as player:
        wait_for(Path("opened").exists)
        assert Path("opened").read_text() == f"http://127.0.0.1:{player.port}/?token=a%20b%26c\n"
        assert "a b&c" not in player.log and "a%20b" not in player.log
        assert player.request("GET", "status?token=a%20b%26c")[1]["state"] == "paused"
    assert set(json.loads(Path("show.scrim").read_text())["entities"]) == {"show", "wall", "main"}


def test_edit_takes_the_only_show_and_asks_which_of_several():
    write_show(RED, name="tour.scrim")
    with edit_command(BROWSER="no-such-browser") as player:
        assert "red" in player.get("entities")
        assert "no-such-browser was not found" in player.log
    write_show({}, name="other.scrim")
    assert "has 2 shows" in scrim("edit", expect=2).stderr
    assert not Path("show.scrim").exists()


def test_edit_leaves_a_broken_show_as_it_is():
    Path("a.scrim").write_text("{")
    assert "a.scrim:1" in scrim("edit", "a.scrim", "--headless", expect=1).stderr
    assert Path("a.scrim").read_text() == "{"


def test_the_page_is_guarded_like_the_api(browser):
    with Player(write_show(RED), env={**os.environ, "SCRIM_TOKEN": "secret"}) as player:
        assert get_page(player)[0].status == 401
        assert get_page(player, "/?token=secret", Host="example.invalid")[0].status == 403
        assert get_page(player, "/?token=secret", "POST")[0].status == 405
        assert get_page(player, "/a.scrim?token=secret")[0].status == 404
        assert get_page(player, "/?token=secret")[0].getheader("X-Frame-Options") == "DENY"
        with Editor(browser, player, query="?token=secret") as opened:
            wait_for(lambda: preview_colour(opened) == [1, 0, 0])
            expect(opened.page.get_by_role("heading", level=1)).to_have_text("a.scrim")


def test_the_preview_follows_edits_and_ends_when_it_is_not_seen(editor):
    opened = editor(RED)
    wait_for(lambda: preview_colour(opened) == [1, 0, 0])
    opened.player.patch({"red": {"solid": {"color": "#0000ff"}}})
    wait_for(lambda: preview_colour(opened) == [0, 0, 1])
    wait_for(lambda: previews_work_for_an_edit(opened.player))
    opened.tab("Control")
    wait_for(lambda: not previews_work_for_an_edit(opened.player))


def test_an_empty_show_says_what_to_do_and_its_first_edit_is_undone_and_saved(editor):
    opened = editor()
    page, player = opened.page, opened.player
    saving = page.get_by_role("status", name="Saving")
    expect(page.get_by_text("This show is empty")).to_be_visible()
    player.patch({"wall": None})
    expect(saving).to_have_text("Unsaved")
    opened.button("Add a screen and an output").click()
    wait_for(lambda: "main" in opened.show())

    page.reload()
    expect(page.get_by_text("This show is empty")).to_be_visible()
    opened.press("Control+z")
    expect(page.get_by_text("This show has no screen")).to_be_visible()
    opened.press("Control+Shift+z")
    expect(page.get_by_text("This show is empty")).to_be_visible()
    opened.press("Control+s")
    expect(saving).to_have_text("")
    assert json.loads(Path("a.scrim").read_text())["entities"]["main"] == {"output": {"screen": "wall"}}


def test_two_editors_share_the_transport_and_the_unsaved_mark(editor, browser):
    first = editor(RED)
    with Editor(browser, first.player) as second:
        for typed, shown in [("3:05", "00:00:03:05"), ("2,4s", "00:00:02:10"), ("30", "00:00:01:05")]:
            first.type_into("Playhead", typed)
            expect(second.page.get_by_role("textbox", name="Playhead")).to_have_value(shown)
        first.type_into("Playhead", "soon")
        expect(first.page.get_by_role("textbox", name="Playhead")).to_have_attribute("aria-invalid", "true")
        expect(first.page.locator("input:hover")).to_have_css("border-color", "rgb(240, 99, 90)")
        second.press("Shift+ArrowRight", "ArrowLeft")
        wait_for(lambda: first.player.where() == ("paused", 54))
        second.press("Space")
        expect(first.page.get_by_role("status", name="State")).to_have_text("Playing")

        first.player.patch({"red": {"blend": {"opacity": 0.5}}})
        expect(second.page.get_by_role("status", name="Saving")).to_have_text("Unsaved")
        first.button("Save").click()
        expect(second.page.get_by_role("status", name="Saving")).to_have_text("")


def test_a_lost_connection_is_shown_and_mends_itself(editor):
    opened = editor(RED)
    banner = opened.page.get_by_role("alert")
    opened.player.process.send_signal(signal.SIGSTOP)
    expect(banner).to_contain_text("not answering")
    opened.player.kill()
    expect(banner).to_contain_text("No connection")
    opened.press("g")
    expect(opened.page.get_by_role("log", name="Notices")).to_contain_text("nothing was sent")

    write_show({"green": {"solid": {"color": "#00ff00"}}})
    with Player("a.scrim", "--port", opened.player.port) as again:
        expect(banner).to_have_count(0)
        wait_for(lambda: preview_colour(opened) == [0, 1, 0])
        assert again.where() == ("paused", 0)


def test_names_are_shown_as_text_in_every_workspace(editor):
    names = ["<img src=x onerror=alert(1)>", "__proto__", "constructor", "..", 'a "b"\t&amp; \u202e🎭']
    entities = {}
    for name in names:
        entities[name] = {"screen": {"resolution": [32, 18]}}
        entities[f"{name} out"] = {"output": {"screen": name}}
        entities[f"{name} light"] = {"projector": {"resolution": [32, 18]}}
        entities[f"{name} words"] = {"text": {"text": name}, "layer": {"label": name}}
        entities[f"{name} cue"] = {"cue": {"number": name, "label": name}, "do.go": {}, "when.osc": {"address": "/a"}}
    opened = editor(entities)
    options = opened.page.get_by_role("combobox", name="View").get_by_role("option")
    assert {f"{name} (screen)" for name in names} <= set(options.all_text_contents())
    for place in range(2, 8):
        opened.press(f"Shift+Digit{place}")
        expect(opened.page.get_by_role("main")).to_contain_text(names[0])
        expect(opened.page.locator("img[src=x]")).to_have_count(0)


def test_shortcuts_are_listed_and_can_be_searched(editor):
    opened = editor(RED)
    opened.press("?")
    listed = opened.page.get_by_role("dialog", name="Shortcuts")
    expect(listed).to_contain_text("Play or pause")
    opened.page.keyboard.type("redo")
    expect(listed).to_contain_text("Ctrl+Shift+Z")
    expect(listed).not_to_contain_text("Play or pause")
    assert opened.player.where() == ("paused", 0)


def listed_commands(opened):
    """The heading, title, keys and panel of each command that the workspace runs."""
    opened.press("?")
    rows = opened.page.get_by_role("dialog", name="Shortcuts").locator("[data-keys]")
    expect(rows.first).to_be_visible()
    commands = rows.evaluate_all(
        """all => all.map(row => ({
            heading: row.closest("section").ariaLabel,
            title: row.firstChild.textContent,
            keys: row.dataset.keys.split(" "),
            panel: row.dataset.panel ?? null,
        }))"""
    )
    opened.press("Escape")
    return commands


def clashing_keys(one, other):
    if one["panel"] and other["panel"] and one["panel"] != other["panel"]:
        return set()
    # Esc lets go of one thing after another, and the arrows move the playhead only when they have nothing to nudge.
    shared = set(one["keys"]) & set(other["keys"]) - {"Escape"}
    is_playhead = [one["heading"], other["heading"]].count("Transport") == 1
    return {key for key in shared if not (is_playhead and "Arrow" in key)}


def test_a_key_has_one_meaning_in_each_place(editor):
    opened = editor(RED)
    own = ["Timeline", "Stage", "Routing", "Outputs", "Calibration", "Control", "Show mode"]
    for place, heading in enumerate(own, 1):
        opened.press(f"Shift+Digit{place}")
        commands = listed_commands(opened)
        assert {each["heading"] for each in commands} & set(own) == {heading}
        pairs = itertools.combinations(commands, 2)
        assert [(one["title"], other["title"]) for one, other in pairs if clashing_keys(one, other)] == []


def test_every_list_adds_renames_duplicates_and_deletes_with_the_same_keys(editor):
    opened = editor()
    for workspace, item, name in [
        ("Stage", "Box", "crate"),
        ("Routing", "Screen", "gauze"),
        ("Outputs", "gauze", "beamer"),
        ("Control", "From scratch", "follow"),
    ]:
        before = set(opened.show())
        opened.tab(workspace)
        opened.press("a")
        opened.choose(item)
        (made,) = wait_for(lambda before=before: set(opened.show()) - before)
        expect(opened.page.get_by_role("textbox", name="Name", exact=True).first).to_have_value(made)
        opened.press("F2")
        expect(opened.page.locator("input:focus")).to_have_value(made)
        opened.page.keyboard.type(f"{name}\n")
        opened.page.locator("[role=treeitem], [role=option]").get_by_text(name, exact=True).first.click()
        opened.press("Control+d")
        (copy,) = wait_for(lambda before=before | {name}: set(opened.show()) - before)
        expect(opened.page.get_by_role("textbox", name="Name", exact=True).first).to_have_value(copy)
        opened.press("Delete")
        wait_for(lambda left=before | {name}: set(opened.show()) == left)


def test_names_from_the_tables_are_spelt_as_people_do(editor):
    opened = editor({"desk": {"dmx.cue": {}}, "send": {"do.osc": {}, "when.midi": {}}})
    properties = opened.panel("Properties")
    expect(properties).to_contain_text("Frame rate")
    for name, title in [("desk", "DMX cue"), ("send", "Do OSC"), ("send", "When MIDI")]:
        opened.select(name)
        expect(properties.get_by_role("group", name=title, exact=True)).to_be_visible()
