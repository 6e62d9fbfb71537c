"""The names of the prims, which go by places, since an id can be any text."""

import re

from ._setup import Setup


def body_path(place: int) -> str:
    return f"/body{place}"


def collider_path(setup: Setup, place: int) -> str:
    return f"{body_path(setup.bodies[place].mover)}/shape{place}"


def tie_path(place: int) -> str:
    return f"/tie{place}"


def anchor_path(place: int) -> str:
    return f"/anchor{place}"


def entity_named_in(setup: Setup, text: str) -> str | None:
    found = re.search(r"/(?:body\d+/)?(body|shape|tie|anchor)(\d+)", text)
    return (setup.bodies if found[1] in ("body", "shape") else setup.ties)[int(found[2])].id if found else None
