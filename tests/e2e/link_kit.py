"""Peers for the live link's tests: the C client, a bare WebSocket, and a cable between a peer and a show to cut."""

import contextlib
import json
import os
import re
import socket
import struct
import subprocess
import threading

import pytest

from kit import ROOT
from native import BUILD, STRICT, run

CREATED, DESTROYED, STATE, TRANSFORMED, PROPERTY = 1, 2, 4, 8, 16
BAD_INPUT, SYSTEM_ERROR, PENDING = 1, 2, 3


class RefusedError(Exception):
    def __init__(self, code, message):
        super().__init__(message)
        self.code = code


class Peer:
    """A running link_peer.c."""

    def __init__(self, program, port, *token):
        command = [program, f"127.0.0.1:{port}", *token]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def call(self, *words):
        print(*("-" if word is None else word for word in words), sep="\t", file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if line.startswith("!"):
            raise RefusedError(int(line[1]), json.loads(line[3:]))
        return json.loads(line)

    def close(self):
        if self.process.returncode is None:
            self.process.communicate(timeout=60)
            assert self.process.returncode == 0

    def sync(self):
        self.call("sync", 60000)
        return self

    def send(self, name, arguments=None, group=None, transient=False):
        text = None if arguments is None else json.dumps(arguments)
        return self.call("request", name, text, None, None, group, "yes" if transient else None)

    def do(self, name, arguments=None, **how):
        """Waits for the reply."""
        ticket = self.send(name, arguments, **how)
        return self.sync().call("reply", ticket)

    def set(self, address, value, group=None, transient=False):
        return self.call("set", *address.split("/"), json.dumps(value), group, "yes" if transient else None)

    def get(self, address):
        return self.call("get", *address.split("/"))

    def read(self, *words):
        return self.call("read", *words)

    def records(self):
        """Each is [id, flags, old id, local]."""
        return self.call("changes")

    def changes(self):
        """The flags by id, after a sync."""
        records = self.sync().records()
        flags = {record[0]: record[1] for record in records}
        assert len(flags) == len(records)
        return flags


@pytest.fixture(scope="session")
def peer_program(tmp_path_factory):
    made = tmp_path_factory.mktemp("peer") / "link_peer"
    sanitizers = re.search(r"^SCRIM_SANITIZE:STRING=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)[1]
    flags = [*STRICT, *[f"-fsanitize={sanitizers}"] * bool(sanitizers), f"-I{ROOT}/include", f"-L{BUILD}"]
    run("cc", "-std=c11", *flags, ROOT / "tests/e2e/link_peer.c", "-lscrim-core", f"-Wl,-rpath,{BUILD}", "-o", made)
    return made


@pytest.fixture
def join(peer_program):
    """Gives a peer that has the show, and has taken the records of its joining; or without `wait`, a new one."""
    with contextlib.ExitStack() as peers:

        def start(server, *token, wait=True):
            peer = Peer(peer_program, server.port, *token)
            peers.callback(peer.close)
            if wait:
                peer.changes()
            return peer

        yield start


class Cable:
    """Forwards connections to a port on loopback."""

    def __init__(self, target):
        self.target, self.plugged, self.lines = target, True, []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.cut()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=[self.listener.accept()[0]], daemon=True).start()

    def _carry(self, near):
        with near, socket.socket() as far:
            self.lines.append(near)
            if self.plugged and far.connect_ex(("127.0.0.1", self.target)) == 0:
                back = threading.Thread(target=self._pump, args=[far, near], daemon=True)
                back.start()
                self._pump(near, far)
                back.join()

    @staticmethod
    def _pump(source, sink):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def cut(self, stay_unplugged=False):
        self.plugged = not stay_unplugged
        while self.lines:
            with contextlib.suppress(OSError):
                self.lines.pop().shutdown(socket.SHUT_RDWR)


class Bare:
    """A WebSocket that follows docs/link-protocol.md and masks as a browser does."""

    def __init__(self, server, query="", **headers):
        self.line = socket.create_connection(("127.0.0.1", server.port), timeout=60)
        headers = {"Host": f"127.0.0.1:{server.port}", "Upgrade": "websocket", "Connection": "Upgrade", **headers}
        headers |= {"Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": "c2NyaW0gdGVzdCBub25jZQ=="}
        lines = [f"GET /api/link{query} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        self.line.sendall("\r\n".join(lines).encode())
        self.file = self.line.makefile("rb")
        self.code = int(self.file.readline().split()[1])
        while self.file.readline().strip():
            pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()
        self.line.close()

    def frame(self, bits, data):
        mask = os.urandom(4)
        size = bytes([0x80 | len(data)]) if len(data) < 126 else struct.pack(">BH", 0xFE, len(data))
        self.line.sendall(bytes([bits]) + size + mask + bytes(byte ^ mask[i % 4] for i, byte in enumerate(data)))

    def send(self, value):
        self.frame(0x81, json.dumps(value).encode())

    def _read(self, size):
        if len(data := self.file.read(size)) < size:
            raise EOFError
        return data

    def receive(self):
        """The next text message's head and rows."""
        while True:
            bits, size = self._read(2)
            size = int.from_bytes(self._read(2 if size == 126 else 8), "big") if size >= 126 else size
            data = self._read(size)
            if bits == 0x81:
                head, *rows = data.decode().split("\n")
                return json.loads(head), [[json.loads(part) for part in row.split("\t")] for row in rows]

    def hello(self, peer=None):
        self.send({"hello": 1, "peer": peer or os.urandom(8).hex()})
        return self.receive()
