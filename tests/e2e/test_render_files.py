"""The files that `scrim render` writes, and those that it must leave alone."""

import json
import re
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from kit import (
    SCRIM,
    SIZE,
    assert_close,
    ffmpeg,
    frame_numbers,
    numbered_video,
    scrim,
    wait_for,
    write_show,
)
from pictures import write_noise

ORANGE = (230, 120, 20)
EARLIER = b"an earlier render"


def render_to(name, path, *options):
    return scrim("render", path, "-o", name, *options)


def stream_of(name):
    said = subprocess.check_output(
        ["ffprobe", "-v", "error", "-show_streams", "-select_streams", "v", "-of", "json", name]
    )
    return json.loads(said)["streams"][0]


def decode(name, size=SIZE):
    """The frames of a file as FFmpeg shows them, going by its tags."""
    raw = ffmpeg(f"-i {name} -fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -")
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4)


def files():
    """Every file of the test's folder, hidden ones too, with its bytes."""
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def orange_show(size=SIZE, alpha=1, frames=3):
    wall = {"screen": {"resolution": size, "background": [0, 0, 0, 1 if alpha == 1 else 0]}}
    layer = {"solid": {"color": [*(level / 255 for level in ORANGE), alpha]}, "layer": {"duration": frames}}
    return write_show({"wall": wall, "a": layer})


@pytest.mark.parametrize(
    "name, options, codec",
    [
        pytest.param("out.mp4", [], "h264", marks=pytest.mark.threads),
        ("out.mkv", [], "h264"),
        ("out.mov", [], "prores"),
        ("out.mov", ["--codec", "h264"], "h264"),
        pytest.param("out.mov", ["--codec", "hap"], "hap", marks=pytest.mark.threads),
        ("out.mov", ["--codec", "hap_q"], "hap"),
    ],
)
def test_a_video_holds_every_frame_at_the_shows_rate(name, options, codec):
    path = write_show({"a": {"clip": {"media": numbered_video("in.mp4", 20, "30000/1001")}}}, fps=29.97)
    render_to(name, path, *options)
    stream = stream_of(name)
    assert (stream["codec_name"], stream["r_frame_rate"]) == (codec, "30000/1001")
    assert frame_numbers(decode(name)) == list(range(20))


@pytest.mark.parametrize("name", ["out.mp4", "out.mov"])
@pytest.mark.parametrize("size", [(64, 64), (65, 33)])
def test_yuv_is_bt709_and_says_so_even_when_small(name, size):
    render_to(name, orange_show(size))
    stream = stream_of(name)
    tags = [stream.get(f"color_{tag}") for tag in ("space", "primaries", "transfer", "range")]
    assert tags == ["bt709", "bt709", "bt709", "tv"]
    assert_close(decode(name, size), (*ORANGE, 255), 2)


@pytest.mark.parametrize("name, options", [("out.mov", []), ("out.mov", ["--codec", "hap_alpha"]), ("out%d.png", [])])
def test_a_transparent_screen_keeps_straight_alpha(name, options):
    render_to(name, orange_show(alpha=0.6), *options)
    assert_close(decode(name), (*ORANGE, 153), 4)


def test_a_codec_without_alpha_shows_the_picture_over_black():
    render_to("out.mp4", orange_show(alpha=0.5))
    assert_close(decode("out.mp4")[..., :3], np.array(ORANGE) / 2, 3)


def test_png_files_are_exact_and_numbered_by_frame():
    pixels = write_noise("in.png")
    render_to("out%04d.png", write_show({"a": {"clip": {"media": "in.png"}}}), "--frames", "9:11")
    assert sorted(path.name for path in Path().glob("*out*")) == ["out0009.png", "out0010.png"]
    assert np.array_equal(decode("out0010.png"), [pixels])


def test_raw_frames_are_all_that_goes_to_standard_output():
    assert render_to("-", orange_show((5, 3))).stdout == bytes((*ORANGE, 255)) * (5 * 3 * 3)


def test_a_finished_render_replaces_the_file_and_says_so():
    path = orange_show()
    Path("out.mp4").write_bytes(EARLIER)
    done = render_to("out.mp4", path)
    assert done.stdout == b"" and "3 frames" in done.stderr
    assert len(decode("out.mp4")) == 3 and set(files()) == {path, "out.mp4"}


def start_endless_render(name, **streams):
    path = orange_show((256, 256), frames=1_000_000)
    return path, subprocess.Popen([SCRIM, "render", path, "-o", name], **streams)


def test_a_long_render_tells_its_progress_and_the_time_left():
    _, process = start_endless_render("-", stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    with process:
        told = next((line for line in process.stderr if b"left" in line), b"")
        process.kill()
    assert re.search(rb"frame \d+ of 1000000 .* \d+:\d\d left", told), told


@pytest.mark.parametrize("name, earlier", [("out.mp4", "out.mp4"), ("out%d.png", "out0.png")])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_render_changes_no_file(name, earlier, stop):
    Path(earlier).write_bytes(EARLIER)
    path, process = start_endless_render(name, stderr=subprocess.PIPE)
    try:
        wait_for(lambda: len(list(Path().iterdir())) > 2)
        process.send_signal(stop)
        said = process.communicate(timeout=60)[1]
    finally:
        process.kill()
    assert process.returncode == 1 and b"interrupted" in said
    assert files() == {path: Path(path).read_bytes(), earlier: EARLIER}


@pytest.mark.parametrize("name, earlier", [("out.mov", "out.mov"), ("out%d.png", "out0.png")])
def test_a_render_that_fails_halfway_changes_no_file(name, earlier):
    path = write_show({"a": {"clip": {"media": numbered_video("in%d.png", 30, arguments="")}}})
    Path("in20.png").write_text("damaged")
    Path(earlier).write_bytes(EARLIER)
    before = files()
    assert re.search(r"in(20|%d)\.png", scrim("render", path, "-o", name, expect=1).stderr)
    assert files() == before


def test_a_full_disk_changes_no_file():
    write_noise("in.png")
    path = write_show({"a": {"clip": {"media": "in.png"}}})
    Path("out.mov").write_bytes(EARLIER)
    before = files()
    limited = ["sh", "-c", 'trap "" XFSZ; ulimit -f 16; exec "$@"', "sh"]
    done = subprocess.run([*limited, SCRIM, "render", path, "-o", "out.mov"], capture_output=True, timeout=60)
    assert done.returncode == 1 and b"out.mov" in done.stderr
    assert files() == before


def test_a_render_will_not_overwrite_its_own_media():
    path = write_show({"a": {"clip": {"media": numbered_video("in.mp4", 3)}}})
    before = files()
    assert "in.mp4" in scrim("render", path, "-o", "./in.mp4", expect=1).stderr
    assert files() == before


@pytest.mark.parametrize(
    "options, status, hint",
    [
        (["-o", "out.gif"], 2, ".mp4"),
        (["-o", "out.mp4", "--codec", "hap"], 2, ".mov"),
        (["-o", "out.mov", "--codec", "dnxhd"], 2, "prores"),
        (["-o", "out.mov", "--codec", "hap"], 1, "multiples of 4"),
        (["-o", "out.png"], 1, "%04d"),
        (["-o", "nowhere/out.mp4"], 1, "nowhere"),
    ],
)
def test_what_cannot_be_written_is_refused_with_a_hint(options, status, hint):
    path = orange_show((30, 30))
    assert hint in scrim("render", path, *options, expect=status).stderr
    assert set(files()) == {path}
