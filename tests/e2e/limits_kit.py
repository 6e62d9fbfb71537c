"""Running scrim under caps on memory and processor time, so that a limit which does not hold fails its test."""

import re
import resource
import subprocess
from pathlib import Path

from kit import SCRIM, Player, wait_for, with_backend, write_show

MIB = 1 << 20


def caps(megabytes):
    def apply():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * MIB, resource.RLIM_INFINITY))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
        resource.setrlimit(resource.RLIMIT_STACK, (8 * MIB, 8 * MIB))  # which each thread's stack is charged at

    return apply


def run_capped(*arguments, expect=1, megabytes=400):
    """What the command said. Threads are few, so that the cap means the same on any machine."""
    threads = ["--threads", "2"] * (arguments[0] in ("play", "render"))
    command = [SCRIM, *with_backend([*arguments, *threads])]
    done = subprocess.run(command, capture_output=True, timeout=300, check=False, preexec_fn=caps(megabytes))
    said = done.stderr.decode()
    assert done.returncode == expect, f"exit status {done.returncode}: {said}"
    return said


class CappedShow(Player):
    """A red show that is playing, with only so much more memory than it has at the start."""

    def __init__(self, spare_megabytes=400):
        entities = {"show": {"timeline": {"fps": 25, "end": "loop"}}, "red": {"solid": {"color": "#ff0000"}}}
        super().__init__(write_show(entities), paused=False)
        self.before = self.get("entities")
        used = int(re.search(r"VmData:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) << 10
        resource.prlimit(self.process.pid, resource.RLIMIT_DATA, (used + spare_megabytes * MIB,) * 2)
        resource.prlimit(self.process.pid, resource.RLIMIT_CPU, (60, 60))

    def assert_plays_on(self):
        presented = self.get("status")["presented"]
        wait_for(lambda: self.get("status")["presented"] > presented)
        assert self.where()[0] == "playing"

    def refusal(self, body, query="", code=400):
        """Why a patch is refused, having seen that it changed nothing."""
        got, reply = self.request("PATCH", f"entities{query}", body)
        assert got == code, reply
        assert self.get("entities") == self.before
        self.assert_plays_on()
        return reply["error"]
