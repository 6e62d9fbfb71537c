"""The example of three projectors on a set."""

import json
import shutil
import subprocess

import numpy as np
import pytest

from kit import ROOT, render_file, scrim
from poses import matrix_of, pixels_of


@pytest.fixture(scope="module")
def moonrise(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "stage"
    shutil.copytree(ROOT / "examples/stage", folder, ignore=shutil.ignore_patterns("media", "*.scrim.*"))
    subprocess.run([folder / "make-media.sh"], check=True)
    return folder / "moonrise.scrim"


def test_it_has_no_warnings(moonrise):
    assert "warning" not in scrim("check", moonrise).stderr


def test_the_set_is_covered_and_the_moon_has_flown_in(moonrise):
    show = json.loads(moonrise.read_text())
    eye = show["entities"]["eye"]
    eye["camera"]["resolution"] = size = [320, 180]
    small = moonrise.with_name("small.scrim")
    small.write_text(json.dumps(show))
    frame = render_file(small, "--view", "eye", "--frames", "200:201", size=size)[0, ..., :3]
    lens = {"resolution": size, "throw": 0.5 / np.tan(np.radians(eye["camera"]["fov"] / 2))}
    turns = np.linspace(-0.6, 0.6, 30)
    skyline = np.stack([14 * np.sin(turns), np.full(30, 3.2), 8.5 - 14 * np.cos(turns)], axis=1)
    x, y = pixels_of(
        np.array([[1.9, 5.2, -4.85], *skyline]),
        matrix_of(eye["transform"] | {"scale": [1, 1, 1]}),
        lens | {"shift": [0, 0], "distortion": [0, 0]},
    ).T.astype(int)
    assert frame[y[0], x[0]].min() > 150
    assert frame[y[1:], x[1:]].max(axis=1).min() > 90
