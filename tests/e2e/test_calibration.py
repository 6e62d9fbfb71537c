import json
from pathlib import Path

import numpy as np
import pytest

from kit import Player, assert_close, scrim, write_show
from poses import matrix_of, pixels_of

LENS = {"resolution": [1280, 800], "throw": 1.1, "shift": [-0.05, 0.4], "distortion": [-0.08, 0.02]}
POSE = {"position": [2, 4, 7], "rotation": [-35, 15, 178], "scale": [1, 1, 1]}
RANDOM = np.random.default_rng(5)
WORLD, UNSEEN = (RANDOM.uniform([-2, -1, -1], [2, 1, 1], (count, 3)) for count in (14, 40))


def marked(world=WORLD, lens=LENS, slips=0):
    pixels = pixels_of(world, matrix_of(POSE), lens) + slips
    points = [{"world": w, "pixel": p} for w, p in zip(world.tolist(), pixels.tolist(), strict=True)]
    return {"resolution": lens["resolution"], "points": points}


def assert_true_to_life(solved, parent=None):
    matrix = (matrix_of(parent) if parent else np.eye(4)) @ matrix_of(solved["transform"])
    assert_close(pixels_of(UNSEEN, matrix, solved["projector"]), pixels_of(UNSEEN, matrix_of(POSE), LENS), 0.05)


def dumped():
    return json.loads(scrim("dump", "a.scrim").stdout)["entities"]


def test_calibrate_prints_errors_names_an_outlier_and_saves():
    slips = np.zeros((len(WORLD), 2))
    slips[9] = 30, 40
    lines = scrim("calibrate", write_show({"p": {"projector": marked(slips=slips)}}), "p").stdout.decode().splitlines()
    assert lines[8:10] == ["point 8: 0.00 px", "point 9: 50.00 px, an outlier, which is left out"]
    assert "root mean square: 0.00 px" in lines
    assert "throw" in json.loads(Path("a.scrim").read_text())["entities"]["p"]["projector"]
    assert_true_to_life(dumped()["p"])


def test_a_projector_on_a_truss_gets_its_pose_in_the_truss_frame():
    truss = {"position": [1, 5, 2], "rotation": [10, 70, -20], "scale": [2, 2, 2]}
    projector = {"projector": marked(), "transform": {"parent": "truss"}}
    scrim("calibrate", write_show({"truss": {"transform": truss}, "p": projector}), "p")
    assert_true_to_life(dumped()["p"], truss)


def test_a_projectors_own_scale_does_not_count():
    scrim("calibrate", write_show({"p": {"projector": marked(), "transform": {"scale": [2, -1, -3]}}}), "p")
    solved = dumped()["p"]
    assert_true_to_life(solved | {"transform": solved["transform"] | {"scale": [1, 1, 1]}})


def test_what_is_locked_is_not_written():
    projector = marked() | {"distortion": LENS["distortion"], "throw": 1.1}
    locks = {"lock": ["Throw", "distortion", "position"]}
    entity = {"projector": projector, "calibration": locks, "transform": {"position": POSE["position"]}}
    scrim("calibrate", write_show({"p": entity}), "p")
    saved = json.loads(Path("a.scrim").read_text())["entities"]["p"]
    assert (saved["projector"]["throw"], saved["projector"]["distortion"]) == (1.1, LENS["distortion"])
    assert saved["transform"]["position"] == POSE["position"]
    assert_true_to_life(dumped()["p"])


@pytest.mark.parametrize(
    ("world", "said"),
    [(WORLD * [1, 1, 0], "not solved: the points lie in a plane"), (WORLD[:5], "not solved: there are too few points")],
)
def test_it_says_what_the_points_leave_unsolved(world, said):
    show = write_show({"p": {"projector": marked(world, LENS | {"distortion": [0, 0]})}})
    assert said in scrim("calibrate", show, "p").stderr


@pytest.mark.parametrize(
    ("name", "world", "said"),
    [
        ("wall", WORLD, 'there is no projector "wall"'),
        ("p", WORLD[:2], "p/projector/points: there must be from 3"),
        ("p", np.linspace([-1, 0, 0], [1, 1, 1], 6), "p/projector/points: the points lie on one line"),
    ],
)
def test_a_refusal_leaves_the_file_alone(name, world, said):
    before = Path(write_show({"p": {"projector": marked(world)}})).read_bytes()
    assert said in scrim("calibrate", "a.scrim", name, expect=1).stderr
    assert Path("a.scrim").read_bytes() == before


def test_a_running_show_is_calibrated_in_one_undo_step_or_only_for_now():
    with Player(write_show({"p": {"projector": marked()}})) as player:
        before = player.get("entities")
        scrim("calibrate", "a.scrim", "p", expect=1)  # the player has the file

        player.post("edit/calibrate?transient", {"id": "p"})
        assert_true_to_life(player.get("entities")["p"])
        player.call("DELETE", "transient")
        assert player.get("entities") == before

        reply = player.post("edit/calibrate", {"id": "p"})
        assert (len(reply["errors"]), reply["outliers"], reply["notes"], len(reply["solved"])) == (
            len(WORLD),
            [],
            [],
            7,
        )
        assert_true_to_life(player.get("entities")["p"])
        player.post("undo")
        assert player.get("entities") == before
