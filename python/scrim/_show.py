"""Reading and changing entities, whether the show is a file or is running."""

import json
import threading
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from ._errors import NotFoundError, ScrimError
from ._mesh import Mesh, to_members
from ._native import Handle, encode, to_json

_AXES = {"x": 0, "y": 1, "z": 2, "0": 0, "1": 1, "2": 2, "3": 3}


@dataclass
class _Drag:
    """The last of each value that was set in a drag."""

    patch: dict[str, Any] = field(default_factory=dict)
    meshes: dict[str, dict[str, Any]] = field(default_factory=dict)


class _Gesture(threading.local):
    """The `group` and the `drag` that a thread is in."""

    group: str | None = None
    dragged: _Drag | None = None


def _fold(earlier: dict[str, Any], later: dict[str, Any]) -> None:
    for name, value in later.items():
        if isinstance(value, dict) and isinstance(earlier.get(name), dict):
            _fold(earlier[name], value)
        else:
            earlier[name] = value


def _split(address: str) -> list[str]:
    """The id, the component, and all the rest, since a field of `keys` has slashes in its name."""
    encode(address)
    return address.split("/", 2)


class Show(ABC):
    """Entities by id, each a dictionary of components, each a dictionary of fields.

    An address is `entity`, `entity/component`, `entity/component/field`, or that with `/x`, `/y`, `/z` or `/0` to `/3`.
    What is read is a copy: changing it changes nothing.
    """

    _handle: Handle

    def __init__(self) -> None:
        self._gesture = _Gesture()

    @abstractmethod
    def _read(self, name: str, argument: str | None = None) -> Any:
        """Raises NotFoundError if the argument is the id of no entity."""

    @abstractmethod
    def _merge(self, patch: bytes, transient: bool) -> None: ...

    @abstractmethod
    def _set_mesh(self, id: str, members: dict[str, Any], transient: bool) -> None: ...

    @abstractmethod
    def _edit(self, name: str, arguments: Mapping[str, Any], transient: bool = False) -> dict[str, Any]: ...

    def _require(self, id: str) -> None:
        encode(id)
        self._read("set", id)

    # Reading

    def ids(self, having: str | None = None) -> list[str]:
        """In byte order: every id, or those of the entities that have a component."""
        return list(self._read("ids", having))

    def entities(self, *, only_set: bool = False) -> dict[str, dict[str, Any]]:
        """All of them, with defaults, template values and transient values; or only what would be saved."""
        return dict(self._read("set" if only_set else "entities"))

    def schema(self) -> dict[str, Any]:
        """Every component and field, as `scrim schema` prints them."""
        return dict(self._read("schema"))

    def _find(self, address: str, only_set: bool) -> Any:
        id, *names = _split(address)
        value = self._read("set" if only_set else "entities", id)
        for depth, name in enumerate(names):
            head, _, axis = name.rpartition("/")
            if isinstance(value, dict) and name in value:
                value = value[name]
            elif (
                isinstance(value, dict)
                and "/" not in head  # that would be a list of keys, whose items are no axes
                and isinstance(value.get(head), list)
                and _AXES.get(axis, 4) < min(len(value[head]), 4)
            ):
                value = value[head][_AXES[axis]]
            else:
                raise NotFoundError(
                    f'"{"/".join([id, *names[:depth]])}" has no {"field" if depth else "component"} "{name}"'
                )
        return value

    def __getitem__(self, address: str) -> Any:
        """The effective value. Keys, object animation and overrides are not worked in."""
        return self._find(address, False)

    def get(self, address: str, default: Any = None, *, only_set: bool = False) -> Any:
        """Likewise, but gives `default` for what does not exist; or with `only_set`, for what is not set for good."""
        try:
            return self._find(address, only_set)
        except NotFoundError:
            return default

    def __contains__(self, address: str) -> bool:
        try:
            self._find(address, only_set=False)
        except NotFoundError:
            return False
        return True

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids())

    @property
    @abstractmethod
    def folder(self) -> Path:
        """Where the show's paths start from. For a link, that is on the server's machine."""

    # Setters. On a link they change the local copy and return; a refusal comes later, from `sync` or `errors`.

    def merge(self, patch: Mapping[str, Any], *, transient: bool = False) -> None:
        """Applies a JSON Merge Patch of the entities, whole or not at all.

        None removes an entity or a component, or gives a field back to its default, and "" makes a reference null.
        A `transient` edit is drawn and replicated, but never saved or undone.
        """
        if not isinstance(patch, Mapping):
            raise TypeError(f"a patch is a dictionary of entities by id, not {type(patch).__name__}")
        text, dragged = to_json(patch), self._gesture.dragged
        self._merge(text, transient or dragged is not None)
        if dragged is not None and not transient:
            _fold(dragged.patch, json.loads(text))

    def create(self, id: str, components: Mapping[str, Any], *, transient: bool = False) -> None:
        """Adds an entity, whose id must be free."""
        if id in self and "/" not in id:
            raise ScrimError(f'there is already an entity "{id}"')
        if not isinstance(components, Mapping):
            raise TypeError(f"an entity is a dictionary of components, not {type(components).__name__}")
        self.merge({id: components}, transient=transient)

    def _with_axis(self, id: str, component: str, name: str, value: Any) -> dict[str, Any]:
        head, _, axis = name.rpartition("/")
        if not head or axis not in _AXES:
            return {name: value}
        whole = self.get(f"{id}/{component}/{head}")
        if whole is None:
            whole = self.schema()["components"].get(component, {}).get("fields", {}).get(head, {}).get("default")
        if whole is None or "/" in head:  # the name of a field of `keys`
            return {name: value}
        if not isinstance(whole, list) or _AXES[axis] >= len(whole):
            raise NotFoundError(f'"{id}/{component}/{head}" has no part "{axis}"')
        if value is None:
            raise ValueError(f"{id}/{component}/{head} can only be unset as a whole")
        whole[_AXES[axis]] = value
        return {head: whole}

    def set(self, address: str, value: Any, *, transient: bool = False) -> None:
        """Merges a value into an entity that exists. None is as in `merge`."""
        id, *names = _split(address)
        self._require(id)
        if len(names) == 2:
            value = self._with_axis(id, names[0], names[1], value)
        self.merge({id: {names[0]: value} if names else value}, transient=transient)

    def unset(self, address: str) -> None:
        """Gives a field back to its template or default, or removes a component."""
        id, *names = _split(address)
        if not names:
            raise ValueError(f'"{address}" names no component; `delete` removes an entity')
        self._require(id)
        if f"{id}/{names[0]}" in self:  # a merge would add the component in order to unset its field
            self.set(address, None)

    def delete(self, *ids: str) -> None:
        """Deletes entities, and what they own."""
        for id in ids:
            self._require(id)
        if ids:
            self.merge(dict.fromkeys(ids))

    def set_mesh(self, id: str, mesh: Mesh, *, transient: bool = False) -> None:
        """Makes it the mesh of an entity's `model`. It is kept beside the show, in a file named by its content."""
        self._require(id)
        members, dragged = to_members(mesh), self._gesture.dragged
        self._set_mesh(id, members, transient or dragged is not None)
        if dragged is not None and not transient:
            dragged.meshes[id] = members

    # These wait for their result.

    @abstractmethod
    def mesh(self, id: str) -> Mesh:
        """The mesh of an entity's `model`."""

    def _outside_drag(self, name: str) -> None:
        if self._gesture.dragged is not None:
            raise ScrimError(f"{name} cannot be part of a drag, which takes only setters")

    def edit(self, name: str, /, *, transient: bool = False, **arguments: Any) -> dict[str, Any]:
        """Makes a named edit, such as `edit("split", id="intro", frame=120)`, and returns its reply."""
        self._outside_drag(name)
        return self._edit(name, arguments, transient)

    def rename(self, id: str, to: str) -> None:
        """Changes an id, and every reference to it."""
        self._require(id)
        self.edit("rename", id=id, to=to)

    def undo(self) -> None:
        """Takes back the last edit or group that was made through this object."""
        self.edit("undo")

    def redo(self) -> None:
        self.edit("redo")

    @abstractmethod
    def save(self) -> None:
        """Writes the show's file atomically, and keeps the version before among its backups."""

    # Gestures

    @abstractmethod
    def drop_transient(self) -> None:
        """Ends every transient value and entity that was made through this object."""

    @contextmanager
    def group(self, name: str | None = None) -> Iterator[None]:
        """The edits inside are one undo step. So are those of successive groups that have the same name."""
        outer = self._gesture.group
        self._gesture.group = outer or name or uuid.uuid4().hex
        try:
            yield
        finally:
            self._gesture.group = outer

    @contextmanager
    def drag(self) -> Iterator[None]:
        """The setters inside are transient, and their last values become one undo step at the end.

        An exception calls it off instead, with `drop_transient`.
        """
        if self._gesture.dragged is not None:
            yield
            return
        dragged = self._gesture.dragged = _Drag()
        try:
            yield
            with self.group():
                if dragged.patch:
                    self._merge(to_json(dragged.patch), False)
                for id, members in dragged.meshes.items():
                    self._set_mesh(id, members, False)
        except BaseException:
            with suppress(ScrimError):  # a lost connection has dropped them already
                self.drop_transient()
            raise
        finally:
            self._gesture.dragged = None

    # Ending

    @property
    def closed(self) -> bool:
        return self._handle.closed

    def close(self) -> None:
        """Neither saves nor waits. Closing again does nothing, and any other use is then a ScrimError."""
        self._handle.close()

    def _finish(self) -> None:  # noqa: B027
        """What a `with` block that ends well does before it closes."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if not failure and not self.closed:
                self._finish()
        finally:
            self.close()
