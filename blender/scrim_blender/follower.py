"""Bringing projectors that were calibrated or moved in Scrim back to their cameras."""

from typing import Any

import bpy
import numpy as np

from .convert import poses
from .items import Item, Pull, Values, differences
from .scene import cameras
from .scene.reader import Reader, metres_per_unit
from .sync.marks import Marks


class Follower:
    def __init__(self, marks: Marks, reader: Reader) -> None:
        self._marks, self._reader = marks, reader
        self._history: dict[str, list[tuple[Values, Values, Values]]] = {}
        """By key: what a camera had before it was first pulled over what was sent, that, and what it took last."""

    def _stage_matrix(self, id: str | None) -> poses.Matrix:
        pose = self._marks.link.get(f"{id}/transform") if id else None
        if not pose:
            return np.eye(4)
        return self._stage_matrix(pose["parent"]) @ poses.compose(pose["position"], pose["rotation"], pose["scale"])

    def _world(self, values: Values, items: dict[str, Item]) -> poses.Matrix:
        parent = values["transform/parent"]
        above = items[parent].world if parent in items else None
        if above is None:
            mark = self._marks.by_key.get(parent)
            above = self._stage_matrix(mark.id if mark else parent[1:])
        return above @ poses.compose(values["transform/position"], values["transform/rotation"], [1, 1, 1])

    def _write(self, scene: Any, items: dict[str, Item], pulls: dict[str, tuple[Values, Values]]) -> dict[str, Item]:
        """Each pull is what was sent and what to take. Returns the items as they are afterwards."""
        objects = self._reader.objects(scene.scrim.collection)
        pulls = {key: pull for key, pull in pulls.items() if key in objects and not objects[key].library}
        if not pulls:
            return items
        for key, (_, values) in pulls.items():
            world = self._world(values, items)
            new_lens = any(name.startswith("projector/") for name in differences(values, items[key].values))
            if not poses.is_flat(world):
                cameras.write(objects[key], scene, metres_per_unit(scene), world, values if new_lens else None)
        items = self._reader.read(scene, bpy.context.evaluated_depsgraph_get())
        for key, (over, values) in pulls.items():
            pull = items[key].pull = Pull(over, values, items[key].values)
            cameras.record_pull(objects[key], pull)
        return items

    def follow(self, scene: Any, items: dict[str, Item], *, arriving: bool) -> dict[str, Item]:
        """Returns the items as they are afterwards."""
        pulls = {}
        for key, item in items.items():
            if self._marks.must_pull(item, arriving=arriving):
                mark = self._marks.by_key[key]
                pulls[key] = mark.sent, self._marks.shown(mark, item.values)
                history = self._history.setdefault(key, [])
                before = history.pop()[0] if history and history[-1][1] == mark.sent else item.values
                history.append((before, *pulls[key]))
        return self._write(scene, items, pulls) if pulls else items

    def mend_undo(self, scene: Any, items: dict[str, Item]) -> dict[str, Item]:
        """A pull is no step of Blender's, so an undo of the next step takes it back too. This does it again."""
        pulls = {}
        for key, history in self._history.items():
            for before, over, values in history:
                if key in items and items[key].is_projector and not differences(items[key].values, before):
                    pulls[key] = over, values
        return self._write(scene, items, pulls) if pulls else items
