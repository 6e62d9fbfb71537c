"""The pieces of a render join into exactly the whole of it."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest

from kit import numbered_video, render, scrim, write_show
from sound_kit import clip, hiss, listen, tone, write_sound

CUTS = [0, 1, 9, 10, 23, 37, 48]
TRAILS = """/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}], "PASSES": [{"TARGET": "old", "PERSISTENT": true}]}*/
void main() { gl_FragColor = mix(IMG_THIS_PIXEL(old), IMG_THIS_PIXEL(inputImage), 0.1); }"""
SCOPE = """/*{"INPUTS": [{"NAME": "heard", "TYPE": "audio"}]}*/
void main() { gl_FragColor = vec4(IMG_NORM_PIXEL(heard, isf_FragNormCoord).rrr, 1.0); }"""


def assert_joins(entities, *arguments, take=render, cuts=CUTS, **options):
    whole = take(entities, "--frames", f"0:{cuts[-1]}", *arguments, **options)
    pieces = [take(entities, "--frames", f"{a}:{b}", *arguments, **options) for a, b in itertools.pairwise(cuts)]
    np.testing.assert_array_equal(np.concatenate(pieces), whole)
    return whole


def shader(name, text):
    Path("effects").mkdir(exist_ok=True)
    Path(f"effects/{name}.fs").write_text(text)


def test_a_game_under_a_dissolve_joins():
    whole = assert_joins({"game": {"muncher": {}, "layer": {"duration": 99}}, "b": {"break": {"frame": 8, "fade": 20}}})
    assert not np.array_equal(whole[30], whole[47])


def test_feedback_joins_across_a_gap_and_a_dissolve(backend):
    shader("trails", TRAILS)
    entities = {"b": {"break": {"frame": 20, "fade": 6}}}
    for name, start, duration in [("early", 2, 18), ("late", 30, 18)]:
        layer = {"start": start, "duration": duration}
        entities[name] = {"solid": {}, "layer": layer, "chain": {"nodes": [f"{name} trails"]}}
        entities[f"{name} trails"] = {"isf.trails": {}}
    whole = assert_joins(entities, cuts=[0, 9, 23, 37, 48])
    assert whole[9, 0, 0, 0] > whole[3, 0, 0, 0] > 0


def test_what_behaviours_did_earlier_is_in_a_later_piece():
    Path("t.json").write_text(json.dumps({"scrim": 1, "templates": {"flash": {"solid": {"color": "#00ff0040"}}}}))
    whole = assert_joins(
        {
            "show": {"timeline": {"fps": 25}, "templates": {"files": ["t.json"]}},
            "side": {"timeline": {}},
            "film": {"clip": {"media": numbered_video("a.mp4", 60)}, "layer": {"timeline": "side"}},
            "start": {"when.frame": {"frame": 3}, "do.play": {"timeline": "side"}, "do.spawn": {"template": "flash"}},
            "dim": {
                "when.frame": {"frame": 5},
                "do.set": {"address": "film/blend/opacity", "value": 0.3, "seconds": 1},
            },
        }
    )
    assert whole[2, ..., :3].max() == 0 < whole[47, ..., 0].max() < 100


@pytest.mark.parametrize(("at", "to", "count"), [(5, 30, 24), (15, 2, 48)])
def test_each_tick_is_in_one_piece_wherever_behaviours_send_the_timeline(at, to, count):
    jump = {"when.frame": {"frame": at}, "do.seek": {"frame": to}}
    entities = {"film": {"clip": {"media": numbered_video("a.mp4", 60)}}, "jump": jump}
    assert len(assert_joins(entities, cuts=[0, 9, 37, 48])) == count


def test_a_plugins_system_joins(spin):
    box = {"solid": {}, "transform": {"scale": [0.5, 0.2]}, "example.spin": {}}
    whole = assert_joins({"box": box}, "--plugin", spin, cuts=[0, 9, 23])
    assert not np.array_equal(whole[0], whole[9])


@pytest.mark.parametrize("fps", [25, 29.97])
def test_sound_joins_to_the_sample(fps):
    fading = clip(write_sound("a.wav", hiss(200_000)), keys={"sound/gain": [[0, 0], [40, 1]]})
    resampled = clip(write_sound("b.wav", tone(4, rate=44100), 44100), layer={"start": 7, "duration": 30}, speed=1.5)
    whole = assert_joins({"a": fading, "b": resampled}, take=listen, cuts=[*CUTS, 71, 80], fps=fps)
    assert len(whole) == pytest.approx(80 * 48000 / fps, abs=1)


def test_sound_joins_where_a_behaviour_jumps_to_the_cut():
    jump = {"when.frame": {"frame": 5}, "do.seek": {"frame": 60}}
    whole = assert_joins({"a": clip(write_sound("a.wav", hiss(200_000))), "jump": jump}, take=listen, cuts=[0, 60, 70])
    assert np.abs(whole[-1000:]).max() > 0


def test_a_shader_that_listens_joins():
    shader("scope", SCOPE)
    entities = {"a": clip(write_sound("a.wav", hiss(200_000))), "scope": {"isf.scope": {}}}
    whole = assert_joins(entities, cuts=[0, 37, 42], fps=29.97)
    assert not np.array_equal(whole[38], whole[39])


def test_a_piece_says_that_earlier_breaks_are_not_held():
    show = write_show({"a": {"solid": {}}, "b": {"break": {"frame": 2}}})
    assert "are not held" in scrim("render", show, "-o", "-", "--frames", "4:5", "--hold", 3).stderr
    assert "are not held" not in scrim("render", show, "-o", "-", "--frames", "1:5", "--hold", 3).stderr
