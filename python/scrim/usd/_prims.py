"""Which prims an import visits, and where they are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from pxr import Sdf, Usd, UsdGeom, UsdPhysics

from .._arrays import Array
from ._motion import Track, joined, span_of
from ._optics import LIGHT_TYPES
from ._poses import IDENTITY, is_identity
from ._report import Notes, UnusableError
from ._saved import PART, PHYSICS_PART
from ._shapes import SHAPE_TYPES

_CONTENT_TYPES = SHAPE_TYPES | LIGHT_TYPES | {"Mesh", "BasisCurves", "Camera"}
_GROUP_TYPES = frozenset({"", "Xform", "Scope", "SkelRoot"})
_ACTIVE = Usd.TraverseInstanceProxies(Usd.PrimIsActive)
_LEFT_OUT = {
    **dict.fromkeys(("Material", "Shader", "NodeGraph", "GeomSubset"), "materials are left out"),
    **dict.fromkeys(("Skeleton", "SkelAnimation", "BlendShape"), "skeletons are left out, so meshes are at rest"),
}


def _is_physics(prim: Usd.Prim) -> bool:
    """These are read once the hierarchy has been."""
    return bool(
        prim.HasAttribute(PHYSICS_PART)
        or prim.IsA(UsdPhysics.Joint)
        or prim.IsA(UsdPhysics.Scene)
        or (prim.HasAPI(UsdPhysics.MaterialAPI) and not prim.GetChildren())
    )


def _is_guide(prim: Usd.Prim) -> bool:
    return bool(UsdGeom.Imageable(prim) and UsdGeom.Imageable(prim).GetPurposeAttr().Get() in ("guide", "proxy"))


def _collides(prim: Usd.Prim) -> bool:
    return any(each.HasAPI(UsdPhysics.CollisionAPI) for each in Usd.PrimRange(prim, _ACTIVE))


def children_of(prim: Usd.Prim, notes: Notes) -> list[Usd.Prim]:
    """Within an `over` or a `class`, which is reached only as a prototype, those that are defined there."""
    found = []
    for child in prim.GetFilteredChildren(_ACTIVE):
        kind = child.GetTypeName()
        if child.GetSpecifier() != Sdf.SpecifierDef or _is_physics(child):
            continue
        if kind not in _CONTENT_TYPES and kind not in _GROUP_TYPES and kind != "PointInstancer":
            notes.add(child, _LEFT_OUT.get(kind, f"Scrim has nothing like a {kind}, so it is left out"))
            if kind in _LEFT_OUT or not child.GetFilteredChildren(_ACTIVE):
                continue
        if _is_guide(child) and not _collides(child):
            notes.add(child, "guides and proxies are left out")
        elif not (kind == "Scope" and child.GetFilteredChildren(_ACTIVE) and not children_of(child, notes)):
            found.append(child)
    return found


def _in_metres(matrix: object, metres: float) -> Array:
    found = np.array(matrix, float).swapaxes(-1, -2).copy()
    found[..., :3, 3] *= metres
    return found


def motion_of(prim: Usd.Prim, metres: float) -> Track:
    """Of matrices in its parent's frame."""
    source = UsdGeom.Xformable(prim)
    ops = source.GetOrderedXformOps() if source else []
    if not ops:
        return Track(lambda _: IDENTITY)
    span = span_of(op.GetAttr() for op in ops)
    return Track(lambda time: _in_metres(source.GetLocalTransformation(ops, time), metres), span)


def leaves_parent(prim: Usd.Prim) -> bool:
    return bool(UsdGeom.Xformable(prim) and UsdGeom.Xformable(prim).GetResetXformStack())


def visibility_of(prim: Usd.Prim, time: float) -> tuple[Track, ...]:
    """Nothing, if it never hides."""
    if _is_guide(prim):
        return (Track(lambda _: False),)
    attribute = prim.GetAttribute("visibility")
    if not attribute or not ((span := span_of([attribute])) or attribute.Get(time) == "invisible"):
        return ()
    return (Track(lambda time: attribute.Get(time) != "invisible", span),)


def _is_own_part(child: Usd.Prim, parent: Usd.Prim, alone: bool) -> bool:
    """Modelling programs write an object as an Xform with one child that is named after it."""
    if child.HasAttribute(PART):
        return not parent.HasAttribute(PART)
    alike = re.match(rf"{re.escape(parent.GetName())}($|_|Shape|Mesh)", child.GetName())
    return alone and not child.HasAttribute("scrim:id") and bool(alike or parent.IsInstance())


def _fold(part: Usd.Prim, time: float, notes: Notes) -> tuple[list[Usd.Prim], Array] | None:
    """If a child can be one entity with its parent: the prims down to its content, and the scale of that content."""
    motion, children = motion_of(part, 1), children_of(part, notes)
    matrix = motion.at(time)
    if motion.span or leaves_parent(part):
        return None
    if part.GetTypeName() in _CONTENT_TYPES:
        scale = np.diag(matrix)
        sized = part.GetTypeName() in ("Cube", "Sphere", "Cylinder") and part.HasAttribute(PART) and (scale > 0).all()
        plain = is_identity(matrix / scale if sized else matrix)
        return ([part], scale[:3]) if plain and not children else None
    if is_identity(matrix) and part.GetTypeName() in _GROUP_TYPES and len(children) == 1:
        below = _fold(children[0], time, notes) if _is_own_part(children[0], part, True) else None
        return ([part, *below[0]], below[1]) if below else None
    return None


@dataclass(frozen=True)
class Anatomy:
    """How a prim and those below it divide into entities."""

    children: list[Usd.Prim]
    """Those that are entities of their own."""
    part: Usd.Prim | None
    """The child that is its geometry, lens or light. It is among `children` if it has a pose of its own."""
    folded: list[Usd.Prim]
    """Those below it that are the same entity."""
    content: Usd.Prim | None
    stretch: Array


def anatomy_of(prim: Usd.Prim, time: float, notes: Notes) -> Anatomy:
    children, kind, part = children_of(prim, notes), prim.GetTypeName(), None
    if kind in _GROUP_TYPES:
        part = next((each for each in children if _is_own_part(each, prim, len(children) == 1)), None)
    if part and (found := _fold(part, time, notes)):
        return Anatomy([each for each in children if each != part], part, found[0], found[0][-1], found[1])
    return Anatomy(children, part, [], prim if kind in _CONTENT_TYPES else None, np.ones(3))


@dataclass(frozen=True)
class Instance:
    number: int
    prototype: Usd.Prim
    motion: Track
    visibility: tuple[Track, ...]


def instances_of(prim: Usd.Prim, time: float, metres: float, notes: Notes) -> Iterator[Instance]:
    """Of a PointInstancer. Their matrices take in their prototypes' own."""
    source = UsdGeom.PointInstancer(prim)
    prototypes = [prim.GetStage().GetPrimAtPath(path) for path in source.GetPrototypesRel().GetForwardedTargets()]
    which = list(source.GetProtoIndicesAttr().Get(time) or [])
    if not all(0 <= index < len(prototypes) and prototypes[index] for index in which):
        raise UnusableError("its instances are left out, since a prototype does not exist")
    computed: dict[float, Array] = {}
    masks: dict[float, list[bool]] = {}

    def matrices(at: float) -> Array:
        if at not in computed:
            found = source.ComputeInstanceTransformsAtTime(at, at, source.IncludeProtoXform, source.IgnoreMask)
            if at != time and (len(found) != len(which) or list(source.GetProtoIndicesAttr().Get(at)) != which):
                notes.add(prim, "it keeps the instances that it starts with, which hold still once those change")
                computed[at] = computed[max(each for each in computed if each < at)]
            elif len(found) != len(which):
                raise UnusableError("its instances are left out, since its arrays are not all of one length")
            else:
                computed[at] = _in_metres(found, metres)
        return computed[at]

    def shown(at: float, number: int) -> bool:
        if at not in masks:
            masks[at] = list(source.ComputeMaskAtTime(at))
        return number >= len(masks[at]) or bool(masks[at][number])

    if which:
        matrices(time)
    hiding = span_of([source.GetInvisibleIdsAttr()])
    names = ("positions", "orientations", "orientationsf", "scales", "protoIndices")
    moving = span_of(prim.GetAttribute(name) for name in names)
    spans = [joined([moving, motion_of(each, metres).span]) if each else None for each in prototypes]

    def instance(number: int, index: int) -> Instance:
        visibility = (Track(lambda at: shown(at, number), hiding),) if hiding or not shown(time, number) else ()
        return Instance(number, prototypes[index], Track(lambda at: matrices(at)[number], spans[index]), visibility)

    return (instance(number, index) for number, index in enumerate(which))
