"""Bake files, read and written from what docs/physics.md says of them."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

HEADER = struct.Struct("<8s4IdQ16s")
PLACED = [("position", "<f4", 3), ("turn", "<f4", 4)]
VECTORS = [(name, "<f4", 3) for name in ("own_position", "own_rotation", "velocity", "spin")]
BODY = np.dtype([*PLACED, *VECTORS, ("load", "<f4"), ("flags", "<u4")])
JOINT = np.dtype([*PLACED, ("end", "<f4", 3), *((name, "<f4") for name in ("value", "speed", "force", "torque"))])
CONTACT = np.dtype([("position", "<f4", 3), ("force", "<f4", 3), ("bodies", "<u4", 2)])


@dataclass
class Recording:
    bodies: dict  # by id, a record for each frame
    joints: dict
    contacts: list  # by frame


def saved(path="a.scrim"):
    return json.loads(Path(path).read_text())["entities"]


def read_bake(path="a.scrim", layer="bake"):
    bake = saved(path)[layer]["bake"]
    data = (Path(path).parent / bake["file"]).read_bytes()
    magic, version, frames, body_count, joint_count, *_ = HEADER.unpack_from(data)
    assert (magic, version) == (b"SCRIMBAK", 1)
    at, parts = HEADER.size, ([], [], [])
    for _ in range(frames):
        counts = body_count, joint_count, *struct.unpack_from("<I", data, at)
        at += 4
        for part, kind, count in zip(parts, (BODY, JOINT, CONTACT), counts, strict=True):
            part.append(np.frombuffer(data, kind, count, at))
            at += kind.itemsize * count
    assert at == len(data)
    bodies = dict(zip(bake["bodies"], np.array(parts[0]).T, strict=True))
    return Recording(bodies, dict(zip(bake.get("joints", []), np.array(parts[1]).T, strict=True)), parts[2])


def write_bake(path, bodies, fps, digest):
    """`bodies` is shaped (frames, bodies). It has no joints and no contacts."""
    head = HEADER.pack(b"SCRIMBAK", 1, *bodies.shape, 0, fps, digest, b"by hand")
    Path(path).write_bytes(head + b"".join(bytes(4) + frame.tobytes() for frame in bodies))
