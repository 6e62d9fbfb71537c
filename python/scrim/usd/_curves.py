"""Between BasisCurves and a `curve`."""

from typing import Any

import numpy as np
from pxr import Sdf, Usd, UsdGeom, Vt

from .._arrays import Array
from ._meshes import array_of, points_of
from ._motion import tidy
from ._report import Notes, UnusableError

_STEPS = 12
_WIDTH_METRES = 0.02
# How far each segment's four points lie from the last one's, and their weights for t³, t², t and 1.
_BASES = {
    "bezier": (3, np.array([[-1, 3, -3, 1], [3, -6, 3, 0], [-3, 3, 0, 0], [1, 0, 0, 0]])),
    "bspline": (1, np.array([[-1, 3, -3, 1], [3, -6, 3, 0], [-3, 0, 3, 0], [1, 4, 1, 0]]) / 6),
}
_BENDS = "a smooth curve has the same points, but USD and Scrim bend a little differently between uneven ones"


def _traced(points: Array, basis: str, wrap: str) -> Array:
    stride, weights = _BASES[basis]
    if wrap == "periodic":
        points = np.concatenate([points, points[: 4 - stride]])
    elif wrap == "pinned" and basis == "bspline":
        points = np.concatenate([[2 * points[0] - points[1]], points, [2 * points[-1] - points[-2]]])
    if len(points) < 4 or (len(points) - 4) % stride:
        raise UnusableError(f"left out, since a {basis} curve has the wrong number of points")
    segments = points[np.arange(0, len(points) - 3, stride)[:, None] + np.arange(4)]
    along = np.vander(np.linspace(0, 1, _STEPS + 1), 4) @ weights @ segments
    traced: Array = along[:, :-1].reshape(-1, 3)
    return traced if wrap == "periodic" else np.concatenate([traced, along[-1:, -1]])


def read_curves(prim: Usd.Prim, time: float, metres: float, notes: Notes) -> list[dict[str, Any]]:
    source, points = UsdGeom.BasisCurves(prim), points_of(prim, time, metres, notes)
    counts = array_of(source.GetCurveVertexCountsAttr(), time, int)
    if not len(counts) or (counts < 2).any() or counts.sum() != len(points):
        raise UnusableError("left out, since curveVertexCounts does not divide its points into curves")
    smooth, basis, wrap = source.GetTypeAttr().Get() == "cubic", source.GetBasisAttr().Get(), source.GetWrapAttr().Get()
    lines = np.split(points, np.cumsum(counts)[:-1])
    if smooth and basis in _BASES:
        notes.add(prim, f"a Bézier or B-spline curve becomes a smooth one through {_STEPS} points of each segment")
        lines = [_traced(line, basis, wrap) for line in lines]
    elif smooth:
        notes.add(prim, _BENDS)
        lines = [line[1:-1] if wrap == "nonperiodic" and len(line) > 3 else line for line in lines]
    return [{"points": tidy(line), "smooth": smooth, "closed": wrap == "periodic"} for line in lines]


def write_curve(stage: Usd.Stage, path: Sdf.Path, curve: dict[str, Any], metres: float, notes: Notes) -> Usd.Prim:
    points = (np.array(curve["points"]) / metres).astype(np.float32)
    made, bends = UsdGeom.BasisCurves.Define(stage, path), len(points) > 2
    smooth, closed = curve["smooth"] and bends, curve["closed"] and bends
    made.CreatePointsAttr(Vt.Vec3fArray.FromNumpy(points))
    made.CreateCurveVertexCountsAttr([len(points)])
    made.CreateTypeAttr("cubic" if smooth else "linear")
    made.CreateWrapAttr("periodic" if closed else "pinned" if smooth else "nonperiodic")
    if smooth:
        made.CreateBasisAttr("catmullRom")
        notes.add(path, _BENDS)
    made.CreateWidthsAttr([_WIDTH_METRES / metres])
    made.SetWidthsInterpolation("constant")
    made.CreateExtentAttr(UsdGeom.Boundable.ComputeExtentFromPlugins(made, Usd.TimeCode.Default()))
    return made.GetPrim()
