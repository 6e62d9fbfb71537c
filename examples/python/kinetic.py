"""A ceiling of LED tiles that moves as a wave.

python kinetic.py build ceiling.scrim
scrim play ceiling.scrim
python kinetic.py move 127.0.0.1:7400 SECONDS
"""

import sys
import time

import numpy as np

import scrim


def build(path: str) -> None:
    with scrim.create(path) as show:
        show.create("sky", {"solid": {"color": "#3080ff"}})
        show.create("eye", {"camera": {}, "transform": {"position": [0, 1.7, 12], "rotation": [10, 0, 0]}})
        for x, z in np.ndindex(8, 8):
            screen = {"kind": "led", "resolution": [32, 32], "size": [0.9, 0.9]}
            pose = {"position": [x - 3.5, 4, z - 3.5], "rotation": [90, 0, 0]}
            show.create(f"tile {x} {z}", {"screen": screen, "transform": pose})
        show.save()


def move(address: str, seconds: float) -> None:
    """The stream is transient, so the tiles go back when it ends."""
    with scrim.connect(address) as link:
        tiles = link.ids(having="screen")
        rest = link.transforms(tiles)
        distances = np.hypot(rest[:, 0, 0], rest[:, 0, 2])
        start = time.monotonic()
        while (now := time.monotonic() - start) < seconds:
            poses = rest.copy()
            poses[:, 0, 1] += 0.5 * np.sin(distances - 2 * now)
            if link.update():
                link.stream_transforms(tiles, poses)
            time.sleep(1 / 60)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["build", path]:
            build(path)
        case ["move", address, seconds]:
            move(address, float(seconds))
        case _:
            sys.exit(__doc__)
