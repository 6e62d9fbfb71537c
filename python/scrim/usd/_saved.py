"""The `scrim:` attributes, which hold what USD cannot say, and tell whether what it can say has been edited since."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from pxr import Sdf, Usd, UsdGeom

from ._report import Notes

Entities: TypeAlias = dict[str, dict[str, Any]]

ROOT = "scrim:stage"
"""Marks the prim within which saved ids refer to each other."""
PART = "scrim:part"
"""Marks the child that is an entity's own geometry, lens or light."""
PHYSICS_PART = "scrim:physicsPart"
"""Marks the child that is an entity's own collider or joint, and the materials of colliders."""
PHYSICS_DIGEST = "scrim:physicsDigest"

ROLES = ("screen", "prop", "projector", "camera", "light", "curve")
_OF_THE_STAGE = frozenset(
    (*ROLES, "transform", "model", "calibration", "preview", "orbit", "keys", "layer", "animate", "timeline", "mixer")
    + ("body", "joint", "cable")
)


@dataclass(frozen=True)
class Saved:
    id: str
    entities: Entities
    """Its own, and those without a prim that it needs. A `model` of None stands for the mesh in the file."""
    pose: str
    content: str


def travels(component: str, schema: dict[str, Any]) -> bool:
    """A USD file never brings behaviours, outputs or anything else that acts."""
    return component in _OF_THE_STAGE or not (component in schema or component.startswith(("do.", "when.", "isf.")))


def digest(stage: Usd.Stage, attributes: Iterable[Usd.Attribute], fps: float, names: Iterable[str] = ()) -> str:
    total = hashlib.sha256("/".join([repr(UsdGeom.GetStageMetersPerUnit(stage)), *names]).encode())
    for attribute in attributes:
        times = attribute.GetTimeSamples()
        timing = (times, fps, stage.GetTimeCodesPerSecond(), stage.GetStartTimeCode()) if times else None
        total.update(repr((attribute.GetName(), timing, attribute.ValueMightBeTimeVarying())).encode())
        for time in (Usd.TimeCode.Default(), *times):
            value = attribute.Get(time)
            try:
                total.update(np.asarray(memoryview(value)).tobytes())
            except TypeError:
                total.update(repr(value).encode())
    return total.hexdigest()[:16]


def pose_digest(prim: Usd.Prim, fps: float) -> str:
    attributes = (each for each in prim.GetAuthoredAttributes() if each.GetName().startswith("xformOp"))
    return digest(prim.GetStage(), attributes, fps)


def content_digest(part: Usd.Prim | None, fps: float) -> str:
    if not part:
        return ""
    prims = Usd.PrimRange(part, Usd.TraverseInstanceProxies())
    return digest(part.GetStage(), (each for prim in prims for each in prim.GetAuthoredAttributes()), fps)


def mark(prim: Usd.Prim, name: str) -> None:
    prim.CreateAttribute(name, Sdf.ValueTypeNames.Bool, True, Sdf.VariabilityUniform).Set(True)


def write_text(prim: Usd.Prim, name: str, text: str) -> None:
    prim.CreateAttribute(name, Sdf.ValueTypeNames.String, True, Sdf.VariabilityUniform).Set(text)


def write(prim: Usd.Prim, saved: Saved) -> None:
    texts = {
        "id": saved.id,
        "entities": json.dumps(saved.entities, ensure_ascii=False, sort_keys=True),
        "digests": f"{saved.pose} {saved.content}",
    }
    for name, text in texts.items():
        write_text(prim, f"scrim:{name}", text)


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


def read(prim: Usd.Prim, schema: dict[str, Any], notes: Notes) -> Saved | None:
    if not prim.HasAttribute("scrim:id"):
        return None
    id, text, digests = (prim.GetAttribute(f"scrim:{name}") for name in ("id", "entities", "digests"))
    try:
        entities = json.loads(text.Get(), parse_constant=_refuse_constant) if text else {}
        entities.setdefault(id.Get(), {})
        for name, components in entities.items():
            fields = [value for key, value in components.items() if not (key == "model" and value is None)]
            if not name or "/" in name or not all(isinstance(value, dict) for value in fields):
                raise ValueError(name)
            for component in [each for each in components if not travels(each, schema)]:
                notes.add(prim, f'"{component}" is left out, since it is no part of a stage')
                del components[component]
        pose, _, content = (digests.Get() if digests else "").partition(" ")
    except (AttributeError, TypeError, ValueError, RecursionError):
        notes.add(prim, "damaged scrim: attributes are left out")
        return None
    return Saved(id.Get(), entities, pose, content)


def renamed(value: Any, field: dict[str, Any], rename: Callable[[str], str]) -> Any:
    """A component or a field, with every reference in it changed. `field` is its part of the schema."""
    if field.get("type") == "reference" and isinstance(value, str):
        return rename(value)
    if "items" in field and isinstance(value, list):
        return [renamed(item, field["items"], rename) for item in value]
    if "fields" in field and isinstance(value, dict):
        return {name: renamed(each, field["fields"].get(name, {}), rename) for name, each in value.items()}
    return value
