"""Whatever a release stored opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from kit import ROOT, Player, assert_close, frame_numbers, numbered_video, render_file, scrim


@pytest.fixture
def version_1():
    shutil.copytree(ROOT / "tests/formats/1", ".", dirs_exist_ok=True)
    numbered_video("film.mov", 6, "30000/1001")


def test_a_version_1_show_draws_what_it_did(version_1):
    frames = render_file("show.scrim")
    assert len(frames) == 8
    assert_close(frames[:4, 0, 0, :3], [[0, 0, 51], [64, 0, 51], [255, 0, 51], [255, 0, 51]], 1)
    assert_close(frames[3, 0, 63, :3], [0, 0, 51], 1)
    assert_close(frames[4, 63, 0, :3], [128, 0, 26], 3)
    assert frame_numbers(frames[5:]) == [1, 2, 2]


def test_a_version_1_show_keeps_every_value(version_1):
    dumped = json.loads(scrim("dump", "show.scrim").stdout)["entities"]
    for name, components in json.loads(Path("show.scrim").read_text())["entities"].items():
        for component, fields in components.items():
            for field, value in fields.items():
                got = dumped[name][component][field]
                assert (got[: len(value)] if isinstance(value, list) else got) == value


def test_a_version_1_journal_comes_back(version_1):
    with Player("show.scrim") as player:
        entities = player.get("entities?set")
        assert "recovered 2 unsaved edits" in player.log
        assert "has changed since" not in player.log
    assert entities["film"]["route"] == {"to": "cyc"}
    assert entities["late"] == {"solid": {}, "layer": {"start": 9}}
    assert "titles" not in entities
    assert entities["tint"]["blend"] == {"z": 2}


def test_a_version_1_bake_plays_and_is_still_fresh(version_1):
    assert "warning" not in scrim("check", "physics.scrim").stderr
    frames = render_file("physics.scrim", "--view", "lamp")
    tops = frames[:, :, 32, 0].argmax(axis=1)
    assert_close(tops[[0, 5, 9]], [4, 12, 18], 1)
