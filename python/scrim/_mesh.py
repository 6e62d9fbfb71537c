"""Triangles."""

import ctypes
from dataclasses import dataclass
from typing import Any

from ._arrays import ArrayLike, Code, copy_from, pack, shaped

MEMBERS: list[tuple[str, Any]] = [
    ("vertex_count", ctypes.c_uint32),
    ("triangle_count", ctypes.c_uint32),
    *((name, ctypes.POINTER(ctypes.c_char)) for name in ("positions", "normals", "uvs", "triangles")),
]
_ARRAYS: dict[str, tuple[Code, int]] = {
    "positions": ("f", 3),
    "normals": ("f", 3),
    "uvs": ("f", 2),
    "triangles": ("I", 3),
}


@dataclass(eq=False)
class Mesh:
    """A model's triangles. Those that Scrim gives are an array each, of float32, and of uint32 for `triangles`."""

    positions: ArrayLike
    """(vertices, 3), in metres."""
    triangles: ArrayLike
    """(triangles, 3) numbers of vertices, counter-clockwise from the front."""
    normals: ArrayLike | None = None
    """(vertices, 3). Without them, Scrim works them out."""
    uvs: ArrayLike | None = None
    """(vertices, 2). (0, 0) is the top left corner of the picture, so Blender's or USD's v becomes 1 - v."""


def to_members(mesh: Mesh) -> dict[str, Any]:
    """The members of C's struct, whose pointers keep their arrays alive."""
    if not isinstance(mesh, Mesh):
        raise TypeError(f"expected a scrim.Mesh, not {type(mesh).__name__}")
    members: dict[str, Any] = {}
    counts = {}
    for name, (code, width) in _ARRAYS.items():
        if getattr(mesh, name) is not None or name in ("positions", "triangles"):
            packed, counts[name] = pack(name, getattr(mesh, name), code, (width,))
            members[name] = (ctypes.c_char * len(packed)).from_buffer_copy(packed)
            if name != "triangles" and counts[name] != counts["positions"]:
                raise ValueError(f"there are {counts['positions']} positions, but {counts[name]} {name}")
    return {**members, "vertex_count": counts["positions"], "triangle_count": counts["triangles"]}


def from_struct(found: Any) -> Mesh:
    arrays = {}
    for name, (code, width) in _ARRAYS.items():
        count = found.triangle_count if name == "triangles" else found.vertex_count
        if pointer := getattr(found, name):
            data = copy_from(ctypes.addressof(pointer.contents), 4 * width * count)
            arrays[name] = shaped(data, code, (count, width))
    return Mesh(**arrays)
