"""Whether thumbnails and uploads cost a running show a frame, and how fast they go meanwhile."""

import http.client
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from four_up_scene import RATE, looping_layers, make_clips, write_show
from measure import BUILD, is_quick, print_table, verdict
from player import Player, playing

UPLOAD_MEGABYTES = 100

Errand = Callable[[Player, int], None]


def ask(player: Player, method: str, route: str, body: bytes | None = None) -> None:
    with closing(http.client.HTTPConnection("127.0.0.1", player.api.port)) as connection:
        connection.request(method, f"/api/editor/{route}", body)
        reply = connection.getresponse()
        content = reply.read()
    if reply.status != 200:
        raise SystemExit(f"{route}: {content!r}")


def row(show: Path, title: str, errand: Errand, at_once: int, seconds: float) -> list[str]:
    with playing(show) as player, ThreadPoolExecutor() as pool:
        before = player.call("GET", "status")
        player.api.close()
        end = time.monotonic() + seconds

        def repeat(first: int) -> int:
            count = 0
            while time.monotonic() < end:
                errand(player, first + count * at_once)
                count += 1
            return count

        done = sum(pool.map(repeat, range(at_once)))
        after = player.call("GET", "status")
    dropped, presented = (after[name] - before[name] for name in ("dropped", "presented"))
    return [title, f"{done / seconds:.1f}", f"{dropped} of {presented}", "none", verdict(not dropped)]


def rows(quick: bool) -> Iterator[list[str]]:
    seconds, clip_seconds = (2, 1) if quick else (20, 6)
    folder = BUILD / "four-up" / f"{clip_seconds}s"
    make_clips(folder, clip_seconds)
    show = folder / "browsed.scrim"
    write_show(show, looping_layers("hap", 10 * seconds * RATE))
    content = bytes(UPLOAD_MEGABYTES * 10**6)

    def thumbnails(path: str) -> Errand:
        # No time comes twice, so nothing is answered from memory.
        return lambda player, n: ask(player, "GET", f"thumbnail?path={path}&at={n * 0.3711 % clip_seconds}")

    def upload(player: Player, _: int) -> None:
        ask(player, "POST", "upload?name=uploaded/a.mov", content)
        shutil.rmtree(folder / "media/uploaded")

    yield row(show, "Thumbnails of 1080p HAP", thumbnails("hap0.mov"), 2, seconds)
    yield row(show, "Thumbnails of 1080p H.264", thumbnails("h2640.mov"), 2, seconds)
    yield row(show, f"Uploads of {UPLOAD_MEGABYTES} MB", upload, 1, seconds)


if __name__ == "__main__":
    print_table(["While four-up HAP plays", "A second", "Frames dropped", "Target", ""], rows(is_quick(__doc__)))
