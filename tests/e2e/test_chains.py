"""Chains of effects in files, and how they follow edits."""

import json
from pathlib import Path

import numpy as np
import pytest

from kit import Player, assert_close, frame_numbers, numbered_video, render_file, scrim, wait_for, write_show


def layer(nodes, connections=(), **rest):
    return {"solid": {"color": [1, 0, 0]}, "chain": {"nodes": nodes, "connections": list(connections), **rest}}


def complaints(entities, expect):
    return scrim("check", write_show(entities), expect=expect).stderr


def chain_of(player, name="a"):
    return player.get("entities")[name]["chain"]


def ids(player):
    return sorted(set(player.get("entities")) - {"show", "wall"})


@pytest.fixture
def graph():
    """The picture and its blurred negative, mixed and then dimmed."""
    wires = [[None, "not", "in"], ["not", "soft"], ["soft", "mix", "b"], [None, "mix", "a"], ["mix", "dim", "in"]]
    nodes = {"not": {"fx.invert": {}}, "soft": {"fx.blur": {"radius": 1}}, "mix": {"fx.mix": {"amount": 0.25}}}
    nodes["dim"] = {"fx.levels": {"out_white": 0.5}}
    with Player(write_show({"a": layer(list(nodes), wires, output="dim"), **nodes})) as player:
        yield player


def test_what_cannot_work_is_refused_with_its_address():
    nodes = {name: {"fx.invert": {}} for name in "xyz"}
    said = complaints(
        nodes
        | {"a": layer(["x", "y", "z"], [["x", "y"], ["y", "z"], ["z", "y"]]), "b": layer(["x"])}
        | {"c": layer([], [["x", "y", "in", 1], "x", [1, "y"]]), "d": {"fx.blur": {}, "fx.edge": {}}}
        | {"e": {"solid": {}, "fx.blur": {}}, "f": {"fx.image": {"media": "gone.png"}}},
        expect=1,
    )
    assert "a/chain/connections: this makes a cycle: y -> z -> y" in said
    assert '"x" belongs to' in said
    assert "c/chain/connections[0]: must be [from, to, input]" in said
    assert "c/chain/connections[1]: must be [from, to, input]" in said
    assert "c/chain/connections[2][0]: must be an entity's id or null" in said
    assert "d/fx.edge: cannot go with d/fx.blur" in said
    assert "e/effect: cannot go with e/layer" in said
    assert "f/fx.image/media: gone.png" in said


def test_mistakes_that_leave_a_chain_usable_are_warnings():
    wires = [[None, "m", "mak"], [None, "m"], [None, "m", "in"], ["stray", "m", "mask"], ["typo", "m", "mask"], [None]]
    said = complaints(
        {"a": layer(["m"], wires, output="wall"), "m": {"fx.mask": {}}, "stray": {"fx.blur": {}}}, expect=0
    )
    assert 'a/chain/connections[0]: "m" has no input "mak"; the nearest is "mask"' in said
    assert "a/chain/connections[2]: that input has connections[1] already" in said
    assert 'a/chain/connections[3]: "stray" is not among' in said
    assert 'a/chain/connections: there is no entity "typo"' in said
    assert "a/chain/connections[5]: it goes to no node" in said
    assert 'a/chain/output: "wall" is not among' in said
    assert said.count("orphan") == said.count("stray/effect: it is an orphan") == 1


def test_a_bad_edit_changes_nothing_and_a_doubtful_one_is_answered_with_a_warning(graph):
    before = graph.get("entities")
    code, reply = graph.request("PATCH", "entities", {"a": {"chain": {"connections": [["not", "not"]]}}})
    assert (code, reply["error"]) == (400, "a/chain/connections: this makes a cycle: not -> not")
    assert graph.get("entities") == before
    assert "orphan" in graph.patch({"new": {"fx.edge": {}}})["warnings"][0]
    assert 'no input "on"' in graph.patch({"a": {"chain": {"connections": [[None, "dim", "on"]]}}})["warnings"][0]


def test_effects_go_and_come_back_with_their_layer(graph):
    before = graph.get("entities?set")
    for edit in ({"a": None}, {"a": {"chain": None}}):
        assert "warnings" not in graph.patch(edit)
        assert ids(graph) == ["a"] * bool(edit["a"])
        graph.post("undo")
        assert graph.get("entities?set") == before
        assert_close(graph.view()[0, 0, :3], [96, 32, 32])


def test_taking_a_node_out_closes_the_gap(graph):
    before = graph.get("entities?set")
    assert "warnings" not in graph.patch({"a": {"chain": {"nodes": ["not", "mix", "dim"]}}})
    assert "soft" not in ids(graph)
    assert ["not", "mix", "b"] in chain_of(graph)["connections"]
    assert "warnings" not in graph.post("edit/delete", {"ids": ["dim", "not"]})
    wires = [[None, "mix", "b"], [None, "mix", "a"]]
    assert chain_of(graph) == {"nodes": ["mix"], "connections": wires, "output": "mix"}
    graph.post("undo")
    graph.post("undo")
    assert graph.get("entities?set") == before


def test_a_side_branch_does_not_come_on_the_screen_when_a_graph_loses_its_end(graph):
    reply = graph.post("edit/delete", {"ids": ["mix", "dim"]})
    assert len(reply["warnings"]) == 2
    assert chain_of(graph) == {"nodes": ["not", "soft"], "connections": [], "output": None}
    assert graph.view()[0, 0].tolist() == [255, 0, 0, 255]


def test_copies_and_new_names_keep_the_wiring(graph):
    picture = graph.view()
    graph.post("edit/rename", {"id": "mix", "to": "blend"})
    assert chain_of(graph)["connections"][2:] == [["soft", "blend", "b"], [None, "blend", "a"], ["blend", "dim", "in"]]
    reply = graph.post("edit/duplicate", {"ids": ["a"]})
    assert "warnings" not in reply
    assert chain_of(graph, "a-2")["connections"][2] == ["soft-2", "blend-2", "b"]
    clipboard = graph.post("edit/copy", {"ids": ["a-2"]})["clipboard"]
    graph.post("edit/delete", {"ids": ["a", "a-2"]})
    assert ids(graph) == []
    graph.post("edit/paste", {"clipboard": clipboard})
    assert ids(graph) == ["a-2", "blend-2", "dim-2", "not-2", "soft-2"]
    assert np.array_equal(graph.view(), picture)


def test_a_copy_of_an_effect_alone_joins_a_chain(graph):
    assert "warnings" not in graph.post("edit/duplicate", {"ids": ["dim"]})
    assert_close(graph.view()[0, 0, :3], [48, 16, 16])
    clipboard = graph.post("edit/copy", {"ids": ["not", "soft"]})["clipboard"]
    graph.patch({"a": None, "b": {"solid": {"color": [0, 0, 1]}}})
    for wrong in ({}, {"onto": "wall"}, {"onto": 1}):
        code, reply = graph.request("POST", "edit/paste", {"clipboard": clipboard, **wrong})
        assert (code, "onto" in reply["error"]) == (400, True)
    graph.post("edit/paste", {"clipboard": clipboard, "onto": "b"})
    assert chain_of(graph, "b")["nodes"] == ["not", "soft"]
    assert graph.view()[0, 0].tolist() == [255, 255, 0, 255]


def test_keys_and_films_stay_where_they_were_when_a_layer_is_split_or_trimmed():
    nodes = {"film": {"fx.image": {"media": numbered_video("a.mp4", 7)}}}
    nodes["not"] = {"fx.invert": {}, "keys": {"fx.invert/amount": [[0, 0], [12, 0.4]]}}
    path = write_show({"a": layer(list(nodes)) | {"layer": {"start": 3, "duration": 12}}, **nodes})
    before = render_file(path)
    assert frame_numbers(before[9:12]) == [6, 0, 1]
    with Player(path) as player:
        player.post("edit/split", {"id": "a", "frame": 8})
        player.post("edit/trim", {"id": "a", "start": 5})
        player.post("save")
    assert_close(render_file(path)[5:], before[5:], 0)


@pytest.mark.threads
def test_a_spawned_layer_has_the_effects_of_its_template():
    Path("t.json").write_text(json.dumps({"scrim": 1, "templates": {"flash": layer(["not"])}}))
    entities = {
        "show": {"timeline": {"duration": 1000}, "templates": {"files": ["t.json"]}},
        "not": {"fx.invert": {}, "keys": {"fx.invert/amount": [[0, 0], [2, 1]]}},
        "fire": {"when.frame": {"frame": 5}, "do.spawn": {"template": "flash"}},
    }
    path = write_show(entities)
    assert "warning" not in scrim("check", path).stderr
    greens = render_file(path, "--frames", "0:10")[:, 0, 0, 1].tolist()
    assert_close(greens[greens.index(255) - 2 :][:4], [0, 128, 255, 255], 1)


def test_a_layer_shows_through_a_clip_that_should_cover_it_but_cannot_be_read():
    first = Path(numbered_video("f0.png", 1, arguments="-pix_fmt rgb24")).read_bytes()
    Path("f1.png").write_bytes(first[:40])
    Path("f2.png").write_bytes(first)
    top = {"clip": {"media": "f%d.png", "in": 1}, "layer": {"track": 1}}
    with Player(write_show({"under": {"solid": {"color": [0, 0, 1]}}, "top": top})) as player:
        wait_for(lambda: "f%d.png" in player.log)
        assert player.view()[0, 0].tolist() == [0, 0, 255, 255]
        player.post("seek/1")
        wait_for(lambda: player.view()[0, 0].tolist() == [0, 0, 0, 255])
