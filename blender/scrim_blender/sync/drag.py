"""Showing changes that are still being made, as transient values."""

from contextlib import suppress

from ..items import REFERENCES, Item, Values, differences
from ..package import scrim
from .commit import send_blob
from .marks import Marks, nested


class Drag:
    """Only poses, lenses and meshes of entities that exist. All else waits for the commit."""

    def __init__(self, marks: Marks) -> None:
        self._marks, self._link = marks, marks.link
        self._values: dict[str, Values] = {}
        self._digests: dict[str, str] = {}
        self._request: scrim.Request | None = None  # held so that a refusal is told only once, by the commit

    def show(self, items: dict[str, Item]) -> None:
        patch = {}
        for key, item in items.items():
            mark = self._marks.by_key.get(key)
            if not mark or item.problem:
                continue
            blob = item.blob
            if blob and isinstance(blob.content, scrim.Mesh) and blob.digest != self._digests.get(key, mark.digest):
                self._digests[key] = blob.digest
                with suppress(scrim.ScrimError):  # such as one that is too large, which the commit will report
                    send_blob(self._link, mark.id, blob, keep=False)
            shown, news = self._values.get(key, {}), self._marks.news(item)
            if news.keys() & {*REFERENCES, "projector/resolution"}:
                continue
            live = {
                name: value
                for name, value in item.values.items()
                if (name in news or name in shown) and name.startswith(("transform/", "projector/"))
            }
            if changed := differences(live, shown):
                self._values[key] = shown | changed
                patch[mark.id] = nested(changed)
        if patch:
            self._request = self._link.request("merge", patch, transient=True)

    def forget(self) -> None:
        self._values.clear()
        self._digests.clear()

    def end(self) -> None:
        if self._values or self._digests:
            self.forget()
            self._link.drop_transient()
