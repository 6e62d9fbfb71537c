"""What a projector shows, against a ray caster, on both back ends."""

import numpy as np
import pytest

from kit import Player, assert_close, render_file, scrim, write_show
from optics import Projector, cast, expected, look, sheet, speckle, steady, still, view, views

ASKEW = Projector((1, -1.2, 6), (3, 12, 4), (203, 121), shift=(0.1, 0.3), distortion=(-0.3, 0.08))
WHITE = {"white": {"solid": {}}}


def test_screens_are_seen_through_a_distorted_lens_from_either_side_and_the_nearest_wins(backend):
    meshes = [
        sheet((5, 3)),
        sheet((2, 1.5), (-0.8, 0.2, 1), (10, 160, 20)),
        sheet((2.4, 1.6), (1, 0, 0.3), (0, -30, 0), (6, 4), lambda x, y: 0.1 * np.sin(2 * x + y)),
    ]
    pictures = [speckle(size, seed) for seed, size in enumerate([(41, 30), (16, 16), (25, 9)])]
    show = {}
    for name, mesh, picture in zip("abc", meshes, pictures, strict=True):
        show |= mesh.screen(name, picture.shape[1::-1]) | still(f"on {name}", picture, name)
    want, clear = expected(ASKEW, meshes, pictures)
    assert set(look(ASKEW, meshes)[0][clear]) == {-1, 0, 1, 2}
    errors = np.abs(view(show, ASKEW) - want).max(axis=2)
    assert errors[clear & (look(ASKEW, meshes)[0] < 2)].max() <= 2
    assert np.quantile(errors[clear & (look(ASKEW, meshes)[0] == 2)], 0.98) <= 2  # the rest are on its creases


def test_a_screen_that_fills_the_frame_keeps_its_exact_pixels_on_an_output(backend):
    picture = speckle((160, 90))
    show = {"wall": {"screen": {"resolution": [160, 90]}}, "out": {"output": {"projector": "p", "screen": "wall"}}}
    show |= still("a", picture, "wall") | {"p": Projector(resolution=(160, 90), throw=1.5).entity()}
    show["p"]["transform"]["scale"] = [3, -1, -0.2]
    frame = render_file(write_show(show), "--frames", "0:1", size=(160, 90))[0]
    assert_close(frame[..., :3], picture, within=backend == "gl")
    assert (frame[..., 3] == 255).all()


def test_a_floor_that_runs_behind_the_lens_is_cut_at_near_and_far(backend):
    floor, lamp = sheet((60, 60), (0, -1, 0), (-90, 0, 0)), Projector(rotation=(-12, 0, 9), near=3, far=9, throw=0.8)
    which, *_, clear = look(lamp, [floor])
    assert (which[0] < 0).all() and (which[-1] < 0).all() and (which == 0).mean() > 0.2
    assert_close(view(floor.screen("floor", [4, 4]) | WHITE, lamp)[clear], 255 * (which[clear, None] == 0), within=0)


def test_only_visible_targets_are_shown_and_props_never(backend):
    def screen(x, color, **more):
        fields = {"resolution": [2, 2], "size": [1, 1], "background": color, **more}
        return {"screen": fields, "transform": {"position": [x, 0, 0]}}

    show = {
        "red": screen(-1.5, "#ff0000"),
        "led": screen(-0.5, "#00ff00", kind="led"),
        "hidden": screen(0.5, "#ffffff", visible=False),
        "faint": screen(1.5, "#0000ff80"),
        "crate": {"prop": {}, "transform": {"position": [0, 0, 3], "scale": [9, 9, 1]}},
    }
    options = {"all": {}, "some": {"targets": ["led", "hidden"]}, "off": {"enabled": False}}
    got = views(show, {name: Projector(more={"blend": False} | more) for name, more in options.items()})
    assert_close(got["all"][0, 60, 40:200:40], [[255, 0, 0], [0, 0, 0], [0, 0, 0], [0, 0, 128]], within=1)
    assert_close(got["some"][0, 60, 40:200:40], [[0, 0, 0], [0, 255, 0], [0, 0, 0], [0, 0, 0]], within=0)
    assert not got["off"].any()


def test_a_fine_mesh_and_screens_that_touch_have_no_cracks_and_their_outline_is_smooth(backend):
    halves = [sheet((2, 2), (x, 0, 0), cells=(40, 40)) for x in (-1, 1)]
    show = halves[0].screen("a", [2, 2]) | halves[1].screen("b", [2, 2]) | WHITE
    square = Projector(resolution=(201, 121), throw=240 / 201)  # its pixels' centres lie on the mesh's corners
    for lamp in square, ASKEW:
        got = view(show, lamp)[..., 0]
        places = [((i + 0.5) / 6, (j + 0.5) / 6) for i in range(6) for j in range(6)]
        covered = np.mean([cast(lamp.position, lamp.rays(each), [sheet((4, 2))])[0] == 0 for each in places], axis=0)
        assert (got[steady(covered) & (covered == 1)] >= 254).all()
        crossed = (covered > 0) & (covered < 1)
        assert lamp is square or np.abs(got / 255 - covered)[crossed].mean() < {"cpu": 0.06, "gl": 0.15}[backend]


@pytest.mark.parametrize("resolution", [(450, 64), (64, 333), (1111, 777)])
def test_fine_stripes_are_filtered_only_along_the_axis_that_shrinks(backend, resolution):
    x, y = np.indices(resolution).transpose(0, 2, 1)
    picture = 255 * np.dstack([x % 2, y % 2, x % 5 == 0])
    lamp = Projector(resolution=(64, 64), throw=1.5)
    show = {"wall": {"screen": {"resolution": resolution, "size": [4, 4]}}} | still("a", picture, "wall")
    got = view(show, lamp)
    assert_close(got[1:-1, 1:-1, 0], 127.5 if resolution[0] > 64 else picture[1:-1, 1:-1, 0][:1], within=22)
    assert_close(got[1:-1, 1:-1, 1], 127.5 if resolution[1] > 64 else picture[1:-1, 1:-1, 1][:, :1], within=22)
    assert_close(got[..., 2].mean(), picture[..., 2].mean(), within=3)


def test_pose_and_lens_follow_their_keys(backend):
    picture = speckle((24, 16))
    show = {"wall": {"screen": {"resolution": [24, 16]}}} | still("a", picture, "wall")
    keys = {"projector/throw": [[0, 1], [2, 1.4]], "projector/distortion/0": [[0, 0], [2, -0.2]]}
    keys |= {"transform/rotation/z": [[1, 0], [3, 90]]}
    path = write_show(show | {"p": Projector().entity() | {"keys": keys}})
    frames = render_file(path, "--view", "p", "--frames", "0:4", size=(200, 120))
    for frame, step, roll in zip(frames, [0, 1, 2, 2], [0, 0, 45, 90], strict=True):
        lamp = Projector(rotation=(0, 0, roll), throw=1 + 0.2 * step, distortion=(-0.1 * step, 0))
        want, clear = expected(lamp, [sheet()], [picture])
        assert_close(frame[clear, :3], want[clear])


def test_no_light_leaves_a_lens_beyond_its_fold(backend):
    lamp = Projector(throw=0.5, distortion=(-0.3, 0))
    radius = np.hypot(*(np.indices((200, 120)).T + 0.5 - lamp.centre()).T).T
    got = view({"wall": {"screen": {"resolution": [2, 2], "size": [90, 90]}}} | WHITE, lamp)
    fold = 100 * (1 / 0.9) ** 0.5 * 2 / 3
    assert (got[radius < fold - 1] == 255).all() and not got[radius > fold + 1].any()


def test_pinned_points_land_exactly_and_the_warp_fades_away(backend):
    ramps = np.dstack([*np.indices((256, 256))[::-1], np.zeros((256, 256))])
    lamp = Projector(resolution=(400, 240), distortion=(-0.1, 0))
    world = np.array([[-1.9, 0.9, 0], [-1.5, 0.6, 0], [-1.9, 0.3, 0], [-1.8, 0.85, 0]])
    pixels = np.floor(lamp.pixels(world) + [[3, 0], [-2, 2], [1, -3], [4, 1]]) + 0.5
    points = [{"world": w, "pixel": p} for w, p in zip(world.tolist(), pixels.tolist(), strict=True)]
    show = {"wall": {"screen": {"resolution": [256, 256]}}} | still("a", ramps, "wall")
    plain = view(show, lamp)
    lamp.more = {"points": [*points, {"world": [0, 0, 9], "pixel": [300, 9]}], "pin": True}
    pinned = view(show, lamp)
    want = (world[:, :2] / [4, -2.25] + 0.5) * 256 - 0.5
    columns, rows = pixels.astype(int).T
    assert_close(pinned[rows, columns, :2], want, within=0.7)
    assert np.abs(plain[rows, columns, :2] - want).max() > 2
    assert_close(pinned[40:200, 310:350], plain[40:200, 310:350], within=1)
    assert np.abs(np.diff(pinned[40:200, 50:340, 0], axis=1)).max() <= 2


def test_calibrating_shows_a_bent_wireframe_and_crosshairs(backend):
    points = [{"world": [0, 0, 0], "pixel": pixel} for pixel in ([60.5, 30.5], [150.5, 80.5])]
    lamp = Projector(throw=1.3, distortion=(-0.6, 0), more={"points": points})
    with Player(write_show({"p": lamp.entity()})) as player:
        assert not player.view("p")[..., :3].any()
        player.patch({"p": {"calibrating": {"selected": 1, "crosshair": [100.5, 100.5]}}}, "?transient")
        got = player.view("p")[..., :3]
        code, reply = player.request("PATCH", "entities", {"p": {"calibrating": {}}})
        assert code == 400 and "only a transient patch" in reply["error"]
        player.post("save")
    assert "calibrating" not in scrim("dump", "a.scrim").stdout.decode()
    assert_close(got[30, 56:65], [0, 255, 0])
    assert_close(got[70:91, 150], [255, 0, 255])
    assert_close(got[100, :], [0, 255, 255])
    along = np.linspace([-1.9, 1.125, 0], [1.9, 1.125, 0], 12)
    top = lamp.pixels(along)
    assert np.ptp(top[:, 1]) > 2
    for x, y in top.astype(int):
        assert got[y - 1 : y + 2, x].max() > 150 and not got[: y - 1, x].any()
    assert (got.max(axis=2) > 0).mean() < 0.15


def test_a_lens_that_cannot_be_is_refused():
    many = [{"world": [0, 0, 0], "pixel": [i, 0]} for i in range(101)]
    show = {"p": {"projector": {"near": 5, "far": 2}}, "q": {"projector": {"pin": True, "points": many}}}
    said = scrim("check", write_show(show), expect=1).stderr
    assert "p/projector/far: must be more than `near`" in said
    assert "q/projector/pin: can hold at most 100 points" in said


@pytest.mark.parametrize(
    "lamp",
    [
        Projector(resolution=(1, 1)),
        Projector(resolution=(3, 50), throw=100),
        Projector(throw=0.05, distortion=(1000, 1000)),
        Projector(position=(0, 0, 0.001), near=0.001),
    ],
    ids=["one pixel", "narrow", "wide", "touching"],
)
def test_two_like_projectors_at_the_limits_of_a_lens_give_half_each(backend, lamp):
    show = {"wall": {"screen": {"resolution": [1, 1], "size": [90, 90]}}, "twin": lamp.entity()} | WHITE
    show["speck"] = {
        "screen": {"resolution": [1, 1]},
        "model": {},
        "transform": {"position": [0, 0, -1], "scale": [0, 0, 0]},
    }
    width, height = lamp.resolution
    assert_close(view(show, lamp)[height // 2, width // 2], 255 * 0.5 ** (1 / 2.2), within=1.5)
