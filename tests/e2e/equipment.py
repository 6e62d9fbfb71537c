"""Stand-ins for the equipment around a show: UDP peers, and a desk on JACK."""

import contextlib
import socket
import struct
import subprocess
import tempfile
from pathlib import Path

from pythonosc.osc_message import OscMessage
from pythonosc.osc_message_builder import OscMessageBuilder

from kit import wait_for

# A layer that never ends, a break at once, and cues far apart, so that a frame tells which cue fired.
CUED = {
    "a": {"layer": {"duration": 10**6}, "solid": {}},
    "wait": {"break": {"frame": 5}},
    "one": {"cue": {"number": "1", "frame": 100_000, "label": "Dawn"}},
    "half": {"cue": {"number": "1.5", "frame": 200_000}},
    "two": {"cue": {"number": "2", "frame": 300_000}},
}


def current_cue(player):
    return (player.get("status")["cue"] or {}).get("number")


def counts(player, protocol):
    return player.get("status")["control"][protocol]


def let_frames_pass(player, count=3):
    until = player.get("status")["presented"] + count
    wait_for(lambda: player.get("status")["presented"] >= until)


@contextlib.contextmanager
def arrival(player, protocol, count=1):
    """Ends once that many more packets have come and have had their effect, if they have any."""
    before = counts(player, protocol)["received"]
    yield
    wait_for(lambda: counts(player, protocol)["received"] >= before + count)
    let_frames_pass(player)


def send_udp(port, data):
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(data, ("127.0.0.1", port))


def art_dmx(universe, levels):
    return (
        b"Art-Net\0"
        + struct.pack("<H", 0x5000)
        + bytes([0, 14, 0, 0])
        + struct.pack("<H", universe)
        + struct.pack(">H", len(levels))
        + bytes(levels)
    )


def osc_message(address, *arguments):
    builder = OscMessageBuilder(address)
    for argument in arguments:
        builder.add_arg(argument)
    return builder.build()


def send_osc(player, address, *arguments):
    with arrival(player, "osc"):
        send_udp(player.osc_port, osc_message(address, *arguments).dgram)


class Receiver(socket.socket):
    """A UDP socket on a free port of loopback."""

    def __init__(self):
        super().__init__(type=socket.SOCK_DGRAM)
        self.bind(("127.0.0.1", 0))
        self.settimeout(20)
        self.port = self.getsockname()[1]

    def next_osc(self):
        message = OscMessage(self.recv(65536))
        return message.address, *message.params


class Desk:
    """A running jack_desk.c."""

    def __init__(self, program, jack, name="desk"):
        self.output = Path(tempfile.mkstemp(dir=".")[1])
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                [program, name], env=jack.environment, stdin=subprocess.PIPE, stdout=output, text=True
            )
        wait_for(lambda: "ready" in self.output.read_text())

    def say(self, line):
        print(line, file=self.process.stdin, flush=True)

    @property
    def heard(self):
        return self.output.read_text().splitlines()[1:]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        self.process.wait(30)
