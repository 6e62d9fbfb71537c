"""One headless Blender that has the add-on's zip installed, and runs the Python that a test gives it."""

import json
import os
import select
import subprocess
import sys
import textwrap
from pathlib import Path

from kit import ROOT


class Blender:
    def __init__(self, folder):
        archive = folder / "scrim_blender.zip"
        subprocess.run([sys.executable, ROOT / "blender/make_zip.py", archive], check=True)
        self.log = folder / "log"
        reading, writing = os.pipe()
        script = Path(__file__).with_name("blender_inside.py")
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [
                    "blender",
                    "-b",
                    "--factory-startup",
                    "-noaudio",
                    "-t",
                    "2",
                    "-P",
                    script,
                    "--",
                    archive,
                    str(writing),
                ],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=[writing],
                env={"PATH": "/usr/bin:/bin", "HOME": folder, "TMPDIR": folder},
                text=True,
            )
        os.close(writing)
        self.answers = os.fdopen(reading)

    def __call__(self, code):
        """Returns the value of the last line, if that is an expression."""
        print(json.dumps(textwrap.dedent(code)), file=self.process.stdin, flush=True)
        assert select.select([self.answers], [], [], 180)[0], self.log.read_text()
        line = self.answers.readline()
        assert line, self.log.read_text()
        answer = json.loads(line)
        assert "error" not in answer, answer["error"] + self.log.read_text()[-3000:]
        return answer["value"]

    def edit(self, code=""):
        """Runs it, and returns the panel's problems once the show is up to date."""
        return self(f"{textwrap.dedent(code)}\nsettle()")

    def close(self):
        self.process.kill()
        self.process.communicate()
        self.answers.close()
