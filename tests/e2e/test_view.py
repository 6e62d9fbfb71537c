"""The 3D view, against where NumPy says that things land and how bright they are."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from kit import Player, assert_close, ffmpeg, frame_numbers, numbered_video, render, scrim, write_media, write_show
from poses import matrix_of, pixels_of

SIZE = (240, 160)
LENS = {"resolution": SIZE, "throw": 0.5 / np.tan(np.radians(30)), "shift": [0, 0], "distortion": [0, 0]}
BARE = {"grid": False, "beams": False, "markers": False, "ambient": 0}
DARK = {"unlit": {"light": {"enabled": False}, "transform": {"position": [0, 99, 0]}}}
QUARTERS = np.array([[200, 30, 30], [30, 200, 30], [30, 30, 200], [128, 128, 128]])
STOPS = np.array([[51, 77, 230], [26, 191, 230], [51, 204, 77], [255, 230, 51], [255, 128, 26], [230, 26, 51]])
ORANGE = [255, 153, 26]


def pose(position=(0, 0, 0), rotation=(0, 0, 0), scale=(1, 1, 1)):
    return {"position": list(position), "rotation": list(rotation), "scale": list(scale)}


EYE = pose([2, 1.5, 9], [-8, 12, 3])


def stage(entities, eye=EYE, **switches):
    """`wall` is hidden unless the entities have their own."""
    camera = {"camera": {"resolution": SIZE}, "transform": eye, "preview": BARE | switches}
    return {"wall": {"screen": {"resolution": [8, 8], "visible": False}}, "eye": camera} | entities


def film(entities, frames=1):
    return render(entities, "--view", "eye", "--frames", f"0:{frames}", size=SIZE)


def at(frame, points, eye=EYE):
    x, y = pixels_of(np.array(points, float), matrix_of(eye), LENS).astype(int).T
    assert min(x.min(), y.min()) >= 0
    return frame[y, x, :3].astype(int)


def placed(transform, points):
    return np.array(points, float) @ matrix_of(transform)[:3, :3].T + transform["position"]


def encoded(light):
    return 255 * np.minimum(light, 1) ** (1 / 2.2)


def quarters():
    picture = np.full((1, 2, 2, 4), 255, np.uint8)
    picture[0, ..., :3] = QUARTERS.reshape(2, 2, 3)
    return {"clip": {"media": write_media("a.png", picture.repeat(32, axis=1).repeat(32, axis=2)), "fit": "stretch"}}


def projector(position, **fields):
    return {"projector": {"resolution": [160, 120], "throw": 1.5} | fields, "transform": pose(position)}


def wall(size=(9, 5), **fields):
    return {"screen": {"resolution": [64, 64], "size": size, **fields}}


GREY = {"solid": {"color": [0.6, 0.6, 0.6]}}
CORNERS = [[-0.25, 0.25, 0], [0.25, 0.25, 0], [-0.25, -0.25, 0], [0.25, -0.25, 0]]


@pytest.mark.parametrize(("kind", "mirror"), [("led", 1), ("led", -1), ("projection", 1)])
def test_a_screen_shows_its_picture_where_it_stands(kind, mirror):
    where = pose([-0.5, 0.4, 0], [10, -25, 15], [4 * mirror, 3, 1])
    frame = film(stage({"wall": wall([1, 1], kind=kind) | {"transform": where}, "a": quarters()}))[0]
    assert_close(at(frame, placed(where, CORNERS)), QUARTERS)
    assert (frame[..., 3] == 255).all()


def test_an_edge_is_smooth_and_in_its_place():
    eye = pose([0, 0, 9])
    tilted = pose(rotation=[0, 0, 4], scale=[4, 3, 1])
    frame = film(stage({"wall": wall([1, 1]) | {"transform": tilted}, "a": GREY}, eye))[0, ..., 0].astype(float)
    corners = pixels_of(placed(tilted, [[-0.5, 0.5, 0], [0.5, 0.5, 0]]), matrix_of(eye), LENS)
    columns = np.arange(90, 150)
    covered = np.clip((frame[:80, columns] - 55) / (153 - 55), 0, 1)  # 55 is the glare beside it
    assert_close(80 - covered.sum(axis=0), np.interp(columns + 0.5, *corners.T), 0.5)
    assert ((covered > 0.3) & (covered < 0.7)).sum() > 15


def test_every_frame_of_a_film_is_exact_and_it_has_the_sound(backend):
    ffmpeg("-f lavfi -i sine=d=1 tone.wav")
    ahead = pose([0, 0, 3 * LENS["throw"] * SIZE[0] / 64])
    entities = {"wall": wall([3, 3]), "a": {"clip": {"media": numbered_video("a.mp4", 6)}}}
    entities = stage(entities | {"tone": {"clip": {"media": "tone.wav"}}}, ahead)
    frames = film(entities, 6)
    assert frame_numbers(frames[:, 48:112, 88:152]) == list(range(6))
    if backend == "cpu":
        assert (render(entities, "--view", "eye", "--frames", "4:5", size=SIZE)[0] == frames[4]).all()
        scrim("render", "a.scrim", "--view", "eye", "--frames", "0:3", "-o", "film.mp4")
        assert np.frombuffer(ffmpeg("-i film.mp4 -ac 1 -f f32le pipe:"), np.float32).std() > 0.03


def test_a_projector_lights_just_what_its_lens_reaches():
    lens = {"resolution": [160, 120], "throw": 1.4, "shift": [0.1, -0.08], "distortion": [0.6, 0.3]}
    where = pose([-0.5, 0.3, 7], [2, -4, 12])
    frame = film(stage({"wall": wall(), "a": GREY, "beamer": {"projector": lens, "transform": where}}))[0]
    points = np.stack([*np.meshgrid(np.linspace(-3.4, 3.9, 60), np.linspace(-2.2, 2.3, 40)), np.zeros((40, 60))], -1)
    points = points.reshape(-1, 3)
    pixels = pixels_of(points, matrix_of(where), lens)
    inward = np.minimum(pixels, lens["resolution"] - pixels).min(axis=1)
    assert min((inward > 2).sum(), (inward < -2).sum()) > 500
    assert_close(at(frame, points[inward > 2]), 153)
    assert_close(at(frame, points[inward < -2]), 0)


def test_a_blend_is_even_a_stack_is_not_and_a_prop_is_in_the_way():
    def seen(**more):
        pair = {"left": projector([-1.5, 0, 7]), "right": projector([1.5, 0, 7], blend=not more.pop("stacked", 0))}
        return film(stage({"wall": wall(), "a": GREY} | DARK | pair | more))[0]

    row = [[x, 0.2, 0] for x in np.linspace(-3.3, 3.3, 40)]
    assert_close(at(seen(), row), 153, 3)
    flat = {"prop": {"color": [1, 1, 1]}, "transform": pose([-2.2, 0, 3.5], scale=[0.5, 0.5, 0.02])}
    frame = seen(stacked=True, flat=flat)
    assert_close(at(frame, [[0, 0, 0], [-2.9, 0, 0], [-2.9, 1, 0]]), [[encoded(2 * 0.6**2.2)], [0], [153]], 3)
    assert_close(at(frame, [[-2.2, 0, 3.51]]), 153, 8)


def test_a_beam_does_not_veil_a_camera_at_its_lens():
    beamer = {"projector": {"resolution": [64, 64]}, "transform": EYE}
    assert_close(at(film(stage({"wall": wall(), "a": GREY, "beamer": beamer}, beams=True))[0], [[0, 0, 0]]), 153)


@pytest.mark.parametrize("kind", ["led", "projection", "projected"])
def test_a_working_space_changes_no_plain_colour(kind):
    entities = {"show": {"color": {"working_space": "Linear"}}, "a": GREY}
    entities["wall"] = wall(kind="led" if kind == "led" else "projection")
    if kind == "projected":
        entities |= {"left": projector([-1, 0, 7]), "right": projector([1, 0, 7])}
    assert_close(at(film(stage(entities))[0], [[-2.5, 0, 0], [0, 0, 0], [0.6, 0, 0]]), 153, 6)


def test_a_thrown_canvas_needs_no_uvs():
    Path("a.obj").write_text("v -3 -2 -1\nv 3 -2 0\nv 3 2 1\nv -3 2 0\nf 1 2 3 4\n")
    entities = {
        "wall": wall() | {"model": {"file": "a.obj"}},
        "thrower": {"camera": {"width": 4}, "transform": pose([0, 0, 5])},
        "flat": {"routing": {"kind": "parallel", "camera": "thrower", "screens": ["wall"], "resolution": [64, 64]}},
        "a": quarters() | {"route": {"to": "flat"}},
    }
    points = [[x, y, x / 6 + y / 4] for x, y, _ in 4 * np.array(CORNERS)]
    assert_close(at(film(stage(entities))[0], points), QUARTERS)
    entities["b"] = {"solid": {"color": [0, 0.2, 0]}, "blend": {"mode": "add", "z": 1}}
    assert_close(at(film(stage(entities))[0], points), QUARTERS + np.array([0, 51, 0]))


@pytest.mark.parametrize("kind", ["sun", "spot", "point"])
def test_a_light_falls_off_and_casts_a_shadow(kind):
    color, lamp = np.array([0.9, 0.6, 0.3]), np.array([-3.0, 0, 4])
    light = {"kind": kind, "intensity": 0.7, "angle": 70, "softness": 0.1}
    entities = {
        "flat": {"prop": {"color": list(color)}, "transform": pose([0, 0, -0.5], scale=[12, 8, 1])},
        "ball": {"prop": {}, "model": {"shape": "sphere", "size": [0.8] * 3}, "transform": pose([-1.5, 0, 2])},
        "lamp": {"light": light, "transform": pose(lamp, [0, -np.degrees(np.arctan2(3, 4)), 0])},
    }
    frame = film(stage(entities))[0]
    points = np.array([[1, 1.8, 0], [3, -1.5, 0], [0, -2, 0]])
    reach = np.linalg.norm(lamp - points, axis=1, keepdims=True)
    share = np.full((3, 1), 0.8) if kind == "sun" else 4 / reach * (5 / reach) ** 2
    assert_close(at(frame, points)[:, :2], encoded(1.1 * 0.7 * share * color[:2] ** 2.2), 5)  # a tenth is glare
    assert at(frame, [[0.1, 0, 0]]).max() < at(frame, points)[2].max() / 3
    assert (at(frame, [[-3.5, 2.5, 0]]).max() < 30) == (kind == "spot")


def test_a_fourth_light_is_a_warning_and_dark():
    suns = {f"sun {i}": {"light": {"kind": "sun", "color": list(np.eye(4)[i, 1:] * 0.8)}} for i in range(4)}
    entities = stage(suns | {"flat": {"prop": {"color": [1, 1, 1]}}})
    assert "sun 3/light" in scrim("check", write_show(entities)).stderr
    red, green, blue = at(film(entities)[0], [[0, 0, 0.5]])[0]
    assert min(red, green) > 200 > 10 > blue


def test_props_and_the_camera_move_and_there_is_light_with_no_light():
    move = {
        "layer": {"duration": 2},
        "animate": {"target": "truss"},
        "keys": {"transform/position/x": [[0, -2], [1, 2]]},
    }
    crate = {"prop": {"color": [1, 0, 0]}, "transform": {"parent": "truss"}}
    entities = stage({"truss": {"transform": {}}, "crate": crate, "move": move})
    entities["eye"]["keys"] = {"transform/position/y": [[0, 1.5], [1, 3]]}
    frames = film(entities, 2)
    places = [[-2, 0, 0.5], [2, 0, 0.5]]
    assert list(at(frames[0], places)[:, 0] > 100) == [True, False]
    assert list(at(frames[1], places, EYE | {"position": [2, 3, 9]})[:, 0] > 100) == [False, True]


def test_heat_maps_show_density_and_overlap():
    entities = {
        "wall": wall([6, 3]),
        "left": projector([-1.5, 0, 4.8]),  # 240 pixels over 4.8 m
        "right": projector([1.5, 0, 4.8], resolution=[400, 300], throw=1.2),
        "strip": {
            "screen": {"kind": "led", "resolution": [800, 160], "size": [4, 0.8]},
            "transform": pose([0, 2.2, 0]),
        },
    }
    points = [[-2, 0, 0], [-0.2, 0, 0], [2, 0, 0], [0, 2.2, 0]]
    density = film(stage(entities, heat="density"))[0]
    assert_close(at(density, points), STOPS[[1, 2, 2, 3]], 3)
    overlap = film(stage(entities, heat="overlap"))[0]
    assert_close(at(overlap, points[:3]), STOPS[[0, 1, 0]])
    assert np.ptp(at(overlap, [points[3], [-2, 1.4, 0]]), axis=1).max() <= 1
    for stop in STOPS:
        assert (np.abs(overlap[-30:, :, :3] - stop).max(axis=2) <= 1).sum() > 100


def test_each_switch_shows_its_own_part():
    entities = DARK | {
        "beamer": {"projector": {"resolution": [16, 16]}, "transform": pose([-3, 2, 0], [0, -90, 0])},
        "track": {"curve": {"points": [[-1, 3.2, 2], [3, 2.8, 2]]}},
        "other": {"camera": {}, "transform": pose([3, 3.2, 0])},
    }
    entities = stage(entities)
    switches = ["grid", "beams", "markers"]
    entities["eye"]["keys"] = {
        f"preview/{name}": [[frame, frame == i + 1, "step"] for frame in range(4)] for i, name in enumerate(switches)
    }
    bare, grid, beams, markers = film(entities, 4).astype(int)

    def gain(frame, point):
        x, y = pixels_of(np.array([point], float), matrix_of(EYE), LENS).astype(int)[0]
        return (frame - bare)[y - 1 : y + 2, x - 1 : x + 2].max()

    parts = {
        "grid": [[0, 0, 3.5], [2.5, 0, 0]],
        "beams": [[-2.2, 2, 0]],
        "markers": [[1, 3, 2], [3, 3.2, 0.3], [-3.4, 2, 0]],
    }
    for name, frame in zip(switches, [grid, beams, markers], strict=True):
        for part, points in parts.items():
            assert [gain(frame, point) > 25 for point in points] == [part == name] * len(points), (name, part)


@pytest.mark.threads
def test_a_live_view_follows_edits_and_shows_the_selection(backend):
    entities = stage({"wall": wall([2, 2], kind="led"), "a": GREY, "crate": {"prop": {}, "transform": pose([3, 0, 0])}})
    with Player(write_show(entities), paused=False) as player:
        assert_close(at(player.view("eye"), [[0, 0, 0]]), 153)
        player.patch({"a": {"solid": {"color": [0, 0.4, 0]}}, "eye": {"selection": {"entities": ["crate"]}}})
        with ThreadPoolExecutor(3) as pool:
            frames = list(pool.map(player.view, ["eye", "wall", "eye"]))
        assert_close(at(frames[0], [[0, 0, 0]]), [0, 102, 0])
        assert_close(at(frames[2], [[4.2, 0, 0], [3, 1.6, 0]]), [[242, 64, 64], [102, 217, 51]], 30)
        y, x = np.nonzero(np.abs(frames[0][..., :3].astype(int) - ORANGE).max(axis=2) < 12)
        corners = pixels_of(
            np.array(np.meshgrid([2.5, 3.5], *[[-0.5, 0.5]] * 2)).reshape(3, -1).T, matrix_of(EYE), LENS
        )
        assert_close([[x.min(), y.min()], [x.max(), y.max()]], [corners.min(axis=0), corners.max(axis=0)], 4)

        player.patch({"eye": {"camera": {"resolution": [9000, 4]}}})
        assert "eye/camera/resolution" in player.request("GET", "view/eye.png")[1]["error"]
        player.patch({"eye": None})
        assert player.request("GET", "view/eye.png")[0] == 404


def test_an_output_cannot_show_a_camera():
    entities = stage({"crate": {"prop": {}}, "out": {"output": {"screen": "eye", "resolution": [64, 64]}}})
    assert "out/output/screen" in scrim("check", write_show(entities)).stderr
    assert not render(entities, "--frames", "0:1")[..., :3].any()


def test_with_no_opengl_it_says_so(monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
    done = scrim("render", write_show(stage({})), "--view", "eye", "-o", "a.mp4", expect=1)
    assert "the 3D view needs OpenGL" in done.stderr
    assert not Path("a.mp4").exists()
