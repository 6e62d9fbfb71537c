"""Rigid poses, many at a time. A pose is a 4 by 4 matrix that multiplies columns; a turn is a quaternion x, y, z, w."""

import numpy as np

from .._arrays import Array


def lengths(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=-1)))


def units(vectors: Array) -> Array:
    """What has no length stays zero."""
    return np.asarray(vectors / np.maximum(lengths(vectors), 1e-30)[..., None])


def crossing(vectors: Array) -> Array:
    """The matrices that take the cross product with them."""
    made = np.zeros((*vectors.shape, 3))
    made[..., [2, 0, 1], [1, 2, 0]] = vectors
    return made - made.swapaxes(-1, -2)


def times(matrices: Array, vectors: Array) -> Array:
    return np.asarray((matrices @ vectors[..., None])[..., 0])


def carried(poses: Array, points: Array) -> Array:
    return np.asarray(times(poses[..., :3, :3], points) + poses[..., :3, 3])


def poses_at(positions: Array, turns: Array) -> Array:
    turns = units(turns)
    cross, made = crossing(turns[:, :3]), np.tile(np.eye(4), (len(turns), 1, 1))
    made[:, :3, :3] += 2 * (turns[:, 3, None, None] * cross + cross @ cross)
    made[:, :3, 3] = positions
    return made


def turns_of(poses: Array) -> Array:
    """With w at least 0."""
    r = poses[:, :3, :3]
    trace = np.trace(r, axis1=1, axis2=2)
    # Each row is the quaternion times four of one of its parts. The row of the greatest part is the most exact.
    rows = np.empty((len(r), 4, 4))
    rows[:, :3, :3] = r + r.swapaxes(1, 2) + (1 - trace)[:, None, None] * np.eye(3)
    rows[:, 3, :3] = rows[:, :3, 3] = (r - r.swapaxes(1, 2))[:, [2, 0, 1], [1, 2, 0]]
    rows[:, 3, 3] = 1 + trace
    turns = units(rows[np.arange(len(r)), rows.diagonal(axis1=1, axis2=2).argmax(axis=1)])
    return np.where(turns[:, 3:] < 0, -turns, turns)


def spins_between(first: Array, second: Array) -> Array:
    """The shortest rotation from each pose to the other, as its axis times its radians."""
    turns = turns_of(second[:, :3, :3] @ first[:, :3, :3].swapaxes(1, 2))
    return np.asarray(units(turns[:, :3]) * 2 * np.arctan2(lengths(turns[:, :3]), turns[:, 3])[:, None])


def between(first: Array, second: Array, amount: float) -> Array:
    spins = spins_between(first, second)
    half = lengths(spins)[:, None] * amount / 2
    positions = first[:, :3, 3] + (second[:, :3, 3] - first[:, :3, 3]) * amount
    made = poses_at(positions, np.hstack([units(spins) * np.sin(half), np.cos(half)]))
    made[:, :3, :3] = made[:, :3, :3] @ first[:, :3, :3]
    return made
