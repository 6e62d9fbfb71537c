"""OSC from independent senders, and what a show sends: status, OSC, UDP and PJLink."""

import contextlib
import hashlib
import random
import socket
import socketserver
import subprocess
import threading
import time

import pytest
from pythonosc.osc_bundle_builder import IMMEDIATELY, OscBundleBuilder

from equipment import CUED, Receiver, arrival, counts, current_cue, let_frames_pass, osc_message, send_osc, send_udp
from kit import Player, assert_close, free_port, render, scrim, wait_for, write_show

pytestmark = pytest.mark.threads


def oscsend(player, *words):
    with arrival(player, "osc"):
        subprocess.run(["oscsend", "127.0.0.1", str(player.osc_port), *words], check=True)


def bundle(when, *contents):
    builder = OscBundleBuilder(when)
    for each in contents:
        builder.add_content(each)
    return builder.build()


def test_the_transport():
    titles = {"Übertitel 字幕": {"timeline": {"duration": 10**6}}}
    with Player(write_show(CUED | titles)) as player:
        oscsend(player, "/scrim/play")
        wait_for(lambda: player.where() == ("parked", 4))
        for release in (["i", "0"], ["f", "0"], ["F"]):
            oscsend(player, "/scrim/go", *release)
        assert player.where() == ("parked", 4)
        oscsend(player, "/scrim/go", "T")
        assert player.where()[0] == "playing"
        for words, number in (
            (["/scrim/cue/2"], "2"),
            (["/scrim/cue", "f", "1.5"], "1.5"),
            (["/scrim/cue", "s", "1"], "1"),
        ):
            oscsend(player, *words)
            assert current_cue(player) == number
        oscsend(player, "/scrim/pause")
        oscsend(player, "/scrim/seek", "i", "0")
        assert player.where() == ("paused", 0)
        oscsend(player, "/scrim/timeline/Übertitel 字幕/seek/12")
        assert player.where("%C3%9Cbertitel%20%E5%AD%97%E5%B9%95") == ("paused", 12)
        oscsend(player, "/scrim/stop")
        assert player.where() == ("stopped", 0)


def test_set_and_release():
    with Player(write_show(CUED)) as player:
        send_osc(player, "/scrim/set/a/solid/color", 2.0, 0.5, -1)
        assert_close(player.view()[0, 0], [255, 128, 0, 255])
        send_osc(player, "/scrim/set", "a/blend/opacity", 0)
        assert_close(player.view()[0, 0], [0, 0, 0, 255])
        send_osc(player, "/scrim/release/a/blend/opacity")
        send_osc(player, "/scrim/set/a/solid/color", "#0000ff")
        assert_close(player.view()[0, 0], [0, 0, 255, 255])
        send_osc(player, "/scrim/release")
        assert_close(player.view()[0, 0], 255)


def test_disarming_silences_it():
    with Player(write_show(CUED)) as player:
        send_osc(player, "/scrim/disarm")
        for address in ("/scrim/arm", "/scrim/cue/1", "/scrim/panic"):
            send_osc(player, address)
        assert (player.where(), player.get("status")["panic"]) == (("paused", 0), False)
        player.post("arm")
        send_osc(player, "/scrim/cue/1")
        assert current_cue(player) == "1"


def test_a_bundle_acts_on_one_tick_and_at_its_time():
    twins = {name: {"timeline": {"duration": 10**6}} for name in "xy"}
    play_x, play_y, pause_x, pause_y = (
        osc_message(f"/scrim/timeline/{t}/{verb}") for verb in ("play", "pause") for t in "xy"
    )
    with Player(write_show(CUED | twins)) as player:
        due = time.time() + 1.5
        send_udp(player.osc_port, bundle(due, pause_x, bundle(IMMEDIATELY, pause_y)).dgram)
        send_udp(player.osc_port, bundle(IMMEDIATELY, bundle(IMMEDIATELY, play_x), play_y).dgram)
        wait_for(lambda: player.where("y")[0] == "paused")
        assert time.time() >= due
        assert player.where("x") == player.where("y")


def test_mistakes_are_logged_once_and_garbage_is_counted():
    door = {"when.osc": {"address": "/door/*"}, "do.cue": {"cue": "two"}}
    with Player(write_show(CUED | {"door": door})) as player:
        for _ in range(3):
            for address in ("/scrim/cue/9", "/scrim/og", "/window", "/door/1", "/scrim/set/a/blend/opacty"):
                send_udp(player.osc_port, osc_message(address, 1).dgram)
        garbage = [b"", b"/scrim/stop", b"/scrim/stop\0,i\0\0", b"#bundle\0" + bytes(8) + b"\x7f\xff\xff\xff"]
        for packet in garbage:
            send_udp(player.osc_port, packet)
        wait_for(lambda: counts(player, "osc") == {"received": 19, "malformed": 4, "dropped": 0})
        wait_for(lambda: current_cue(player) == "2")
        for said in ('no cue numbered "9"', 'no command "og"', "/window", 'the nearest is "opacity"'):
            assert player.log.count(said) == 1
        assert "/door" not in player.log


def test_a_flood_is_bounded_and_a_cue_gets_through():
    chance = random.Random(1)
    faders = bundle(IMMEDIATELY, *[osc_message("/scrim/set/a/blend/opacity", 0.5)] * 1000).dgram
    with Player(write_show(CUED)) as player:

        def flood():
            for _ in range(10):
                send_udp(player.osc_port, faders)
                send_udp(player.osc_port, osc_message(f"/{chance.random()}").dgram)

        wait_for(lambda: flood() or counts(player, "osc")["dropped"] > 20)
        cue = osc_message("/scrim/cue/2").dgram
        wait_for(lambda: send_udp(player.osc_port, cue) or flood() or current_cue(player) == "2")
        assert player.log.count("warning") <= 12 * 3


def test_a_port_that_was_asked_for_and_is_taken_is_an_error():
    with Receiver() as holder:
        done = scrim("play", write_show(CUED), "--headless", "--port", 0, "--osc-port", holder.port, expect=1)
    assert f"cannot listen on UDP port {holder.port}" in done.stderr


def test_status_is_sent():
    with Receiver() as board, Player(write_show(CUED | {"board": {"osc.status": {"port": board.port}}})) as player:
        assert [board.next_osc() for _ in range(3)] == [
            ("/scrim/status/state", "paused"),
            ("/scrim/status/cue", "", ""),
            ("/scrim/status/next", "1", "Dawn"),
        ]
        player.post("seek/199949")
        wait_for(lambda: board.next_osc() == ("/scrim/status/frame", 199949))
        assert board.next_osc() == ("/scrim/status/countdown", 2.0)


def test_udp_ports_follow_edits_and_messages_go_out():
    port = free_port()
    with Receiver() as lights, Receiver() as relay, Player(write_show(CUED)) as player:
        sensor = {
            "when.udp": {"port": port, "text": "open"},
            "do.osc": {"host": "localhost", "port": lights.port, "address": "/cue", "arguments": [3, 0.5, "é"]},
            "do.udp": {"port": relay.port, "text": "on\r"},
        }
        player.patch({"sensor": sensor})
        wait_for(lambda: send_udp(port, b"open\n") or counts(player, "out")["sent"])
        assert lights.next_osc() == ("/cue", 3, 0.5, "é")
        assert relay.recv(100) == b"on\r"

        def is_free():
            with socket.socket(type=socket.SOCK_DGRAM) as other, contextlib.suppress(OSError):
                other.bind(("127.0.0.1", port))
                return True
            return False

        assert not is_free()
        player.patch({"sensor": None})
        wait_for(is_free)


def test_a_render_sends_nothing():
    with Receiver() as lights, projector() as mock:
        actions = {
            "do.osc": {"port": lights.port, "address": "/cue"},
            "do.udp": {"port": lights.port, "text": "on"},
            "do.pjlink": {"host": "127.0.0.1", "port": mock.port, "power": "on"},
        }
        entities = {"a": {"layer": {"duration": 9}, "solid": {}}, "board": {"osc.status": {"port": lights.port}}}
        assert len(render(entities | {"b": {"when.frame": {"frame": 2}, **actions}})) == 9
        send_udp(lights.port, b"the end")
        assert (lights.recv(100), mock.connections) == (b"the end", 0)


class Projector(socketserver.ThreadingTCPServer):
    """Speaks PJLink. It answers each connection with the next of `script`, where None is silence, and then with OK."""

    daemon_threads = True

    def __init__(self, password, script):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.password, self.script = self.server_address[1], password, list(script)
        self.connections, self.obeyed = 0, []

    def finish_request(self, request, _):
        self.connections += 1
        answer = self.script.pop(0) if self.script else "OK"
        if answer is None:
            request.recv(1)
            return
        salt = f"{self.connections:08x}"
        request.sendall(f"PJLINK 1 {salt}\r".encode() if self.password else b"PJLINK 0\r")
        digest, _, command = request.recv(200).decode().rstrip("\r").partition("%1")
        if digest != (self.password and hashlib.md5((salt + self.password).encode()).hexdigest()):
            request.sendall(b"PJLINK ERRA\r")
            return
        self.obeyed += [command] * (answer == "OK")
        request.sendall(f"%1{command[:4]}={answer}\r".encode())


@contextlib.contextmanager
def projector(password="", script=()):
    with Projector(password, script) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server
        finally:
            server.shutdown()


def switch_on(mock, **more):
    return {
        "when.osc": {"address": "/on"},
        "do.pjlink": {"host": "127.0.0.1", "port": mock.port, "power": "on", **more},
    }


def test_a_projector_is_tried_again_while_it_is_busy():
    with projector("sesame", ["ERR3"]) as mock:
        with Player(write_show({"on": switch_on(mock, password="sesame", shutter="open")})) as player:
            send_osc(player, "/on")
            wait_for(lambda: counts(player, "out") == {"sent": 2, "failed": 0})
            assert "warning" not in player.log
        assert mock.obeyed == ["POWR 1", "AVMT 30"]


@pytest.mark.parametrize(
    ("password", "script", "reason", "tries"),
    [
        ("wrong", [], "the password is wrong", 1),
        ("", [], "needs a password", 1),
        ("sesame", ["ERR3"] * 3, "cannot do that now", 3),
    ],
)
def test_a_projector_that_refuses_is_reported_once(password, script, reason, tries):
    with projector("sesame", script) as mock, Player(write_show({"on": switch_on(mock, password=password)})) as player:
        send_osc(player, "/on")
        wait_for(lambda: counts(player, "out")["failed"])
        assert (player.log.count("warning"), player.log.count(reason), mock.connections) == (1, 1, tries)


def test_a_silent_projector_delays_neither_the_others_nor_quitting():
    with (
        projector(script=[None] * 3) as silent,
        projector() as good,
        Player(write_show({"a": switch_on(silent), "b": switch_on(good)})) as player,
    ):
        send_osc(player, "/on")
        wait_for(lambda: good.obeyed and silent.connections)
        let_frames_pass(player)
        assert counts(player, "out")["failed"] == 0
