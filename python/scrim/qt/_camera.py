"""A transient camera of a widget's own, and picking through it."""

import json
import uuid
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QUrl
from PySide6.QtNetwork import QNetworkAccessManager, QNetworkProxy, QNetworkRequest

from .._requests import Request
from ._entities import Entity
from ._live import LiveShow

_PORT = 7400
_PICK_MS = 10_000


class OwnCamera(QObject):
    def __init__(self, live: LiveShow, token: str | None, parent: QObject) -> None:
        super().__init__(parent)
        self.id = f"view-{uuid.uuid4().hex[:6]}"
        self._live, self._token = live, token
        self._components: dict[str, Any] = {
            "camera": {},
            "transform": {"position": [0, 4, 12], "rotation": [-15, 0, 0]},
        }
        self._creation: Request | None = None
        self._seen = True  # since it was last created; if not, that was refused, and would be again
        self._joins = 0
        self._network = QNetworkAccessManager(self)
        self._network.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))  # as the link itself goes
        live._transient_ids.add(self.id)

    @property
    def entity(self) -> Entity | None:
        """Once the server has it."""
        ready = self._live.connection.connected and self._creation and self._creation.done
        return self._live._entities.by_id.get(self.id) if ready else None

    def keep(self) -> bool:
        """Creates it, or does so again where it last stood. Returns whether it did."""
        live = self._live
        if entity := self.entity:
            self._components = {name: fields for name, fields in entity.values.items() if name != "selection"}
            self._seen = True
        elif live.connection.connected and (self._seen or self._joins != live.connection.joins):
            self._seen, self._joins = False, live.connection.joins
            self._creation = live._send("merge", {self.id: self._components}, transient=True)
            return True
        return False

    def set(self, component: str, **fields: Any) -> None:
        if self.entity:
            self._live._send("merge", {self.id: {component: fields}}, transient=True)

    def navigate(self, **how: Any) -> None:
        if self.entity:
            self._live._send("navigate", {"camera": self.id, **how}, transient=True)

    def pick(self, x: float, y: float, then: Callable[[dict[str, Any]], None]) -> None:
        """The link has no request for this, so it goes by HTTP, to the same port."""
        address = self._live.link.address
        url = QUrl(address if "://" in address else f"http://{address}")
        url.setScheme("http")
        url.setPort(url.port(_PORT))
        url.setPath(f"/api/pick/{self.id}")
        url.setQuery(f"x={x:.2f}&y={y:.2f}")
        request = QNetworkRequest(url)
        request.setTransferTimeout(_PICK_MS)
        if self._token:
            request.setRawHeader(b"Authorization", f"Bearer {self._token}".encode())
        reply = self._network.get(request)

        def finish() -> None:
            reply.deleteLater()
            try:
                found = json.loads(bytes(reply.readAll().data()))
            except ValueError:
                found = {"error": reply.errorString()}
            if "error" in found:
                self._live.refused.emit(f"nothing could be picked: {found['error']}")
            else:
                then(found)

        reply.finished.connect(finish)
