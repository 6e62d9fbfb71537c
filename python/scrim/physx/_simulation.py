"""Stepping PhysX through a bake's frames."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from .._arrays import Array
from .._errors import ScrimError
from ..usd._report import Notes
from ._bodies import Bodies
from ._contacts import Contacts
from ._engine import Engine
from ._format import CONTACT, GREATEST_NUMBER, Frame
from ._paths import collider_path
from ._reactions import Reactions, joined_groups
from ._rigid import lengths
from ._scene import scene_text
from ._setup import Setup
from ._ties import WIDEST_HINGE_DEGREES, Ties, stops_of

_TOO_FAST = (
    "it moves impossibly fast or far. Look for a move or a winch that jumps, or for joints that fight each other"
)

_HINGE_CUT_SHORT = f"it was stopped short, since in PhysX a hinge that has a stop turns at most {WIDEST_HINGE_DEGREES}°"
_CARRIED_WINCH = "PhysX works a winch on a dynamic body in small jerks, so the speeds and forces around it are rough"


class Simulation:
    def __init__(self, setup: Setup, notes: Notes) -> None:
        self._setup, self._notes, self._age = setup, notes, 0
        self._bodies = Bodies(setup)
        self._ties = Ties(setup, self._bodies.poses)
        self._engine = Engine(scene_text(setup, self._bodies, self._ties, notes))
        self._bodies.attach(self._engine)
        self._reactions = Reactions(setup, self._bodies, self._ties, notes)
        colliders = self._engine.handles([collider_path(setup, place) for place in range(len(setup.bodies))])
        self._places = {handle: place for place, handle in enumerate(colliders)}

    def _blow_up(self, places: Array, cause: str) -> None:
        if len(places):
            id, frame = self._setup.bodies[places[0]].id, self._setup.start + self._age + 1
            raise ScrimError(f"{id}/body: the simulation blew up on frame {frame}: {cause}")

    def _check_bodies(self) -> None:
        self._blow_up(np.flatnonzero(self._bodies.wild()), _TOO_FAST)

    def _loads(self, pairs: Array, forces: Array) -> Array:
        """Half the sum of the sizes of the forces on each body and the size of their sum. The world's place is -1."""
        sizes, sums = np.zeros(len(self._setup.bodies) + 1), np.zeros((len(self._setup.bodies) + 1, 3))
        np.add.at(sizes, pairs, lengths(forces)[:, None])
        np.add.at(sums, pairs, np.stack([forces, -forces], axis=1))
        return np.asarray(sizes + lengths(sums))[:-1] / 2

    def _step(self, step: int) -> tuple[Contacts, Array]:
        """Also returns each tie's force and torque."""
        bodies, ties, seconds = self._bodies, self._ties, self._setup.step_seconds
        centres = bodies.centres()
        if ties.working:
            self._reactions.before_step()
        bodies.drive((step + 1) / self._setup.steps)
        ties.operate(self._engine, bodies.poses, step)
        self._engine.step(seconds)
        bodies.read()
        self._check_bodies()
        if len(ties.kinds):
            ties.measure(bodies.poses, step)
        contacts = Contacts(self._engine.contact_events(), self._places, bodies.dynamic[bodies.movers], seconds)
        if not ties.working:
            return contacts, np.zeros((len(ties.kinds), 6))
        return contacts, self._reactions.after_step(contacts.wrenches(bodies.movers, centres))

    def _stop_the_fallen(self) -> None:
        if (fallen := self._bodies.fallen()).any():
            for movers, _ in joined_groups(self._setup):
                if fallen[movers].any():
                    self._bodies.stop(movers)

    def _note_shortcomings(self, joints: Array) -> None:
        for place in self._ties.working:
            tie, value = self._setup.ties[place], joints["value"][place]
            if tie.kind == "cable" and not self._ties.anchored[place] and joints["speed"][place]:
                self._notes.add(tie.id, _CARRIED_WINCH)
            for stop, name in zip(stops_of(tie) or (), ("min", "max"), strict=False):
                if stop != tie.fields[name] and abs(value - stop) < 1:
                    self._notes.add(tie.id, _HINGE_CUT_SHORT)

    def _check_records(self, frame: Frame) -> None:
        owners = np.arange(len(frame.bodies)), self._ties.bodies, frame.contacts["bodies"][:, 0]
        for records, places in zip((frame.bodies, frame.joints, frame.contacts), owners, strict=True):
            if len(records):
                sound = (np.abs(structured_to_unstructured(records)) <= GREATEST_NUMBER).all(axis=1)
                self._blow_up(places[~sound], "its pose or the forces on it are beyond all measure")

    def _advance(self) -> Frame:
        bodies, ties, steps = self._bodies, self._ties, self._setup.steps
        if self._age:
            bodies.release(self._age)
        self._stop_the_fallen()
        bodies.take(self._setup.moments[self._age + 1])
        ties.take(self._setup.moments[self._age + 1])
        self._check_bodies()
        loads, felt = np.zeros(len(bodies.poses)), np.zeros((len(ties.kinds), 2))
        tied = np.stack([ties.bodies, ties.tos], axis=1)
        for step in range(steps):
            contacts, reactions = self._step(step)
            loads += self._loads(np.vstack([contacts.pairs, tied]), np.vstack([contacts.forces, reactions[:, :3]]))
            felt += lengths(reactions.reshape(-1, 2, 3))
        frame = Frame(bodies.records(), ties.records(), contacts.records())
        frame.bodies["load"] = loads / steps
        frame.joints["force"], frame.joints["torque"] = felt.T / steps
        self._check_records(frame)
        self._note_shortcomings(frame.joints)
        self._age += 1
        return frame

    def frames(self) -> Iterator[Frame]:
        """From the start to the end, with both."""
        self._bodies.release(0)
        first = Frame(self._bodies.records(), self._ties.records(), np.zeros(0, CONTACT))
        self._check_records(first)
        second = self._advance()
        # No force is known before a step has been taken.
        first.bodies["load"], first.contacts = second.bodies["load"], second.contacts
        first.joints[["force", "torque"]] = second.joints[["force", "torque"]]
        yield from (first, second)
        while self._age < self._setup.end - self._setup.start:
            yield self._advance()
