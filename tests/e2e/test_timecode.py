"""Chasing LTC and MTC that come through a JACK server with the dummy driver, or from a file through ALSA."""

import ctypes
import time
from pathlib import Path

import numpy as np
import pytest

from equipment import Desk, counts, let_frames_pass, send_osc
from kit import FPS, Player, wait_for, write_show

SONG = 500_000


def chasing(source, **settings):
    return write_show(
        {
            "show": {
                "timeline": {"fps": FPS},
                "chase": {"source": source, "port": "desk", "start": "01:00:00:00", **settings},
            },
            "a": {"layer": {"duration": 10**6}, "solid": {}},
            "wait": {"break": {"frame": 1505}},
            "song": {"cue": {"number": "2", "frame": SONG}, "timecode": {"at": "10:00:00:00"}},
        }
    )


def start(player, desk, line, frame):
    """Starts code that stands for `frame`, and waits until the show plays just past it, and not far past."""
    began = time.monotonic()
    desk.say(line)

    def is_there():
        state, shown = player.where()
        return state == "playing" and frame + 10 < shown <= frame + (time.monotonic() - began) * FPS + 5

    wait_for(is_there)


@pytest.mark.parametrize("source", ["ltc", "mtc"])
def test_it_follows_through_breaks_and_jumps_and_pauses_after_a_dropout(jack, desk_program, source):
    jack.start()
    with Desk(desk_program, jack) as desk, Player(chasing(source), env=jack.environment) as player:
        wait_for(lambda: f"{source}: using".replace("mtc", "midi") in player.log)
        start(player, desk, f"{source} 30 1 1 0 0", 60 * FPS)
        start(player, desk, f"{source} 24 10 0 2 0", SONG + 2 * FPS)
        # Two hours of drop-frame are 215784 frames, which last 7199.99 seconds. Counted plainly they would be 7207.
        start(player, desk, f"{source} 29.97 3 0 0 0", 7200 * FPS)

        desk.say("silence")
        silent_at = player.where()[1]
        wait_for(lambda: player.where()[0] == "paused")
        paused_at = player.where()[1]
        assert silent_at <= paused_at < silent_at + 10 * FPS
        let_frames_pass(player)
        assert player.where() == ("paused", paused_at)
        assert counts(player, "ltc" if source == "ltc" else "midi")["received"] > 10


def test_a_full_frame_locates_and_chase_can_be_switched_off(jack, desk_program):
    jack.start()
    with Desk(desk_program, jack) as desk, Player(chasing("mtc"), env=jack.environment) as player:
        wait_for(lambda: desk.say("midi F0 7F 7F 01 01 21 00 04 03 F7") or player.where() == ("paused", 4 * FPS + 3))
        start(player, desk, "mtc 25 10 0 0 0", SONG)
        send_osc(player, "/scrim/set/show/chase/enabled", False)
        player.post("pause")
        player.post("seek/7")
        let_frames_pass(player, 10)
        assert player.where() == ("paused", 7)
        send_osc(player, "/scrim/release")
        wait_for(lambda: player.where()[1] > SONG)


def test_a_sound_input_is_found_late_and_again_after_the_server_has_gone(jack, desk_program):
    jack.start()
    with Player(chasing("ltc"), env=jack.environment) as player:
        wait_for(lambda: 'no sound input has "desk" in its name' in player.log)
        for times in (1, 2):
            with Desk(desk_program, jack) as desk:
                wait_for(lambda times=times: player.log.count('ltc: using the input "desk:ltc"') == times, 40)
                start(player, desk, f"ltc 25 {times} 0 0 0", (times - 1) * 3600 * FPS)
            jack.kill()
            jack.start()
        assert not any(word in player.log for word in ("ALSA", "Jack", "jack"))


def held_frame(hours, minutes, seconds, frame):
    """One frame of 25-frame LTC at 44.1 kHz, from libltc's encoder."""
    ltc = ctypes.CDLL("libltc.so.11")
    ltc.ltc_encoder_create.restype = ctypes.c_void_p
    encoder = ctypes.c_void_p(ltc.ltc_encoder_create(ctypes.c_double(44100), ctypes.c_double(25), 1, 0))
    ltc.ltc_encoder_set_timecode(encoder, b"+0000\0" + bytes([0, 0, 0, hours, minutes, seconds, frame]))
    ltc.ltc_encoder_encode_frame(encoder)
    samples = ctypes.create_string_buffer(4096)
    count = ltc.ltc_encoder_copy_buffer(encoder, samples)
    ltc.ltc_encoder_free(encoder)
    return np.frombuffer(samples, np.uint8, count) / 128 - 1


def test_ltc_that_stands_on_the_second_channel_of_an_alsa_device_locates(jack):
    code = np.tile(held_frame(1, 0, 2, 7), 40)
    np.stack([np.zeros_like(code), code], axis=1).astype("<f4").tofile("code.raw")
    device = 'type file slave.pcm default file "/dev/null" infile "code.raw"'
    Path("alsa.conf").write_text(f"pcm.default {{ type null }} pcm.desk {{ {device} }}")
    environment = {**jack.environment, "ALSA_CONFIG_PATH": str(Path("alsa.conf").resolve())}
    with Player(chasing("ltc", channel=2), env=environment) as player:
        wait_for(lambda: player.where() == ("paused", 2 * FPS + 7))
