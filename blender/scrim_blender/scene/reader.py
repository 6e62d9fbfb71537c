"""A collection as items."""

from typing import Any

import numpy as np

from ..convert import lenses, poses
from ..items import Item, Values
from . import cameras
from .assets import Assets
from .keys import Keys

SURFACES = ("MESH", "CURVE", "SURFACE", "FONT", "META")
_DISABLED = "it is disabled in viewports or excluded from the view layer, so Blender does not work it out"
_Placement = tuple[poses.Matrix, bool, list[Values]]


def metres_per_unit(scene: Any) -> float:
    units = scene.unit_settings
    return 1.0 if units.system == "NONE" else float(units.scale_length)


def _ancestors(each: Any) -> list[Any]:
    return [each.parent, *_ancestors(each.parent)] if each.parent else []


def _enabled(layer: Any) -> set[Any]:
    """The objects whose poses and modifiers Blender keeps up to date. Closing an object's eye does not stop that."""
    if layer.collection.hide_viewport:
        return set()
    own = set() if layer.exclude else {each for each in layer.collection.objects if not each.hide_viewport}
    return own.union(*map(_enabled, layer.children))


def _place(world: poses.Matrix, above: poses.Matrix | None, camera: bool) -> _Placement:
    """Its matrix on the stage, whether it can keep its parent, and its poses."""
    if not camera:
        if above is None or poses.is_flat(above):
            return world, False, poses.decompose(world)
        return world, True, poses.decompose(np.linalg.solve(above, world))
    world = poses.rigid(world)
    scale = None if above is None else poses.even_scale(above)
    if above is not None and scale:
        world[:3, :3] *= scale
    pose = poses.decompose(poses.rigid(np.linalg.solve(above, world)) if above is not None and scale else world)[0]
    del pose["transform/scale"]
    return world, bool(scale), [pose]


def _problem(evaluated: Any, has_faces: bool) -> str | None:
    matrix = np.array(evaluated.matrix_world)
    if not np.isfinite(matrix).all():
        return "its transform is not a number"
    if evaluated.type == "CAMERA" and evaluated.data.type != "PERSP":
        return "a projector needs a perspective camera"
    if evaluated.type == "CAMERA" and poses.is_flat(matrix):
        return "a camera with a scale of zero has no direction"
    if evaluated.type in SURFACES and evaluated.original.scrim.role != "PROP" and not has_faces:
        return "a screen needs faces"
    return None


def _surface(each: Any, model: Item) -> Values:
    if each.scrim.role == "PROP":
        return {"prop/model": model.key, "prop/visible": not each.hide_render}
    kind = "led" if each.scrim.role == "LED" else "projection"
    return {"screen/model": model.key, "screen/visible": not each.hide_render, "screen/kind": kind}


class Reader:
    def __init__(self) -> None:
        self._keys = Keys()
        self.assets = Assets(self._keys)
        self._placements: dict[str, tuple[object, _Placement]] = {}

    def objects(self, collection: Any) -> dict[str, Any]:
        return self._keys.assign("object", (each for each in collection.all_objects if each.scrim.send))

    def _placed(self, item: Item, evaluated: Any, parent: Item | None, metres: float) -> list[Item]:
        camera, above = evaluated.type == "CAMERA", parent.world if parent else None
        world = poses.to_stage(evaluated.matrix_world, metres, camera=camera)
        cause = world.tobytes(), None if above is None else above.tobytes(), camera
        if item.key not in self._placements or self._placements[item.key][0] != cause:
            self._placements[item.key] = cause, _place(world, above, camera)
        item.world, keeps_parent, fields = self._placements[item.key][1]
        chain = [Item(f"frame of {item.key}", f"{item.name} frame"), item][-len(fields) :]
        parent_key = parent.key if parent and keeps_parent else ""
        for link, pose in zip(chain, fields, strict=True):
            link.values |= pose | {"transform/parent": parent_key}
            parent_key = link.key
        return chain

    def read(self, scene: Any, depsgraph: Any) -> dict[str, Item]:
        """By key, each after those that it refers to."""
        metres, objects = metres_per_unit(scene), self.objects(scene.scrim.collection)
        enabled = _enabled(depsgraph.view_layer.layer_collection)
        surfaces = {key: each for key, each in objects.items() if each.type in SURFACES and each in enabled}
        models = self.assets.models(surfaces, depsgraph, metres)
        items = {item.key: item for item in self.assets.images(list(objects.values()))}
        self.assets.keep_only(list(surfaces.values()))
        placed: dict[Any, Item] = {}
        for key, each in sorted(objects.items(), key=lambda pair: (len(_ancestors(pair[1])), pair[0])):
            evaluated = each.evaluated_get(depsgraph)
            item = Item(key, each.name, problem=_problem(evaluated, key in models) if each in enabled else _DISABLED)
            if item.problem:
                items[key] = item
                continue
            if key in models:
                items[models[key].key] = models[key]
                item.values = _surface(each, models[key])
            elif each.type == "CAMERA":
                item.values, item.pull = lenses.read(evaluated.data, scene, metres), cameras.last_pull(each)
            parent = next((placed[above] for above in _ancestors(each) if above in placed), None)
            items |= {link.key: link for link in self._placed(item, evaluated, parent, metres)}
            placed[each] = item
        self._placements = {key: kept for key, kept in self._placements.items() if key in items}
        return items
