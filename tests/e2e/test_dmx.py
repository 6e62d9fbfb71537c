"""DMX levels by sACN, from the `sacn` package in unicast, and by Art-Net."""

import contextlib

import pytest
import sacn

from equipment import CUED, Receiver, arrival, art_dmx, counts, current_cue, let_frames_pass, send_udp
from kit import Player, free_port, wait_for, write_show

pytestmark = pytest.mark.threads


@contextlib.contextmanager
def sacn_desk(port, levels, priority=100):
    """Sends universe 1 until the context ends, and then says that it has stopped. Gives its output."""
    sender = sacn.sACNsender("127.0.0.1", bind_port=free_port(), universeDiscovery=False)
    # The package always sends to port 5568, which tests that run side by side cannot share.
    wire = sender._sender_handler.socket
    wire.send_packet = lambda data, _: send_udp(port, bytes(data))
    sender.activate_output(1)
    output = sender[1]
    output.destination, output.priority, output.dmx_data = "127.0.0.1", priority, levels
    sender.start()
    try:
        yield output
    finally:
        sender.deactivate_output(1)
        sender.stop()


def await_color(player, *color):
    wait_for(lambda: abs(player.view()[0, 0, :3].astype(int) - color).max() <= 1)


def test_sacn_priorities_previews_and_endings():
    port = free_port()
    tint = {"sacn": {"port": port}, "dmx.field": {"address": "a/solid/color", "channel": 2, "lost": "release"}}
    with Player(write_show(CUED | {"tint": tint})) as player:
        with sacn_desk(port, (0, 200, 0, 0, 255)) as main:
            await_color(player, 200, 0, 0)
            with sacn_desk(port, (0, 100, 50, 0, 255)):
                await_color(player, 200, 50, 0)
                with sacn_desk(port, (0, 0, 0, 90, 255), priority=150):
                    await_color(player, 0, 0, 90)
            await_color(player, 200, 0, 0)
            main.preview_data = True
            main.dmx_data = (0, 1, 2, 3, 255)
            await_color(player, 255, 255, 255)  # a preview is no level, so the source times out
        assert counts(player, "sacn")["malformed"] == 0


def test_art_net_sets_a_fine_level_and_picks_cues():
    port = free_port()
    desk = {
        "fader": {"artnet": {"port": port}, "dmx.field": {"universe": 258, "fine": True, "address": "a/blend/opacity"}},
        "picker": {"dmx.cue": {"universe": 258, "channel": 3}},
    }
    with Player(write_show(CUED | desk)) as player:

        def send(levels, universe=258):
            with arrival(player, "artnet"):
                send_udp(port, art_dmx(universe, levels))

        send([0x40, 0x00, 0, 0])
        await_color(player, 64, 64, 64)
        send([0, 0, 1, 0], universe=2)
        send([0x40, 0x00, 2, 0])
        assert current_cue(player) == "2"
        player.post("stop")
        send([0x40, 0x00, 2, 0])
        assert player.where() == ("stopped", 0)

        player.post("play")
        player.patch({"fader": {"dmx.field": None}})
        await_color(player, 255, 255, 255)
        send_udp(port, art_dmx(258, [1, 2, 3, 4])[:-1])
        wait_for(lambda: counts(player, "artnet")["malformed"] == 1)


def test_a_poll_is_answered_with_the_universes_in_use():
    port = free_port()
    picker = {"artnet": {"port": port}, "dmx.cue": {"universe": 0x123}}
    with Receiver() as desk, Player(write_show({"picker": picker})):
        desk.sendto(b"Art-Net\0\x00\x20\0\x0e\0\0", ("127.0.0.1", port))
        reply = desk.recv(1000)
    assert (reply[:14], reply[26:32]) == (b"Art-Net\0\x00\x21\x7f\0\0\x01", b"Scrim\0")
    assert (reply[18], reply[19], reply[190]) == (1, 2, 3)


def test_a_port_that_is_taken_is_reported_and_opened_once_it_is_free():
    with Receiver() as holder, Player(write_show({"desk": {"artnet": {"port": holder.port}}})) as player:
        wait_for(lambda: "cannot listen" in player.log)
        let_frames_pass(player, 10)
        assert player.log.count(f"artnet: cannot listen on UDP port {holder.port}") == 1
        holder.close()
        wait_for(lambda: send_udp(holder.port, art_dmx(0, [0, 0])) or counts(player, "artnet")["received"])
