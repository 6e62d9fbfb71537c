"""Deciding, on each tick, what goes which way between one scene and one show."""

import math
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import bpy

from .follower import Follower
from .items import Item
from .package import scrim
from .scene.reader import Reader
from .sync.commit import Commit
from .sync.drag import Drag
from .sync.graves import Graves
from .sync.marks import DECLARATION, Marks

_REST_SECONDS = 0.4
_READING_SHARE = 0.3  # of Blender's time, at most, so that a large set is sent less often and stays workable


def _is_mid_gesture() -> bool:
    """Blender tells of running operators from 4.2 on."""
    for window in bpy.context.window_manager.windows:
        running = getattr(window, "modal_operators", ())
        if window.screen.is_animation_playing or any(each.bl_idname.startswith("TRANSFORM_OT") for each in running):
            return True
    return False


def _content(items: dict[str, Item]) -> list[object]:
    return [(key, item.name, item.values, item.blob and item.blob.digest, item.problem) for key, item in items.items()]


class Bridge:
    def __init__(self, link: scrim.Link, owner: str, clock: Callable[[], float]) -> None:
        self.link, self._clock = link, clock
        self.items: dict[str, Item] = {}
        self._reader = Reader()
        self._marks = Marks(link, owner)
        self._graves, self._drag = Graves(link), Drag(self._marks)
        self._follower = Follower(self._marks, self._reader)
        self._refused: dict[str, tuple[Any, str]] = {}
        self._job: Iterator[None] | None = None
        self._joins = 0
        self._changed_at = self._next_read = -math.inf
        self._scene_is_stale = self._needs_commit = self._is_arriving = True
        self._was_undone = self._show_has_changed = False

    @property
    def problems(self) -> list[str]:
        own = [f"{item.name}: {item.problem}" for item in self.items.values() if item.problem]
        return own + [reason for _, reason in self._refused.values()]

    @property
    def is_settled(self) -> bool:
        """Whether the show has all that the scene has."""
        busy = self._job or self._scene_is_stale or self._needs_commit or self._show_has_changed
        return not busy and not self.link.connection.pending

    def note_updates(self, depsgraph: Any) -> None:
        self._scene_is_stale = True
        for update in depsgraph.updates:
            if update.is_updated_geometry or isinstance(update.id, bpy.types.Image):
                self._reader.assets.forget(update.id.original)

    def note_undo(self) -> None:
        self._reader.assets.forget()
        self._scene_is_stale = self._was_undone = True

    def note_load(self) -> None:
        self._reader.assets.forget()
        self._scene_is_stale = self._needs_commit = self._is_arriving = True

    def _declare(self) -> Iterator[None]:
        self.link.request("declare", DECLARATION)
        yield

    def _commit(self) -> Iterator[None]:
        yield from Commit(self._marks, self._graves, self.items, self._refused).steps()
        self._drag.end()

    def _join(self) -> None:
        self._joins = self.link.connection.joins
        self._drag.forget()
        self._refused.clear()
        self._job = self._declare()
        self._scene_is_stale = self._needs_commit = self._is_arriving = True

    def _advance(self) -> bool:
        """Takes the job as far as the answers allow, and returns whether it is done."""
        if self._job and not self.link.connection.pending:
            job, self._job = self._job, None
            for _ in job:
                self._job = job
                break
        return not self._job and not self.link.connection.pending

    def _read(self, scene: Any, now: float) -> None:
        depsgraph = bpy.context.evaluated_depsgraph_get()  # which first reports what scripts have changed
        if not self._reader.assets.poll_images(bpy.data.images, now) and not self._scene_is_stale:
            return
        before, self.items = self.items, self._reader.read(scene, depsgraph)
        if self._was_undone:
            self.items = self._follower.mend_undo(scene, self.items)
        self._scene_is_stale = self._was_undone = False
        if not self._is_arriving and _content(before) != _content(self.items):
            self._changed_at, self._needs_commit = now, True
            self._drag.show(self.items)

    def _exchange(self, scene: Any) -> None:
        now = self._clock()
        if now < self._next_read:
            return
        self._read(scene, now)
        self._next_read = now + (self._clock() - now) / _READING_SHARE
        is_resting = now - self._changed_at >= _REST_SECONDS and not _is_mid_gesture()
        if self._needs_commit and not is_resting and not self._is_arriving:
            return
        if self._is_arriving or (self._show_has_changed and not self._needs_commit):
            self.items = self._follower.follow(scene, self.items, arriving=self._is_arriving)
            self._needs_commit, self._show_has_changed, self._is_arriving = True, False, False
        if self._needs_commit:
            self._job, self._needs_commit = self._commit(), False
            self._advance()

    def tick(self, scene: Any) -> None:
        """Never waits. With no scene, it only keeps the link alive."""
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", scrim.ScrimWarning)  # they are the designer's, and in Scrim's log
            connected = self.link.update()
        self._show_has_changed |= self._marks.refresh()
        if not connected:
            return
        if self.link.connection.joins != self._joins:
            self._join()
        try:
            if self._advance() and scene:
                self.link.errors()  # of a drag, whose commit meets the same refusal and reports it
                self._exchange(scene)
        except scrim.LinkError:
            self._needs_commit = True
