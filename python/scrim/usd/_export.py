"""From a show to a USD stage."""

import math
import os
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from pxr import Gf, Kind, Sdf, Usd, UsdGeom, UsdLux

from .._errors import LinkError, ScrimError
from .._link import Link
from .._mesh import Mesh
from .._show import Show
from . import _saved
from ._curves import write_curve
from ._files import suffix_of, write_stage
from ._meshes import write_mesh
from ._motion import corners, fps_of
from ._optics import lens_attributes, light_attributes, linear
from ._physics.terms import digest_of
from ._physics.writing import PhysicsWriter
from ._report import Notes, Report
from ._sampling import Changes, follow
from ._shapes import write_shape

_ROOT = Sdf.Path("/Stage")
_POSE = {"position": "translate", "rotation": "rotateZXY", "scale": "scale"}
_BOX = {"shape": "box", "size": [1, 1, 1]}


def _rectangle(width: float, height: float) -> Mesh:
    uvs = np.array([[0, 1], [1, 1], [1, 0], [0, 0]])
    positions = np.pad((uvs - 0.5) * [width, -height], ((0, 0), (0, 1)))
    return Mesh(positions, [[0, 1, 2], [0, 2, 3]], [[0, 0, 1]] * 4, uvs)


def _set(attribute: Usd.Attribute, frames: list[int], values: list[Any]) -> None:
    attribute.Set(values[0])
    if all(value == values[0] for value in values):
        return
    if isinstance(values[0], str):
        kept = [i for i, value in enumerate(values) if i == 0 or value != values[i - 1]]
    else:
        kept = corners(frames, np.array(values, float))
    for i in kept:
        attribute.Set(values[i], frames[i])


class _Exporter:
    def __init__(self, show: Show, metres: float) -> None:
        self.notes, self.ids = Notes(), dict[str, str]()
        self.stage = Usd.Stage.CreateInMemory()
        self._show, self._metres, self._fps = show, metres, fps_of(show)
        self._schema = show.schema()["components"]
        self._set = show.entities(only_set=True)
        self._entities = {id: components for id, components in show.entities().items() if id in self._set}
        self._placed = {id: each for id, each in self._entities.items() if "transform" in each and "layer" not in each}
        self._moves: dict[str, list[str]] = {}
        for id, components in self._entities.items():
            if "animate" in components and components["animate"]["target"] in self._placed:
                self._moves.setdefault(components["animate"]["target"], []).append(id)
        bakes = [each["bake"] for each in self._entities.values() if "bake" in each and each["layer"]["enabled"]]
        self._baked = {id for bake in bakes for id in bake["bodies"]}
        self._changes, self._last_frame = follow(show, self._placed, {*self._moves, *self._baked}, self.notes)
        self._users = Counter(self._model_of(id) for id in self._placed)
        self._meshes: dict[str, Mesh | None] = {}
        self._prototypes: dict[str, Sdf.Path] = {}
        self._names: Counter[str] = Counter()
        self._library = self.child(_ROOT, "Models")

    def child(self, parent: Sdf.Path, id: str) -> Sdf.Path:
        """In ASCII, which every version of USD reads."""
        stem = name = re.sub(r"^(?=\d)|\W", "_", id, flags=re.ASCII)
        while self._names[f"{parent}/{name}"]:
            self._names[f"{parent}/{stem}"] += 1
            name = f"{stem}_{self._names[f'{parent}/{stem}']}"
        self._names[f"{parent}/{name}"] = 1
        return parent.AppendChild(name)

    def _role_of(self, id: str) -> str | None:
        return next((role for role in _saved.ROLES if role in self._entities[id]), None)

    def _model_of(self, id: str) -> str | None:
        role = self._role_of(id)
        owner = self._entities[id][role]["model"] or id if role in ("screen", "prop") else None
        return owner if "model" in self._entities.get(owner or "", ()) else None

    def _mesh(self, owner: str) -> Mesh | None:
        if owner not in self._meshes:
            try:
                self._meshes[owner] = self._show.mesh(owner)
            except LinkError:
                raise
            except ScrimError as error:
                self._meshes[owner] = None
                self.notes.add(owner, f"the mesh is left out, and only the path of its file is kept ({error})")
        return self._meshes[owner]

    def mesh_of(self, id: str) -> Mesh | None:
        owner = self._model_of(id) or id
        return self._mesh(owner) if "model" in self._entities[owner] else None

    def _kept(self, id: str) -> dict[str, Any]:
        """What the user set, standing on its own."""
        components = {name: dict(fields) for name, fields in self._set[id].items()}
        if components.pop("from", None) is not None:
            for name, fields in self._entities[id].items():
                known = self._schema.get(name, {}).get("fields", {})
                components[name] = {k: v for k, v in fields.items() if v != known.get(k, {}).get("default")}
        for name in [name for name in components if not _saved.travels(name, self._schema)]:
            del components[name]
            if name not in ("from", "selection"):
                self.notes.add(id, f'"{name}" is left out, since it is no part of a stage')
        if file := self._entities[id].get("model", {}).get("file"):
            path = os.path.normpath(self._show.folder / file.replace("\\", "/"))
            return {**components, "model": None if self._mesh(id) else {**components["model"], "file": path}}
        return components

    def vary(self, id: str, component: str, write: Callable[[dict[str, Any]], dict[Usd.Attribute, Any]]) -> None:
        """Sets attributes from a component's fields, on every frame that matters."""
        changes: Changes = self._changes.get((id, component), {})
        frames = sorted({0} | {frame - back for each in changes.values() for frame in each for back in (0, 1)} - {-1})
        fields, samples = dict(self._entities[id][component]), []
        for frame in frames:
            fields.update({name: each[frame] for name, each in changes.items() if frame in each})
            samples.append(write(fields))
        for attribute in samples[0]:
            values = [sample[attribute] for sample in samples]
            if attribute.GetName() == "xformOp:rotateZXY":  # so that it goes the short way between two frames
                values = [Gf.Vec3d(*row) for row in np.unwrap(values, period=360, axis=0).tolist()]
            _set(attribute, frames, values)

    def _write_model(self, path: Sdf.Path, id: str, role: str) -> Usd.Prim | None:
        fields, owner = self._entities[id][role], self._model_of(id)
        if not owner and fields["model"]:
            return None
        if not owner and role == "screen":
            return write_mesh(self.stage, path, _rectangle(*fields["size"]), self._metres)
        model = self._entities[owner]["model"] if owner else _BOX
        # USD's primitives have no UVs, which a screen needs.
        if role == "prop" and not model.get("file") and (made := write_shape(self.stage, path, model, self._metres)):
            return made
        if not owner or not (mesh := self._mesh(owner)):
            return None
        if self._users[owner] == 1:
            return write_mesh(self.stage, path, mesh, self._metres)
        instance = self.stage.DefinePrim(path, "Xform")
        instance.GetReferences().AddInternalReference(self._prototype(owner, mesh))
        instance.SetInstanceable(True)
        return instance

    def _prototype(self, owner: str, mesh: Mesh) -> Sdf.Path:
        if owner not in self._prototypes:
            self.stage.DefinePrim(self._library, "Scope").SetSpecifier(Sdf.SpecifierClass)
            path = self._prototypes[owner] = self.child(self._library, owner)
            self.stage.DefinePrim(path, "Xform")
            write_mesh(self.stage, path.AppendChild("mesh"), mesh, self._metres)
        return self._prototypes[owner]

    def _define_part(self, path: Sdf.Path, id: str, role: str) -> Usd.Prim | None:
        fields = self._entities[id][role]
        if role in ("screen", "prop"):
            return self._write_model(path, id, role)
        if role == "curve":
            return write_curve(self.stage, path, fields, self._metres, self.notes) if fields["points"][1:] else None
        if role != "light":
            if any(fields.get("distortion", ())) or fields.get("pin"):
                self.notes.add(id, "USD's cameras have no distortion or pinning, so only Scrim will see it")
            return self.stage.DefinePrim(path, "Camera")
        light = self.stage.DefinePrim(path, "DistantLight" if fields["kind"] == "sun" else "SphereLight")
        if fields["kind"] == "spot":
            UsdLux.ShapingAPI.Apply(light)
        return light

    def _write_part(self, parent: Sdf.Path, id: str) -> Usd.Prim | None:
        """It is a child, since USD lets nothing stand within geometry, and hides the children of what is hidden."""
        role = self._role_of(id)
        part = self._define_part(self.child(parent, f"{parent.name}_{role}"), id, role) if role else None
        if not role or not part:
            return None
        _saved.mark(part, _saved.PART)
        if role == "prop":
            UsdGeom.PrimvarsAPI(part).CreatePrimvar("displayColor", Sdf.ValueTypeNames.Color3fArray, "constant")
            UsdGeom.PrimvarsAPI(part).CreatePrimvar("displayOpacity", Sdf.ValueTypeNames.FloatArray, "constant")

        def attributes(fields: dict[str, Any]) -> dict[Usd.Attribute, Any]:
            named = {"visibility": "inherited" if fields.get("visible", fields.get("enabled", True)) else "invisible"}
            more: dict[str, Any] = {}
            if role == "prop":
                more["primvars:displayColor"] = [linear(fields["color"])]
                more["primvars:displayOpacity"] = [fields["color"][3]]
            elif role in ("projector", "camera", "light"):
                more = (light_attributes if role == "light" else lens_attributes)(fields, self._metres)
            return {part.GetAttribute(name): value for name, value in (named | more).items()}

        self.vary(id, role, attributes)
        return part

    def _companions(self, id: str) -> list[str]:
        """Its model, its moves and their timelines, unless they have prims."""
        moves = self._moves.get(id, [])
        timelines = {self._entities[move]["layer"]["timeline"] for move in moves} - {None, "show"}
        if timelines:
            self.notes.add(id, "moves on other timelines than the show's have no time samples")
        wanted = [self._model_of(id), *moves, *sorted(timelines)]
        return [each for each in wanted if each in self._entities]

    def _write_entity(self, parent: Sdf.Path, id: str) -> Sdf.Path:
        path = self.child(parent, id)
        made = UsdGeom.Xform.Define(self.stage, path)
        prim, precise = made.GetPrim(), UsdGeom.XformOp.PrecisionDouble
        ops = [add(precise).GetAttr() for add in (made.AddTranslateOp, made.AddRotateZXYOp, made.AddScaleOp)]
        units = (self._metres, 1, 1)

        def attributes(pose: dict[str, Any]) -> dict[Usd.Attribute, Any]:
            return {op: Gf.Vec3d(*pose[name]) / unit for op, name, unit in zip(ops, _POSE, units, strict=True)}

        self.vary(id, "transform", attributes)
        part = self._write_part(path, id)
        entities = {each: self._kept(each) for each in (id, *self._companions(id))}
        # No bake travels, so an import must take its motion from the samples.
        pose = "" if id in self._baked and made.TransformMightBeTimeVarying() else _saved.pose_digest(prim, self._fps)
        _saved.write(prim, _saved.Saved(id, entities, pose, _saved.content_digest(part, self._fps)))
        if path.name != id:
            prim.SetDisplayName(id)
        self.ids[str(path)] = id
        return path

    def _write_spare_models(self) -> None:
        for id, components in self._entities.items():
            if "model" in components and not self._users[id]:
                kept = self._kept(id).get("model")
                mesh = self._mesh(id) if kept is None else None
                self.stage.DefinePrim(self._library, "Scope").SetSpecifier(Sdf.SpecifierClass)
                path = self._prototype(id, mesh) if mesh else self.child(self._library, id)
                _saved.write(self.stage.DefinePrim(path, "Xform"), _saved.Saved(id, {id: {"model": kept}}, "", ""))

    def _write_physics(self) -> None:
        prims = {id: self.stage.GetPrimAtPath(path) for path, id in self.ids.items()}
        physical = [prim for id, prim in prims.items() if {"body", "joint", "cable"} & set(self._entities[id])]
        if not physical:
            return
        try:
            described = self._show.edit("physics", start=0, end=1)
        except LinkError:
            raise
        except ScrimError as error:
            self.notes.add("show", f"its physics is left out, and only Scrim will see it ({error})")
            return
        gravity = self._show.get("show/physics/gravity", self._schema["physics"]["fields"]["gravity"]["default"])
        PhysicsWriter(self, {"show": {}} | self._entities, prims, described).write(gravity)
        for prim in physical:
            _saved.write_text(prim, _saved.PHYSICS_DIGEST, digest_of(prim, self._fps))

    def write(self, up: str) -> None:
        root = UsdGeom.Xform.Define(self.stage, _ROOT)
        self.stage.SetDefaultPrim(root.GetPrim())
        Usd.ModelAPI(root).SetKind(Kind.Tokens.component)
        _saved.mark(root.GetPrim(), _saved.ROOT)
        UsdGeom.SetStageUpAxis(self.stage, up.upper())
        if up == "z":
            root.AddRotateXOp().Set(90)
        UsdGeom.SetStageMetersPerUnit(self.stage, self._metres)
        self.stage.SetFramesPerSecond(self._fps)
        self.stage.SetTimeCodesPerSecond(self._fps)
        self.stage.SetStartTimeCode(0)
        self.stage.SetEndTimeCode(self._last_frame)

        children: dict[str | None, list[str]] = {}
        for id in sorted(self._placed):
            parent = self._placed[id]["transform"]["parent"]
            children.setdefault(parent if parent in self._placed else None, []).append(id)
        waiting = [(_ROOT, id) for id in children.get(None, [])]
        for under, id in waiting:
            path = self._write_entity(under, id)
            waiting += [(path, child) for child in children.get(id, [])]
        self._write_spare_models()
        self._write_physics()


def export_file(show: Show, path: str | os.PathLike[str], *, up: str = "y", metres_per_unit: float = 1) -> Report:
    """Writes everything on the stage, in the format that the file's name ends in. `up` is "y" or "z".

    It replaces the file atomically, and does not change the show.
    """
    suffix_of(path)
    if up.lower() not in ("y", "z"):
        raise ValueError(f'up is "y" or "z", not {up!r}')
    if not 0 < metres_per_unit < math.inf:
        raise ValueError(f"metres_per_unit must be more than 0, not {metres_per_unit!r}")
    if isinstance(show, Link):
        show.sync()
    exporter = _Exporter(show, float(metres_per_unit))
    exporter.write(up.lower())
    write_stage(exporter.stage, path)
    return Report(exporter.ids, exporter.notes.sentences())
