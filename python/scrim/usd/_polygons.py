"""Cutting faces into triangles."""

import numpy as np

from .._arrays import Array


def _cross(a: list[float], b: list[float], c: list[float]) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _is_ear(flat: list[list[float]], ear: tuple[int, int, int], hollows: set[int]) -> bool:
    a, b, c = (flat[corner] for corner in ear)
    others = (flat[corner] for corner in hollows if flat[corner] not in (a, b, c))
    return not any(_cross(a, b, p) >= 0 and _cross(b, c, p) >= 0 and _cross(c, a, p) >= 0 for p in others)


def _clip_ears(points: Array, normal: Array) -> list[tuple[int, int, int]]:
    """A face may touch itself, as one does that is cut open to go around a hole."""
    axis = int(np.abs(normal).argmax())
    across = [(axis + 1) % 3, (axis + 2) % 3]
    flat = points[:, across if normal[axis] > 0 else across[::-1]].tolist()
    left, triangles, at, tried = list(range(len(flat))), [], 0, 0

    def around(place: int) -> tuple[int, int, int]:
        return left[(place - 1) % len(left)], left[place % len(left)], left[(place + 1) % len(left)]

    def is_hollow(place: int) -> bool:
        return _cross(*(flat[corner] for corner in around(place))) <= 0

    hollows = {corner for corner in left if is_hollow(corner)}
    while len(left) > 2:
        at %= len(left)
        ear = around(at)
        # Only a face that crosses itself, or has no area left, has no ear.
        if tried > len(left) or (ear[1] not in hollows and _is_ear(flat, ear, hollows)):
            triangles.append(ear)
            hollows.discard(left.pop(at))
            for place in (at - 1, at):
                (hollows.add if is_hollow(place) else hollows.discard)(left[place % len(left)])
            tried = 0
        else:
            tried += 1
        at += 1
    return triangles


def triangulate(corners: Array, counts: Array) -> tuple[Array, Array]:
    """Takes the position of each corner, face after face. Gives triangles of corners, and each face's normal."""
    firsts = np.cumsum(counts) - counts
    triangles, normals = [np.zeros((0, 3), int)], np.zeros((len(counts), 3))
    for count in np.unique(counts[counts > 2]):
        faces = np.flatnonzero(counts == count)
        points = corners[firsts[faces, None] + np.arange(count)]
        points = points - points[:, :1]
        following = np.roll(points, -1, axis=1)
        normals[faces] = np.cross(points, following).sum(axis=1)
        edges = following - points
        bends = np.einsum("fck,fk->fc", np.cross(edges, np.roll(edges, -1, axis=1)), normals[faces])
        convex = (bends > 0).all(axis=1) | (count == 3)
        fan = np.stack([np.zeros(count - 2, int), np.arange(1, count - 1), np.arange(2, count)], axis=1)
        triangles.append((firsts[faces[convex], None, None] + fan).reshape(-1, 3))
        for face, outline in zip(faces[~convex], points[~convex], strict=True):
            triangles.append(firsts[face] + np.array(_clip_ears(outline, normals[face])))
    found = np.concatenate(triangles)
    return found[np.argsort(found.min(axis=1), kind="stable")], normals
