"""From bodies, joints and cables to UsdPhysics."""

import math
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics, UsdShade

from ..._arrays import Array
from ..._mesh import Mesh
from .. import _saved
from .._meshes import write_mesh
from .._report import Notes
from .._saved import Entities
from .._shapes import write_shape
from .terms import CABLE_TYPE, DRIVES, JOINT_TYPES, quaternion_of, world_of

# USD's motors are springs. These are stiff enough that only the greatest force counts, as in Scrim: it is reached at
# this far from the target, in degrees or metres, or in those a second.
_FULL_FORCE_AT = {"hinge": 0.1, "slider": 0.001}
_SETTLING_SECONDS = 0.05


class Exporting(Protocol):
    stage: Usd.Stage
    notes: Notes

    def child(self, parent: Sdf.Path, id: str) -> Sdf.Path: ...
    def mesh_of(self, id: str) -> Mesh | None: ...
    def vary(self, id: str, component: str, write: Callable[[dict[str, Any]], dict[Usd.Attribute, Any]]) -> None: ...


class PhysicsWriter:
    """`described` is Scrim's own account of the simulation, which has each shape and frame worked out."""

    def __init__(self, export: Exporting, entities: Entities, prims: dict[str, Usd.Prim], described: dict[str, Any]):
        self._export, self._entities, self._prims = export, entities, prims
        self._stage, self._root = export.stage, export.stage.GetDefaultPrim()
        self._metres = UsdGeom.GetStageMetersPerUnit(self._stage)
        self._upright = world_of(self._root, 0)[:3, :3]
        self._bodies = {each["id"]: each for each in described["bodies"]}
        self._frames = {id: np.reshape(frame, (4, 4)).T for id, frame in described["frames"].items()}
        self._materials: dict[tuple[float, float], UsdShade.Material] = {}

    def _into(self, id: str | None) -> Array:
        """From the stage to an entity's own frame, with its scale."""
        return np.linalg.pinv(world_of(self._prims[id], 0)) @ world_of(self._root, 0) if id else np.eye(4)

    def _part_path(self, id: str, role: str) -> Sdf.Path:
        return self._export.child(self._prims[id].GetPath(), f"{self._prims[id].GetName()}_{role}")

    def _material(self, body: dict[str, Any]) -> UsdShade.Material:
        key = body["friction"], body["bounce"]
        if key not in self._materials:
            path = self._export.child(self._root.GetPath(), "PhysicsMaterial")
            self._materials[key] = UsdShade.Material.Define(self._stage, path)
            surface = UsdPhysics.MaterialAPI.Apply(self._materials[key].GetPrim())
            surface.CreateStaticFrictionAttr(body["friction"])
            surface.CreateDynamicFrictionAttr(body["friction"])
            surface.CreateRestitutionAttr(body["bounce"])
            _saved.mark(surface.GetPrim(), _saved.PHYSICS_PART)
        return self._materials[key]

    def _define_collider(self, id: str, shape: str, size: Array) -> Usd.Prim | None:
        """It is centred, and of that size in the body's frame without scale."""
        path = self._part_path(id, "collider")
        if shape not in ("hull", "mesh"):
            return write_shape(self._stage, path, {"shape": shape, "size": size.tolist()}, self._metres)
        if not (mesh := self._export.mesh_of(id)):
            return None
        points = np.asarray(mesh.positions) @ np.linalg.pinv(self._into(id) @ self._frames[id])[:3, :3].T
        least, most = points.min(axis=0), points.max(axis=0)
        points = (points - (least + most) / 2) * size / np.where(most > least, most - least, 1)
        made = write_mesh(self._stage, path, Mesh(points, mesh.triangles), self._metres)
        moves = self._entities[id]["body"]["kind"] == "dynamic"
        approximation = "convexHull" if shape == "hull" else "convexDecomposition" if moves else "none"
        UsdPhysics.MeshCollisionAPI.Apply(made).CreateApproximationAttr(approximation)
        return made

    def _write_collider(self, id: str) -> None:
        fitted = self._bodies[id]
        made = fitted["shape"] != "none" and self._define_collider(id, fitted["shape"], np.array(fitted["size"]))
        if not made:
            return
        centred = np.eye(4)
        centred[:3, 3] = fitted["middle"]
        matrix = self._into(id) @ self._frames[id] @ centred
        matrix[:3, 3] /= self._metres
        placed = UsdGeom.Xformable(made)
        own = placed.GetOrderedXformOps()
        placing = placed.AddTransformOp()
        placing.Set(Gf.Matrix4d(matrix.T.tolist()))
        placed.SetXformOpOrder([placing, *own])
        placed.CreatePurposeAttr("guide")
        UsdPhysics.CollisionAPI.Apply(made)
        material = self._material(self._entities[id]["body"])
        UsdShade.MaterialBindingAPI.Apply(made).Bind(material, materialPurpose="physics")
        _saved.mark(made, _saved.PHYSICS_PART)

    def _lineage(self, id: str | None) -> list[str]:
        """It and its parents."""
        return [id, *self._lineage(self._entities[id]["transform"]["parent"])] if id in self._prims and id else []

    def _is_dynamic(self, id: str) -> bool:
        return bool(self._entities[id].get("body", {}).get("kind") == "dynamic")

    def _write_body(self, id: str) -> None:
        body, prim = self._entities[id]["body"], self._prims[id]
        is_part = not self._is_dynamic(id) and any(map(self._is_dynamic, self._lineage(id)))
        if id in self._bodies:
            self._write_collider(id)
        if body["kind"] != "static" or is_part:
            UsdPhysics.MassAPI.Apply(prim).CreateMassAttr(body["mass"])
        if body["kind"] == "static" or is_part:
            return
        rigid = UsdPhysics.RigidBodyAPI.Apply(prim)
        rigid.CreateKinematicEnabledAttr(body["kind"] == "driven")
        rigid.CreateVelocityAttr(Gf.Vec3f(*(self._upright @ body["velocity"] / self._metres)))
        rigid.CreateAngularVelocityAttr(Gf.Vec3f(*(self._upright @ body["spin"])))
        if body["release"] is not None or body["damping"] or body["spin_damping"]:
            self._export.notes.add(id, "UsdPhysics has no damping or release, so only Scrim will see it")

    def _tie(self, joint: UsdPhysics.Joint, end: int, body: str | None, frame: Array) -> None:
        """`frame` is on the stage. The world is the stage's own prim, so that the joint goes where that is put."""
        (joint.CreateBody1Rel if end else joint.CreateBody0Rel)().AddTarget(
            self._prims.get(body or "", self._root).GetPath()
        )
        position = (self._into(body) @ frame)[:3, 3] / self._metres
        rotation = self._frames[body][:3, :3].T @ frame[:3, :3] if body else frame[:3, :3]
        (joint.CreateLocalPos1Attr if end else joint.CreateLocalPos0Attr)(Gf.Vec3f(*position))
        (joint.CreateLocalRot1Attr if end else joint.CreateLocalRot0Attr)(quaternion_of(rotation))

    def _define_joint(self, id: str, kind: str, fields: dict[str, Any], end: Array) -> Usd.Prim:
        made = UsdPhysics.Joint(self._stage.DefinePrim(self._part_path(id, "joint"), kind))
        self._tie(made, 0, fields["to"] if fields["to"] in self._bodies else None, self._frames[id])
        self._tie(made, 1, fields["body"], end)
        _saved.mark(made.GetPrim(), _saved.PHYSICS_PART)
        return made.GetPrim()

    def _write_motor(self, id: str, made: Usd.Prim, kind: str) -> None:
        drive = UsdPhysics.DriveAPI.Apply(made, DRIVES[kind])
        unit, force_unit = (1, self._metres**2) if kind == "hinge" else (self._metres, self._metres)

        def attributes(fields: dict[str, Any]) -> dict[Usd.Attribute, Any]:
            force, target = fields["strength"] / force_unit, fields["target"] / unit
            gain, to_place = (
                force * unit / _FULL_FORCE_AT[kind] * (fields["motor"] != "none"),
                fields["motor"] == "position",
            )
            return {
                drive.CreateMaxForceAttr(): force,
                drive.CreateStiffnessAttr(): gain * to_place,
                drive.CreateDampingAttr(): gain * (_SETTLING_SECONDS if to_place else 1),
                drive.CreateTargetPositionAttr(): target * to_place,
                drive.CreateTargetVelocityAttr(): target * (not to_place),
            }

        self._export.vary(id, "joint", attributes)

    def _write_joint(self, id: str) -> None:
        fields = self._entities[id]["joint"]
        kind = fields["kind"]
        made = self._define_joint(id, JOINT_TYPES[kind], fields, self._frames[id])
        if kind != "fixed":
            made.GetAttribute("physics:axis").Set(fields["axis"].upper())
        if kind == "ball" and fields["max"] is not None:
            for name in ("physics:coneAngle0Limit", "physics:coneAngle1Limit"):
                made.GetAttribute(name).Set(fields["max"])
        if kind not in DRIVES:
            return
        for name, limit in (("physics:lowerLimit", fields["min"]), ("physics:upperLimit", fields["max"])):
            if limit is not None:
                made.GetAttribute(name).Set(limit / (self._metres if kind == "slider" else 1))
        if fields["motor"] != "none" or "joint/motor" in self._entities[id].get("keys", ()):
            self._write_motor(id, made, kind)

    def _write_cable(self, id: str) -> None:
        fields, end = self._entities[id]["cable"], self._frames[id].copy()
        end[:, 3] = np.linalg.pinv(self._into(fields["body"])) @ [*fields["point"], 1]
        made = self._define_joint(id, CABLE_TYPE, fields, end)
        made.GetAttribute("physics:collisionEnabled").Set(True)
        taut = math.dist(end[:3, 3], self._frames[id][:3, 3])
        longest = made.GetAttribute("physics:maxDistance")
        self._export.vary(
            id, "cable", lambda now: {longest: (taut if now["length"] is None else now["length"]) / self._metres}
        )
        moving = (UsdGeom.Xformable(self._prims[each]).TransformMightBeTimeVarying() for each in self._lineage(id))
        if not fields["to"] and any(moving):
            self._export.notes.add(id, "in UsdPhysics a cable's top stays where it starts, unless a body carries it")

    def write(self, gravity: list[float]) -> None:
        scene = UsdPhysics.Scene.Define(self._stage, self._export.child(self._root.GetPath(), "PhysicsScene"))
        strength = math.hypot(*gravity)
        scene.CreateGravityDirectionAttr(Gf.Vec3f(*(self._upright @ gravity / (strength or 1))))
        scene.CreateGravityMagnitudeAttr(strength / self._metres)
        if own := self._entities["show"].get("physics"):
            scene.GetPrim().CreateAttribute("scrim:rate", Sdf.ValueTypeNames.Int, True).Set(own["rate"])
            scene.GetPrim().CreateAttribute("scrim:sleeping", Sdf.ValueTypeNames.Bool, True).Set(own["sleeping"])
        for id in sorted(self._prims):
            if "body" in self._entities[id]:
                self._write_body(id)
            elif id in self._frames:
                (self._write_joint if "joint" in self._entities[id] else self._write_cable)(id)
