"""The process that PhysX runs in. In its folder it reads `setup` and writes `bake`; its standard error is `log`.

On standard output it says, in a line of JSON each, how many frames are `done`, and last its `notes` or an `error`.
"""

import json
import os
import pickle
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .._errors import ScrimError
from ..usd._report import Notes
from ._format import header, weigh
from ._paths import entity_named_in
from ._setup import Setup


def _keep_to_itself() -> None:
    """Left alone, NVIDIA's libraries start any program called `hub`, open the GPU, and write to the home folder."""
    os.environ.update(
        OMNICLIENT_HUB_MODE="disabled", OMNI_TELEMETRY_DISABLE_ANONYMOUS_DATA="1", CUDA_VISIBLE_DEVICES=""
    )
    os.environ.update(dict.fromkeys(("HOME", "XDG_CACHE_HOME", "WARP_CACHE_PATH", "TMPDIR"), os.getcwd()))


def _bake(setup: Setup, say: Callable[..., None]) -> list[str]:
    from ._simulation import Simulation  # NVIDIA's libraries read the environment as they load

    notes, frames = Notes(), setup.end - setup.start
    simulation = Simulation(setup, notes)
    with open("bake", "wb") as file:
        file.write(header(frames, len(setup.bodies), len(setup.ties), setup.fps, setup.digest))
        for done, frame in enumerate(simulation.frames()):
            file.write(bytes(frame))
            weigh(file.tell())
            say(done=done)
    for complaint in re.findall(r"^\[Error\] (?:\[.*?\] )?(.*)", Path("log").read_text(errors="replace"), re.MULTILINE):
        notes.add(entity_named_in(setup, complaint) or "show", f"PhysX says: {complaint}")
    return notes.sentences()


def main() -> None:
    with os.fdopen(os.dup(1), "w") as messages:
        os.dup2(2, 1)

        def say(**message: Any) -> None:
            print(json.dumps(message), file=messages, flush=True)

        _keep_to_itself()
        try:
            say(notes=_bake(pickle.loads(Path("setup").read_bytes()), say))
        except ScrimError as error:
            say(error=str(error))
    os._exit(0)  # there is nothing that PhysX need take apart


if __name__ == "__main__":
    main()
