"""What the server tells the editor about fields: their values now, and what they can be set to."""

import json
from pathlib import Path

from kit import Player, scrim, write_show

FADE = {"solid": {}, "layer": {"start": 10}, "keys": {"blend/opacity": [[0, 0], [20, 1]]}}


def live(player, *ids):
    return player.post("editor/live", {"ids": ids})


def test_the_schema_says_where_a_component_fits():
    tables = json.loads(scrim("schema").stdout)["components"]
    assert tables["panic"]["show_only"]
    assert tables["calibrating"]["transient_only"]
    assert not {"show_only", "transient_only", "presets"} & set(tables["blend"])
    assert tables["animate"]["presets"] == {"layer": {"section": "locked"}}
    assert [name for name, field in tables["transform"]["fields"].items() if field.get("flat")] == ["position", "scale"]


def test_live_values_are_those_that_keys_and_moves_have_changed():
    move = {"animate": {"target": "wall"}, "keys": {"transform/position/x": [[0, 0], [30, 6]]}}
    title = {"text": {}, "keys": {"text/text": [[0, "one"], [15, "two"]]}}
    with Player(write_show({"fade": FADE, "move": move, "title": title})) as player:
        player.post("seek/15")
        now = live(player, "fade", "wall", "move", "title", "fade", "nobody", 7)
        assert now["fade"] == {
            "values": {"blend/opacity": 0.25},
            "overridden": [],
            "implied": {"layer/duration": 250},
            "frame": 5,
        }
        assert now["wall"]["values"] == now["move"]["values"] == {"transform/position": [3, 0, 0]}
        assert now["title"]["values"] == {"text/text": "two"}
        assert set(now) == {"fade", "wall", "move", "title"}
        assert live(player, "show")["show"]["implied"] == {"timeline/duration": 260}
        for wrong in ({}, {"ids": "fade"}, {"ids": ["fade"] * 301}):
            assert player.request("POST", "editor/live", wrong) == (
                400,
                {"error": 'it needs "ids", as a list of at most 300'},
            )


def test_the_choices_are_the_templates_the_fonts_and_the_inputs_of_each_effect():
    looks = {"dim": {"blend": {"opacity": 0.3}}, "glow": {"from": {"template": "dim"}, "blend": {"mode": "add"}}}
    Path("looks.json").write_text(json.dumps({"scrim": 1, "templates": looks}))
    with Player(write_show({})) as player:
        assert player.get("editor/templates") == {}
        player.patch({"show": {"templates": {"files": ["looks.json"]}}})
        assert player.get("editor/templates")["glow"]["blend"] == {"opacity": 0.3, "mode": "add"}
        assert "DejaVu Sans" in player.get("editor/fonts")
        inputs = player.get("editor/effect-inputs")
        assert (inputs["fx.blur"], inputs["fx.mix"], inputs["fx.image"]) == (["in"], ["a", "b"], [])
        assert "solid" not in inputs
