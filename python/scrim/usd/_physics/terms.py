"""What both directions agree on."""

import numpy as np
from pxr import Gf, Usd, UsdGeom, UsdPhysics, UsdShade

from ..._arrays import Array
from .. import _saved

JOINT_TYPES = {
    "fixed": "PhysicsFixedJoint",
    "ball": "PhysicsSphericalJoint",
    "hinge": "PhysicsRevoluteJoint",
    "slider": "PhysicsPrismaticJoint",
}
CABLE_TYPE = "PhysicsDistanceJoint"
DRIVES = {"hinge": "angular", "slider": "linear"}


def world_of(prim: Usd.Prim, time: float) -> Array:
    """In the file's own axes, and in metres."""
    matrix = np.array(UsdGeom.XformCache(time).GetLocalToWorldTransform(prim)).T
    matrix[:3, 3] *= UsdGeom.GetStageMetersPerUnit(prim.GetStage())
    return matrix


def quaternion_of(rotation: Array) -> Gf.Quatf:
    return Gf.Quatf(Gf.Matrix3d(rotation.T.tolist()).ExtractRotation().GetQuat())


def rotation_of(quaternion: Gf.Quatf) -> Array:
    return np.array(Gf.Matrix3d(Gf.Quatd(quaternion).GetNormalized())).T


def material_of(collider: Usd.Prim) -> Usd.Prim | None:
    material = UsdShade.MaterialBindingAPI(collider).ComputeBoundMaterial("physics")[0]
    return material.GetPrim() if material and material.GetPrim().HasAPI(UsdPhysics.MaterialAPI) else None


def own_part(prim: Usd.Prim) -> Usd.Prim | None:
    """The collider or the joint that an export gave an entity's prim."""
    return next((child for child in prim.GetChildren() if child.HasAttribute(_saved.PHYSICS_PART)), None)


def digest_of(prim: Usd.Prim, fps: float) -> str:
    """Of all that UsdPhysics says of an exported entity."""
    part = own_part(prim)
    whole = [each for each in (part, part and material_of(part)) if each]
    attributes = [each for each in prim.GetAuthoredAttributes() if each.GetName().startswith("physics:")]
    attributes += [attribute for each in whole for attribute in each.GetAuthoredAttributes()]
    names = [name for each in (prim, *whole) for name in each.GetAppliedSchemas() if name.startswith("Physics")]
    for relation in (each for each in (part.GetAuthoredRelationships() if part else ()) if "body" in each.GetName()):
        ends = (prim.GetStage().GetPrimAtPath(path) for path in relation.GetTargets())
        names += [str(end.GetAttribute("scrim:id").Get()) if end else "" for end in ends]
    return _saved.digest(prim.GetStage(), attributes, fps, [part.GetTypeName() if part else "", *names])
