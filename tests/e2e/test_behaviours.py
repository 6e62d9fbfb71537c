"""Behaviours in whole shows: checked, rendered, and live with real datagrams on loopback."""

import json
import os
import socket
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from pythonosc.osc_message import OscMessage
from pythonosc.udp_client import SimpleUDPClient

from kit import (
    Player,
    assert_close,
    frame_numbers,
    free_port,
    numbered_video,
    render,
    render_file,
    scrim,
    wait_for,
    write_show,
)

WHITE = {"solid": {}, "layer": {"duration": 100_000}}


@pytest.fixture
def receiver():
    with socket.socket(type=socket.SOCK_DGRAM) as own:
        own.bind(("127.0.0.1", 0))
        own.settimeout(20)
        yield own


def say(receiver, text):
    return {"do.udp": {"port": receiver.getsockname()[1], "text": text}}


def with_templates(**templates):
    Path("t.json").write_text(json.dumps({"scrim": 1, "templates": templates}))
    return {"show": {"timeline": {"fps": 25}, "templates": {"files": ["t.json"]}}}


def test_check_warns_of_behaviours_that_can_do_nothing():
    entities = {
        "deaf": {"do.go": {}},
        "idle": {"when.cue": {}},
        "lost": {"when.cue": {}, "do.spawn": {"template": "x"}},
    }
    said = scrim("check", write_show(entities)).stderr
    assert "deaf: this behaviour has no trigger" in said
    assert "idle: this behaviour has no action" in said
    assert 'lost/do.spawn/template: there is no template "x"' in said


def test_check_lists_every_bad_value_and_a_templates_missing_file():
    entities = with_templates(spark={"clip": {"media": "gone.mov"}}) | {
        "a": WHITE,
        "dim": {"when.hours": {"open": "Mon 9-5"}, "do.set": {"address": "a/blend/opacity", "value": 50}},
        "fire": {"when.cue": {}, "do.spawn": {"template": "spark"}},
    }
    said = scrim("check", write_show(entities), expect=1).stderr
    for part in ("dim/when.hours/open:", "dim/do.set/value:", "template/spark/clip/media: gone.mov"):
        assert part in said


def test_a_render_follows_on_fades_and_sends_nothing(receiver):
    entities = {
        "a": {"solid": {}, "layer": {"duration": 6}},
        "b": {"break": {"frame": 2}},
        "follow": {"when.parked": {}, "wait": {"seconds": 0.08}, "do.go": {}, **say(receiver, "follow")},
        "dim": {
            "when.done": {"behaviour": "follow"},
            "do.set": {"address": "a/blend/opacity", "value": 0.2, "seconds": 0.16},
        },
        "shut": {"when.hours": {"open": "daily"}, "do.stop": {}},
    }
    assert_close(render(entities, "--hold", 100)[:, 0, 0, 0], [255] * 5 + [204, 153, 102, 51], 1)
    receiver.setblocking(False)
    with pytest.raises(BlockingIOError):
        receiver.recv(100)


def test_a_render_of_a_show_that_behaviours_keep_from_ending_still_ends():
    entities = {"a": {"clip": {"media": numbered_video("a.mp4", 8)}}, "x": {"when.frame": {"frame": 2}, "do.seek": {}}}
    assert frame_numbers(render(entities)) == [0, 1, 2, 0, 1, 2, 0, 1]


def test_a_spawned_clip_plays_from_its_start_and_ends():
    entities = with_templates(spark={"clip": {"media": numbered_video("a.mp4", 20), "in": 10, "out": 12}}) | {
        "a": {"clip": {"media": "a.mp4", "out": 7}},
        "fire": {"when.frame": {"frame": 2}, "do.spawn": {"template": "spark"}},
    }
    assert frame_numbers(render(entities)) == [0, 1, 10, 11, 12, 5, 6, 7]
    assert set(json.loads(scrim("dump", "a.scrim").stdout)["entities"]) == {"show", "wall", "a", "fire"}


def test_a_spawned_template_that_makes_no_layer_puts_nothing_on_the_stage():
    templates = {"flat": {"screen": {}}, "out": {"output": {}}, "track": {"curve": {"points": [[0, 0, 0], [1, 0, 0]]}}}
    Path("t.json").write_text(json.dumps({"scrim": 1, "templates": templates}))
    entities = {name: {"when.frame": {}, "do.spawn": {"template": name}} for name in templates}
    entities |= {"show": {"templates": {"files": ["t.json"]}}, "red": {"solid": {"color": [1, 0, 0]}}}
    entities["eye"] = {
        "camera": {"resolution": [64, 64]},
        "transform": {"position": [0, 0, -5], "rotation": [0, 180, 0]},
    }
    path = write_show(entities)
    assert render_file(path, "--frames", "0:1")[0, 0, 0].tolist() == [255, 0, 0, 255]
    with Player(path) as player:
        player.patch({"wall": {"screen": {"visible": False}}})
        wait_for(lambda: player.get("pick/eye?x=32&y=32")["entity"] is None)


def test_a_follow_never_comes_early():
    entities = {"a": WHITE, "b": {"break": {"frame": 1}}, "f": {"when.parked": {}, "wait": {"seconds": 1}, "do.go": {}}}
    with Player(write_show(entities)) as player:
        started = time.monotonic()
        player.post("play")
        wait_for(lambda: player.where()[1] >= 1)
        assert time.monotonic() - started > 1


def test_osc_and_udp_come_in_and_go_out(receiver):
    port, back = free_port(), receiver.getsockname()[1]
    entities = {
        "door": {"when.osc": {"address": "/door/*"}, **say(receiver, "OPEN\r")},
        "panel": {
            "when.udp": {"port": port, "text": "LIGHTS"},
            "do.osc": {"port": back, "address": "/desk", "arguments": [12, 1, "go"], "types": "ifs"},
        },
    }
    with Player(write_show(entities)) as player, socket.socket(type=socket.SOCK_DGRAM) as panel:
        desk = SimpleUDPClient("127.0.0.1", player.osc_port)
        desk.send_message("/door/1", 1.0)
        assert receiver.recv(100) == b"OPEN\r"
        desk.send_message("/door/1", 0.0)
        panel.sendto(b"LIGHTS\r\n", ("127.0.0.1", port))
        sent = OscMessage(receiver.recv(100))
        assert (sent.address, sent.params, type(sent.params[1])) == ("/desk", [12, 1.0, "go"], float)


def test_hours_apply_at_boot_in_local_time(receiver):
    local = datetime.now(UTC) + timedelta(hours=9)
    opens, closes = local - timedelta(hours=1), local + timedelta(hours=1)
    now, later = f"{opens:%a %H%M}-{closes:%H%M}", f"{closes:%a %H%M}-{closes + timedelta(hours=1):%H%M}"
    entities = {
        f"{name} {on}": {"when.hours": {"open": hours, "on": on}, **say(receiver, f"{name} {on}")}
        for name, hours in (("now", now), ("later", later))
        for on in ("opening", "closing")
    }
    with Player(write_show(entities), env=os.environ | {"TZ": "JST-9"}):
        assert [receiver.recv(100), receiver.recv(100)] == [b"later closing", b"now opening"]


def test_a_bad_edit_is_refused_and_a_template_is_followed_live():
    entities = with_templates(flash={"solid": {"color": "#ff0000"}, "layer": {"duration": 100_000}}) | {
        "a": WHITE,
        "fire": {"when.frame": {}, "do.spawn": {"template": "flash"}},
    }
    with Player(write_show(entities), paused=False) as player:
        code, reply = player.request(
            "PATCH", "entities", {"fire": {"do.set": {"address": "a/blend/mode", "value": 3.5}}}
        )
        assert code == 400
        assert "fire/do.set/value" in reply["error"]
        wait_for(lambda: list(player.view()[0, 0]) == [255, 0, 0, 255])
        with_templates(flash={"solid": {"color": [0, 0, 1]}, "layer": {"duration": 100_000}})
        wait_for(lambda: list(player.view()[0, 0]) == [0, 0, 255, 255])
        player.post("save")
    assert set(json.loads(Path("a.scrim").read_text())["entities"]) == {"show", "wall", "a", "fire"}
