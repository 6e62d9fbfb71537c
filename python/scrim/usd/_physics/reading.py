"""Gives an import's entities their bodies, and adds its joints and cables."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from pxr import Usd, UsdGeom, UsdPhysics

from ..._arrays import Array
from .. import _saved
from .._draft import Draft, drop_keys
from .._motion import Clock, tidy
from .._report import Notes, UnusableError
from . import bodies, joints
from .terms import digest_of, world_of


@dataclass(frozen=True)
class Imported:
    """What has been read of the stage so far."""

    draft: Draft
    ids: dict[str, str]
    """By the path of each prim that is an entity, or a part of one."""
    frames: dict[str, tuple[Usd.Prim, Array]]
    """By id: its outermost prim, and the way from its own frame to that prim's."""
    limited: Callable[[Usd.Prim, str, dict[str, Any]], dict[str, Any]]
    """Brings a component's fields within their ranges."""


class PhysicsReader:
    def __init__(self, stage: Usd.Stage, clock: Clock, upright: Array, imported: Imported, notes: Notes) -> None:
        self._clock, self._upright, self._imported, self._notes = clock, upright, imported, notes
        self._draft = imported.draft
        self._prims = list(stage.Traverse(Usd.TraverseInstanceProxies()))
        self._bodies = bodies.BodyReader(stage, clock.start, upright, notes)
        self._joints = joints.JointReader(stage, clock, upright, notes)
        self._untouched = {
            id
            for id, (prim, _) in imported.frames.items()
            if (digest := prim.GetAttribute(_saved.PHYSICS_DIGEST)) and digest.Get() == digest_of(prim, clock.fps)
        }

    def _id_of(self, prim: Usd.Prim) -> str | None:
        own = prim.GetParent() if prim.HasAttribute(_saved.PHYSICS_PART) else prim
        return self._imported.ids.get(str(own.GetPath()))

    def _set(self, id: str, prim: Usd.Prim, component: str, fields: dict[str, Any], replaced: Iterable[str]) -> None:
        """What USD cannot say stays as an export saved it."""
        known, components = self._draft.schema[component]["fields"], self._draft.entities[id]
        kept = {name: value for name, value in components.get(component, {}).items() if name not in replaced}
        fresh = self._imported.limited(prim, component, fields)
        components[component] = kept | {name: value for name, value in fresh.items() if value != known[name]["default"]}

    def _find_bodies(self) -> dict[str, tuple[Usd.Prim, dict[str, Any]]]:
        found: dict[str, tuple[Usd.Prim, dict[str, Any]]] = {}
        colliders: dict[Usd.Prim | None, list[Usd.Prim]] = {}
        for prim in self._prims:
            if bodies.is_rigid(prim) and (id := self._id_of(prim)):
                found[id] = prim, {**self._bodies.rigid(prim), "shape": "none"}
                colliders.setdefault(prim, [])
            if bodies.is_collider(prim) and self._id_of(prim):
                colliders.setdefault(bodies.owner_of(prim), []).append(prim)
        for owner, parts in colliders.items():
            whole = found.get(self._id_of(owner) or "", (None, {}))[1] if owner else {}
            driven = whole.get("kind") == "driven"
            masses = self._bodies.masses(owner, parts) if owner and not driven else [1.0] * max(len(parts), 1)
            whole["mass"] = masses[0] if not parts or driven else self._draft.schema["body"]["fields"]["mass"]["min"]
            for part, mass in zip(parts, masses, strict=False):
                _, fields = found.setdefault(str(self._id_of(part)), (part, {"kind": "driven" if driven else "static"}))
                fields.update({"shape": "auto", "mass": tidy(mass), **self._bodies.collider(part)})
        return found

    def _read_bodies(self) -> None:
        found = self._find_bodies()
        for id, (prim, _) in self._imported.frames.items():
            if id in self._untouched:
                continue
            try:
                if id in found:
                    self._set(id, found[id][0], "body", found[id][1], bodies.SAID_BY_USD)
                elif prim.HasAttribute(_saved.PHYSICS_DIGEST):  # whatever is still there is read again
                    self._draft.entities[id].pop("body", None)
            except UnusableError as error:
                self._notes.add(prim, f"its body is {error}")

    def _body_at(self, end: joints.End) -> str | None:
        holder = end.prim and (bodies.owner_of(end.prim) or end.prim)
        id = self._id_of(holder) if holder else None
        return id if id and "body" in self._draft.entities[id] else None

    def _is_dynamic(self, id: str | None) -> bool:
        return bool(id and self._draft.entities[id]["body"].get("kind", "dynamic") == "dynamic")

    def _point_on(self, id: str, end: joints.End) -> Array:
        prim, turn = self._imported.frames[id]
        return (np.linalg.pinv(self._upright @ world_of(prim, self._clock.start) @ turn) @ end.frame)[:3, 3]

    def _read_joint(self, prim: Usd.Prim, id: str | None) -> None:
        """`id` is of the entity that an export made for it."""
        ends = [self._joints.end(prim, number) for number in (0, 1)]
        sign = 1 if self._is_dynamic(self._body_at(ends[1])) else -1
        fixed, moving = ends[::sign]
        body, to = self._body_at(moving), self._body_at(fixed)
        if not body or not self._is_dynamic(body) or body == to:
            raise UnusableError("left out, since it holds no dynamic body to anything else")
        if joints.is_cable(prim):
            component, made = "cable", self._joints.cable(prim, fixed, self._point_on(body, moving))
        else:
            component, made = "joint", self._joints.joint(prim, fixed, moving, sign)
        if min(prim.GetAttribute(f"physics:break{name}").Get() for name in ("Force", "Torque")) < 1e30:
            self._notes.add(prim, "a joint never breaks")
        if not id:
            id = self._imported.ids[str(prim.GetPath())] = self._draft.add(prim.GetName(), {})
        components = self._draft.entities[id]
        components.pop("joint" if component == "cable" else "cable", None)
        drop_keys(components, ["transform", "joint", "cable"])
        self._set(id, prim, component, made.pop(component), joints.SAID_BY_USD[component])
        for name, fields in made.items():
            components[name] = fields | components.get(name, {}) if name == "keys" else fields
        self._draft.set_parent(id, None)
        self._draft.refer(id, component, "body", body)
        self._draft.refer(id, component, "to", to)

    def _read_joints(self) -> None:
        joined = set(self._untouched)
        for prim in self._prims:
            if not prim.IsA(UsdPhysics.Joint) or not prim.GetAttribute("physics:jointEnabled").Get():
                continue
            id = self._id_of(prim) if prim.HasAttribute(_saved.PHYSICS_PART) else None
            try:
                if id not in self._untouched:
                    self._read_joint(prim, id)
                joined.add(id or "")
            except UnusableError as error:
                self._notes.add(prim, str(error))
        for id, (prim, _) in self._imported.frames.items():
            if id not in joined and prim.HasAttribute(_saved.PHYSICS_DIGEST):
                for component in ("joint", "cable"):
                    self._draft.entities[id].pop(component, None)
                drop_keys(self._draft.entities[id], ["joint", "cable"])

    def _read_scene(self, scene: Usd.Prim, own: dict[str, Any] | None) -> None:
        known = self._draft.schema["physics"]["fields"]
        way, strength = (scene.GetAttribute(f"physics:gravity{name}").Get() for name in ("Direction", "Magnitude"))
        down = self._upright[:3, :3] @ way / math.hypot(*way) if any(way) else np.array([0, -1, 0])
        metres = UsdGeom.GetStageMetersPerUnit(scene.GetStage())
        fields = {"gravity": tidy(down * (strength * metres if strength >= 0 else 9.81))}
        fields |= {name: each.Get() for name in ("rate", "sleeping") if (each := scene.GetAttribute(f"scrim:{name}"))}
        fields = self._imported.limited(scene, "physics", fields)
        changed = {
            name: value for name, value in fields.items() if value != (own or {}).get(name, known[name]["default"])
        }
        if changed and own is None:
            self._draft.entities["show"] = {"physics": changed}
        elif changed:
            self._notes.add(scene, "the show has physics of its own, so it keeps its gravity and its rate")

    def read(self, own_settings: dict[str, Any] | None) -> None:
        """`own_settings` is the show's `physics`, or None if it has neither that nor any body."""
        self._read_bodies()
        self._read_joints()
        for scene in [prim for prim in self._prims if prim.IsA(UsdPhysics.Scene)][:1]:
            try:
                self._read_scene(scene, own_settings)
            except UnusableError as error:
                self._notes.add(scene, str(error))
