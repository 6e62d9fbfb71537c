"""The component by which the add-on knows its own entities, and what it last sent to each."""

import json
from dataclasses import dataclass
from typing import Any

from ..items import REFERENCES, Item, Values, differences
from ..package import scrim

COMPONENT = "blender.source"
DECLARATION = {
    "name": COMPONENT,
    "help": "Marks an entity that Blender keeps up to date. Remove it to make the entity the show's own.",
    "fields": {
        name: {"type": "text", "help": help}
        for name, help in {
            "owner": "The scene that made it.",
            "key": "Its object, mesh or image in that scene.",
            "name": "What that is called in Blender.",
            "id": "The id that it was given, which tells it from a copy.",
            "sent": "The values that Blender last sent, as JSON.",
            "digest": "Of the mesh or pixels that Blender last sent.",
        }.items()
    },
}


@dataclass(frozen=True)
class Mark:
    id: str
    key: str
    name: str
    given_id: str
    sent: Values
    digest: str

    def bases(self, item: Item) -> tuple[Values, Values]:
        """What Blender and Scrim each had when they last agreed."""
        if item.pull and item.pull.over == self.sent:
            return item.pull.blender, item.pull.scrim
        return self.sent, self.sent


def parse_sent(text: str | None) -> Values:
    try:
        values = json.loads(text or "")
    except ValueError:
        return {}
    return values if isinstance(values, dict) else {}


def nested(values: Values) -> dict[str, Any]:
    components: dict[str, Any] = {}
    for address, value in values.items():
        component, field = address.split("/")
        components.setdefault(component, {})[field] = value
    return components


class Marks:
    """The entities of one owner."""

    def __init__(self, link: scrim.Link, owner: str) -> None:
        self.link, self.owner = link, owner
        self.by_key: dict[str, Mark] = {}
        self.copies: list[str] = []
        """The ids of copies that were made in Scrim, which carry a mark but are not the add-on's."""
        self._by_id: dict[str, Mark] = {}

    def refresh(self) -> bool:
        """Takes the link's changes in, and returns whether any touched the owner's entities."""
        changes = list(self.link.changes())
        # All the old ids go first, since two entities may have swapped theirs.
        dropped = [self._by_id.pop(change.old_id or change.id, None) for change in changes]
        touched = any(dropped)
        for change in changes:
            fields = self.link.get(f"{change.id}/{COMPONENT}", {}, only_set=True)
            if fields.get("owner") == self.owner:
                key, name, id, sent, digest = (fields.get(each, "") for each in ("key", "name", "id", "sent", "digest"))
                self._by_id[change.id], touched = Mark(change.id, key, name, id, parse_sent(sent), digest), True
        if touched:
            self._index()
        return touched

    def _index(self) -> None:
        self.by_key, self.copies = {}, []
        for mark in sorted(self._by_id.values(), key=lambda mark: (mark.id != mark.given_id, mark.id)):
            if self.by_key.setdefault(mark.key, mark) is not mark:
                self.copies.append(mark.id)

    def shown(self, mark: Mark, names: Values) -> Values:
        """What the show now has in those fields. A reference to another's entity is its id after a slash."""
        entity, values = self.link[mark.id], {}
        for name in names:
            component, field = name.split("/")
            value = entity.get(component, {}).get(field)
            if name in REFERENCES:
                value = self._by_id[value].key if value in self._by_id else f"/{value}" if value else ""
            values[name] = value
        return values

    def news(self, item: Item) -> Values:
        """The fields that Blender has changed since the two agreed. Any others may be the designer's."""
        mark = self.by_key.get(item.key)
        if not mark:
            return item.values
        changed = differences(item.values, mark.bases(item)[0])
        pose = {name: value for name, value in item.values.items() if name.startswith("transform/")}
        if changed.keys() & pose.keys() and differences(self.shown(mark, {"transform/parent": ""}), pose):
            return changed | pose  # a pose means nothing under another parent
        return changed

    def must_pull(self, item: Item, *, arriving: bool) -> bool:
        """Whether a camera is to take its projector's values. On arriving, the file may be an old one."""
        mark = self.by_key.get(item.key)
        if not mark or not item.is_projector or f"{mark.id}/projector" not in self.link:
            return False
        moved_in_scrim = bool(mark.sent and differences(self.shown(mark, item.values), mark.bases(item)[1]))
        if not self.news(item):
            return moved_in_scrim
        return arriving and (moved_in_scrim or bool(self.link[f"{mark.id}/projector/points"]))
