"""From a USD stage to a show."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

import numpy as np
from pxr import Tf, Usd, UsdGeom, UsdPhysics

from .._arrays import Array
from .._errors import LinkError, ScrimError
from .._link import Link
from .._show import Show
from . import _prims, _saved
from ._content import ContentReader
from ._curves import read_curves
from ._draft import Draft, drop_keys
from ._files import cause_of, open_stage
from ._motion import MOST_FRAMES, Clock, Track, fps_of, keys_of, tidy
from ._optics import LIGHT_TYPES
from ._physics.reading import Imported, PhysicsReader
from ._poses import IDENTITY, is_identity, is_sheared, poses_of, turn, unsheared
from ._report import Notes, Report, UnusableError
from ._saved import Saved
from ._shapes import turn_of

_AT_REST = {"position": [0, 0, 0], "rotation": [0, 0, 0], "scale": [1, 1, 1]}


@dataclass(frozen=True)
class _Place:
    """What a prim takes from those above it."""

    before: Array
    """From the frame of the parent prim to that of the parent entity."""
    parent: str | None = None
    visibility: tuple[Track, ...] = ()
    scope: str = ""
    chosen: frozenset[str] = frozenset()
    instancers: tuple[tuple[Usd.Prim, int], ...] = ()


class _Importer:
    def __init__(self, show: Show, stage: Usd.Stage, patterns: dict[str, list[str]]) -> None:
        self.notes, self.ids, self.draft = Notes(), dict[str, str](), Draft(show)
        self._stage, self._patterns, self._matched = stage, patterns, set[str]()
        self._clock, self._metres = Clock(stage, fps_of(show)), UsdGeom.GetStageMetersPerUnit(stage)
        self._reader = ContentReader(self._clock, self._metres, self.draft.schema, self.notes)
        self._upright = turn(0, -90) if UsdGeom.GetStageUpAxis(stage).upper() == "Z" else IDENTITY
        self._last_key = self._last_move = 0
        self._frames: dict[str, tuple[Usd.Prim, Array]] = {}
        self._own_physics = show.get("show/physics", {} if show.ids("body") else None)

    # Poses

    def _set_pose(self, id: str, frames: range, matrices: Array) -> None:
        pose, keys = self.draft.entities[id].setdefault("transform", {}), {}
        for name, values in poses_of(matrices).items():
            pose.pop(name, None)
            if (first := tidy(values[0])) != _AT_REST[name]:
                pose[name] = first
            if len(frames) > 1 and (found := keys_of(range(len(frames)), values)):
                keys[f"transform/{name}"] = found
        if keys:
            layer = {"start": frames[0], "duration": len(frames)}
            self.draft.add(f"{id} move", {"layer": layer, "animate": {"target": id}, "keys": keys})
            self._last_move = max(self._last_move, frames[-1])

    def _place(self, id: str, prim: Usd.Prim, place: _Place, motion: Track, after: Array) -> None:
        frames = self._clock.frames(motion.span)
        if len(frames) == MOST_FRAMES:
            self.notes.add(prim, f"animation is cut off after {MOST_FRAMES} frames")
        matrices = place.before @ np.array([motion.at(self._clock.time(frame)) for frame in frames]) @ after
        if not (np.abs(matrices) < 1e30).all():
            self.notes.add(prim, "a transform that is not finite is left out")
            frames, matrices = range(1), (place.before @ after)[None]
        if np.abs(matrices[:, 3] - IDENTITY[3]).max() > 1e-6:
            self.notes.add(prim, "perspective in a transform is left out")
        parent = place.parent
        if is_sheared(matrices):
            self.notes.add(prim, 'a pose has no shear, so a group "ID frame" is added that makes it')
            outer, matrices = unsheared(matrices)
            parent = self.draft.add(f"{id} frame", {})
            self.draft.set_parent(parent, place.parent)
            self._set_pose(parent, frames, outer)
        self.draft.set_parent(id, parent)
        self._set_pose(id, frames, matrices)

    def _restore_pose(self, id: str, saved: Saved, place: _Place) -> None:
        self.draft.set_parent(id, place.parent)
        if not any(name in self.draft.entities[id] for name in _saved.ROLES):
            self.draft.entities[id].setdefault("transform", {})
        for old_id, components in saved.entities.items():
            if old_id != saved.id and ("animate" in components or "timeline" in components):
                self.draft.add_companion(place.scope, old_id, components)

    # Content

    def _role_of(self, content: Usd.Prim, components: dict[str, Any], place: _Place) -> str:
        kind = content.GetTypeName()
        if kind in LIGHT_TYPES or kind == "BasisCurves":
            return "light" if kind in LIGHT_TYPES else "curve"
        special, usual = ("projector", "camera") if kind == "Camera" else ("screen", "prop")
        return special if special in components or special in place.chosen else usual

    def _add_curves(self, id: str, content: Usd.Prim) -> None:
        curves = read_curves(content, self._clock.start, self._metres, self.notes)
        if len(curves) == 1:
            self.draft.entities[id]["curve"] = curves[0]
        for number, curve in enumerate(curves if len(curves) > 1 else ()):
            self.draft.set_parent(self.draft.add(f"{id} {number}", {"curve": curve}), id)

    def _read_content(self, id: str, content: Usd.Prim, stretch: Array, place: _Place, saved: Saved | None) -> None:
        components = self.draft.entities[id]
        role = self._role_of(content, components, place)
        for other in _saved.ROLES:
            if other != role and components.pop(other, None) is not None:
                drop_keys(components, [other])
        if role == "curve":
            self._add_curves(id, content)
            return
        instancer = place.instancers[-1] if place.instancers else None
        found = self._reader.read(content, role, components.get(role, {}), place.visibility, instancer)
        if role in ("screen", "prop"):
            name = content.GetName() if instancer else id
            model = self._reader.model(content, stretch, name)
            if saved and not components.get(role, {}).get("model"):
                components.pop("model", None)
            self.draft.use_model(model, None, (id, role))
        defaults, fields = self.draft.schema[role]["fields"], components.setdefault(role, {})
        for name, value in found.fields.items():
            fields.pop(name, None)
            fields.update({name: value} if value != defaults[name]["default"] else {})
        drop_keys(components, (f"{role}/{name}" for name in found.fields))
        if found.keys:
            components.setdefault("keys", {}).update(found.keys)
            self._last_key = max(self._last_key, *(keys[-1][0] for keys in found.keys.values()))

    def _restore_content(self, id: str, content: Usd.Prim | None, saved: Saved, place: _Place) -> None:
        components = self.draft.entities[id]
        role = next((role for role in ("screen", "prop") if role in components), None)
        owner = str(components[role].get("model") or saved.id) if role else ""
        if not role or "model" not in saved.entities.get(owner, ()):
            return
        if owner != saved.id:
            self.draft.add_companion(place.scope, owner, {"model": saved.entities[owner]["model"]})
        if content and saved.entities[owner]["model"] is None:
            self.draft.use_model(self._reader.model(content, np.ones(3), owner), (place.scope, owner), (id, role))

    def _add_spare_models(self, root: Usd.Prim, scope: str) -> None:
        library = root.GetChild("Models")
        for prim in library.GetAllChildren() if library and library.IsAbstract() else ():
            if saved := _saved.read(prim, self.draft.schema, self.notes):
                self.draft.add_companion(scope, saved.id, saved.entities[saved.id])
                try:
                    if mesh := prim.GetChild("mesh"):
                        self.draft.use_model(self._reader.model(mesh, np.ones(3), saved.id), (scope, saved.id), None)
                except UnusableError as error:
                    self.notes.add(prim, str(error))

    # The hierarchy

    def _entering(self, prim: Usd.Prim, place: _Place) -> _Place:
        chosen = set(place.chosen)
        for role, patterns in self._patterns.items():
            for pattern in patterns:
                if fnmatchcase(str(prim.GetPath()) if "/" in pattern else prim.GetName(), pattern):
                    chosen.add(role)
                    self._matched.add(pattern)
        visibility = place.visibility + _prims.visibility_of(prim, self._clock.start)
        return replace(place, visibility=visibility, chosen=frozenset(chosen))

    def _add_instances(self, prim: Usd.Prim, id: str, place: _Place) -> None:
        if any(prim == outer for outer, _ in place.instancers):
            raise UnusableError("its instances are left out, since it is within its own prototype")
        for each in _prims.instances_of(prim, self._clock.start, self._metres, self.notes):
            instancers = (*place.instancers, (prim, each.number))
            within = replace(place, visibility=place.visibility + each.visibility, instancers=instancers)
            made = self._add(each.prototype, within, f"{id} {each.number}", each.motion)
            if made and not place.instancers:
                self.ids[f"{prim.GetPath()}[{each.number}]"] = made

    def _add_children(self, prim: Usd.Prim, children: list[Usd.Prim], place: _Place) -> None:
        if prim.GetTypeName() != "PointInstancer":
            for child in children:
                self._add(child, place)
            return
        try:
            self._add_instances(prim, place.parent or "", place)
        except UnusableError as error:
            self.notes.add(prim, str(error))

    def _add_pose(
        self, id: str, prim: Usd.Prim, place: _Place, motion: Track, after: Array, saved: Saved | None
    ) -> None:
        plain = is_identity(place.before) and is_identity(after) and not place.instancers
        if saved and plain and saved.pose == _saved.pose_digest(prim, self._clock.fps):
            self._restore_pose(id, saved, place)
            return
        if saved and any("animate" in components for components in saved.entities.values()):
            self.notes.add(prim, "its transform or the frame rate has changed, so its moves give way to USD's samples")
        drop_keys(self.draft.entities[id], ["transform"])
        self._place(id, prim, place, motion, after)

    def _add_content(self, id: str, body: _prims.Anatomy, place: _Place, saved: Saved | None) -> None:
        components, content, own = self.draft.entities[id], body.content, place
        for each in body.folded:
            own = self._entering(each, own)
        overruled = content and (place.visibility or self._role_of(content, components, own) not in components)
        if saved and not overruled and saved.content == _saved.content_digest(body.part, self._clock.fps):
            self._restore_content(id, content, saved, place)
        elif content:
            self._read_content(id, content, np.abs(turn_of(content)[:3, :3].T @ body.stretch), own, saved)
        elif saved and saved.content:  # its part has been deleted
            self.draft.entities[id] = {"transform": components.get("transform", {})}

    def _add_frame(self, prim: Usd.Prim, body: _prims.Anatomy, place: _Place, motion: Track, saved: Saved) -> str:
        """An entity's part has been moved in USD. The part is now the entity, and the prim a group around it."""
        id = self.draft.add(f"{saved.id} frame", {})
        self._place(id, prim, place, motion, IDENTITY)
        self.ids[str(prim.GetPath())], self._frames[id] = id, (prim, IDENTITY)
        for child in body.children:
            handed = replace(saved, pose="", content="moved") if child == body.part else None
            self._add(child, replace(place, parent=id, before=IDENTITY), saved=handed)
        return id

    def _add(
        self, prim: Usd.Prim, place: _Place, name: str = "", motion: Track | None = None, saved: Saved | None = None
    ) -> str | None:
        """`name` and `motion` are an instance's."""
        if not motion and _prims.leaves_parent(prim):
            place = replace(place, parent=None, before=self._upright)
        motion = motion or _prims.motion_of(prim, self._metres)
        place, body = self._entering(prim, place), _prims.anatomy_of(prim, self._clock.start, self.notes)
        if prim.HasAttribute(_saved.ROOT):
            place = replace(place, scope=f"{prim.GetPath()} {place.parent} {name}")
            self._add_spare_models(prim, place.scope)
            if not place.parent and not motion.span and is_identity(place.before @ motion.at(self._clock.start)):
                self._add_children(prim, _prims.children_of(prim, self.notes), replace(place, before=IDENTITY))
                return None
        saved = saved or _saved.read(prim, self.draft.schema, self.notes)
        if saved and body.part and not body.folded:
            return self._add_frame(prim, body, place, motion, saved)

        id = (
            self.draft.add_saved(place.scope, saved.id, saved.entities[saved.id])
            if saved
            else self.draft.add(name or prim.GetName(), {})
        )
        after = turn_of(body.content) if body.content else IDENTITY
        if not place.instancers:
            self.ids.update({str(each.GetPath()): id for each in (prim, *body.folded)})
            self._frames[id] = prim, after
        elif prim.HasAPI(UsdPhysics.RigidBodyAPI) or prim.HasAPI(UsdPhysics.CollisionAPI):
            self.notes.add(prim, "the instances of a PointInstancer get no bodies")
        self._add_pose(id, prim, place, motion, after, saved)
        try:
            self._add_content(id, body, place, saved)
        except UnusableError as error:
            self.notes.add(body.content, str(error))
        self._add_children(prim, body.children, replace(place, parent=id, before=after.T))
        return id

    def read(self) -> None:
        for error in self._stage.GetCompositionErrors():
            self.notes.add(error.rootSite.path, f"left out, since it does not compose: {' '.join(str(error).split())}")
        for prim in _prims.children_of(self._stage.GetPseudoRoot(), self.notes):
            self._add(prim, _Place(self._upright))
        imported = Imported(self.draft, self.ids, self._frames, self._reader.limited)
        PhysicsReader(self._stage, self._clock, self._upright, imported, self.notes).read(self._own_physics)
        if self._last_key > self._last_move:  # only layers make a timeline last
            self.draft.add("keys", {"layer": {"duration": self._last_key + 1, "label": "The length of imported keys"}})
        for pattern in (each for patterns in self._patterns.values() for each in patterns if each not in self._matched):
            raise ScrimError(f'no prim has the name or path "{pattern}"')


def import_file(
    show: Show, path: str | os.PathLike[str], *, screens: Iterable[str] = (), projectors: Iterable[str] = ()
) -> Report:
    """Adds a USD file's stage to the show as one undo step, and changes nothing that the show has. It does not save.

    Meshes and primitives become props, and cameras stay cameras, unless `screens` or `projectors` has the name or path
    of their prim or of one above it, in which * is a wildcard.
    """
    stage = open_stage(path)
    given = {"screen": screens, "projector": projectors}
    if isinstance(show, Link):
        show.sync()
    importer = _Importer(show, stage, {k: [v] if isinstance(v, str) else list(v) for k, v in given.items()})
    try:
        importer.read()
        importer.draft.commit()
    except LinkError:
        raise
    except Tf.ErrorException as error:
        raise ScrimError(f"{os.fspath(path)} is not a sound USD file: {cause_of(error)}") from None
    except RecursionError:
        raise ScrimError(f"{os.fspath(path)} is nested too deeply") from None
    except (ScrimError, TypeError, ValueError) as error:  # an attribute may have another type than its schema says
        raise ScrimError(f"{os.fspath(path)} cannot be imported: {error}") from error
    return Report(importer.ids, importer.notes.sentences())
