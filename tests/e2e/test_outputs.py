"""Outputs: their sources, tone, freeze and blackout, live corners, deletion, and what `check` says."""

import numpy as np
import pytest

from kit import (
    Player,
    assert_close,
    frame_numbers,
    numbered_video,
    render,
    scrim,
    wait_for,
    write_media,
    write_show,
)

both_back_ends = pytest.mark.parametrize("backend", ["cpu", "gl"])
LEFT = [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]
RIGHT = [[0.5, 0], [1, 0], [1, 1], [0.5, 1]]
WHITE = {"a": {"solid": {}, "layer": {"duration": 3}}, "out": {"output": {"screen": "wall"}}}


def switched(*frames):
    """Keys that turn a switch on at the first frame, off at the second, and so on."""
    return [[0, False], *([frame, i % 2 == 0] for i, frame in enumerate(frames))]


def packed(**output):
    """A red screen on the left of an output and a green one on its right."""
    return {
        "wall": {"screen": {"resolution": [8, 8], "background": [1, 0, 0]}},
        "side": {"screen": {"resolution": [8, 8], "background": [0, 1, 0]}},
        "out": {"output": {"resolution": [64, 64], **output}},
        "l": {"surface": {"output": "out", "screen": "wall", "corners": LEFT}},
        "r": {"surface": {"output": "out", "screen": "side", "corners": RIGHT}},
    }


def halves(frame):
    return frame[32, [16, 48], :3].tolist()


RED, GREEN, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 0]


@both_back_ends
def test_freeze_holds_the_picture_that_was_showing_and_blackout_beats_it(backend):
    keys = {"output/freeze": switched(3, 9, 12, 15), "output/blackout": switched(5, 7, 11, 13)}
    entities = {"a": {"clip": {"media": numbered_video("a.mp4", 16)}}, "out": WHITE["out"] | {"keys": keys}}
    frames = render(entities, "--backend", backend)
    assert frame_numbers(frames) == [0, 1, 2, 2, 2, 0, 0, 2, 2, 9, 10, 0, 0, 12, 12, 15]
    assert np.array_equal(frames[8], frames[2])
    assert (frames[[5, 6, 11, 12]] == [0, 0, 0, 255]).all()


@pytest.mark.threads
@both_back_ends
def test_panic_beats_freeze_and_gives_the_frozen_picture_back(backend):
    entities = {
        "show": {"panic": {"seconds": 0.1, "timeline": "holding"}},
        "holding": {"timeline": {}},
        "slide": {"solid": {"color": [0, 1, 0]}, "layer": {"timeline": "holding"}},
        "a": {"solid": {"color": [1, 0, 0]}},
        "out": {"output": {"screen": "wall"}},
    }
    with Player(write_show(entities), "--backend", backend) as player:
        assert halves(player.view("out"))[0] == RED
        player.patch({"out": {"output": {"freeze": True}}, "a": {"solid": {"color": [0, 0, 1]}}})
        wait_for(lambda: halves(player.view())[0] == [0, 0, 255])
        assert halves(player.view("out"))[0] == RED
        for command, color in (("panic", GREEN), ("unpanic", RED)):
            player.post(command)
            wait_for(lambda color=color: halves(player.view("out"))[0] == color)


@both_back_ends
def test_brightness_and_gamma_keep_a_plain_outputs_transparency(backend):
    pixels = np.random.default_rng(0).integers(0, 256, (64, 64, 4), np.uint8) | np.uint8([0, 0, 0, 128])
    entities = {
        "wall": {"screen": {"resolution": [64, 64], "background": [0, 0, 0, 0]}},
        "a": {"clip": {"media": write_media("a.png", [pixels])}, "layer": {"duration": 1}},
        "out": {"output": {"screen": "wall", "brightness": 0.5, "gamma": 2}},
    }
    got = render(entities, "--backend", backend)[0]
    assert_close(got[..., :3], 255 * 0.5 * (pixels[..., :3] / 255) ** 0.5, 1.2)
    assert_close(got[..., 3], pixels[..., 3], 0)


def test_corners_are_keyed_whole_by_point_and_by_axis():
    keys = {
        "surface/corners": [[0, LEFT], [2, RIGHT]],
        "surface/corners/1": [[0, [0.25, 0]], [2, [1, 0]]],
        "surface/corners/2/x": [[0, 0.25], [2, 1]],
    }
    frames = render(WHITE | {"s": {"surface": {"output": "out"}, "keys": keys}})
    for frame, (left, right) in zip(frames, [(0, 16), (16, 40), (32, 64)], strict=True):
        assert_close(frame[..., 0], [0] * left + [255] * (right - left) + [0] * (64 - right), 0)


def test_a_hidden_source_is_black_and_a_missing_one_is_not_replaced():
    def shown(**changes):
        return halves(render(packed(screen="wall") | changes, "--frames", "0:1", "--view", "out")[0])

    assert shown() == [RED, GREEN]
    assert shown(side={"screen": {"visible": False}}) == [RED, BLACK]
    assert shown(wall={"screen": {"visible": False}}) == [BLACK, BLACK]
    assert shown(r={"surface": {"output": "out", "screen": "sdie", "corners": RIGHT}}) == [RED, BLACK]
    hidden = {"surface": {"output": "out", "visible": False}}
    assert shown(l=hidden, r=hidden) == [BLACK, BLACK]


def test_a_deleted_screen_hides_its_surfaces_and_a_deleted_output_takes_them_along():
    with Player(write_show(packed(screen="wall"))) as player:
        before = player.get("entities?set")
        assert player.patch({"side": None})["disabled"] == ["r"]
        wait_for(lambda: halves(player.view("out")) == [RED, BLACK])
        assert player.get("entities")["r"]["surface"]["corners"] == RIGHT
        assert "and so is the surface" in str(player.patch({"out": None}))
        assert sorted(player.get("entities")) == ["show", "wall"]
        player.post("undo")
        player.post("undo")
        assert player.get("entities?set") == before
        wait_for(lambda: halves(player.view("out")) == [RED, GREEN])


@pytest.mark.parametrize(
    ("output", "surface", "warning"),
    [
        ({}, None, None),
        ({"resolution": [128, 64]}, None, "out/output/resolution"),
        ({"resolution": [128, 64]}, {"corners": RIGHT}, None),
        ({"resolution": [128, 64]}, {"corners": [[0.5, 0], [0.5, 1], [0, 1], [0, 0]], "edges": [0.2] * 4}, None),
        ({"resolution": [128, 64]}, {}, "s/surface/corners"),
        ({}, {"corners": [[0.004, 0], [1.004, 0], [1.004, 1], [0.004, 1]]}, "s/surface/corners"),
        ({}, {"warp": [[[0, 0], [1, 0]], [[0, 1], [1, 1]]]}, None),
        ({}, {"warp": [[[0, 0], [1, 0]], [[0, 1], [1, 0.9]]]}, "s/surface/warp"),
    ],
)
def test_check_warns_when_an_led_screen_is_resampled(output, surface, warning):
    entities = {"out": {"output": {"screen": "wall", **output}}}
    entities |= {} if surface is None else {"s": {"surface": {"output": "out", **surface}}}
    assert "warning" not in scrim("check", write_show(entities)).stderr
    said = scrim("check", write_show(entities | {"wall": {"screen": {"resolution": [64, 64], "kind": "led"}}})).stderr
    assert f'{warning}: the LED screen "wall" is resampled' in said if warning else "warning" not in said


@pytest.mark.parametrize(
    ("entity", "message"),
    [
        ({"surface": {"corners": LEFT[:3]}}, "s/surface/corners: must be four points"),
        ({"surface": {"corners": [*LEFT[:3], [0, 11]]}}, "from -10 to 10"),
        ({"surface": {"warp": [LEFT]}}, "s/surface/warp: must have at least 2 rows of 2 points"),
        ({"surface": {"warp": [LEFT, LEFT[:2]]}}, "warp[0] has 4 points and warp[1] has 2"),
        ({"surface": {"warp": LEFT}}, "s/surface/warp[0][0]: must be a list of 2 numbers"),
        ({"surface": {"masks": [{"points": LEFT[:2]}]}}, "masks[0] must have at least 3 points"),
        ({"surface": {}, "keys": {"surface/corners/x": [[0, 1]]}}, "its parts are the points 0 to 3"),
    ],
)
def test_a_malformed_surface_is_refused(entity, message):
    assert message in scrim("check", write_show({"s": entity}), expect=1).stderr


def test_check_warns_of_a_surface_that_shows_nothing():
    surfaces = {"a": {}, "b": {"output": "bare"}, "c": {"output": "out", "region": [0, 0, 0, 1]}}
    entities = {name: {"surface": each} for name, each in surfaces.items()}
    said = scrim("check", write_show(entities | {"out": WHITE["out"], "bare": {"output": {"display": "DP-1"}}})).stderr
    for address in ("a/surface/output", "b/surface/screen", "c/surface/region", "bare/output/display"):
        assert f"{address}: " in said
