"""The add-on's one connection, and its hooks in Blender."""

import time
import traceback
from collections.abc import Callable
from typing import Any

import bpy

from . import settings
from .bridge import Bridge
from .package import scrim

_TICK_SECONDS = 1 / 60


def _redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D":
                area.tag_redraw()


class Session:
    def __init__(self) -> None:
        self.bridge: Bridge | None = None
        self.state = "Not connected"
        self.problems: list[str] = []
        self.clock: Callable[[], float] = time.monotonic
        self.timer = self._tick  # Blender knows a timer by its identity, which a bound method does not keep
        self._owner = self._scene_name = ""
        self._hooks: list[tuple[list[Any], Any]] = []

    def _hook(self, names: tuple[str, ...], call: Callable[..., None]) -> None:
        handler = bpy.app.handlers.persistent(lambda *arguments: call(*arguments))
        for name in names:
            getattr(bpy.app.handlers, name).append(handler)
            self._hooks.append((getattr(bpy.app.handlers, name), handler))

    def connect(self, scene: Any, token: str) -> None:
        """Returns at once. Raises ScrimError if the address is malformed or the library cannot be loaded."""
        self.disconnect()
        link = scrim.connect(scene.scrim.address.strip(), token=token.strip(), name="Blender", wait=False)
        self._owner, self._scene_name = settings.owner_of(scene), scene.name
        bridge = self.bridge = Bridge(link, self._owner, self.clock)
        self.state = "Connecting"

        def note_updates(_: Any, depsgraph: Any) -> None:
            if depsgraph and depsgraph.mode == "VIEWPORT":  # a render calls from a thread of its own
                bridge.note_updates(depsgraph)

        self._hook(("depsgraph_update_post", "frame_change_post"), note_updates)
        self._hook(("undo_post", "redo_post"), lambda *_: bridge.note_undo())
        self._hook(("load_post",), lambda *_: bridge.note_load())
        bpy.app.timers.register(self.timer, persistent=True)

    def _close(self) -> None:
        for handlers, handler in self._hooks:
            handlers.remove(handler)
        self._hooks.clear()
        if self.bridge:
            self.bridge.link.close()
        self.bridge, self.state, self.problems = None, "Not connected", []

    def disconnect(self) -> None:
        """What was sent stays in the show."""
        self._close()
        if bpy.app.timers.is_registered(self.timer):
            bpy.app.timers.unregister(self.timer)

    def _scene(self) -> Any:
        """The connected one, if it is in front. A copy of a scene has the same owner, and another file has another."""
        scene = bpy.context.scene
        if scene.scrim.owner != self._owner or bpy.data.scenes.get(self._scene_name, scene) != scene:
            return None
        self._scene_name = scene.name
        return scene if scene.scrim.collection else None

    def _describe(self, bridge: Bridge, scene: Any) -> None:
        connection = bridge.link.connection
        if not connection.connected:
            self.state = "Reconnecting" if connection.joins else "Connecting"
            self.problems = [connection.error] if connection.error else []
        elif not scene:
            self.state, self.problems = "Paused", ["The scene and collection that were connected are not in front"]
        else:
            self.state, self.problems = "Up to date" if bridge.is_settled else "Sending", bridge.problems

    def _tick(self) -> float | None:
        before = self.state, self.problems
        try:
            if self.bridge:
                scene = self._scene()
                self.bridge.tick(scene)
                self._describe(self.bridge, scene)
        except Exception as error:  # Blender would drop the timer, and the panel would still say that all is well
            traceback.print_exc()
            self._close()
            self.problems = [f"Stopped: {error}"]
        if (self.state, self.problems) != before:
            _redraw()
        return _TICK_SECONDS if self.bridge else None
