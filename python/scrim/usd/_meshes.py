"""Between USD's meshes and Scrim's."""

import numpy as np
from pxr import Sdf, Usd, UsdGeom, Vt

from .._arrays import Array
from .._mesh import Mesh
from ._motion import span_of
from ._polygons import triangulate
from ._report import Notes, UnusableError

FARTHEST_METRES = 1e6
_UV_NAMES = ("st", "st0", "st_0", "uv", "UVMap", "map1")


def array_of(attribute: Usd.Attribute, time: float, kind: type) -> Array:
    value = attribute.Get(time)
    return np.array([] if value is None else value, kind)


def points_of(prim: Usd.Prim, time: float, metres: float, notes: Notes) -> Array:
    attribute = UsdGeom.PointBased(prim).GetPointsAttr()
    if span_of([attribute]):
        notes.add(prim, "moving points are left where they start")
    points = array_of(attribute, time, float).reshape(-1, 3) * metres
    if not (np.abs(points) <= FARTHEST_METRES).all():
        raise UnusableError("left out, since a point is not finite or is over 1,000 km away")
    return points


def _uv_set(prim: Usd.Prim, notes: Notes) -> UsdGeom.Primvar | None:
    pairs = [
        each
        for each in UsdGeom.PrimvarsAPI(prim).GetPrimvarsWithAuthoredValues()
        if each.GetTypeName().role == "TextureCoordinate"
        or (each.GetPrimvarName() in _UV_NAMES and each.GetTypeName().isArray)
    ]
    if len(pairs) > 1:
        notes.add(prim, "only one set of UVs is kept")
    order = {name: place for place, name in enumerate(_UV_NAMES)}
    return min(pairs, key=lambda each: order.get(each.GetPrimvarName(), len(order)), default=None)


def _by_corner(values: object, interpolation: str, faces: Array, vertices: Array, width: int) -> Array | None:
    """None if there are too few, or they are not numbers."""
    rows = np.array([] if values is None else values)
    each = {"constant": np.zeros_like(faces), "uniform": faces, "faceVarying": np.arange(len(faces))}
    wanted = each.get(interpolation, vertices)
    if rows.dtype.kind != "f" or rows.ndim != 2 or rows.shape[1] < width or len(rows) <= wanted.max():
        return None
    found: Array = rows[wanted, :width].astype(float)
    return found if np.isfinite(found).all() else None


def _normals(source: UsdGeom.Mesh, time: float, faces: Array, vertices: Array) -> Array | None:
    primvar = UsdGeom.PrimvarsAPI(source).GetPrimvar("normals")
    if primvar and primvar.HasAuthoredValue():
        return _by_corner(primvar.ComputeFlattened(time), primvar.GetInterpolation(), faces, vertices, 3)
    return _by_corner(source.GetNormalsAttr().Get(time), source.GetNormalsInterpolation(), faces, vertices, 3)


def _welded(triangles: Array, positions: Array, normals: Array, uvs: Array | None) -> Mesh:
    """Corners that agree in everything become one vertex."""
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    columns = [positions, normals / np.where(lengths > 0, lengths, 1), *([] if uvs is None else [uvs])]
    rows = np.ascontiguousarray(np.hstack(columns)[triangles.ravel()], np.float32) + np.float32(0)
    _, firsts, vertices = np.unique(rows.view(f"V{4 * rows.shape[1]}").ravel(), return_index=True, return_inverse=True)
    rows = rows[firsts]
    return Mesh(rows[:, :3], vertices.reshape(-1, 3), rows[:, 3:6], None if uvs is None else rows[:, 6:])


def read_mesh(prim: Usd.Prim, time: float, metres: float, notes: Notes) -> Mesh:
    source, points = UsdGeom.Mesh(prim), points_of(prim, time, metres, notes)
    counts = array_of(source.GetFaceVertexCountsAttr(), time, int)
    vertices = array_of(source.GetFaceVertexIndicesAttr(), time, int)
    if (counts < 0).any() or counts.sum() != len(vertices):
        raise UnusableError("left out, since faceVertexCounts does not add up to the number of faceVertexIndices")
    if ((vertices < 0) | (vertices >= len(points))).any():
        raise UnusableError("left out, since a face has a point that does not exist")
    faces = np.repeat(np.arange(len(counts)), counts)
    triangles, face_normals = triangulate(points[vertices], counts)
    triangles = triangles[~np.isin(faces[triangles[:, 0]], array_of(source.GetHoleIndicesAttr(), time, int))]
    if not len(triangles):
        raise UnusableError("left out, since it has no faces")
    if source.GetOrientationAttr().Get() == "leftHanded":
        triangles, face_normals = triangles[:, ::-1], -face_normals

    smooth = source.GetSubdivisionSchemeAttr().Get() in ("catmullClark", "loop")
    if smooth:
        notes.add(prim, "subdivision is left out, so the faces are as they were modelled")
    normals = _normals(source, time, faces, vertices)
    if normals is None and smooth:
        sums = np.zeros_like(points)
        np.add.at(sums, vertices, face_normals[faces])
        normals = sums[vertices]

    uvs = None
    if primvar := _uv_set(prim, notes):
        uvs = _by_corner(primvar.ComputeFlattened(time), primvar.GetInterpolation(), faces, vertices, 2)
        if uvs is None:
            notes.add(prim, "UVs that do not fit the faces are left out")
        else:
            uvs[:, 1] = 1 - uvs[:, 1]
    return _welded(triangles, points[vertices], face_normals[faces] if normals is None else normals, uvs)


def write_mesh(stage: Usd.Stage, path: Sdf.Path, mesh: Mesh, metres: float) -> Usd.Prim:
    made = UsdGeom.Mesh.Define(stage, path)
    points = (np.asarray(mesh.positions, float) / metres).astype(np.float32)
    triangles = np.asarray(mesh.triangles, np.int32)
    made.CreatePointsAttr(Vt.Vec3fArray.FromNumpy(points))
    made.CreateExtentAttr(Vt.Vec3fArray.FromNumpy(np.array([points.min(axis=0), points.max(axis=0)])))
    made.CreateFaceVertexCountsAttr(Vt.IntArray.FromNumpy(np.full(len(triangles), 3, np.int32)))
    made.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(triangles.ravel()))
    made.CreateSubdivisionSchemeAttr("none")
    made.CreateDoubleSidedAttr(True)
    if mesh.normals is not None:
        made.CreateNormalsAttr(Vt.Vec3fArray.FromNumpy(np.asarray(mesh.normals, np.float32)))
    if mesh.uvs is not None:
        uvs = (np.asarray(mesh.uvs, float) * [1, -1] + [0, 1]).astype(np.float32)
        primvar = UsdGeom.PrimvarsAPI(made).CreatePrimvar("st", Sdf.ValueTypeNames.TexCoord2fArray, "vertex")
        primvar.Set(Vt.Vec2fArray.FromNumpy(uvs))
    return made.GetPrim()
