"""PhysX against the textbook, and beside ODE. One stage holds every experiment, since starting PhysX is slow."""

import math
import shutil

import numpy as np
import pytest

import scrim
from bake_kit import read_bake
from kit import assert_close, write_show
from kit import scrim as command
from poses import matrix_of
from scrim.physx import bake

G, FPS, FRAMES = 9.81, 30, 60
SECONDS = np.arange(FRAMES + 1) / FPS


def body(position, scale=1, rotation=(0, 0, 0), parent=None, shape="box", **fields):
    placed = {"position": position, "scale": np.broadcast_to(scale, 3).tolist(), "rotation": rotation}
    return {"prop": {}, "model": {"shape": shape}, "body": fields, "transform": placed | {"parent": parent}}


def tie(component, position, keys=None, rotation=(0, 0, 0), **fields):
    return {
        component: fields,
        "transform": {"position": position, "rotation": rotation},
        **({"keys": keys} if keys else {}),
    }


def keyed(entity, field, *keys):
    return entity | {"keys": {field: keys}}


SWUNG = [0.5 * math.sin(0.1), -0.5 * math.cos(0.1), 0]
EXPERIMENTS = [
    {"stone": body([0, 0, 0], velocity=[1, 2, 0], spin=[0, 90, 0])},
    {"feather": body([0, 0, 0], velocity=[3, 0, 0], spin=[0, 100, 0], damping=1, spin_damping=2)},
    {"bob": body(SWUNG, 0.02, shape="sphere"), "string": tie("cable", [0, 0, 0], body="bob")},
    {"weight": body(SWUNG, 0.02, shape="sphere"), "pivot": tie("joint", [0, 0, 0], body="weight", kind="ball")},
    {
        "cloth": {
            "screen": {"resolution": [8, 8], "size": [4, 2]},
            "body": {"mass": 80},
            "transform": {"position": [0, 0, 0]},
        },
        "left": tie("cable", [-2, 6, 0], body="cloth", point=[-2, 1, 0]),
        "right": tie("cable", [1, 6, 0], body="cloth", point=[1, 1, 0]),
        "slack": tie("cable", [0, 6, 0], body="cloth", length=9),
    },
    {
        "flap": body([1, 0, 0], [2, 0.1, 1], mass=10),
        "hinge": tie("joint", [0, 0, 0], body="flap", kind="hinge", axis="z", min=-30),
    },
    {
        "load": body([0, 0, 0], [1, 2, 1], mass=50),
        "winch": tie("cable", [0, 5, 0], {"cable/length": [[10, 4], [70, 2]]}, body="load", point=[0, 0.5, 0]),
    },
    {
        "truss": body([0, 3, 0], [2, 0.3, 0.3], mass=100),
        "clamp": tie("joint", [0, 3, 0], body="truss"),
        "lamp": body([0, 0, 0], 0.3, mass=10),
        "hoist": tie("cable", [0, 3, 0], {"cable/length": [[10, 3], [70, 2]]}, body="lamp", to="truss"),
    },
    {
        "revolve": body([0, 0, 0], [2, 0.2, 2], mass=20),
        "motor": tie(
            "joint",
            [0, 0, 0],
            {"joint/target": [[0, 0], [30, 300]]},
            body="revolve",
            kind="hinge",
            axis="y",
            motor="speed",
        ),
    },
    {
        "platform": body([0, 0, 0], mass=30),
        "ram": tie(
            "joint",
            [0, 0, 0],
            {"joint/target": [[0, 0], [30, 1]]},
            body="platform",
            kind="slider",
            axis="y",
            motor="position",
        ),
    },
    {
        "sinker": body([0, 0, 0], mass=30),
        "feeble": tie(
            "joint", [0, 0, 0], body="sinker", kind="slider", axis="y", motor="position", strength=15 * G, min=-2
        ),
    },
    {
        "leaner": body([0, 1, 0], 0.2, velocity=[0.5, 0, 0]),
        "socket": tie("joint", [0, 0, 0], body="leaner", kind="ball", axis="y", max=20),
    },
    {
        "floor": body([0, -0.5, 0], [8, 1, 4], kind="static"),
        "under": body([0, 0.5, 0], mass=10),
        "over": body([0, 1.5, 0], mass=5),
        "ball": body([2, 1.6, 0], 0.2, shape="sphere", bounce=0.5),
        "drum": body([-2, 0.5, 0], shape="cylinder"),
        "speck": body([-3.5, 0.05, 0], 0, shape="cylinder"),
        "ghost": {"body": {"shape": "none"}, "transform": {"position": [3, 1, 0]}},
    },
    {
        "ramp": body([0, 0, 0], [14, 1, 2], (0, 0, -30), kind="static", friction=0.8),
        "sledge": body([0.3, 0.6 * math.cos(math.pi / 6), 0], [1, 0.2, 1], (0, 0, -30), friction=0.2),
    },
    {
        "kabuki": body([1, 0, 0], release=20),
        "rail": tie("joint", [0, 0, 0], body="kabuki", kind="hinge", axis="z"),
    },
    {
        "dial": body([0, 0, 0]),
        "pin": tie(
            "joint", [0, 0, 0], rotation=(20, 30, 0), body="dial", kind="hinge", min=-5, motor="speed", target=300
        ),
    },
    {
        "deck": body([0, -0.5, 0], [20, 1, 4], kind="static"),
        "truck": body([0, 0.25, 0], [2, 0.5, 1], mass=10),
        "tow": tie("cable", [9, 0.25, 0], {"cable/length": [[0, 8], [60, 7]]}, body="truck", point=[0.5, 0, 0]),
    },
    {
        "lift": keyed(body([0, 0, 0], [2, 1, 2], kind="driven"), "transform/position/y", [0, 0], [60, 1]),
        "rider": body([0, 1, 0], mass=4),
    },
    {"thrown": keyed(body([0, 0, 0], release=30), "transform/position/x", [0, 0], [30, 2])},
    {
        "crane": keyed(
            {"transform": {"position": [0, 0, 0], "rotation": [10, 40, 0], "scale": [2, 2, 2]}},
            "transform/position/x",
            [0, 0],
            [60, 3],
        ),
        "child": body([1, 0, 0], rotation=(0, 0, 20), parent="crane", spin=[50, 0, 30]),
    },
    {
        "head": body([0, 0, 0], [1, 0.4, 0.2], mass=3),
        "handle": body([1.5, 1, 0], [2, 0.5, 1], parent="head", kind="static", mass=1),
        "nail": tie("joint", [-0.5, 0, 0.1], body="head", kind="ball"),
    },
    {
        "trough": {"prop": {}, "body": {"kind": "static"}, "transform": {"position": [0, 0, 0], "scale": [-2, 2, 2]}},
        "marble": body([0, 0.5, 0], 0.2, shape="sphere"),
    },
]
TROUGH = scrim.Mesh(
    [[-1, 1, -1], [-1, 1, 1], [0, 0, -1], [0, 0, 1], [1, 1, -1], [1, 1, 1]],
    [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]],
)


def stage():
    entities = {"show": {"timeline": {"fps": FPS, "duration": FRAMES}}}
    for row, experiment in enumerate(EXPERIMENTS):
        for id, entity in experiment.items():
            placed = entity["transform"]
            apart = [0, 0, 0 if placed.get("parent") else 6 * row - 50]
            entities[id] = entity | {"transform": placed | {"position": np.add(placed["position"], apart).tolist()}}
    return entities


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """PhysX's recording, ODE's, and the notes."""
    folder = tmp_path_factory.mktemp("engines")
    with scrim.open(write_show(stage(), name=folder / "a.scrim")) as show:
        show.set_mesh("trough", TROUGH)
        notes = bake(show).notes
        show.save()
    shutil.copy(folder / "a.scrim", folder / "ode.scrim")
    command("bake", folder / "ode.scrim")
    return read_bake(folder / "a.scrim"), read_bake(folder / "ode.scrim"), notes


@pytest.fixture
def physx(both):
    return both[0]


def moved(recording, id):
    return recording.bodies[id]["position"] - recording.bodies[id]["position"][0]


def test_free_fall(physx):
    assert_close(moved(physx, "stone")[:, :2], np.stack([SECONDS, 2 * SECONDS - G * SECONDS**2 / 2], axis=1), 0.01)
    assert_close(physx.bodies["stone"]["velocity"][:, 1], 2 - G * SECONDS, 0.01)
    assert_close(physx.bodies["stone"]["own_rotation"][15], [0, 45, 0], 0.1)
    assert not physx.bodies["stone"]["load"].any()


def test_damping(physx):
    assert_close(physx.bodies["feather"]["velocity"][:, 0], 3 * np.exp(-SECONDS), 0.01)
    assert_close(physx.bodies["feather"]["spin"][:, 1], 100 * np.exp(-2 * SECONDS), 0.3)


@pytest.mark.parametrize("id", ["bob", "weight"])
def test_a_pendulums_period(physx, id):
    x = physx.bodies[id]["position"][:, 0]
    before = np.flatnonzero(x[:-1] * x[1:] < 0)
    crossings = (before + x[before] / (x[before] - x[before + 1])) / FPS
    assert crossings[2] - crossings[0] == pytest.approx(2 * math.pi * math.sqrt(0.5 / G), rel=0.01)


def test_two_cables_share_a_screen_by_their_levers_and_a_slack_one_has_no_part(physx):
    assert physx.joints["left"]["force"] == pytest.approx(80 * G / 3, rel=0.02)
    assert physx.joints["right"]["force"] == pytest.approx(80 * G * 2 / 3, rel=0.02)
    assert not physx.joints["slack"]["force"].any()
    assert physx.bodies["cloth"]["load"] == pytest.approx(80 * G, rel=0.02)
    assert_close(moved(physx, "cloth"), 0, 0.002)


def test_stops(physx):
    assert_close([physx.joints["hinge"]["value"].min(), physx.joints["hinge"]["value"][-1]], -30, 1)
    assert physx.joints["hinge"]["force"][-1] == pytest.approx(10 * G, rel=0.02)
    assert physx.joints["hinge"]["torque"][-1] == pytest.approx(10 * G * math.cos(math.pi / 6), rel=0.02)
    assert_close(physx.joints["socket"]["value"].max(), 20, 1)
    assert_close(physx.joints["feeble"]["value"].min(), -2, 0.01)
    assert_close(physx.joints["pin"]["value"], np.minimum(300 * SECONDS, 345), 1)


def test_a_winch_lifts_steadily(physx):
    assert_close(moved(physx, "load")[:, 1], np.maximum(SECONDS - 10 / FPS, 0), 0.005)
    assert_close(physx.bodies["load"]["velocity"][15:, 1], 1, 0.02)
    assert_close(physx.joints["winch"]["speed"][15:], -1, 0.001)
    assert physx.joints["winch"]["force"][15:] == pytest.approx(50 * G, rel=0.02)


def test_a_winch_on_a_dynamic_body_lifts_and_is_noted(both):
    physx, _, notes = both
    assert_close(moved(physx, "lamp")[:, 1], np.maximum(SECONDS - 10 / FPS, 0) / 2, 0.005)
    assert any(note.startswith("hoist: PhysX works a winch on a dynamic body") for note in notes)


def test_a_joint_carries_all_that_hangs_below_it(physx):
    assert physx.joints["clamp"]["force"][15:] == pytest.approx(110 * G, rel=0.02)


def test_motors_follow_their_keys_with_the_strength_that_they_have(physx):
    assert_close(physx.joints["motor"]["value"][[30, 60]], [150, 450], 1)
    assert_close(physx.joints["ram"]["value"], np.minimum(SECONDS, 1), 0.01)
    assert physx.joints["ram"]["force"][-1] == pytest.approx(30 * G, rel=0.02)
    assert physx.joints["feeble"]["value"][20] == pytest.approx(-G / 4 * SECONDS[20] ** 2, rel=0.02)


def test_a_stack_has_its_loads_and_contacts(physx):
    assert physx.bodies["under"]["load"][-1] == pytest.approx(15 * G, rel=0.02)
    assert physx.bodies["over"]["load"][-1] == pytest.approx(5 * G, rel=0.02)
    floor, under = (list(physx.bodies).index(id) for id in ("floor", "under"))
    contacts = physx.contacts[-1]
    on_under, on_floor = (
        contacts[(contacts["bodies"] == pair).all(axis=1)] for pair in ([under, floor], [floor, under])
    )
    assert_close(on_under["force"].sum(axis=0) - on_floor["force"].sum(axis=0), [0, 15 * G, 0], 3)
    assert_close(np.concatenate([on_under, on_floor])["position"][:, 1], 0, 0.005)


def test_bounce_and_friction_combine_as_the_manual_says(physx):
    heights = physx.bodies["ball"]["position"][:, 1] - 0.1
    assert heights[18:].max() == pytest.approx(1.5 * 0.5**2, abs=0.06)
    sliding = G * (0.5 - math.sqrt(0.8 * 0.2) * math.cos(math.pi / 6))
    assert np.linalg.norm(moved(physx, "sledge")[-1]) == pytest.approx(sliding * 2**2 / 2, rel=0.02)
    assert physx.bodies["sledge"]["load"][5:] == pytest.approx(G * math.cos(math.pi / 6) * math.hypot(1, 0.4), rel=0.02)
    assert physx.joints["tow"]["force"][5:] == pytest.approx(0.5 * 10 * G, rel=0.02)


def test_a_part_adds_its_mass_where_it_is(physx):
    inertia, torque = np.zeros((3, 3)), np.zeros(3)
    for mass, size, arm in ((3, [1, 0.4, 0.2], [0.5, 0, -0.1]), (1, [2, 0.2, 0.2], [2, 0.4, -0.1])):
        own = np.diag(np.dot(size, size) - np.square(size)) / 12
        inertia += mass * (own + np.dot(arm, arm) * np.eye(3) - np.outer(arm, arm))
        torque += np.cross(arm, [0, -mass * G, 0])
    assert_close(physx.bodies["head"]["spin"][1], np.degrees(np.linalg.solve(inertia, torque)) / FPS, 0.3)


def test_shapes(both):
    physx, _, notes = both
    assert_close(moved(physx, "drum"), 0, 0.01)
    assert_close(physx.bodies["speck"]["position"][-1, 1], 0.01, 0.002)
    assert moved(physx, "ghost")[-1, 1] == pytest.approx(-2 * G, rel=0.01)
    assert_close(physx.bodies["marble"]["position"][-1, 1], 0.1 * math.sqrt(2), 0.005)
    assert [note.split(":")[0] for note in notes] == ["drum", "hoist", "pin"]


def test_a_driven_body_carries_and_a_released_one_keeps_its_speed(physx):
    assert_close(moved(physx, "rider")[:, 1], SECONDS / 2, 0.01)
    assert physx.bodies["lift"]["load"][-1] == pytest.approx(4 * G, rel=0.02)
    assert_close(moved(physx, "thrown")[:, 0], 2 * SECONDS, 0.005)
    assert_close(moved(physx, "thrown")[:, 1], -G / 2 * np.maximum(SECONDS - 1, 0) ** 2, 0.01)
    assert physx.bodies["thrown"]["flags"].tolist() == [3] * 31 + [1] * 30
    assert_close(physx.joints["rail"]["value"][:21], 0, 0.01)
    assert physx.joints["rail"]["value"][40] < -60
    assert_close(physx.joints["rail"]["end"], physx.joints["rail"]["position"], 0.002)


def test_a_childs_own_pose_puts_it_where_it_was_simulated(physx):
    parent = stage()["crane"]["transform"]
    parent["position"][0] = 3
    last = physx.bodies["child"][-1]
    own = matrix_of({"position": last["own_position"], "rotation": last["own_rotation"], "scale": [1, 1, 1]})
    assert_close((matrix_of(parent) @ own)[:3, 3], last["position"], 0.001)


def test_both_engines_agree(both):
    physx, ode, _ = both
    assert (list(physx.bodies), list(physx.joints)) == (list(ode.bodies), list(ode.joints))
    for id in physx.bodies:
        until = 12 if id in ("ball", "leaner", "head", "handle") else 31  # they rebound or tumble, each in its own way
        ours, theirs = physx.bodies[id][:until], ode.bodies[id][:until]
        for name in ("position", "own_position"):
            assert np.abs(ours[name] - theirs[name]).max() < 0.04, (id, name)
        assert np.abs((ours["turn"] * theirs["turn"]).sum(axis=1)).min() > math.cos(math.radians(1.5)), id
    assert_close(physx.bodies["child"]["own_rotation"][:31], ode.bodies["child"]["own_rotation"][:31], 0.5)
    for id in ("string", "pivot", "left", "right", "winch", "hoist", "motor", "ram", "feeble", "nail"):
        ours, theirs = physx.joints[id][15:25], ode.joints[id][15:25]
        assert ours["force"] == pytest.approx(theirs["force"], rel=0.05), id
        assert ours["value"] == pytest.approx(theirs["value"], rel=0.03, abs=0.1), id
        assert_close(ours["end"], theirs["end"], 0.03)
