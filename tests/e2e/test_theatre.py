"""The example theatre show, run from OSC as its README says."""

import shutil
import subprocess

import numpy as np
import pytest
from pythonosc.udp_client import SimpleUDPClient

from kit import ROOT, Player, ffmpeg, scrim, wait_for


@pytest.fixture(scope="module")
def lighthouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example") / "theatre"
    shutil.copytree(ROOT / "examples/theatre", folder, ignore=shutil.ignore_patterns("media", "*.scrim.*"))
    subprocess.run([folder / "make-media.sh"], check=True)
    return folder / "lighthouse.scrim"


def has_words(picture, top, bottom):
    return (picture[top:bottom, :600, :3].min(axis=2) > 240).sum() > 300


def test_it_has_no_warnings(lighthouse):
    assert "warning" not in scrim("check", lighthouse).stderr


def test_the_night_runs_from_osc(lighthouse):
    with Player(lighthouse, paused=False) as player:
        desk = SimpleUDPClient("127.0.0.1", player.osc_port)

        def view():
            return player.view("projector")

        wait_for(lambda: player.where() == ("parked", 24))
        first = view()
        assert has_words(first, 50, 120)
        wait_for(lambda: (view() != first).any())  # the loop runs on

        desk.send_message("/scrim/go", 1)
        wait_for(lambda: player.where() == ("parked", 99))
        assert not has_words(view(), 460, 510)
        desk.send_message("/scrim/timeline/surtitles/go", 1)
        wait_for(lambda: player.where("surtitles") == ("parked", 4))
        assert has_words(view(), 460, 510)

        desk.send_message("/scrim/go", 1)  # the storm, which dawn follows with no further GO
        wait_for(lambda: player.where() == ("parked", 299), 60)
        red, _, blue, _ = view()[300, 345]
        assert red > 240 > blue

        desk.send_message("/scrim/cue/4", 1)
        wait_for(lambda: player.where()[0] == "ended")
        assert player.where("surtitles")[0] == "stopped"
        assert not view()[..., :3].any()
        desk.send_message("/scrim/panic", 1)
        wait_for(lambda: has_words(view(), 240, 300))


def test_lightning_is_seen_and_its_thunder_heard(lighthouse):
    raw = scrim("render", lighthouse, "--frames", "129:131", "-o", "-").stdout
    before, flash = np.frombuffer(raw, np.uint8).reshape(2, 540, 960, 4)[..., :3].mean(axis=(1, 2, 3))
    assert flash > before + 30
    scrim("render", lighthouse, "--frames", "125:135", "-o", "storm.wav")
    rumble = np.frombuffer(ffmpeg("-i storm.wav -ac 1 -af lowpass=300 -f f32le pipe:"), np.float32)
    before, thunder = (half.std() for half in np.array_split(rumble, 2))
    assert thunder > 2 * before > 0
