"""Whatever a release stored opens whole."""

import json
import shutil
from math import inf

import pytest

from kit import ROOT, Player, assert_close, frame_numbers, numbered_video, render_file, scrim

VERSION_1 = ROOT / "tests/formats/1"
SAMPLES = sorted(VERSION_1.glob("*.scrim"))
FIXED = ("type", "length", "default", "owned")
ALLOWANCES = ("live", "optional", "flat")


def entities_of(sample):
    return json.loads(sample.read_text())["entities"]


def fields_of(components):
    """By address, with those of records and of the items of lists."""

    def walk(address, field):
        if "type" in field:
            keys = (*FIXED, "choices", "min", "max", *(key for key in ALLOWANCES if field.get(key)))
            yield (
                address,
                {key: field[key] for key in keys if key in field and not (key == "default" and "fields" in field)},
            )
        if "items" in field:
            yield from walk(address + "[]", field["items"])
        for name, inner in field.get("fields", {}).items():
            yield from walk(f"{address}/{name}", inner)

    return dict(pair for name, component in components.items() for pair in walk(name, component))


@pytest.fixture
def components():
    """Those that a file can have."""
    schema = json.loads(scrim("schema").stdout)["components"]
    return {name: each for name, each in schema.items() if not each.get("transient_only")}


@pytest.fixture
def version_1():
    shutil.copytree(VERSION_1, ".", dirs_exist_ok=True)
    numbered_video("film.mov", 6, "30000/1001")


def test_a_version_1_show_draws_what_it_did(version_1):
    frames = render_file("show.scrim")
    assert len(frames) == 8
    assert_close(frames[:4, 0, 0, :3], [[0, 0, 51], [64, 0, 51], [255, 0, 51], [255, 0, 51]], 1)
    assert_close(frames[3, 0, 63, :3], [0, 0, 51], 1)
    assert_close(frames[4, 63, 0, :3], [128, 0, 26], 3)
    assert frame_numbers(frames[5:]) == [1, 2, 2]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_version_1_show_keeps_every_value(version_1, sample):
    dumped = json.loads(scrim("dump", sample.name).stdout)["entities"]
    for name, components in entities_of(sample).items():
        for component, fields in components.items():
            for field, value in fields.items():
                got = dumped[name][component][field]
                assert (got[: len(value)] if isinstance(value, list) else got) == value, (name, component, field)


def test_the_samples_set_every_field_that_a_file_can_have(components):
    def set_in(address, field, value):
        if value == field.get("default"):
            return
        yield address
        if "items" in field and isinstance(value, list):
            for item in value:
                yield from set_in(address + "[]", {**field["items"], "default": ...}, item)
        for name, inner in field.get("fields", {}).items():
            key = inner["order"] if isinstance(value, list) else name
            if not name or isinstance(value, list) or name in value:
                yield from set_in(f"{address}/{name}", inner, value[key] if name else value)

    sampled = {
        address
        for sample in SAMPLES
        for entity in entities_of(sample).values()
        for name in entity.keys() & components.keys()
        for address in set_in(name, components[name], entity[name])
    }
    assert {address for address in fields_of(components) if not address.endswith("[]")} - sampled == set()


def test_every_field_means_what_it_did_and_accepts_no_less(components):
    frozen, now = json.loads((VERSION_1 / "fields.json").read_text()), fields_of(components)
    assert {address: now[address] for address in now.keys() - frozen.keys()} == {}, "add these to fields.json"
    for address, was in frozen.items():
        field = now[address]
        assert [field.get(key) for key in FIXED] == [was.get(key) for key in FIXED], address
        assert set(field.get("choices", [])) >= set(was.get("choices", [])), address
        assert field.get("min", -inf) <= was.get("min", -inf), address
        assert field.get("max", inf) >= was.get("max", inf), address
        assert all(field.get(key) for key in ALLOWANCES if was.get(key)), address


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
