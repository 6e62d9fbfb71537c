"""The light that overlapping projectors put on the stage, measured at points of it."""

import numpy as np
import pytest

from optics import Projector, cast, sample, sheet, steady, views

SIZE = (320, 200)
WHITE = {"white": {"solid": {}}}


def trio(**more):
    return {
        "left": Projector((-2, 0.3, 6), (-2, -4, 3), SIZE, 1.3, distortion=(-0.15, 0.02), more=dict(more)),
        "middle": Projector((0.2, 2.5, 7), (0, 1, 0), SIZE, 1.5, shift=(0, -0.8), more={"gamma": 2.6, **more}),
        "right": Projector((3, -0.4, 5.5), (4, 14, -2), SIZE, 1.2, distortion=(0.1, 0), more=dict(more)),
    }


def points_on(size, position=(0, 0, 0), bulge=lambda x, y: 0 * x):
    x, y = np.meshgrid(np.linspace(-0.49, 0.49, 400) * size[0], np.linspace(-0.49, 0.49, 160) * size[1])
    return np.dstack([x, y, bulge(x, y)]) + position


def light_on(points, projectors, frames, meshes):
    """The sum of the light on a grid of points, and which projectors reach each, as bits."""
    total, reached = 0, 0
    for bit, (name, each) in enumerate(projectors.items()):
        pixels = each.pixels(points)
        lit = ((pixels > 0) & (pixels < each.resolution)).all(axis=-1)
        lit &= cast(each.position, points - each.position, meshes)[1] > 0.995
        total += lit * sample((frames[name][..., :1] / 255) ** each.more.get("gamma", 2.2), pixels)[..., 0]
        reached += lit << bit
    return total, reached


def first_frames(entities, projectors):
    return {name: frames[0] for name, frames in views(entities, projectors).items()}


@pytest.mark.parametrize("flown_kind", ["projection", "led"])
def test_three_projectors_light_a_wall_evenly_and_fill_each_others_shadows(backend, flown_kind):
    wall, flown, projectors = sheet((8, 3)), sheet((1, 0.9), (0.2, 0.2, 1.5)), trio()
    show = wall.screen("wall", [4, 4]) | flown.screen("flown", [4, 4], kind=flown_kind) | WHITE
    frames = first_frames(show, projectors)
    points = points_on((8, 3))
    total, reached = light_on(points, projectors, frames, [wall, flown])
    judged = steady(reached, 3) & (reached > 0)
    shadowed = reached != light_on(points, projectors, frames, [wall])[1]
    assert set(reached[judged]) >= {1, 3, 4, 5, 6, 7} and (judged & shadowed).sum() > 2000
    assert np.abs(total[judged] - 1).max() < 0.02
    if flown_kind == "projection":
        total, reached = light_on(points_on((0.85, 0.75), (0.2, 0.2, 1.5)), projectors, frames, [wall, flown])
        assert np.abs(total[steady(reached, 20)] - 1).max() < 0.02


def test_a_curved_screen_that_shadows_itself_is_lit_evenly(backend):
    def bulge(x, y):
        return 0.5 * np.abs((x + 3) % 2 - 1) + 0 * y

    wall = sheet((6, 2.4), cells=(6, 1), bulge=bulge)
    projectors = trio() | {"right": Projector((6, 0, 2.4), (0, 68, 0), (960, 600), 1.6)}
    points = points_on((6, 2.4), bulge=bulge)
    frames = first_frames(wall.screen("wall", [4, 4]) | WHITE, projectors)
    total, reached = light_on(points, projectors, frames, [wall])
    judged = steady(reached + 8 * np.floor(points[..., 0]), 8) & (reached > 0)
    assert (reached[judged] & 4).any() and judged.mean() > 0.3
    assert np.abs(total[judged] - 1).max() < 0.02


def pair(**second):
    return {"a": Projector((-1.5, 0, 6), resolution=SIZE), "b": Projector((1.5, 0, 6), resolution=SIZE, **second)}


def test_a_ramp_falls_smoothly_to_black_without_bands(backend):
    show = {"wall": {"screen": {"resolution": [4, 4], "size": [9, 4], "background": "#141414"}}}
    got = first_frames(show, pair())["a"][96:104, :, 0]
    assert (got[:, :190] == 20).all()
    ramp = got[:, 192:].reshape(8, -1, 4).mean(axis=(0, 2))
    assert ramp[-1] < 1 and (np.diff(ramp) <= 0).all() and np.diff(ramp).min() > -1.5
    assert (np.abs(ramp - ramp.round()) > 0.1).sum() > len(ramp) / 2


@pytest.mark.parametrize(
    "more", [{"blend": False}, {"enabled": False}, {"targets": ["other"]}, {"far": 5}, "behind"], ids=str
)
def test_a_projector_that_does_not_share_the_screen_takes_none_of_its_light(backend, more):
    projectors = pair(more=more) if more != "behind" else pair() | {"b": Projector((0, 0, -6), (0, 180, 0), SIZE)}
    show = {"wall": {"screen": {"resolution": [4, 4], "size": [9, 4]}}} | WHITE
    show["other"] = {"screen": {"resolution": [4, 4]}, "transform": {"position": [0, 0, -20]}}
    frames = first_frames(show, projectors)
    assert (frames["a"] == 255).all()
    assert (frames["b"] == 255).all() == (more in ({"blend": False}, "behind"))


def test_the_blend_follows_a_flown_screen(backend):
    wall, projectors = sheet((8, 3)), pair()
    flown = {
        "screen": {"resolution": [4, 4], "size": [1, 1]},
        "keys": {"transform/position": [[0, [0, 4, 2]], [2, [0, 0, 2]]]},
    }
    got = views(wall.screen("wall", [4, 4]) | {"flown": flown} | WHITE, projectors, "0:3")
    for frame, height in (0, 4), (2, 0):
        frames = {name: each[frame] for name, each in got.items()}
        total, reached = light_on(points_on((8, 3)), projectors, frames, [wall, sheet((1, 1), (0, height, 2))])
        assert np.abs(total[steady(reached, 3) & (reached > 0)] - 1).max() < 0.02
    assert np.abs(got["a"][0] - got["a"][2]).max() > 50


def test_a_pinned_projectors_ramp_ends_where_its_warped_frame_does(backend):
    projectors = pair()
    edge = np.array([[1.0, y, 0] for y in (-0.4, 0, 0.4)]) - [0.15, 0, 0]
    points = [
        {"world": w, "pixel": [319.5, p]}
        for w, p in zip(edge.tolist(), projectors["a"].pixels(edge)[:, 1], strict=True)
    ]
    projectors["a"].more = {"points": points, "pin": True}
    frames = first_frames({"wall": {"screen": {"resolution": [4, 4], "size": [9, 4]}}} | WHITE, projectors)
    assert frames["a"][100, -1, 0] < 6
    beyond = int(projectors["b"].pixels(edge[1])[0]) + 1
    assert (frames["b"][100, beyond:] >= 254).all() and frames["b"][100, beyond - 30, 0] < 250


def test_with_a_working_space_the_shares_multiply_the_light_itself():
    show = {"wall": {"screen": {"resolution": [4, 4], "size": [9, 4]}}, "grey": {"solid": {"color": "#c8c8c8"}}}
    frames = first_frames(show | {"show": {"color": {"working_space": "Linear"}}}, pair())
    a, b = (((frames[name][96:104, :, 0] / 255 + 0.055) / 1.055) ** 2.4 for name in "ab")
    assert (frames["a"][:, :190] == 200).all()
    assert np.abs((a[:, 200:312] + b[:, 8:120]) / a[0, 0] - 1).max() < 0.02
