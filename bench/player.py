"""A headless `scrim play` on loopback, for the benchmarks of a live show."""

import http.client
import json
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from measure import SCRIM


@dataclass(frozen=True)
class Player:
    pid: int
    api: http.client.HTTPConnection
    osc: socket.socket

    def call(self, method: str, route: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        self.api.request(method, f"/api/{route}", json.dumps(body).encode() if body else None)
        reply = self.api.getresponse()
        content: dict[str, Any] = json.load(reply)
        if reply.status != 200:
            raise SystemExit(f"{method} {route}: {content}")
        return content

    def processor_seconds(self) -> float:
        """Of all its threads so far."""
        return time.clock_gettime(~self.pid << 3 | 2)  # what clock_getcpuclockid() gives on Linux

    def megabytes(self, field: str = "VmRSS") -> float:
        found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())
        assert found
        return int(found[1]) * 1024 / 1e6


@contextmanager
def playing(show: Path, *flags: str) -> Iterator[Player]:
    """Plays the file as it is, without the edits of an earlier run."""
    Path(f"{show}.journal").unlink(missing_ok=True)
    with socket.socket(type=socket.SOCK_DGRAM) as holder:
        holder.bind(("127.0.0.1", 0))
        osc_address = holder.getsockname()
    log = show.with_suffix(".log")
    command = [SCRIM, "play", str(show), "--headless", "--port", "0", "--osc-port", str(osc_address[1]), *flags]
    with (
        log.open("w") as errors,
        socket.socket(type=socket.SOCK_DGRAM) as osc,
        subprocess.Popen(command, stderr=errors) as process,
    ):
        try:
            while not (found := re.search(r"http://[^:]+:(\d+)/", log.read_text())):
                if process.poll() is not None:
                    raise SystemExit(log.read_text())
                time.sleep(0.002)
            osc.connect(osc_address)
            yield Player(process.pid, http.client.HTTPConnection("127.0.0.1", int(found[1]), timeout=60), osc)
        finally:
            process.terminate()
