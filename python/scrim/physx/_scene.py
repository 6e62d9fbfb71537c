"""The UsdPhysics stage that PhysX is given.

Unlike an export it starts on any frame, is flat and has no scale, names its prims by place, and has PhysX's own
attributes. What changes later is written to the running engine.
"""

import math
from typing import Any

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics, UsdShade

from .._arrays import Array
from .._mesh import Mesh
from ..usd._meshes import write_mesh
from ..usd._physics.terms import CABLE_TYPE, DRIVES, JOINT_TYPES, quaternion_of
from ..usd._report import Notes
from ..usd._shapes import write_shape
from ._bodies import WILDEST_SPIN, Bodies
from ._paths import anchor_path, body_path, collider_path, tie_path
from ._setup import Body, Setup, Tie
from ._ties import Ties, stops_of

_TYPES = {bool: "Bool", float: "Float", int: "UInt", str: "Token"}
_HULL_CORNERS = 64


def _apply(prim: Usd.Prim, schema: str, **values: Any) -> None:
    """One of PhysX's schemas, such as "Scene", which usd-core does not know."""
    prim.AddAppliedSchema(f"Physx{schema}API")
    for name, value in values.items():
        kind = getattr(Sdf.ValueTypeNames, _TYPES[type(value)])
        prim.CreateAttribute(f"physx{schema}:{name}", kind, False).Set(value)


def _place(prim: Usd.Prim, pose: Array) -> None:
    placed = UsdGeom.Xformable(prim)
    own, placing = placed.GetOrderedXformOps(), placed.AddTransformOp()
    placing.Set(Gf.Matrix4d(pose.T.tolist()))
    placed.SetXformOpOrder([placing, *own])


def _write_world(stage: Usd.Stage, gravity: Array) -> None:
    UsdGeom.SetStageUpAxis(stage, "Y")
    UsdGeom.SetStageMetersPerUnit(stage, 1)
    scene, strength = UsdPhysics.Scene.Define(stage, "/scene"), math.hypot(*gravity)
    scene.CreateGravityDirectionAttr(Gf.Vec3f(*(gravity / strength if strength else (0, -1, 0))))
    scene.CreateGravityMagnitudeAttr(strength)
    # What sleeps reports no contacts. Velocity iterations would make cables creep, and part speeds from motion.
    _apply(scene.GetPrim(), "Scene", disableSleeping=True, maxVelocityIterationCount=0, minPositionIterationCount=32)
    _apply(scene.GetPrim(), "Scene", enableGPUDynamics=False, broadphaseType="SAP", bounceThreshold=0.3)
    # Without it, contacts are solved in batches that report only part of their friction.
    _apply(scene.GetPrim(), "Scene", enableEnhancedDeterminism=True)


def _write_mover(stage: Usd.Stage, path: str, pose: Array, body: Body | None, step_seconds: float) -> None:
    prim = stage.DefinePrim(path, "Xform")
    _place(prim, pose)
    # What is held becomes kinematic later, or it would be given no joint to the world.
    UsdPhysics.RigidBodyAPI.Apply(prim).CreateKinematicEnabledAttr(not body or body.release is None)
    _apply(prim, "RigidBody", enableSpeculativeCCD=True)
    if not body or body.release is None:
        return
    for name, field in (("linearDamping", "damping"), ("angularDamping", "spin_damping")):
        _apply(prim, "RigidBody", **{name: -math.expm1(-body.fields[field] * step_seconds) / step_seconds})
    _apply(prim, "RigidBody", maxAngularVelocity=math.degrees(2 * WILDEST_SPIN), maxDepenetrationVelocity=1.0)
    _apply(prim, "ContactReport", threshold=0.0)


def _thickened(mesh: Mesh, size: list[float]) -> Mesh:
    """A flat mesh gets a back, so that it is as thick as its fitted box."""
    points, triangles = np.asarray(mesh.positions), np.asarray(mesh.triangles)
    for half in np.diag(size)[np.ptp(points, axis=0) < np.array(size) / 2] / 2:
        triangles = np.vstack([triangles, triangles[:, ::-1] + len(points)])
        points = np.vstack([points + half, points - half])
    return Mesh(points, triangles)


def _write_mesh(stage: Usd.Stage, path: str, body: Body, mesh: Mesh, moves: bool, notes: Notes) -> Usd.Prim:
    concave = body.fields["shape"] == "mesh"
    prim = write_mesh(
        stage, Sdf.Path(path), mesh if concave and not moves else _thickened(mesh, body.fields["size"]), 1
    )
    kind = "convexHull" if not concave else "convexDecomposition" if moves else "none"
    UsdPhysics.MeshCollisionAPI.Apply(prim).CreateApproximationAttr(kind)
    if concave and moves:
        _apply(prim, "ConvexDecompositionCollision", shrinkWrap=True, errorPercentage=1.0)
        notes.add(body.id, "PhysX cuts a dynamic mesh into at most 32 convex pieces, which may fill small hollows")
    elif not concave and len(np.unique(np.round(mesh.positions, 6), axis=0)) > _HULL_CORNERS:
        notes.add(body.id, f"PhysX keeps at most {_HULL_CORNERS} corners of a hull")
    return prim


def _write_collider(stage: Usd.Stage, setup: Setup, place: int, in_mover: Array, notes: Notes) -> None:
    body, path = setup.bodies[place], collider_path(setup, place)
    fields, moves = body.fields, setup.bodies[body.mover].release is not None
    if body.mesh:
        prim = _write_mesh(stage, path, body, body.mesh, moves, notes)
        _place(prim, in_mover)
    else:  # what has no shape still has the mass of its box
        shape = {"shape": "box" if fields["shape"] == "none" else fields["shape"], "size": fields["size"]}
        prim, centred = write_shape(stage, Sdf.Path(path), shape, 1), np.eye(4)
        centred[:3, 3] = fields["middle"]
        _place(prim, in_mover @ centred)
    UsdPhysics.CollisionAPI.Apply(prim).CreateCollisionEnabledAttr(fields["shape"] != "none")
    if moves:
        UsdPhysics.MassAPI.Apply(prim).CreateMassAttr(fields["mass"])

    material = UsdShade.Material.Define(stage, f"/material{place}")
    surface, root = UsdPhysics.MaterialAPI.Apply(material.GetPrim()), math.sqrt(fields["friction"])
    surface.CreateStaticFrictionAttr(root)  # PhysX has no geometric mean, but can multiply the roots
    surface.CreateDynamicFrictionAttr(root)
    surface.CreateRestitutionAttr(fields["bounce"])
    _apply(material.GetPrim(), "Material", frictionCombineMode="multiply", restitutionCombineMode="max")
    UsdShade.MaterialBindingAPI.Apply(prim).Bind(material, materialPurpose="physics")


def _write_stops(prim: Usd.Prim, tie: Tie) -> None:
    if tie.kind == "ball" and tie.fields["max"] is not None and tie.fields["max"] < 180:
        for name in ("physics:coneAngle0Limit", "physics:coneAngle1Limit"):
            prim.GetAttribute(name).Set(max(tie.fields["max"], 0.01))
    if not (stops := stops_of(tie)):
        return
    middle = sum(stops) / 2 if tie.kind == "hinge" else 0
    if middle:  # a hinge's angle wraps at half a turn, so it is measured from between its stops
        turn = Gf.Rotation(Gf.Vec3d.Axis("xyz".index(tie.fields["axis"])), middle)
        frame = prim.GetAttribute("physics:localRot0")
        frame.Set(frame.Get() * Gf.Quatf(turn.GetQuat()))
    for name, stop in zip(("physics:lowerLimit", "physics:upperLimit"), stops, strict=True):
        prim.GetAttribute(name).Set(stop - middle)


def _write_tie(stage: Usd.Stage, setup: Setup, bodies: Bodies, ties: Ties, place: int) -> None:
    tie = setup.ties[place]
    prim = stage.DefinePrim(tie_path(place), JOINT_TYPES.get(tie.kind, CABLE_TYPE))
    ends = ((tie.to, ties.on_to[place]), (tie.body, ties.on_body[place]))
    for side, (end, frame) in enumerate(ends):
        targets = prim.GetRelationship(f"physics:body{side}")
        if side == 0 and ties.anchored[place]:
            _write_mover(stage, anchor_path(place), ties.tops[place], None, setup.step_seconds)
            targets.AddTarget(anchor_path(place))
            continue
        if end is not None:
            targets.AddTarget(body_path(setup.bodies[end].mover))
            frame = bodies.in_mover[end] @ frame
        prim.GetAttribute(f"physics:localPos{side}").Set(Gf.Vec3f(*frame[:3, 3]))
        prim.GetAttribute(f"physics:localRot{side}").Set(quaternion_of(frame[:3, :3]))
    if tie.kind == "cable":
        prim.GetAttribute("physics:collisionEnabled").Set(True)
    elif tie.kind != "fixed":
        prim.GetAttribute("physics:axis").Set(tie.fields["axis"].upper())
        _write_stops(prim, tie)
    if tie.kind in DRIVES:
        UsdPhysics.DriveAPI.Apply(prim, DRIVES[tie.kind])
    for name, value in ties.attributes(place, 0).items():
        prim.GetAttribute(name).Set(value)


def scene_text(setup: Setup, bodies: Bodies, ties: Ties, notes: Notes) -> str:
    stage = Usd.Stage.CreateInMemory()
    _write_world(stage, setup.gravity)
    for place, body in enumerate(setup.bodies):
        if body.mover == place:
            _write_mover(stage, body_path(place), bodies.poses[place], body, setup.step_seconds)
    for place in range(len(setup.bodies)):
        _write_collider(stage, setup, place, bodies.in_mover[place], notes)
    for place in ties.working:
        _write_tie(stage, setup, bodies, ties, place)
    return str(stage.GetRootLayer().ExportToString())
