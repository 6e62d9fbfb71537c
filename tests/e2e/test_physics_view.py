"""What the 3D view shows of physics, against where the textbook says that things are."""

import json
from pathlib import Path

import numpy as np
import pytest

from kit import Player, assert_close, render_file, scrim, write_show
from rigging_kit import SIZE, WEIGHT, at, await_frame, crate, flown, pick, pixel_of, stage

TRAIL, ARROW, CONTACT = [51, 230, 255], [128, 255, 77], [255, 77, 89]
LIMIT, NEEDLE, JOINT, WIRE = [255, 217, 51], [255, 255, 255], [191, 153, 255], [115, 217, 230]
CABLE, TAUT, SLACK = [184, 189, 199], [255, 242, 179], [102, 115, 140]
STRESS = [[51, 77, 230], [26, 191, 230], [51, 204, 77], [255, 230, 51], [255, 128, 26], [230, 26, 51], [255, 51, 255]]
SWITCHES = ["trajectories", "velocities", "contacts", "joints", "tension", "stress"]


def shows(frame, point, color, reach=2):
    """Whether a pixel near a point has that hue, as a thin line does not cover the whole of any."""
    x, y = map(int, pixel_of(point))
    near = frame[y - reach : y + reach + 1, x - reach : x + reach + 1, :3].reshape(-1, 3).astype(float)
    part = near @ color / np.dot(color, color)
    return bool(((part > 0.5) & (np.abs(near - part[:, None] * color).max(axis=1) < 14)).any())


def film(entities, frames, switches):
    """Bakes the stage, and renders it once: each switch is on by itself for `frames`, in turn, after none is."""
    show = write_show(stage(entities, frames=frames))
    scrim("bake", show)
    whole = json.loads(Path(show).read_text())
    recording = whole["entities"].pop("bake")
    for turn in range(len(switches) + 1):
        whole["entities"][f"bake{turn}"] = recording | {
            "layer": {"start": turn, "duration": 1},
            "bake": recording["bake"] | {"offset": frames // 2},
        }
    whole["entities"]["eye"]["keys"] = {
        f"preview/{name}": [[0, False], [turn, True], [turn + 1, False]] for turn, name in enumerate(switches, 1)
    }
    Path(show).write_text(json.dumps(whole))
    pictures = render_file(show, "--view", "eye", "--frames", f"0:{len(switches) + 1}", size=SIZE)
    return dict(zip(["none", *switches], pictures, strict=True))


def thrown(seconds):
    return np.array([-4 + 2 * seconds, -1.5 + 4 * seconds - WEIGHT / 2 * seconds**2, 0])


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """Each overlay by itself, 0.4 s into a bake of 0.8 s."""
    rig = flown(rated_load=20 * WEIGHT / 0.4)
    rig["right"]["cable"]["rated_load"] = 100
    rig["batten"]["body"]["rated_load"] = 40 * WEIGHT / 0.8
    entities = rig | {
        "loose": {"cable": {"body": "batten", "length": 9}, **at(0, 2, 0)},
        "shot": {"body": {"shape": "sphere", "size": [0.4] * 3, "velocity": [2, 4, 0]}, **at(-4, -1.5, 0)},
        "plinth": {"body": {"kind": "static"}, **at(3, -2.25, 0)},
        "ball": {"body": {"shape": "sphere"}, **at(3, -1.25, 0)},
        "flap": {"body": {"size": [0.2] * 3}, **at(3.7, 1.5, 0)},
        "hinge": {"joint": {"kind": "hinge", "body": "flap", "axis": "z", "min": -45, "max": 45}, **at(3.2, 1.5, 0)},
        "car": {"body": {"size": [0.2] * 3}, **at(-3.8, 2.2, 0)},
        "rail": {"joint": {"kind": "slider", "body": "car", "axis": "y", "min": -0.5, "max": 0}, **at(-3.2, 2.2, 0)},
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("overlays"))
        return film(entities, 20, [*SWITCHES, "markers"])


def only_in(seen, name, point, color):
    return shows(seen[name], point, color) and not shows(seen["none"], point, color)


def test_a_trajectory_is_the_parabola_and_is_faint_ahead(seen):
    assert all(only_in(seen, "trajectories", thrown(seconds), TRAIL) for seconds in (0.05, 0.2, 0.35))
    x, y = map(int, pixel_of(thrown(0.7)))
    assert 50 < seen["trajectories"][y - 2 : y + 3, x - 2 : x + 3, 2].max() < 180


def test_a_velocity_reaches_a_quarter_of_a_second_ahead(seen):
    velocity = np.array([2, 4 - WEIGHT * 0.4, 0])
    assert only_in(seen, "velocities", thrown(0.4) + velocity * 0.23, ARROW)
    assert not shows(seen["velocities"], thrown(0.4) + velocity * 0.35, ARROW)


def test_a_contact_is_marked_where_it_is_with_its_force_upwards(seen):
    assert only_in(seen, "contacts", [3, -1.75, 0], CONTACT)
    assert shows(seen["contacts"], [3, -1.75 + 0.14, 0], CONTACT, reach=1)
    assert not shows(seen["contacts"], [3, -1.75 - 0.16, 0], CONTACT, reach=1)


def test_a_joint_shows_its_limits_and_where_it_is_between_them(seen):
    def spoke(degrees, metres):
        return [3.2 + metres * np.cos(np.radians(degrees)), 1.5 + metres * np.sin(np.radians(degrees)), 0]

    assert only_in(seen, "joints", spoke(45, 0.9), LIMIT)
    assert only_in(seen, "joints", spoke(-20, 1.3), LIMIT)
    assert not shows(seen["joints"], spoke(-80, 1.3), LIMIT)
    assert only_in(seen, "joints", spoke(-45, 0.9), NEEDLE)
    assert only_in(seen, "joints", [-3.4, 1.7, 0], LIMIT)
    assert only_in(seen, "joints", [-3.2, 1.7, 0], NEEDLE)


def test_cables_are_always_drawn_and_tension_tells_taut_from_slack(seen):
    assert shows(seen["none"], [-2, 1.6, 0], CABLE)
    assert shows(seen["none"], [0, -2, 0], CABLE), "a cable of 9 m between ends 2 m apart hangs down 3.5 m"
    assert only_in(seen, "tension", [-2, 1.6, 0], TAUT)
    assert shows(seen["tension"], [0, -1, 0], SLACK)
    x, y = map(int, pixel_of([-2, 0.7, 0]))
    beside = np.s_[y - 6 : y + 6, x + 4 : x + 20, 0]
    assert seen["tension"][beside].max() > 150 > seen["none"][beside].max(), "its newtons are written on it"


def test_stress_is_the_colour_of_the_legend_for_that_part_of_the_rating(seen):
    assert only_in(seen, "stress", [-2, 1.6, 0], STRESS[2])
    assert only_in(seen, "stress", [2, 1.6, 0], STRESS[6])
    assert only_in(seen, "stress", [1, 0, 0.2], STRESS[4])
    assert shows(seen["stress"], [0, -1, 0], CABLE), "what has no rating stays as it is"
    assert_close([seen["stress"][SIZE[1] - 26, 28 + 40 * stop, :3] for stop in range(7)], STRESS)


def test_markers_show_what_has_no_look_of_its_own(seen):
    assert only_in(seen, "markers", [3.5, -1.25, 0], WIRE)
    assert only_in(seen, "markers", [3.2, 1.5, 0], JOINT)


def test_rigging_is_seen_and_picked_before_a_simulation_and_follows_a_live_one():
    entities = {
        "ghost": {"body": {"velocity": [0, 0, -2]}, **at(3, 0, 0)},
        "post": crate(-3, -1, 0, kind="static"),
        "line": {"cable": {"body": "post", "point": [0, 1, 0], "length": 5}, **at(0, 0, 0)},
        "pin": {"joint": {"kind": "ball", "body": "bob"}, **at(0, 2, 0)},
        "bob": crate(0, 2, 0),
    }
    with Player(write_show(stage(entities, markers=True, trajectories=True))) as player:
        frame = player.view("eye")
        lowest = [-1.5, -1.83, 0]
        for point, name, color in [([3.5, 0, 0.5], "ghost", WIRE), (lowest, "line", CABLE), ([0, 2, 0], "pin", JOINT)]:
            assert shows(frame, point, color), name
            assert pick(player, point)["entity"] == name
        assert pick(player, [-1.5, 0, 0])["entity"] is None

        player.post("editor/physics/simulate")
        await_frame(player, 20)
        assert pick(player, [3.5, 0, 0.5])["entity"] is None
        assert shows(player.view("eye"), [3, -WEIGHT / 2 * 0.4**2, -0.8], TRAIL)


def test_a_selected_body_is_outlined_where_it_starts_while_a_bake_has_it_elsewhere():
    selected = [255, 153, 26]
    entities = stage({"a": crate(-3, 2, 0), "b": crate(0, 2, 0)}, frames=20)
    entities["eye"]["selection"] = {"entities": ["a"], "tool": "none"}
    scrim("bake", write_show(entities))
    with Player("a.scrim") as player:
        player.post("seek/19")
        frame = player.view("eye")
        assert shows(frame, [-3, 1.5, 0.5], selected) and not shows(frame, [0, 1.5, 0.5], selected)
        player.patch({"a": {"transform": {"position": [3, 2, 0]}}})
        frame = player.view("eye")
        assert shows(frame, [3, 1.5, 0.5], selected) and not shows(frame, [-3, 1.5, 0.5], selected)
