"""scripts/setup.sh against a pretend package manager, and the example show."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from kit import (
    ROOT,
    SCRIM,
    ffmpeg,
    scrim,
)


def write_program(path, script):
    Path(path).write_text(f"#!/bin/sh\n{script}\n")
    Path(path).chmod(0o755)


class Machine:
    """A search path with the basic tools, an apt that only keeps lists, and a user who is root."""

    def __init__(self, folder):
        self.folder = folder
        self.tools = folder / "bin"
        self.tools.mkdir()
        for tool in ("cmp", "dirname", "env", "grep", "sort"):
            (self.tools / tool).symlink_to(shutil.which(tool))
        (folder / "scripts").mkdir()
        shutil.copy(ROOT / "scripts/setup.sh", folder / "scripts")
        (folder / "build/venv").mkdir(parents=True)
        (folder / "bench").mkdir()
        lists = [
            "requirements.txt",
            "bench/requirements.txt",
            "build/venv/requirements.txt",
            "build/venv/bench-requirements.txt",
        ]
        for name in ("installed", "log", *lists):
            (folder / name).touch()
        self.add("id", "echo 0")
        self.add("dpkg-query", 'grep -qxF -- "$4" installed && echo installed')
        self.add("apt-get", 'echo "apt-get $* $DEBIAN_FRONTEND" >>log; printf "%s\\n" "$@" >>installed')

    def add(self, name, script):
        write_program(self.tools / name, script)

    def set_up(self, *groups):
        """Returns the exit status, what it said, and the commands that it ran."""
        (self.folder / "log").write_text("")
        done = subprocess.run(
            [self.folder / "scripts/setup.sh", *groups], env={"PATH": self.tools}, capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr, (self.folder / "log").read_text().splitlines()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_it_says_what_it_installs_and_asks_no_questions(machine):
    status, said, (update, install) = machine.set_up("build", "demo")
    assert status == 0 and update.startswith("apt-get update") and install.endswith("noninteractive")
    assert {"gcc", "cmake", "ffmpeg"} <= set(said.split()) & set(install.split())


def test_the_demo_needs_nothing_that_only_tests_use(machine):
    _, _, (_, install) = machine.set_up("build", "demo")
    assert not {"libcmocka-dev", "python3-venv", "xvfb", "jackd2", "clang-tidy"} & set(install.split())


def test_it_installs_only_what_is_missing(machine):
    machine.set_up("build")
    assert machine.set_up("build") == (0, "", [])
    _, _, (_, install) = machine.set_up("build", "test")
    assert "libcmocka-dev" in install.split() and "gcc" not in install.split()


def test_it_uses_sudo_only_when_it_must(machine):
    machine.add("sudo", 'echo sudo >>log; "$@"')
    assert "sudo" not in machine.set_up("build")[2]
    machine.add("id", "echo 1000")
    assert machine.set_up("build") == (0, "", [])
    assert [line.split()[0] for line in machine.set_up("demo")[2]] == ["sudo", "apt-get"] * 2


def test_with_neither_root_nor_sudo_it_gives_the_command_to_run(machine):
    machine.add("id", "echo 1000")
    status, said, ran = machine.set_up("build")
    assert (status, ran) == (1, [])
    assert "As root" in said and "apt-get install" in said and "ninja-build" in said


def test_a_failed_install_fails_the_set_up(machine):
    machine.add("apt-get", "exit 100")
    status, said, _ = machine.set_up("build")
    assert status == 1 and "not installed" in said


def test_without_apt_it_lists_the_packages_and_stops_only_for_a_missing_tool(machine):
    (machine.tools / "apt-get").unlink()
    for tool in ("cc", "cmake", "pkg-config"):
        machine.add(tool, "")
    status, said, _ = machine.set_up("build")
    assert status == 1 and "libavcodec-dev" in said and "ninja is missing" in said
    machine.add("ninja", "")
    assert machine.set_up("build")[0] == 0


def test_the_benchmarks_go_on_without_micromamba(machine):
    status, said, _ = machine.set_up("bench")
    assert status == 0 and "micromamba is not installed" in said


def test_a_mistyped_group_installs_nothing(machine):
    status, said, ran = machine.set_up("build", "tests")
    assert (status, ran) == (1, []) and "'tests'" in said


def test_the_demo_renders_without_a_display_and_plays_with_one():
    def run_demo(scrim_script, **environment):
        write_program("scrim", scrim_script)
        command = [ROOT / "examples/demo/run.sh", "./scrim", "my demo"]
        done = subprocess.run(command, env={"PATH": os.environ["PATH"], **environment}, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done

    video = run_demo(f'exec "{SCRIM}" "$@" --frames 400:410').stdout.strip()
    frames = np.frombuffer(ffmpeg(f"-i '{video}' -f rawvideo -pix_fmt gray -"), np.uint8).reshape(10, 1080, 1920)
    assert frames[0].std() > 20 and not np.array_equal(frames[0], frames[9])

    assert "warning" not in scrim("check", "my demo/awards.scrim").stderr.lower()

    again = run_demo('echo "$@"', DISPLAY="pretend")
    assert again.stdout == "play my demo/awards.scrim\n" and "drawing" not in again.stderr
