"""Live sound, through JACK's dummy driver."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from kit import FPS, SCRIM, Player, wait_for, write_show
from sound_kit import RATE, assert_same, clip, hiss, lag_of, write_sound


def play(jack, entities, **options):
    """The device is named, so that no real one is ever opened."""
    show = {"timeline": {"fps": FPS, "duration": 100000}, "mixer": {"buffer": 0.25}}
    path = write_show({"show": show, **entities})
    return Player(path, "--sound-device", "JACK: system", env=jack.environment, **options)


def hum(level=0.25, **fields):
    return clip(write_sound(f"{level}.wav", np.full(RATE, level)), {"duration": 100000} | fields, end="loop")


def wait_for_level(jack, level):
    wait_for(lambda: abs(np.median(jack.record(1)[:, 0]) - level) < 1e-4, 60)


def assert_runs_on(player):
    """The frame goes forward, and never faster than time does."""
    began, first = time.monotonic(), player.where()[1]
    frames = [first]
    wait_for(lambda: frames.append(player.where()[1]) or frames[-1] >= first + FPS)
    assert frames == sorted(frames)
    assert frames[-1] - first <= (time.monotonic() - began + 0.6) * FPS


def test_a_device_gets_the_exact_samples_on_the_mapped_channels(jack):
    jack.start(channels=4)
    source = hiss(RATE)
    source[:20] = source[-20:] = 0
    routes = {"map": [{"to": 2}, {"to": 4, "gain": 0.5}]}
    with play(jack, {"a": clip(write_sound("a.wav", source), {"duration": 100000}, routes, end="loop")}) as player:
        wait_for(lambda: "sound plays on JACK: system, 4 channels at 48000 Hz" in player.log)
        assert not jack.record(1, 4).any()
        player.post("play")

        def an_exact_stretch():
            heard = jack.record(1, 4)[RATE // 2 : RATE // 2 + 4096]
            want = np.roll(source, lag_of(heard[:, 1], source))[:4096]
            return np.abs(heard[:, 1] - want).max() < 1e-6 and [heard]

        (heard,) = wait_for(an_exact_stretch, 60)
        assert_same(heard, heard[:, 1:2] * [0, 1, 0, 0.5])


def test_go_plays_a_clip_from_its_first_sample(jack):
    jack.start()
    source = hiss(RATE // 2)
    with play(jack, {"a": clip(write_sound("a.m4a", source, arguments="-c:a alac"))}) as player:
        wait_for(lambda: "sound plays on" in player.log)

        def heard_whole():
            player.post("pause")
            player.post("seek/0")
            with ThreadPoolExecutor() as pool:
                recording = pool.submit(jack.record, 2)
                wait_for(lambda: "jackrec" in jack.run("jack_lsp") or recording.done())
                player.post("go")
            heard = recording.result()[:, 0]
            return np.abs(np.roll(heard, -lag_of(heard, source))[:2048] - source[:2048]).max() < 1e-6

        wait_for(heard_whole, 60)


def test_panic_and_pause_are_heard_at_the_rate_that_the_device_has(jack):
    jack.start(rate=44100)
    entities = {"a": hum(), "slide": {"timeline": {}}, "muzak": hum(0.5, timeline="slide")}
    with play(jack, entities, paused=False) as player:
        player.patch({"show": {"panic": {"timeline": "slide", "seconds": 0.1}}})
        wait_for_level(jack, 0.25)
        assert "at 44100 Hz" in player.log
        player.post("panic")
        wait_for_level(jack, 0.5)
        player.post("unpanic")
        player.post("pause")
        wait_for_level(jack, 0)


def test_the_show_outlives_its_device_and_takes_it_up_again(jack):
    with play(jack, {"a": hum()}, paused=False) as player:
        wait_for(lambda: "cannot open the sound device" in player.log)
        assert_runs_on(player)
        jack.start()
        wait_for(lambda: player.log.count("sound plays on") == 1, 60)
        wait_for_level(jack, 0.25)

        jack.kill()
        assert_runs_on(player)
        wait_for(lambda: "lost the sound device" in player.log)
        jack.start()
        assert_runs_on(player)
        wait_for(lambda: player.log.count("sound plays on") == 2, 60)
        wait_for_level(jack, 0.25)
        assert player.log.count("cannot open") == 1
        assert "ALSA" not in player.log and "Cannot connect" not in player.log


def test_a_stalled_device_does_not_hold_up_the_show(jack):
    jack.start()
    with play(jack, {"a": hum()}, paused=False) as player:
        wait_for(lambda: "sound plays on" in player.log)
        jack.process.send_signal(signal.SIGSTOP)
        assert_runs_on(player)
        wait_for(lambda: "it does not answer" in player.log)


def test_devices_are_listed(jack):
    jack.start(channels=6)
    assert "JACK: system\t6 channels\t48000 Hz\tdefault\n" in jack.run(SCRIM, "devices")
