"""python -m scrim.physx bake"""

import argparse
import re
import signal
import sys
import time
import warnings

import scrim

from . import Baked, bake


def _frames(text: str) -> tuple[int, int | None]:
    found = re.fullmatch(r"([0-9]*):([0-9]*)", text)
    if not found or (found[2] and int(found[2]) <= int(found[1] or 0)):
        raise argparse.ArgumentTypeError(f"it takes A:B, two frames of which B is the later, not {text!r}")
    return int(found[1] or 0), int(found[2]) if found[2] else None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m scrim.physx", description="Bake a show's physics with PhysX.")
    command = parser.add_subparsers(dest="command", required=True).add_parser("bake", help="simulate, and add a bake")
    command.add_argument("show", help="a show file, or a running show such as http://localhost:7400")
    command.add_argument("--frames", type=_frames, default=(0, None), metavar="A:B", help="the range (all of it)")
    command.add_argument("--token", help="of a running show that needs one")
    return parser


class _Progress:
    """One line that is rewritten on a terminal, and a line every few seconds in a log."""

    def __init__(self) -> None:
        self._terminal, self._due = sys.stderr.isatty(), 0.0

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + (0.25 if self._terminal else 5)
            text = f"frame {done} of {total} ({100 * done // total}%)"
            print(text, end="\r" if self._terminal else "\n", file=sys.stderr, flush=True)

    def end(self) -> None:
        if self._terminal:
            print("\033[K", end="", file=sys.stderr)


def _bake(given: argparse.Namespace) -> Baked:
    running, progress = "://" in given.show, _Progress()
    try:
        with scrim.connect(given.show, token=given.token) if running else scrim.open(given.show) as show:
            baked = bake(show, *given.frames, progress=progress)
            if not running:
                show.save()
            return baked
    finally:
        progress.end()


def main() -> int:
    given = _parser().parse_args()
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        baked = _bake(given)
    except (scrim.ScrimError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("error: it was interrupted, and nothing is baked", file=sys.stderr)
        return 130
    for note in baked.notes:
        print(f"note: {note}", file=sys.stderr)
    print(f'baked frames {baked.start}:{baked.end} into the layer "{baked.id}" with PhysX', file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
