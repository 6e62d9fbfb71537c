"""What the benchmarks share: where things are, timing a command, and printing results."""

import argparse
import os
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "build"
SCRIM = os.path.abspath(os.environ.get("SCRIM", BUILD / "release/scrim"))


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor_seconds: float
    peak_megabytes: float


def is_quick(description: str | None) -> bool:
    """Reads a benchmark's command line, whose one option is --quick."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="only show that it works; the figures mean little")
    return bool(parser.parse_args().quick)


def cost_of(command: Sequence[str], folder: Path) -> Cost:
    """Runs a command with its output sent to /dev/null. If it fails, ends the benchmark with what it said."""
    # A child's peak memory starts from its parent's, so the parent is GNU time, which is small.
    timed = ["time", "--format", "\n%U %S %M", *command]
    start = time.perf_counter()
    done = subprocess.run(
        timed, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise SystemExit(f"This failed, in {folder}:\n{' '.join(command)}\n{done.stderr}")
    user, system, kibibytes = map(float, done.stderr.split()[-3:])
    return Cost(seconds, user + system, kibibytes * 1024 / 1e6)


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def print_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints a Markdown table, each row as soon as it is ready."""
    print("| " + " | ".join(heading) + " |\n" + "|---" * len(heading) + "|", flush=True)
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print(flush=True)
