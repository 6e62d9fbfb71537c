"""The forces in joints and cables, which ovphysx does not report.

They are what is left of each body's change of momentum once gravity, damping and contacts are accounted for. Where
several could carry the same load, they share it as evenly as they can.
"""

import numpy as np

from .._arrays import Array
from ..usd._report import Notes
from ._bodies import Bodies
from ._rigid import crossing, lengths, units
from ._setup import Setup
from ._ties import Ties, stops_of

_MOST_TIES = 100  # in a group, whose cost goes with the cube
_NEAR = {"cable": 0.002, "slider": 0.002, "hinge": 0.5, "ball": 0.5}  # to being taut or at a stop: metres or degrees
_REDUNDANT = 1e-4  # ways of bearing that differ by less count as one


def joined_groups(setup: Setup) -> list[tuple[list[int], list[int]]]:
    """The places of the dynamic bodies that are tied to each other, and of the ties that act on them."""
    groups = {place: ([place], list[int]()) for place, each in enumerate(setup.bodies) if each.release is not None}
    for place, tie in enumerate(setup.ties):
        if not (ends := setup.movers_of(tie)):
            continue
        kept, other = groups[ends[0]], groups[ends[-1]]
        kept[1].append(place)
        if other is not kept:
            kept[0].extend(other[0])
            kept[1].extend(other[1])
            groups.update(dict.fromkeys(other[0], kept))
    return [group for place, group in groups.items() if group[0][0] == place]


class Reactions:
    def __init__(self, setup: Setup, bodies: Bodies, ties: Ties, notes: Notes) -> None:
        self._setup, self._bodies, self._ties = setup, bodies, ties
        self._groups = []
        for movers, places in joined_groups(setup):
            if len(places) > _MOST_TIES:
                for place in places:
                    notes.add(setup.ties[place].id, f"no force is recorded where over {_MOST_TIES} are joined together")
            elif places:
                self._groups.append((movers, places))
        damping = [[each.fields["damping"]] * 3 + [each.fields["spin_damping"]] * 3 for each in setup.bodies]
        self._kept = np.exp(-np.array(damping) * setup.step_seconds)
        # A torque counts as a force at the body's own radius, whatever its size.
        radii = np.sqrt(np.trace(bodies.inertias, axis1=1, axis2=2) / np.maximum(bodies.masses, 1e-30) / 2)
        self._weights = np.repeat(np.stack([np.ones_like(radii), 1 / np.maximum(radii, 0.01)], axis=1), 3, axis=1)

    def before_step(self) -> None:
        ties = self._ties
        self._before = self._bodies.momenta(), self._bodies.centres(), ties.ends[:, :3, 3], ties.spans()
        self._were_stopped = self._stopped()

    def _stopped(self) -> list[bool]:
        """Whether each cable is taut, or each joint at a stop."""
        ties, found = self._ties, []
        for tie, value, apart in zip(self._setup.ties, ties.values, lengths(ties.spans()), strict=True):
            near = _NEAR.get(tie.kind, 0)
            if tie.kind == "cable":
                found.append(apart > value - near)
            elif tie.kind == "ball":
                found.append(tie.fields["max"] is not None and value > tie.fields["max"] - near)
            else:
                least, most = stops_of(tie) or (-np.inf, np.inf)
                found.append(not least + near < value < most - near)
        return found

    def _ways(self, place: int, span: Array, stopped: bool) -> Array:
        """Columns of the forces and torques that it can put on its body."""
        ties = self._ties
        kind, axis = ties.kinds[place], ties.axes[place]
        if kind == "cable":
            return np.concatenate([-units(span), np.zeros(3)])[:, None][:, : int(stopped)]
        ways = np.zeros((6, 6))
        ways[:3, :3] = ways[3:, 3:] = ties.tops[place, :3, :3]
        if kind == "fixed" or stopped or ties.is_powered(place):
            return ways
        return np.delete(ways, {"ball": [3, 4, 5], "hinge": 3 + axis, "slider": axis}[kind], axis=1)

    def _solve(self, movers: list[int], ways: dict[int, Array], points: Array, centres: Array, wanted: Array) -> Array:
        """A force and a torque for each of `ways`."""
        rows, blocks = {mover: row for row, mover in enumerate(movers)}, []
        for place, columns in ways.items():
            blocks.append(np.zeros((len(movers), 6, columns.shape[1])))
            for end, sign in ((self._ties.bodies[place], 1), (self._ties.tos[place], -1)):
                if end >= 0 and (mover := self._bodies.movers[end]) in rows:
                    blocks[-1][rows[mover]] = sign * columns
                    blocks[-1][rows[mover], 3:] += sign * crossing(points[place] - centres[mover]) @ columns[:3]
        weights = self._weights[movers].ravel()
        matrix = np.concatenate(blocks, axis=2).reshape(len(weights), -1) * weights[:, None]
        owners = np.repeat(list(ways), [each.shape[1] for each in ways.values()])
        used, amounts = np.ones(len(owners), bool), np.zeros(len(owners))
        while used.any():
            amounts[used] = np.linalg.lstsq(matrix[:, used], wanted[movers].ravel() * weights, rcond=_REDUNDANT)[0]
            pushing = np.where(self._ties.cables[owners], amounts, 0)
            if not pushing.min() < 0:
                break
            used[pushing.argmin()], amounts[pushing.argmin()] = False, 0
        return np.array([columns @ amounts[owners == place] for place, columns in ways.items()])

    def after_step(self, from_contacts: Array) -> Array:
        """For each tie, the force on its body and the torque about its end."""
        bodies, ties = self._bodies, self._ties
        momenta, *places = self._before
        now = bodies.centres(), ties.ends[:, :3, 3], ties.spans()
        centres, points, spans = ((first + last) / 2 for first, last in zip(places, now, strict=True))
        wanted = (bodies.momenta() - momenta * self._kept) / self._setup.step_seconds - from_contacts
        wanted[:, :3] -= bodies.masses[:, None] * self._setup.gravity
        stopped, found = self._stopped(), np.zeros((len(ties.kinds), 6))
        for movers, group in self._groups:
            ways = {each: self._ways(each, spans[each], stopped[each] or self._were_stopped[each]) for each in group}
            if free := [each for each in movers if bodies.free[each]]:
                found[group] = self._solve(free, ways, points, centres, wanted)
        return found
