"""What the user sets. Properties are given as `__annotations__`, since a type checker refuses a call as a type."""

import hashlib
import uuid
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, IntVectorProperty, PointerProperty, StringProperty


def owner_of(scene: Any) -> str:
    """What marks a scene's entities. It starts from the file's path, so it is the same again if that is not saved."""
    if not scene.scrim.owner:
        seed = f"{bpy.data.filepath or uuid.uuid4()}\n{scene.name}"
        scene.scrim.owner = hashlib.sha1(seed.encode(errors="replace")).hexdigest()[:16]
    return str(scene.scrim.owner)


def _on_collection(settings: Any, _: Any) -> None:
    owner_of(settings.id_data)  # now, so that it is part of the same undo step


def _announce(settings: Any, _: Any) -> None:
    settings.id_data.update_tag()  # Blender does so itself only for a change in the interface


_PLAIN = {"update": _announce, "options": set()}  # which cannot be animated


class ScrimScene(bpy.types.PropertyGroup):
    __annotations__ = {
        "address": StringProperty(name="Address", default="127.0.0.1:7400", description="HOST:PORT of scrim play"),
        "collection": PointerProperty(
            type=bpy.types.Collection, name="Collection", description="What goes on the stage", update=_on_collection
        ),
        "owner": StringProperty(options={"HIDDEN"}),
    }


class ScrimObject(bpy.types.PropertyGroup):
    __annotations__ = {
        "send": BoolProperty(name="Send", default=True, description="Put it on the stage", **_PLAIN),
        "role": EnumProperty(
            name="As",
            items=[
                ("PROP", "Prop", "Scenery, which reaches no output"),
                ("SCREEN", "Screen", "A surface that projectors light. The picture follows its UVs"),
                ("LED", "LED Screen", "A screen that makes its own light"),
            ],
            **_PLAIN,
        ),
    }


class ScrimCamera(bpy.types.PropertyGroup):
    __annotations__ = {
        "own_resolution": BoolProperty(name="Own Resolution", description="In place of the scene's", **_PLAIN),
        "resolution": IntVectorProperty(name="Resolution", size=2, default=(1920, 1080), min=1, **_PLAIN),
    }


_GROUPS = {"Scene": ScrimScene, "Object": ScrimObject, "Camera": ScrimCamera}


def register() -> None:
    for holder, group in _GROUPS.items():
        bpy.utils.register_class(group)
        getattr(bpy.types, holder).scrim = PointerProperty(type=group)
    # Not the scene's, so that it is never in a file that is passed on.
    bpy.types.WindowManager.scrim_token = StringProperty(
        name="Token", subtype="PASSWORD", description="If the show asks for one. By default, SCRIM_TOKEN"
    )


def unregister() -> None:
    del bpy.types.WindowManager.scrim_token
    for holder, group in _GROUPS.items():
        del getattr(bpy.types, holder).scrim
        bpy.utils.unregister_class(group)
