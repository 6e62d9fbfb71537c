"""Routings that throw their canvas onto their screens from a camera."""

import numpy as np
import pytest

from kit import Player, assert_close, render_file, scrim, write_show
from optics import Mesh, Projector, look, sample, sheet, speckle, steady, still, turn, view, views

CANVAS = (24, 16)
EYE, FACING, FOV, WIDTH = (0.5, 0.2, 8), (-2, 5, 0), 24, 3.2
LAMP = Projector((-1, 0.5, 6), (-4, -9, 0), distortion=(-0.2, 0))
BLUE = np.array([0, 0, 102])


def facade(uvs=True):
    mesh = sheet(cells=(2, 1), bulge=lambda x, y: 0.2 * (2 - np.abs(x)) + 0 * y)
    return mesh if uvs else Mesh(mesh.corners)


def throwing(kind="perspective"):
    return {
        "eye": {"camera": {"fov": FOV, "width": WIDTH}, "transform": {"position": EYE, "rotation": FACING}},
        "throw": {"routing": {"kind": kind, "camera": "eye", "resolution": CANVAS, "screens": ["wall"]}},
    }


def thrown_on(points, picture, kind="perspective"):
    """The picture's colour at points of the stage, and which of them are on it."""
    own = (points - EYE) @ turn(FACING)
    width = WIDTH if kind == "parallel" else 2 * np.tan(np.radians(FOV / 2)) * -own[..., 2:]
    places = own[..., :2] * [1, -1] / width * CANVAS[0] + np.divide(CANVAS, 2)
    return sample(picture, places), ((places >= 0) & (places <= CANVAS)).all(axis=-1)


def seen():
    """Through LAMP: the points, their UVs, and which pixels are on the facade and clear of its edges and its fold."""
    which, points, uv, clear = look(LAMP, [facade()])
    return points, uv, clear & (which == 0) & steady(points[..., 0] > 0)


@pytest.mark.parametrize("kind", ["perspective", "parallel"])
@pytest.mark.parametrize("uvs", ["none", "overlapping"])
def test_a_thrown_canvas_needs_no_uvs(backend, kind, uvs):
    mesh, picture = facade(uvs != "none"), speckle(CANVAS)
    mesh.uvs = None if uvs == "none" else np.broadcast_to(mesh.uvs[0], mesh.uvs.shape)
    show = mesh.screen("wall", [8, 8], background="#000066") | throwing(kind) | still("a", picture, "throw")
    points, _, clear = seen()
    color, inside = thrown_on(points, picture, kind)
    clear &= steady(inside)
    assert 0.3 < inside[clear].mean() < 0.9
    assert_close(view(show, LAMP)[clear], np.where(inside[..., None], color, BLUE)[clear])


def sandwich(resolution):
    """An ordinary layer, a thrown one that multiplies it, and another that covers the left quarter by half."""
    thrown = speckle(CANVAS)
    quarter = {"position": [-0.75, 0], "scale": [0.25, 1]}
    show = facade().screen("wall", resolution) | throwing()
    show |= {"under": {"solid": {"color": "#ff8040"}}}
    show |= still("thrown", thrown, "throw", layer={"track": 1}, blend={"mode": "multiply"})
    show |= {"over": {"solid": {}, "layer": {"track": 2}, "transform": quarter, "blend": {"opacity": 0.5}}}

    def color_at(points, uv):
        color, inside = thrown_on(points, thrown)
        below = np.where(inside[..., None], color / 255, 1) * [255, 128, 64]
        covered = uv[..., 0] < 0.25
        return np.where(covered[..., None], (below + 255) / 2, below), steady(inside + 2 * covered, 2)

    return show, color_at


def test_thrown_and_ordinary_layers_keep_their_order_through_a_projector(backend):
    show, color_at = sandwich([160, 90])
    points, uv, clear = seen()
    want, plain = color_at(points, uv)
    assert_close(view(show, LAMP)[clear & plain], want[clear & plain], within=3)


def test_they_keep_it_on_the_screens_own_picture_too(backend):
    show, color_at = sandwich([160, 90])
    uv = (np.indices((160, 90)).T + 0.5) / (160, 90)
    x, y = (uv[..., 0] - 0.5) * 4, (0.5 - uv[..., 1]) * 2.25
    want, plain = color_at(np.dstack([x, y, 0.2 * (2 - np.abs(x))]), uv)
    got = render_file(write_show(show), "--view", "wall", "--frames", "0:1", size=(160, 90))[0]
    assert_close(got[plain, :3], want[plain], within=3)
    assert (got[..., 3] == 255).all()


@pytest.mark.parametrize("to", ["throw", "wall"])
def test_a_dissolve_from_a_thrown_layer_does_not_dip(backend, to):
    show = facade(uvs=False).screen("wall", [8, 8]) | throwing() | {"cut": {"break": {"frame": 1, "fade": 3}}}
    show["old"] = {"solid": {"color": "#ff00c8"}, "layer": {"duration": 1}, "route": {"to": "throw"}}
    show["new"] = {"solid": {"color": "#00ffc8"}, "layer": {"start": 1}, "route": {"to": to}}
    got = views(show, {"p": LAMP}, "0:5")["p"][:, 60, 100]
    assert_close(got, [[255 * (1 - k), 255 * k, 200] for k in np.linspace(0, 1, 5)])


def test_panic_blacks_out_what_is_thrown_and_what_lies_around_it():
    show = facade(uvs=False).screen("wall", [8, 8], background="#000066") | throwing() | {"p": LAMP.entity()}
    show["a"] = {"text": {"text": "Hello", "size": 9}, "route": {"to": "throw"}}
    show["b"] = {"solid": {"color": "#ff0000"}, "route": {"to": "throw"}, "layer": {"track": -1}}
    with Player(write_show(show | {"show": {"panic": {"seconds": 0}}})) as player:
        assert {(255, 0, 0), (0, 0, 102)} <= set(map(tuple, player.view("p")[..., :3].reshape(-1, 3)))
        player.post("panic")
        assert not player.view("p")[..., :3].any()


def test_a_routing_with_no_camera_is_warned_of_and_draws_nowhere():
    show = throwing() | {
        "a": {"solid": {}, "route": {"to": "throw"}},
        "flat": {"routing": {"screens": ["wall"], "camera": "eye"}},
    }
    del show["throw"]["routing"]["camera"]
    said = scrim("check", write_show(show)).stderr
    assert "throw/routing/camera: this kind of routing needs a camera" in said
    assert "flat/routing/camera: this is only for" in said
    assert not render_file("a.scrim", "--view", "wall", "--frames", "0:1")[..., :3].any()
    assert "throws its canvas from a camera" in scrim("feedmap", "a.scrim", "throw", "-o", "a.svg", expect=1).stderr


def test_a_deleted_screen_leaves_thrown_routings_and_never_widens_a_projectors_targets():
    show = throwing() | {"a": {"solid": {}, "route": {"to": "throw"}}, "other": {"screen": {"background": "#ffffff"}}}
    show |= {
        "p": Projector(more={"targets": ["wall"]}).entity(),
        "q": Projector(more={"targets": ["wall", "other"]}).entity(),
    }
    with Player(write_show(show)) as player:
        assert player.patch({"wall": None})["disabled"] == ["a", "p"]
        entities = player.get("entities")
        assert entities["throw"]["routing"]["screens"] == [] and entities["q"]["projector"]["targets"] == ["other"]
        assert not player.view("p")[..., :3].any()
        player.post("undo")
        assert player.get("entities")["p"]["projector"]["enabled"]
