"""Re-parenting, and the geometry that the editor asks for."""

import numpy as np
import pytest

from kit import Player, write_show

STAGE = {
    "wall": {
        "screen": {"resolution": [16, 16], "size": [4, 1]},
        "transform": {"position": [1, 2, 0], "rotation": [0, 90, 0]},
    },
    "truss": {"transform": {"position": [0, 5, 0], "rotation": [0, 90, 0], "scale": [2, 2, 2]}},
    "squashed": {"transform": {"rotation": [0, 45, 0], "scale": [3, 1, 1]}},
    "crate": {"prop": {}, "transform": {"position": [2, 1, 0]}},
    "flown": {"prop": {}, "keys": {"transform/position/y": [[0, 0], [9, 1]]}},
    "eye": {"camera": {"resolution": [200, 100], "fov": 90}, "transform": {"position": [0, 1, 10]}},
    "lamp": {
        "projector": {"resolution": [100, 100], "throw": 1, "shift": [0, 0.5]},
        "transform": {"position": [0, 0, 4]},
    },
    "red": {"solid": {}},
}


@pytest.fixture
def player():
    with Player(write_show(STAGE)) as running:
        yield running


def pose(player, name):
    return player.get("entities")[name]["transform"]


def test_what_is_given_another_parent_stays_where_it_stands(player):
    before = pose(player, "crate")
    assert player.post("edit/reparent", {"ids": ["crate", "flown"], "to": "truss"})["animated"] == ["flown"]
    fixed = pose(player, "crate")
    assert fixed["parent"] == "truss"
    assert np.allclose(
        [fixed[part] for part in ("position", "rotation", "scale")], [[0, -2, 1], [0, -90, 0], [0.5] * 3]
    )
    player.post("edit/reparent", {"ids": ["crate"], "to": None})
    assert pose(player, "crate") == before
    player.post("undo")
    assert pose(player, "crate") == fixed


def test_a_parent_that_cannot_be_is_refused_with_the_reason(player):
    player.post("edit/reparent", {"ids": ["crate"], "to": "truss"})
    before = player.get("entities")
    for arguments, says in [
        ({"ids": ["flown", "truss"], "to": "crate"}, "which moves with it"),
        ({"ids": ["crate"], "to": "crate"}, "which moves with it"),
        ({"ids": ["crate"], "to": "squashed"}, "cannot keep its shape"),
        ({"ids": ["red"], "to": "truss"}, "on the stage"),
        ({"ids": ["crate"], "to": "nobody"}, "on the stage"),
        ({"ids": ["crate"]}, "it needs"),
    ]:
        code, reply = player.request("POST", "edit/reparent", arguments)[:2]
        assert code == 400 and says in str(reply)
    assert player.get("entities") == before


def test_the_editor_is_told_where_things_are_seen_from_and_land(player):
    def ask(question, **body):
        return player.post(f"editor/stage/{question}", body)

    assert ask("focus", camera="eye")["point"] == [0, 1, 0]
    facing = ask("facing", ids=["truss", "wall"])
    assert np.allclose([facing["position"], facing["rotation"]], [[7, 2, 0], [0, 90, 0]], atol=1e-4)
    assert np.allclose([facing["distance"], *facing["size"]], [6, 4, 1], atol=1e-4)

    through = ask("through", camera="eye", id="lamp")
    assert through["position"] == [0, 0, 4]
    assert np.allclose(through["rotation"], [np.degrees(np.arctan(0.5)), 0, 0])
    assert through["fov"] == pytest.approx(90)

    points = [[0, 2, 0], [0, 0, 20]]
    assert ask("pixels", view="lamp", points=points)["pixels"] == [[50, 50], None]
    assert ask("pixels", view="eye", points=points)["pixels"] == [pytest.approx([100, 40]), None]
    for question in "focus", "through", "facing", "nothing":
        assert player.request("POST", f"editor/stage/{question}", {"camera": "wall", "ids": ["red"]})[0] == 404
