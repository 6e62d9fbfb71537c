"""Installing the Python package on a machine that has only what its manual lists."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from kit import ROOT
from native import run

SOURCES = ["CMakeLists.txt", "LICENSE", "pyproject.toml", "cmake", "docs", "include", "plugins", "python", "src"]


def machine_with(*packages):
    """An environment with no C++ compiler, in which pkg-config knows only these."""
    folder = Path("pkgconfig").absolute()
    folder.mkdir()
    for name in packages:
        shutil.copy(Path(run("pkg-config", "--variable=pcfiledir", name).decode().strip(), f"{name}.pc"), folder)
    return {**os.environ, "PKG_CONFIG_LIBDIR": str(folder), "PKG_CONFIG_PATH": "", "CXX": "/bin/false"}


def pip_install(source, environment):
    options = ["--no-index", "--no-build-isolation", "--no-cache-dir", "--target", "site"]
    unoptimised = "--config-settings=cmake.build-type=None"
    command = [sys.executable, "-m", "pip", "install", *options, unoptimised, source]
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_it_installs_from_a_git_url_without_ffmpeg_opengl_sdl_or_cxx():
    run("git", "init", "--quiet", "--bare", "scrim.git")
    git = ["git", "--git-dir", Path("scrim.git").absolute(), "--work-tree", ROOT]
    run(*git, "add", *SOURCES, cwd=ROOT)
    run(*git, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false", "commit", "-qm", "All")
    done = pip_install(
        f"git+{Path('scrim.git').absolute().as_uri()}", machine_with("jansson", "cglm", "cminpack", "libmd")
    )
    assert done.returncode == 0, done.stdout

    program = """
import scrim
with scrim.create("a.scrim") as show:
    show.create("wall", {"screen": {}})
    show.save()
try:
    scrim.connect("127.0.0.1:port")
except scrim.ScrimError:
    print(open("/proc/self/maps").read())
"""
    loaded = run(sys.executable, "-S", "-c", program, env={"PYTHONPATH": "site"}).decode()
    assert "site/scrim/libscrim-core.so" in loaded and "site/scrim/libscrim-offline.so" in loaded
    assert not [name for name in ("libav", "libGL", "libEGL", "libSDL", "libstdc++") if name in loaded]
    assert Path("site/scrim/py.typed").exists() and "wall" in Path("a.scrim").read_text()
    assert sorted(name.split("-")[0] for name in os.listdir("site")) == ["scrim", "scrim"]


def test_missing_libraries_are_named_as_debian_packages():
    done = pip_install(ROOT, machine_with("cglm"))
    assert done.returncode != 0 and "apt-get install libjansson-dev libcminpack-dev libmd-dev\n" in done.stdout
