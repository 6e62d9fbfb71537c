"""What the end-to-end tests share: making media and shows, running scrim, and reading what it drew."""

import contextlib
import functools
import http.client
import itertools
import json
import os
import re
import shlex
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
SCRIM = str(Path(os.environ.get("SCRIM", ROOT / "build/release/scrim")).resolve())
SIZE = (64, 64)
FPS = 25
H264 = "-c:v libx264 -preset ultrafast -crf 10 -pix_fmt yuv420p"


def ffmpeg(arguments, stdin=b""):
    command = ["ffmpeg", "-nostdin", "-v", "error", "-y", *shlex.split(arguments)]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def write_media(name, frames, rate=FPS, arguments=""):
    """Encodes RGBA frames, shaped (count, height, width, 4), and returns the name."""
    frames = np.ascontiguousarray(frames, np.uint8)
    source = f"-f rawvideo -pix_fmt rgba -video_size {frames.shape[2]}x{frames.shape[1]} -framerate {rate} -i pipe:"
    ffmpeg(f"{source} {arguments} {shlex.quote(f'file:{name}')}", frames.tobytes())
    return name


def numbered_video(name, count, rate=FPS, arguments=H264):
    """Writes a video of SIZE in which each frame's number is a 4x4 grid of black and white bits."""
    bits = (np.arange(count)[:, None] >> np.arange(16) & 1).reshape(count, 4, 4)
    frames = np.full((count, *SIZE, 4), 255, np.uint8)
    frames[..., :3] = 255 * bits.repeat(16, axis=1).repeat(16, axis=2)[..., None]
    return write_media(name, frames, rate, arguments)


def frame_numbers(frames):
    """Reads the numbers back from frames of a numbered_video()."""
    bits = np.asarray(frames)[:, 8::16, 8::16, 1].reshape(-1, 16) > 127
    return [sum(int(bit) << place for place, bit in enumerate(row)) for row in bits]


def decode_png(png):
    width, height = (int.from_bytes(png[at : at + 4], "big") for at in (16, 20))
    raw = ffmpeg("-f png_pipe -i pipe: -f rawvideo -pix_fmt rgba pipe:", png)
    return np.frombuffer(raw, np.uint8).reshape(height, width, 4)


def write_show(entities, size=SIZE, fps=FPS, name="a.scrim"):
    """Writes the entities, with `show` and a screen called `wall` unless they have their own. Returns the name."""
    whole = {"show": {"timeline": {"fps": fps}}, "wall": {"screen": {"resolution": size}}, **entities}
    Path(name).write_text(json.dumps({"scrim": 1, "entities": whole}))
    return name


def with_backend(arguments):
    """Gives `render` and `play` the back end that BACKEND names, or cpu, unless they have one."""
    words = list(map(str, arguments))
    if words[:1] in (["render"], ["play"], ["edit"]) and "--backend" not in words:
        words[1:1] = ["--backend", os.environ.get("BACKEND", "cpu")]
    return words


def scrim(*arguments, expect=0, timeout=120):
    """Runs a command to its end and checks its exit status. Its `stderr` is text."""
    done = subprocess.run([SCRIM, *with_backend(arguments)], capture_output=True, timeout=timeout, check=False)
    done.stderr = done.stderr.decode(errors="replace")
    assert done.returncode == expect, f"exit status {done.returncode}: {done.stderr}"
    return done


def render_file(path, *arguments, size=SIZE):
    raw = scrim("render", path, "-o", "-", *arguments).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, size[1], size[0], 4)


def render(entities, *arguments, size=SIZE, fps=FPS):
    """Every frame of a show of these entities, shaped (count, height, width, 4)."""
    return render_file(write_show(entities, size, fps), *arguments, size=size)


def assert_close(got, want, within=2):
    np.testing.assert_allclose(*np.broadcast_arrays(np.asarray(got, float), want), rtol=0, atol=within)


def _bound(port, kind):
    """A socket on that port of loopback, or None if it is taken."""
    holder = socket.socket(type=kind)
    try:
        holder.bind(("127.0.0.1", port))
    except OSError:
        return holder.close()
    return holder


@functools.cache
def _own_ports():
    """A block below those that the system hands out, with the socket on its first port that keeps other workers off."""
    for first in range(20000, 32000, 250):
        if claim := _bound(first, socket.SOCK_STREAM):
            return itertools.cycle(range(first + 1, first + 250)), claim
    raise OSError("every block of ports is taken")


def free_port():
    """One for TCP or UDP that stays free, as neither the system nor another worker will give it to anybody."""
    for port in itertools.islice(_own_ports()[0], 250):
        holders = [_bound(port, kind) for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM)]
        for holder in filter(None, holders):
            holder.close()
        if all(holders):
            return port
    raise OSError("every port of this worker is taken")


def wait_for(condition, seconds=20):
    """Returns the first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.01)
    return value


class Player:
    """A `scrim play` on loopback. As a context it ends with Ctrl-C and must exit cleanly, unless killed."""

    def __init__(self, path, *arguments, paused=True, headless=True, command="play", **popen):
        self.osc_port = free_port()
        self.errors = tempfile.NamedTemporaryFile("ab")  # noqa: SIM115
        flags = ["--port", 0, "--osc-port", self.osc_port, *["--paused"] * paused, *["--headless"] * headless]
        flags += ["--no-sound"] * ("--sound-device" not in arguments)  # a test must never reach a real device
        self.process = subprocess.Popen(
            [SCRIM, *with_backend([command, *filter(None, [path]), *flags, *arguments])], stderr=self.errors, **popen
        )
        try:
            wait_for(lambda: "Ctrl-C" in self.log or self.process.poll() is not None, 60)
            assert self.process.poll() is None, self.log
        except BaseException:
            self.kill()
            raise
        self.host, port = re.search(r"http://\[?([^/\]]+)\]?:(\d+)/", self.log).groups()
        self.port = int(port)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if self.process.returncode is None and not failure:
            self.process.send_signal(signal.SIGINT)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(30)
            self.kill()
            assert self.process.returncode == 0, self.log
        self.kill()
        print(self.log)
        assert "Sanitizer" not in self.log

    @property
    def log(self):
        """All that it has written to standard error."""
        return Path(self.errors.name).read_text(errors="replace")

    def threads(self, name):
        """What the system says of each of its threads with that name."""
        statuses = []
        for task in Path(f"/proc/{self.process.pid}/task").iterdir():
            with contextlib.suppress(OSError):  # it has just ended
                statuses.append((task / "status").read_text())
        return [each for each in statuses if each.startswith(f"Name:\t{name}\n")]

    def kill(self):
        """Ends it as a crash would."""
        self.process.kill()
        self.process.wait()

    def request(self, method, route, body=None, headers=None):
        """Returns the status code and the reply, parsed if it is JSON. A body that is not bytes is sent as JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        with contextlib.closing(http.client.HTTPConnection(self.host, self.port, timeout=60)) as connection:
            connection.request(method, f"/api/{route}", data, headers or {})
            reply = connection.getresponse()
            content = reply.read()
            return reply.status, json.loads(content) if reply.getheader(
                "Content-Type"
            ) == "application/json" else content

    def call(self, method, route, body=None):
        code, reply = self.request(method, route, body)
        assert code == 200, (code, reply)
        return reply

    def get(self, route):
        return self.call("GET", route)

    def post(self, route, body=None):
        """A transport command returns the status after the tick that obeyed it."""
        return self.call("POST", route, body)

    def patch(self, entities, query=""):
        return self.call("PATCH", f"entities{query}", entities)

    def where(self, timeline="show"):
        """The state and the frame."""
        status = self.get(f"status?timeline={timeline}")
        return status["state"], status["frame"]

    def view(self, name="wall"):
        return decode_png(self.get(f"view/{name}.png"))
