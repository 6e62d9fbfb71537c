"""The caller's side of a bake. PhysX has a process of its own, since it prints, starts threads and can crash."""

import hashlib
import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .._errors import ScrimError
from .._link import Link
from .._show import Show
from ._setup import Setup, read_setup

_LINES_OF_A_CRASH = 5


@dataclass(frozen=True)
class Baked:
    id: str
    """Of the layer."""
    start: int
    end: int
    notes: list[str]
    """What was approximated: one sentence for each cause, after the entities that it is about."""


def _crash(status: int, log: Path) -> ScrimError:
    how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
    said = log.read_text(errors="replace").splitlines()[-_LINES_OF_A_CRASH:]
    return ScrimError("\n".join([f"PhysX failed ({how}), and nothing is baked", *said]))


def _simulate(setup: Setup, folder: Path, progress: Callable[[int], None]) -> list[str]:
    """Leaves the file `bake` in the folder, and returns the notes."""
    (folder / "setup").write_bytes(pickle.dumps(setup))
    search = os.pathsep.join(map(os.path.abspath, [str(Path(__file__).parents[2]), *sys.path]))
    with (
        (folder / "log").open("wb") as log,
        subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}._worker"],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": search},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log,
        ) as worker,
    ):
        try:
            for message in map(json.loads, worker.stdout or ()):
                if "error" in message:
                    raise ScrimError(message["error"])
                if "notes" in message:
                    return list(message["notes"])
                progress(message["done"])
            raise _crash(worker.wait(), folder / "log")
        finally:
            worker.kill()


def _place(show: Show, setup: Setup, made: Path) -> str:
    with made.open("rb") as file:
        name = f"linked/{hashlib.file_digest(file, 'sha256').hexdigest()[:32]}.bake"
        os.fsync(file.fileno())
    kept = show.folder / name
    is_new = not kept.exists()
    kept.parent.mkdir(exist_ok=True)
    os.replace(made, kept)
    bodies, joints = [each.id for each in setup.bodies], [each.id for each in setup.ties]
    try:
        return str(show.edit("bake", file=name, start=setup.start, end=setup.end, bodies=bodies, joints=joints)["id"])
    except ScrimError as error:
        if is_new and not isinstance(error, ConnectionError):  # an edit whose answer was lost may have been made
            kept.unlink()
        raise


def bake(
    show: Show, start: int = 0, end: int | None = None, *, progress: Callable[[int, int], object] | None = None
) -> Baked:
    """Simulates those frames, by default to the timeline's end, and adds the layer as one undo step. It does not save.

    `progress` is given the frames that are done and their total, and may raise to call it off. After any failure the
    show is as it was.
    """
    if isinstance(show, Link) and not (show.folder.is_absolute() and show.folder.is_dir()):
        raise ScrimError(f"a bake goes into the show's folder, {show.folder}, so it must be made on the show's machine")
    setup = read_setup(show, start, end)

    def tell(done: int) -> None:
        if isinstance(show, Link):
            show.update()  # so that what others edit meanwhile does not pile up
        if progress:
            progress(done, setup.end - setup.start)

    try:
        with tempfile.TemporaryDirectory(prefix=".scrim-", dir=show.folder) as folder:
            notes = _simulate(setup, Path(folder), tell)
            return Baked(_place(show, setup, Path(folder, "bake")), setup.start, setup.end, notes)
    except OSError as error:
        if isinstance(error, ScrimError) or not error.strerror:
            raise
        raise ScrimError(f"the bake cannot be written in {show.folder}: {error.strerror}") from None
