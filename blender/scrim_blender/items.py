"""What the scene asks of the show. It is plain data, so it stays good through Blender's undo."""

import math
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from numpy.typing import NDArray

from .convert.poses import Matrix
from .package import scrim

Values: TypeAlias = dict[str, Any]
"""By `component/field`. Those in REFERENCES hold an item's key, or "" for none."""

REFERENCES = ("transform/parent", "screen/model", "prop/model")


@dataclass(frozen=True)
class Blob:
    """A mesh, or RGBA pixels from the bottom up."""

    digest: str
    content: scrim.Mesh | NDArray[Any]


@dataclass(frozen=True)
class Pull:
    """A camera's record of what it last took from its projector. It is saved and undone with the camera."""

    over: Values
    """What had last been sent. The record counts only while that is still so."""
    scrim: Values
    blender: Values
    """The same, as the camera gave it back."""


@dataclass
class Item:
    """One entity."""

    key: str
    """Lasts through renames in both programs."""
    name: str
    values: Values = field(default_factory=dict)
    blob: Blob | None = None
    world: Matrix | None = None
    """On the stage."""
    pull: Pull | None = None
    problem: str | None = None
    """Why it cannot be sent. Its entity, if it has one, stays as it is."""

    @property
    def is_projector(self) -> bool:
        return "projector/throw" in self.values


def same(name: str, one: Any, other: Any) -> bool:
    """Whether two values of a field differ by no more than Blender's single precision explains."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(same(name, a, b) for a, b in zip(one, other, strict=True))
    if not isinstance(one, int | float) or not isinstance(other, int | float):
        return bool(one == other)
    if name == "transform/rotation":
        return abs(math.remainder(one - other, 360)) < 1e-3
    return math.isclose(one, other, rel_tol=1e-6, abs_tol=5e-5 if name == "transform/position" else 5e-6)


def differences(values: Values, base: Values) -> Values:
    if values == base:
        return {}
    return {name: value for name, value in values.items() if name not in base or not same(name, value, base[name])}
