"""The example of a flown banner and a falling wall."""

import json
import shutil

import numpy as np
import pytest

from bake_kit import read_bake
from kit import ROOT, assert_close, render_file, scrim
from optics import Projector, sample, turn

SIZE = (640, 400)
BREAK, FALLING, LAST = 125, 185, 274
BOXES = [f"box {row}{column}" for row in "abcd" for column in range(1, 8)]
HALVES = {name: [0.5] * 3 for name in BOXES} | {"banner": [3.52, 1.1, 0], "ball": [0.7] * 3}
HALVES |= {"door left": [0.8, 1.5, 0], "door right": [0.8, 1.5, 0]}


class Example:
    def __init__(self, folder):
        shutil.copytree(ROOT / "examples/physics", folder)
        self.path = folder / "wrecking.scrim"
        show = json.loads(self.path.read_text())
        front = show["entities"]["front"]
        front["projector"]["resolution"] = SIZE
        self.path.write_text(json.dumps(show))
        self.projector = Projector(**front["transform"], **front["projector"])
        scrim("bake", self.path)
        self.bake = read_bake(self.path)

    def render(self, frame, view="front out", size=SIZE):
        return render_file(self.path, "--view", view, "--frames", f"{frame}:{frame + 1}", size=size)[0, ..., :3]

    def pose(self, name, frame):
        record = self.bake.bodies[name][frame]
        return record["position"], turn(record["own_rotation"])

    def is_hidden(self, points, frame, own):
        """Whether the way from the projector to each point comes near another screen's box."""
        hidden = np.zeros(len(points), bool)
        for name in HALVES.keys() - {own}:
            place, axes = self.pose(name, frame)
            start, half = (self.projector.position - place) @ axes, np.add(HALVES[name], 0.06)
            way = (points - place) @ axes - start
            with np.errstate(divide="ignore"):
                sides = np.sort([(-half - start) / way, (half - start) / way], axis=0)
            hidden |= sides[0].max(axis=1) < np.minimum(sides[1].min(axis=1), 1)
        return hidden

    def on_front(self, name, frame, picture, uvs):
        """What the picture has at these places of a screen's front, and which of them the projector reaches."""
        place, axes = self.pose(name, frame)
        points = place + np.c_[(uvs - 0.5) * [2, -2], np.ones(len(uvs))] * HALVES[name] @ axes.T
        pixels = self.projector.pixels(points)
        towards = self.projector.position - place
        faces = axes[:, 2] @ towards > 0.5 * np.linalg.norm(towards)
        inside = ((pixels > 2) & (pixels < np.subtract(SIZE, 2))).all(axis=1)
        return sample(picture, pixels), faces & inside & ~self.is_hidden(points, frame, name)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return Example(tmp_path_factory.mktemp("example") / "physics")


def grid(across, down):
    return np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)


def test_it_has_no_warnings_before_or_after_baking(example):
    for path in ROOT / "examples/physics/wrecking.scrim", example.path:
        assert "warning" not in scrim("check", path).stderr


def test_at_the_break_the_wall_stands_and_the_lines_share_the_banner(example):
    bodies, joints = example.bake.bodies, example.bake.joints
    assert_close([bodies[name]["position"][BREAK] - bodies[name]["position"][0] for name in BOXES], 0, 0.01)
    for line in "line left", "line right":
        assert joints[line]["force"][[0, BREAK]] == pytest.approx(60 * 9.81, rel=0.02)
    assert sum(0.4 < bodies[name]["position"][LAST, 1] < 1.5 for name in BOXES) >= 16


def test_the_picture_stays_on_the_banner_as_it_flies_in_and_tilts(example):
    own = example.render(0, "banner", (1280, 400))
    uvs = grid(np.linspace(0.03, 0.97, 9), [0.06, 0.15, 0.85, 0.94])
    heights = []
    for frame in 0, 60, BREAK:
        seen, reached = example.on_front("banner", frame, example.render(frame), uvs)
        assert reached.all()
        assert_close(seen, sample(own, uvs * [1280, 400]), 4)
        heights.append(example.pose("banner", frame)[0][1])
    assert heights == pytest.approx([8.2, 7.15, 6.1], abs=0.1)
    assert example.bake.bodies["banner"]["own_rotation"][60, 2] > 2


def test_each_box_keeps_its_part_of_the_picture_as_it_falls(example):
    uvs = grid([0.25, 0.5, 0.75], [0.2, 0.5, 0.8])
    standing, falling = example.render(0), example.render(FALLING)
    errors, moved = [], 0
    for name in BOXES:
        before, _ = example.on_front(name, 0, standing, uvs)
        after, reached = example.on_front(name, FALLING, falling, uvs)
        if reached.any() and np.linalg.norm(example.pose(name, FALLING)[0] - example.pose(name, 0)[0]) > 1:
            moved += 1
            errors.extend(np.abs(after - before)[reached].max(axis=1))
    assert moved >= 5
    assert np.percentile(errors, 90) < 5, "all but those on the sun's rim or the horizon"
