"""Whether a busy show keeps its memory, threads and descriptors flat for 30 minutes. --quick takes one."""

import http.client
import itertools
import os
import shutil
import statistics
import struct
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from measure import BUILD, SCRIM, is_quick, print_table, verdict
from player import Player, playing
from soak_show import CLIP_SECONDS, CUES, make_show

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
import scrim

ROUND_SECONDS = 3
# Caches fill in the first third of the run. The second third is compared with the last.
# The system may drop pages of libraries from RSS, which would hide a leak, so the rest is judged apart.
MOST_GROWTH = {"Memory (RSS), MB": 2.0, "Of that, not from files": 2.0, "Threads": 0.0, "Descriptors": 0.0}


@dataclass
class Crew:
    """Does in each round what operators, desks and other programs do to a show, and takes it all back."""

    player: Player
    folder: Path

    def fetch(self, route: str) -> None:
        with closing(http.client.HTTPConnection("127.0.0.1", self.player.api.port, timeout=60)) as connection:
            connection.request("GET", f"/api/{route}")
            reply = connection.getresponse()
            content = reply.read()
        if reply.status != 200:
            raise SystemExit(f"{route}: {content!r}")

    def send_osc(self, address: str, value: float = 1) -> None:
        padded = address.encode() + bytes(4 - len(address) % 4)
        self.player.osc.send(padded + b",f\0\0" + struct.pack(">f", value))

    def operate(self, n: int) -> None:
        self.send_osc(f"/scrim/cue/{n // 3 % CUES + 1}" if n % 3 == 0 else "/scrim/go")
        self.send_osc("/desk/sting")
        for step in range(20):
            self.send_osc("/scrim/set/title/blend/opacity", step / 20)
        if n % 2:
            self.send_osc("/scrim/release")

    def edit(self, n: int) -> None:
        extra = {"clip": {"media": "film.mp4", "end": "loop"}, "layer": {"track": 9, "duration": 10_000}}
        self.player.call("PATCH", "entities", {f"extra {n}": extra, "title": {"text": {"text": f"Round {n}"}}})
        self.fetch("view/wall.png")
        if n % 5 == 0:
            self.player.call("POST", "save")
        self.player.call("POST", "undo")
        self.player.api.close()

    def visit(self, n: int) -> None:
        with scrim.connect(f"127.0.0.1:{self.player.api.port}", timeout=60) as link:
            link.set("crate/prop/color", [n % 10 / 10, 0, 0])
            link.create(f"guest {n}", {"prop": {}}, transient=True)
            link.set_pixels("feed", bytes([n % 256]) * (32 * 32 * 4), size=(32, 32))
            # The 3D view costs far more than the others on software OpenGL.
            with link.viewport("eye" if n % 10 == 0 else ("wall", "beam")[n % 2], (160, 90)) as view:
                if view.frame(60) is None:
                    raise SystemExit("a viewport sent no frame")
            link.undo()

    def browse(self, n: int) -> None:
        self.fetch(f"editor/thumbnail?path=film.mp4&at={n % 50 * CLIP_SECONDS / 50}")
        self.fetch(("editor/files", "editor/peaks?path=film.mp4", "editor/problems", "editor/running")[n % 4])
        if n % 10 == 0:
            os.utime(self.folder / "film.mp4")  # so that it is read again, and its thumbnails made anew

    def round(self, n: int) -> None:
        for errand in self.operate, self.edit, self.visit, self.browse:
            errand(n)


@contextmanager
def dummy_sound_device() -> Iterator[None]:
    """A JACK server that only this process and its children know of, so that nothing is heard."""
    name = "scrim-soak"
    os.environ.update(JACK_DEFAULT_SERVER=name, JACK_NO_START_SERVER="1")
    command = ["jackd", "--name", name, "--no-realtime", "-d", "dummy", "--period", "2048"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            subprocess.run(["jack_wait", "--wait", "--timeout", "60"], check=True, capture_output=True)
            yield
        finally:
            server.terminate()


def sample(player: Player) -> list[float]:
    counts = [len(os.listdir(f"/proc/{player.pid}/{each}")) for each in ("task", "fd")]
    return [player.megabytes(), player.megabytes("RssAnon"), *counts]


def processor_seconds(player: Player) -> float:
    user, system = Path(f"/proc/{player.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def rows(samples: list[list[float]]) -> Iterator[list[str]]:
    third = len(samples) // 3
    for (name, most), values in zip(MOST_GROWTH.items(), zip(*samples, strict=True), strict=True):
        # Decoders come and go, so a leak is what raises the floor.
        floors = [statistics.quantiles(values[at * third : (at + 1) * third], n=4)[0] for at in range(3)]
        growth = round(floors[2] - floors[1], 1)
        figures = [f"{round(each, 1):g}" for each in (*floors, max(values))]
        yield [name, *figures, f"{growth:+g}", f"at most {most:g}", verdict(growth <= most)]


def soak(seconds: int) -> None:
    folder = BUILD / "soak"
    shutil.rmtree(folder, ignore_errors=True)
    show = make_show(folder)
    subprocess.run([SCRIM, "bake", show], check=True, capture_output=True)
    samples = []
    with (
        dummy_sound_device(),
        playing(show, "--sound-device", "JACK: system") as player,
        (folder / "samples.csv").open("w", buffering=1) as record,
    ):
        crew, start = Crew(player, folder), time.monotonic()
        for n in itertools.takewhile(lambda _: time.monotonic() < start + seconds, itertools.count()):
            began = time.monotonic()
            crew.round(n)
            time.sleep(max(began + ROUND_SECONDS - time.monotonic(), 0.5))
            samples.append(sample(player))
            print(round(time.monotonic() - start), *samples[-1], sep=",", file=record)
        presented, cores = player.call("GET", "status")["presented"], processor_seconds(player) / seconds
    print(f"{seconds} s, {len(samples)} rounds, {presented} frames, {cores:.2f} of a core.\n")
    print_table(["Lower quartile", "First third", "Second", "Last", "Peak", "Growth", "Target", ""], rows(samples))


if __name__ == "__main__":
    soak(60 if is_quick(__doc__) else 30 * 60)
