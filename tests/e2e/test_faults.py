"""A fault affects only its own layer."""

import os
import shutil
import signal
import time
from pathlib import Path

import numpy as np
import pytest

from equipment import let_frames_pass
from kit import SCRIM, SIZE, Player, ffmpeg, frame_numbers, numbered_video, scrim, wait_for, write_show
from native import run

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
        player.post("pause")
        player.post("seek/320")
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


def test_a_flaw_is_told_once_however_many_clips_use_the_file():
    flaw = "cut short: it stops at"
    numbered_video("a.mkv", 100, arguments="-c:v ffv1")
    os.truncate("a.mkv", Path("a.mkv").stat().st_size // 2)
    show = write_show({name: {"clip": {"media": "a.mkv"}} for name in "ab"})
    assert scrim("check", show).stderr.count(flaw) == 1
    with Player(show, paused=False) as player:
        wait_for(lambda: player.where()[1] > 30)
        assert flaw in player.log
        assert player.log.count("a.mkv") == 1


@pytest.mark.threads
def test_a_sequence_is_read_again_when_its_own_files_change_and_only_then():
    numbered_video("f%02d.png", 9, arguments="-start_number 0")
    with Player(beside_a_solid("f%02d.png")) as player:
        player.post("seek/3")
        wait_for(lambda: frame_numbers([player.view()]) == [3])
        player.patch({"ok": {"layer": {"duration": 300}}})
        player.post("save")
        time.sleep(1.6)
        assert "read again" not in player.log
        shutil.copyfile("f07.png", "f03.png")
        wait_for(lambda: frame_numbers([player.view()]) == [7])
        assert player.log.count("read again") == 1


def stuck_disk():
    """An environment in which reading a file with "stuck" in its name blocks, until the pipe "go" is opened."""
    run("cc", "-shared", "-fPIC", Path(__file__).with_name("stuck_disk.c"), "-o", "disk.so")
    os.mkfifo("go")
    sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return {**os.environ, "LD_PRELOAD": str(Path("disk.so").resolve()), "ASAN_OPTIONS": sanitizer}


@pytest.mark.threads
def test_a_long_show_starts_without_its_late_clips_and_takes_in_first_those_at_the_playhead():
    numbered_video("a.mp4", 9)
    numbered_video("last.mp4", 15, 1)
    names = [*(f"c{number}" for number in range(40)), *(f"stuck{number}" for number in range(300)), "far"]
    clips = {"last": {"clip": {"media": "last.mp4"}, "layer": {"start": 20_000}}}
    for place, name in enumerate(names):  # more are stuck than there can be workers
        os.link("a.mp4", f"{name}.mp4")
        clips[name] = {"clip": {"media": f"{name}.mp4", "in": 1 + place % 7}, "layer": {"start": 50 * place}}
    with Player(write_show(clips, fps=25), env=stuck_disk()) as player:
        assert "too long" not in player.log.partition("Ctrl-C")[0]
        wait_for(lambda: frame_numbers([player.view()]) == [1])
        player.post(f"seek/{50 * 340}")
        wait_for(lambda: frame_numbers([player.view()]) == [5])
        assert player.post("seek/20350")["frame"] == 20_350


@pytest.mark.threads
@pytest.mark.parametrize("recovers", [False, True])
def test_stuck_files_are_told_once_and_hold_up_neither_others_nor_the_end(recovers):
    numbered_video("fine.mp4", 9)
    stuck = [shutil.copy("fine.mp4", f"stuck{number}.mp4") for number in range(20)]
    clips = {Path(name).stem: {"clip": {"media": name, "in": 5}, "layer": {"track": 1}} for name in stuck}
    with Player(write_show(clips), env=stuck_disk()) as player:
        player.patch({"fine": {"clip": {"media": "fine.mp4", "in": 2}}})
        wait_for(lambda: frame_numbers([player.view()]) == [2])
        wait_for(lambda: player.log.count("too long") == len(stuck))
        if recovers:
            with open("go", "wb"):
                wait_for(lambda: frame_numbers([player.view()]) == [5])
                player.patch(dict.fromkeys(clips))
    assert [player.log.count(name) for name in stuck] == [1] * len(stuck)


def test_a_thousand_quick_clips_hold_few_files_open():
    numbered_video("a.mp4", 9)
    for number in range(1000):
        os.link("a.mp4", f"c{number}.mp4")
    clips = {f"c{n}": {"clip": {"media": f"c{n}.mp4"}, "layer": {"start": 2 * n, "duration": 2}} for n in range(1000)}
    limited = ["sh", "-c", 'ulimit -n 64 && exec "$@"', "sh", SCRIM]
    raw = run(*limited, "render", write_show(clips), "-o", "-", "--threads", 2)
    assert frame_numbers(np.frombuffer(raw, np.uint8).reshape(-1, *SIZE, 4)) == [0, 1] * 1000


def test_after_a_suspend_the_show_goes_on_from_where_it_was():
    with Player(write_show({"a": {"solid": {}, "layer": {"duration": 10**5}}}, fps=50), paused=False) as player:
        started, (_, before) = time.monotonic(), player.where()
        player.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, player.process.pid, os.WSTOPPED)
        time.sleep(2)
        player.process.send_signal(signal.SIGCONT)
        let_frames_pass(player, 15)
        played = player.where()[1] - before
        assert 0 < played <= (time.monotonic() - started - 2) * 50 + 10
