"""A fault affects only its own layer."""

import os
import signal
import time
from pathlib import Path

import pytest

from kit import Player, ffmpeg, frame_numbers, numbered_video, scrim, wait_for, write_show

HAP = "-c:v hap -movflags faststart"


def beside_a_solid(media):
    half = {"scale": [0.1, 0.1], "position": [0.9, -0.9]}
    return write_show(
        {
            "a": {"clip": {"media": media}},
            "ok": {"solid": {"color": "#ff0000"}, "transform": half, "layer": {"track": 1, "duration": 340}},
        }
    )


def shows_the_solid(player):
    return player.view()[63, 63].tolist() == [255, 0, 0, 255]


@pytest.mark.threads
def test_a_missing_file_is_told_once_and_picked_up_when_it_comes():
    with Player(beside_a_solid("a.mp4")) as player:
        assert shows_the_solid(player)
        player.post("seek/5")
        time.sleep(1.2)
        os.rename(numbered_video("new.mp4", 9), "a.mp4")
        wait_for(lambda: frame_numbers([player.view()]) == [5])
        assert player.log.count("warning") == 1


@pytest.mark.threads
def test_a_replaced_file_is_picked_up_and_a_vanished_one_is_told_once():
    with Player(beside_a_solid(numbered_video("a.mp4", 400))) as player:
        ffmpeg("-i a.mp4 -vf trim=start_frame=50,setpts=PTS-STARTPTS -preset ultrafast new.mp4")
        os.rename("new.mp4", "a.mp4")
        wait_for(lambda: frame_numbers([player.view()]) == [50])
        assert player.get("status")["duration"] == 350
        os.remove("a.mp4")
        wait_for(lambda: "warning" in player.log)
        player.post("seek/300")
        player.post("play")
        wait_for(lambda: player.where()[1] > 310)
        player.post("seek/320")
        player.post("pause")
        assert shows_the_solid(player)
        assert player.log.count("warning") == 1


@pytest.mark.parametrize("harm", ["truncate", "scramble"])
def test_a_damaged_file_plays_on_live_and_fails_a_render(harm):
    whole = Path(numbered_video("a.mov", 30, arguments=HAP)).read_bytes()
    cut = len(whole) * 2 // 3
    Path("a.mov").write_bytes(whole[:cut] + (b"\xff" * (len(whole) - cut) if harm == "scramble" else b""))
    with Player(beside_a_solid("a.mov"), paused=False) as player:
        wait_for(lambda: player.where()[1] > 35)
        assert shows_the_solid(player)
        assert player.log.count("a.mov") == 1
    assert "a.mov" in scrim("render", "a.scrim", "-o", "out.mp4", expect=1).stderr
    assert not Path("out.mp4").exists()


def test_after_a_suspend_the_show_goes_on_from_where_it_was():
    with Player(write_show({"a": {"solid": {}, "layer": {"duration": 10**5}}}, fps=50), paused=False) as player:
        started, (_, before) = time.monotonic(), player.where()
        player.process.send_signal(signal.SIGSTOP)
        time.sleep(2)
        player.process.send_signal(signal.SIGCONT)
        time.sleep(0.3)
        played = player.where()[1] - before
        assert 0 < played <= (time.monotonic() - started - 2) * 50 + 10
