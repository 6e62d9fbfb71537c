"""The entities of a link as objects that outlive a rename, and their hierarchy. Values are read only when wanted."""

import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .._link import Change, Changed, Link

# A record does not say whether a transform's parent changed or only its pose, and a stream brings thousands of them.
_PARENTS_A_POLL = 500
_NUMBER = re.compile(r"[0-9]+")


class Entity:
    __slots__ = ("id", "key", "alive", "placed", "parent", "children", "refusals", "read", "_link", "_values", "_set")

    def __init__(self, link: Link) -> None:
        self.id = self.key = ""
        self.alive = True
        self.placed = False  # it has a transform
        self.parent: Entity | None = None
        self.children: set[Entity] = set()
        self.refusals: dict[tuple[str, str], str] = {}  # by component and field; both are empty for a rename
        self.read = False  # its values have been asked for
        self._link = link
        self._values: dict[str, Any] | None = None
        self._set: dict[str, Any] | None = None

    def forget(self) -> None:
        self._values = self._set = None

    def _read(self, only_set: bool) -> dict[str, Any]:
        return dict(self._link.get(self.id, {}, only_set=only_set)) if self.alive and not self._link.closed else {}

    @property
    def values(self) -> dict[str, Any]:
        if self._values is None:
            self._values, self.read = self._read(False), True
        return self._values

    @property
    def set_values(self) -> dict[str, Any]:
        if self._set is None:
            self._set = self._read(True)
        return self._set

    def peek(self, component: str, field: bytes | None = None) -> bytes | None:
        """One value as JSON, or None. It is much quicker than `values`, and keeps nothing."""
        return self._link._peek(self.id, component, field)

    def lineage(self) -> Iterator["Entity"]:
        """Itself, and then its ancestors."""
        each: Entity | None = self
        while each:
            yield each
            each = each.parent


@dataclass
class Batch:
    """What one poll found."""

    reshaped: set[Entity] = field(default_factory=set)
    """Created, destroyed or renamed, or with another parent or other components."""
    updated: set[Entity] = field(default_factory=set)
    """Any value may be new."""
    moved: set[Entity] = field(default_factory=set)
    """Only the transform is new."""

    def __bool__(self) -> bool:
        return bool(self.reshaped or self.updated or self.moved)


class Entities:
    def __init__(self, link: Link) -> None:
        self.by_id: dict[str, Entity] = {}
        self._link = link
        self._serials = itertools.count()
        self._unsure: dict[Entity, None] = {}  # whose parents are to be read, in that order
        self._orphans: set[Entity] = set()  # whose parents do not exist, but may come

    def _name(self, entity: Entity, id: str) -> None:
        """The key sorts "cue 2" before "Cue 10". No two are equal, even while an id passes from one to another."""
        natural = _NUMBER.sub(lambda number: number[0].zfill(12), id.casefold())
        entity.id, entity.key = id, f"{natural}\0{id}\0{next(self._serials)}"
        self.by_id[id] = entity

    def take(self) -> Batch:
        """Follows the link's records. With no entity yet it reads the ids, as others may have taken earlier records."""
        # These are named last of all, since two may have swapped their ids.
        named = [] if self.by_id else [(Entity(self._link), id) for id in self._link._start_afresh()]
        batch = Batch(reshaped={entity for entity, _ in named})
        for change in () if named else self._link.changes():
            if change.flags is Changed.TRANSFORMED:
                entity = self.by_id[change.id]
                entity.forget()
                batch.moved.add(entity)
                self._unsure[entity] = None
            else:
                self._take_one(change, batch, named)
        for entity, id in named:
            self._name(entity, id)
        in_question = batch.reshaped.union(
            itertools.islice(self._unsure, _PARENTS_A_POLL), self._orphans if named else ()
        )
        self._settle(in_question.union(*(entity.children for entity, _ in named if entity.children)), batch)
        return batch

    def _take_one(self, change: Change, batch: Batch, named: list[tuple[Entity, str]]) -> None:
        gone = Changed.DESTROYED in change.flags
        if Changed.CREATED in change.flags:
            if not gone:
                named.append((Entity(self._link), change.id))
                batch.reshaped.add(named[-1][0])
            return
        known_as = change.old_id or change.id
        entity = self.by_id.pop(known_as) if gone or change.old_id else self.by_id[known_as]
        entity.forget()
        if gone:
            entity.alive = False
            batch.reshaped.update([entity, *entity.children])
            return
        if change.old_id:
            named.append((entity, change.id))
        if Changed.STATE_UPDATED in change.flags:
            batch.reshaped.add(entity)
        elif Changed.TRANSFORMED in change.flags:
            self._unsure[entity] = None
        batch.updated.add(entity)

    def _read_parent(self, entity: Entity) -> Entity | None:
        text = entity.peek("transform", b"parent") if entity.alive else None
        entity.placed = text is not None
        self._orphans.discard(entity)
        if text is None or text == b"null":
            return None
        parent = self.by_id.get(json.loads(text))
        if not parent:
            self._orphans.add(entity)
        return parent

    def _settle(self, entities: set[Entity], batch: Batch) -> None:
        """All leave their old parents before any joins a new one, so that a loop is never made on the way."""
        joining: dict[Entity, Entity] = {}
        for entity in entities:
            self._unsure.pop(entity, None)
            parent = self._read_parent(entity)
            if parent is not entity.parent:
                batch.reshaped.add(entity)
                if entity.parent:
                    entity.parent.children.discard(entity)
                entity.parent = None
                if parent:
                    joining[entity] = parent
        for entity, parent in joining.items():
            if parent is entity or (entity.children and entity in parent.lineage()):
                self._unsure[entity] = None  # the edit will be refused, or another's parent is yet to be read
            else:
                entity.parent = parent
                parent.children.add(entity)


class Filter:
    """Words that must all be in an id, in any case; `has:NAME` asks for a component."""

    def __init__(self, text: str = "", having: str | None = None) -> None:
        words = text.casefold().split()
        self._words = [word for word in words if not word.startswith("has:")]
        self._components = [word[4:] for word in text.split() if word.casefold().startswith("has:") and word[4:]]
        self._components += [having] if having else []

    def __bool__(self) -> bool:
        return bool(self._words or self._components)

    def passes(self, entity: Entity) -> bool:
        if not entity.alive or not self:
            return entity.alive
        id = entity.id.casefold()
        return all(word in id for word in self._words) and all(
            entity.peek(name) or entity.peek(name.lower()) for name in self._components
        )
