"""Meshes and pixels, as Scrim takes them."""

import hashlib
from typing import Any

import numpy as np

from ..items import Blob
from ..package import scrim
from .poses import AXES


def _array(elements: Any, attribute: str, width: int, dtype: Any = np.float32) -> Any:
    numbers = np.empty(len(elements) * width, dtype)
    elements.foreach_get(attribute, numbers)
    return numbers.reshape(-1, width)


def _digest(*arrays: Any) -> str:
    hashed = hashlib.sha1()
    for array in arrays:
        hashed.update(repr(array.shape).encode())
        hashed.update(array.tobytes())
    return hashed.hexdigest()[:20]


def _corner_normals(mesh: Any) -> Any:
    if hasattr(mesh, "calc_normals_split"):  # before Blender 4.1
        mesh.calc_normals_split()
        return _array(mesh.loops, "normal", 3)
    return _array(mesh.corner_normals, "vector", 3)


def _triangulate(mesh: Any, metres: float) -> Blob | None:
    mesh.calc_loop_triangles()
    if not mesh.loop_triangles:
        return None
    triangles = _array(mesh.loop_triangles, "loops", 3, np.int32)
    positions = _array(mesh.vertices, "co", 3)[_array(mesh.loops, "vertex_index", 1, np.int32)[:, 0]]
    columns = [positions @ AXES[:3, :3].T * metres, _corner_normals(mesh) @ AXES[:3, :3].T]
    if layer := next((each for each in mesh.uv_layers if each.active_render), mesh.uv_layers.active):
        columns.append(_array(layer.data, "uv", 2) * (1, -1) + (0, 1))
    corners = np.hstack(columns).astype(np.float32, order="C")

    # Blender keeps normals and UVs for each corner of a face. Corners that agree in everything become one vertex.
    rows = corners.view(f"V{corners.strides[0]}")[:, 0]
    _, firsts, vertex_of = np.unique(rows, return_index=True, return_inverse=True)
    vertices, triangles = corners[firsts], vertex_of[triangles]
    # Normals are summed by several threads, so their last bits differ from one evaluation to the next.
    digest = _digest(np.delete(corners, np.s_[3:6], axis=1), np.round(corners[:, 3:6] * 101).astype(np.int8))
    uvs = vertices[:, 6:] if layer else None
    return Blob(digest, scrim.Mesh(vertices[:, :3], triangles, vertices[:, 3:6], uvs))


def read_mesh(evaluated: Any, metres: float) -> Blob | None:
    """An object's surface, with its modifiers applied, or None if it has no faces."""
    mesh = evaluated.to_mesh()
    try:
        return _triangulate(mesh, metres) if mesh else None
    finally:
        evaluated.to_mesh_clear()


def _encode_light(pixels: Any) -> None:
    """From linear and premultiplied to sRGB with straight alpha."""
    alpha = pixels[..., 3:]
    light = np.clip(pixels[..., :3] / np.where(alpha > 0, alpha, 1), 0, 1)
    pixels[..., :3] = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def read_pixels(image: Any) -> Blob | None:
    """None if it has none, as when its file is missing."""
    (width, height), channels = image.size, image.channels
    if not width * height * channels:
        return None
    given = np.empty(width * height * channels, np.float32)
    image.pixels.foreach_get(given)
    pixels = given.reshape(height, width, channels)
    if channels != 4:
        pixels = np.dstack([pixels[..., [0, 1, 2] if channels == 3 else [0, 0, 0]], np.ones((height, width))])
    if image.is_float and not image.colorspace_settings.is_data:
        _encode_light(np.nan_to_num(pixels, copy=False))
    content = (np.clip(pixels, 0, 1) * 255 + 0.5).astype(np.uint8)
    return Blob(_digest(content), content)
