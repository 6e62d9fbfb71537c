"""The bake file, as docs/physics.md lays it out."""

import struct
from dataclasses import dataclass

import numpy as np

from .._arrays import Array
from .._errors import ScrimError

_HEADER = struct.Struct("<8s4IdQ16s")
_PLACED = [("position", "<f4", 3), ("turn", "<f4", 4)]
_VECTORS = [(name, "<f4", 3) for name in ("own_position", "own_rotation", "velocity", "spin")]
BODY = np.dtype([*_PLACED, *_VECTORS, ("load", "<f4"), ("flags", "<u4")])
JOINT = np.dtype([*_PLACED, ("end", "<f4", 3), *((name, "<f4") for name in ("value", "speed", "force", "torque"))])
CONTACT = np.dtype([("position", "<f4", 3), ("force", "<f4", 3), ("bodies", "<u4", 2)])
SIMULATED, HELD, ASLEEP = 1, 2, 4
GREATEST_NUMBER = 1e15
_MOST_BYTES = 2 << 30


@dataclass
class Frame:
    bodies: Array
    joints: Array
    contacts: Array

    def __bytes__(self) -> bytes:
        records = (self.bodies, self.joints, self.contacts)
        return struct.pack("<I", len(self.contacts)) + b"".join(each.tobytes() for each in records)


def header(frames: int, bodies: int, joints: int, fps: float, digest: int) -> bytes:
    """A bake of N frames holds N + 1."""
    return _HEADER.pack(b"SCRIMBAK", 1, frames + 1, bodies, joints, fps, digest, b"physx")


def size_without_contacts(frames: int, bodies: int, joints: int) -> int:
    return _HEADER.size + (frames + 1) * (4 + bodies * BODY.itemsize + joints * JOINT.itemsize)


def weigh(size: int) -> None:
    if size > _MOST_BYTES:
        raise ScrimError("the bake would be over 2 GiB: bake fewer frames")
