"""The contacts of one step, from PhysX's reports."""

import numpy as np

from .._arrays import Array
from ._format import CONTACT
from ._rigid import lengths


def _sums(rows: Array, values: Array, count: int) -> Array:
    made = np.zeros((count, *values.shape[1:]))
    np.add.at(made, rows, values)
    return made


class Contacts:
    """`pairs` has the places of two bodies, and `forces` what the first of them feels in all."""

    def __init__(self, events: dict[str, Array], places: dict[int, int], reporting: Array, seconds: float) -> None:
        """`places` is by collider's handle. `reporting` says of each body whether its own contacts are reported."""
        own, other = (
            np.array([places[each] for each in events[name].tolist()], int) for name in ("Collider", "OtherCollider")
        )
        is_first = events["SensorSide"] == 0
        self.pairs = np.where(is_first[:, None], np.stack([own, other], axis=1), np.stack([other, own], axis=1))
        counted = is_first | ~reporting[other]  # a pair that both report counts once

        def applied(kind: str) -> tuple[Array, Array, Array]:
            pair = np.repeat(np.arange(len(own)), events[f"{kind}Count"])
            return pair, events[f"{kind}Position"], events[f"{kind}Impulse"] * counted[pair, None] / seconds

        self._pressing, rubbing = applied("Point"), applied("Anchor")
        self._all = [np.concatenate(both) for both in zip(self._pressing, rubbing, strict=True)]
        self._friction = _sums(rubbing[0], rubbing[2], len(own))
        self.forces = _sums(self._all[0], self._all[2], len(own))

    def wrenches(self, movers: Array, centres: Array) -> Array:
        """On each mover, the force and the torque about its centre of mass."""
        pair, positions, forces = self._all
        felt_by, forces = movers[self.pairs[pair]].T.ravel(), np.vstack([forces, -forces])
        torques = np.cross(np.vstack([positions, positions]) - centres[felt_by], forces)
        return _sums(felt_by, np.hstack([forces, torques]), len(movers))

    def records(self) -> Array:
        """PhysX has friction at points of its own. It is shared among those that press, by how hard they do."""
        pair, positions, forces = self._pressing
        sizes = lengths(forces)
        totals, kept = _sums(pair, sizes, len(self.pairs)), sizes > 0
        made, pair = np.zeros(int(kept.sum()), CONTACT), pair[kept]
        made["position"], made["bodies"] = positions[kept], self.pairs[pair]
        made["force"] = forces[kept] + self._friction[pair] * (sizes[kept] / totals[pair])[:, None]
        return made
