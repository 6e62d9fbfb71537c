"""From UsdPhysics' joints to `joint` and `cable`."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from pxr import Usd, UsdGeom, UsdPhysics

from ..._arrays import Array
from .._motion import Clock, keys_of, span_of, tidy
from .._poses import poses_of
from .._report import Notes, UnusableError
from .terms import CABLE_TYPE, DRIVES, JOINT_TYPES, rotation_of, world_of

SAID_BY_USD = {"joint": ("kind", "axis", "min", "max", "motor", "target", "strength"), "cable": ("point", "length")}
_KINDS = {usd: kind for kind, usd in JOINT_TYPES.items()}
_STRONGEST = 1e12
_FREEDOMS = [way + axis for way in ("trans", "rot") for axis in "XYZ"]


@dataclass(frozen=True)
class End:
    prim: Usd.Prim | None
    frame: Array
    """On the stage, with no scale."""


@dataclass(frozen=True)
class _Freedom:
    """What a joint leaves free."""

    kind: str
    axis: str = "X"
    limits: tuple[float, float] = (-math.inf, math.inf)
    drive: str = ""


def _general_freedom(prim: Usd.Prim) -> _Freedom:
    """Of a joint that has a limit for each of six ways. One whose low end is above its high end is locked."""

    def limits(way: str) -> tuple[float, float]:
        limit = UsdPhysics.LimitAPI(prim, way)
        return (
            (limit.GetLowAttr().Get(), limit.GetHighAttr().Get())
            if prim.HasAPI(UsdPhysics.LimitAPI, way)
            else (-math.inf, math.inf)
        )

    free = [way for way in _FREEDOMS if limits(way)[0] < limits(way)[1]]
    if len(free) == 1:
        return _Freedom("hinge" if free[0].startswith("rot") else "slider", free[0][-1], limits(free[0]), free[0])
    if free == _FREEDOMS[3:]:
        return _Freedom("ball", "X", (-math.inf, max(abs(end) for way in free[1:] for end in limits(way))))
    if free:
        raise UnusableError("left out, since Scrim has no joint that is free in just those ways")
    return _Freedom("fixed")


def _freedom_of(prim: Usd.Prim) -> _Freedom:
    def get(name: str) -> Any:
        return prim.GetAttribute(f"physics:{name}").Get()

    kind = _KINDS.get(prim.GetTypeName())
    if kind in DRIVES:
        return _Freedom(kind, get("axis"), (get("lowerLimit"), get("upperLimit")), DRIVES[kind])
    if kind == "ball":
        widest = max(get("coneAngle0Limit"), get("coneAngle1Limit"))
        return _Freedom(kind, get("axis"), (-math.inf, widest if widest >= 0 else math.inf))
    return _Freedom(kind) if kind else _general_freedom(prim)


class JointReader:
    """Its results are components, without the references to bodies."""

    def __init__(self, stage: Usd.Stage, clock: Clock, upright: Array, notes: Notes) -> None:
        self._clock, self._upright, self._notes = clock, upright, notes
        self._metres = UsdGeom.GetStageMetersPerUnit(stage)
        self._kilograms = UsdPhysics.GetStageKilogramsPerUnit(stage)

    def end(self, prim: Usd.Prim, number: int) -> End:
        paths = prim.GetRelationship(f"physics:body{number}").GetTargets()
        held = prim.GetStage().GetPrimAtPath(paths[0]) if paths else None
        if paths and not held:
            raise UnusableError("left out, since one of its bodies does not exist")
        world = self._upright @ world_of(held, self._clock.start) if held else self._upright
        position, turn = (prim.GetAttribute(f"physics:local{name}{number}").Get() for name in ("Pos", "Rot"))
        left, _, right = np.linalg.svd(world[:3, :3])
        frame = np.eye(4)
        frame[:3, :3] = left @ right * [np.sign(np.linalg.det(left @ right)), 1, 1] @ rotation_of(turn)
        frame[:, 3] = world @ [*(np.array(position) * self._metres), 1]
        if not np.isfinite(frame).all():
            raise UnusableError("left out, since its place is not finite")
        return End(held, frame)

    def _over_time(self, attribute: Usd.Attribute, scale: float, offset: float = 0) -> tuple[float, Any]:
        """Its first value, and its keys if it changes."""
        frames = self._clock.frames(span_of([attribute]))
        values = [attribute.Get(self._clock.time(frame)) * scale + offset for frame in frames]
        return tidy(values[0]), keys_of(frames, values)

    def cable(self, prim: Usd.Prim, top: End, point: Array) -> dict[str, Any]:
        longest = prim.GetAttribute("physics:maxDistance")
        if not 0 <= longest.Get(self._clock.start) < math.inf:
            raise UnusableError("left out, since it has no greatest distance")
        if prim.GetAttribute("physics:minDistance").Get() > 0:
            self._notes.add(prim, "a cable only pulls, so the least distance is left out")
        length, keys = self._over_time(longest, self._metres)
        made = {"transform": {"position": tidy(top.frame[:3, 3])}, "cable": {"point": tidy(point), "length": length}}
        return made | ({"keys": {"cable/length": keys}} if keys else {})

    def _motor(self, prim: Usd.Prim, freedom: _Freedom, unit: float, start: float) -> tuple[dict[str, Any], Any]:
        if not freedom.drive or not prim.HasAPI(UsdPhysics.DriveAPI, freedom.drive):
            return {}, None
        drive, time = UsdPhysics.DriveAPI(prim, freedom.drive), self._clock.start
        to_place = drive.GetStiffnessAttr().Get(time) > 0
        if not to_place and not drive.GetDampingAttr().Get(time) > 0:
            return {}, None
        self._notes.add(prim, "a motor is no spring: it goes for its target with all its strength")
        aim = drive.GetTargetPositionAttr() if to_place else drive.GetTargetVelocityAttr()
        target, keys = self._over_time(aim, unit, -start * to_place)
        force = drive.GetMaxForceAttr().Get(time) * self._kilograms * self._metres ** (1 + (freedom.kind == "hinge"))
        return {
            "motor": "position" if to_place else "speed",
            "target": target,
            "strength": tidy(min(force, _STRONGEST)),
        }, keys

    def joint(self, prim: Usd.Prim, fixed: End, moving: End, sign: int) -> dict[str, Any]:
        """`sign` is -1 if USD has the ends the other way round."""
        freedom = _freedom_of(prim)
        axis, between = "XYZ".index(freedom.axis), np.linalg.inv(fixed.frame) @ moving.frame
        # USD measures from where the two frames agree, and Scrim from where the bodies start.
        start, unit = 0.0, float(sign)
        if freedom.kind == "slider":
            start, unit, between[axis, 3] = between[axis, 3], sign * self._metres, 0
        elif freedom.kind == "hinge":
            start = math.degrees(
                math.atan2(between[(axis + 2) % 3, (axis + 1) % 3], between[(axis + 1) % 3, (axis + 1) % 3])
            )
        if np.linalg.norm(between[:3, 3]) > 1e-3:
            self._notes.add(prim, "its two ends do not meet, and it joins the bodies as they stand")
        limits = sorted(end * unit - start for end in freedom.limits) if freedom.drive else list(freedom.limits)
        motor, keys = self._motor(prim, freedom, unit, start)
        fields = {"kind": freedom.kind, "axis": freedom.axis.lower(), **motor}
        fields |= {
            name: tidy(round(end, 5)) for name, end in zip(("min", "max"), limits, strict=True) if math.isfinite(end)
        }
        pose = {
            name: tidy(values[0].round(5)) for name, values in poses_of(fixed.frame[None]).items() if name != "scale"
        }
        return {"transform": pose, "joint": fields} | ({"keys": {"joint/target": keys}} if keys else {})


def is_cable(prim: Usd.Prim) -> bool:
    return bool(prim.GetTypeName() == CABLE_TYPE)
