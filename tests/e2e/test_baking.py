"""`scrim bake`, and bakes on the timeline. The simulation itself is held to the textbook in tests/unit/physics."""

from pathlib import Path

import numpy as np
import pytest

import scrim as package
from bake_kit import BODY, read_bake, saved, write_bake
from kit import FPS, Player, assert_close, render_file, scrim, wait_for, write_show
from poses import matrix_of

pytestmark = pytest.mark.filterwarnings("error::scrim.ScrimWarning")

SCREEN = {"resolution": [16, 16], "size": [1, 1]}
STAGE = {
    "wall": {
        "screen": SCREEN,
        "body": {"velocity": [1, 0, 0], "spin": [0, 0, 90]},
        "transform": {"position": [0, 2, 0]},
    },
    "tag": {"screen": SCREEN, "transform": {"parent": "wall", "position": [-1.5, 0, 0]}},
    "lamp": {"projector": {"resolution": [64, 64], "throw": 1}, "transform": {"position": [0, 0, 8]}},
    "white": {"solid": {}, "layer": {"duration": 40}},
}
RIGGED = {
    **STAGE,
    "floor": {"prop": {}, "body": {"kind": "driven", "shape": "mesh"}, "model": {"file": "floor.obj"}},
    "lift": {
        "animate": {"target": "floor"},
        "layer": {"duration": 40},
        "keys": {"transform/position/y": [[0, -3], [40, -2]]},
    },
    "line": {
        "cable": {"body": "wall"},
        "transform": {"position": [0, 5, 0]},
        "keys": {"cable/length": [[0, 3], [40, 4]]},
    },
    "late": {"body": {"release": 10}, "transform": {"position": [4, 0, 0]}},
}
FLOOR = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"


def baked(entities, *arguments):
    Path("floor.obj").write_text(FLOOR)
    scrim("bake", write_show(entities), *arguments)
    return read_bake()


def merge(changes):
    with package.open("a.scrim") as show:
        show.merge(changes)
        show.save()


def edit(name, **arguments):
    with package.open("a.scrim") as show:
        reply = show.edit(name, **arguments)
        show.save()
    return reply


def projected(*arguments, path="a.scrim"):
    return render_file(path, "--view", "lamp", *arguments)


def is_stale():
    return "bake: it is stale" in scrim("check", "a.scrim").stderr


def test_a_bake_is_a_layer_that_holds_the_fall_and_is_replaced_by_the_next():
    wall = baked(STAGE).bodies["wall"]
    seconds = np.arange(41) / FPS
    assert_close(wall["position"][:, 1], 2 - 9.81 * seconds**2 / 2, 1e-4)
    first = saved()["bake"]
    assert first["layer"] == {"start": 0, "duration": 40, "track": 1}
    assert not is_stale()

    scrim("bake", "a.scrim")
    assert saved()["bake"] == first
    merge({"bake": {"layer": {"label": "The drop"}}})
    edit("split", id="bake", frame=20)
    assert 'baked frames 10:30 into the layer "bake"' in scrim("bake", "a.scrim", "--frames", "10:30").stderr
    assert saved()["bake"]["layer"] == {"start": 10, "duration": 20, "track": 1, "label": "The drop"}
    assert_close(read_bake().bodies["wall"]["position"], wall["position"][:21], 0)
    assert set(saved()) == {"show", "bake", *STAGE}
    scrim("bake", "a.scrim", "--frames", "30:")
    assert [parts["layer"]["start"] for parts in saved().values() if "bake" in parts] == [10, 30]


def test_a_bake_that_follows_another_warns_that_the_bodies_jump():
    baked(STAGE, "--frames", "5:10")
    said = scrim("bake", "a.scrim", "--frames", "20:30").stderr
    assert 'where "bake" leaves the bodies, so they jump on frame 20; to go on from there, bake from frame 5' in said
    merge({"bake": {"bake": {"end": "reset"}}})
    assert "warning" not in scrim("bake", "a.scrim", "--frames", "20:30").stderr
    assert "warning" not in scrim("bake", "a.scrim", "--frames", "25:30").stderr


def test_a_baked_body_keeps_its_place_when_a_script_deletes_its_parent():
    rig = {"transform": {"position": [1, 0, 0]}}
    baked({**STAGE, "rig": rig, "wall": {**STAGE["wall"], "transform": {"parent": "rig"}}})
    before = projected()
    with pytest.warns(package.ScrimWarning, match='the new group "rig frame"'):
        edit("delete", ids=["rig"])
    assert_close(projected(), before, 0)


def test_a_show_with_no_length_is_baked_for_ten_seconds():
    assert len(baked({"a": {"body": {}}}).contacts) == 10 * FPS + 1


@pytest.mark.parametrize("section", ["locked", "normal"])
@pytest.mark.parametrize("end", ["hold", "reset"])
def test_it_drives_a_projector_exactly_as_the_same_move_would(section, end):
    show = {**STAGE, "wait": {"break": {"frame": 12}}}
    wall = baked(show, "--frames", "5:20").bodies["wall"]
    merge({"bake": {"layer": {"section": section}, "bake": {"end": end}}})
    keys = {f"transform/{name}": list(enumerate(wall[f"own_{name}"].tolist())) for name in ("position", "rotation")}
    move = {"animate": {"target": "wall", "end": end}, "layer": saved()["bake"]["layer"], "keys": keys}
    write_show({**show, "move": move}, name="moved.scrim")
    frames = projected("--hold", 4)
    assert np.array_equal(frames, projected("--hold", 4, path="moved.scrim"))
    assert len({frame.tobytes() for frame in frames}) >= 10
    assert np.array_equal(frames[13], frames[15]) == (section == "locked")
    assert np.array_equal(frames[0], frames[-1]) == (end == "reset")


def test_it_scrubs_trims_splits_moves_and_survives_a_rename():
    baked(STAGE, "--frames", "0:20")
    whole = projected()
    assert np.array_equal(projected("--frames", "13:15"), whole[13:15])
    edit("rename", id="wall", to='<b> "é"')
    edit("trim", id="bake", start=4, end=20)
    second = edit("split", id="bake", frame=11)["ids"]["bake"]
    assert np.array_equal(projected(), [*[whole[0]] * 4, *whole[4:]])
    edit("move", ids=["bake", second], by=6)
    assert np.array_equal(projected()[10:], whole[4:-6])
    assert not is_stale()
    merge({second: {"layer": {"duration": None}}})
    assert np.array_equal(projected()[10:], whole[4:-6])
    merge({"bake": {"layer": {"enabled": False}}, second: {"layer": {"enabled": False}}})
    assert np.array_equal(projected(), [whole[0]] * 40)


def test_bodies_under_moving_scaled_and_simulated_parents_are_played_where_they_were_simulated():
    turned = {"position": [1, 2, 3], "rotation": [10, 20, 30], "scale": [-2, 2, 2]}
    bodies = baked(
        {
            "white": STAGE["white"],
            "truck": {"transform": turned, "keys": {"transform/rotation/y": [[0, 20], [40, 200]]}},
            "a": {"body": {"spin": [50, 0, 20]}, "transform": {"parent": "truck", "scale": [0.5, 0.5, 0.5]}},
            "b": {
                "body": {"spin": [0, 70, 0], "velocity": [3, 4, 0]},
                "transform": {"parent": "a", "position": [0, 4, 0]},
            },
        }
    ).bodies
    assert_close(bodies["a"]["position"][25], [1, 2 - 9.81 / 2, 3], 1e-4)
    matrix = matrix_of({**turned, "rotation": [10, 20 + 180 * 25 / 40, 30]})
    for name, scale in ("a", 0.5), ("b", 1):
        record = bodies[name][25]
        matrix = matrix @ matrix_of(
            {"position": record["own_position"], "rotation": record["own_rotation"], "scale": [scale] * 3}
        )
        x, y, z, w = record["turn"]
        assert_close(matrix[:3, 3], record["position"], 1e-4)
        assert_close(matrix[:3, 2], [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)], 1e-4)


def test_it_lies_above_object_animation_and_below_an_override():
    aside = {
        "animate": {"target": "wall"},
        "layer": {"track": 9, "duration": 40},
        "keys": {"transform/position/x": [[0, 0], [40, -30]]},
    }
    baked({**STAGE, "aside": aside})
    with_move = projected()
    merge({"aside": None})
    assert np.array_equal(projected(), with_move) and not is_stale()
    merge({"pin": {"when.frame": {"frame": 5}, "do.set": {"address": "wall/transform/position/x", "value": 50}}})
    assert with_move[9, ..., :3].any() and not projected()[9, ..., :3].any()


@pytest.mark.parametrize(
    ("changes", "stale"),
    [
        ({"floor": {"prop": {"color": "#ff0000"}}, "wall": {"screen": {"resolution": [8, 8]}}}, False),
        ({"wall": {"body": {"rated_load": 500}}, "line": {"cable": {"rated_load": 500}}}, False),
        ({"floor": {"body": {"mass": 9}}, "tag": {"transform": {"position": [1, 1, 1]}}}, False),
        ({"lift": {"layer": {"duration": 60}, "keys": {"transform/position/y": [[0, -3], [40, -2], [60, 9]]}}}, False),
        ({"late": {"keys": {"transform/position/x": [[10, 4], [20, 9]]}}}, False),
        ({"wall": {"body": {"mass": 2}}}, True),
        ({"wall": {"screen": {"size": [1, 2]}}}, True),
        ({"wall": {"transform": {"position": [0, 2.001, 0]}}}, True),
        ({"floor": {"model": {"file": "other.obj"}}}, True),
        ({"lift": {"keys": {"transform/position/y": [[0, -3], [40, -1]]}}}, True),
        ({"line": {"keys": {"cable/length": [[0, 3, "ease_in"], [40, 4]]}}}, True),
        ({"late": {"body": {"release": 11}}}, True),
        ({"show": {"physics": {"gravity": [0, -1.6, 0]}}}, True),
        ({"show": {"timeline": {"fps": 50}}}, True),
        ({"tag": {"body": {}}}, True),
        ({"bake": {"layer": {"start": 1}}}, True),
    ],
)
def test_it_is_stale_when_what_was_simulated_changes_and_only_then(changes, stale):
    baked(RIGGED)
    Path("other.obj").write_text(FLOOR.replace("f 1 2 3 4", "f 1 2 3"))
    merge(changes)
    assert is_stale() == stale


def test_renaming_and_moving_everything_in_time_change_neither_the_bake_nor_its_freshness():
    baked(RIGGED)
    file = saved()["bake"]["bake"]["file"]
    for old, new in ("wall", "a"), ("floor", "z"), ("line", "rope"):
        edit("rename", id=old, to=new)
    edit("ripple_insert", at=0, frames=7)
    assert not is_stale()
    scrim("bake", "a.scrim", "--frames", "7:47")
    assert saved()["bake"]["bake"]["file"] == file


def test_render_and_play_warn_of_a_stale_bake_and_still_play_it():
    baked(STAGE)
    fresh = projected()
    merge({"wall": {"body": {"velocity": [0, 9, 0]}}})
    assert "bake/bake: it is stale" in scrim("render", "a.scrim", "--view", "lamp", "-o", "-").stderr
    with Player("a.scrim") as player:
        assert "bake/bake: it is stale" in player.log
        player.post("seek/12")
        assert_close(player.view("lamp"), fresh[12], 0)


def test_deleting_a_body_takes_its_cables_and_leaves_the_others_baked_and_undo_brings_all_back():
    baked({**RIGGED, "hook": {"joint": {"body": "floor", "to": "late", "kind": "slider", "axis": "y"}}})
    with Player("a.scrim") as player:
        before = player.get("entities?set")
        player.post("seek/20")
        picture = player.view("lamp")
        assert '"late" is deleted, and so is the joint' in str(player.patch({"late": None})["warnings"])
        after = player.get("entities?set")
        assert "hook" not in after
        for field, gone in ("bodies", "late"), ("joints", "hook"):
            assert after["bake"]["bake"][field] == [None if id == gone else id for id in before["bake"]["bake"][field]]
        assert_close(player.view("lamp"), picture, 0)
        player.patch({"bake": None})
        wait_for(lambda: not np.array_equal(player.view("lamp"), picture))
        player.post("undo")
        player.post("undo")
        assert player.get("entities?set") == before
        wait_for(lambda: np.array_equal(player.view("lamp"), picture))


def test_a_baked_body_that_gets_another_parent_is_named_as_animated():
    baked({**STAGE, "truck": {"transform": {"position": [3, 0, 0]}}})
    with Player("a.scrim") as player:
        assert player.post("edit/reparent", {"ids": ["wall", "lamp"], "to": "truck"})["animated"] == ["wall"]


def test_a_copy_of_a_body_and_its_cable_hangs_by_itself():
    write_show({"a": {"body": {}}, "line": {"cable": {"body": "a"}, "transform": {"position": [0, 2, 0]}}})
    ids = edit("duplicate", ids=["a", "line"])["ids"]
    assert saved()[ids["line"]]["cable"]["body"] == ids["a"] != "a"


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (None, "No such file"),
        (lambda data: data[:-9], "cut short"),
        (lambda data: data[:60] + bytes([data[60] ^ 1]) + data[61:], "damaged"),
        (lambda data: data[:8] + b"\2" + data[9:], "newer Scrim"),
        (lambda data: b"", "not a bake"),
    ],
)
def test_a_missing_or_damaged_bake_is_like_missing_media_and_baking_mends_it(damage, said):
    baked(STAGE)
    good = projected("--frames", "9:10")
    file = Path(saved()["bake"]["bake"]["file"])
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    for command in ["check"], ["render", "--view", "lamp", "-o", "-"]:
        errors = scrim(*command, "a.scrim", expect=1).stderr
        assert "bake/bake/file" in errors and said in errors
    if not damage:
        with Player("a.scrim") as player:
            at_rest = player.view("lamp")
            player.post("seek/9")
            assert said in player.log and np.array_equal(player.view("lamp"), at_rest)
    scrim("bake", "a.scrim")
    assert np.array_equal(projected("--frames", "9:10"), good)


def test_lists_that_do_not_fit_the_file_are_refused():
    baked(STAGE)
    merge({"bake": {"bake": {"bodies": ["wall", "tag"]}}})
    assert "bake/bake/bodies: it lists 2 bodies and 0 joints" in scrim("check", "a.scrim", expect=1).stderr


@pytest.mark.parametrize(
    ("entities", "arguments", "status", "said"),
    [
        ({}, [], 1, "there is nothing to simulate"),
        (STAGE, ["--frames", "5:5"], 2, "--frames needs A:B"),
        (STAGE, ["--frames", "50:"], 1, "the show has 40 frames"),
        (STAGE, ["--frames", "0:9999999999"], 1, "from 1 to 1000000 frames"),
        ({"a": {"body": {}, "model": {"file": "gone.obj"}}}, [], 1, "a/body/shape"),
        ({"a": {"body": {}, "solid": {}}}, [], 1, "a layer cannot be a body"),
        ({"a": {"body": {}}, "j": {"joint": {"body": "a", "to": "a"}}}, [], 1, "j/joint/to"),
        ({"a": {"body": {}}, "j": {"joint": {"body": "a", "min": 2, "max": 1}}}, [], 1, "j/joint/max"),
        (
            {"a": {"body": {"release": 20}, "keys": {"transform/position/x": [[8, 0], [9, 1e30]]}}},
            [],
            1,
            "a/body: the simulation blew up on frame 9",
        ),
    ],
)
def test_a_bake_that_fails_says_why_and_writes_nothing(entities, arguments, status, said):
    before = Path(write_show(entities)).read_bytes()
    assert said in scrim("bake", "a.scrim", *arguments, expect=status).stderr
    assert Path("a.scrim").read_bytes() == before and not Path("linked").exists()


def test_check_says_what_cannot_work():
    write_show(
        {
            "a": {"body": {}, "transform": {"parent": "squashed"}},
            "squashed": {"transform": {"scale": [1, 2, 1]}},
            "rock": {"body": {"kind": "static", "release": 3}, "keys": {"transform/position/x": [[0, 0], [9, 1]]}},
            "arm": {"body": {"kind": "driven"}, "transform": {"parent": "a"}},
            "loose": {"joint": {"max": 3}},
            "idle": {"joint": {"body": "rock", "kind": "ball", "motor": "speed", "min": -1}},
            "inside": {"joint": {"body": "arm", "to": "a", "kind": "hinge", "min": 5}},
            "short": {"cable": {"body": "a", "length": 1}, "transform": {"position": [0, 5, 0]}},
            "astray": {"cable": {"body": "wall"}},
        }
    )
    said = scrim("check", "a.scrim").stderr
    for warning in [
        'a/body: its parent "squashed" is scaled unevenly',
        "rock/body/kind: it is animated",
        "rock/body/release",
        "arm/body/kind: it is a rigid part",
        "loose/joint/body: it names nothing",
        "loose/joint/max",
        "idle/joint: neither end",
        "idle/joint/motor",
        "idle/joint/min",
        "inside/joint: both ends",
        "inside/joint/min",
        "short/cable/length: it is 1 m, but its ends start 5 m apart",
        "astray/cable/body",
    ]:
        assert warning in said
    baked(RIGGED)
    assert "warning" not in scrim("check", "a.scrim").stderr


def test_python_can_write_a_bake_that_is_fresh_also_of_a_kept_mesh():
    corners = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1.1]]
    with package.open(write_show({**STAGE, "rock": {"prop": {}, "body": {"kind": "static"}}})) as show:
        show.set_mesh("rock", package.Mesh(corners, [[3, 1, 2], [0, 2, 1], [0, 1, 3], [0, 3, 2]]))
        setup = show.edit("physics", start=0, end=4)
        assert setup["bodies"] == [
            {"id": "rock", "shape": "mesh", "size": [1, 1, 1.1], "middle": [0.5, 0.5, 0.55]},
            {"id": "wall", "shape": "box", "size": [1, 1, 0.02], "middle": [0, 0, 0]},
        ]
        records = np.zeros((5, 2), BODY)
        records["turn"][..., 3] = 1
        records["flags"][:, 1] = 1
        records["own_position"][3:, 1, 0] = 50
        write_bake("own.bake", records, setup["fps"], int(setup["digest"], 16))
        assert show.edit("bake", file="own.bake", start=0, end=4, bodies=["rock", "wall"])["id"] == "bake"
        show.save()
    assert not is_stale()
    assert [bool(frame[..., :3].any()) for frame in projected("--frames", "0:5")] == [True] * 3 + [False] * 2
