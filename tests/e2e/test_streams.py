"""Outputs of the kind `stream`, with the ffmpeg program as the receiver."""

import json
import os
import signal
import socket
import ssl
import subprocess
from pathlib import Path

import numpy as np
import pytest

from kit import FPS, Player, assert_close, ffmpeg, frame_numbers, numbered_video, render, scrim, wait_for, write_show
from stream_kit import (
    Server,
    address_for,
    await_frames,
    await_state,
    far_end,
    port_of,
    record,
    running_ffmpeg,
    state_of,
    streaming,
)

SECRET = "hush-hush-hush"
LONG = {"duration": 100000}
ORANGE = {"layer": LONG, "solid": {"color": "#e07020"}}


def probe(name):
    said = subprocess.check_output(["ffprobe", "-v", "error", "-show_streams", "-show_packets", "-of", "json", name])
    return json.loads(said)


def pictures(name, size=(64, 64)):
    raw = ffmpeg(f"-i {name} -fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgba -")
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4)


def sound(name):
    return np.frombuffer(ffmpeg(f"-i {name} -f f32le -"), np.float32).reshape(-1, 2)


@pytest.mark.parametrize(
    ("protocol", "listen"),
    [("udp", False), ("srt", False), ("srt", True), pytest.param("rtmp", False, marks=pytest.mark.threads)],
)
def test_frames_arrive_in_order_and_on_the_ticks_that_drew_them(protocol, listen):
    address = address_for(protocol)
    clip = {"layer": LONG, "clip": {"media": numbered_video("n.mp4", 250), "end": "loop"}}
    with Player(
        write_show({"a": clip, "out": streaming(address, listen=listen, keyframes=0.2)}), paused=False
    ) as player:
        got = record(address, 25, listen=not listen)
        said = state_of(player, "streams", "out")
    assert said["resolution"] == [64, 64]
    assert said["frames"] >= 25
    facts = probe(got)
    video, audio = facts["streams"]
    assert (video["codec_name"], video["pix_fmt"], video["has_b_frames"]) == ("h264", "yuv420p", 0)
    assert (audio["codec_name"], audio["sample_rate"], audio["channels"]) == ("aac", "48000", 2)
    packets = [each for each in facts["packets"] if each["codec_type"] == "video"]
    ticks = np.rint([float(each["pts_time"]) * FPS for each in packets])
    numbers = np.array(frame_numbers(pictures(got)))
    assert len(numbers) == 25
    assert (np.diff(ticks) > 0).all()
    assert np.median((np.diff(numbers) - np.diff(ticks)) % 250) == 0  # a loaded machine shows some frames late
    since_key = 0
    for packet, step in zip(packets[1:], np.diff(ticks), strict=True):
        since_key += step
        assert ("K" in packet["flags"]) == (since_key >= 5)
        since_key *= since_key < 5


def test_odd_sides_are_widened_and_colours_are_tagged_and_true(backend):
    address = address_for("udp")
    show = write_show({"a": ORANGE, "out": streaming(address, sound="none", keyframes=0)}, size=(65, 33))
    with Player(show):
        got = record(address, 2)
    (video,) = probe(got)["streams"]
    tags = [video[name] for name in ("color_space", "color_primaries", "color_transfer", "color_range")]
    assert tags == ["bt709", "bt709", "bt709", "tv"]
    assert (video["width"], video["height"]) == (66, 34)
    assert_close(pictures(got, (66, 34)), [0xE0, 0x70, 0x20, 255], 3)


def test_the_sound_is_the_shows_and_keeps_time_with_the_picture():
    """For the first fifth of every second the picture is white and a tone sounds on the left. On a loaded machine
    frames are skipped and sound is late, but there is still never a tone during a black frame."""
    ffmpeg("-f lavfi -i \"aevalsrc='0.5*sin(2000*PI*t)*lt(mod(t,1),0.2)|0':s=48000\" -t 1 a.wav")
    address = address_for("udp")
    show = {
        "show": {"timeline": {"fps": FPS, "duration": FPS, "end": "loop"}},
        "tone": {"clip": {"media": "a.wav"}},
        "flash": {"layer": {"duration": 5}, "solid": {}},
        "out": streaming(address, keyframes=0),
    }
    with Player(write_show(show), paused=False):
        got = record(address, 45)
    times = {"video": [], "audio": []}
    for each in probe(got)["packets"]:
        times[each["codec_type"]].append(float(each["pts_time"]))
    heard = sound(got)
    loud = times["audio"][0] + np.flatnonzero(np.abs(heard[:, 0]) > 0.25) / 48000
    for black in np.array(times["video"])[pictures(got)[:, 0, 0, 0] < 127]:
        assert not ((loud > black + 0.003) & (loud < black + 1 / FPS - 0.003)).any()
    assert_close(np.percentile(np.abs(heard[np.abs(heard) > 0.25]), 95), 0.5, 0.05)
    assert np.abs(heard[:, 1]).max() < 0.01


@pytest.mark.threads
def test_edits_start_change_and_end_a_stream_and_leave_the_others_connected():
    first, second = address_for("udp"), address_for("udp")
    with Player(write_show({"a": ORANGE, "steady": streaming(address_for("udp"))})) as player:
        before = await_frames(player, "streams", "steady", 10)["frames"]
        player.patch({"out": streaming(first, sound="silent", keyframes=0)})
        assert not sound(record(first, 10)).any()
        player.patch({"out": {"output": {"resolution": [32, 16]}, "stream": {"address": second, "sound": "none"}}})
        assert_close(pictures(record(second, 1), (32, 16)), [0xE0, 0x70, 0x20, 255], 3)
        player.patch({"out": {"output": {"kind": "virtual"}}})
        await_state(player, "streams", "out", None)
        assert state_of(player, "streams", "steady")["frames"] > before
        assert player.log.count("steady: sending to") == 1


def test_an_absent_receiver_is_reported_once_is_found_and_is_found_again():
    address = address_for("rtmp").replace("/key", f"/{SECRET}")
    with Player(write_show({"a": ORANGE, "out": streaming(address, keyframes=0)})) as player:
        said = await_state(player, "streams", "out", "failed")
        assert said["address"] == f"rtmp://127.0.0.1:{port_of(address)}"
        assert "refused" in said["error"]
        record(address, 2)
        assert player.log.index("out: cannot send to") < player.log.index("out: sending to")
        record(address, 2)
        assert await_state(player, "streams", "out", "failed")["connections"] >= 2
        assert player.log.count("out: cannot send to") == 2
        assert SECRET not in player.log + json.dumps(player.get("status"))


def test_a_passphrase_must_match_and_is_never_shown():
    address = address_for("srt")
    with Player(write_show({"out": streaming(f"{address}?passphrase={SECRET}", keyframes=0)})) as player:
        with running_ffmpeg(f"-v quiet -i {far_end(f'{address}?passphrase=something-else', True)[1]} -f null -"):
            assert "passphrase" in await_state(player, "streams", "out", "failed")["error"]
        assert len(pictures(record(f"{address}?passphrase={SECRET}", 2))) == 2
        assert SECRET not in player.log + json.dumps(player.get("status"))
        assert "SRT" not in player.log  # the library's own messages


def test_a_receiver_that_stops_reading_holds_up_nothing_else():
    address = address_for("rtmp")
    snow = np.random.default_rng(1).integers(0, 256, (8, 360, 640, 3), np.uint8)
    ffmpeg("-f rawvideo -pix_fmt rgb24 -s 640x360 -i pipe: -c:v hap snow.mov", snow.tobytes())
    show = {
        "a": {"layer": LONG, "clip": {"media": "snow.mov", "end": "loop"}},
        "out": streaming(address, bitrate=500000, preset="ultrafast", keyframes=0),
        "other": streaming(address_for("udp")) | {"output": {"screen": "wall", "kind": "stream", "resolution": [8, 8]}},
    }
    with (
        running_ffmpeg(f"-listen 1 -i {address} -c copy -f null -") as receiver,
        Player(write_show(show, size=(640, 360)), paused=False) as player,
    ):
        await_state(player, "streams", "out", "live")
        receiver.send_signal(signal.SIGSTOP)
        wait_for(lambda: state_of(player, "streams", "out")["state"] != "live", 60)
        await_frames(player, "streams", "other", 5)
        wait_for(lambda: "the receiver has stopped reading" in player.log, 60)
        assert state_of(player, "streams", "out")["skipped"] > 0


def test_quitting_does_not_wait_for_ends_that_never_answer():
    with Server(lambda connection: None) as mute:
        show = {
            "called": streaming(f"rtmp://127.0.0.1:{mute.port}/live/key"),
            "srt": streaming(address_for("srt"), listen=True),  # these two would wait for ever
            "rtmp": streaming(address_for("rtmp"), listen=True),
        }
        with Player(write_show(show)) as player:
            wait_for(lambda: mute.connections)
            assert state_of(player, "streams", "srt")["state"] == "waiting"


def test_trying_again_leaks_no_sockets():
    with Server(lambda connection: connection.close()) as rude:
        with Player(write_show({"out": streaming(f"rtmp://127.0.0.1:{rude.port}/live/key")})) as player:

            def sockets_after(tries):
                wait_for(lambda: len(rude.connections) >= tries)
                return len(os.listdir(f"/proc/{player.process.pid}/fd"))

            first = sockets_after(1)
            wait_for(lambda: sockets_after(5) <= first + 1)
        assert player.log.count("out: cannot send to") == 1


def test_a_key_is_not_sent_to_a_server_whose_certificate_is_not_trusted():
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), check=True, capture_output=True)
    context, heard = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    context.load_cert_chain("cert.pem", "key.pem")
    with (
        Server(lambda connection: heard.append(context.wrap_socket(connection, server_side=True).recv(1))) as server,
        Player(write_show({"out": streaming(f"rtmps://127.0.0.1:{server.port}/live/key")})) as player,
    ):
        assert "certificate" in await_state(player, "streams", "out", "failed")["error"]
    assert server.connections
    assert not any(heard)


def test_a_render_sends_nothing():
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        frames = render(
            {"a": ORANGE, "out": streaming(f"udp://127.0.0.1:{listener.getsockname()[1]}")}, "--frames", ":9"
        )
        assert_close(frames, [0xE0, 0x70, 0x20, 255], 0)
        with pytest.raises(BlockingIOError):
            listener.recv(1)


def test_an_address_that_could_name_a_file_is_refused_without_being_repeated():
    Path(SECRET).write_text("precious")
    texts = [SECRET, f"file:{SECRET}", f"tee:{SECRET}", f"md5:{SECRET}", f"crypto+file://{SECRET}", f"/dev/{SECRET}"]
    said = scrim(
        "play", write_show({f"o{i}": streaming(t) for i, t in enumerate(texts)}), "--headless", expect=1
    ).stderr
    assert said.count("/stream/address: must begin with srt://") == len(texts)
    assert SECRET not in said
    assert Path(SECRET).read_text() == "precious"


def test_check_says_when_an_address_will_not_be_used():
    said = scrim("check", write_show({"a": {"stream": {"address": address_for("udp")}}})).stderr
    assert 'a/output/kind: it is not "stream"' in said
