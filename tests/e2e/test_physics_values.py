"""Values over time, as JSON and as CSV."""

from pathlib import Path

import numpy as np
import pytest

from kit import Player, assert_close, scrim, write_show
from rigging_kit import WEIGHT, at, await_bake, crate, flown, read_csv, stage


def baked(entities, frames="0:10"):
    scrim("bake", write_show(stage(entities)), "--frames", frames)
    return "a.scrim"


def test_each_kind_lists_its_values_with_units_and_ratings():
    joints = {
        kind: {"joint": {"kind": kind, "body": f"on {kind}", "rated_load": 7}, **at(9 * place, 9, 0)}
        for place, kind in enumerate(["fixed", "ball", "hinge", "slider"])
    }
    bodies = {f"on {kind}": crate(9 * place, 8, 0) for place, kind in enumerate(joints)}
    with Player(baked(flown(rated_load=500) | joints | bodies | {"post": crate(0, -9, 0, kind="static")})) as player:
        assert "simulation is off" in player.request("GET", "editor/physics/values")[1]["error"]
        listed = player.get("editor/physics/values?bake=bake")
    assert (listed["start"], listed["frames"], listed["fps"]) == (0, 11, 25)

    def of(owner):
        own = [each for each in listed["values"] if each["address"].startswith(f"{owner}/")]
        return {each["address"].removeprefix(f"{owner}/"): (each["unit"], each.get("rated")) for each in own}

    forces = {"force": ("N", 7), "torque": ("N m", None)}
    assert of("left") == {"tension": ("N", 500), "length": ("m", None), "speed": ("m/s", None)}
    assert of("fixed") == forces
    assert of("hinge") == of("ball") == forces | {"angle": ("deg", None), "speed": ("deg/s", None)}
    assert of("slider") == forces | {"travel": ("m", None), "speed": ("m/s", None)}
    assert set(of("batten")) - set(of("post")) == {"rotation/x", "rotation/y", "rotation/z"}


def test_the_command_and_the_routes_give_the_same_textbook_numbers():
    show = baked(flown() | {"crate": crate(9, 0, 0, velocity=[3, 0, 0])}, "5:15")
    wanted = ["crate/position", "crate/speed", "left/tension"]
    printed = scrim("measure", show, *wanted).stdout
    headings, rows = read_csv(printed)
    places = [f"crate/position/{axis} (m)" for axis in "xyz"]
    assert headings == ["frame", "time (s)", *places, "crate/speed (m/s)", "left/tension (N)"]
    seconds = np.arange(11) / 25
    assert_close(rows[:, 0], np.arange(5, 16), within=0)
    assert_close(rows[:, 1], 0.2 + seconds, within=1e-6)
    assert_close(rows[:, 2], 9 + 3 * seconds, within=1e-4)
    assert_close(rows[:, 5], np.hypot(3, WEIGHT * seconds), within=0.01)
    assert rows[-1, 6] == pytest.approx(20 * WEIGHT, rel=0.02)

    scrim("measure", show, *wanted, "-o", "out.csv")
    assert Path("out.csv").read_bytes() == printed
    with Player(show) as player:
        assert player.post("editor/physics/series.csv?bake=bake", {"values": wanted}) == printed
        assert player.post("editor/physics/series.csv?bake=bake") == scrim("measure", show).stdout
        series = player.post("editor/physics/series?bake=bake", {"values": wanted})
        assert series["start"] == 5
        assert [each["samples"] for each in series["values"]] == rows[:, 2:].T.tolist()

        player.patch({"bake": {"layer": {"start": 20}, "bake": {"offset": 2}}})
        assert player.get("editor/physics/values?bake=bake")["start"] == 18
        player.post("editor/physics/bake", {"start": 0, "end": 3})
        other = await_bake(player)["id"]
        player.post("save")
    assert "2 bakes, so name one" in scrim("measure", show, expect=1).stderr
    assert len(read_csv(scrim("measure", show, "--bake", other).stdout)[1]) == 4


def test_ids_stay_text_in_a_spreadsheet():
    plain, formulas = ["a,b", 'say "go"', "two\nlines", "a;b", "幕 🎭"], ["=1+1", "+x", "-x", "@x", " =x", '="a",1']
    show = baked({name: crate(3 * place, 0, 0) for place, name in enumerate(plain + formulas)}, "0:2")
    headings, rows = read_csv(scrim("measure", show, "--", *[f"{name}/load" for name in plain + formulas]).stdout)
    assert headings[2:] == [f"{name}/load (N)" for name in plain] + [f"'{name}/load (N)" for name in formulas]
    assert rows.shape == (3, len(headings))


def test_the_command_says_what_is_wrong_and_needs_no_media():
    assert "has no bake" in scrim("measure", write_show(stage(flown())), expect=1).stderr
    show = baked(flown() | {"film": {"clip": {"media": "absent.mov"}}})
    assert "it has tension, length, speed" in scrim("measure", show, "left/tenson", expect=1).stderr
    assert ".csv" in scrim("measure", show, "-o", show, expect=2).stderr
    Path(show).write_text(Path(show).read_text().replace('"mass": 40', '"mass": 41'))
    assert "stale" in scrim("measure", show).stderr
    for each in Path().rglob("*.bake"):
        each.unlink()
    assert "bake/bake/file" in scrim("measure", show, expect=1).stderr
