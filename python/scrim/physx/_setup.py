"""All that the simulation reads of a show. Scrim works it out, so that both engines are given the same stage."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from .._arrays import Array
from .._errors import ScrimError
from .._link import Link
from .._mesh import Mesh
from .._offline import OfflineShow
from .._show import Show
from ._format import size_without_contacts, weigh

Reading: TypeAlias = dict[str, Any]
"""What the `physics` edit says of a body or a joint on one frame."""

_TRIES = 3


@dataclass
class Body:
    id: str
    fields: dict[str, Any]
    """Of its `body`, with the `shape`, `size` and `middle` that were fitted."""
    mesh: Mesh | None
    """In metres, in its frame."""
    above: int | None
    """The place of the nearest dynamic body among its parents."""
    mover: int
    """Its own place, or that of the dynamic body that it is a part of."""
    release: int | None
    """Frames after the first, or None if it is not dynamic."""


@dataclass
class Tie:
    """A joint or a cable."""

    id: str
    kind: str
    """A joint's, or "cable"."""
    fields: dict[str, Any]
    body: int
    to: int | None


@dataclass
class Setup:
    start: int
    end: int
    digest: int
    fps: float
    steps: int
    gravity: Array
    bodies: list[Body]
    ties: list[Tie]
    moments: list[dict[str, Reading]]
    """For each frame, by id. The first has everything, and the others what has changed."""

    @property
    def step_seconds(self) -> float:
        return 1 / (self.fps * self.steps)

    def movers_of(self, tie: Tie) -> list[int]:
        """The dynamic bodies that it acts on."""
        ends = [self.bodies[end].mover for end in (tie.body, tie.to) if end is not None]
        return [end for end in ends if self.bodies[end].release is not None and ends.count(end) == 1]


def matrix_of(columns: list[float]) -> Array:
    return np.reshape(columns, (4, 4)).T


def _fitted_mesh(show: Show, id: str, components: dict[str, Any], stretch: list[float], middle: Array) -> Mesh:
    mesh = show.mesh(components.get("screen", components.get("prop", {})).get("model") or id)
    points = np.asarray(mesh.positions, float)
    centred = points - (points.min(axis=0) + points.max(axis=0)) / 2
    matrix, triangles = np.reshape(stretch, (3, 3)), np.asarray(mesh.triangles)
    return Mesh(centred @ matrix + middle, triangles[:, ::-1] if np.linalg.det(matrix) < 0 else triangles)


def _follow(show: Show, start: int, end: int) -> list[dict[str, Reading]]:
    moments: list[dict[str, Reading]] = []
    while start + len(moments) <= end:
        moments += show.edit("physics", start=start, end=end, since=start + len(moments))["moments"]
    return moments


def _gather(show: Show, start: int, described: dict[str, Any]) -> Setup:
    end, entities = described["end"], show.entities()
    weigh(size_without_contacts(end - start, len(described["bodies"]), len(described["joints"])))
    moments = _follow(show, start, end)
    places = {each["id"]: place for place, each in enumerate(described["bodies"])}
    bodies, ties = [], []
    for fitted in described["bodies"]:
        id = fitted["id"]
        fields, first = entities[id]["body"] | fitted, moments[0][id]
        mesh = _fitted_mesh(show, id, entities[id], first["stretch"], fitted["middle"]) if "stretch" in first else None
        above = places.get(first.get("above"))
        release = max((fields["release"] or 0) - start, 0) if fields["kind"] == "dynamic" else None
        mover = above if above is not None and release is None else places[id]
        bodies.append(Body(id, fields, mesh, above, mover, release))
    for id in described["joints"]:
        fields = entities[id].get("cable") or entities[id]["joint"]
        ties.append(Tie(id, fields.get("kind", "cable"), fields, places[fields["body"]], places.get(fields["to"])))
    gravity = show.get("show/physics/gravity", show.schema()["components"]["physics"]["fields"]["gravity"]["default"])
    timing = described["fps"], described["steps"]
    return Setup(start, end, int(described["digest"], 16), *timing, np.array(gravity, float), bodies, ties, moments)


def _describe(show: Show, start: int, end: int | None) -> dict[str, Any]:
    if isinstance(show, Link):
        show.sync()
    try:
        return show.edit("physics", start=start) if end is None else show.edit("physics", start=start, end=end)
    except ScrimError as error:
        if isinstance(show, OfflineShow) and "has not been read" in str(error):
            raise ScrimError(f"{error}. Only a running show reads model files: play it, and bake its address") from None
        raise


def read_setup(show: Show, start: int, end: int | None) -> Setup:
    """It takes several requests, so it is read again if somebody else edits the physics between them."""
    described = _describe(show, start, end)
    for _ in range(_TRIES):
        before = described
        try:
            setup = _gather(show, start, before)
        except KeyError:
            if (described := _describe(show, start, end)) == before:
                raise
            continue
        if (described := _describe(show, start, end)) != before:
            continue
        if all(each.release is None for each in setup.bodies):
            raise ScrimError("there is nothing to simulate: give something on the stage a dynamic `body`")
        return setup
    raise ScrimError("the show's physics keeps changing while it is being read")
