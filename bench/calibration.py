"""Calibrates 200 seeded projectors from 12 noisy points each, beside OpenCV's calibrateCamera."""

import json
import time
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from measure import BUILD, is_quick, print_table, verdict
from player import playing

Floats = NDArray[np.float64]

SIZE = np.array([1920, 1080])
POINTS = 12
NOISE_PIXELS = 0.5
TO_OPENCV = np.diag([1.0, -1, -1])  # its cameras look down +z, with y down


@dataclass(frozen=True)
class Rig:
    """In OpenCV's terms, so that one formula, which is not Scrim's, judges both solvers."""

    rotation: Floats
    translation: Floats
    matrix: Floats
    distortion: Floats

    def project(self, world: Floats) -> Floats:
        pixels = cv2.projectPoints(world, self.rotation, self.translation, self.matrix, self.distortion)[0]
        return np.asarray(pixels, float).reshape(-1, 2)


def rig_of(pose: dict[str, Any], lens: dict[str, Any]) -> Rig:
    pitch, yaw, roll = (cv2.Rodrigues(axis)[0] for axis in np.diag(np.radians(pose["rotation"])))
    turn = TO_OPENCV @ (yaw @ pitch @ roll).T
    focal, centre = lens["throw"] * SIZE[0], SIZE * (0.5 + np.array([-1, 1]) * lens["shift"])
    matrix = np.array([[focal, 0, centre[0]], [0, focal, centre[1]], [0, 0, 1]])
    return Rig(cv2.Rodrigues(turn)[0], -turn @ pose["position"], matrix, np.array([*lens["distortion"], 0, 0, 0]))


def random_rig(random: np.random.Generator, number: int) -> Rig:
    """Of every four, one stands upright, one hangs from the ceiling, and two are on their sides."""
    rotation = random.uniform([-40, -180, -5], [40, 180, 5]) + [0, 0, 90 * number]
    lens = {
        "throw": random.uniform(0.8, 2.5),
        "shift": random.uniform([-0.15, -0.5], [0.15, 0.5]),
        "distortion": random.uniform([-0.1, -0.03], [0.1, 0.03]),
    }
    return rig_of({"position": random.uniform(-10, 10, 3), "rotation": rotation}, lens)


def lit_points(random: np.random.Generator, truth: Rig, count: int) -> Floats:
    """Anywhere in the beam, from 6 to 10 metres away."""
    pixels = random.uniform(0.03, 0.97, (count, 2)) * SIZE
    rays = np.c_[pixels, np.ones(count)] @ np.linalg.inv(truth.matrix).T
    world = (rays * random.uniform(6, 10, (count, 1)) - truth.translation) @ cv2.Rodrigues(truth.rotation)[0]
    return np.asarray(world, np.float32).astype(float)


def solve_with_opencv(world: Floats, pixels: Floats, truth: Rig) -> Rig:
    """Its first guess is the true throw and shift. It wants the centre on the picture, so that has a margin."""
    margin = np.array([[0, 0, 1000], [0, 0, 1000], [0, 0, 0]])
    flags = cv2.CALIB_USE_INTRINSIC_GUESS | cv2.CALIB_FIX_ASPECT_RATIO | cv2.CALIB_ZERO_TANGENT_DIST | cv2.CALIB_FIX_K3
    _, matrix, distortion, rotations, translations = cv2.calibrateCamera(
        [world.astype(np.float32)],
        [(pixels + 1000).astype(np.float32)],
        (SIZE + 2000).tolist(),
        truth.matrix + margin,
        np.zeros(5),
        flags=flags,
    )
    return Rig(rotations[0], translations[0], matrix - margin, distortion)


def main() -> None:
    count = 20 if is_quick(__doc__) else 200
    show = BUILD / "bench/calibration/show.scrim"
    show.parent.mkdir(parents=True, exist_ok=True)
    show.write_text(json.dumps({"scrim": 1, "entities": {}}))
    ours: list[float] = []
    theirs: list[float] = []
    seconds = []
    with playing(show) as player:
        for number in range(count):
            random = np.random.default_rng(number)
            truth = random_rig(random, number)
            world, unseen = lit_points(random, truth, POINTS), lit_points(random, truth, 200)
            pixels = truth.project(world) + random.normal(0, NOISE_PIXELS, (POINTS, 2))
            points = [{"world": w, "pixel": p} for w, p in zip(world.tolist(), pixels.tolist(), strict=True)]

            player.call("PATCH", "entities", {f"p{number}": {"projector": {"points": points}}})
            start = time.perf_counter()
            player.call("POST", "edit/calibrate", {"id": f"p{number}"})
            seconds.append(time.perf_counter() - start)
            solved = player.call("GET", "entities")[f"p{number}"]
            player.call("POST", "edit/delete", {"ids": [f"p{number}"]})

            found = rig_of(solved["transform"], solved["projector"]), solve_with_opencv(world, pixels, truth)
            for errors, rig in zip((ours, theirs), found, strict=True):
                errors.append(np.linalg.norm(rig.project(unseen) - truth.project(unseen), axis=1).mean())

    ratio = float(np.median(ours) / np.median(theirs))
    print_table(
        [f"{count} rigs, mean error on unseen points", "Result", "Target", ""],
        [
            *(
                [name, f"median {np.median(errors):.3f} px, worst {max(errors):.2f} px", "", ""]
                for name, errors in (("Scrim, with no first guess", ours), (f"OpenCV {cv2.__version__}", theirs))
            ),
            ["Scrim's median over OpenCV's", f"{ratio:.3f}", "at most 1.05", verdict(ratio <= 1.05)],
            [
                "A solve, through HTTP and the journal",
                f"median {1000 * np.median(seconds):.1f} ms, worst {1000 * max(seconds):.1f} ms",
                "under 50 ms",
                verdict(max(seconds) < 0.05),
            ],
        ],
    )


if __name__ == "__main__":
    main()
