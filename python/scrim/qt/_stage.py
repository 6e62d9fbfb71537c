"""The 3D view as a widget."""

import os
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPointF, QSize, Qt, QTimer, Slot
from PySide6.QtGui import QHideEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from .._errors import ScrimError
from .._link import Viewport
from ._camera import OwnCamera
from ._live import LiveShow
from ._selection import select_in, selected_in

_LARGEST = QSize(1920, 1200)
_RESIZE_MS = 150
_DEGREES_A_PIXEL = 0.3
_ZOOM_A_NOTCH = 1.2
_TOOLS: dict[int, str] = {Qt.Key.Key_Q: "none", Qt.Key.Key_W: "move", Qt.Key.Key_E: "rotate", Qt.Key.Key_R: "scale"}
Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier


@dataclass
class _Press:
    """What a press of the left button means is known only when its pick is answered, perhaps after the release."""

    start: QPointF
    steered: QPointF
    now: QPointF
    pans: bool
    toggles: bool
    found: dict[str, Any] | None
    dragged: bool = False
    released: bool = False


class StageView(QWidget):
    """Shows the stage through a transient camera of its own, whose id is `camera`.

    A click selects, and a drag moves a handle or orbits. `token` is by default SCRIM_TOKEN of the environment.
    """

    def __init__(self, live: LiveShow, parent: QWidget | None = None, *, token: str | None = None) -> None:
        super().__init__(parent)
        self._live = live
        self._camera = OwnCamera(live, token or os.environ.get("SCRIM_TOKEN"), self)
        self.camera = self._camera.id
        self._viewport: Viewport | None = None
        self._size = QSize()  # of the camera's picture
        self._image = QImage()
        self._trouble = ""
        self._framed = False
        self._press: _Press | None = None
        self._resizing = QTimer(self, singleShot=True, interval=_RESIZE_MS)
        self._resizing.timeout.connect(self._close_viewport)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(64, 64)
        live.polled.connect(self._on_polled)
        live.connectionChanged.connect(self._on_connection)

    def sizeHint(self) -> QSize:
        return QSize(640, 400)

    # The picture

    def _wanted_size(self) -> QSize:
        size = self.size() * self.devicePixelRatioF()
        return size.scaled(size.boundedTo(_LARGEST), Qt.AspectRatioMode.KeepAspectRatio)

    @Slot()
    def _close_viewport(self) -> None:
        if self._viewport:
            self._viewport.close()
        self._viewport, self._trouble = None, ""

    @Slot()
    def _on_connection(self) -> None:
        self._close_viewport()
        self.update()

    def _open_viewport(self) -> Viewport:
        self._size = self._wanted_size()
        size = self._size.width(), self._size.height()
        self._camera.set("camera", resolution=size)
        if not self._framed:
            self._framed = True
            self._camera.navigate(frame=[])
        return self._live.link.viewport(self.camera, size)

    @Slot()
    def _on_polled(self) -> None:
        if self._camera.keep():
            self._close_viewport()
        if not self.isVisible() or not self._camera.entity:
            return
        try:
            self._viewport = self._viewport or self._open_viewport()
            frame = self._viewport.frame()
        except ScrimError as error:
            frame = None
            if str(error) != self._trouble:
                self._trouble = str(error)
                self.update()
        if frame is not None:
            pixels, (height, width, _) = frame.tobytes(), frame.shape
            self._image = QImage(pixels, width, height, QImage.Format.Format_RGBX8888).copy()
            self._trouble = ""
            self.update()
        if self._wanted_size() != self._size and not self._resizing.isActive():
            self._resizing.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._close_viewport()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            note = self._trouble if self._live.connection.connected else "Not connected"
            painter.setOpacity(0.3 if note else 1)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.rect(), self._image)
            painter.setOpacity(1)
            painter.setPen(Qt.GlobalColor.white)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, note)

    # The pointer and the keys

    def _pixel(self, point: QPointF) -> tuple[float, float]:
        return point.x() * self._size.width() / self.width(), point.y() * self._size.height() / self.height()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._camera.entity or self._size.isEmpty() or event.buttons() != event.button():
            return
        at, picks, keys = event.position(), event.button() == Button.LeftButton, event.modifiers()
        pans = event.button() == Button.MiddleButton or Modifier.ShiftModifier in keys
        toggles = Modifier.ControlModifier in keys or Modifier.ShiftModifier in keys
        press = self._press = _Press(at, at, at, pans, toggles, None if picks else {})
        if picks:
            self._camera.pick(*self._pixel(at), lambda found: self._on_picked(press, found))

    def _on_picked(self, press: _Press, found: dict[str, Any]) -> None:
        press.found = found
        if found.get("grip"):
            self._camera.set("selection", active=found["grip"]["handle"])
        self._act(press)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if press := self._press:
            press.now = event.position()
            press.dragged |= (press.now - press.start).manhattanLength() >= QApplication.startDragDistance()
            self._act(press)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (press := self._press) and event.buttons() == Button.NoButton:
            press.released, self._press = True, None
            self._act(press)

    def _act(self, press: _Press) -> None:
        camera = self._camera.entity
        if press.found is None or not camera:
            return
        if grip := press.found.get("grip"):
            if press.dragged:
                self._live._send("drag", {"grip": grip, "to": self._pixel(press.now)}, transient=not press.released)
            if press.released:
                self._camera.set("selection", active="none")
        elif press.dragged:
            by, press.steered = press.steered - press.now, press.now
            if press.pans:
                self._camera.navigate(pan=self._pixel(by))
            else:
                self._camera.navigate(orbit=[by.x() * _DEGREES_A_PIXEL, -by.y() * _DEGREES_A_PIXEL])
        elif press.released and "entity" in press.found:
            id, ids = press.found["entity"], selected_in(camera) if press.toggles else []
            select_in(self._live, camera, [each for each in ids if each != id] + [id] * bool(id and id not in ids))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._camera.navigate(zoom=_ZOOM_A_NOTCH ** (event.angleDelta().y() / 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        camera = self._camera.entity
        if camera and event.key() == Qt.Key.Key_F:
            self._camera.navigate(frame=selected_in(camera))
        elif event.key() in _TOOLS:
            self._camera.set("selection", tool=_TOOLS[event.key()])
        else:
            super().keyPressEvent(event)
