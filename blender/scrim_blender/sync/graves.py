"""What a deletion took from the designer, kept so that it comes back with the object, as after Blender's undo."""

from dataclasses import dataclass
from typing import Any

from ..package import scrim
from .marks import Mark

_AFFECTED = ("routing", "route", "projector", "output", "surface")  # by the rules for deleting a screen
_MOST = 200


@dataclass
class _Loss:
    ids: dict[str, str]
    """Of the deleted, by key."""
    before: dict[str, Any]
    after: dict[str, Any]


class Graves:
    def __init__(self, link: scrim.Link) -> None:
        self._link = link
        self._entities: dict[str, dict[str, Any]] = {}
        self._losses: list[_Loss] = []

    def survey(self) -> dict[str, Any]:
        """The entities that a deletion could change."""
        ids = {id for component in _AFFECTED for id in self._link.ids(component)}
        return {id: self._link.get(id, {}, only_set=True) for id in ids}

    def bury(self, mark: Mark) -> None:
        self._entities[mark.key] = self._link.get(mark.id, {}, only_set=True)

    def note_losses(self, deleted: list[Mark], before: dict[str, Any]) -> None:
        after = {id: entity for id, entity in self.survey().items() if entity != before.get(id, entity)}
        if after:
            self._losses.append(_Loss({m.key: m.id for m in deleted}, {id: before[id] for id in after}, after))
            del self._losses[:-_MOST]

    def entity(self, key: str) -> dict[str, Any]:
        return self._entities.get(key, {})

    def repairs(self, marks: dict[str, Mark]) -> list[dict[str, Any]]:
        """Patches for deletions whose entities are all back. A field that was changed since is left alone."""
        patches = []
        for loss in reversed(self._losses[:]):
            if all(key in marks and marks[key].id == id for key, id in loss.ids.items()):
                self._losses.remove(loss)
                patches.append({id: fields for id in loss.after if (fields := self._repair(loss, id))})
        return [patch for patch in patches if patch]

    def _repair(self, loss: _Loss, id: str) -> dict[str, Any]:
        now, patch = self._link.get(id, {}, only_set=True), {}
        for component in loss.after[id].keys() & now.keys() & {*_AFFECTED, "layer"}:
            before, after = loss.before[id].get(component, {}), loss.after[id][component]
            lost = [name for name in {*before, *after} if before.get(name) != after.get(name)]
            if fields := {name: before.get(name) for name in lost if now[component].get(name) == after.get(name)}:
                patch[component] = fields
        return patch
