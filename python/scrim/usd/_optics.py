"""Cameras, projectors, lights and colours. A reader gives a component's fields, and a writer a prim's attributes."""

import math
from collections.abc import Sequence
from typing import Any

from pxr import Gf, Usd, UsdGeom, UsdLux

from ._motion import tidy
from ._report import Notes, UnusableError

LIGHT_TYPES = frozenset({"DistantLight", "SphereLight", "DiskLight", "RectLight", "CylinderLight"})
_GAMMA = 2.2  # as in the 3D view
_GATE_METRES = 0.036
_BULB_METRES = 0.05
_LUX = math.pi  # gives a matt surface its own colour
_CANDELAS = _LUX * 5**2  # likewise, from 5 m
_WIDEST_SPOT = 150


def encoded(light: Sequence[float]) -> list[float]:
    return [round(min(max(part, 0), 1) ** (1 / _GAMMA), 6) for part in light]


def linear(color: Sequence[float]) -> Gf.Vec3f:
    return Gf.Vec3f(*(max(part, 0) ** _GAMMA for part in color[:3]))


def read_lens(
    prim: Usd.Prim, time: float, metres: float, role: str, resolution: Sequence[int], notes: Notes
) -> dict[str, Any]:
    """Of a `camera` or a `projector`. It keeps the width of `resolution`."""
    lens = UsdGeom.Camera(prim).GetCamera(time)
    width, height = lens.horizontalAperture, lens.verticalAperture
    if not all(0 < length < math.inf for length in (width, height, lens.focalLength)):
        raise UnusableError("left out, since its apertures and focalLength must be more than 0")
    shift = [lens.horizontalApertureOffset / width, lens.verticalApertureOffset / height]
    fields = {
        "resolution": [resolution[0], round(resolution[0] * height / width)],
        "near": tidy(lens.clippingRange.min * metres),
        "far": tidy(lens.clippingRange.max * metres),
    }
    parallel = lens.projection == Gf.Camera.Orthographic
    if parallel:
        notes.add(prim, "an orthographic camera is parallel only in a `parallel` routing")
    if role == "projector":
        return {**fields, "throw": tidy(lens.focalLength / width), "shift": tidy(shift)}
    if any(shift):
        notes.add(prim, "an aperture offset is left out, since only a projector has lens shift")
    if parallel:
        return {**fields, "width": tidy(width / 10 * metres)}  # a lens is measured in tenths of the unit
    return {**fields, "fov": tidy(math.degrees(2 * math.atan(width / lens.focalLength / 2)))}


def lens_attributes(fields: dict[str, Any], metres: float) -> dict[str, Any]:
    width = _GATE_METRES * 10 / metres
    height = width * fields["resolution"][1] / fields["resolution"][0]
    throw = fields["throw"] if "throw" in fields else 0.5 / math.tan(math.radians(fields["fov"] / 2))
    right, up = fields.get("shift", (0, 0))
    return {
        "focalLength": throw * width,
        "horizontalAperture": width,
        "verticalAperture": height,
        "horizontalApertureOffset": right * width,
        "verticalApertureOffset": up * height,
        "clippingRange": Gf.Vec2f(fields["near"] / metres, fields["far"] / metres),
    }


def _input(prim: Usd.Prim, name: str, time: float, default: Any = None) -> Any:
    """Files from before 2021 have no "inputs:"."""
    new, old = prim.GetAttribute(f"inputs:{name}"), prim.GetAttribute(name)
    attribute = old if old and not (new and new.HasAuthoredValue()) else new
    value = attribute.Get(time) if attribute else None
    return default if value is None else value


def _facing_area(prim: Usd.Prim, time: float) -> float:
    """What its luminance is multiplied by, for the light along its axis."""
    kind, radius = prim.GetTypeName(), _input(prim, "radius", time, 0)
    if _input(prim, "normalize", time):
        return {"SphereLight": 1 / 4, "CylinderLight": 1 / math.pi}.get(kind, 1)
    if kind == "DistantLight":
        angle = math.radians(min(_input(prim, "angle", time, 0), 180))
        return math.pi * math.sin(angle / 2) ** 2 if angle > 0 else 1
    if kind == "RectLight":
        return float(_input(prim, "width", time, 0) * _input(prim, "height", time, 0))
    return float(2 * radius * _input(prim, "length", time, 0) if kind == "CylinderLight" else math.pi * radius**2)


def read_light(prim: Usd.Prim, time: float, metres: float, notes: Notes) -> dict[str, Any]:
    kind, color = prim.GetTypeName(), Gf.Vec3f(_input(prim, "color", time, Gf.Vec3f(1)))
    if _input(prim, "enableColorTemperature", time):
        color = Gf.CompMult(color, UsdLux.BlackbodyTemperatureAsRgb(_input(prim, "colorTemperature", time, 6500)))
    peak = max(*color, 1)
    light = _input(prim, "intensity", time, 1) * 2 ** min(_input(prim, "exposure", time, 0), 100)
    light *= peak * _facing_area(prim, time)
    fields = {"color": [*encoded(color / peak), 1]}
    if kind == "DistantLight":
        return {**fields, "kind": "sun", "intensity": tidy(light / _LUX)}
    if kind != "SphereLight":
        notes.add(prim, "a light with an area shines from its centre")
    fields["intensity"] = tidy(light * metres**2 / _CANDELAS)
    cone = prim.GetAttribute("inputs:shaping:cone:angle") or prim.GetAttribute("shaping:cone:angle")
    if cone and cone.HasAuthoredValue() and (half := _input(prim, "shaping:cone:angle", time, 180)) <= 90:
        softness = tidy(_input(prim, "shaping:cone:softness", time, 0))
        return {**fields, "kind": "spot", "angle": tidy(2 * half), "softness": softness}
    if kind in ("DiskLight", "RectLight"):
        return {**fields, "kind": "spot", "angle": _WIDEST_SPOT, "softness": 1}
    return {**fields, "kind": "point"}


def light_attributes(fields: dict[str, Any], metres: float) -> dict[str, Any]:
    """Of a DistantLight for a sun, and otherwise of a SphereLight, which for a spot has the ShapingAPI."""
    strength = fields["intensity"] * fields["color"][3]
    attributes = {"inputs:color": linear(fields["color"])}
    if fields["kind"] == "sun":
        return {**attributes, "inputs:normalize": True, "inputs:intensity": strength * _LUX}
    attributes["inputs:radius"] = _BULB_METRES / metres
    attributes["inputs:intensity"] = strength * _CANDELAS / (math.pi * _BULB_METRES**2)
    if fields["kind"] == "spot":
        attributes["inputs:shaping:cone:angle"] = fields["angle"] / 2
        attributes["inputs:shaping:cone:softness"] = fields["softness"]
    return attributes
