"""Making USD files, and measuring a show in the same terms as USD measures them."""

from pathlib import Path

import numpy as np
from pxr import Usd, UsdGeom, UsdValidation

import scrim
from poses import matrix_of
from scrim.usd import import_file

Z_TO_Y = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


def write_usda(body, header='upAxis = "Y"; metersPerUnit = 1', name="in.usda"):
    body = body.replace("} }", "}\n}")  # a prim must end its line
    Path(name).write_text(f"#usda 1.0\n(\n{header}\n)\n{body}\n")
    return name


def imported(path, name="b.scrim", fps=25, **options):
    """A new show that is open, and the report."""
    show = scrim.create(name)
    show.merge({"show": {"timeline": {"fps": fps}}})
    return show, import_file(show, path, **options)


def value_at(show, address, frame):
    return show.edit("sample", addresses=[address], start=frame)["values"][address][0][1]


def world(show, id, frame=0):
    if not id:
        return np.eye(4)
    pose = {name: value_at(show, f"{id}/transform/{name}", frame) for name in ("position", "rotation", "scale")}
    return world(show, show[f"{id}/transform/parent"], frame) @ matrix_of(pose)


def to_stage(stage):
    """From the file's world to Scrim's."""
    metres = UsdGeom.GetStageMetersPerUnit(stage)
    return (Z_TO_Y if UsdGeom.GetStageUpAxis(stage) == "Z" else np.eye(4)) @ np.diag([metres] * 3 + [1])


def usd_world(prim, time=0):
    matrix = np.array(UsdGeom.XformCache(time).GetLocalToWorldTransform(prim)).T
    metres = UsdGeom.GetStageMetersPerUnit(prim.GetStage())
    return to_stage(prim.GetStage()) @ matrix @ np.diag([1 / metres] * 3 + [1])


def mesh_of(show, id):
    role = "screen" if f"{id}/screen" in show else "prop"
    return show.mesh(show[f"{id}/{role}/model"] or id)


def box_of(points, matrix):
    placed = np.asarray(points) @ matrix[:3, :3].T + matrix[:3, 3]
    return [placed.min(axis=0), placed.max(axis=0)]


def bounds(show, id, frame=0):
    return box_of(mesh_of(show, id).positions, world(show, id, frame))


def usd_bounds(prim, time=0):
    box = UsdGeom.BBoxCache(time, ["default"]).ComputeWorldBound(prim).ComputeAlignedRange()
    return box_of([box.min, box.max], to_stage(prim.GetStage()))


def faults_of(path):
    """What every one of USD's validators has to say."""
    context = UsdValidation.ValidationContext(UsdValidation.ValidationRegistry().GetOrLoadAllValidators())
    return [error.GetMessage() for error in context.Validate(Usd.Stage.Open(path))]


def has_note(report, *words):
    return any(all(word in note for word in words) for note in report.notes)
