"""Asking Scrim what keys and object animation do."""

from collections.abc import Container
from typing import Any, TypeAlias

from .._show import Show
from ._motion import MOST_FRAMES
from ._report import Notes
from ._saved import Entities

Changes: TypeAlias = dict[str, dict[int, Any]]
"""By field, its value on frame 0 and on each frame on which it changes."""

_SAMPLES_A_REQUEST = 20_000  # other edits wait for each
_LONGEST_STRETCH = 1000


def _keyed(components: dict[str, Any]) -> list[tuple[str, str]]:
    """The components and fields that its keys are for, where it has them."""
    named = (address.split("/") for address in components.get("keys", ()))
    return [(name, rest[0]) for name, *rest in named if rest and rest[0] in components.get(name, ())]


def follow(
    show: Show, placed: Entities, moved: Container[str], notes: Notes
) -> tuple[dict[tuple[str, str], Changes], int]:
    """The changes by entity and component, and the last frame: the timeline's, or that of a later key."""
    schema, fields, end = show.schema()["components"], set(), int(show.edit("sample", addresses=[])["duration"])
    for id, components in placed.items():
        pose = [("transform", name) for name in ("position", "rotation", "scale") if id in moved]
        for component, name in _keyed(components) + pose:
            if schema.get(component, {}).get("fields", {}).get(name, {}).get("live"):
                fields.add((id, component, name))
        end = max([end, *(int(key[0]) + 1 for keys in components.get("keys", {}).values() for key in keys)])
    if fields and end > MOST_FRAMES:
        notes.add("show", f"time samples are cut off after {MOST_FRAMES} frames")
        end = MOST_FRAMES

    found: dict[tuple[str, str], Changes] = {}
    wanted, stretch = sorted(fields), min(end, _LONGEST_STRETCH)
    for first in range(0, len(wanted), batch := _SAMPLES_A_REQUEST // stretch):
        some = {"/".join(field): field for field in wanted[first : first + batch]}
        for start in range(0, end, stretch):
            reply = show.edit("sample", addresses=list(some), start=start, end=min(start + stretch, end))
            for address, (id, component, name) in some.items():
                found.setdefault((id, component), {}).setdefault(name, {}).update(reply["values"][address])
    return found, end - 1
