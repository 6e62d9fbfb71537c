"""The entities that an import is making, under ids that the show does not have."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._errors import ScrimError
from .._link import Link
from .._mesh import Mesh
from .._show import Show
from ._saved import Entities, renamed


@dataclass(eq=False)
class Model:
    """A mesh, or the fields of a shape."""

    geometry: Mesh | dict[str, Any]
    name: str
    key: str = field(init=False)

    def __post_init__(self) -> None:
        mesh = self.geometry
        if isinstance(mesh, Mesh):
            arrays = (mesh.positions, mesh.triangles, mesh.normals, mesh.uvs)
            self.key = "".join(hashlib.sha256(np.asarray(a).tobytes()).hexdigest() for a in arrays if a is not None)
        else:
            self.key = repr(mesh)


def drop_keys(components: dict[str, Any], fields: Iterable[str]) -> None:
    starts = tuple(f"{field}/" for field in fields)
    keys = {name: each for name, each in components.pop("keys", {}).items() if not f"{name}/".startswith(starts)}
    components.update({"keys": keys} if keys else {})


class Draft:
    """A saved id means something only within its scope, since a file may hold one export several times."""

    def __init__(self, show: Show) -> None:
        self.entities: Entities = {}
        self.schema: dict[str, Any] = show.schema()["components"]
        self._show = show
        self._taken = Counter({*show.ids(), "show"})
        self._new_ids: dict[tuple[str, str], str] = {}
        self._scopes: dict[str, str] = {}
        self._companions: dict[tuple[str, str], dict[str, Any]] = {}
        self._references: dict[tuple[str, str, str], str | None] = {}
        self._models: dict[tuple[str, tuple[str, str] | None], tuple[Model, list[tuple[str, str]]]] = {}

    def add(self, name: str, components: dict[str, Any]) -> str:
        id = name
        while self._taken[id]:
            self._taken[name] += 1
            id = f"{name}-{self._taken[name]}"
        self._taken[id] = 1
        self.entities[id] = components
        return id

    def add_saved(self, scope: str, old_id: str, components: dict[str, Any]) -> str:
        """Its references are to saved ids."""
        id = self.add(old_id, components)
        self._new_ids.setdefault((scope, old_id), id)
        self._scopes[id] = scope
        return id

    def add_companion(self, scope: str, old_id: str, components: dict[str, Any]) -> None:
        """Likewise, once, and only if no prim turns out to be that entity."""
        self._companions.setdefault((scope, old_id), components)

    def refer(self, id: str, component: str, name: str, target: str | None) -> None:
        """Sets a reference to a new id, which is then not taken for a saved one."""
        self._references[id, component, name] = target

    def set_parent(self, id: str, parent: str | None) -> None:
        self.refer(id, "transform", "parent", parent)

    def use_model(self, model: Model, owner: tuple[str, str] | None, user: tuple[str, str] | None) -> None:
        """`owner` is the scope and saved id of the entity that had it, and `user` an id and "screen" or "prop"."""
        self._models.setdefault((model.key, owner), (model, []))[1].extend([user] if user else [])

    def _resolve_references(self) -> None:
        for (scope, old_id), components in self._companions.items():
            if (scope, old_id) not in self._new_ids:
                self.add_saved(scope, old_id, components)
        for id, scope in self._scopes.items():

            def rename(old_id: str, scope: str = scope) -> str:
                return self._new_ids.get((scope, old_id), old_id)

            self.entities[id] = {
                name: renamed(fields, self.schema.get(name, {}), rename)
                for name, fields in self.entities[id].items()
                if fields is not None
            }
        for (id, component, name), target in self._references.items():
            if target:
                self.entities[id].setdefault(component, {})[name] = target
            else:
                self.entities[id].get(component, {}).pop(name, None)

    def _place_models(self) -> dict[str, Mesh]:
        meshes = {}
        for (_, owner), (model, users) in self._models.items():
            host = self._new_ids.get(owner) if owner else None
            if not host or "model" in self.entities[host]:
                alone = len(users) == 1 and "model" not in self.entities[users[0][0]]
                host = users[0][0] if alone else self.add(f"{model.name} model", {})
            self.entities[host]["model"] = {} if isinstance(model.geometry, Mesh) else model.geometry
            if isinstance(model.geometry, Mesh):
                meshes[host] = model.geometry
            for id, role in users:
                self.entities[id][role].pop("model", None)
                self.entities[id][role].update({"model": host} if id != host else {})
        return meshes

    def _settle(self) -> None:
        if isinstance(self._show, Link):
            self._show.sync()

    def commit(self) -> None:
        """As one undo step. A failure leaves none of it."""
        self._resolve_references()
        meshes = self._place_models()
        if not self.entities:
            return
        with self._show.group():
            self._show.merge(self.entities)
            self._settle()
            try:
                for id, mesh in meshes.items():
                    self._show.set_mesh(id, mesh)
                self._settle()
            except BaseException:
                with suppress(ScrimError):
                    self._show.merge(
                        {id: dict.fromkeys(made) if id == "show" else None for id, made in self.entities.items()}
                    )
                    self._settle()
                raise
