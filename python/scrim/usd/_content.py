"""What a prim is, as a component whose fields may change over time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pxr import Usd, UsdGeom

from .._arrays import Array
from ._draft import Model
from ._meshes import read_mesh
from ._motion import Clock, Track, joined, keys_of, span_of
from ._optics import LIGHT_TYPES, encoded, read_lens, read_light
from ._report import Notes, UnusableError
from ._shapes import read_shape

_SWITCHES = {"screen": "visible", "prop": "visible", "projector": "enabled", "light": "enabled"}


@dataclass(frozen=True)
class Content:
    fields: dict[str, Any]
    keys: dict[str, Any]


class ContentReader:
    def __init__(self, clock: Clock, metres: float, schema: dict[str, Any], notes: Notes) -> None:
        self._clock, self._metres, self._schema, self._notes = clock, metres, schema, notes
        self._models: dict[str, Model] = {}

    def model(self, prim: Usd.Prim, stretch: Array, name: str) -> Model:
        """It is read once for all instances."""
        shared = prim.GetPrimInPrototype() if prim.IsInstanceProxy() else prim
        path, time = str(shared.GetPath()), self._clock.start
        if prim.HasRelationship("material:binding"):
            self._notes.add(prim, "materials are left out")
        if path not in self._models and prim.GetTypeName() == "Mesh":
            self._models[path] = Model(read_mesh(prim, time, self._metres, self._notes), name)
        elif path not in self._models:
            shape = read_shape(prim, time, self._metres, stretch, self._notes)
            self._models[path] = Model(self.limited(prim, "model", shape) if isinstance(shape, dict) else shape, name)
        return self._models[path]

    def limited(self, prim: Usd.Prim, component: str, fields: dict[str, Any]) -> dict[str, Any]:
        for name, value in fields.items():
            known = self._schema[component]["fields"][name]
            if isinstance(value, str | bool):
                continue
            if np.isnan(value).any():
                raise UnusableError(f"left out, since {component}/{name} would not be a number")
            least, most = known.get("min", -math.inf), known.get("max", math.inf)
            if np.min(value) < least or np.max(value) > most:
                fields[name] = np.clip(value, least, most).tolist()
                if name != "far":  # USD's default is beyond it
                    self._notes.add(prim, f"{component}/{name} is brought within {least:g} to {most:g}")
        return fields

    def _color(self, prim: Usd.Prim, instancer: tuple[Usd.Prim, int] | None) -> Track:
        def find(name: str) -> tuple[UsdGeom.Primvar, int | None]:
            if instancer and (each := UsdGeom.PrimvarsAPI(instancer[0]).GetPrimvar(name)) and each.HasAuthoredValue():
                return each, None if each.GetInterpolation() == "constant" else instancer[1]
            return UsdGeom.PrimvarsAPI(prim).FindPrimvarWithInheritance(name), None

        def mean(primvar: UsdGeom.Primvar, number: int | None, time: float, width: int) -> Any:
            values = primvar.ComputeFlattened(time) if primvar else None
            rows = np.zeros((0, width)) if values is None else np.asarray(values).reshape(-1, width)
            rows = rows if number is None else rows[number : number + 1]
            if len(rows) > 1 and np.ptp(rows, axis=0).any():
                self._notes.add(prim, "colours that vary over a surface become their average")
            return rows.astype(float).mean(axis=0).tolist() if len(rows) else None

        sources = find("displayColor"), find("displayOpacity")

        def at(time: float) -> dict[str, Any]:
            color, opacity = mean(*sources[0], time, 3), mean(*sources[1], time, 1)
            alpha = round(min(max(opacity[0], 0), 1), 6) if opacity else 1
            grey = self._schema["prop"]["fields"]["color"]["default"][:3]
            return {"color": [*(encoded(color) if color else grey), alpha]} if color or opacity else {}

        return Track(at, span_of(primvar.GetAttr() for primvar, _ in sources if primvar))

    def _track(self, prim: Usd.Prim, role: str, saved: dict[str, Any], instancer: tuple[Usd.Prim, int] | None) -> Track:
        if role in ("screen", "prop"):
            return self._color(prim, instancer) if role == "prop" else Track(lambda _: {})
        own = (each for each in prim.GetAuthoredAttributes() if not each.GetName().startswith("xformOp"))
        if prim.GetTypeName() in LIGHT_TYPES:
            return Track(lambda time: read_light(prim, time, self._metres, self._notes), span_of(own))
        size = saved.get("resolution") or self._schema[role]["fields"]["resolution"]["default"]
        return Track(lambda time: read_lens(prim, time, self._metres, role, size, self._notes), span_of(own))

    def read(
        self,
        prim: Usd.Prim,
        role: str,
        saved: dict[str, Any],
        visibility: Sequence[Track],
        instancer: tuple[Usd.Prim, int] | None,
    ) -> Content:
        """`instancer` is the PointInstancer that it is an instance of, and its number there."""
        tracks = [self._track(prim, role, saved, instancer)]
        if switch := _SWITCHES.get(role):
            tracks.append(
                Track(
                    lambda time: {switch: all(each.at(time) for each in visibility)},
                    joined(each.span for each in visibility),
                )
            )
        content = Content({}, {})
        for track in tracks:
            frames = self._clock.frames(track.span)
            samples = [self.limited(prim, role, track.at(self._clock.time(frame))) for frame in frames]
            content.fields.update(samples[0])
            for name, first in samples[0].items():
                values = [sample.get(name, first) for sample in samples]
                if all(value == first for value in values):
                    continue
                if not self._schema[role]["fields"][name]["live"]:
                    self._notes.add(prim, f"{role}/{name} cannot be keyed, so it is left as it starts")
                elif keys := keys_of(frames, values):
                    content.keys[f"{role}/{name}"] = keys
        return content
