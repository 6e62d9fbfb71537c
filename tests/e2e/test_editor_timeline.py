"""The editor's timeline: layers, breaks and cues, under a real mouse and keys."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from editor_kit import Editor, drop_from_desktop
from kit import H264, decode_png, ffmpeg, numbered_video, wait_for, write_media
from timeline_kit import Timeline

ODD = '<b>"x" 🎭'


def solid(start, duration, track=0):
    return {"solid": {}, "layer": {"start": start, "duration": duration, "track": track}}


@pytest.fixture
def three(editor):
    entities = {
        "a": solid(0, 100),
        "__proto__": solid(150, 100),
        ODD: solid(300, 100, 1),
        "wait": {"break": {"frame": 500}},
    }
    opened = editor(entities)
    return opened, Timeline(opened)


def expect_set(opened, id, component, **fields):
    wait_for(lambda: fields.items() <= opened.show().get(id, {}).get(component, {}).items())


def layer_of(opened, id):
    return opened.show()[id]["layer"]


def test_a_drag_snaps_changes_track_shows_live_and_is_one_step(three):
    opened, line = three
    original = opened.show()
    start = line.layer("__proto__")
    opened.drag(start, (line.x(152), line.at(0, 1)[1]), release=False)
    wait_for(lambda: opened.player.get("entities")["__proto__"]["layer"]["start"] == 100)
    assert opened.show() == original
    opened.page.mouse.up()
    expect_set(opened, "__proto__", "layer", start=100, track=1)
    line.expect_selected("__proto__")
    opened.press("Control+z")
    wait_for(lambda: opened.show() == original)

    line.drag_by(line.layer("a"), 40, release=False)
    wait_for(lambda: not opened.player.view()[..., :3].any())
    opened.press("Escape")
    opened.page.mouse.up()
    wait_for(lambda: opened.player.view()[..., :3].all())
    assert opened.show() == original

    opened.page.keyboard.down("Alt")
    line.drag_by(line.layer("a", "0:100"), 48)
    opened.page.keyboard.up("Alt")
    expect_set(opened, "a", "layer", start=48)
    opened.press("n")
    line.drag_by(line.layer("a", "48:148"), -46)
    expect_set(opened, "a", "layer", start=2)
    line.drag_by(line.layer("a", "2:102"), -20, down=40)
    expect_set(opened, "a", "layer", start=0, track=0)


def test_several_are_selected_moved_nudged_and_deleted(three):
    opened, line = three
    opened.drag(line.at(420, 2), line.at(200, 0))
    line.expect_selected("__proto__", ODD)
    line.click(line.point("break", "wait"), "Shift")
    line.click(line.layer("a"), "Control")
    line.click(line.layer("a"), "Control")
    line.expect_selected("__proto__", ODD, "wait")
    line.drag_by(line.layer(ODD), 30)
    line.layer(ODD, "330:430")
    opened.press_in_a_run("Alt+ArrowRight", "Alt+Shift+ArrowRight", "Alt+ArrowUp")
    expect_set(opened, ODD, "layer", start=356, track=2)
    assert (layer_of(opened, "__proto__")["start"], opened.show()["wait"]["break"]["frame"]) == (206, 556)
    opened.press("Control+z")
    expect_set(opened, ODD, "layer", start=330, track=1)
    opened.press("Delete")
    wait_for(lambda: not {"__proto__", ODD, "wait"} & opened.show().keys())
    assert "a" in opened.show()


def test_a_large_selection_is_dragged_whole_though_only_what_shows_is_sent_live(editor):
    opened = editor({f"n{at}": solid(at * 20, 20) for at in range(30)})
    line = Timeline(opened)
    line.click(line.point("track", 0))
    expect(line.panel.get_by_role("status", name="Selection")).to_have_text("30 selected")
    line.drag_by(line.layer("n5"), 25, release=False)
    wait_for(lambda: not opened.player.view()[..., :3].any())
    opened.page.mouse.up()
    wait_for(lambda: [layer_of(opened, f"n{at}")["start"] for at in range(30)] == list(range(25, 625, 20)))


def test_a_clip_has_its_own_length_and_is_trimmed_and_split_in_place(editor):
    film = {"clip": {"media": numbered_video("a.mp4", 90)}, "keys": {"blend/opacity": [[0, 0], [60, 1]]}}
    opened = editor({"film": film, "still": {"solid": {}, "layer": {"track": 1}}, "wait": {"break": {"frame": 120}}})
    line = Timeline(opened)
    line.layer("still", "0:120")
    line.drag_by(line.layer("film", "0:90", "start"), 20)
    line.drag_by(line.layer("film", "20:90", "end"), -15)
    line.layer("film", "20:75")
    assert opened.show()["film"]["clip"]["offset"] == 20
    assert opened.show()["film"]["keys"] == {"blend/opacity": [[-20, 0], [40, 1]]}
    line.seek(50)
    opened.press("s")
    line.layer("film-2", "50:75")
    line.expect_selected("film-2")
    line.seek(60)
    opened.press("]")
    line.layer("film-2", "50:60")
    opened.press("Control+d")
    line.layer("film-3", "60:70")
    line.drag_by(line.point("break", "wait"), -17)
    line.layer("still", "0:103")


def test_layers_that_overlap_on_a_track_do_not_hide_each_other(editor):
    line = Timeline(editor({"a": solid(0, 100), "b": solid(0, 100), "far": solid(0, 50, 1_000_000)}))
    for id in ("far", "a", "b"):
        if id != "far":
            line.editor.page.mouse.wheel(0, 500)
        line.click(line.layer(id))
        line.expect_selected(id)


def test_copy_and_paste_work_between_editors_and_timelines(three, browser):
    opened, line = three
    line.click(line.layer(ODD))
    opened.press("Control+x")
    wait_for(lambda: ODD not in opened.show())
    with Editor(browser, opened.player) as other:
        there = Timeline(other)
        other.button("Timelines").click()
        other.choose("New timeline…")
        other.type_into("Name", "titles")
        expect(other.page.get_by_label("Timeline shown")).to_have_value("titles")
        there.seek(20)  # past its end, as it is empty
        presented = opened.player.get("status")["presented"]
        wait_for(lambda: opened.player.get("status")["presented"] > presented + 15)
        other.press("Control+v")
        there.layer(ODD, "20:120")
        wait_for(lambda: opened.player.where("titles") == ("paused", 20))
        there.expect_selected(ODD)
        assert layer_of(opened, ODD)["timeline"] == "titles"
        expect(there.item("layer", "a")).to_have_count(0)
        other.button("Timelines").click()
        other.choose("Delete this timeline")
        other.button("Delete").click()
        there.layer("a")
    assert not {"titles", ODD} & opened.show().keys()
    line.seek(150)
    opened.press("Control+Shift+v")
    line.layer(ODD, "150:250")
    line.layer("__proto__", "250:350")
    opened.press("Control+z")
    line.layer("__proto__", "150:250")
    assert ODD not in opened.show()


def test_time_is_rippled_in_and_out(three):
    opened, line = three
    line.seek(120)
    opened.press("Shift+I")
    opened.type_into("Length", "soon")
    expect(opened.page.get_by_role("dialog")).to_contain_text('"soon" is not a time')
    opened.type_into("Length", "1s")
    line.point("break", "wait", 525)
    line.click(line.layer("__proto__", "175:275"))
    opened.press("Shift+Delete")
    line.layer(ODD, "225:325")
    opened.page.keyboard.down("Shift")
    opened.drag(line.ruler(101), line.ruler(223))
    opened.page.keyboard.up("Shift")
    opened.button("Ripple delete").click()
    line.layer(ODD, "100:200")
    assert opened.show()["wait"]["break"]["frame"] == 300


def test_breaks_and_cues_are_added_numbered_labelled_and_faded(three):
    opened, line = three
    for frame in (40, 260, 130):
        line.seek(frame)
        opened.press("c")
        expect(line.outline.locator(f"[data-kind=cue][data-at='{frame}']")).to_have_count(1)
    assert [opened.show()[id]["cue"]["number"] for id in ("cue", "cue-2", "cue-3")] == ["1", "2", "1.1"]
    line.click(line.point("cue", "cue-3"), click_count=2)
    dialog = opened.page.get_by_role("dialog")
    opened.type_into("Number", "2", dialog)
    expect(dialog.get_by_role("alert")).to_contain_text("2")
    opened.type_into("Number", "1.5", dialog)
    expect_set(opened, "cue-3", "cue", number="1.5")
    expect(dialog).to_have_count(0)
    opened.press("b")
    line.expect_selected("break")
    opened.press("F2")
    opened.page.keyboard.type(ODD)
    opened.type_into("Fade", "2:10", dialog)
    expect_set(opened, "break", "break", frame=130, fade=60, label=ODD)
    expect(line.item("break", "break")).to_have_accessible_name(f"Break {ODD}, 00:00:05:05")
    line.drag_by((line.x(190), line.point("break", "break")[1]), 15)
    expect_set(opened, "break", "break", frame=130, fade=75)
    line.click(line.point("break", "break"), button="right")
    opened.choose("Delete")
    wait_for(lambda: "break" not in opened.show())


def test_the_view_zooms_about_the_pointer_and_follows_the_playhead(three):
    opened, line = three
    opened.drag(line.ruler(10), line.ruler(333))
    wait_for(lambda: opened.player.where() == ("paused", 333))
    x, fitted = line.x(200), line.axis()
    opened.page.mouse.move(x, line.at(0, 2)[1])
    opened.page.keyboard.down("Control")
    opened.page.mouse.wheel(0, -600)
    opened.page.keyboard.up("Control")
    wait_for(lambda: line.axis()[1] > 4 * fitted[1])
    assert line.x(200) == pytest.approx(x, abs=6)
    expect(line.item("layer", ODD)).to_have_count(0)
    opened.player.post("seek/390")
    line.layer(ODD)
    opened.press("f")
    wait_for(lambda: line.axis() == pytest.approx(fitted))


def test_the_keyboard_alone_selects_and_changes_layers(three):
    opened, line = three
    line.layer("a")
    said = line.panel.get_by_role("status", name="Selection")
    opened.press("ArrowDown", "ArrowDown", "ArrowDown")
    expect(said).to_have_text(f"{ODD}, track 1, 00:00:12:00 to 00:00:16:00")
    opened.press("ArrowUp", "e", "l", "PageDown", "PageDown")
    expect_set(opened, "__proto__", "layer", enabled=False, section="locked")
    wait_for(lambda: opened.player.where() == ("paused", 150))
    line.canvas.press("Shift+F10")
    opened.choose("Green")
    expect_set(opened, "__proto__", "layer", color="#4caf6e")


def test_the_server_tells_only_of_the_spans_that_have_changed(editor):
    entities = {f"n{at}": {"solid": {}, "layer": {"start": at}} for at in range(200)}
    entities["film"] = {"clip": {"media": numbered_video("a.mp4", 30), "in": 6, "speed": 2, "end": "pingpong"}}
    player = editor(entities, workspace="control").player

    def rows(known=""):
        reply = player.get(f"editor/spans?known={known}")
        return {row.pop("id"): row for bucket in reply["buckets"] for row in bucket or []}, reply["known"]

    wait_for(lambda: "clip" in rows()[0]["film"])
    every, known = rows()
    assert len(every) == 201
    assert every["film"]["clip"]["stops"] == pytest.approx([0.24, 1.2, 0.24])
    assert (every["film"]["duration"], every["film"]["clip"]["leg"], every["n7"]) == (12, 12, {"duration": 250})
    assert rows(known) == ({}, known)
    player.patch({"wait": {"break": {"frame": 1}}})
    changed = rows(known)[0]
    assert (changed["n0"], changed["film"]["duration"]) == ({"duration": 1}, 1)
    assert len(changed) < 20


def test_dropped_files_go_in_a_row_with_their_pictures_and_sound_and_a_missing_one_is_marked(editor, tmp_path_factory):
    desk = tmp_path_factory.mktemp("desk")
    red, blue = np.full((2, 50, 36, 64, 4), [[[[[255, 0, 0, 255]]]], [[[[0, 0, 255, 255]]]]])
    write_media(f"{desk}/a.mp4", np.concatenate([red, blue]), arguments=H264)
    write_media(f"{desk}/b.png", red[:1])
    ffmpeg(f"-f lavfi -i aevalsrc=sin(999*t)*floor(t/2):d=4 {desk}/c.wav")
    opened = editor({"gone": {"clip": {"media": "gone.mov"}, "layer": {"duration": 40}}})
    line = Timeline(opened)
    expect(line.item("layer", "gone")).to_have_accessible_name(re.compile("Missing: gone.mov"))
    drop_from_desktop(opened, line.at(42, 1), *sorted(desk.iterdir()))
    for id, span in ("a", "40:140"), ("b", "140:390"), ("c", "390:490"):
        line.layer(id, span)
    line.expect_selected("a", "b", "c")

    def colour(frame):
        x, y = line.at(frame, 1)
        return decode_png(opened.page.screenshot(clip={"x": x, "y": y + 8, "width": 1, "height": 1}))[0, 0, :3]

    wait_for(lambda: colour(55)[0] > 200 and colour(130)[2] > 200)
    wait_for(lambda: colour(415)[1] < 100 < colour(465)[1])
    opened.press("Control+z")
    wait_for(lambda: not {"a", "b", "c"} & opened.show().keys())
