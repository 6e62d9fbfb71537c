"""Bodies, joints and cables as UsdPhysics, and bakes as animation."""

import math

import numpy as np
import pytest
from pxr import Gf, Usd, UsdGeom, UsdPhysics

import scrim
from kit import assert_close, write_show
from kit import scrim as command
from scrim.usd import export_file, import_file
from usd_kit import faults_of, has_note, imported, to_stage, usd_world, world, write_usda

pytestmark = pytest.mark.filterwarnings("error::scrim.ScrimWarning")

RIG = {
    "show": {"timeline": {"fps": 25, "duration": 50}, "physics": {"gravity": [0, -5, 1], "rate": 200}},
    "floor": {
        "prop": {},
        "model": {"shape": "plane", "size": [20, 20]},
        "transform": {"rotation": [-90, 0, 0]},
        "body": {"kind": "static", "friction": 0.8},
    },
    "ball": {
        "prop": {},
        "model": {"shape": "sphere"},
        "transform": {"position": [4, 3, 0], "scale": [0.5, 0.5, 0.5]},
        "body": {"mass": 2, "bounce": 0.25, "velocity": [1, 2, 0], "spin": [0, 90, 0], "rated_load": 70},
    },
    "drum": {"prop": {}, "model": {"shape": "cylinder"}, "transform": {"position": [-6, 1, 3]}, "body": {}},
    "door": {
        "prop": {},
        "transform": {"position": [-3, 2, 0], "rotation": [0, 30, 0], "scale": [2, 3, 0.25]},
        "body": {"mass": 40},
    },
    "hinge": {
        "joint": {"kind": "hinge", "body": "door", "axis": "y", "min": -20, "max": 45, "motor": "speed", "target": 30},
        "transform": {"position": [-4, 2, 0.5], "rotation": [0, 0, 5]},
    },
    "flat": {"screen": {"resolution": [8, 8], "size": [4, 2]}, "transform": {"position": [0, 4, -2]}, "body": {}},
    "left": {
        "cable": {"body": "flat", "point": [-2, 1, 0], "rated_load": 500},
        "transform": {"position": [-2, 8, -2]},
        "keys": {"cable/length": [[0, 3], [40, 2]]},
    },
    "right": {"cable": {"body": "flat", "point": [2, 1, 0]}, "transform": {"position": [2, 8, -2]}},
}
PHYSICAL = ("body", "joint", "cable", "physics", "keys")
LAYOUTS = [{"up": "y"}, {"up": "z", "metres_per_unit": 0.01}]


def exported(entities=RIG, name="out.usda", **layout):
    with scrim.open(write_show(entities), read_only=True) as show:
        report = export_file(show, name, **layout)
    return Usd.Stage.Open(name), report


def physics_of(show):
    return {id: {name: each[name] for name in PHYSICAL if name in each} for id, each in show.entities().items()}


def parsed(stage):
    """What USD's own parser makes of it, by the kind of each thing and its entity."""
    found = {}
    for kind, (paths, things) in UsdPhysics.UsdPhysicsLoadStageFromPrimRange(stage, ["/"]).items():
        for path, thing in zip(paths, things, strict=True):
            assert thing.isValid, path
            found[kind.name, path.name.split("_")[0]] = thing
    return found


def as_from_another_tool(stage):
    """Without the attributes of Scrim's own, but for the mark that makes a part one entity with its parent."""
    for prim in stage.Traverse():
        for name in prim.GetAuthoredPropertyNames():
            if name.startswith("scrim:") and name not in ("scrim:part", "scrim:rate"):
                prim.RemoveProperty(name)
    stage.Export("foreign.usda")
    return "foreign.usda"


def baked_places(path, ids, frame):
    command("bake", path, "--frames", f"0:{frame + 1}")
    with scrim.open(path, read_only=True) as show:
        return np.array([world(show, id, frame) for id in ids])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_usd_reads_the_export_as_the_same_rig(layout):
    stage, _ = exported(**layout)
    assert faults_of("out.usda") == []
    things, to_metres = parsed(stage), to_stage(stage)[:3, :3]
    unit = UsdGeom.GetStageMetersPerUnit(stage)

    scene = things["Scene", "PhysicsScene"]
    assert_close(to_metres @ scene.gravityDirection * scene.gravityMagnitude, [0, -5, 1], 1e-4)
    assert {name for kind, name in things if kind == "RigidBody"} == {"ball", "drum", "door", "flat"}
    assert things["SphereShape", "ball"].radius * unit == pytest.approx(0.25)
    assert_close(to_metres @ things["RigidBody", "ball"].linearVelocity, [1, 2, 0], 1e-5)
    assert_close(np.array(things["CubeShape", "door"].halfExtents) * unit, [1, 1.5, 0.125], 1e-5)
    assert things["MeshShape", "drum"].approximation == "convexHull"
    assert not things["CubeShape", "floor"].rigidBody

    hinge, door = things["RevoluteJoint", "hinge"], things["RigidBody", "door"]
    assert (hinge.limit.lower, hinge.limit.upper, hinge.drive.targetVelocity) == (-20, 45, 30)
    on_door = Gf.Vec3d(door.position) + Gf.Rotation(Gf.Quatd(door.rotation)).TransformDir(
        Gf.Vec3d(hinge.localPose1Position)
    )
    assert_close([to_metres @ hinge.localPose0Position, to_metres @ on_door], [-4, 2, 0.5], 1e-4)
    assert things["DistanceJoint", "right"].limit.upper * unit == pytest.approx(3)
    winch = stage.GetAttributeAtPath("/Stage/left/left_joint.physics:maxDistance")
    assert winch.Get(20) * unit == pytest.approx(2.5)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_rig_comes_back_as_it_was(layout):
    exported(**layout)
    show, report = imported("out.usda")
    with show, scrim.open("a.scrim", read_only=True) as before:
        assert physics_of(show) == physics_of(before)
        assert report.notes == []
        show.save()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_usd_alone_says_of_a_rig_moves_in_the_same_way(layout):
    show, _ = imported(as_from_another_tool(exported(**layout)[0]))
    with show:
        assert show["ball_collider/prop/visible"] is False
        show.save()
    ids = ["ball", "door", "flat"]
    assert_close(baked_places("b.scrim", ids, 40), baked_places("a.scrim", ids, 40), 0.03)


def test_what_is_edited_in_usd_is_read_from_it_and_the_rest_is_kept():
    stage, _ = exported()
    stage.GetAttributeAtPath("/Stage/ball.physics:mass").Set(9)
    stage.GetAttributeAtPath("/Stage/ball/ball_collider.radius").Set(1)
    stage.GetAttributeAtPath("/Stage/hinge/hinge_joint.physics:upperLimit").Set(90)
    stage.RemovePrim("/Stage/right/right_joint")
    stage.Save()
    show, _ = imported("out.usda")
    with show:
        ball = show["ball/body"]
        assert (ball["mass"], ball["rated_load"], ball["bounce"], ball["shape"]) == (9, 70, 0.25, "sphere")
        assert_close(ball["size"], 4, 1e-4)
        assert [show[f"hinge/joint/{name}"] for name in ("min", "max", "body", "to")] == [-20, 90, "door", None]
        assert_close(world(show, "hinge")[:3, 3], [-4, 2, 0.5], 1e-4)
        assert "right/cable" not in show and show["left/cable/rated_load"] == 500
        show.save()


def test_a_second_import_joins_its_own_bodies_and_leaves_the_shows_gravity():
    exported()
    with scrim.open("a.scrim") as show:
        show.set("show/physics/gravity", [0, -1, 0])
        report = import_file(show, "out.usda")
        assert (show["hinge-2/joint/body"], show["left-2/cable/body"]) == ("door-2", "flat-2")
        assert show["show/physics/gravity"] == [0, -1, 0] and has_note(report, "keeps its gravity")
        show.save()


def test_a_bake_is_exported_as_animation_and_comes_back_as_moves():
    falling = {"crate": {"prop": {}, "transform": {"position": [0, 10, 0]}, "body": {"spin": [0, 0, 200]}}}
    command("bake", write_show(falling), "--frames", "0:26")
    with scrim.open("a.scrim", read_only=True) as show:
        export_file(show, "out.usda", up="z")
        baked = world(show, "crate", 25)
    assert baked[1, 3] == pytest.approx(10 - 9.81 / 2, abs=0.05)
    stage = Usd.Stage.Open("out.usda")
    assert_close(usd_world(stage.GetPrimAtPath("/Stage/crate"), 25), baked, 1e-3)
    show, _ = imported("out.usda")
    with show:
        assert_close(world(show, "crate", 25), baked, 1e-3)
        show.save()


BODY = 'prepend apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI"]'
COLLIDER = 'prepend apiSchemas = ["PhysicsCollisionAPI"]'


def test_mass_comes_from_density_and_colliders_below_a_body_are_its_parts():
    show, report = imported(
        write_usda(
            f"""
def Xform "table" (prepend apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsMassAPI"]) {{
    float physics:mass = 9000
    def Cube "top" ({COLLIDER}) {{ double size = 200; }}
    def Cube "leg" ({COLLIDER}) {{ double size = 100; uniform token purpose = "guide"; }}
}}
def Sphere "ball" ({BODY}) {{ double radius = 10; }}
def Cube "lift" ({BODY}) {{ bool physics:kinematicEnabled = true; }}
def Plane "ground" ({COLLIDER}) {{}}
""",
            'upAxis = "Z"; metersPerUnit = 0.01; kilogramsPerUnit = 0.001',
        )
    )
    with show:
        assert [show[f"{id}/body/kind"] for id in ("table", "top", "lift", "ground")] == [
            "dynamic",
            "static",
            "driven",
            "static",
        ]
        assert (show["table/body/shape"], show["top/body/mass"], show["leg/body/mass"]) == ("none", 8, 1)
        assert show["leg/prop/visible"] is False
        assert show["ball/body/mass"] == pytest.approx(1000 * 4 / 3 * math.pi * 0.1**3)
        assert has_note(report, "/ground", "without end") and "show/physics" not in show
        show.save()


def test_joints_are_measured_from_where_the_bodies_start_whichever_end_is_first():
    def joint(kind, name, body, more="", api=""):
        return f'def Physics{kind}Joint "{name}" {api} {{\n rel physics:{body} = </arm>\n {more}\n}}'

    limits = "float physics:lowerLimit = -10; float physics:upperLimit = 50"
    locks = "; ".join(
        f"float limit:{way}:physics:low = 1; float limit:{way}:physics:high = -1"
        for way in ("transX", "transY", "rotX", "rotY", "rotZ")
    )
    lock_api = ", ".join(f'"PhysicsLimitAPI:{way}"' for way in ("transX", "transY", "rotX", "rotY", "rotZ"))
    tilt = 'float xformOp:rotateX = 30; uniform token[] xformOpOrder = ["xformOp:rotateX"]'
    parts = [
        f'def Cube "arm" ({BODY}) {{ {tilt}; }}',
        joint("Revolute", "second", "body1", limits),
        joint("Revolute", "first", "body0", limits),
        joint("", "general", "body1", locks, f"(prepend apiSchemas = [{lock_api}])"),
        joint("", "free", "body1"),
        joint("Distance", "endless", "body1"),
        joint("Fixed", "off", "body1", "bool physics:jointEnabled = false"),
        'def PhysicsFixedJoint "lost" { rel physics:body1 = </gone>; }',
    ]
    show, report = imported(write_usda("\n".join(parts)))
    with show:
        assert [show[f"{id}/joint/{name}"] for id in ("second", "first") for name in ("min", "max")] == [
            -40,
            20,
            -80,
            -20,
        ]
        assert (show["general/joint/kind"], show["general/joint/axis"], show["first/joint/body"]) == (
            "slider",
            "z",
            "arm",
        )
        assert show.ids("joint") == ["first", "general", "second"] and show.ids("cable") == []
        assert has_note(report, "/free", "just those ways") and has_note(report, "/lost", "does not exist")
        assert has_note(report, "/endless", "no greatest distance")
        show.save()
