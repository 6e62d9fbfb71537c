"""Opening up and taking out time."""

import numpy as np
import pytest

from kit import Player, numbered_video, render_file, wait_for, write_show


def solid(start, duration=None, keys=None, **layer):
    entity = {"solid": {}, "layer": {"start": start, **({"duration": duration} if duration else {}), **layer}}
    return {**entity, "keys": {"blend/opacity": keys}} if keys else entity


def spans(player):
    layers = {id: each["layer"] for id, each in player.get("entities?set").items() if "layer" in each}
    return {id: (layer["start"], layer.get("duration")) for id, layer in layers.items()}


@pytest.fixture
def show():
    entities = {
        "before": solid(0, 20),
        "over": solid(5, 45, [[0, 0], [5, 1], [40, 1, "ease_in"], [45, 0]]),
        "inside": solid(22, 6),
        "late": solid(25, 15, [[0, 0], [10, 1]]),
        "section": solid(10),
        "wait": {"break": {"frame": 60, "fade": 5}, "cue": {"number": "2", "frame": 60}},
        "call": {"cue": {"number": "1", "frame": 24}},
        "again": {"when.frame": {"frame": 55}, "do.seek": {"frame": 26}},
        "truss": {"prop": {}, "keys": {"transform/position/y": [[40, 1], [0, 0]]}},
        "titles": {"timeline": {"duration": 100}, "keys": {"mixer/gain": [[50, 0]]}},
        "title": solid(30, 10, timeline="titles"),
    }
    with Player(write_show(entities)) as player:
        yield player


def test_an_insert_moves_what_follows_and_lengthens_what_spans_it_in_one_step(show):
    original = show.get("entities?set")
    show.post("edit/ripple_insert", {"at": 20, "frames": 100})
    assert spans(show) == {
        "before": (0, 20),
        "over": (5, 145),
        "inside": (122, 6),
        "late": (125, 15),
        "section": (10, None),
        "title": (30, 10),
    }
    now = show.get("entities?set")
    assert now["over"]["keys"]["blend/opacity"] == [[0, 0], [5, 1], [140, 1, "ease_in"], [145, 0]]
    assert now["late"]["keys"] == original["late"]["keys"]
    assert now["wait"] == {"break": {"frame": 160, "fade": 5}, "cue": {"number": "2", "frame": 160}}
    assert now["again"] == {"when.frame": {"frame": 155}, "do.seek": {"frame": 126}}
    assert now["truss"]["keys"]["transform/position/y"] == [[0, 0], [140, 1]]
    assert now["titles"] == original["titles"]
    show.post("undo")
    assert show.get("entities?set") == original


def test_a_ripple_of_another_timeline_leaves_the_show_alone(show):
    original = show.get("entities?set")
    show.post("edit/ripple_insert", {"at": 0, "frames": 7, "timeline": "titles"})
    moved = {"title": solid(37, 10, timeline="titles"), "titles": {"timeline": {"duration": 107}}}
    moved["titles"]["keys"] = {"mixer/gain": [[57, 0]]}
    assert show.get("entities?set") == {**original, **moved}


def test_deleting_time_deletes_what_is_inside_and_trims_what_is_partly(show):
    reply = show.post("edit/ripple_delete", {"at": 18, "frames": 12})
    assert (reply["frames"], sorted(reply["deleted"])) == (12, ["call", "inside"])
    assert spans(show) == {
        "before": (0, 18),
        "over": (5, 33),
        "late": (18, 10),
        "section": (10, None),
        "title": (30, 10),
    }
    now = show.get("entities?set")
    assert now["late"]["keys"]["blend/opacity"] == [[-5, 0], [5, 1]]
    assert now["over"]["keys"]["blend/opacity"] == [[0, 0], [5, 1], [28, 1, "ease_in"], [33, 0]]
    assert now["again"] == {"when.frame": {"frame": 43}, "do.seek": {"frame": 18}}


def test_the_frames_of_a_condition_move_like_a_layer(show):
    given = {"a": {"from": 20, "to": 30}, "b": {"to": 20}, "c": {"from": 10}, "d": {"to": 40, "timeline": "titles"}}
    show.patch({id: {"if": each} for id, each in given.items()})

    def conditions():
        return {id: each["if"] for id, each in show.get("entities?set").items() if "if" in each}

    show.post("edit/ripple_insert", {"at": 20, "frames": 100})
    assert conditions() == {**given, "a": {"from": 120, "to": 130}}
    show.post("edit/ripple_delete", {"at": 5, "frames": 200})
    assert conditions() == {**given, "a": {"from": 5, "to": 6}, "b": {"to": 5}, "c": {"from": 5}}


def test_a_layer_whose_break_is_taken_out_keeps_its_end(show):
    assert show.post("edit/ripple_delete", {"at": 58, "frames": 5})["deleted"] == ["wait"]
    assert spans(show)["section"] == (10, 48)


def test_deleting_layers_takes_out_only_the_time_that_no_other_has_a_part_in(show):
    reply = show.post("edit/ripple_delete", {"ids": ["inside"]})
    assert (reply["frames"], reply["deleted"]) == (3, ["inside"])
    assert spans(show) == {
        "before": (0, 20),
        "over": (5, 42),
        "late": (22, 15),
        "section": (10, None),
        "title": (30, 10),
    }
    assert show.get("entities?set")["call"]["cue"]["frame"] == 22


def test_what_follows_a_deleted_stretch_looks_as_it_did():
    clip = {"media": numbered_video("a.mp4", 20)}
    entities = {
        "a": {"clip": clip, "layer": {"start": 4}, "chain": {"nodes": ["fx"]}},
        "fx": {"fx.invert": {}, "keys": {"fx.invert/amount": [[0, 0], [19, 0.3]]}},
    }
    with Player(write_show(entities)) as player:
        before = render_file("a.scrim")
        wait_for(lambda: player.get("status")["duration"] == 24)
        player.post("edit/ripple_delete", {"at": 2, "frames": 7})
        player.post("save")
    assert np.array_equal(render_file("a.scrim"), np.concatenate([before[:2], before[9:]]))


def test_a_wrong_ripple_is_refused_with_the_reason(show):
    original = show.get("entities?set")
    for name, arguments, reason in [
        ("insert", {"at": 3}, '"frames", as a whole number'),
        ("insert", {"at": -1, "frames": 2}, '"at" must be 0 or more'),
        ("insert", {"at": 3, "frames": 2, "timeline": "over"}, "over"),
        ("insert", {"at": 3, "frames": 2, "timeline": 5}, '"timeline", as text'),
        ("insert", {"at": 3, "frames": 1e10}, "must be"),
        ("delete", {"at": 3, "frames": 0}, '"frames" 1 or more'),
        ("delete", {"ids": ["over"], "at": 3}, "either"),
        ("delete", {"ids": ["over", "title"]}, "another timeline"),
        ("delete", {"ids": ["wait"]}, "is a layer"),
    ]:
        code, reply = show.request("POST", f"edit/ripple_{name}", arguments)
        assert code == 400, arguments
        assert reason in reply["error"]
    assert show.get("entities?set") == original
