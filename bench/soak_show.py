"""The soak's show: a little of everything, at a size that leaves the machine free."""

import json
import subprocess
from pathlib import Path
from typing import Any

SIZE = [320, 180]
FPS = 25
CLIP_SECONDS = 2
CUES = 4
SCENE_FRAMES = 50

STAGE = {
    "show": {"timeline": {"fps": FPS, "end": "loop"}, "templates": {"files": ["templates.json"]}},
    "wall": {"screen": {"resolution": SIZE}},
    "main": {"output": {"screen": "wall", "kind": "virtual"}},
    "pin": {"surface": {"output": "main", "corners": [[0.1, 0], [1, 0], [1, 1], [0, 1]], "edges": [0.2, 0, 0, 0]}},
    "beam": {"projector": {"resolution": [160, 90]}, "transform": {"position": [0, 0, 6]}},
    "thrown": {"output": {"projector": "beam", "kind": "virtual"}},
    "eye": {"camera": {"resolution": [160, 90]}, "transform": {"position": [0, 2, 9]}},
    "crate": {"prop": {}, "body": {}, "transform": {"position": [1, 3, 1]}},
    "rope": {"cable": {"body": "crate"}, "transform": {"position": [0, 4, 1]}},
}
THROUGHOUT = {
    "title": {"text": {"text": "Soak", "size": 24}, "layer": {"track": 2, "duration": CUES * SCENE_FRAMES}},
    "feed": {
        "image": {},
        "picture": {},
        "layer": {"track": 3, "duration": CUES * SCENE_FRAMES},
        "transform": {"scale": [0.2, 0.2]},
    },
    "follow": {"when.parked": {}, "wait": {"seconds": 0.5}, "do.go": {}},
    "sting": {"when.osc": {"address": "/desk/sting"}, "do.spawn": {"template": "sting"}},
}
TEMPLATES = {"sting": {"clip": {"media": "film.mp4"}, "layer": {"track": 4}, "transform": {"scale": [0.3, 0.3]}}}


def scene(n: int) -> dict[str, Any]:
    start = n * SCENE_FRAMES
    return {
        f"film {n}": {
            "clip": {"media": "film.mp4", "end": ("loop", "pingpong")[n % 2]},
            "layer": {"start": start, "duration": SCENE_FRAMES},
            "chain": {"nodes": [f"effect {n}"]},
            "keys": {"transform/rotation/z": [[0, 0], [SCENE_FRAMES, 10]]},
        },
        f"effect {n}": ({"fx.blur": {"radius": 2}}, {"fx.invert": {}})[n % 2],
        f"cue {n}": {"cue": {"number": str(n + 1), "frame": start, "fade": 5}},
        f"break {n}": {"break": {"frame": start + SCENE_FRAMES // 2, "fade": 5}},
    }


def make_show(folder: Path) -> Path:
    folder.mkdir(parents=True)
    sources = f"-f lavfi -i testsrc2=size={SIZE[0]}x{SIZE[1]}:rate={FPS} -f lavfi -i sine -t {CLIP_SECONDS}"
    encoding = "-c:v libx264 -preset ultrafast -g 10 -pix_fmt yuv420p film.mp4"
    subprocess.run(f"ffmpeg -nostdin -v error {sources} {encoding}".split(), cwd=folder, check=True)
    entities = STAGE | THROUGHOUT | {name: each for n in range(CUES) for name, each in scene(n).items()}
    (folder / "templates.json").write_text(json.dumps({"scrim": 1, "templates": TEMPLATES}))
    show = folder / "soak.scrim"
    show.write_text(json.dumps({"scrim": 1, "entities": entities}))
    return show
