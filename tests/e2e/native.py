"""Building programs and plugins against an installed Scrim, as its users do."""

import os
import re
import shlex
import subprocess
from pathlib import Path

from kit import ROOT, SCRIM

EXAMPLES = ROOT / "examples/c"
BUILD = Path(SCRIM).parent
STRICT = ["-Wall", "-Wextra", "-Wno-missing-field-initializers", "-pedantic", "-Werror"]


def run(*command, **options):
    """Returns what a command that must succeed writes to standard output."""
    done = subprocess.run(list(map(str, command)), capture_output=True, timeout=120, check=False, **options)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


class Installation:
    """The build that is under test, installed in `prefix`."""

    def __init__(self, prefix):
        run("cmake", "--install", BUILD, "--prefix", prefix)
        self.prefix = prefix
        self.libraries = next(prefix.rglob("pkgconfig")).parent
        sanitizers = re.search(r"^SCRIM_SANITIZE:STRING=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)[1]
        self.flags = [*STRICT, *[f"-fsanitize={sanitizers}"] * bool(sanitizers)]

    def pkg_config(self, *arguments):
        environment = {**os.environ, "PKG_CONFIG_LIBDIR": str(self.libraries / "pkgconfig")}
        return shlex.split(run("pkg-config", *arguments, env=environment).decode())

    def program(self, source, package, compiler="cc -std=c11"):
        made = self.prefix / Path(source).stem
        linking = [*self.pkg_config("--cflags", "--libs", package), f"-Wl,-rpath,{self.libraries}"]
        run(*compiler.split(), *self.flags, source, *linking, "-o", made)
        return made

    def plugin(self, source, folder=None):
        made = (folder or self.prefix) / f"{Path(source).stem}.so"
        building = ["-std=c11", "-shared", "-fPIC", "-fvisibility=hidden", *self.pkg_config("--cflags", "scrim-core")]
        run("cc", *self.flags, *building, source, "-o", made)
        return made
