"""The other ends of streams, all on loopback: the ffmpeg program, and servers that misbehave."""

import contextlib
import re
import shlex
import socket
import subprocess
import threading
from pathlib import Path

import numpy as np

from kit import FPS, SIZE, frame_numbers, free_port, wait_for

PATIENT = {"timeout": 600}  # of an input, so that a loaded machine does not lose its signal
QUICK = "-c:v libx264 -preset ultrafast -tune zerolatency -g 5 -crf 10 -pix_fmt yuv420p"


def address_for(protocol):
    return f"{protocol}://127.0.0.1:{free_port()}" + "/live/key" * protocol.startswith("rt")


def port_of(address):
    return int(re.search(r":(\d+)", address)[1])


def streaming(address, **fields):
    return {"output": {"screen": "wall", "kind": "stream"}, "stream": {"address": address, **fields}}


def showing(address, **fields):
    return {"layer": {"duration": 100000}, "input": {"address": address, **PATIENT, **fields}}


def state_of(player, group, name):
    return player.get("status")[group].get(name, {"state": None, "frames": 0})


def await_state(player, group, name, state):
    return wait_for(lambda: (now := state_of(player, group, name))["state"] == state and now, 60)


def await_frames(player, group, name, count=1):
    """Waits for that many more."""
    enough = state_of(player, group, name)["frames"] + count
    return wait_for(lambda: (now := state_of(player, group, name))["frames"] >= enough and now, 60)


def shown_number(player):
    return frame_numbers([player.view()])[0]


@contextlib.contextmanager
def running_ffmpeg(arguments):
    with subprocess.Popen(["ffmpeg", "-nostdin", "-v", "error", "-y", *shlex.split(arguments)]) as process:
        try:
            yield process
        finally:
            process.kill()


def far_end(address, listen):
    """How ffmpeg is told the address: its options, and the text."""
    if address.startswith("srt") and listen:
        return "", f"'{address}{'&' if '?' in address else '?'}mode=listener'"
    if address.startswith("udp"):
        return "", f"'{address}?localaddr=127.0.0.1&pkt_size=1316'"
    return "-listen 1" * listen, f"'{address}'"


def record(address, frames, listen=True, name="got.nut"):
    """Receives that many frames from a keyframe on, and keeps them as they came."""
    options, text = far_end(address, listen)
    arguments = f"-analyzeduration 500000 {options} -i {text} -c copy -frames:v {frames} {name}"

    def received():
        with running_ffmpeg(arguments) as process:
            return process.wait(60) == 0

    wait_for(received, 60)
    return name


def sending(source, address, listen=False, coding=QUICK, paced=True):
    """A context in which ffmpeg sends what its arguments `source` give."""
    options, text = far_end(address, listen)
    container = "flv" if address.startswith("rtmp") else "mpegts"
    return running_ffmpeg(f"{'-re' * paced} {source} {coding} {options} -f {container} -flush_packets 1 {text}")


def colour_source(colour, size=SIZE):
    return f"-f lavfi -i color={colour}:size={size[0]}x{size[1]}:rate={FPS}"


def await_colour(player, want, where=np.s_[:, :]):
    wait_for(lambda: np.abs(player.view()[where][..., : len(want)].astype(int) - want).max() <= 4, 60)


def listens_on(port, table):
    """The local addresses, as the kernel writes them, of the sockets on that port that have no peer."""
    rows = [line.split() for line in Path(f"/proc/net/{table}").read_text().splitlines()[1:]]
    return [row[1][:-5] for row in rows if row[1].endswith(f":{port:04X}") and row[2].endswith(":0000")]


class Server:
    """A TCP server that gives each connection to `serve` on a thread of its own, and counts them."""

    def __init__(self, serve):
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.port = self.socket.getsockname()[1]
        self.serve, self.connections = serve, []
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                self.connections.append(self.socket.accept()[0])
                threading.Thread(target=self.run, args=[self.connections[-1]], daemon=True).start()

    def run(self, connection):
        with contextlib.suppress(OSError):
            self.serve(connection)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in [self.socket, *self.connections]:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()


def answer_rtsp(connection, answer):
    """Replies to each request with the status, headers and body that `answer` gives for its method, until PLAY."""
    lines, method = connection.makefile("rb"), None
    while method != "PLAY" and (request := b"".join(iter(lambda: lines.readline().strip(b"\r\n"), b"")).decode()):
        method, number = request.split()[0], re.search(r"CSeq: (\d+)", request)[1]
        status, headers, body = answer(method)
        head = f"RTSP/1.0 {status}\r\nCSeq: {number}\r\n{headers}Content-Length: {len(body)}\r\n\r\n"
        connection.sendall((head + body).encode())
    return method == "PLAY"


def rtsp_camera(source):
    """What a Server does to be a camera. ffmpeg cannot serve RTSP, so this wraps the RTP packets that it makes."""
    description = "v=0\r\ns=-\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n"
    answers = {
        "DESCRIBE": ("200 OK", "Content-Type: application/sdp\r\n", description),
        "SETUP": ("200 OK", "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n", ""),
    }

    def serve(connection):
        if not answer_rtsp(connection, lambda method: answers.get(method, ("200 OK", "", ""))):
            return
        with socket.socket(type=socket.SOCK_DGRAM) as packets:
            packets.bind(("127.0.0.1", 0))
            packets.settimeout(30)
            to = f"udp://127.0.0.1:{packets.getsockname()[1]}?localaddr=127.0.0.1"
            with running_ffmpeg(f"-re {source} {QUICK} -rtpflags skip_rtcp -sdp_file unused.sdp -f rtp {to}"):
                while packet := packets.recv(65536):
                    connection.sendall(b"$\0" + len(packet).to_bytes(2, "big") + packet)

    return serve
