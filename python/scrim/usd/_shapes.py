"""Between USD's primitives and a `model`."""

import math
from typing import Any

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom

from .._arrays import Array
from .._mesh import Mesh
from ._meshes import FARTHEST_METRES
from ._motion import span_of, tidy
from ._poses import IDENTITY, turn
from ._report import Notes, UnusableError

_SIZES = {
    "Cube": ("size",),
    "Sphere": ("radius",),
    "Plane": ("width", "length"),
    "Cone": ("height", "radius"),
    "Cylinder": ("height", "radius"),
    "Capsule": ("height", "radius"),
    "Cylinder_1": ("height", "radiusTop", "radiusBottom"),
    "Capsule_1": ("height", "radiusTop", "radiusBottom"),
}
SHAPE_TYPES = frozenset(_SIZES)
_AROUND = 64


def turn_of(prim: Usd.Prim) -> Array:
    """Takes Scrim's shape, which faces z or is round about y, to the prim's axis."""
    kind = prim.GetTypeName()
    if kind not in _SIZES or kind in ("Cube", "Sphere"):
        return IDENTITY
    turns = {"X": turn(1, 90), "Y": turn(0, -90)} if kind == "Plane" else {"X": turn(2, -90), "Z": turn(0, 90)}
    return turns.get(prim.GetAttribute("axis").Get(), IDENTITY)


def _turned(outline: list[tuple[float, float]]) -> Mesh:
    """Takes radii and heights, from the top. The picture is wrapped around it as around Scrim's own shapes."""
    radii, heights = np.array(outline).T
    way = np.concatenate([[0], np.cumsum(np.hypot(np.diff(radii), np.diff(heights)))])
    u = np.linspace(0, 1, _AROUND + 1)
    x, z = -np.outer(radii, np.sin(2 * np.pi * (u % 1))), -np.outer(radii, np.cos(2 * np.pi * (u % 1)))
    positions = np.stack(np.broadcast_arrays(x, heights[:, None], z), axis=2).reshape(-1, 3)
    uvs = np.stack(np.broadcast_arrays(u, (way / way[-1])[:, None]), axis=2).reshape(-1, 2)
    tops = (np.arange(len(outline) - 1)[:, None] * len(u) + np.arange(_AROUND)).reshape(-1, 1, 1)
    triangles = (tops + [[0, len(u), len(u) + 1], [0, len(u) + 1, 1]]).reshape(-1, 3)
    corners = positions[triangles]
    solid = (corners != np.roll(corners, 1, axis=1)).any(axis=2).all(axis=1)
    return Mesh(positions, triangles[solid], uvs=uvs)


def _tapered(kind: str, height: float, top: float, bottom: float) -> Mesh:
    if kind != "Capsule":  # the rims are doubled, which keeps them sharp
        rims = [(top, height / 2)] * 2 + [(bottom, -height / 2)] * 2
        return _turned([(0, height / 2), *rims, (0, -height / 2)])
    touching = math.acos(min(max((bottom - top) / max(height, 1e-12), -1), 1))
    ends = ((top, height / 2, np.linspace(0, touching, 17)), (bottom, -height / 2, np.linspace(touching, np.pi, 17)))
    return _turned([(r * round(math.sin(a), 12), y + r * math.cos(a)) for r, y, angles in ends for a in angles])


def read_shape(prim: Usd.Prim, time: float, metres: float, stretch: Array, notes: Notes) -> dict[str, Any] | Mesh:
    """The fields of a `model`, or a mesh for what Scrim has no shape for. `stretch` scales it before it is turned."""
    attributes = [prim.GetAttribute(name) for name in _SIZES[prim.GetTypeName()]]
    if span_of(attributes):
        notes.add(prim, "a size that changes is left as it starts")
    sizes = [abs(each.Get(time) or 0) * metres for each in attributes]
    if not all(size < FARTHEST_METRES / 2 for size in sizes) or not any(sizes):
        raise UnusableError("left out, since its size is 0, is not finite or is over 500 km")
    kind = prim.GetTypeName().removesuffix("_1")
    if kind == "Cube":
        shape, size = "box", sizes * 3
    elif kind == "Sphere":
        shape, size = "sphere", [2 * sizes[0]] * 3
    elif kind == "Plane":
        shape, size = "plane", [*sizes, 1]
    elif kind != "Cone" and sizes[1] == sizes[-1]:
        width = 2 * sizes[1]
        shape, size = kind.lower(), [width, sizes[0] + width * (kind == "Capsule"), width]
    else:
        mesh = _tapered(kind, sizes[0], 0 if kind == "Cone" else sizes[1], sizes[-1])
        return Mesh(mesh.positions * stretch, mesh.triangles, uvs=mesh.uvs)
    return {"shape": shape, "size": tidy(size * stretch)}


def write_shape(stage: Usd.Stage, path: Sdf.Path, model: dict[str, Any], metres: float) -> Usd.Prim | None:
    """None for a flattened capsule, which USD has no primitive for."""
    shape, (x, y, z) = model["shape"], (length / metres for length in model["size"])
    if shape == "capsule" and not x == z <= y:
        return None
    kind, attributes, scale = {
        "box": ("Cube", {"size": x}, (1, y / x, z / x)),
        "sphere": ("Sphere", {"radius": x / 2}, (1, y / x, z / x)),
        "cylinder": ("Cylinder", {"radius": x / 2, "height": y, "axis": "Y"}, (1, 1, z / x)),
        "capsule": ("Capsule", {"radius": x / 2, "height": y - x, "axis": "Y"}, (1, 1, 1)),
        "plane": ("Plane", {"width": x, "length": y, "axis": "Z"}, (1, 1, 1)),
    }[shape]
    made = UsdGeom.Boundable(stage.DefinePrim(path, kind))
    for name, value in attributes.items():
        made.GetPrim().GetAttribute(name).Set(value)
    if scale != (1, 1, 1):
        made.AddScaleOp(UsdGeom.XformOp.PrecisionDouble).Set(Gf.Vec3d(*scale))
    made.CreateExtentAttr(UsdGeom.Boundable.ComputeExtentFromPlugins(made, Usd.TimeCode.Default()))
    return made.GetPrim()
