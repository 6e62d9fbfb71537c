"""The live link, through the C client."""

import json
import os
from pathlib import Path

import pytest

from kit import Player, assert_close, scrim, wait_for, write_show
from link_kit import CREATED, DESTROYED, PENDING, PROPERTY, STATE, TRANSFORMED, Cable, RefusedError

RED = {"solid": {"color": "#ff0000"}, "layer": {"duration": 1000}}


@pytest.fixture
def show():
    with Player(write_show({"red": RED, "box": {"prop": {}}})) as player:
        yield player


@pytest.mark.threads
def test_an_edit_shows_at_once_and_reaches_other_peers_and_the_picture(show, join):
    a, b = join(show), join(show, wait=False)
    assert b.changes() == dict.fromkeys(["show", "wall", "red", "box"], CREATED)
    ticket = a.set("red/solid/color", "#00ff00")
    assert a.get("red/solid/color") == [0, 1, 0, 1]
    assert a.records() == [["red", PROPERTY, None, True]]
    with pytest.raises(RefusedError) as early:
        a.call("reply", ticket)
    assert early.value.code == PENDING
    assert a.changes() == {}
    assert a.call("reply", ticket) == {}
    assert b.get("red/solid/color") == [1, 0, 0, 1]
    assert b.sync().records() == [["red", PROPERTY, None, False]]
    assert b.read("entities") == show.get("entities")
    assert b.read("set") == show.get("entities?set")
    assert b.read("schema") == show.get("schema")
    assert b.read("ids", "transform") == ["box", "red", "wall"]
    assert_close(show.view()[5, 5], [0, 255, 0, 255])


def test_a_peer_fills_in_defaults_and_short_forms_as_the_server_does(show, join):
    a = join(show)
    names = [name for name in a.read("schema")["components"] if name != "output"]
    for name in names:
        a.send("merge", {f"one {name}": {name: {}}}, transient=True)
    short = {"solid": {"color": [1, 0.5, 0]}, "transform": {"scale": [2, 3], "parent": ""}, "blend": {"mode": "ADD"}}
    short["keys"] = {"blend/opacity": [[0, 0], [10, 1]]}
    a.do("merge", {"short": short, "line": {"timeline": {"fps": 29.97}}, "tint": {"solid": {"color": "#33669980"}}})
    assert len(a.read("ids")) > len(names) / 2
    theirs = show.get("entities")
    assert {name: each for name, each in a.read("entities").items() if each != theirs[name]} == {}


def test_changes_between_polls_are_one_record_for_each_entity(show, join):
    a, b = join(show), join(show)
    for x in range(1000):
        a.set("box/transform/position", [x, 0], transient=True)
    a.send("merge", {"brief": {"prop": {}}, "new": {"prop": {}}, "red": {"blend": {"opacity": 0.5}}})
    a.send("delete", {"ids": ["brief"]})
    a.set("new/transform/scale", [2, 2, 2])
    expected = {"box": TRANSFORMED, "brief": CREATED | DESTROYED, "new": CREATED, "red": PROPERTY}
    assert a.changes() == expected
    assert b.changes() == expected
    assert b.get("box/transform/position") == [999, 0, 0]
    a.do("merge", {"red": {"keys": {}}})
    assert b.changes() == {"red": STATE | PROPERTY}


def test_a_rename_and_a_reused_id_can_be_told_apart(show, join):
    b = join(show)
    odd = 'a\t"b"\né'
    show.post("edit/rename", {"id": "box", "to": "crate"})
    show.post("edit/rename", {"id": "crate", "to": odd})
    assert b.sync().records() == [[odd, STATE, "box", False]]
    show.patch({"red": None})
    show.patch({"red": RED})
    assert [record[:2] for record in b.sync().records()] == [["red", DESTROYED], ["red", CREATED]]


def test_a_refused_edit_is_rolled_back_with_its_reason(show, join):
    a = join(show)
    a.set("red/blend/opacity", 7)
    a.set("red/blend/z", 3)
    a.send("merge", {"bad": {"blend": {"opacity": "x"}}})
    a.set("bad/blend/opacity", 1)
    assert a.get("red/blend/opacity") == 7
    a.records()
    assert a.changes() == {"red": PROPERTY, "bad": DESTROYED}
    assert a.read("set", "red")["blend"] == {"z": 3}
    first, _, third = a.call("errors")
    assert "red/blend/opacity" in first
    assert '"bad" was not created' in third
    with pytest.raises(RefusedError, match='no entity "nothing"'):
        a.set("nothing/blend/z", 1)
    with pytest.raises(RefusedError, match='no request "fly"'):
        a.do("fly")
    assert a.call("errors") == []


@pytest.mark.parametrize("reused", [False, True])
def test_an_edit_of_what_another_has_deleted_is_refused(show, join, reused):
    a = join(show)
    show.patch({"red": None})
    if reused:
        show.patch({"red": RED})
    before = show.get("entities")
    a.send("move", {"ids": ["red"], "by": 5})
    a.set("red/blend/opacity", 0.5)
    a.send("navigate", {"camera": "red", "zoom": 2})
    a.send("drag", {"grip": {"ids": ["red"]}, "to": [0, 0]})
    a.send("duplicate", {"ids": ["box"], "onto": "red"})
    a.send("delete", {"ids": ["red"]})
    assert a.sync().call("errors") == ['the entity "red" has been deleted'] * 6
    assert a.read("entities") == show.get("entities") == before


def test_each_peer_undoes_its_own_edits_also_after_reconnecting(show, join):
    with Cable(show.port) as cable:
        a, b = join(cable), join(show)
        a.set("red/blend/opacity", 0.5, group="fade")
        a.set("red/blend/opacity", 0.25, group="fade")
        a.sync()
        b.do("merge", {"red": {"blend": {"z": 4}}})
        cable.cut()
        wait_for(lambda: a.sync().read("connection")["joins"] == 2)
        a.do("undo")
        assert b.sync().read("set", "red")["blend"] == {"z": 4}
        a.do("redo")
        assert a.get("red/blend/opacity") == 0.25


@pytest.mark.threads
def test_transient_values_entities_and_streams_go_with_their_peer(show, join):
    a, b = join(show), join(show)
    before = show.get("entities")
    a.do("merge", {"ghost": {"prop": {}}, "red": {"blend": {"opacity": 0.5}}}, transient=True)
    a.call("stream", "box", 3, "nothing", 1, "show", 1)
    a.sync()
    assert b.changes() == {"ghost": CREATED, "red": PROPERTY, "box": TRANSFORMED}
    assert b.read("entities") == show.get("entities")
    assert b.read("set") == show.get("entities?set")
    a.close()
    wait_for(lambda: show.get("entities") == before)
    assert b.changes() == {"ghost": DESTROYED, "red": PROPERTY, "box": TRANSFORMED}
    assert b.read("entities") == before


def test_streamed_transforms_are_drawn_until_a_lasting_edit_takes_their_place(show, join):
    a = join(show)
    a.call("stream", "red", 1)
    assert a.sync().records() == [["red", TRANSFORMED, None, True]]
    assert_close(show.view()[32, [8, 56], 0], [0, 255])
    show.patch({"red": {"transform": {"position": [-1, 0]}}})
    late = join(show)
    assert late.call("x", "red") == 1
    assert show.get("entities")["red"]["transform"]["position"] == [1, 0, 0]
    a.set("red/transform/position", [0.5, 0])
    assert a.sync().call("x", "red") == late.sync().call("x", "red") == 0.5
    with pytest.raises(RefusedError, match=r"red/transform.*finite"):
        a.call("stream", "red", "nan")


def test_hand_edits_templates_and_deletion_rules_reach_peers(join):
    def replace(name, value):
        Path("next").write_text(json.dumps(value))
        os.replace("next", name)

    replace("t.json", {"scrim": 1, "templates": {"dim": {"blend": {"opacity": 0.5}}}})
    entities = {"show": {"templates": {"files": ["t.json"]}}, "red": {**RED, "from": {"template": "dim"}}}
    entities |= {
        "up": {"prop": {}, "transform": {"position": [1, 0, 0]}},
        "kid": {"prop": {}, "transform": {"parent": "up"}},
    }
    with Player(write_show(entities)) as show:
        a = join(show)
        assert a.get("red/blend/opacity") == 0.5
        replace("t.json", {"scrim": 1, "templates": {"dim": {"blend": {"opacity": 0.125}}}})
        assert wait_for(a.changes) == {"red": PROPERTY}
        assert a.get("red/blend/opacity") == 0.125
        saved = json.loads(Path("a.scrim").read_text())
        saved["entities"]["typed"] = {"prop": {}}
        replace("a.scrim", saved)
        assert wait_for(a.changes) == {"typed": CREATED}
        a.send("delete", {"ids": ["up"]})
        assert a.changes() == {"up": DESTROYED, "kid": TRANSFORMED}
        assert a.call("x", "kid") == 1


def test_named_edits_commands_overrides_and_saving(show, join):
    a = join(show)
    assert a.do("split", {"id": "red", "frame": 10})["ids"] == {"red": "red-2"}
    assert a.get("red-2/layer/start") == 10
    assert "unknown component" in a.do("merge", {"red": {"blendd": {}}})["warnings"][0]
    assert a.do("command", {"name": "seek", "argument": 5})["frame"] == 5
    assert a.do("status")["state"] == "paused"
    a.do("override", {"address": "red/solid/color", "value": "#0000ff"})
    assert_close(show.view()[5, 5], [0, 0, 255, 255])
    a.do("override")
    assert_close(show.view()[5, 5], [255, 0, 0, 255])
    with pytest.raises(RefusedError, match='"timeline" must be text'):
        a.do("status", {"timeline": 3})
    a.do("save")
    assert "red-2" in json.loads(scrim("dump", "a.scrim").stdout)["entities"]


def test_a_peer_follows_a_restarted_server_and_hears_only_of_what_differs(join):
    with Player(write_show({"red": RED, "box": {"prop": {}}, "same": {"prop": {}}})) as show, Cable(show.port) as cable:
        a = join(cable)
        cable.cut(stay_unplugged=True)
        show.kill()
        with pytest.raises(RefusedError):
            wait_for(lambda: not a.call("update", 100))
        with pytest.raises(RefusedError, match="not connected"):
            a.set("red/blend/z", 1)
        assert a.get("red/layer/duration") == 1000
        entities = {"new": {"prop": {}}, "same": {"prop": {}}, "red": {**RED, "layer": {"duration": 9}}}
        with Player(write_show(entities, name="b.scrim")) as second:
            cable.target, cable.plugged = second.port, True
            assert a.changes() == {"new": CREATED, "box": DESTROYED, "red": PROPERTY}
            a.do("merge", {"same": {"transform": {"scale": [2, 2, 2]}}})
            assert a.read("entities") == second.get("entities")


FOG = {
    "name": "acme.fog",
    "help": "Haze.",
    "fields": {
        "density": {"type": "number", "default": 0.5, "min": 0, "max": 1, "live": True},
        "drift": {"type": "number", "length": 3},
        "tint": {"type": "color", "default": "#ffffff"},
        "kind": {"type": "choice", "choices": ["low", "haze"]},
        "near": {"type": "list", "items": {"type": "reference"}},
    },
}


def test_a_declared_component_is_typed_kept_and_known_to_later_peers(join):
    with Player(write_show({"box": {"prop": {}}, "it": {}})) as show:
        a = join(show)
        a.send("declare", FOG)
        a.do("merge", {"it": {"acme.fog": {"kind": "haze", "near": ["box"]}}})
        a.do("declare", FOG)
        a.do("rename", {"id": "box", "to": "crate"})
        with pytest.raises(RefusedError, match=r"it/acme\.fog/density"):
            a.do("merge", {"it": {"acme.fog": {"density": 2}}})
        a.do("declare", {**FOG, "fields": {**FOG["fields"], "on": {"type": "bool"}}})
        fog = {"density": 0.5, "drift": [0, 0, 0], "tint": [1, 1, 1, 1], "kind": "haze", "near": ["crate"], "on": False}
        assert a.get("it/acme.fog") == fog
    with Player("a.scrim") as show:  # from the journal
        late = join(show)
        assert late.get("it/acme.fog") == fog
        assert late.read("entities") == show.get("entities")
        late.do("save")
    dumped = scrim("dump", "a.scrim")
    assert (json.loads(dumped.stdout)["entities"]["it"]["acme.fog"], dumped.stderr) == (fog, "")


def test_a_wrong_declaration_is_refused_and_changes_nothing(show, join):
    a = join(show)
    a.do("declare", FOG)
    a.do("merge", {"box": {"acme.fog": {"kind": "haze"}}})
    before = show.get("schema"), show.get("entities")
    for table, reason in [
        ({"name": "blend"}, "cannot be declared"),
        ({"name": "muncher"}, "cannot be declared"),
        ({"name": "a/b"}, "'/'"),
        ({"name": ""}, "no name"),
        ({"fields": {}}, '"name"'),
        ({"name": "x", "fields": {"f": {"type": "numbr"}}}, 'nearest is "number"'),
        ({"name": "x", "fields": {"f": {"type": "number", "mx": 1}}}, "mx"),
        ({"name": "x", "fields": {"f": {"type": "text", "length": 2}}}, "length"),
        ({"name": "x", "fields": {"f": {"type": "bool", "default": "no"}}}, "default"),
        ({"name": "x", "fields": {"f": {"type": "list"}}}, "items"),
        ({"name": "acme.fog", "fields": {"kind": {"type": "integer"}}}, r"box/acme\.fog/kind"),
    ]:
        with pytest.raises(RefusedError, match=reason):
            a.do("declare", table)
    assert show.request("PATCH", "entities", {"show": {"declared": {"x": {"fields": 3}}}})[0] == 400
    assert (show.get("schema"), show.get("entities")) == before
