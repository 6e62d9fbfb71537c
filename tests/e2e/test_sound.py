"""Sound in renders, sample by sample."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from kit import ffmpeg, numbered_video, scrim, write_show
from sound_kit import (
    FRAME,
    RATE,
    SEAM,
    assert_same,
    assert_smooth,
    clip,
    hiss,
    lag_of,
    listen,
    read_sound,
    tone,
    write_sound,
)

NTSC = "30000/1001"


def steady(name="dc.wav", level=0.5, seconds=4):
    """A constant, which comes out as the gain that it was given."""
    return write_sound(name, np.full(seconds * RATE, level))


def frame_levels(samples):
    return samples[:, 0].reshape(-1, FRAME).mean(axis=1)


def test_a_clip_comes_out_exactly_on_its_frame_and_mono_goes_to_both_sides():
    source = hiss(RATE)
    got = listen({"a": clip(write_sound("a.wav", source, arguments="-c:a pcm_s16le"), {"start": 10})})
    assert_same(got, np.concatenate([np.zeros(10 * FRAME), source])[:, None].repeat(2, 1), 0)


def test_ntsc_frames_start_on_the_nearest_sample_and_nothing_drifts():
    source = hiss(20 * RATE)
    got = listen({"a": clip(write_sound("a.wav", source), {"start": 1})}, fps=NTSC)[:, 0]
    assert len(got) == round(601 * 1601.6)
    assert_same(got[1602 : 1602 + len(source)], source, 0)


def test_a_window_lets_nothing_else_through_and_hold_is_silent_after_it():
    source = np.full(RATE, 0.9)
    source[5 * FRAME : 10 * FRAME] = tone(0.2, phase=1, level=0.3)
    got = listen({"a": clip(write_sound("a.wav", source), {"duration": 9}, **{"in": 5, "out": 9})})[:, 0]
    assert_same(got[SEAM : 5 * FRAME], source[5 * FRAME + SEAM : 10 * FRAME])
    assert_smooth(np.concatenate([[0, 0], got]), level=0.3)
    assert not got[5 * FRAME + SEAM :].any()


def test_a_cut_does_not_click_or_let_the_next_beat_through():
    source = np.concatenate([tone(0.2, phase=1), np.full(RATE, 0.99)])
    entities = {"a": clip(write_sound("a.wav", source), {"duration": 5})}
    got = listen(entities, "--frames", "0:8")[:, 0]
    assert_same(got[: 5 * FRAME], source[: 5 * FRAME])
    assert_smooth(got)
    assert not got[5 * FRAME + SEAM :].any()


def test_offsets_and_ranges_start_in_the_right_place():
    source = hiss(2 * RATE)
    name = write_sound("a.wav", source)
    assert_same(
        listen({"a": clip(name, offset=3)}, "--frames", "10:12")[SEAM:, 0], source[13 * FRAME + SEAM : 15 * FRAME]
    )
    late = listen({"a": clip(name, offset=-3)}, "--frames", "0:5")[:, 0]
    assert_same(late, np.concatenate([np.zeros(3 * FRAME), source[: 2 * FRAME]]))


@pytest.mark.parametrize("rate", [48000, 44100])
@pytest.mark.parametrize("phase", [0, 1.5])
def test_a_loop_that_does_not_meet_has_no_click(rate, phase):
    name = write_sound("a.wav", tone(0.1007, rate=rate, phase=phase), rate)
    assert_smooth(listen({"a": clip(name, {"duration": 25}, end="loop")})[SEAM:, 0])


@pytest.mark.parametrize("rate", [48000, 44100])
def test_a_seamless_loop_is_left_alone(rate):
    name = write_sound("a.wav", tone(0.1, rate=rate), rate, "-c:a pcm_s16le")
    assert_same(listen({"a": clip(name, {"duration": 25}, end="loop")})[SEAM:, 0], tone(1)[SEAM:], 1e-4)


@pytest.mark.parametrize("rate", [48000, 44100])
def test_a_looping_timeline_joins_a_seamless_file(rate):
    name = write_sound("a.wav", tone(0.2, rate=rate, phase=1), rate)
    entities = {"show": {"timeline": {"fps": 25, "end": "loop"}}, "a": clip(name)}
    assert_same(listen(entities, "--frames", "0:25")[SEAM:, 0], tone(1, phase=1)[SEAM:], 0.01)


def test_a_loop_keeps_its_exact_length_and_its_attack():
    source = np.zeros(RATE)
    source[:50] = 0.75
    got = listen({"a": clip(write_sound("a.wav", source), {"duration": 900}, end="loop", out=2)}, fps=NTSC)[:, 0]
    starts = np.flatnonzero(np.diff(got, prepend=0) > 0.7)
    assert starts.tolist() == [round(n * 3 * 1601.6) for n in range(300)]


def test_pingpong_plays_backwards():
    source = hiss(RATE)
    got = listen({"a": clip(write_sound("a.wav", source), {"duration": 75}, end="pingpong")})[:, 0]
    assert_same(got, np.concatenate([source, source[::-1], source]))


@pytest.mark.parametrize(("rate", "speed", "hertz"), [(44100, 1, 15000), (48000, 0.37, 9000), (96000, 2.5, 3000)])
def test_speed_and_other_rates_are_resampled_cleanly(rate, speed, hertz):
    name = write_sound("a.wav", tone(3, hertz, rate=rate), rate)
    got = listen({"a": clip(name, speed=speed)}, "--frames", "0:25")[:, 0]
    assert_same(got[SEAM:], tone(1, hertz * speed)[SEAM:], 5e-5)


def test_what_speed_lifts_out_of_range_is_not_folded_back():
    got = listen({"a": clip(write_sound("a.wav", tone(2, 14000)), speed=2)}, "--frames", "0:20")
    assert np.abs(got[SEAM:]).max() < 5e-5


def test_stills_and_clips_that_stand_or_race_are_silent():
    ffmpeg("-f lavfi -i color=red:8x8 -frames:v 1 a.png")
    entities = {"a": clip("a.png"), "b": clip(steady(), speed=0), "c": clip("dc.wav", speed=100, end="loop")}
    assert not listen(entities, "--frames", "0:5").any()


def test_parked_a_normal_layer_runs_on_and_a_locked_one_waits():
    source = hiss(RATE)
    name = write_sound("a.wav", source)
    got = listen(
        {
            "normal": clip(name, {"duration": 10}, {"map": [{"to": 1}]}),
            "locked": clip(name, {"duration": 10, "section": "locked"}, {"map": [{"to": 2}]}),
            "wait": {"break": {"frame": 5}},
        },
        *("--hold", 3),
    )
    assert_same(got[:, 0], source[: 13 * FRAME])
    assert not got[5 * FRAME + SEAM : 8 * FRAME, 1].any()
    assert_same(got[8 * FRAME + SEAM :, 1], source[5 * FRAME + SEAM : 10 * FRAME])


def test_a_dissolve_follows_the_picture_and_spares_a_layer_that_is_in_both():
    bed = hiss(RATE)
    got = listen(
        {
            "old": clip(steady(), {"duration": 5}, {"map": [{"to": 1}]}),
            "new": clip("dc.wav", {"start": 5, "duration": 15}, {"map": [{"to": 2}]}),
            "bed": clip(write_sound("bed.wav", bed), {"duration": 20}, {"map": [{"to": 3}]}),
            "wait": {"break": {"frame": 5, "fade": 9}},
        },
        channels=3,
    )
    amounts = np.arange(1, 10) / 10
    assert_same(frame_levels(got)[5:14], 0.5 * (1 - amounts), 0.015)
    assert_same(frame_levels(got[:, 1:])[5:14], 0.5 * amounts, 0.001)
    assert np.abs(np.diff(got[:, 0])).max() < 1e-3
    assert_same(got[:, 2], bed[: 20 * FRAME])


def test_a_spawned_layer_is_heard_from_its_first_sample():
    source = hiss(5 * FRAME)
    templates = {"sting": {"clip": {"media": write_sound("a.wav", source)}}}
    Path("t.scrim").write_text(json.dumps({"scrim": 1, "templates": templates}))
    entities = {
        "show": {"timeline": {"fps": 25, "duration": 20}, "templates": {"files": ["t.scrim"]}},
        "at": {"when.frame": {"frame": 4}, "do.spawn": {"template": "sting"}},
    }
    scrim("render", write_show(entities), "-o", "out.mov")
    assert_same(read_sound("out.mov")[4 * FRAME : 9 * FRAME, 0], source)


def test_keyed_gain_is_a_line_under_the_master():
    entities = {
        "show": {"timeline": {"fps": 25}, "mixer": {"gain": 0.5}},
        "a": {"clip": {"media": steady()}, "keys": {"sound/gain": [[0, 0], [25, 1]]}},
    }
    assert_same(listen(entities, "--frames", "0:25")[:, 0], np.arange(1, RATE + 1) / RATE / 4, 1e-5)


def test_mute_and_solo_glide():
    entities = {
        "a": clip(steady(), keys={"sound/mute": [[0, False], [2, True], [4, False]]}),
        "b": clip(steady("b.wav", 0.25), keys={"sound/solo": [[0, False], [6, True]]}),
    }
    got = listen(entities, "--frames", "0:8")
    assert_same(frame_levels(got)[1::2], [0.75, 0.25, 0.75, 0.25])
    assert np.abs(np.diff(got[:, 0])).max() < 1e-3


@pytest.mark.parametrize(
    ("channels", "want"),
    [
        (2, [0.01 + (0.04 + 0.16) * 0.5**0.5 + 0.04, 0.02 + (0.04 + 0.32) * 0.5**0.5 + 0.04]),
        (1, [(0.03 + 0.56 * 0.5**0.5 + 0.08) / 2]),
        (8, [0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0, 0]),
    ],
)
def test_surround_is_folded_down_only_if_it_must_be(channels, want):
    name = write_sound("a.wav", np.tile([0.01, 0.02, 0.04, 0.08, 0.16, 0.32], (FRAME, 1)))
    got = listen(
        {"show": {"timeline": {"fps": 25}, "mixer": {"channels": channels}}, "a": clip(name)}, channels=channels
    )
    assert_same(got[100], want)


def test_the_sum_is_clipped_and_what_is_not_a_number_is_silent():
    source = np.tile([0.9, -0.9, np.nan, np.inf], FRAME // 4)
    got = listen({"a": clip(write_sound("a.wav", source), sound={"gain": 4})})
    assert_same(got[:4, 0], [1, -1, 0, 0])


FORMATS = {
    "a.flac": "-c:a flac",
    "a.aiff": "-c:a pcm_s24be",
    "a.mp3": "-b:a 256k",
    "a.m4a": "-c:a aac -b:a 256k -aac_pns 0",
    "a.ogg": "-c:a libvorbis -q:a 8",
    "a.opus": "-b:a 256k",
    "a.mka": "-c:a flac",
}


@pytest.mark.parametrize("name", FORMATS)
def test_a_sound_file_starts_on_time_has_its_length_and_seeks_exactly(name):
    source = hiss(8 * RATE)
    write_sound(name, source, arguments=FORMATS[name])
    whole = listen({"a": clip(name)})[:, 0]
    assert (lag_of(whole, source), len(whole)) == (0, len(source))
    assert_same(
        listen({"a": clip(name)}, "--frames", "151:170")[SEAM:, 0], whole[151 * FRAME + SEAM : 170 * FRAME], 0.02
    )


# With how far, in samples, the container itself may round a late start.
VIDEOS = {
    "a.mp4": ("-c:a aac -b:a 256k -aac_pns 0", 48),
    "a.mov": ("-c:a pcm_s16le", 0),
    "a.mkv": ("-c:a libvorbis -q:a 8", 48),
    "b.mkv": ("-c:a libopus -b:a 256k", 336),  # FFmpeg 5.1 writes Opus 7 ms early
    "a.ts": ("-c:a mp2", 1),
    "a.flv": ("-c:a aac -b:a 256k -aac_pns 0", 48),
}


@pytest.mark.parametrize("name", VIDEOS)
def test_sound_keeps_its_offset_to_the_first_picture(name):
    source, (codec, rounding) = hiss(8 * RATE), VIDEOS[name]
    video = numbered_video("v.mp4", 225, arguments="-c:v libx264 -preset veryfast -g 50 -bf 2 -pix_fmt yuv420p")
    write_sound(name, source, arguments=f"-c:v copy {codec}", before=f"-i {video} -itsoffset 0.5")
    whole = listen({"a": clip(name)})[:, 0]
    assert abs(lag_of(whole, source) - RATE // 2) <= rounding
    assert_same(
        listen({"a": clip(name)}, "--frames", "151:170")[SEAM:, 0], whole[151 * FRAME + SEAM : 170 * FRAME], 0.02
    )


def test_an_edit_list_trims_sound_with_its_picture():
    source = hiss(4 * RATE)
    write_sound(
        "whole.mp4", source, arguments="-c:v copy -c:a aac -b:a 256k", before=f"-i {numbered_video('v.mp4', 100)}"
    )
    ffmpeg("-ss 1.2 -i whole.mp4 -c copy a.mp4")
    assert lag_of(listen({"a": clip("a.mp4")})[:, 0], source) == -30 * FRAME


@pytest.mark.parametrize("name", ["out.mp4", "out.mov", "out.mkv"])
def test_a_rendered_video_plays_back_in_sync(name):
    source = hiss(RATE)
    scrim("render", write_show({"a": clip(write_sound("a.wav", source), {"start": 5})}, fps=NTSC), "-o", name)
    assert lag_of(read_sound(name)[:, 0], source) == 8008
    assert lag_of(listen({"a": clip(name)})[:, 0], source) == 8008


def test_a_video_has_a_sound_track_only_if_there_is_sound():
    for entities, flags in [({"a": clip(numbered_video("v.mp4", 3))}, []), ({"a": clip(steady())}, ["--no-sound"])]:
        scrim("render", write_show(entities), "-o", "out.mp4", "--frames", "0:3", *flags)
        assert b"soun" not in Path("out.mp4").read_bytes()


def test_a_wav_needs_no_screen_and_takes_the_rate_of_the_show():
    entities = {"show": {"timeline": {"fps": 25}, "mixer": {"rate": 44100}}, "wall": {}, "a": clip(steady(seconds=1))}
    assert len(listen(entities)) == 44100


def test_damage_is_reported_once_and_leaves_the_rest_in_time():
    source = hiss(4 * RATE)
    data = bytearray(Path(write_sound("a.m4a", source, arguments="-c:a aac -b:a 256k")).read_bytes())
    data[len(data) // 3 : len(data) // 2] = b"\xaa" * (len(data) // 2 - len(data) // 3)
    Path("a.m4a").write_bytes(data)
    assert scrim("render", write_show({"a": clip("a.m4a")}), "-o", "out.wav").stderr.count("a.m4a") == 1
    assert lag_of(read_sound("out.wav")[3 * RATE :, 0], source) == -3 * RATE


def test_a_failed_render_leaves_the_file_as_it_was():
    data = bytearray(Path(write_sound("a.m4a", hiss(RATE), arguments="-c:a aac")).read_bytes())
    start, end = data.index(b"mdat") + 4, data.rindex(b"moov") - 4
    data[start:end] = b"\xaa" * (end - start)
    Path("a.m4a").write_bytes(data)
    Path("out.wav").write_text("precious")
    assert "a.m4a: its sound" in scrim("render", write_show({"a": clip("a.m4a")}), "-o", "out.wav", expect=1).stderr
    assert Path("out.wav").read_text() == "precious"
    assert sorted(os.listdir()) == ["a.m4a", "a.scrim", "out.wav"]
