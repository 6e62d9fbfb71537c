"""Runs the fuzz targets in build/fuzz, each from its seeds, what it has found before, and the faults in found/."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from seeds import HERE, ROOT, SEEDS

BUILD = ROOT / "build/fuzz"
LIMITS = ["-max_len=16384", "-timeout=25", "-rss_limit_mb=4096"]


def fuzz(name, given):
    corpus = BUILD / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate([*SEEDS[name](), *(each.read_bytes() for each in HERE.glob(f"found/{name}-*"))]):
        (corpus / f"seed-{number}").write_bytes(seed)
    effort = f"-max_total_time={given.seconds}" if given.seconds else f"-runs={given.runs}"
    command = [BUILD / f"tests/fuzz/fuzz_{name}", corpus, *LIMITS, effort, f"-artifact_prefix={BUILD}/{name}-"]
    command += ["-seed=1"] * (not given.seconds)
    # In memory, since the journal waits for the disk.
    with tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None) as folder:
        done = subprocess.run(command, cwd=folder, stderr=subprocess.PIPE, text=True, errors="replace", check=False)
    lines = done.stderr.splitlines()
    progress = [line for line in lines if re.match(r"#\d+\s", line)]
    report = [line for line in lines if line not in progress and not re.match(r"INFO|\s+NEW_FUNC", line)]
    print(f"{name}:", *progress[-1:], *(report if done.returncode else []), sep="\n  ", flush=True)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default all of {', '.join(SEEDS)}")
    parser.add_argument("--seconds", type=int, help="for each, from a random seed")
    parser.add_argument("--runs", type=int, default=500, help="for each, from a fixed seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    with ThreadPoolExecutor(given.jobs) as pool:
        passed = list(pool.map(lambda name: fuzz(name, given), given.names or SEEDS))
    print(f"fuzz: {sum(passed)} passed, {passed.count(False)} failed")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
