"""The Scrim tab of the 3D viewport's sidebar."""

import textwrap
from typing import Any

import bpy

from .package import scrim
from .scene.reader import SURFACES

_MOST_PROBLEMS = 5
_CHARACTER_PIXELS = 7


class SCRIM_OT_connect(bpy.types.Operator):
    """Keep the collection on the stage of the running show"""

    bl_idname = "scrim.connect"
    bl_label = "Connect"

    def execute(self, context: Any) -> set[str]:
        manager = context.window_manager
        try:
            if not context.scene.scrim.collection:
                raise scrim.ScrimError("Choose a collection first")
            manager.scrim_session.connect(context.scene, manager.scrim_token)
        except scrim.ScrimError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class SCRIM_OT_disconnect(bpy.types.Operator):
    """Stop sending. What was sent stays in the show"""

    bl_idname = "scrim.disconnect"
    bl_label = "Disconnect"

    def execute(self, context: Any) -> set[str]:
        context.window_manager.scrim_session.disconnect()
        return {"FINISHED"}


def _draw_problems(layout: Any, problems: list[str], context: Any) -> None:
    width = max(16, int(context.region.width / context.preferences.system.ui_scale / _CHARACTER_PIXELS) - 10)
    for problem in problems[:_MOST_PROBLEMS]:
        column = layout.column(align=True)
        for number, line in enumerate(textwrap.wrap(problem, width)):
            column.label(text=line, icon="BLANK1" if number else "ERROR", translate=False)
    if len(problems) > _MOST_PROBLEMS:
        layout.label(text=f"and {len(problems) - _MOST_PROBLEMS} more")


class _Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Scrim"


class SCRIM_PT_link(_Sidebar, bpy.types.Panel):
    bl_label = "Show"

    def draw(self, context: Any) -> None:
        session = context.window_manager.scrim_session
        fields = self.layout.column()
        fields.enabled = not session.bridge
        fields.prop(context.scene.scrim, "address")
        fields.prop(context.window_manager, "scrim_token")
        fields.prop(context.scene.scrim, "collection")
        self.layout.operator("scrim.disconnect" if session.bridge else "scrim.connect")
        self.layout.label(text=session.state, icon="LINKED" if session.bridge else "UNLINKED")
        _draw_problems(self.layout, session.problems, context)


class SCRIM_PT_object(_Sidebar, bpy.types.Panel):
    bl_label = "Object"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.object is not None

    def draw(self, context: Any) -> None:
        active, collection = context.object, context.scene.scrim.collection
        if not collection or active.name not in collection.all_objects:
            self.layout.label(text="It is not in the collection", icon="INFO")
        self.layout.prop(active.scrim, "send")
        if active.type in SURFACES:
            self.layout.prop(active.scrim, "role")
        elif active.type == "CAMERA":
            self.layout.prop(active.data.scrim, "own_resolution")
            row = self.layout.row()
            row.enabled = active.data.scrim.own_resolution
            row.prop(active.data.scrim, "resolution", text="")


CLASSES = (SCRIM_OT_connect, SCRIM_OT_disconnect, SCRIM_PT_link, SCRIM_PT_object)
