"""`input` layers, fed by the ffmpeg program, by servers of the test's own, and by a mock camera."""

import json
import os
import signal
import socket
from pathlib import Path

import numpy as np
import pytest

from kit import ROOT, Player, assert_close, ffmpeg, numbered_video, scrim, wait_for, write_show
from native import run
from stream_kit import (
    QUICK,
    Server,
    address_for,
    answer_rtsp,
    await_colour,
    await_frames,
    await_state,
    colour_source,
    listens_on,
    port_of,
    rtsp_camera,
    sending,
    showing,
    shown_number,
    state_of,
)

CLEAR_WALL = {"wall": {"screen": {"resolution": [64, 64], "background": [0, 0, 0, 0]}}}
RED, BLUE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]
CAMERA = "/dev/mock-camera"


@pytest.fixture(scope="module")
def numbers(tmp_path_factory):
    """What has ffmpeg read a thousand numbered frames."""
    return f"-i {numbered_video(tmp_path_factory.mktemp('numbers') / 'n.mp4', 1000)}"


def await_listening(address):
    return wait_for(lambda: listens_on(port_of(address), "tcp" if address.startswith("rtmp") else "udp"))


def assert_plays(player):
    assert await_frames(player, "inputs", "in", 2)["resolution"] == [64, 64]
    first = shown_number(player)
    assert wait_for(lambda: shown_number(player) > first)


@pytest.mark.parametrize(
    ("protocol", "listen"),
    [
        ("udp", True),
        ("srt", True),
        ("srt", False),
        pytest.param("rtmp", True, marks=pytest.mark.threads),
        ("rtmp", False),
    ],
)
def test_a_stream_is_shown_as_it_comes(numbers, protocol, listen):
    address, source = address_for(protocol), f"{numbers} -f lavfi -i anullsrc -c:a aac"
    with Player(write_show({"in": showing(address, listen=listen)})) as player:
        if listen:
            assert await_listening(address) == ["0100007F"]  # 127.0.0.1, not every interface
            assert state_of(player, "inputs", "in")["state"] == "waiting"
        with sending(source, address, listen=not listen):
            assert_plays(player)


def test_an_rtsp_camera_is_shown_and_its_password_is_not(numbers):
    with (
        Server(rtsp_camera(numbers)) as camera,
        Player(write_show({"in": showing(f" RTSP://admin:hush@127.0.0.1:{camera.port}/hush?hush\n")})) as player,
    ):
        assert_plays(player)
        assert "hush" not in player.log + json.dumps(player.get("status"))


def test_a_burst_leaves_no_backlog(numbers):
    """Forty seconds of frames come in one, and then the last of them over and over."""
    address = address_for("rtmp")
    with Player(write_show({"in": showing(address, listen=True)})) as player:
        await_listening(address)
        source = f"{numbers} -vf tpad=stop=-1:stop_mode=clone,realtime=speed=40"
        with sending(source, address, paced=False):
            wait_for(lambda: shown_number(player) == 999, 30)


@pytest.mark.threads
def test_a_signal_that_freezes_turns_transparent_and_comes_back():
    address = address_for("udp")
    with Player(write_show({**CLEAR_WALL, "in": showing(address, timeout=0.3)})) as player:
        assert_close(player.view(), CLEAR, 0)
        with sending(colour_source("red"), address) as sender:
            await_colour(player, RED)
            sender.send_signal(signal.SIGSTOP)
            await_colour(player, CLEAR)
            wait_for(lambda: state_of(player, "inputs", "in")["state"] in ("stalled", "failed"))
            sender.send_signal(signal.SIGCONT)
            await_colour(player, RED)


@pytest.mark.parametrize(
    ("protocol", "other"),
    [("rtmp", QUICK), ("udp", "-c:v mpeg4 -g 5"), ("udp", "-c:v mpeg4 -g 5 -streamid 0:300")],
    ids=["rtmp", "same stream number", "new stream number"],
)
def test_a_new_sender_with_another_size_or_codec_is_followed_and_fitted(protocol, other):
    address = address_for(protocol)
    with Player(write_show({**CLEAR_WALL, "in": showing(address, listen=True)})) as player:
        await_listening(address)
        with sending(colour_source("red", (64, 32)), address):
            await_colour(player, RED, np.s_[16:48])
            assert_close(player.view()[:16], CLEAR, 0)
        await_listening(address)
        with sending(colour_source("blue", (16, 64)), address, coding=f"{other} -vf setsar=2"):
            await_colour(player, BLUE, np.s_[:, 16:48])
            assert_close(player.view()[:, :16], CLEAR, 0)
            player.patch({"in": {"input": {"fit": "cover"}}})
            await_colour(player, BLUE)
        assert state_of(player, "inputs", "in")["resolution"] == [16, 64]


def test_layers_share_a_connection_that_is_open_before_they_start(backend):
    left, right = ({"position": [x, 0], "scale": [0.5, 1]} for x in (-0.5, 0.5))
    with Server(rtsp_camera(colour_source("red"))) as camera:
        layer = showing(f"rtsp://127.0.0.1:{camera.port}/") | {"layer": {"start": 9000, "duration": 50}}
        show = {**CLEAR_WALL, "a": layer | {"transform": left}, "b": layer | {"transform": right}}
        with Player(write_show(show)) as player:
            await_frames(player, "inputs", "b")
            assert_close(player.view(), CLEAR, 0)
            player.post("seek/9000")
            assert_close(player.view(), RED, 4)
            player.patch({"a": None})
            await_state(player, "inputs", "a", None)
            await_frames(player, "inputs", "b", 3)
            assert len(camera.connections) == 1
            player.patch({"b": {"layer": {"enabled": False}}})
            await_state(player, "inputs", "b", None)


def test_a_server_cannot_send_an_input_elsewhere():
    with Server(lambda connection: None) as elsewhere:
        moved = ("302 Moved", f"Location: rtsp://127.0.0.1:{elsewhere.port}/\r\n", "")
        with (
            Server(lambda each: answer_rtsp(each, lambda m: moved if m == "DESCRIBE" else ("200 OK", "", ""))) as first,
            Player(write_show({"in": showing(f"rtsp://127.0.0.1:{first.port}/")})) as player,
        ):
            assert "another address" in await_state(player, "inputs", "in", "failed")["error"]
            wait_for(lambda: len(first.connections) > 2)
            assert player.log.count("in: no signal from") == 1
        assert not elsewhere.connections


def test_a_playlist_or_rubbish_that_arrives_leads_nowhere():
    address = address_for("udp")
    ffmpeg(f"{colour_source('red')} -t 5 {QUICK} local.ts")
    with Server(lambda connection: None) as elsewhere, Player(write_show({"in": showing(address)})) as player:
        await_listening(address)
        parts = f"#EXTINF:1,\nhttp://127.0.0.1:{elsewhere.port}/a.ts\n#EXTINF:1,\n{Path('local.ts').resolve()}\n"
        with socket.socket(type=socket.SOCK_DGRAM) as out:
            texts = [
                f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n{parts}#EXT-X-ENDLIST\n",
                "ffconcat version 1.0\nfile local.ts\n",
            ]
            for packet in [*map(str.encode, texts), *(np.random.default_rng(i).bytes(1316) for i in range(80))]:
                out.sendto(packet, ("127.0.0.1", port_of(address)))
        assert state_of(player, "inputs", "in")["frames"] == 0
        with sending(colour_source("blue"), address):
            await_colour(player, BLUE)
        assert not elsewhere.connections


def test_a_render_opens_no_input_and_a_clip_no_address():
    with Server(lambda connection: None) as server:
        address = f"rtmp://127.0.0.1:{server.port}/live/key"
        done = scrim("render", write_show({**CLEAR_WALL, "in": showing(address)}), "-o", "-", "--frames", ":3")
        assert done.stdout == bytes(3 * 64 * 64 * 4)
        assert done.stderr.count("in/input: a render opens no live input") == 1
        scrim("check", write_show({"a": {"clip": {"media": address}}}), expect=1)
        assert not server.connections


def test_check_says_what_an_input_will_not_do():
    show = {"a": showing(CAMERA, fps=30), "b": showing(CAMERA, fps=60), "c": showing(CAMERA), "d": {"input": {}}}
    said = scrim("check", write_show(show)).stderr
    assert 'b/input: it shares its address with "a"' in said
    assert "c/input" not in said
    assert "d/input/address: none is given" in said
    assert "a/input/address: must begin" in scrim("check", write_show({"a": showing("local.ts")}), expect=1).stderr


@pytest.fixture(scope="session")
def with_camera(tmp_path_factory):
    made = tmp_path_factory.mktemp("camera") / "mock_camera.so"
    run("cc", "-D_GNU_SOURCE", "-shared", "-fPIC", ROOT / "tests/e2e/mock_camera.c", "-o", made)
    sanitizer = f"{os.environ.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0"
    return {**os.environ, "LD_PRELOAD": str(made), "ASAN_OPTIONS": sanitizer}


def load_camera(code, size=(64, 48)):
    """Gives the mock a frame that is orange above and teal below, and returns those colours."""
    colours = np.array([[224, 112, 32], [16, 144, 160]], np.uint8)
    frame = colours[:, None].repeat(size[1] // 2, axis=0).repeat(size[0], axis=1)
    video = "-vf scale=out_color_matrix=bt709 -f rawvideo -pix_fmt"
    coding, planes = {  # each plane's rows in half heights, its bytes in half widths, and its stride
        "YUYV": (f"{video} yuyv422", [(2, 4, 256)]),
        "UYVY": (f"{video} uyvy422", [(2, 4, 256)]),
        "NV12": (f"{video} nv12", [(3, 2, 256)]),
        "YU12": (f"{video} yuv420p", [(2, 2, 256), (2, 1, 128)]),
        "RGB3": ("-f rawvideo -pix_fmt rgb24", [(2, 6, 256)]),
        "BGR3": ("-f rawvideo -pix_fmt bgr24", [(2, 6, 256)]),
        "MJPG": ("-q:v 1 -pix_fmt yuvj422p -f mjpeg", []),
        "H264": (f"{QUICK} -f h264", []),
    }[code]
    coded = ffmpeg(f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -i pipe: {coding} -", frame.tobytes())
    padded = b""
    for halves, across, stride in planes:
        for _ in range(halves * size[1] // 2):
            padded, coded = (
                padded + coded[: across * size[0] // 2].ljust(stride, b"\xff"),
                coded[across * size[0] // 2 :],
            )
    Path(f"frame.{code}").write_bytes(padded + coded)
    return colours


def test_a_camera_is_read_in_each_format_and_its_damaged_frames_are_skipped(with_camera):
    Path("plugged").touch()
    formats = {"YUYV": "yuyv", "UYVY": "uyvy", "NV12": "nv12", "YU12": "yuv420"}
    formats |= {"RGB3": "rgb24", "BGR3": "bgr24", "MJPG": "mjpeg", "H264": "h264"}
    with Player(write_show({}, size=(64, 48)), env=with_camera) as player:
        for code, name in formats.items():
            above, below = load_camera(code)
            player.patch({"in": showing(CAMERA, format=name)})
            assert await_frames(player, "inputs", "in", 3)["skipped"] > 0
            assert Path("agreed").read_text() == f"{code} 64x48 30"
            shown = player.view()[..., :3]
            assert_close(shown[:16], above, 4)
            assert_close(shown[32:], below, 4)
            player.patch({"in": None})
            await_state(player, "inputs", "in", None)


def test_a_camera_gives_the_nearest_to_what_is_asked(with_camera):
    Path("plugged").touch()
    load_camera("MJPG", (32, 24))
    load_camera("YUYV")
    with Player(write_show({"in": showing(CAMERA, resolution=[32, 24], fps=59.94)}), env=with_camera) as player:
        assert await_frames(player, "inputs", "in")["resolution"] == [32, 24]
        assert Path("agreed").read_text() == "MJPG 32x24 60"
        assert "nearest" not in player.log
        player.patch({"in": {"input": {"resolution": [1920, 1080], "fps": None}}})
        wait_for(lambda: state_of(player, "inputs", "in")["resolution"] == [64, 48])
        assert Path("agreed").read_text() == "YUYV 64x48 30"
        assert "what was asked is 64 by 48 at 30 frames a second" in player.log
        player.patch({"in": {"input": {"format": "grey"}}})
        assert "no format grey, only yuyv, uyvy" in await_state(player, "inputs", "in", "failed")["error"]


def test_a_camera_may_be_absent_busy_unplugged_or_no_camera(with_camera):
    above, _ = load_camera("YUYV")

    def await_error(name, words):
        wait_for(lambda: words in (state_of(player, "inputs", name).get("error") or ""))

    show = {**CLEAR_WALL, "in": showing(CAMERA, timeout=0.3), "null": showing("/dev/null")}
    with Player(write_show(show), env=with_camera) as player:
        await_error("null", "not a V4L2 device")
        await_error("in", "not plugged in")
        Path("busy").touch()
        Path("plugged").touch()
        await_error("in", "another program")
        assert player.log.count("in: no signal from") == 1
        Path("busy").unlink()
        await_colour(player, above, np.s_[10:20])
        Path("plugged").unlink()
        await_colour(player, CLEAR)
        Path("plugged").touch()
        await_colour(player, above, np.s_[10:20])
