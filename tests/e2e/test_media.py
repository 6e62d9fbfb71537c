"""Files as cameras, phones and editors write them come out on time, upright and in their true colours."""

from pathlib import Path

import numpy as np
import pytest

from kit import (
    H264,
    assert_close,
    ffmpeg,
    numbered_video,
    scrim,
    write_media,
    write_show,
)
from pictures import first_frame, plain, shown_numbers, write_noise

HEVC = "-c:v libx265 -preset ultrafast -x265-params log-level=error:crf=12:keyint=20 -pix_fmt yuv420p"


def playing(media, duration=None, **clip):
    return {"a": {"clip": {"media": media, **clip}, "layer": {"duration": duration} if duration else {}}}


@pytest.mark.parametrize(
    "name, coding",
    [
        pytest.param("h264.mp4", f"{H264} -g 25 -bf 3", marks=pytest.mark.threads),
        pytest.param("hap.mov", "-c:v hap", marks=pytest.mark.threads),
        ("one-keyframe.mkv", f"{H264} -g 999 -sc_threshold 0"),
        ("late-start.ts", f"{H264} -g 25 -output_ts_offset 3600"),
        ("hevc.mp4", HEVC),
        ("vp9.webm", "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -g 25 -pix_fmt yuv420p"),
        ("av1.mkv", "-c:v libaom-av1 -usage realtime -cpu-used 8 -g 25 -pix_fmt yuv420p"),
        ("prores.mov", "-c:v prores_ks"),
        ("chunked-hap-q.mov", "-c:v hap -format hap_q -chunks 2"),
    ],
)
def test_each_frame_plays_once_and_a_seek_lands_on_its_frame(name, coding):
    entities = playing(numbered_video(name, 60, 30, coding))
    assert shown_numbers(entities, fps=30) == list(range(60))
    for first in (24, 58):
        assert shown_numbers(entities, "--frames", f"{first}:{first + 2}", fps=30) == [first, first + 1]


@pytest.mark.threads
def test_long_groups_of_pictures_play_backwards():
    entities = playing(numbered_video("a.mp4", 40, arguments=f"{H264} -g 15 -bf 2"), 90, end="pingpong")
    assert shown_numbers(entities) == [*range(40), *reversed(range(40)), *range(10)]


@pytest.mark.threads
def test_layers_cut_between_two_places_in_one_file():
    media = numbered_video("a.mp4", 50)
    cuts = {
        f"cut{number}": {"clip": {"media": media, "in": first}, "layer": {"start": 3 * number, "duration": 3}}
        for number, first in enumerate((40, 5, 43))
    }
    assert shown_numbers(cuts) == [40, 41, 42, 5, 6, 7, 43, 44, 45]


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
@pytest.mark.parametrize("rate, fps", [("24000/1001", 23.976), ("60000/1001", "60000/1001")])
def test_a_fractional_rate_is_still_in_step_days_later(name, rate, fps):
    first = 20_000_000
    entities = playing(numbered_video(name, 11, rate), 2 * first, end="loop")
    assert shown_numbers(entities, "--frames", f"{first}:{first + 12}", fps=fps) == [
        (first + n) % 11 for n in range(12)
    ]


def test_a_video_is_as_long_as_its_pictures_and_not_its_sound():
    ffmpeg(f"-i {numbered_video('silent.mp4', 10)} -f lavfi -i sine=duration=1 -c:v copy a.mp4")
    assert shown_numbers(playing("a.mp4")) == list(range(10))
    assert shown_numbers(playing("a.mp4", 25, end="loop")) == [*range(10), *range(10), *range(5)]


def test_pictures_that_an_edit_list_hides_do_not_count():
    ffmpeg(f"-ss 0.28 -i {numbered_video('whole.mp4', 20)} -c copy a.mp4")
    assert shown_numbers(playing("a.mp4")) == list(range(7, 20))


def test_a_frame_of_a_variable_rate_stays_until_the_next_begins():
    kept = [0, 1, 2, 6, 7, 15, 16, 17]
    selection = "+".join(f"eq(n,{number})" for number in kept)
    numbered_video("a.mkv", 18, arguments=f"-vf \"select='{selection}'\" -fps_mode vfr {H264}")
    assert shown_numbers(playing("a.mkv")) == [max(number for number in kept if number <= tick) for tick in range(18)]


@pytest.mark.parametrize("fps", [12, 50])
def test_an_image_sequence_plays_from_its_lowest_number_at_the_timelines_rate(fps):
    assert shown_numbers(playing(numbered_video("shot.%03d.png", 4, arguments="-start_number 98")), fps=fps) == [
        0,
        1,
        2,
        3,
    ]


@pytest.mark.parametrize(
    "size, conversion, tags",
    [
        ((64, 64), "bt709", "-colorspace bt709"),
        ((1280, 720), "bt601", "-colorspace bt470bg"),
        ((64, 64), "bt2020", "-colorspace bt2020nc"),
        ((64, 64), "bt601:out_range=pc", "-colorspace smpte170m -color_range pc"),
        ((64, 720), "bt709", ""),
        ((64, 718), "bt601", ""),
    ],
)
@pytest.mark.parametrize("layout", ["yuv420p", "yuv422p10le"])
def test_colour_follows_the_tags_or_else_the_height(size, conversion, tags, layout):
    green = (40, 190, 90)
    coding = f"-vf scale=out_color_matrix={conversion}:flags=accurate_rnd {tags} -c:v ffv1 -pix_fmt {layout}"
    assert_close(
        first_frame(playing(write_media("a.mkv", plain((*green, 255), size), arguments=coding)), size=size)[..., :3],
        green,
        2,
    )


def test_halved_chroma_reaches_the_last_row_and_column_of_an_odd_size():
    write_media(
        "a.mkv", plain((220, 30, 160, 255), (35, 19)), arguments="-vf format=yuv444p -c:v ffv1 -pix_fmt yuv420p"
    )
    assert_close(first_frame(playing("a.mkv"), size=(35, 19)), (220, 30, 160, 255), 3)


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.bmp", "a.tga"])
def test_a_lossless_still_keeps_its_pixels(name):
    pixels = write_noise(name, (45, 30))
    assert np.array_equal(first_frame(playing(name), size=(45, 30)), pixels)


def test_a_jpeg_is_full_range():
    assert_close(
        first_frame(playing(write_media("a.jpg", plain((250, 20, 5, 255)), arguments="-q:v 1"))), (250, 20, 5, 255), 3
    )


@pytest.mark.parametrize(
    "name, coding",
    [
        ("still.png", ""),
        ("hap.mov", "-c:v hap -format hap_alpha"),
        ("prores.mov", "-c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le"),
        ("animation.mov", "-c:v qtrle"),
        ("vp9.webm", "-c:v libvpx-vp9 -lossless 1 -pix_fmt yuva420p"),
    ],
)
def test_alpha_lets_the_layer_below_through(name, coding):
    media = write_media(name, plain((255, 0, 0, 64)), arguments=coding)
    assert_close(
        first_frame({"a": {"solid": {"color": "#0000ff"}}, "b": {"clip": {"media": media}}}), (64, 0, 191, 255), 3
    )


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_phone_video_stands_as_its_tag_says(degrees):
    pixels = plain((30, 30, 30, 255), (96, 48))
    pixels[:, :16, :32] = (220, 220, 220, 255)
    ffmpeg(f"-i {write_media('sensor.mp4', pixels, arguments=H264)} -c copy -metadata:s:v rotate={degrees} a.mp4")
    upright = np.rot90(pixels[0], degrees // 90)
    assert_close(first_frame(playing("a.mp4"), size=upright.shape[1::-1]), upright, 10)


def test_pixels_that_are_not_square_are_stretched_to_shape():
    write_media("a.mp4", plain(255, (48, 32)), arguments=f"-vf setsar=4/3 {H264}")
    frame = first_frame(playing("a.mp4"))[..., 0]
    assert_close(frame[16:48], 255)
    assert frame[:16].max() == frame[48:].max() == 0


def test_a_render_names_every_file_that_it_cannot_read():
    Path("empty.mov").touch()
    Path("notes.png").write_text("not a picture")
    Path("folder.mp4").mkdir()
    names = ["empty.mov", "notes.png", "folder.mp4", "absent.mp4", "absent%04d.png"]
    said = scrim("render", write_show({name: {"clip": {"media": name}} for name in names}), "-o", "-", expect=1).stderr
    assert [name for name in names if name not in said] == []
