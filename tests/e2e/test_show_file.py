"""Reading the show file, and the commands new, check, dump and schema."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from kit import ROOT, SIZE, frame_numbers, numbered_video, render, render_file, scrim, write_media, write_show


def dumped(path="a.scrim"):
    return json.loads(scrim("dump", path).stdout)["entities"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_is_the_clean_file(encoding):
    clean = {"clip": {"media": "médias/a b.mov", "end": "loop", "in": 2}, "blend": {"mode": "soft_light"}}
    typed = {"clip": {"media": "médias\\a b.mov", "end": "LOOP", "in": 2.0}, "blend": {"mode": "Soft_Light"}}
    text = json.dumps({"scrim": 1.0, "entities": {"ü": typed}}, indent=2, ensure_ascii=False)
    Path("typed.scrim").write_text(text, encoding, newline="\r\n")
    Path("clean.scrim").write_text(json.dumps({"entities": {"ü": clean}, "scrim": 1}))
    assert scrim("dump", "typed.scrim").stdout == scrim("dump", "clean.scrim").stdout


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"scrim": 1,\n"entities": {\n  "a": {}\n  "b": {}}}', "a.scrim:4:5: '}' expected"),
        ('{"scrim": 1, "entities": {\n"a": {},\n"a": {}}}', "a.scrim:3:3: duplicate object key"),
        ("", "a.scrim:1:1"),
        ("[" * 100000, "a.scrim:1:"),
        ("[]", "not a Scrim file"),
        ('{"entities": {}}', "not a Scrim file"),
        ('{"scrim": 1, "entities": []}', '"entities" must be an object'),
        ('{"scrim": 2, "entities": 7}', "from a newer Scrim"),
    ],
    ids=range(8),
)
def test_what_is_not_a_show_is_refused_by_every_command(text, said):
    Path("a.scrim").write_text(text)
    for command in (["check"], ["dump"], ["render", "-o", "a.mp4"], ["play", "--headless"]):
        assert said in scrim(*command, "a.scrim", expect=1).stderr
    assert os.listdir() == ["a.scrim"]


@pytest.mark.parametrize(
    ("entity", "said"),
    [
        ({"layer": {"duration": 0}}, "a/layer/duration: must be a whole number from 1"),
        ({"screen": {"resolution": [0, 10]}}, "a/screen/resolution: must be a list of 2 whole numbers from 1 to 16384"),
        ({"timeline": {"fps": "fast"}}, "a/timeline/fps: must be a rate"),
        ({"clip": {"in": 5, "out": 4}}, "a/clip/out: must be at least `in`"),
        ({"clip": {"speed": -1}}, "a/clip/speed: must be a number from 0"),
        ({"clip": {}}, "a/clip/media: it names no file"),
        ({"clip": {}, "solid": {}}, "a/solid: cannot go with a/clip"),
        ({"solid": {}, "screen": {}}, "a/screen: cannot go with a/layer"),
        ({"solid": {}, "keys": {"layer/start": [[0, 1]]}}, "a/keys/layer/start: layer/start is not live"),
        ({"solid": {}, "keys": {"clip/speed": [[0, 1]]}}, "clip/speed is not live"),
        ({"screen": {}, "keys": {"screen/resolution/x": [[0, 1]]}}, "screen/resolution is not live"),
        ({"solid": {}, "keys": {"blend/opacity": [[0, 1, "bounce"]]}}, '"ease_in_out", not "bounce"'),
        ({"panic": {}}, 'only the entity "show"'),
    ],
)
def test_a_wrong_value_is_refused_with_its_address(entity, said):
    assert said in scrim("check", write_show({"a": entity}), expect=1).stderr


def test_check_tells_of_values_and_of_every_file_in_one_go():
    Path("text.mov").write_text("not a video")
    Path("folder.mov").mkdir()
    clips = {name: {"clip": {"media": f"{name}.mov"}} for name in ("gone", "text", "folder")}
    short = {"clip": {"media": numbered_video("short.mov", 3), "in": 3}}
    write_show({**clips, "short": short, "b": {"solid": {"color": "red"}}, "c": {"cue": {"number": 1}}})
    for command in (["check"], ["render", "-o", "-"]):
        lines = scrim(*command, "a.scrim", expect=1).stderr.splitlines()
        addresses = sorted(line.split(": ")[1] for line in lines)
        assert addresses == [
            "b/solid/color",
            "c/cue/number",
            "folder/clip/media",
            "gone/clip/media",
            "short/clip/in",
            "text/clip/media",
        ]


def test_what_is_unknown_or_dangling_only_warns():
    entities = {"a": {"solid": {"colour": 1}, "blnd": {}, "route": {"to": "wal"}}}
    said = scrim("check", write_show(entities)).stderr
    assert 'a/solid/colour: unknown field; the nearest is "color"' in said
    assert 'a/blnd: unknown component; the nearest is "blend"' in said
    assert 'a/route/to: there is no entity "wal", so it matches nothing; the nearest is "wall"' in said
    assert dumped()["a"]["route"]["to"] == "wal"
    assert not render(entities, "--frames", "0:1")[..., :3].any()


def test_an_output_that_can_show_nothing_is_a_warning():
    said = scrim("check", write_show({"a": {"output": {"kind": "stream"}}})).stderr
    assert "a/output/screen: it names no screen" in said
    assert "a/stream/address: none is given" in said


def test_dump_fills_in_defaults_needs_no_media_and_is_its_own_dump():
    Path("a.scrim").write_text('{"scrim": 1, "entities": {"a": {"clip": {"media": "gone.mov"}}, "s": {"screen": {}}}}')
    entities = dumped()
    assert {"layer", "transform", "blend", "route"} <= entities["a"].keys()
    assert entities["a"]["transform"] == {
        "position": [0, 0, 0],
        "rotation": [0, 0, 0],
        "scale": [1, 1, 1],
        "parent": None,
    }
    assert entities["s"]["screen"]["size"] == [4, 2.25]
    assert entities["show"]["timeline"] == {"fps": 30, "duration": None, "end": "hold", "guard": 0.25, "z": 0}
    Path("b.scrim").write_bytes(scrim("dump", "a.scrim").stdout)
    assert scrim("dump", "b.scrim").stdout == Path("b.scrim").read_bytes()


def test_the_schema_describes_every_field():
    components = json.loads(scrim("schema").stdout)["components"]
    opacity = components["blend"]["fields"]["opacity"]
    assert [opacity[key] for key in ("type", "default", "min", "max", "live")] == ["number", 1, 0, 1, True]
    assert len(components["blend"]["fields"]["mode"]["choices"]) == 13
    assert set(components["solid"]["requires"]) == {"layer", "transform", "blend", "route"}
    for name, component in components.items():
        assert component["help"], name
        assert all(field.get("help") for field in component["fields"].values()), name


def test_new_puts_the_media_in_a_row_at_its_own_rate():
    Path("shows").mkdir()
    Path("more").mkdir()
    scrim("new", "shows/a.scrim", numbered_video("wall.mp4", 3, 50), numbered_video("more/wall.mp4", 2, 50))
    entities = dumped("shows/a.scrim")
    assert entities["show"]["timeline"]["fps"] == 50
    assert entities["wall"]["transform"]["position"][1] == entities["wall"]["screen"]["size"][1] / 2
    assert entities["wall-3"]["clip"]["media"] == "../more/wall.mp4"
    frames = render_file("shows/a.scrim", size=(1920, 1080))
    square = frames[:, :, 420:1500][:, np.arange(64) * 1080 // 64][:, :, np.arange(64) * 1080 // 64]
    assert frame_numbers(square) == [0, 1, 2, 0, 1]


def test_new_never_overwrites_and_writes_nothing_for_missing_media():
    scrim("new", "a.scrim")
    before = Path("a.scrim").read_bytes()
    assert "already exists" in scrim("new", "a.scrim", numbered_video("a.mp4", 1), expect=1).stderr
    assert "gone.mov" in scrim("new", "b.scrim", "gone.mov", expect=1).stderr
    assert Path("a.scrim").read_bytes() == before
    assert not Path("b.scrim").exists()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "scrim render"),
        (["rendr"], "the nearest is render"),
        (["check"], "scrim check SHOW"),
        (["check", "a", "b"], "scrim check SHOW"),
        (["render", "a.scrim"], "needs -o"),
        (["render", "a.scrim", "-o", "a.xyz"], ".mp4"),
        (["render", "a.scrim", "-o", "-", "--frames", "5:2"], "A < B"),
        (["render", "a.scrim", "-o", "-", "--threads=0"], "from 1 to"),
        (["render", "a.scrim", "-o", "-", "--backend", "metal"], "auto, cpu or gl"),
        (["play", "a.scrim", "--headles"], "the nearest is --headless"),
        (["play", "a.scrim", "--port"], "needs a value"),
        (["play", "a.scrim", "--listen", "everywhere"], "needs an address"),
    ],
)
def test_wrong_usage_exits_with_2(words, said):
    done = scrim(*words, expect=2)
    assert said in done.stderr
    assert not done.stdout


def test_render_chooses_the_only_view_or_asks():
    solid = {"a": {"solid": {}, "layer": {"duration": 1}}}
    small = {"output": {"screen": "wall", "resolution": [8, 4]}}
    assert render_file(write_show({**solid, "small": small}), size=(8, 4)).shape[0] == 1
    assert render_file(write_show({**solid, "one": small, "two": small})).shape[0] == 1
    write_show({**solid, "side": {"screen": {}}})
    assert '--view: "side", "wall"' in scrim("render", "a.scrim", "-o", "-", expect=1).stderr
    assert "not a screen" in scrim("render", "a.scrim", "-o", "-", "--view", "a", expect=1).stderr


def test_render_does_not_replace_its_own_media():
    write_show({"a": {"clip": {"media": numbered_video("a.mp4", 2)}}})
    assert "would be lost" in scrim("render", "a.scrim", "-o", "./a.mp4", expect=1).stderr


def test_each_shipped_template_makes_a_layer_that_is_seen():
    shutil.copy(ROOT / "templates/common.json", ".")
    write_media("a.png", np.full((1, *SIZE, 4), 255))
    for name, components in json.loads(Path("common.json").read_text())["templates"].items():
        source = {} if "solid" in components else {"clip": {"media": "a.png"}}
        show = {"templates": {"files": ["common.json"]}}
        grey = {"screen": {"resolution": SIZE, "background": "#808080"}}
        frames = render({"show": show, "wall": grey, "a": {"from": {"template": name}, **source}}, "--frames", "0:40")
        assert frames[..., :3].astype(int).std() > 0 or frames[0, 0, 0, 0] > 200, name
        assert "warning" not in scrim("check", "a.scrim").stderr
