"""Surfaces on both back ends, against a reference."""

import numpy as np
import pytest

import surface_reference as reference
from kit import assert_close, render_file, scrim, write_media, write_show

SIZE = (120, 80)
PIN = [[0.12, 0.07], [0.93, 0.16], [0.85, 0.95], [0.04, 0.81]]
WHITE = {"solid": {}, "layer": {"duration": 1}}

pytestmark = pytest.mark.parametrize("backend", ["cpu", "gl"])


def noise(size, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (size[1], size[0], 4), np.uint8) | np.uint8([0, 0, 0, 255])


def waves(size):
    """Smooth enough that a twentieth of a pixel is under a code."""
    x, y = np.moveaxis(reference.pixel_centres(size), -1, 0)
    return np.uint8(127.5 + 127.5 * np.stack([np.sin(x / 9), np.sin(y / 8), np.sin((x + y) / 13), x * 0 + 1], -1))


def drawn(backend, surfaces, pixels=None, size=SIZE, output=None, more=None):
    """The first frame of an output with these surfaces, of white unless there are `pixels`."""
    layer = WHITE if pixels is None else {"clip": {"media": write_media("a.png", [pixels])}, "layer": {"duration": 1}}
    entities = {"a": layer, "out": {"output": {"screen": "wall", "resolution": size, **(output or {})}}, **(more or {})}
    entities |= {f"s{i}": {"surface": {"output": "out", **each}} for i, each in enumerate(surfaces)}
    path = write_show(entities, size if pixels is None else pixels.shape[1::-1])
    frame = render_file(path, "--view", "out", "--backend", backend, size=size)[0]
    assert (frame[..., 3] == 255).all()
    return frame[..., :3].astype(int)


def assert_matches(got, surface, pixels, within=2, **tone):
    cover, want = reference.coverage(surface, SIZE, 1), reference.colors(surface, pixels, SIZE, **tone)
    clear = np.lib.stride_tricks.sliding_window_view(np.pad(cover, 1, "edge"), (3, 3))
    inside, outside = clear.min((2, 3)) == 1, clear.max((2, 3)) == 0
    assert inside.mean() > 0.4
    assert_close(got[inside], want[inside], within)
    assert not got[outside].any()


def test_a_corner_pin_with_a_region_and_blend_zones(backend):
    pixels = noise((100, 70))
    surface = {"corners": PIN, "region": [0.1, 0.2, 0.8, 0.7], "edges": [0.3, 0.1, 0, 0.25], "gamma": 1.8}
    assert_matches(drawn(backend, [surface], pixels), surface, pixels)


def test_lift_with_the_outputs_brightness_and_gamma(backend):
    pixels, tone = waves((100, 70)), {"brightness": 0.8, "gamma": 1.3}
    surface = {"corners": PIN, "edges": [0.3, 0, 0, 0.25], "lift": 0.1}
    assert_matches(drawn(backend, [surface], pixels, output=tone), surface, pixels, **tone)


@pytest.mark.parametrize("smooth", [True, False])
def test_a_grid_warp_on_top_of_a_corner_pin(backend, smooth):
    even = np.stack(np.meshgrid(np.linspace(0, 1, 4), np.linspace(0, 1, 3)), -1)
    grid = even + np.random.default_rng(1).uniform(-0.06, 0.06, even.shape)
    pixels, surface = waves((100, 70)), {"corners": PIN, "warp": grid.tolist(), "smooth": smooth}
    assert_matches(drawn(backend, [surface], pixels), surface, pixels)


@pytest.mark.parametrize("warp", [{}, {"warp": [[[0, 0], [0.5, 0.15], [1, 0]], [[0, 1], [0.5, 1.05], [1, 1]]]}])
def test_an_outline_is_antialiased(backend, warp):
    surface, size = {"corners": PIN, **warp}, (40, 30)
    got, want = drawn(backend, [surface], size=size)[..., 0] / 255, reference.coverage(surface, size, 6)
    assert_close(got, want, 0.2)
    assert_close(got.sum(), want.sum(), 1.5)


def test_packed_screens_keep_their_exact_pixels_however_they_are_turned(backend):
    pixels, other = noise((30, 20)), noise((21, 9), 1)

    def at(*corners):
        return {"corners": (np.array(corners) / SIZE).round(6).tolist()}

    surfaces = [
        at((1, 1), (31, 1), (31, 21), (1, 21)),
        at((61, 1), (31, 1), (31, 21), (61, 21)),
        at((90, 7), (90, 37), (70, 37), (70, 7)),
        at((7, 40), (17, 40), (17, 50), (7, 50)) | {"region": [0.333333, 0.5, 0.333333, 0.5]},
        at((99, 71), (120, 71), (120, 80), (99, 80)) | {"screen": "side"},
        at((12, 45), (42, 45), (42, 65), (12, 65)),
    ]
    side = {"clip": {"media": write_media("b.png", [other])}, "route": {"to": "side"}, "layer": {"duration": 1}}
    got = drawn(backend, surfaces, pixels, more={"side": {"screen": {"resolution": [21, 9]}}, "b": side})
    want = np.zeros((SIZE[1], SIZE[0], 4))
    want[1:21, 1:61] = np.hstack([pixels, pixels[:, ::-1]])
    want[7:37, 70:90] = np.rot90(pixels, -1)
    want[40:50, 7:17] = pixels[10:, 10:20]
    want[71:, 99:] = other
    want[45:65, 12:42] = pixels
    assert_close(got, want[..., :3], 0)


@pytest.mark.parametrize("shrink", [2.7, 11])
def test_shrinking_is_prefiltered(backend, shrink):
    pixels = np.full((200, 330, 4), 255, np.uint8)
    pixels[::2, :, 0] = pixels[:, ::2, 1] = 0
    right, bottom = 330 / shrink / 130, 200 / shrink / 80
    corners = [[0, 0], [right, 0.01], [right * 0.9, bottom], [0, bottom]]
    got = drawn(backend, [{"corners": corners}], pixels, (130, 80))
    assert_close(got[3 : int(180 / shrink), 1 : int(280 / shrink), :2], 127.5, 50 if shrink < 3 else 12)


def test_masks_are_concave_soft_and_inverted(backend):
    notched = [[0.1, 0.1], [0.61, 0.13], [0.3, 0.4], [0.63, 0.7], [0.12, 0.83]]
    corner, hole = [[0.8, -0.2], [1.2, 0.5], [0.75, 0.61]], [[0.15, 0.3], [0.4, 0.52], [0.2, 0.61]]
    masks = [{"points": hole, "feather": 9}, *({"points": each, "invert": True} for each in (notched, corner))]
    kept = sum(np.clip(reference.signed_distance(each, SIZE) + 0.5, 0, 1) for each in (notched, corner))
    want = kept * (1 - reference.smoothstep(reference.signed_distance(hole, SIZE) / 9 + 0.5))
    assert_close(drawn(backend, [{"masks": masks}])[..., 0], 255 * want)


def test_a_mask_uncovers_the_surface_below(backend):
    left = {"points": [[0, 0], [0.25, 0], [0.25, 1], [0, 1]]}
    grey = {"grey": {"screen": {"background": "#646464", "resolution": [2, 2]}}, "a": WHITE | {"route": {"to": "wall"}}}
    got = drawn(backend, [{"screen": "grey"}, {"masks": [left]}], more=grey)
    assert_close(got[..., 0], [100] * 30 + [255] * 90, 0)


def test_a_dark_blend_has_no_bands(backend):
    pixels = np.full((2, 2, 4), (8, 8, 8, 255), np.uint8)
    got = drawn(backend, [{"edges": [1, 0, 0, 0]}], pixels, (200, 200))[..., 0]
    assert_close(got.mean(0), 8 * reference.smoothstep((np.arange(200) + 0.5) / 200) ** (1 / 2.2), 0.08)


def test_four_lifted_projectors_sum_to_even_light(backend):
    """Each has a black of its own, which three times over is the lift. The others are this one's mirror images."""
    black, pixels = 0.004, np.full((2, 2, 4), (40, 40, 40, 255), np.uint8)
    surface = {"edges": [0, 0.5, 0, 0.5], "lift": (3 * black) ** (1 / 2.2)}
    wall = np.zeros((120, 180))
    wall[:80, :120] = (drawn(backend, [surface], pixels)[..., 0] / 255) ** 2.2 + black
    wall += wall[::-1] + wall[:, ::-1] + wall[::-1, ::-1]
    assert_close(wall.reshape(12, 10, 18, 10).mean((1, 3)) / wall.mean(), 1, 0.01)


@pytest.mark.parametrize(
    ("corners", "area"),
    [
        ([[0, 0], [1, 0], [0, 1], [1, 1]], 0.5),
        ([[0.5, 0], [0.5, 0], [1, 1], [0, 1]], 0.5),
        ([[0, 0], [0.3, 0.3], [1, 1], [0.6, 0.6]], 0),
        ([[0.5, 0.5]] * 4, 0),
    ],
    ids=["crossed", "triangle", "line", "point"],
)
def test_corners_with_no_perspective_are_warned_of_and_filled(backend, corners, area):
    assert_close(drawn(backend, [{"corners": corners}]).mean() / 255, area, 0.01)
    assert "s0/surface/corners: they are crossed" in scrim("check", "a.scrim").stderr


def test_what_lies_past_the_source_is_not_drawn(backend):
    assert_close(drawn(backend, [{"region": [0.5, 0, 1, 1]}])[..., 0], [255] * 60 + [0] * 60, 0)
