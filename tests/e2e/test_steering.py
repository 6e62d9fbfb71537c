import numpy as np
import pytest

from kit import Player, assert_close, write_show
from poses import matrix_of, pixels_of

LENS = {"resolution": [800, 480], "throw": 0.5 / np.tan(np.radians(30)), "shift": [0, 0], "distortion": [0, 0]}
TRUSS = {"position": [0.5, 1, -1], "rotation": [10, 40, -20], "scale": [2, 2, 2]}
STAGE = {
    "eye": {"camera": {"resolution": [800, 480]}, "transform": {"position": [4, 3, 8], "rotation": [-15, 25, 0]}},
    "truss": {"transform": TRUSS},
    "crate": {"prop": {}, "transform": {"position": [-1, 0.25, 1], "scale": [0.25] * 3, "parent": "truss"}},
    "beamer": {"projector": {"resolution": [16, 16]}, "transform": {"position": [3.5, 1, 1]}},
    "track": {"curve": {"points": [[-3, -2, 2], [3, -2, 2]]}},
}
HANDLE_PIXELS = 60


class Stage:
    def __init__(self, player):
        self.player = player

    def matrix(self, name):
        pose = self.player.get("entities")[name]["transform"]
        return (self.matrix(pose["parent"]) if pose["parent"] else np.eye(4)) @ matrix_of(pose)

    def origin(self, name):
        return self.matrix(name)[:3, 3]

    def pixel(self, point):
        return pixels_of(np.array([point], float), self.matrix("eye"), LENS)[0].tolist()

    def pick(self, point):
        return self.player.get("pick/eye?x={:f}&y={:f}".format(*self.pixel(point)))

    def select(self, origin, **selection):
        """Returns the length of a handle that stands at `origin`, in metres."""
        self.player.patch({"eye": {"selection": selection}})
        depth = -(np.linalg.inv(self.matrix("eye")) @ [*origin, 1])[2]
        return HANDLE_PIXELS * depth / (800 * LENS["throw"])

    def drag(self, start, end, handle, **more):
        grip = self.pick(start)["grip"]
        assert grip["handle"] == handle
        for part in (0.3, 1.4):
            self.player.post("edit/drag?transient", {"grip": grip, "to": self.pixel(start + part * (end - start))})
        self.player.post("edit/drag", {"grip": grip, "to": self.pixel(end), **more})

    def navigate(self, **how):
        self.player.post("edit/navigate", {"camera": "eye", **how})

    def pivot(self):
        return (self.matrix("eye") @ [0, 0, -self.player.get("entities")["eye"]["orbit"]["distance"], 1])[:3]


@pytest.fixture
def stage():
    with Player(write_show(STAGE)) as player:
        yield Stage(player)


@pytest.mark.threads
def test_a_pick_gives_the_entity_the_point_and_the_nearest_vertex(stage):
    found = stage.pick([1.5, -0.9, 0])
    assert (found["entity"], found["vertex"], found["normal"]) == ("wall", [2, -1.125, 0], [0, 0, 1])
    assert_close([*found["point"], *found["uv"]], [1.5, -0.9, 0, 0.875, 0.9], 1e-3)
    for name, point in {
        "crate": stage.origin("crate"),
        "beamer": [3.5, 1.1, 1],
        "track": [1, -2, 2],
        None: [0, 4, 0],
    }.items():
        assert stage.pick(point)["entity"] == name

    stage.player.patch({"beamer": {"transform": {"position": [0, -1, -3]}}})
    assert stage.pick([0, -1, -3])["entity"] == "wall"


def test_a_pick_just_beside_a_corner_gives_that_corner(stage):
    window = {"prop": {}, "model": {"shape": "plane", "size": [0.6, 0.6]}, "transform": {"position": [0, 0, 0.01]}}
    stage.player.patch({"window": window})
    behind, beyond = stage.pick([0.34, 0.34, 0.01]), stage.pick([2.04, 1.165, 0])
    assert (behind["entity"], behind["vertex"]) == ("wall", [0.3, 0.3, 0.01])
    assert (beyond["entity"], beyond["vertex"]) == (None, [2, 1.125, 0])
    assert "vertex" not in stage.pick([2.6, 1.7, 0])


def test_a_pick_passes_over_a_corner_that_is_hidden(stage):
    place = {"position": [2.04, 1.16, 0.2]}
    stage.player.patch({"sign": {"prop": {}, "model": {"shape": "plane", "size": [0.1, 0.1]}, "transform": place}})
    assert_close(stage.pick([2, 1.125, 0])["vertex"], [2.09, 1.21, 0.2], 1e-3)


def test_picking_and_framing_follow_animation(stage):
    keys = {"transform/position/y": [[0, 0], [10, 3]]}
    stage.player.patch({"fly": {"animate": {"target": "wall"}, "keys": keys}})
    stage.player.post("seek/10")
    assert stage.pick([1.8, 3.9, 0])["vertex"] == [2, 4.125, 0]
    stage.navigate(frame=["wall"])
    assert_close(stage.pivot(), [0, 3, 0], 1e-3)


def test_a_move_follows_the_pointer_under_a_parent_and_is_one_undo_step(stage):
    origin = stage.origin("crate")
    length = stage.select(origin, entities=["crate"])
    before = stage.player.get("entities")
    start = origin + [0.7 * length, 0, 0]
    stage.drag(start, start + [1.37, 0, 0], "x")
    assert_close(stage.origin("crate"), origin + [1.37, 0, 0], 1e-3)
    stage.player.post("undo")
    assert stage.player.get("entities") == before

    start = origin + np.multiply([0.375, 0.375, 0], length)
    stage.drag(start, start + [0.8, -1.1, 0], "xy", snap=0.5)
    assert_close(stage.origin("crate"), [*np.round((origin[:2] + [0.8, -1.1]) * 2) / 2, origin[2]], 1e-3)


def test_a_child_that_is_selected_with_its_parent_moves_once(stage):
    origin, child = stage.origin("truss"), stage.origin("crate")
    start = origin + [0, 0.7 * stage.select(origin, entities=["crate", "truss"]), 0]
    stage.drag(start, start + [0, 1, 0], "y")
    assert_close(stage.origin("crate"), child + [0, 1, 0], 1e-3)


@pytest.mark.parametrize("mirror", [1, -1])
def test_a_rotation_turns_the_selection_about_its_middle(stage, mirror):
    stage.player.patch({"truss": {"transform": {"scale": [2 * mirror, 2, 2]}}})
    before = {name: stage.matrix(name) for name in ("crate", "beamer")}
    middle = sum(before.values())[:3, 3] / 2
    length = stage.select(middle, entities=list(before), tool="rotate")
    start, end = (middle + length * np.array([np.cos(a), np.sin(a), 0]) for a in np.radians([45, 148]))
    stage.drag(start, end, "z", snap=15)
    turn = matrix_of({"position": middle, "rotation": [0, 0, 105], "scale": [1, 1, 1]})
    turn[:3, 3] -= turn[:3, :3] @ middle
    for name, matrix in before.items():
        assert_close(stage.matrix(name), turn @ matrix, 1e-3)


def test_a_ring_seen_edge_on_turns_like_a_wheel(stage):
    stage.player.patch({"eye": {"transform": {"position": [0, 0, 8], "rotation": [0, 0, 0]}}})
    length = stage.select([0, 0, 0], entities=["wall"], tool="rotate")
    stage.drag(np.array([0.4 * length, 0, 0]), np.array([0.9 * length, 0, 0]), "y")
    assert_close(stage.player.get("entities")["wall"]["transform"]["rotation"], [0, np.degrees(0.5), 0], 0.3)


def test_a_scale_works_along_the_entitys_own_axes_and_never_flips_it(stage):
    origin, axis = stage.origin("crate"), stage.matrix("crate")[:3, 1] * 2
    length = stage.select(origin, entities=["crate"], tool="scale")
    stage.drag(origin + 0.6 * length * axis, origin + 1.8 * length * axis, "y")
    assert_close(stage.player.get("entities")["crate"]["transform"]["scale"], [0.25, 0.75, 0.25], 1e-3)
    stage.drag(origin + 0.6 * length * axis, origin - length * axis, "y")
    assert 0 < stage.player.get("entities")["crate"]["transform"]["scale"][1] < 0.01


def test_navigation_keeps_to_what_it_looks_at_within_limits(stage):
    stage.navigate(frame=["wall"])
    corners = np.array([stage.pixel([x, y, 0]) for x in (-2, 2) for y in (-1.125, 1.125)])
    assert (corners > 0).all() and (corners < [800, 480]).all() and np.ptp(corners[:, 0]) > 300

    stage.navigate(orbit=[65, -15])
    assert_close(stage.origin("eye")[1:], 0, 1e-3)
    assert stage.origin("eye")[0] > 0
    stage.navigate(pan=[30, -20])
    assert_close(stage.pixel([0, 0, 0]), [430, 220], 0.01)

    pivot = stage.pivot()
    for zoom, up, distance in ((1e-9, 500, 500), (1e9, -500, 0.2)):
        stage.navigate(zoom=zoom, orbit=[0, up])
        eye = stage.player.get("entities")["eye"]
        assert_close([eye["orbit"]["distance"], abs(eye["transform"]["rotation"][0])], [distance, 89.9], 1e-3)
        assert_close(stage.pivot(), pivot, 0.01)


def test_wrong_requests_name_the_cause_and_change_nothing(stage):
    stage.select([0, 0, 0], entities=["wall"])
    grip, before = stage.pick([0, 0, 0])["grip"], stage.player.get("entities")
    for route, body, said in [
        ("pick/eye?x=1", None, "?x= and &y="),
        ("pick/wall?x=1&y=1", None, 'no camera "wall"'),
        ("edit/navigate", {"camera": "eye", "zoom": 0}, '"zoom" must be more than 0'),
        ("edit/navigate", {"camera": "eye", "pan": [1]}, '"pan" must be a list of 2'),
        ("edit/navigate", {"camera": "eye", "frame": ["show"]}, 'no "show" on the stage'),
        ("edit/drag", {"to": [1, 1]}, '"grip"'),
        ("edit/drag", {"grip": grip}, '"to"'),
        ("edit/drag", {"grip": grip | {"tool": "rotate"}, "to": [1, 1]}, '"grip"'),
        ("edit/drag", {"grip": grip | {"axes": [0] * 9}, "to": [1, 1]}, '"grip"'),
        ("edit/drag", {"grip": grip | {"ids": ["gone"]}, "to": [1, 1]}, 'no "gone"'),
    ]:
        code, reply = stage.player.request("POST" if body else "GET", route, body)
        assert code in (400, 404) and said in reply["error"]
    assert stage.player.get("entities") == before
