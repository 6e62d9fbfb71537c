"""Joints and cables: working their motors and winches, and measuring them."""

import math
from typing import TYPE_CHECKING

import numpy as np

from .._arrays import Array
from ..usd._physics.terms import DRIVES
from ._format import JOINT
from ._paths import anchor_path, tie_path
from ._rigid import lengths, turns_of, units
from ._setup import Reading, Setup, Tie, matrix_of

if TYPE_CHECKING:
    from ._engine import Engine

WIDEST_HINGE_DEGREES = 350
_ENDLESS_METRES = 1e6
_CABLE_ALLOWANCE = 0.025  # metres, which PhysX adds to every distance joint
_SERVO_GAIN = 10  # as with ODE: how fast a motor closes the gap to its position, per second
_SLIP = {"hinge": 0.01, "slider": 0.0001}  # a motor is a damper, which gives its all at this far from its speed


def stops_of(tie: Tie) -> tuple[float, float] | None:
    """Of a hinge or a slider that has any. PhysX's come in pairs, and a hinge's are less than a turn apart."""
    if tie.kind not in DRIVES or (tie.fields["min"], tie.fields["max"]) == (None, None):
        return None
    widest = WIDEST_HINGE_DEGREES if tie.kind == "hinge" else _ENDLESS_METRES
    most = math.inf if tie.fields["max"] is None else tie.fields["max"]
    least = max(-math.inf if tie.fields["min"] is None else tie.fields["min"], min(-widest / 2, most - widest))
    return least, min(most, least + widest)


class Ties:
    """Every array has a row for each. Values are in degrees or metres."""

    def __init__(self, setup: Setup, poses: Array) -> None:
        self._setup, first, ties = setup, setup.moments[0], setup.ties
        self.kinds = np.array([each.kind for each in ties], str)
        self.cables = self.kinds == "cable"
        self.axes = np.array(["xyz".index(each.fields.get("axis", "x")) for each in ties], int)
        self.bodies = np.array([each.body for each in ties], int)
        self.tos = np.array([-1 if each.to is None else each.to for each in ties], int)
        self.working = [place for place, each in enumerate(ties) if setup.movers_of(each)]
        # A cable that no dynamic body carries hangs from a kinematic body of its own: see `operate`.
        carried = [each.to is not None and setup.bodies[each.to].mover in setup.movers_of(each) for each in ties]
        self.anchored = self.cables & ~np.array(carried, bool) & np.isin(np.arange(len(ties)), self.working)

        frames = np.array([matrix_of(first[each.id]["frame"]) for each in ties]).reshape(-1, 4, 4)
        self.on_to = np.linalg.inv(self._poses_of_to(poses)) @ frames
        self.on_body = np.linalg.inv(poses[self.bodies]) @ frames
        for place in np.flatnonzero(self.cables):
            self.on_body[place] = np.eye(4)
            self.on_body[place, :3, 3] = first[ties[place].id]["point"]
        self.tops, self.ends = frames, poses[self.bodies] @ self.on_body
        self._taut = lengths(self.spans())
        self._from = self._until = [first[each.id] for each in ties]
        self.values, self._speeds = self._lengths(0), np.zeros(len(ties))
        self._anchors = self.tops[:, :3, 3].copy()

    def _poses_of_to(self, poses: Array) -> Array:
        return np.where(self.tos[:, None, None] < 0, np.eye(4), poses[self.tos])

    def spans(self) -> Array:
        return np.asarray(self.ends[:, :3, 3] - self.tops[:, :3, 3])

    def take(self, moment: dict[str, Reading]) -> None:
        """What the show says of the frame that the coming steps lead to."""
        self._from = self._until
        self._until = [moment.get(tie.id, old) for tie, old in zip(self._setup.ties, self._from, strict=True)]

    def _length(self, place: int, amount: float) -> float:
        given = (each[place]["length"] for each in (self._from, self._until))
        first, last = (self._taut[place] if each is None else each for each in given)
        return float(first + (last - first) * amount)

    def _lengths(self, amount: float) -> Array:
        return np.array([self._length(place, amount) if cable else 0.0 for place, cable in enumerate(self.cables)])

    def _tops(self, poses: Array, amount: float) -> Array:
        for place in np.flatnonzero(self.cables & (self.tos < 0)):
            first, last = (np.array(each[place]["frame"][12:15]) for each in (self._from, self._until))
            self.on_to[place, :3, 3] = first + (last - first) * amount
        return np.asarray(self._poses_of_to(poses) @ self.on_to)

    def is_powered(self, place: int) -> bool:
        return bool(self._from[place].get("strength"))

    def attributes(self, place: int, step: int) -> dict[str, float]:
        """Of its prim, for that step of the frame."""
        kind, steps = self._setup.ties[place].kind, self._setup.steps
        if kind == "cable":
            length = self._length(place, (step + (not self.anchored[place])) / steps)
            return {"physics:maxDistance": max(length - _CABLE_ALLOWANCE, 0)}
        if kind not in DRIVES:
            return {}
        now, then = self._from[place], self._until[place]
        change = then["target"] - now["target"] if now["motor"] == then["motor"] else 0
        if now["motor"] == "position":
            speed = change * self._setup.fps + _SERVO_GAIN * (
                now["target"] + change * step / steps - self.values[place]
            )
        else:
            speed = now["target"] + change * (step + 0.5) / steps
        drive = {"targetVelocity": speed, "maxForce": now["strength"], "damping": now["strength"] / _SLIP[kind]}
        return {f"drive:{DRIVES[kind]}:physics:{name}": float(value) for name, value in drive.items()}

    def operate(self, engine: "Engine", poses: Array, step: int) -> None:
        """`poses` has what the show drives where it will be after the step.

        PhysX meets a shorter cable with a jerk. So an anchor draws it in, or lets it out, at the winch's speed, and is
        put back before the next step, when the cable takes its new length.
        """
        for place in self.working:
            for name, value in self.attributes(place, step).items():
                engine.set(tie_path(place), name, value)
        if not self.anchored.any():
            return
        amount, tops = (step + 1) / self._setup.steps, self.tops[:, :3, 3]
        paid_out = self._lengths(amount) - self.values
        targets = self._tops(poses, amount)[:, :3, 3] + units(self.spans()) * paid_out[:, None]
        moving = np.flatnonzero(self.anchored & ((targets != tops) | (self._anchors != tops)).any(axis=1))
        if len(moving):
            anchors = engine.handles([anchor_path(each) for each in moving.tolist()])
            engine.write(anchors, position=tops[moving], kinematicTargetPosition=targets[moving])
        self._anchors = targets

    def measure(self, poses: Array, step: int) -> None:
        amount, rows = (step + 1) / self._setup.steps, np.arange(len(self.kinds))
        self.tops, self.ends = self._tops(poses, amount), poses[self.bodies] @ self.on_body
        moved = np.linalg.inv(self.tops) @ self.ends
        turns = turns_of(moved)
        turned = np.degrees(2 * np.arctan2(turns[rows, self.axes], turns[:, 3])) - self.values
        by_kind = {
            "cable": self._lengths(amount),
            "ball": np.degrees(np.arccos(np.clip(moved[rows, self.axes, self.axes], -1, 1))),
            "hinge": self.values + (turned + 180) % 360 - 180,  # it counts whole turns
            "slider": moved[rows, self.axes, 3],
        }
        values = np.select([self.kinds == kind for kind in by_kind], list(by_kind.values()))
        self.values, self._speeds = values, (values - self.values) / self._setup.step_seconds

    def records(self) -> Array:
        made = np.zeros(len(self.kinds), JOINT)
        made["position"], made["turn"], made["end"] = self.tops[:, :3, 3], turns_of(self.tops), self.ends[:, :3, 3]
        made["value"], made["speed"] = self.values, self._speeds
        return made
