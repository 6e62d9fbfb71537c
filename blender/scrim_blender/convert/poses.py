"""Blender has z up, and its -y faces the audience. The stage has y up, and its +z does."""

import math
from typing import Any, TypeAlias

import numpy as np

Matrix: TypeAlias = Any
"""A NumPy array, 4 by 4."""

AXES = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])
_SHEAR = 1e-5
_FLAT = 1e-9


def to_stage(world: Any, metres: float, *, camera: bool) -> Matrix:
    """An object's own axes are converted like its mesh. A camera's are not: it looks down its -z in both programs."""
    matrix = AXES @ np.array(world, float)
    matrix[:3, 3] *= metres
    return matrix if camera else matrix @ AXES.T


def camera_from_stage(world: Matrix, metres: float) -> Matrix:
    matrix = AXES.T @ rigid(world)
    matrix[:3, 3] /= metres
    return matrix


def is_flat(matrix: Matrix) -> bool:
    """Whether a scale of zero has left it without an inverse."""
    return bool(np.linalg.svd(matrix[:3, :3], compute_uv=False)[-1] < _FLAT)


def even_scale(matrix: Matrix) -> float | None:
    """Its scale, if that is positive and the same along every axis."""
    scale = float(np.cbrt(np.linalg.det(matrix[:3, :3])))
    is_even = scale > _FLAT and np.allclose(matrix[:3, :3].T @ matrix[:3, :3] / scale**2, np.eye(3), atol=_SHEAR)
    return scale if is_even else None


def rigid(matrix: Matrix) -> Matrix:
    """Without scale or shear, and with its z axis pointing the same way."""
    back = matrix[:3, 2] / np.linalg.norm(matrix[:3, 2])
    right = np.cross(matrix[:3, 1], back)
    right /= np.linalg.norm(right)
    result = matrix.copy()
    result[:3, :3] = np.column_stack([right, np.cross(back, right), back])
    return result


def compose(position: list[float], rotation: list[float], scale: list[float]) -> Matrix:
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(rotation)), np.cos(np.radians(rotation))
    yaw = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    pitch = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    roll = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = yaw @ pitch @ roll * scale, position
    return matrix


def tidy(numbers: Any, digits: int = 6) -> list[float]:
    """So that a show file reads 0.1, and not 0.10000000149 or -0."""
    return [round(float(number), digits) + 0.0 for number in numbers]


def _fields(position: Any, turn: Any, scale: Any) -> dict[str, Any]:
    level = math.hypot(turn[1, 0], turn[1, 1])
    roll = math.atan2(turn[1, 0], turn[1, 1]) if level > 1e-6 else 0  # straight up or down, yaw and roll are one turn
    right = turn[:, 0] * math.cos(roll) - turn[:, 1] * math.sin(roll)
    angles = math.atan2(-turn[1, 2], level), math.atan2(-right[2], right[0]), roll
    return {
        "transform/position": tidy(position),
        "transform/rotation": tidy(np.degrees(angles), 4),
        "transform/scale": [float(f"{each:.7g}") for each in scale],
    }


def decompose(matrix: Matrix) -> list[dict[str, Any]]:
    """The fields of one `transform`; or if it shears, which no single pose can, of a parent's and then its child's."""
    position, linear = matrix[:3, 3], matrix[:3, :3]
    scale = np.linalg.norm(linear, axis=0)
    if scale.min() > _FLAT:
        scale[0] *= math.copysign(1, np.linalg.det(linear))
        turn = linear / scale
        if np.abs(turn.T @ turn - np.eye(3)).max() < _SHEAR:
            return [_fields(position, turn, scale)]
    outer, scale, inner = np.linalg.svd(linear)
    for axis in (outer[:, 2] if np.linalg.det(outer) < 0 else None, inner[2] if np.linalg.det(inner) < 0 else None):
        if axis is not None:
            axis *= -1
            scale[2] *= -1
    return [_fields(position, outer, scale), _fields((0, 0, 0), inner, (1, 1, 1))]
