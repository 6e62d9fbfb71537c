"""Runs the benchmarks, or those that are named, one after another, and prints their results as Markdown."""

import argparse
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from measure import BUILD

# Each is a script, bench/NAME.py, or a program that CMake builds, bench_NAME.
BENCHMARKS = [
    "four_up",
    "four_up_gl",
    "warp",
    "effects",
    "colour",
    "go_latency",
    "ecs",
    "sound",
    "editing",
    "start_up",
    "scaling",
    "live",
    "streams",
    "pixels",
    "editor_preview",
    "editor_media",
    "editor_timeline",
    "behaviours",
    "projectors",
    "calibration",
    "picking",
    "physics",
    "qt",
    "view",
    "link",
]
ONLY_BY_NAME = ["soak"]


def command_of(name: str) -> list[str] | None:
    script = Path(__file__).with_name(f"{name}.py")
    if script.exists():
        return [sys.executable, str(script)]
    program = next((BUILD / "release").rglob(f"bench_{name}"), None)
    return [str(program)] if program else None


def describe_processor() -> str:
    facts = Path("/proc/cpuinfo")
    text = facts.read_text() if facts.exists() else ""
    model = re.search(r"^model name\s*: (.*)", text, re.MULTILINE)
    vectors = "with" if " avx2" in text else "without"
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {vectors} AVX2"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS + ONLY_BY_NAME))
    parser.add_argument("--quick", action="store_true", help="only show that they work; the figures mean little")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in BENCHMARKS + ONLY_BY_NAME:
            parser.error(f"there is no benchmark '{name}'; there are {', '.join(BENCHMARKS + ONLY_BY_NAME)}")

    print(f"Processor: {describe_processor()}. Load before the run: {os.getloadavg()[0]:.1f}.")
    failed = []
    for name in arguments.names or BENCHMARKS:
        print(f"\n## {name}\n", flush=True)
        command = command_of(name)
        if command is None:
            print(f"bench_{name} has not been built; `make bench` builds it.")
        if command is None or subprocess.run(command + ["--quick"] * arguments.quick).returncode != 0:
            failed.append(name)
    if failed:
        print(f"These did not run to their end: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
