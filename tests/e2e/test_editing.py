"""Editing a running show: through the API, by hand, and through its templates."""

import json
from pathlib import Path

import numpy as np
import pytest

from kit import Player, frame_numbers, numbered_video, render_file, scrim, wait_for, write_show

pytestmark = pytest.mark.threads


def red_of(player):
    return int(player.view()[0, 0, 0])


def saved_frames(player):
    player.post("save")
    return render_file("a.scrim")


@pytest.fixture
def film():
    """A looping clip with keys, so that any slip in time shows."""
    clip = {"media": numbered_video("a.mp4", 9), "in": 1, "end": "loop", "speed": 1.5}
    keys = {"blend/opacity": [[0, 0.6, "ease_in"], [17, 1]]}
    with Player(write_show({"a": {"clip": clip, "layer": {"start": 2, "duration": 18}, "keys": keys}})) as player:
        yield player


def test_an_edit_shows_on_the_next_frame_and_is_undone():
    with Player(write_show({"a": {"solid": {}}})) as player:
        reply = player.patch({"a": {"blend": {"opacity": 0.2, "mod": 1}}})
        assert reply["warnings"] == ['a/blend/mod: unknown field; the nearest is "mode"']
        assert red_of(player) == 51
        player.post("undo")
        assert red_of(player) == 255
        player.post("redo")
        player.patch({"a": {"blend": {"opacity": None}, "route": {"to": "nowhere"}}})
        assert red_of(player) == 0
        player.patch({"a": {"route": {"to": ""}}})
        assert red_of(player) == 255


def test_a_clip_added_live_plays_and_a_missing_one_only_warns():
    with Player(write_show({})) as player:
        player.patch(
            {"a": {"clip": {"media": numbered_video("a.mp4", 40), "in": 33}}, "b": {"clip": {"media": "gone.mov"}}}
        )
        wait_for(lambda: frame_numbers([player.view()]) == [33])
        wait_for(lambda: "warning: b/clip/media: gone.mov" in player.log)


def test_a_drag_is_drawn_but_not_kept():
    with Player(write_show({"a": {"solid": {}}})) as player:
        player.patch({"a": {"blend": {"opacity": 0.4}}}, "?transient&author=hand")
        assert red_of(player) == 102
        assert player.get("entities?set")["a"] == {"solid": {}}
        assert not Path("a.scrim.journal").exists()
        player.call("DELETE", "transient?author=hand")
        assert red_of(player) == 255


def test_saving_writes_only_what_was_set_in_one_order():
    entities = {"z": {"solid": {"sheen": 1.0, "color": "#ff0000"}, "acme.x": 5}, "é\n": {}}
    Path("a.scrim").write_text(json.dumps({"notes": [1], "entities": entities, "scrim": 1}))
    with Player("a.scrim") as player:
        player.patch({"b": {"layer": {"start": 3.0, "section": "Locked"}, "blend": {"opacity": 0.1}}})
        player.post("save")
    assert Path("a.scrim").read_text().splitlines() == [
        "{",
        '  "scrim": 1,',
        '  "notes": [1],',
        '  "entities": {',
        '    "b": {',
        '      "blend": {"opacity": 0.1},',
        '      "layer": {"section": "locked", "start": 3}',
        "    },",
        '    "z": {',
        '      "acme.x": 5,',
        '      "solid": {"color": "#ff0000", "sheen": 1.0}',
        "    },",
        '    "é\\n": {}',
        "  }",
        "}",
    ]


def test_a_split_changes_no_frame(film):
    before = saved_frames(film)
    assert film.post("edit/split", {"id": "a", "frame": 9})["ids"] == {"a": "a-2"}
    assert np.array_equal(saved_frames(film), before)
    assert "cannot be split at 9" in film.request("POST", "edit/split", {"id": "a", "frame": 9})[1]["error"]
    film.post("undo")
    assert "a-2" not in film.get("entities")


def test_a_trim_leaves_the_rest_in_place(film):
    before = saved_frames(film)
    film.post("edit/trim", {"id": "a", "start": 7, "end": 15})
    after = saved_frames(film)
    assert np.array_equal(after[7:], before[7:15])
    assert not after[:7, ..., :3].any()


@pytest.mark.parametrize("starts", [(4, 9, 7, 7), (6, 2, 2)])
def test_a_dragged_trim_ends_as_the_same_trim_made_at_once(film, starts):
    film.post("edit/trim", {"id": "a", "start": starts[-1]})
    at_once = film.get("entities")["a"]
    film.request("POST", "undo")  # there is nothing to undo if it started there
    for start in starts[:-1]:
        film.post("edit/trim?transient", {"id": "a", "start": start})
    assert film.get("entities")["a"] == at_once
    film.post("edit/trim", {"id": "a", "start": starts[-1]})
    assert film.get("entities")["a"] == at_once


def test_move_duplicate_and_delete(film):
    before = saved_frames(film)[2:]
    film.patch({"b": {"break": {"frame": 20}}})
    film.post("edit/move", {"ids": ["a", "b"], "by": -2, "tracks": 3})
    assert film.post("edit/duplicate", {"ids": ["a", "b"], "at": 18})["ids"] == {"a": "a-2", "b": "b-2"}
    entities = film.get("entities")
    assert (entities["a-2"]["layer"]["track"], entities["b-2"]["break"]["frame"]) == (3, 36)
    film.post("edit/delete", {"ids": ["b", "b-2"]})
    assert np.array_equal(saved_frames(film), np.concatenate([before, before]))


def test_a_paste_into_a_show_in_another_folder_finds_its_media(film):
    Path("tour").mkdir()
    with Player(write_show({}, name="tour/b.scrim")) as other:
        other.post("edit/paste", {**film.post("edit/copy", {"ids": ["a"]}), "at": 0})
        other.post("save")
    assert np.array_equal(render_file("tour/b.scrim"), saved_frames(film)[2:])


def test_a_rename_takes_every_reference_along():
    with Player(
        write_show({"a": {"solid": {}, "route": {"to": "wall"}}, "out": {"output": {"screen": "wall"}}})
    ) as player:
        player.post("edit/rename", {"id": "wall", "to": "cyc"})
        assert player.view("out").min() == 255
        for wrong, said in (
            ({"id": "cyc", "to": "a"}, "already"),
            ({"id": "show", "to": "b"}, "itself"),
            ({"id": "a", "too": "b"}, '"to"'),
        ):
            assert said in player.request("POST", "edit/rename", wrong)[1]["error"]


def test_a_file_changed_by_hand_is_one_undoable_patch():
    with Player(write_show({"a": {"solid": {}}})) as player:
        write_show({"b": {"solid": {"color": [0.2, 0, 0]}}})
        wait_for(lambda: red_of(player) == 51)
        player.post("undo")
        assert player.get("entities?set")["a"] == {"solid": {}}
        player.kill()
    with Player("a.scrim") as player:
        assert red_of(player) == 255


def test_a_broken_file_or_unsaved_edits_keep_the_running_show():
    with Player(write_show({"a": {"solid": {}}})) as player:
        Path("a.scrim").write_text("{oops")
        wait_for(lambda: "stays as it is: a.scrim:1:5" in player.log)
        write_show({"a": {"solid": {}, "blend": {"opacity": 2}}})
        wait_for(lambda: "stays as it is: a/blend/opacity" in player.log)
        player.patch({"mine": {}})
        write_show({"theirs": {}})
        wait_for(lambda: "it has unsaved edits" in player.log)
        assert red_of(player) == 255
        assert "changed by something else" in player.post("save")["warnings"][0]
    assert "theirs" in Path("a.scrim.backups/000001.scrim").read_text()
    assert "mine" in Path("a.scrim").read_text()


def test_a_template_file_is_followed_and_a_broken_one_is_not():
    def write_template(red):
        Path("t.json").write_text(
            json.dumps({"scrim": 1, "templates": {"t": {"solid": {"color": [red, 0, 0]}, "blend": {"opacity": 0.1}}}})
        )

    write_template(1)
    instance = {"from": {"template": "t"}, "blend": {"opacity": 1}}
    with Player(write_show({"show": {"templates": {"files": ["t.json"]}}, "a": instance})) as player:
        write_template(0.4)
        wait_for(lambda: red_of(player) == 102)
        write_template("red")
        wait_for(lambda: "the last good ones stay: t.json: t/solid/color" in player.log)
        assert player.get("entities")["a"]["solid"]["color"] == [0.4, 0, 0, 1]
        assert player.get("entities?set")["a"] == instance
    assert "t.json: t/solid/color" in scrim("check", "a.scrim", expect=1).stderr
