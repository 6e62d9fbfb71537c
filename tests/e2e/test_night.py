"""Breaks, dissolves, cues, timelines and panic, as they are seen."""

import numpy as np
import pytest

from kit import Player, assert_close, frame_numbers, numbered_video, render, wait_for, write_show


def solid(color, **layer):
    return {"solid": {"color": color}, "layer": layer}


@pytest.mark.parametrize(("section", "want"), [("normal", [0, 1, 2, 3, 4, 5, 6]), ("locked", [0, 1, 1, 1, 1, 2, 3])])
def test_a_clip_at_a_break(section, want):
    clip = {"clip": {"media": numbered_video("a.mp4", 9)}, "layer": {"duration": 4, "section": section}}
    assert frame_numbers(render({"a": clip, "b": {"break": {"frame": 2}}}, "--hold", 3)) == want


@pytest.mark.parametrize(("ease", "want"), [("linear", [255, 170, 85, 0, 0]), ("step", [255, 255, 255, 255, 0])])
def test_a_fade_onto_a_break_completes_while_parked_but_a_step_waits(ease, want):
    fading = {**solid("#ffffff", duration=4), "keys": {"blend/opacity": [[0, 1, ease], [3, 0]]}}
    assert_close(render({"a": fading, "b": {"break": {"frame": 3}}}, "--hold", 1)[:, 0, 0, 0], want, 1)


def test_the_old_picture_runs_on_past_its_end_through_a_dissolve():
    old = {"clip": {"media": numbered_video("a.mp4", 20)}, "layer": {"duration": 2}}
    frames = render({"a": old, "b": {"break": {"frame": 2, "fade": 3}}}, "--hold", 2)
    k = np.array([0, 0, 0, 0, 1, 2, 3]) / 4
    assert frame_numbers(frames[:7] / (1 - k)[:, None, None, None]) == list(range(7))
    assert_close(frames[4:, ..., 1].max(axis=(1, 2)), [191, 128, 64, 0], 6)


def test_the_pieces_of_a_render_join_inside_dissolves():
    colors = {
        name: solid(color, start=start)
        for name, color, start in (("r", "#ff0000", 0), ("g", "#00ff00", 2), ("b", "#0000ff", 4))
    }
    entities = {**colors, "x": {"break": {"frame": 2, "fade": 7}}, "y": {"break": {"frame": 4, "fade": 3}}}
    whole = render(entities, "--frames", "0:9")
    assert_close(whole[4, 0, 0, :3], np.array([5 / 8 * 3 / 4, 3 / 8 * 3 / 4, 1 / 4]) * 255)
    pieces = [render(entities, "--frames", frames) for frames in ("0:2", "2:5", "5:9")]
    assert np.array_equal(np.concatenate(pieces), whole)


def test_a_range_of_a_looping_show_goes_round():
    entities = {"show": {"timeline": {"fps": 25, "end": "loop"}}, "a": {"clip": {"media": numbered_video("a.mp4", 3)}}}
    assert frame_numbers(render(entities)) == [0, 1, 2]
    assert frame_numbers(render(entities, "--frames", "4:9")) == [1, 2, 0, 1, 2]


@pytest.mark.threads
def test_a_second_timeline_blends_and_dissolves_over_the_first():
    title = {**solid("#00ff00", timeline="titles", duration=10**5), "blend": {"mode": "add"}}
    cue = {"cue": {"number": "T1", "timeline": "titles", "fade": 49}}
    with Player(write_show({"a": solid("#ff0000"), "titles": {"timeline": {}}, "t": title, "q": cue}, fps=2)) as player:
        assert player.view()[0, 0].tolist() == [255, 0, 0, 255]
        player.post("cue/T1")
        frame = player.post("pause?timeline=titles")["frame"]
        red, green, *_ = player.view()[0, 0]
        assert red == 255
        assert_close(green, 255 * (frame + 1) / 50, 1)
        player.post("stop?timeline=titles")
        player.post("stop")
        assert player.view()[0, 0].tolist() == [0, 0, 0, 255]


@pytest.mark.threads
def test_standby_go_back_and_panic():
    entities = {
        "show": {"timeline": {"guard": 0}, "panic": {"seconds": 0.1, "timeline": "holding"}},
        "holding": {"timeline": {}},
        "slide": solid("#0000ff", timeline="holding"),
        "one": solid("#ff0000"),
        "two": solid("#00ff00", start=9000, duration=10**5),
        "b": {"break": {"frame": 9000}, "cue": {"number": "2", "frame": 9000}},
    }
    with Player(write_show(entities)) as player:
        assert player.post("standby/2")["next_cue"]["standby"]
        assert player.view()[0, 0, :3].tolist() == [255, 0, 0]
        assert player.post("go")["frame"] == 9000
        player.post("panic")
        wait_for(lambda: player.view()[0, 0, :3].tolist() == [0, 0, 255])
        assert player.post("back")["state"] == "parked"
        assert player.view()[0, 0, :3].tolist() == [0, 0, 255]
        player.post("unpanic")
        wait_for(lambda: player.view()[0, 0, :3].tolist() == [255, 0, 0])
