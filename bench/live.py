"""A live show under load: four-up HAP while edits stream in or the 3D view is watched, and memory over many cues."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from four_up_scene import RATE, Entities, looping_layers, make_clip, make_clips, write_show
from measure import BUILD, is_quick, print_table, verdict
from player import playing

EDITS_A_SECOND = 100
CUES = 40


def four_up_with_edits(seconds: int, clip_seconds: int) -> Iterator[list[str]]:
    folder = BUILD / "four-up" / f"{clip_seconds}s"
    make_clips(folder, clip_seconds)
    write_show(folder / "live.scrim", looping_layers("hap", 10 * seconds * RATE))
    with playing(folder / "live.scrim") as player:
        start = time.monotonic()
        for number in range(seconds * EDITS_A_SECOND):
            time.sleep(max(0.0, start + number / EDITS_A_SECOND - time.monotonic()))
            player.call("PATCH", "entities", {"bcd"[number % 3]: {"blend": {"opacity": 0.5 + number % 100 / 500}}})
        rate = seconds * EDITS_A_SECOND / (time.monotonic() - start)
        status, peak = player.call("GET", "status"), player.megabytes("VmHWM")
    dropped = f"{status['dropped']} dropped of {status['presented']}"
    met = status["dropped"] == 0 and rate >= 0.99 * EDITS_A_SECOND
    yield [f"Four-up HAP for {seconds} s, with {rate:.0f} edits a second", dropped, "none", verdict(met)]
    yield ["Its peak memory", f"{peak:.0f} MB", "under 400 MB", verdict(peak < 400)]


def four_up_with_view(seconds: int, clip_seconds: int) -> Iterator[list[str]]:
    """Asks for the 3D view again as soon as it has come."""
    folder = BUILD / "four-up" / f"{clip_seconds}s"
    eye: Entities = {"eye": {"camera": {"resolution": [960, 540]}, "transform": {"position": [1, 1, 5]}}}
    write_show(folder / "view.scrim", looping_layers("hap", 10 * seconds * RATE) | eye)
    with playing(folder / "view.scrim") as player:
        end, views = time.monotonic() + seconds, 0
        while time.monotonic() < end:
            player.api.request("GET", "/api/view/eye.png")
            views += player.api.getresponse().read().startswith(b"\x89PNG")
        status = player.call("GET", "status")
    dropped = f"{status['dropped']} dropped of {status['presented']}"
    title = f"Four-up HAP for {seconds} s, with {views / seconds:.1f} frames a second of the 3D view"
    yield [title, dropped, "none", verdict(status["dropped"] == 0 and views > 0)]


def cue_list(folder: Path) -> Entities:
    """Clips with silent sound, each in a file of its own, with a break and a cue, every other one with a dissolve."""
    folder.mkdir(parents=True, exist_ok=True)
    make_clip(folder / "0.mov", "-f lavfi -i testsrc2=s=320x180:r=30:d=2 -f lavfi -i anullsrc=d=2 -pix_fmt yuv420p")
    entities: Entities = {"show": {"timeline": {"fps": 120}}, "wall": {"screen": {"resolution": [320, 180]}}}
    for number in range(CUES):
        frame = 1 + 1000 * number
        shutil.copy(folder / "0.mov", folder / f"{number + 1}.mov")
        entities[f"clip{number}"] = {"clip": {"media": f"{number + 1}.mov", "end": "loop"}, "layer": {"start": frame}}
        entities[f"cue{number}"] = {
            "break": {"frame": frame, "fade": number % 2 * 3},
            "cue": {"number": str(number), "frame": frame},
        }
    return entities


def many_cues(count: int) -> Iterator[list[str]]:
    """Compares the highest of each stretch, as what is decoded ahead comes and goes."""
    folder = BUILD / "cues"
    megabytes = []
    write_show(folder / "cues.scrim", cue_list(folder))
    with playing(folder / "cues.scrim") as player:
        for number in range(count):
            player.call("POST", f"cue/{(number if number % 4 else number * 7) % CUES}")
            megabytes.append(player.megabytes())
    early, late = max(megabytes[count // 10 : count * 3 // 10]), max(megabytes[-count // 5 :])
    result = f"{early:.0f} MB early, {late:.0f} MB at the end"
    yield [f"Memory over {count} cues", result, "flat, within 5%", verdict(late <= 1.05 * early)]


def rows(quick: bool) -> Iterator[list[str]]:
    yield from four_up_with_edits(*((5, 1) if quick else (300, 6)))
    yield from four_up_with_view(*((5, 1) if quick else (30, 6)))
    yield from many_cues(300 if quick else 10000)


if __name__ == "__main__":
    print_table(["Measure", "Result", "Target", ""], rows(is_quick(__doc__)))
