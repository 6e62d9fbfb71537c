"""What the server tells the editor of a running show: messages, behaviours, overrides, what is next, and problems."""

import json
from pathlib import Path

import pytest

from equipment import CUED, Desk, arrival, art_dmx, osc_message, send_osc, send_udp
from kit import Player, free_port, numbered_video, scrim, wait_for, write_show


class Monitor:
    def __init__(self, player, query=""):
        self.player, self.query = player, query
        self.cursor = player.get(f"editor/messages?{query}")["cursor"]

    def read(self):
        reply = self.player.get(f"editor/messages?after={self.cursor}&{self.query}")
        self.cursor = reply["cursor"]
        return reply["messages"]

    def next(self):
        (message,) = wait_for(self.read)
        return message

    def after(self, port, data):
        self.read()
        send_udp(port, data)
        return self.next()

    def after_osc(self, address, *arguments):
        return self.after(self.player.osc_port, osc_message(address, *arguments).dgram)


def fate(message):
    return message["outcome"], message["why"]


@pytest.mark.threads
def test_the_monitor_says_what_came_of_each_osc_message():
    behaviours = {
        "door": {"when.osc": {"address": "/door"}, "cooldown": {"seconds": 1000}, "do.play": {}},
        "off": {"when.osc": {"address": "/off"}, "behaviour": {"enabled": False}, "do.play": {}},
        "slow": {"when.osc": {"address": "/slow", "arguments": ["a"]}, "wait": {"seconds": 1000}, "do.play": {}},
    }
    with Player(write_show(CUED | behaviours)) as player:
        send_osc(player, "/unwatched")
        assert player.get("editor/messages?after=0") == {"cursor": 0, "missed": 0, "messages": []}
        monitor = Monitor(player)
        cue = monitor.after_osc("/scrim/standby", "1.5")
        assert (cue["protocol"], cue["sender"], cue["text"]) == ("osc", "127.0.0.1", '/scrim/standby "1.5"')
        assert fate(cue) == ("obeyed", "") and "trigger" not in cue
        assert fate(monitor.after_osc("/scrim/cue/9")) == ("ignored", 'there is no cue numbered "9"')
        assert "released" in monitor.after_osc("/scrim/go", 0)["why"]
        assert fate(monitor.after_osc("/door")) == ("obeyed", '"door" fired')
        assert fate(monitor.after_osc("/door")) == ("ignored", '"door" is held back by its condition or cooldown')
        assert fate(monitor.after_osc("/off")) == ("ignored", '"off" is disabled')
        assert "other arguments" in monitor.after_osc("/slow", "b")["why"]
        assert fate(monitor.after_osc("/slow", "a")) == ("obeyed", '"slow" is waiting')
        assert monitor.after_osc("/fader", 0.7)["trigger"] == {"when.osc": {"address": "/fader"}}
        assert monitor.after_osc("/scene", 3, 0.1)["trigger"]["when.osc"]["arguments"] == [3, 0.1]
        player.post("disarm")
        assert monitor.after_osc("/scrim/go")["outcome"] == "disarmed"

        behaviours = {each["id"]: each for each in player.get("editor/activity")["behaviours"]}
        assert behaviours["door"] == {"id": "door", "times": 1, "enabled": True}
        assert behaviours["off"] == {"id": "off", "times": 0, "enabled": False}
        assert 900 < behaviours["slow"]["waiting"] <= 1000
        assert player.request("GET", "editor/messages?after=soon")[0] == 400


@pytest.mark.threads
def test_the_monitor_survives_any_bytes_and_any_number_of_them():
    port = free_port()
    with Player(write_show({"ear": {"when.udp": {"port": port, "text": "go"}, "do.play": {}}})) as player:
        monitor = Monitor(player)
        garbage = monitor.after(player.osc_port, b"\xff\xfe<b>\0\xc3\xa9\xc3")
        assert (garbage["outcome"], garbage["text"]) == ("malformed", "\\xFF\\xFE<b>\\x00é\\xC3")
        assert monitor.after(player.osc_port, b"/scrim/cue/\xff\0\0\0\0,\0\0\0")["outcome"] in ("ignored", "malformed")
        assert "trigger" not in monitor.after(port, b"\x80\x81")
        assert len(monitor.after(port, "é".encode() * 30000)["text"]) < 200
        line = monitor.after(port, b"go\r\n")
        assert fate(line) == ("obeyed", '"ear" fired') and line["trigger"] == {"when.udp": {"port": port, "text": "go"}}

        for _ in range(12):
            player.get("editor/messages")
            with arrival(player, "udp", 100):
                for _ in range(100):
                    send_udp(port, b"x")
        reply = player.get(f"editor/messages?after={monitor.cursor}")
        assert (len(reply["messages"]), reply["missed"]) == (1024, 176)


def test_the_monitor_lists_dmx_only_when_it_changes():
    port = free_port()
    desk = {"artnet": {"port": port}, "dmx.field": {"address": "a/blend/opacity", "channel": 2}}
    with Player(write_show(CUED | {"desk": desk})) as player:
        monitor = Monitor(player)
        first = monitor.after(port, art_dmx(1, [0, 255, 0, 0]))
        assert first["text"] == "Universe 1 is heard: channel 2 at 255" and "trigger" not in first
        assert fate(first) == ("obeyed", '"desk" followed it')
        with arrival(player, "artnet"):
            send_udp(port, art_dmx(1, [0, 255, 0, 0]))
        assert monitor.read() == []
        change = monitor.after(port, art_dmx(1, [3, 255, 0, 200]))
        assert (change["text"], change["outcome"]) == ("Universe 1: channel 1 at 3, 4 at 200", "ignored")
        assert change["trigger"] == {"when.dmx": {"universe": 1, "channel": 4, "on": "rising"}}


def test_learning_opens_midi_inputs_that_the_show_does_not_use(jack, desk_program):
    jack.start()
    with Desk(desk_program, jack) as desk, Player(write_show(CUED), env=jack.environment) as player:
        ports = player.get("editor/ports")
        assert "desk:midi_out" in ports["midi_inputs"] and ports["osc_port"] == player.osc_port
        monitor = Monitor(player, "learning")

        def hear(data, protocol="midi"):
            found = wait_for(
                lambda: desk.say(f"midi {data}") or [m for m in monitor.read() if m["protocol"] == protocol]
            )
            return found[-1]

        note = hear("92 3C 40")
        assert (note["sender"], note["text"]) == ("desk:midi_out", "Note 60 on, velocity 64, channel 3")
        assert note["trigger"] == {"when.midi": {"channel": 3, "note": 60}}
        wait_for(lambda: hear("F0 7F 05 02 7F 01 31 2E 35 F7")["text"] == "MSC GO, cue 1.5, device 5")
        assert hear("F0 7F 7F 01 01 41 01 00 02 F7", "mtc")["text"] == "01:01:00;02 at 29.97 fps, standing"


def test_overrides_are_listed_by_addresses_that_release_them():
    entities = CUED | {
        "title": {"text": {}},
        "quad": {"surface": {"output": "out"}},
        "out": {"output": {"screen": "wall"}},
    }
    with Player(write_show(entities)) as player:
        given = {"a/blend/mode": "add", "a/transform/position/1": 0.25, "title/text/text": "é<b>"}
        given["quad/surface/corners/2/1"] = 0.5
        for address, value in given.items():
            send_osc(player, f"/scrim/set/{address}", value)

        def listed():
            return {
                f"{each['id']}/{each['field']}": each["value"] for each in player.get("editor/activity")["overrides"]
            }

        assert listed() == given
        for address in given:
            send_osc(player, f"/scrim/release/{address}")
        assert listed() == {}


def test_go_does_what_was_forecast():
    entities = {
        "bed": {"solid": {}, "layer": {"duration": 2_000_000}},
        "soon": {"solid": {}, "layer": {"start": 500_001, "duration": 10}},
        "later": {"solid": {}, "layer": {"start": 1_000_025, "duration": 50, "track": 1}},
        "hidden": {"solid": {}, "layer": {"start": 600_000, "enabled": False}},
        "b": {"break": {"frame": 1_000_000}},
        "q": {"cue": {"number": "7", "frame": 1_000_030}},
    }
    with Player(write_show(entities, fps=25)) as player:

        def running():
            return player.get("editor/running")

        now = running()
        assert now["go"]["does"] == "play" and [each["id"] for each in now["on"]] == ["bed"]
        assert now["coming"] == [
            {"id": "soon", "seconds": 20_000, "after_go": True, "break": None},
            {"id": "later", "seconds": 1, "after_go": False, "break": "b"},
        ]
        player.post("play")
        assert running()["go"] == {"does": "early", "id": "b", "frame": 1_000_000}
        player.post("seek/999999")
        wait_for(lambda: player.where()[0] == "parked")
        assert running()["go"] == {"does": "leave", "id": "b", "frame": 1_000_000}
        assert running()["coming"] == [{"id": "later", "seconds": 1, "after_go": True, "break": "b"}]
        player.post("standby/7")
        assert running()["go"] == {"does": "cue", "id": "q", "frame": 1_000_030}
        assert [each["id"] for each in running()["coming"]] == ["bed", "later"]
        assert player.post("go")["frame"] == 1_000_030
        player.post("seek/1999999")
        wait_for(lambda: running()["go"]["does"] == "nothing")
        assert player.request("GET", "editor/running?timeline=bed")[0] == 400


def test_standing_problems_are_those_of_check_and_go_when_mended():
    numbered_video("short.mp4", 3)
    Path("effects").mkdir()
    Path("effects/broken.fs").write_text("/*{ not json }*/")
    entities = {
        "gone": {"clip": {"media": "gone.mp4"}},
        "empty": {"clip": {}},
        "long": {"clip": {"media": "short.mp4", "out": 50}},
        "typo": {"solid": {"colour": "#fff"}, "sollid": {}, "keys": {"text/size": [[0, 1]]}},
        "lost": {"solid": {}, "route": {"to": "nowhere"}, "from": {"template": "none"}},
        "idle": {"when.osc": {}},
        "spawner": {"when.cue": {}, "do.spawn": {"template": "ghost"}},
        "orphan": {"fx.blur": {}},
        "dark": {"output": {}},
        "title": {"text": {"font": "No Such Font"}},
    }
    path = write_show(entities)
    checked = {line.split(": ", 1)[1] for line in scrim("check", path, expect=1).stderr.splitlines()}
    with Player(path) as player:

        def standing():
            return {each["text"] for each in player.get("editor/problems")["problems"]}

        before = json.dumps(player.get("entities?set"))
        fonts = {text for text in standing() if text.startswith("title/")}
        assert len(fonts) == 1 and standing() - fonts == checked
        assert json.dumps(player.get("entities?set")) == before

        logged = player.get("editor/warnings")
        assert {each["text"] for each in logged["warnings"]} == checked
        assert player.get(f"editor/warnings?after={logged['cursor']}")["warnings"] == []

        numbered_video("gone.mp4", 3)
        player.patch({name: None for name in entities if name != "gone"})
        wait_for(lambda: ["broken.fs" in text for text in standing()] == [True])
