"""Where the bodies are and how they move, whether PhysX moves them or the show does."""

from typing import TYPE_CHECKING

import numpy as np

from .._arrays import Array
from ..usd._poses import angles_of
from ._format import ASLEEP, BODY, HELD, SIMULATED
from ._paths import body_path
from ._rigid import between, carried, lengths, poses_at, spins_between, times, turns_of, units
from ._setup import Reading, Setup, matrix_of

if TYPE_CHECKING:
    from ._engine import Engine

# As with ODE: a blow-up, in metres and radians a second and in metres, and how far a body falls before it stops.
_WILDEST_SPEED, WILDEST_SPIN, _FARTHEST, _LOST = 5000, 10000, 2e6, 10000


class Bodies:
    """Every array has a row for each body. Speeds and masses are kept in the rows of movers, which parts go with."""

    def __init__(self, setup: Setup) -> None:
        self._setup, first, count = setup, setup.moments[0], len(setup.bodies)
        self.poses = np.array([matrix_of(first[each.id]["frame"]) for each in setup.bodies])
        self.movers = np.array([each.mover for each in setup.bodies])
        self.in_mover = np.linalg.inv(self.poses[self.movers]) @ self.poses
        self.in_mover[self.movers == np.arange(count)] = np.eye(4)  # exactly, so that what stands still does
        self.dynamic = np.array([each.release is not None for each in setup.bodies])
        self.free, self._lost = np.zeros(count, bool), np.zeros(count, bool)
        self.velocities, self.spins, self._centres = np.zeros((3, count, 3))  # of the centre of mass; in radians
        self.masses, self.inertias = np.zeros(count), np.zeros((count, 3, 3))
        self._first, self._from, self._until = (self.poses.copy() for _ in range(3))
        self._parents = np.tile(np.eye(4), (count, 1, 1))
        self._driven = np.zeros(0, int)
        self.take(first)

    def attach(self, engine: "Engine") -> None:
        self._engine = engine
        self._handles = np.array(engine.handles([body_path(each) for each in self.movers]), np.uint64)
        masses, inertias, centres = engine.read(self._of(self.dynamic), "mass", "inertia", "centerOfMassPosition")
        self.masses[self.dynamic], self._centres[self.dynamic] = masses[:, 0], centres
        self.inertias[self.dynamic] = inertias.reshape(-1, 3, 3)
        for place, body in enumerate(self._setup.bodies):
            if body.release:
                engine.set(body_path(place), "physics:kinematicEnabled", True)

    def _of(self, which: Array) -> list[int]:
        return list(self._handles[which].tolist())

    def centres(self) -> Array:
        return carried(self.poses, self._centres)

    def take(self, moment: dict[str, Reading]) -> None:
        """What the show says of the frame that the coming steps lead to."""
        self._from = self._until.copy()
        for place, body in enumerate(self._setup.bodies):
            if reading := moment.get(body.id):
                self._until[place] = matrix_of(reading["frame"])
                if "parent" in reading:
                    self._parents[place] = matrix_of(reading["parent"])
        led = (self.movers == np.arange(len(self.movers))) & ~self.free & ~self._lost
        self._driven = np.flatnonzero(led & (self._from != self._until).any(axis=(1, 2)))
        self.velocities[led] = self.spins[led] = 0

    def release(self, age: int) -> None:
        """Those whose time has come keep the speed that they were being carried at."""
        due = [place for place, each in enumerate(self._setup.bodies) if each.release == age]
        for place in due:
            self._engine.set(body_path(place), "physics:kinematicEnabled", False)
            self.velocities[place] += self._setup.bodies[place].fields["velocity"]
            self.spins[place] += np.radians(self._setup.bodies[place].fields["spin"])
        if due:
            self.free[due] = True
            speeds = {"linearVelocity": self.velocities[due], "angularVelocity": self.spins[due]}
            self._engine.write(self._of(np.array(due)), **speeds)

    def fallen(self) -> Array:
        return np.asarray(self.free & (lengths(self.poses[:, :3, 3] - self._first[:, :3, 3]) > _LOST))

    def stop(self, places: list[int]) -> None:
        for place in places:
            self._engine.set(body_path(place), "physics:kinematicEnabled", True)
        self.free[places], self._lost[places] = False, True
        self.velocities[places] = self.spins[places] = 0

    def drive(self, amount: float) -> None:
        """Sends those that follow the show to where they are that far through the frame."""
        if not len(driven := self._driven):
            return
        was, will = self.poses[driven], between(self._from[driven], self._until[driven], amount)
        way = carried(will, self._centres[driven]) - carried(was, self._centres[driven])
        self.velocities[driven] = way / self._setup.step_seconds
        self.spins[driven] = spins_between(was, will) / self._setup.step_seconds
        self.poses[driven] = will
        targets = {"kinematicTargetPosition": will[:, :3, 3], "kinematicTargetOrientation": turns_of(will)}
        self._engine.write(self._of(driven), **targets)

    def read(self) -> None:
        if self.free.any():
            names = "position", "orientation", "linearVelocity", "angularVelocity"
            positions, turns, *speeds = self._engine.read(self._of(self.free), *names)
            self.poses[self.free] = poses_at(positions, turns)
            self.velocities[self.free], self.spins[self.free] = speeds
        self.poses = self.poses[self.movers] @ self.in_mover

    def wild(self) -> Array:
        tame = (lengths(self.velocities) < _WILDEST_SPEED) & (lengths(self.spins) < WILDEST_SPIN)
        near = (np.abs(self.poses) < _FARTHEST).all(axis=(1, 2)) & (np.abs(self._until) < _FARTHEST).all(axis=(1, 2))
        return np.asarray((self.free & ~tame) | ~near)

    def _own_poses(self, places: Array) -> tuple[Array, list[list[float]]]:
        """The `transform` that puts each where it is. Under a stretched parent z is kept, and its plane with y."""
        aboves = [self._setup.bodies[each].above for each in places]
        parents = np.array([np.eye(4) if each is None else self.poses[each] for each in aboves]) @ self._parents[places]
        within = np.linalg.pinv(parents, rcond=1e-30) @ self.poses[places]
        z = units(within[:, :3, 2])
        x = units(np.cross(within[:, :3, 1], z))
        turns = np.stack([x, np.cross(z, x), z], axis=2)
        return within[:, :3, 3], [angles_of(rows, None) for rows in turns.tolist()]

    def records(self) -> Array:
        made, movers = np.zeros(len(self.poses), BODY), self.movers
        made["position"], made["turn"] = self.poses[:, :3, 3], turns_of(self.poses)
        arms = self.poses[:, :3, 3] - self.centres()[movers]
        made["velocity"] = self.velocities[movers] + np.cross(self.spins[movers], arms)
        made["spin"] = np.degrees(self.spins[movers])
        held = self.dynamic & ~self.free & ~self._lost
        made["flags"] = SIMULATED * self.dynamic + HELD * held + ASLEEP * self._lost[movers]
        dynamic = np.flatnonzero(self.dynamic)
        made["own_position"][dynamic], made["own_rotation"][dynamic] = self._own_poses(dynamic)
        return made

    def momenta(self) -> Array:
        """Linear, and angular about the centre of mass."""
        turns = self.poses[:, :3, :3]
        angular = times(turns @ self.inertias @ turns.swapaxes(1, 2), self.spins)
        return np.hstack([self.masses[:, None] * self.velocities, angular])
