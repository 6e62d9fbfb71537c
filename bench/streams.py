"""Live streams on loopback: the delay from a stream output to an input, and what a stalled receiver costs the show."""

import json
import signal
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from measure import BUILD, is_quick, print_table, verdict
from player import Player, playing

FPS = 30
FOLDER = BUILD / "streams"
FOR_EVER = {"duration": 1000000}


def free_address(protocol: str) -> str:
    with socket.socket(type=socket.SOCK_STREAM if protocol == "rtmp" else socket.SOCK_DGRAM) as holder:
        holder.bind(("127.0.0.1", 0))
        return f"{protocol}://127.0.0.1:{holder.getsockname()[1]}" + "/live/key" * (protocol == "rtmp")


def write_show(size: list[int], address: str, stream: dict[str, Any], entities: dict[str, Any]) -> Path:
    common = {
        "show": {"timeline": {"fps": FPS}},
        "wall": {"screen": {"resolution": size}},
        "out": {"output": {"screen": "wall", "kind": "stream"}, "stream": {"address": address, **stream}},
    }
    FOLDER.mkdir(parents=True, exist_ok=True)
    path = FOLDER / "streams.scrim"
    path.write_text(json.dumps({"scrim": 1, "entities": common | entities}))
    return path


def await_live(player: Player, group: str, name: str) -> None:
    deadline = time.monotonic() + 30
    while player.call("GET", "status")[group].get(name, {}).get("state") != "live":
        if time.monotonic() > deadline:
            raise SystemExit(f"{name} never became live")
        time.sleep(0.05)


def next_picture(player: Player, view: str) -> bytes:
    player.api.request("GET", f"/api/view/{view}.png")
    return player.api.getresponse().read()


def delay(protocol: str, most_ms: int, trials: int) -> list[str]:
    """One screen is sent to an input on another. The time runs from a change on the first to one on the second."""
    address = free_address(protocol)
    entities = {
        "back": {"screen": {"resolution": [1, 1]}},
        "flash": {"layer": FOR_EVER, "solid": {"color": "#000000"}, "route": {"to": "wall"}},
        "in": {"layer": FOR_EVER, "input": {"address": address, "listen": True}, "route": {"to": "back"}},
    }
    delays = []
    with playing(write_show([640, 360], address, {}, entities)) as player:
        await_live(player, "inputs", "in")
        for trial in range(trials):
            time.sleep(0.2)
            before = next_picture(player, "back")
            player.call("PATCH", "entities?transient", {"flash": {"solid": {"color": [1 - trial % 2] * 3}}})
            next_picture(player, "wall")
            start = time.perf_counter()
            while next_picture(player, "back") == before and time.perf_counter() < start + 5:
                pass
            delays.append(1000 * (time.perf_counter() - start))
    median = statistics.median(delays)
    name = f"{protocol.upper()} out and in again, 360p{FPS}"
    return [name, f"{median:.0f} ms (median of {trials})", f"{most_ms} ms", verdict(median <= most_ms)]


def stalled_receiver(seconds: int) -> Iterator[list[str]]:
    address = free_address("rtmp")
    entities = {"snow": {"layer": FOR_EVER, "clip": {"media": "snow.mov", "end": "loop"}}}
    show = write_show([1280, 720], address, {"bitrate": 20000, "preset": "ultrafast"}, entities)
    ffmpeg = ["ffmpeg", "-nostdin", "-v", "quiet", "-y"]
    snow = ["-f", "lavfi", "-i", f"testsrc2=size=1280x720:rate={FPS},noise=alls=30:allf=t", "-t", "0.5"]
    subprocess.run([*ffmpeg, *snow, "-c:v", "hap", str(FOLDER / "snow.mov")], check=True)
    with subprocess.Popen([*ffmpeg, "-listen", "1", "-i", address, "-c", "copy", "-f", "null", "-"]) as receiver:
        try:
            with playing(show) as player:
                await_live(player, "streams", "out")
                time.sleep(seconds / 5)
                before, megabytes = player.call("GET", "status"), player.megabytes("VmHWM")
                receiver.send_signal(signal.SIGSTOP)
                time.sleep(seconds)
                dropped = player.call("GET", "status")["dropped"] - before["dropped"]
                grown = player.megabytes("VmHWM") - megabytes
                player.api.close()
                start = time.perf_counter()
            quitting = time.perf_counter() - start
        finally:
            receiver.kill()
    yield [f"Frames dropped while a 720p{FPS} receiver stalls for {seconds} s", str(dropped), "0", verdict(not dropped)]
    yield ["Growth of peak memory meanwhile", f"{grown:.0f} MB", "25 MB", verdict(grown <= 25)]
    yield ["Quitting meanwhile", f"{quitting:.2f} s", "0.5 s", verdict(quitting <= 0.5)]


def rows(quick: bool) -> Iterator[list[str]]:
    for protocol, most_ms in (("udp", 110), ("srt", 240), ("rtmp", 110)):  # SRT holds packets for 120 ms
        yield delay(protocol, most_ms, 2 if quick else 15)
    yield from stalled_receiver(1 if quick else 5)


if __name__ == "__main__":
    print_table(["Measure", "Result", "Target", ""], rows(is_quick(__doc__)))
