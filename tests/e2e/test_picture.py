"""What a show looks like, frame by frame: time, keys, breaks, placement, filtering and blending."""

import numpy as np
import pytest

from kit import (
    assert_close,
    numbered_video,
    render,
    write_media,
)
from pictures import first_frame, plain, shown_numbers, write_noise

RED, BLUE = "#ff0000", "#0000ff"


def solid(color="#ffffff", **layer):
    return {"solid": {"color": color}, "layer": layer}


def reds(frames):
    """The red of the top left pixel of each frame."""
    return frames[:, 0, 0, 0].tolist()


def lit_box(frame):
    """The left, top, right and bottom of what is more than half red."""
    rows, columns = np.nonzero(frame[..., 0] > 127)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def test_a_layer_shows_from_its_start_for_its_duration():
    entities = {"a": solid(start=1, duration=2), "b": solid(start=4, duration=1), "off": solid(enabled=False)}
    assert reds(render(entities, "--frames", "0:6")) == [0, 255, 255, 0, 255, 0]


def test_a_layer_with_no_end_of_its_own_lasts_ten_seconds():
    assert len(render({"a": solid(start=3)}, size=(4, 4), fps=12)) == 3 + 120


def test_a_layer_with_no_end_of_its_own_stops_at_the_next_break():
    frames = render({"a": solid(), "wait": {"break": {"frame": 3}}})
    assert reds(frames) == [255, 255, 255, 0]


def test_the_timeline_may_be_shorter_than_its_layers():
    assert len(render({"show": {"timeline": {"duration": 4}}, "a": solid(duration=9)})) == 4


@pytest.mark.parametrize(
    "clip, shown",
    [
        ({"in": 2}, "23444444"),
        ({"out": 1}, "01111111"),
        ({"in": 2, "out": 4, "end": "loop"}, "23423423"),
        ({"in": 1, "out": 3, "end": "pingpong"}, "12332112"),
        ({"in": 3, "out": 3, "end": "pingpong"}, "33333333"),
        ({"speed": 2, "end": "loop"}, "02413024"),
        ({"speed": 0.4}, "00011222"),
        ({"offset": 3}, "34444444"),
        ({"offset": 7, "speed": 0.5, "end": "loop"}, "34400112"),
    ],
)
def test_a_clip_plays_its_window(clip, shown):
    layer = {"clip": {"media": numbered_video("a.mp4", 5), **clip}, "layer": {"duration": 8}}
    assert shown_numbers({"a": layer}) == [int(digit) for digit in shown]


def test_a_clip_lasts_its_length_over_its_speed_rounded_up():
    assert shown_numbers({"a": {"clip": {"media": numbered_video("a.mp4", 7), "speed": 2}}}) == [0, 2, 4, 6]


@pytest.mark.parametrize("rate, fps", [(24, 60), (50, 30), (25, 24)])
def test_a_clip_at_another_rate_shows_the_last_frame_that_has_begun(rate, fps):
    media = numbered_video("a.mp4", rate, rate)
    assert shown_numbers({"a": {"clip": {"media": media}}}, fps=fps) == [tick * rate // fps for tick in range(fps)]


def bezier(x1, y1, x2, y2):
    t = np.linspace(0, 1, 2001)
    x, y = (3 * (1 - t) ** 2 * t * a + 3 * (1 - t) * t**2 * b + t**3 for a, b in ((x1, x2), (y1, y2)))
    return lambda u: np.interp(u, x, y)


@pytest.mark.parametrize(
    "ease, curve",
    [
        ("linear", lambda u: u),
        ("step", lambda u: u >= 1),
        ("ease_in", lambda u: u**2),
        ("ease_out", lambda u: u * (2 - u)),
        ("ease_in_out", lambda u: u**2 * (3 - 2 * u)),
        ([0.25, 0.1, 0.25, 1], bezier(0.25, 0.1, 0.25, 1)),
    ],
)
def test_keys_count_from_the_layer_and_follow_their_ease(ease, curve):
    layer = solid(start=2, duration=16) | {"keys": {"blend/opacity": [[3, 0.2, ease], [13, 0.8]]}}
    way = np.clip((np.arange(16) - 3) / 10, 0, 1)
    assert_close(reds(render({"a": layer}))[2:], 255 * (0.2 + 0.6 * curve(way)), 1)


def test_keys_on_an_axis_beat_keys_on_its_vector():
    keys = {"transform/position/x": [[0, -0.5]], "transform/position": [[0, [0.75, 0.75]]]}
    assert lit_box(first_frame({"a": solid() | {"transform": {"scale": [0.25, 0.25]}, "keys": keys}})) == (8, 0, 24, 16)


@pytest.mark.parametrize("section, shown", [("normal", [0, 1, 2, 3, 4, 5]), ("locked", [0, 1, 1, 1, 2, 3])])
def test_a_break_holds_a_locked_clip_and_lets_a_normal_one_run(section, shown):
    layer = {"clip": {"media": numbered_video("a.mp4", 8)}, "layer": {"duration": 4, "section": section}}
    assert shown_numbers({"a": layer, "wait": {"break": {"frame": 2}}}, "--hold", 2) == shown


@pytest.mark.parametrize("ease, shown", [("linear", [0, 127.5, 255, 255]), ("step", [0, 0, 0, 255])])
def test_keys_are_read_at_the_break_while_parked_but_a_step_waits(ease, shown):
    layer = solid(duration=3) | {"keys": {"blend/opacity": [[0, 0, ease], [2, 1]]}}
    assert_close(reds(render({"a": layer, "wait": {"break": {"frame": 2}}}, "--hold", 1)), shown, 1)


def test_a_break_with_a_fade_dissolves_in_equal_steps():
    entities = {"old": solid(RED), "new": solid(BLUE, start=2, duration=5), "wait": {"break": {"frame": 2, "fade": 3}}}
    k = np.array([0, 0, 0.25, 0.5, 0.75, 1, 1])
    assert_close(render(entities)[:, 0, 0, :3], 255 * np.stack([1 - k, 0 * k, k], axis=1), 1)


def test_the_layers_of_another_timeline_are_dark_until_it_is_started():
    assert reds(render({"side": {"timeline": {}}, "a": solid(timeline="side")}, "--frames", "0:1")) == [0]


@pytest.mark.parametrize(
    "upper, lower",
    [
        ({"layer": {"track": 0}, "blend": {"z": 1}}, {"layer": {"track": 9}}),
        ({"layer": {"track": 1}}, {"layer": {"start": 1}}),
        ({"layer": {"start": 1}}, {}),
    ],
    ids=["z beats track", "track beats start", "start beats id"],
)
def test_drawing_order(upper, lower):
    assert reds(render({"a": solid(RED) | upper, "b": solid(BLUE) | lower}, "--frames", "1:2")) == [255]


def test_the_last_id_in_byte_order_is_drawn_on_top():
    assert first_frame({"a": solid(RED), "Z": solid(BLUE)})[0, 0].tolist() == [255, 0, 0, 255]


def test_the_canvas_runs_from_minus_one_to_one_with_y_up():
    layer = solid() | {"transform": {"scale": [0.25, 0.5], "position": [-0.5, 0.25]}}
    frame = first_frame({"a": layer}, size=(80, 48))
    assert lit_box(frame) == (10, 6, 30, 30)
    assert set(frame[..., 0].flat) == {0, 255}


def test_a_layer_is_scaled_then_turned_without_shear_then_moved():
    pose = {"scale": [0.25, 0.125], "rotation": [0, 0, 90], "position": [0.5, 0]}
    assert lit_box(first_frame({"a": solid() | {"transform": pose}}, size=(128, 64))) == (92, 16, 100, 48)


@pytest.mark.parametrize("quarters", [1, 2, -1])
def test_rotation_is_counter_clockwise(quarters):
    pixels = write_noise("a.png", (24, 24))
    frame = first_frame(
        {"a": {"clip": {"media": "a.png"}, "transform": {"rotation": [0, 0, 90 * quarters]}}}, size=(40, 24)
    )
    assert_close(frame[:, 8:32], np.rot90(pixels, quarters), 1)


def test_a_negative_scale_mirrors():
    pixels = write_noise("a.png")
    assert_close(first_frame({"a": {"clip": {"media": "a.png"}, "transform": {"scale": [-1, 1]}}}), pixels[:, ::-1], 1)


@pytest.mark.parametrize(
    "fit, picture, marker",
    [
        ("contain", (48, 16, 80, 48), (56, 24, 72, 40)),
        ("cover", (32, 16, 96, 48), (48, 16, 80, 48)),
        ("stretch", (32, 16, 96, 48), (48, 24, 80, 40)),
        ("pixel", (56, 24, 72, 40), (60, 28, 68, 36)),
    ],
)
def test_fit_places_the_picture_in_its_box_and_crops_to_it(fit, picture, marker):
    pixels = plain((255, 0, 0, 255), (32, 32))
    pixels[:, 8:24, 8:24, 1] = 255
    layer = {"clip": {"media": write_media("a.png", pixels), "fit": fit}, "transform": {"scale": [0.5, 0.5]}}
    frame = first_frame({"a": layer}, size=(128, 64))
    assert (lit_box(frame), lit_box(frame[..., 1:])) == (picture, marker)


def test_a_picture_of_the_screens_size_keeps_its_bytes():
    pixels = write_noise("a.png", (131, 37))
    assert np.array_equal(first_frame({"a": {"clip": {"media": "a.png"}}}, size=(131, 37)), pixels)


def test_enlarging_is_bilinear_and_clamps_at_the_edge():
    expected = write_noise("a.png", (20, 20)).astype(float)
    centres = (np.arange(60) + 0.5) / 3 - 0.5
    for axis in (0, 1):
        expected = np.apply_along_axis(lambda line: np.interp(centres, np.arange(20), line), axis, expected)
    assert_close(first_frame({"a": {"clip": {"media": "a.png"}}}, size=(60, 60)), expected, 2)


def test_shrinking_far_averages_fine_detail():
    pixels = plain((0, 0, 0, 255), (512, 512))
    pixels[:, ::4, ::4] = 255
    assert_close(first_frame({"a": {"clip": {"media": write_media("a.png", pixels)}}})[2:-2, 2:-2, :3], 255 / 16, 2)


def test_the_colour_of_transparent_pixels_never_bleeds():
    pixels = plain((0, 255, 0, 0), (8, 8))
    pixels[:, 2:6, 2:6] = (255, 0, 0, 255)
    frame = first_frame({"a": {"clip": {"media": write_media("a.png", pixels)}}})
    assert frame[..., 1].max() == 0 and len(set(frame[..., 0].flat)) > 2


@pytest.mark.parametrize(
    "alpha, shown", [("straight", (50, 25, 127)), ("premultiplied", (100, 50, 127)), ("ignore", (100, 50, 0))]
)
def test_a_clip_says_how_to_read_its_alpha(alpha, shown):
    media = write_media("a.png", plain((100, 50, 0, 128)))
    assert_close(first_frame({"a": solid(BLUE), "b": {"clip": {"media": media, "alpha": alpha}}})[..., :3], shown, 1)


def test_a_transparent_screen_gives_straight_alpha():
    wall = {"screen": {"resolution": [64, 64], "background": [0, 0, 0, 0]}}
    assert_close(first_frame({"wall": wall, "a": solid([0.8, 0.4, 0.2, 0.5])}), (204, 102, 51, 127.5), 1.5)


def screen(b, s):
    return 1 - (1 - b) * (1 - s)


def hard_light(b, s):
    return np.where(s > 0.5, screen(b, 2 * s - 1), b * 2 * s)


def soft_light(b, s):
    lightest = np.where(b > 0.25, b**0.5, 16 * b**3 - 12 * b**2 + 4 * b)
    return b + (2 * s - 1) * np.where(s > 0.5, lightest - b, b - b * b)


# W3C Compositing and Blending Level 1, of the backdrop b and the source s.
BLENDS = {
    "normal": lambda b, s: s,
    "add": lambda b, s: (b + s).clip(max=1),
    "multiply": np.multiply,
    "screen": screen,
    "overlay": lambda b, s: hard_light(s, b),
    "soft_light": soft_light,
    "hard_light": hard_light,
    "color_dodge": lambda b, s: (b / (1 - s).clip(min=1e-6)).clip(max=1),
    "color_burn": lambda b, s: (1 - (1 - b) / s.clip(min=1e-6)).clip(min=0),
    "darken": np.minimum,
    "lighten": np.maximum,
    "difference": lambda b, s: np.abs(b - s),
    "exclusion": lambda b, s: b * (1 - s) + s * (1 - b),
}


@pytest.mark.parametrize("mode", BLENDS)
def test_a_blend_mode_follows_its_formula_for_every_pair_of_levels(mode):
    backdrop, source = plain(255, (256, 256), 2)
    backdrop[..., :3], source[..., :3] = np.mgrid[:256, :256][..., None]
    entities = {
        "a": {"clip": {"media": write_media("a.png", [backdrop])}},
        "b": {"clip": {"media": write_media("b.png", [source])}, "blend": {"mode": mode, "opacity": 0.75}},
    }
    b, s = backdrop[..., :3] / 255, source[..., :3] / 255
    assert_close(first_frame(entities, size=(256, 256))[..., :3], 255 * (0.25 * b + 0.75 * BLENDS[mode](b, s)), 2)


def test_a_blend_mode_applies_only_as_far_as_the_backdrop_is_opaque():
    wall = {"screen": {"resolution": [64, 64], "background": [0.5, 1, 0, 0.5]}}
    frame = first_frame({"wall": wall, "a": solid([0.8, 0.4, 0.4]) | {"blend": {"mode": "multiply"}}})
    assert_close(frame, 255 * np.array([0.6, 0.4, 0.2, 1]), 2)


@pytest.mark.threads
def test_the_number_of_threads_changes_no_byte():
    write_noise("a.png", (190, 140))
    turning = {"transform/rotation/z": [[0, 10], [5, 70]]}
    entities = {
        "a": {"clip": {"media": numbered_video("a.mp4", 6), "fit": "stretch"}},
        "b": {"clip": {"media": "a.png"}, "layer": {"duration": 6}, "blend": {"mode": "screen"}, "keys": turning},
    }
    alone, together = (render(entities, "--threads", count, size=(401, 263)) for count in (1, 4))
    assert not np.array_equal(alone[1], alone[2])
    assert np.array_equal(alone, together)
