"""Polling a link from Qt's event loop, and editing through it without ever waiting."""

import time
from collections import deque
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from .._errors import ScrimError
from .._link import Connection, Link
from .._requests import Request
from ._entities import Entities, Entity

_POLL_MS = 16
_SCHEMA_SECONDS = 1  # no record tells of a component that a host declares

Cell = tuple[Entity, str, str]
"""With its component and field."""


class LiveShow(QObject):
    """Polls a link by a timer, for any number of models. It takes all the link's change records and errors.

    The link stays the caller's, to edit through and to close.
    """

    connectionChanged = Signal(object)
    """With the link's `Connection`, when it is made or lost, or fails for a new reason."""
    refused = Signal(str)
    """With the reason why an edit was not made. It has been rolled back."""
    polled = Signal()
    _changed = Signal(object)  # with a Batch

    def __init__(self, link: Link, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.link = link
        self.connection = Connection(False, None, 0, 0)
        self._entities = Entities(link)
        self._components: dict[str, Any] = {}
        self._schema_due = 0.0
        self._requests: deque[tuple[Request, Cell | None]] = deque()
        self._marked: set[Entity] = set()  # whose refusals have changed
        self._transient_ids: set[str] = set()  # of entities that can only be edited transiently
        self._kept: set[QObject] = set()  # that nothing else in Python refers to
        self._rearranging = False  # rows are coming and going, so a selection that changes is not the user's doing
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.poll)
        self._timer.start(0)

    def poll(self) -> None:
        """Brings the models up to date now. The timer does this, and leaves at least half the time to the rest."""
        if self.link.closed:
            return
        began = time.monotonic()
        try:
            if not self._rearranging:
                self._poll()
        finally:
            self._timer.start(max(_POLL_MS, round(1000 * (time.monotonic() - began))))

    def _poll(self) -> None:
        self.link.update()
        before, now = self.connection, self.link.connection
        self.connection = now
        refusals = self._take_refusals()
        if now.connected and (now.joins != before.joins or time.monotonic() > self._schema_due):
            self._read_schema()
        self._catch_up()
        if (before.connected, before.error, before.joins) != (now.connected, now.error, now.joins):
            self.connectionChanged.emit(now)
        for reason in refusals:
            self.refused.emit(reason)
        self.polled.emit()

    def _read_schema(self) -> None:
        self._schema_due = time.monotonic() + _SCHEMA_SECONDS
        components = self.link.schema()["components"]
        if components != self._components:
            self._components = components
            self._marked.update(entity for entity in self._entities.by_id.values() if entity.read)

    def _take_refusals(self) -> list[str]:
        reasons = [str(error) for error in self.link.errors()]
        while self._requests and self._requests[0][0].done:
            request, cell = self._requests.popleft()
            try:
                request.result()
            except ScrimError as error:
                reasons.append(str(error))
                self._mark(cell, str(error))
        return reasons

    def _catch_up(self) -> None:
        """Tells the models what the local copy has, which the host's own calls on the link change too."""
        if self._rearranging or self.link.closed:
            return
        batch = self._entities.take()
        for entity in self._marked:
            entity.forget()
        batch.updated |= self._marked
        self._marked = set()
        if batch:
            self._rearranging = True
            try:
                self._changed.emit(batch)
            finally:
                self._rearranging = False

    def _mark(self, cell: Cell | None, reason: str | None) -> None:
        if cell:
            entity, component, field = cell
            entity.refusals.pop((component, field), None)
            if reason:
                entity.refusals[component, field] = reason
            self._marked.add(entity)

    def _refuse(self, cell: Cell | None, reason: str) -> None:
        self._mark(cell, reason)
        self._catch_up()
        self.refused.emit(reason)

    def _send(
        self, name: str, arguments: Mapping[str, Any] | None = None, transient: bool = False, cell: Cell | None = None
    ) -> Request | None:
        try:
            request = self.link.request(name, arguments, transient=transient)
        except (ScrimError, TypeError, ValueError) as error:
            self._refuse(cell, str(error))
            return None
        self._requests.append((request, cell))
        self._mark(cell, None)
        self._catch_up()
        return request

    def _is_editable(self, entity: Entity) -> bool:
        """After this its id is the local copy's, so an edit can neither bring it back nor reach another."""
        self._catch_up()
        if not entity.alive:
            self.refused.emit(f'"{entity.id}" has been deleted')
        return entity.alive

    def _set(self, cell: Cell, value: Any) -> bool:
        """With no field, the value is the whole component."""
        entity, component, field = cell
        if not self._is_editable(entity):
            return False
        patch = {entity.id: {component: {field: value} if field else value}}
        return self._send("merge", patch, entity.id in self._transient_ids, cell) is not None

    def _rename(self, entity: Entity, to: str) -> bool:
        if not self._is_editable(entity):
            return False
        return to == entity.id or self._send("rename", {"id": entity.id, "to": to}, cell=(entity, "", "")) is not None

    def undo(self) -> None:
        """Takes back this link's last edit. Like `redo` and `save`, it returns at once, and may end in `refused`."""
        self._send("undo")

    def redo(self) -> None:
        self._send("redo")

    def save(self) -> None:
        self._send("save")
