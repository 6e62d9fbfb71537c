"""Gradients, noise and the line-up grid, as they are seen."""

import numpy as np
import pytest

from kit import assert_close, render, render_file, scrim, write_show
from pictures import first_frame

SIZE = (300, 120)
ACROSS, DOWN = np.meshgrid(*((np.arange(side) + 0.5) / side for side in SIZE))
ACCENT = [255, 204, 0, 255]


def gradient(**fields):
    return first_frame({"a": {"gradient": fields}}, SIZE)


def noise(*arguments, seed=0, **fields):
    layer = {"noise": {"size": 80, **fields}, "random": {"seed": seed}, "layer": {"duration": 30}}
    return render({"a": layer}, *arguments, size=SIZE)[..., 0].astype(float)


@pytest.mark.parametrize(
    ("fields", "want"),
    [
        ({}, ACROSS),
        ({"angle": 90}, 1 - DOWN),
        ({"angle": -45}, (ACROSS * 300 + DOWN * 120) / 420),
        ({"center": [0.5, 0], "length": 0.5}, ACROSS * 2 - 1),
        ({"kind": "radial", "center": [-1, 1], "length": 2}, np.hypot(ACROSS * 300, DOWN * 120) / np.hypot(*SIZE)),
    ],
)
def test_the_shapes_of_a_gradient(fields, want):
    assert_close(gradient(**fields)[..., 0], 255 * want.clip(0, 1), 1.1)


def test_stops_and_a_hard_edge():
    stops = [{"at": 0.25, "color": "#ff0000"}, {"at": 0.5, "color": "#ff0000"}, {"at": 0.5, "color": "#0000ff"}]
    frame = gradient(stops=stops)
    assert_close(frame[:, :75, 0], 255 * 4 * ACROSS[:, :75], 1.2)
    assert (frame[:, 75:150] == [255, 0, 0, 255]).all()
    assert_close(frame[:, 150:, 1], 255 * (2 * ACROSS[:, 150:] - 1), 1.1)


def test_stops_must_be_in_order():
    path = write_show({"a": {"gradient": {"stops": [{"at": 0.7}, {"at": 0.2}]}}})
    assert "a/gradient/stops: must be in rising order" in scrim("check", path, expect=1).stderr


def test_a_faint_gradient_has_no_bands():
    assert_close(gradient(to="#040404")[..., 0].mean(axis=0), 4 * ACROSS[0], 0.06)


def test_a_transparent_end_lends_no_tint():
    frame = gradient(**{"from": [0, 1, 0, 0], "to": "#ff0000"})
    assert not frame[..., 1].any()
    assert_close(frame[..., 0], 255 * ACROSS, 1.5)


def test_a_gradient_can_be_keyed():
    layer = {"gradient": {}, "layer": {"duration": 2}, "keys": {"gradient/angle": [[0, 0], [1, 180]]}}
    assert_close(render({"a": layer}, size=SIZE)[..., 0], 255 * np.array([ACROSS, 1 - ACROSS]), 1.1)


def test_smooth_noise_is_smooth_in_space_and_time():
    frames = noise(speed=1, detail=2)
    assert frames.std() > 20
    assert_close(noise("--frames", "0:1", size=8).mean(), 128, 5)
    assert max(np.abs(np.diff(frames, axis=axis)).max() for axis in (1, 2)) < 12
    assert np.abs(np.diff(frames, axis=0)).mean() < 4 < 15 < np.abs(frames[-1] - frames[0]).mean()


def test_detail_adds_finer_shapes():
    coarse, fine = (np.abs(np.diff(noise("--frames", "0:1", detail=detail))).mean() for detail in (1, 4))
    assert fine > 1.4 * coarse


@pytest.mark.parametrize("kind", ["smooth", "grain"])
def test_noise_follows_from_its_seed_and_its_time(kind):
    frames = noise(kind=kind)
    assert np.array_equal(noise("--frames", "20:22", kind=kind), frames[20:22])
    assert np.abs(noise(kind=kind, seed=1) - frames).mean() > 15
    assert (noise(kind=kind, speed=0) == frames[0]).all()


def test_grain_is_even_and_has_no_memory():
    frames = noise(kind="grain") - 127.5
    assert_close([frames.mean(), frames.std()], [0, 255 / 12**0.5], 0.5)
    for axis in range(3):
        assert abs((frames * np.roll(frames, 1, axis)).mean() / frames.var()) < 0.01


@pytest.mark.parametrize("size", [(300, 120), (301, 121), (121, 301)])
def test_the_grid_is_at_the_canvas_s_exact_pixels(size):
    frame = first_frame({"a": {"grid": {"cell": [50, 40], "label": False}}}, size)
    width, height = size
    accent = (frame == ACCENT).all(axis=2)
    assert accent[[0, -1]].all()
    assert accent[:, [0, -1]].all()
    assert not accent[1, 1:-1].any()
    assert np.array_equal(accent, accent[::-1, ::-1])
    assert accent[1:-1, width // 2 + 5].sum() == 2 - height % 2

    right, down = np.meshgrid(np.arange(width) + 0.5 - width / 2, np.arange(height) + 0.5 - height / 2)
    to_diagonal = abs(abs(right) * height - abs(down) * width) / np.hypot(*size)
    to_curve = np.minimum(to_diagonal, abs(np.hypot(right, down) - (min(size) - 1) / 2))
    columns, rows = np.meshgrid(np.arange(width), np.arange(height))
    edges = np.isin(columns % 50, (0, 49)) | np.isin(rows % 40, (0, 39))
    cells = np.where(edges, 127.5, (columns // 50 + rows // 40) % 2 * 25.5)
    assert_close(frame[~accent, 2], (cells + (255 - cells) * (1.25 - to_curve).clip(0, 1))[~accent], 1.1)


@pytest.mark.parametrize("kind", ["gradient", "noise", "grid"])
@pytest.mark.parametrize("size", [(1, 1), (2, 700), (700, 3)])
def test_any_size_of_canvas_is_filled(kind, size):
    screen = {"screen": {"resolution": size, "background": [0, 0, 0, 0]}}
    assert (first_frame({"wall": screen, "a": {kind: {}}}, size)[..., 3] == 255).all()


@pytest.mark.parametrize("to", [None, "r"])
def test_the_grid_names_each_screen(to):
    screens = {"left": (260, 260), "right": (390, 260)}
    stage = {name: {"screen": {"resolution": size}} for name, size in screens.items()}
    stage["r"] = {"routing": {"kind": "tiled", "screens": list(screens)}}

    def seen(name, layers):
        path = write_show(stage | layers)
        return render_file(path, "--view", name, "--frames", "0:1", size=screens[name])[0]

    for name, (width, height) in screens.items():
        words = {"text": f"{name}\n{width} \N{MULTIPLICATION SIGN} {height}", "size": 20, "bold": True, "outline": 2}
        by_hand = {
            "a": {"grid": {"label": False}, "route": {"to": to}},
            "b": {"text": {**words, "valign": "top", "box": [1, 0.62]}},
        }
        assert np.array_equal(seen(name, {"a": {"grid": {}, "route": {"to": to}}}), seen(name, by_hand))
