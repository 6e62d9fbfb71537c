"""Exporting USD, and the round trip."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pxr import Sdf, Usd, UsdGeom

import scrim
from kit import ROOT, Player, assert_close, render_file, write_show
from scrim.usd import export_file, import_file
from usd_kit import bounds, faults_of, has_note, imported, usd_bounds, usd_world, value_at, world

pytestmark = pytest.mark.filterwarnings("error::scrim.ScrimWarning")

BENT = scrim.Mesh(
    positions=[[-1, -1, 0], [1, -1, 0.5], [1, 1, 0], [-1, 1, 0.3]],
    triangles=[[0, 1, 2], [0, 2, 3]],
    uvs=[[0, 1], [1, 0.75], [1, 0], [0.25, 0]],
)
STAGE = {
    "truss": {"transform": {"position": [0, 1, -1], "rotation": [5, 20, -10], "scale": [1, 1.2, 1]}},
    "wall": {"screen": {"resolution": [64, 64], "size": [8, 5]}, "transform": {"position": [0, 0, -3]}},
    "drum": {"model": {"shape": "cylinder", "size": [1, 2, 1.5]}},
    "spare": {"model": {"shape": "sphere"}},
    "bent": {"model": {}},
    "spare mesh": {"model": {}},
    "1 halo é": {"screen": {"model": "drum", "resolution": [64, 64]}, "transform": {"parent": "truss"}},
    "1 halo è": {"prop": {"model": "drum", "color": [1, 0.5, 0, 0.5]}, "transform": {"parent": "truss"}},
    "sail": {"screen": {"model": "bent", "resolution": [64, 64]}, "transform": {"position": [-2, 0, 0]}},
    "Models": {"prop": {"model": "bent"}, "transform": {"parent": "sail", "scale": [-1, 1, 2]}},
    "own": {"prop": {}, "model": {}, "keys": {"prop/visible": [[0, True, "step"], [6, False, "step"]]}},
    "crate": {"prop": {}, "keys": {"transform/position/x": [[0, 0, "ease_in"], [9, 4]]}},
    **{shape: {"prop": {}, "model": {"shape": shape, "size": [1, 3, 2]}} for shape in ("sphere", "capsule", "plane")},
    "pill": {"prop": {}, "model": {"shape": "capsule", "size": [1, 3, 1]}},
    "beamer": {
        "projector": {
            "resolution": [64, 48],
            "throw": 0.9,
            "shift": [0.1, 0.2],
            "targets": ["wall", "sail", "1 halo é"],
        },
        "transform": {"position": [0, -1, 6], "rotation": [3, 4, 5]},
        "keys": {"projector/throw": [[0, 0.9], [10, 1.1]]},
    },
    "eye": {"camera": {"fov": 35, "resolution": [1920, 800]}},
    "track": {"curve": {"points": [[-6, 1, 8], [0, 3, 5], [6, 1, 8]], "smooth": True}},
    "key": {"light": {"color": [1, 0.5, 0.25, 1], "intensity": 2, "angle": 30}, "transform": {"parent": "truss"}},
    "sun": {"light": {"kind": "sun", "intensity": 0.5}},
    "bulb": {"light": {"kind": "point", "enabled": False}},
    "fly": {
        "layer": {"start": 2, "duration": 6},
        "animate": {"target": "truss"},
        "keys": {"transform/position/y": [[0, 1, "ease_in_out"], [6, -1]], "transform/rotation/y": [[0, 0], [6, 200]]},
    },
    "dolly": {
        "layer": {"duration": 12},
        "animate": {"target": "eye", "curve": "track", "facing": "forward"},
        "keys": {"animate/progress": [[0, 0], [12, 1]]},
    },
}
PICTURE = {"picture": {"noise": {}, "layer": {"duration": 12}}}


@pytest.fixture
def show():
    with scrim.open(write_show({**STAGE, **PICTURE})) as made:
        for id in ("bent", "own", "spare mesh"):
            made.set_mesh(id, BENT)
        made.save()
        yield made
        made.close()


def thrown(show):
    show.save()
    return render_file(show.path, "--view", "beamer", size=(64, 48))


def without_files(entities):
    """A mesh's file is named by its bytes, and its vertices may come back in another order."""
    return {
        id: {**each, "model": {**each["model"], "file": bool(each["model"]["file"])}} if "model" in each else each
        for id, each in entities.items()
    }


def edited(path, change):
    stage = Usd.Stage.Open(path)
    change(stage)
    stage.Save()


@pytest.mark.parametrize(("name", "up", "unit"), [("a.usda", "y", 1), ("a.usdc", "z", 0.01), ("a.usdz", "y", 0.3048)])
def test_a_stage_passes_validation_and_survives_the_round_trip(show, name, up, unit):
    show.set("beamer/projector/distortion", [0.1, 0])
    report = export_file(show, name, up=up, metres_per_unit=unit)
    assert faults_of(name) == [] and has_note(report, "beamer", "distortion")
    back, _ = imported(name)
    back.merge(PICTURE)
    assert without_files(back.entities()) == without_files(show.entities())
    before = thrown(show)
    assert before[0, ..., :3].std() > 10 and (before[0] != before[5]).any()
    assert_close(thrown(back), before, 1)


@pytest.mark.parametrize(("up", "unit"), [("y", 1), ("z", 0.01)])
def test_usd_sees_the_same_poses_and_bounds_on_every_frame(show, up, unit):
    paths = {id: path for path, id in export_file(show, "a.usdc", up=up, metres_per_unit=unit).ids.items()}
    stage = Usd.Stage.Open("a.usdc")
    assert (stage.GetTimeCodesPerSecond(), stage.GetEndTimeCode()) == (25, 11)
    for frame in range(12):
        for id, path in paths.items():
            assert_close(usd_world(stage.GetPrimAtPath(path), frame), world(show, id, frame), 1e-4)
    assert_close(usd_world(stage.GetPrimAtPath(paths["crate"]), 3)[0, 3], 4 / 9, 1e-5)
    for id in ("sphere", "capsule", "plane", "pill", "own", "Models"):
        assert_close(usd_bounds(stage.GetPrimAtPath(paths[id])), bounds(show, id), 1e-5)
    hidden = [UsdGeom.Imageable(stage.GetPrimAtPath("/Stage/own/own_prop")).ComputeVisibility(t) for t in (5, 6)]
    assert hidden == ["inherited", "invisible"]
    assert sorted(len(prototype.GetInstances()) for prototype in stage.GetPrototypes()) == [1, 2]


def test_what_usd_alone_says_is_enough_for_the_same_picture(show):
    """As after a program that drops the scrim: attributes."""
    export_file(show, "a.usda", up="z", metres_per_unit=0.01)

    def strip(stage):
        for prim in stage.TraverseAll():
            for name in prim.GetPropertyNames(lambda name: name.startswith("scrim:")):
                prim.RemoveProperty(name)

    edited("a.usda", strip)
    back, _ = imported("a.usda", screens=["*_screen"], projectors=["beamer"])
    back.merge({id: {"screen": {"resolution": [64, 64]}} for id in back.ids("screen")})
    back.merge({**PICTURE, "beamer": {"projector": {"resolution": [64, 48]}}})
    assert np.abs(thrown(back).astype(int) - thrown(show)).mean() < 0.05
    for address in (
        "key/light/intensity",
        "key/light/angle",
        "key/light/color",
        "sun/light/intensity",
        "eye/camera/fov",
    ):
        assert_close(back[address], show[address], 1e-4)
    assert back["track/curve"] == show["track/curve"] and not back["bulb/light/enabled"]


def test_an_edit_in_usd_wins_and_the_rest_is_kept(show):
    export_file(show, "a.usda")

    def change(stage):
        lens = stage.GetPrimAtPath("/Stage/beamer/beamer_projector")
        lens.GetAttribute("focalLength").Clear()
        lens.GetAttribute("focalLength").Set(2 * lens.GetAttribute("horizontalAperture").Get())
        stage.GetAttributeAtPath("/Stage/truss.xformOp:translate").Set((7, 7, 7), 11)
        stage.GetAttributeAtPath("/Stage/sphere/sphere_prop.radius").Set(1)
        UsdGeom.Xformable(stage.GetPrimAtPath("/Stage/wall/wall_screen")).AddTranslateOp().Set((1, 0, 0))
        stage.RemovePrim("/Stage/pill/pill_prop")

    edited("a.usda", change)
    back, report = imported("a.usda")
    assert value_at(back, "beamer/projector/throw", 5) == 2 and back["beamer/projector/resolution"] == [64, 48]
    assert back["beamer/projector/targets"] == show["beamer/projector/targets"]
    assert value_at(back, "truss/transform/position", 11) == [7, 7, 7] and "fly" not in back and "dolly" in back
    assert has_note(report, "/Stage/truss", "moves")
    assert back["sphere/model/size"] == [2, 6, 4] and "pill/prop" not in back
    assert_close(bounds(back, "wall"), [[-3, -2.5, -3], [5, 2.5, -3]], 1e-6)
    assert back["wall/screen/resolution"] == [64, 64]


def test_a_second_copy_refers_to_its_own_entities(show):
    export_file(show, "a.usda")
    before = show.entities()
    import_file(show, "a.usda")
    assert before.items() <= show.entities().items()
    assert show["beamer-2/projector/targets"] == ["wall-2", "sail-2", "1 halo é-2"]
    assert (show["dolly-2/animate/curve"], show["sail-2/screen/model"]) == ("track-2", "bent-2")


def test_moves_keep_their_speed_in_a_show_of_another_rate(show):
    export_file(show, "a.usda")
    back, _ = imported("a.usda", fps=50)
    for id in ("truss", "crate", "eye"):
        assert_close(world(back, id, 10), world(show, id, 5), 1e-4)


def test_a_running_show_exports_model_files_and_takes_an_import_as_one_step():
    Path("set.obj").write_text("v 0 0 0\nv 100 0 0\nv 0 200 0\nf 1 2 3\n")
    write_show(
        {**{id: STAGE[id] for id in ("truss", "fly")}, "set": {"prop": {}, "model": {"file": "set.obj", "unit": "cm"}}}
    )
    with scrim.open("a.scrim", read_only=True) as offline:
        assert has_note(export_file(offline, "offline.usda"), "set", "only the path")
    assert imported("offline.usda")[0]["set/model/file"] == str(Path("set.obj").absolute())
    with Player("a.scrim") as player, scrim.connect(f"127.0.0.1:{player.port}") as link:
        before = player.get("entities")
        assert not export_file(link, "a.usdc").notes
        stage = Usd.Stage.Open("a.usdc")
        assert_close(usd_bounds(stage.GetPrimAtPath("/Stage/set")), [[0, 0, 0], [1, 2, 0]], 1e-6)
        assert_close(usd_world(stage.GetPrimAtPath("/Stage/truss"), 5)[1, 3], 0, 1e-6)
        import_file(link, "a.usdc")
        assert_close(bounds(link, "set-2"), [[0, 0, 0], [1, 2, 0]], 1e-6)
        link.undo()
        assert player.get("entities") == before


def test_sampling_gives_the_changes_and_refuses_what_it_cannot_do(show):
    reply = show.edit("sample", addresses=["truss/transform/position/y", "own/prop/visible"], start=4, end=20)
    assert reply["values"]["own/prop/visible"] == [[4, True], [6, False]] and reply["duration"] == 12
    eased = [[2 + k, 1 - 2 * (3 * (k / 6) ** 2 - 2 * (k / 6) ** 3)] for k in range(2, 7)]
    assert_close(reply["values"]["truss/transform/position/y"], eased, 1e-6)
    for arguments, cause in [
        ({"addresses": ["nobody/transform/position"]}, "nobody"),
        ({"addresses": ["wall/screen/resolution"]}, "resolution"),
        ({"addresses": [1]}, "text"),
        ({"addresses": [], "start": 5, "end": 5}, "after"),
        ({"addresses": ["own/prop/visible"], "end": 100001}, "at most"),
    ]:
        with pytest.raises(scrim.ScrimError, match=cause):
            show.edit("sample", **arguments)


def test_the_command_exports_imports_and_fails_cleanly(show):
    def command(*arguments, expect=0):
        environment = {**os.environ, "PYTHONPATH": str(ROOT / "python")}
        done = subprocess.run(
            [sys.executable, "-m", "scrim.usd", *arguments], capture_output=True, text=True, env=environment
        )
        assert done.returncode == expect and "Traceback" not in done.stderr, done.stderr
        return done.stderr

    assert "note: " in command("export", "a.scrim", "a.usdz", "--up", "Z", "--unit", "cm")
    assert Sdf.Layer.FindOrOpen("a.usdz").pseudoRoot.GetInfo("metersPerUnit") == 0.01
    command("import", "new.scrim", "a.usdz")
    with scrim.open("new.scrim") as new:
        assert new["show/timeline/fps"] == 25 and new["fly"] == show["fly"]
    assert "nothing" in command("import", "other.scrim", "a.usdz", "--screen", "nothing", expect=1)
    assert not Path("other.scrim").exists()
    with pytest.raises(scrim.ScrimError, match="cannot be written"):
        export_file(show, "no folder/a.usda")


def test_templates_other_timelines_and_borrowed_models_survive():
    Path("t.json").write_text('{"scrim": 1, "templates": {"big": {"projector": {"throw": 3}}}}')
    entities = {
        "beamer": {"from": {"template": "big"}},
        "lender": {"prop": {}, "model": {}},
        "borrower": {"prop": {"model": "lender"}},
        "side": {"timeline": {"end": "loop"}},
        "spin": {**STAGE["fly"], "animate": {"target": "lender"}, "layer": {"timeline": "side"}},
        "show": {"timeline": {"fps": 25}, "templates": {"files": ["t.json"]}},
    }
    show = scrim.open(write_show(entities))
    show.set_mesh("lender", BENT)
    assert has_note(export_file(show, "a.usda"), "lender", "other timelines") and faults_of("a.usda") == []
    back, _ = imported("a.usda")
    assert back.ids() == show.ids() and back["beamer/projector"] == show["beamer/projector"]
    assert all(back[id] == show[id] for id in ("borrower", "side", "spin"))
    assert_close(bounds(back, "borrower"), bounds(show, "borrower"), 0)
