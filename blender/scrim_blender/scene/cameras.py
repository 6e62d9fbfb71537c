"""Giving a camera the pose and lens of its projector."""

import json
from dataclasses import asdict
from typing import Any

import mathutils

from ..convert import lenses, poses
from ..items import Pull, Values

_PROPERTY = "_scrim_pull"


def last_pull(camera: Any) -> Pull | None:
    try:
        return Pull(**json.loads(camera[_PROPERTY]))
    except (KeyError, TypeError, ValueError):
        return None


def record_pull(camera: Any, pull: Pull) -> None:
    camera[_PROPERTY] = json.dumps(asdict(pull))


def write(camera: Any, scene: Any, metres: float, world: poses.Matrix, lens: Values | None) -> None:
    """It keeps its parent and its scale. A lens that it shares becomes its own, so that no other projector changes."""
    size = mathutils.Matrix.Diagonal([*map(abs, camera.matrix_world.to_scale()), 1])
    camera.matrix_world = mathutils.Matrix(poses.camera_from_stage(world, metres).tolist()) @ size
    if lens:
        if camera.data.users > 1 or camera.data.library:
            camera.data = camera.data.copy()
        lenses.write(camera.data, scene, metres, lens)
