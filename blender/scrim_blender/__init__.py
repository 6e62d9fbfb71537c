"""Keeps a collection on the stage of a running Scrim show. See docs/blender.md."""

import bpy

from . import panel, settings
from .session import Session

bl_info = {
    "name": "Scrim",
    "description": "Keeps a collection on the stage of a running Scrim show",
    "location": "3D Viewport > Sidebar > Scrim",
    "blender": (3, 4, 0),
    "category": "Import-Export",
}


def register() -> None:
    settings.register()
    bpy.types.WindowManager.scrim_session = Session()
    for each in panel.CLASSES:
        bpy.utils.register_class(each)


def unregister() -> None:
    bpy.types.WindowManager.scrim_session.disconnect()
    for each in panel.CLASSES:
        bpy.utils.unregister_class(each)
    del bpy.types.WindowManager.scrim_session
    settings.unregister()
