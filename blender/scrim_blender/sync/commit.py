"""Making the show agree with the items for good, as one undo step."""

import json
import uuid
from collections.abc import Generator, Iterator
from typing import Any

from ..items import REFERENCES, Blob, Item, Values, differences
from ..package import scrim
from .graves import Graves
from .marks import COMPONENT, Mark, Marks, nested, parse_sent

_USERS = {"screen": "model", "prop": "model", "picture": "image"}


def send_blob(link: scrim.Link, id: str, blob: Blob, *, keep: bool) -> None:
    if isinstance(blob.content, scrim.Mesh):
        link.set_mesh(id, blob.content, transient=not keep)
    else:
        link.set_pixels(id, blob.content, keep=keep, bottom_up=True)


def _wanted_id(name: str) -> str:
    return name.replace("/", "-")


def _free_id(name: str, taken: set[str]) -> str:
    id, number = _wanted_id(name), 1
    while id in taken:
        number += 1
        id = f"{_wanted_id(name)}-{number}"
    taken.add(id)
    return id


class Commit:
    """`steps` yields whenever it needs the server's answers. The caller resumes it once none are pending."""

    def __init__(self, marks: Marks, graves: Graves, items: dict[str, Item], refused: dict[str, tuple[Any, str]]):
        """`refused` has, by key, what the server turned down and why. The same is not sent again."""
        self._marks, self._link, self._graves, self._refused = marks, marks.link, graves, refused
        self._items = items
        self._group = uuid.uuid4().hex
        self._ids = {key: mark.id for key, mark in marks.by_key.items()}
        self._created: set[str] = set()

    def _request(self, name: str, arguments: dict[str, Any]) -> scrim.Request:
        with self._link.group(self._group):
            return self._link.request(name, arguments)

    @staticmethod
    def _refusal(request: scrim.Request) -> str | None:
        try:
            request.result()
        except scrim.LinkError:
            raise
        except scrim.ScrimError as error:
            return str(error)
        return None

    def _merge(self, patches: dict[str, Any]) -> Iterator[None]:
        """The patches are by key. If one spoils the lot, each is tried alone."""
        patches = {key: patch for key, patch in patches.items() if self._refused.get(key, ((), ""))[0] != patch}
        if not patches:
            return
        whole = self._request("merge", {self._ids[key]: patch for key, patch in patches.items()})
        yield
        alone = {}
        if self._refusal(whole):
            alive = {key for key in patches if key in self._created or key in self._marks.by_key}
            alone = {key: self._request("merge", {self._ids[key]: patches[key]}) for key in patches if key in alive}
            yield
        for key, patch in patches.items():
            if key in alone and (reason := self._refusal(alone[key])):
                self._refused[key] = patch, reason
            else:
                self._refused.pop(key, None)

    def _components(self, values: Values) -> dict[str, Any]:
        return nested({name: self._ids.get(v) if name in REFERENCES else v for name, v in values.items()})

    def _creation(self, item: Item) -> dict[str, Any]:
        id = self._ids[item.key]
        components = {name: dict(fields) for name, fields in self._graves.entity(item.key).items()}
        before = parse_sent(components.get(COMPONENT, {}).get("sent"))
        for name in nested(before).keys() - nested(item.values).keys():
            components.pop(name, None)
        references = {name: value for name, value in item.values.items() if name in REFERENCES}
        for name, fields in self._components(differences(item.values, before) | references).items():
            components[name] = components.get(name, {}) | fields
        if item.blob:
            components.setdefault("model" if isinstance(item.blob.content, scrim.Mesh) else "image", {})
        mark = {"owner": self._marks.owner, "key": item.key, "name": item.name, "id": id}
        return components | {COMPONENT: mark | ({"sent": json.dumps(item.values)} if item.values else {})}

    def _update(self, item: Item, mark: Mark) -> dict[str, Any]:
        dropped: dict[str, Any] = dict.fromkeys(nested(mark.sent).keys() - nested(item.values).keys())
        patch = self._components(self._marks.news(item)) | dropped
        if patch:
            patch[COMPONENT] = {"sent": json.dumps(item.values)}
        if mark.given_id != mark.id:
            patch.setdefault(COMPONENT, {})["id"] = mark.id
        return patch

    def _write(self, items: list[Item]) -> Iterator[None]:
        self._ids |= {key: mark.id for key, mark in self._marks.by_key.items()}
        new = [item for item in items if item.key not in self._marks.by_key]
        taken = set(self._link.ids()) if new else set()
        for item in new:
            self._ids[item.key] = _free_id(item.name, taken)
            self._created.add(item.key)
        patches = {}
        for item in items:
            mark = self._marks.by_key.get(item.key)
            if patch := self._update(item, mark) if mark else self._creation(item):
                patches[item.key] = patch
            else:
                self._refused.pop(item.key, None)
        yield from self._merge(patches)

    def _upload(self, item: Item, blob: Blob) -> Generator[None, None, bool]:
        mark, key = self._marks.by_key.get(item.key), f"content of {item.key}"
        if not mark or mark.digest == blob.digest:
            self._refused.pop(key, None)
            return False
        if self._refused.get(key, (None, ""))[0] == blob.digest:
            return False
        try:
            with self._link.group(self._group):
                send_blob(self._link, mark.id, blob, keep=True)
            yield
            errors = self._link.errors()
        except scrim.LinkError:
            raise
        except scrim.ScrimError as error:
            errors = [error]
        self._refused.pop(key, None)
        if errors:
            self._refused[key] = blob.digest, f"{item.name}: {errors[0]}"
        return not errors

    def _uploads(self, items: list[Item]) -> Iterator[None]:
        """One at a time, which bounds what waits in memory, and tells whose a refusal is."""
        digests = {}
        for item in items:
            if item.blob and (yield from self._upload(item, item.blob)):
                digests[item.key] = {COMPONENT: {"digest": item.blob.digest}}
        yield from self._merge({key: patch for key, patch in digests.items() if key in self._marks.by_key})

    def _delete(self) -> Iterator[None]:
        """A model or an image stays for as long as anything in the show uses it."""
        gone = {mark.id: mark for key, mark in self._marks.by_key.items() if key not in self._items}
        if not gone:
            return
        users = [(id, f"{name}/{field}") for name, field in _USERS.items() for id in self._link.ids(name)]
        used = {self._link[f"{id}/{address}"] for id, address in users if id not in gone}
        doomed = [mark for id, mark in gone.items() if id not in used]
        if doomed:
            before = self._graves.survey()
            for mark in doomed:
                self._graves.bury(mark)
            yield from self._merge({mark.key: None for mark in doomed})
            self._graves.note_losses(doomed, before)

    def _rename(self, items: list[Item]) -> Iterator[None]:
        """An id that the designer chose stays until the name changes in Blender."""
        moving = [
            (item, mark)
            for item in items
            if (mark := self._marks.by_key.get(item.key))
            and (mark.name != item.name or (item.key in self._created and mark.id != _wanted_id(item.name)))
        ]
        if not moving:
            return
        taken = set(self._link.ids()) - {mark.id for _, mark in moving}
        targets = {item.key: _free_id(item.name, taken) for item, _ in moving}
        wanted = set(targets.values())
        ids = {item.key: mark.id for item, mark in moving if mark.id != targets[item.key]}
        for key, id in ids.items():
            if id in wanted:  # by another, as when two swap names
                ids[key] = uuid.uuid4().hex
                self._request("rename", {"id": id, "to": ids[key]})
        requests = [self._request("rename", {"id": id, "to": targets[key]}) for key, id in ids.items()]
        yield
        del requests  # one that lost a race is still named as before, and so is tried again
        self._ids |= {key: mark.id for key, mark in self._marks.by_key.items()}
        done = [
            item for item, _ in moving if item.key in self._marks.by_key and self._ids[item.key] == targets[item.key]
        ]
        yield from self._merge({item.key: {COMPONENT: {"name": item.name, "id": targets[item.key]}} for item in done})

    def steps(self) -> Iterator[None]:
        items = [item for item in self._items.values() if not item.problem]
        for key in [key for key in self._refused if key.removeprefix("content of ") not in self._items]:
            if key not in self._marks.by_key:
                del self._refused[key]
        if self._marks.copies:
            self._request("merge", {id: {COMPONENT: None} for id in self._marks.copies})
            yield
        # Meshes go before their screens, which would otherwise show as boxes meanwhile.
        yield from self._write([item for item in items if item.blob])
        yield from self._uploads(items)
        yield from self._write([item for item in items if not item.blob])
        yield from self._delete()
        yield from self._rename(items)
        for patch in self._graves.repairs(self._marks.by_key):
            self._request("merge", patch)
            yield
