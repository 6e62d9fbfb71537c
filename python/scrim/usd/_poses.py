"""Between matrices and poses. A matrix here is 4 by 4 and multiplies columns, so it is USD's transposed."""

import math

import numpy as np

from .._arrays import Array

IDENTITY = np.eye(4)


def turn(axis: int, degrees: float) -> Array:
    """By a whole number of right angles."""
    matrix, a, b = np.eye(4), (axis + 1) % 3, (axis + 2) % 3
    cosine, sine = round(math.cos(math.radians(degrees))), round(math.sin(math.radians(degrees)))
    matrix[a, a], matrix[a, b], matrix[b, a], matrix[b, b] = cosine, -sine, sine, cosine
    return matrix


def is_identity(matrix: Array) -> bool:
    return matrix is IDENTITY or bool(np.abs(matrix - IDENTITY).max() < 1e-9)


def _unit_axes(matrices: Array) -> tuple[Array, Array]:
    lengths = np.linalg.norm(matrices[:, :3, :3], axis=1)
    return matrices[:, :3, :3] / np.where(lengths > 0, lengths, 1)[:, None, :], lengths


def is_sheared(matrices: Array) -> bool:
    axes, _ = _unit_axes(matrices)
    return bool(np.abs(np.triu(axes.transpose(0, 2, 1) @ axes, 1)).max() > 1e-5)


def unsheared(matrices: Array) -> tuple[Array, Array]:
    """Two matrices without shear for each, whose product it is."""
    left, stretch, right = np.linalg.svd(matrices[:, :3, :3])
    outer, inner = matrices.copy(), np.tile(IDENTITY, (len(matrices), 1, 1))
    sign = np.sign(np.linalg.det(right))[:, None, None]
    outer[:, :3, :3], inner[:, :3, :3] = left * stretch[:, None, :] * sign, right * sign
    return outer, inner


def angles_of(rows: list[list[float]], before: list[float] | None) -> list[float]:
    """Of Ry·Rx·Rz, and of all the angles that make it, the nearest to those of the frame before."""
    level = math.hypot(rows[1][0], rows[1][1])
    pitch = math.degrees(math.atan2(-rows[1][2], level))
    if level > 1e-6:
        yaw, roll = math.degrees(math.atan2(rows[0][2], rows[2][2])), math.degrees(math.atan2(rows[1][0], rows[1][1]))
    else:  # yaw and roll turn about the same line
        roll = before[2] if before else 0
        yaw = math.degrees(math.atan2(-rows[2][0], rows[0][0])) + math.copysign(1, pitch) * roll
    if not before:
        return [pitch, yaw, roll]
    ways = (
        [angle + 360 * round((old - angle) / 360) for angle, old in zip(way, before, strict=True)]
        for way in ((pitch, yaw, roll), (180 - pitch, yaw + 180, roll + 180))
    )
    return min(ways, key=lambda way: math.dist(way, before))


def poses_of(matrices: Array) -> dict[str, Array]:
    """The fields of `transform` for successive matrices without shear."""
    axes, scale = _unit_axes(matrices)
    mirrored = np.linalg.det(axes) < -0.5
    axes[mirrored, :, 0] *= -1
    scale[mirrored, 0] *= -1
    for flat in np.flatnonzero((scale == 0).any(axis=1)):  # an axis of no length still needs a direction
        left, _, right = np.linalg.svd(axes[flat])
        axes[flat] = left * [1, 1, np.sign(np.linalg.det(left @ right))] @ right
    rotation: list[list[float]] = []
    for rows in axes.tolist():
        rotation.append(angles_of(rows, rotation[-1] if rotation else None))
    return {"position": matrices[:, :3, 3], "rotation": np.array(rotation), "scale": scale}
