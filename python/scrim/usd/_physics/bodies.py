"""From UsdPhysics' rigid bodies and colliders to `body`."""

import math
from typing import Any

import numpy as np
from pxr import Usd, UsdGeom, UsdPhysics

from ..._arrays import Array
from ..._mesh import Mesh
from .. import _saved
from .._meshes import read_mesh
from .._motion import tidy
from .._report import Notes, UnusableError
from .._shapes import SHAPE_TYPES, read_shape, turn_of
from .terms import material_of, world_of

SAID_BY_USD = ("kind", "shape", "size", "mass", "friction", "bounce", "velocity", "spin")
_WATER = 1000
_GROUND_METRES = 1000
_PART_OF_ITS_BOX = {"box": 1, "plane": 0, "sphere": math.pi / 6, "cylinder": math.pi / 4}
_APPROXIMATIONS = {"convexHull": "hull", "boundingCube": "box", "boundingSphere": "sphere"}
_DAMPING = {"damping": "physxRigidBody:linearDamping", "spin_damping": "physxRigidBody:angularDamping"}


def _is_on(prim: Usd.Prim, api: Any, switch: str) -> bool:
    return bool(prim.HasAPI(api) and prim.GetAttribute(switch).Get())


def is_rigid(prim: Usd.Prim) -> bool:
    return _is_on(prim, UsdPhysics.RigidBodyAPI, "physics:rigidBodyEnabled")


def is_collider(prim: Usd.Prim) -> bool:
    shaped = prim.GetTypeName() in SHAPE_TYPES or prim.GetTypeName() == "Mesh"
    return shaped and _is_on(prim, UsdPhysics.CollisionAPI, "physics:collisionEnabled")


def owner_of(prim: Usd.Prim) -> Usd.Prim | None:
    """The rigid body that it is, or is a part of."""
    while prim and not prim.IsPseudoRoot():
        if is_rigid(prim):
            return prim
        if UsdGeom.Xformable(prim) and UsdGeom.Xformable(prim).GetResetXformStack():
            break
        prim = prim.GetParent()
    return None


def _positive(prim: Usd.Prim | None, name: str) -> float:
    value = prim.GetAttribute(name).Get() if prim and prim.HasAttribute(name) else None
    return float(value) if value and 0 < value < math.inf else 0


class BodyReader:
    def __init__(self, stage: Usd.Stage, time: float, upright: Array, notes: Notes) -> None:
        self._time, self._upright, self._notes = time, upright[:3, :3], notes
        self._metres = UsdGeom.GetStageMetersPerUnit(stage)
        self._kilograms = UsdPhysics.GetStageKilogramsPerUnit(stage)

    def _geometry(self, collider: Usd.Prim) -> dict[str, Any] | Mesh:
        if collider.GetTypeName() == "Mesh":
            return read_mesh(collider, self._time, self._metres, Notes())
        return read_shape(collider, self._time, self._metres, np.ones(3), Notes())

    def _volume(self, collider: Usd.Prim) -> float:
        try:
            geometry = self._geometry(collider)
        except UnusableError:
            return 0
        if isinstance(geometry, Mesh):
            own = abs(np.linalg.det(np.asarray(geometry.positions, float)[np.asarray(geometry.triangles)]).sum()) / 6
        elif geometry["shape"] == "capsule":
            width, height, _ = geometry["size"]
            own = math.pi * width**2 * (height / 4 - width / 12)
        else:
            own = math.prod(geometry["size"]) * _PART_OF_ITS_BOX[geometry["shape"]]
        return float(own * abs(np.linalg.det(world_of(collider, self._time))))

    def _mass(self, collider: Usd.Prim, owner: Usd.Prim) -> float:
        above = collider.GetParent() if collider.HasAttribute(_saved.PHYSICS_PART) else None
        stated = _positive(collider, "physics:mass") or (above != owner and _positive(above, "physics:mass"))
        densities = (_positive(each, "physics:density") for each in (collider, owner, material_of(collider)))
        density = next(filter(None, densities), 0) * self._kilograms / self._metres**3
        return stated * self._kilograms or self._volume(collider) * (density or _WATER)

    def masses(self, owner: Usd.Prim, colliders: list[Usd.Prim]) -> list[float]:
        """Of each collider of a rigid body; or if it has none, its own."""
        stated = _positive(owner, "physics:mass") * self._kilograms
        each = [self._mass(collider, owner) for collider in colliders]
        shares = each if sum(each) else [1.0] * max(len(each), 1)
        return [share / sum(shares) * (stated or sum(each) or 1) for share in shares]

    def _size_within(self, collider: Usd.Prim) -> Array:
        """Of an exported collider that has been edited, in the frame of its entity."""
        geometry = self._geometry(collider)
        size = np.ptp(np.asarray(geometry.positions), axis=0) if isinstance(geometry, Mesh) else geometry["size"]
        own = np.array(UsdGeom.Xformable(collider).GetLocalTransformation(self._time)).T @ turn_of(collider)
        return np.asarray(np.abs(own[:3, :3]) @ np.asarray(size))

    def collider(self, prim: Usd.Prim) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        if prim.GetTypeName() == "Mesh":
            fields["shape"] = _APPROXIMATIONS.get(prim.GetAttribute("physics:approximation").Get(), "mesh")
        elif prim.GetTypeName() == "Plane":
            fields["size"] = [_GROUND_METRES, _GROUND_METRES, 0]
            self._notes.add(prim, f"a plane without end collides as one of {_GROUND_METRES} m")
        if prim.HasAttribute(_saved.PHYSICS_PART):
            shapes = {"Cube": "box", "Sphere": "sphere", "Capsule": "capsule"}
            fields = {"shape": shapes.get(prim.GetTypeName(), "hull"), **fields, "size": tidy(self._size_within(prim))}
        if material := material_of(prim):
            surface = UsdPhysics.MaterialAPI(material)
            still, sliding = surface.GetStaticFrictionAttr().Get(), surface.GetDynamicFrictionAttr().Get()
            fields |= {"friction": tidy(sliding or still), "bounce": tidy(surface.GetRestitutionAttr().Get())}
            if still and sliding and still != sliding:
                self._notes.add(material, "a body has one friction, which is the dynamic one")
        return fields

    def rigid(self, prim: Usd.Prim) -> dict[str, Any]:
        body = UsdPhysics.RigidBodyAPI(prim)
        if body.GetKinematicEnabledAttr().Get():
            return {"kind": "driven"}
        velocity, spin = (
            np.array(each.Get(self._time)) for each in (body.GetVelocityAttr(), body.GetAngularVelocityAttr())
        )
        if prim.GetCustomDataByKey("physics:localSpaceVelocities"):
            own = world_of(prim, self._time)[:3, :3]
            velocity, spin = own @ velocity, own / np.linalg.norm(own, axis=0) @ spin
        fields = {"velocity": tidy(self._upright @ velocity * self._metres), "spin": tidy(self._upright @ spin)}
        fields |= {field: tidy(found) for field, name in _DAMPING.items() if (found := _positive(prim, name))}
        balance = (prim.GetAttribute(f"physics:{name}") for name in ("centerOfMass", "diagonalInertia"))
        if any(each and each.HasAuthoredValue() for each in balance):
            self._notes.add(prim, "its centre of mass and its inertia are those of its shape")
        return fields
