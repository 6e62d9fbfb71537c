"""Small stages with bodies, and the editor's routes for physics."""

import csv
import io

import numpy as np

from kit import wait_for
from poses import matrix_of, pixels_of

SIZE = (320, 180)
EYE = {"position": [0, 0, 8], "rotation": [0, 0, 0], "scale": [1, 1, 1]}
LENS = {"resolution": SIZE, "throw": 0.5 / np.tan(np.radians(30)), "shift": [0, 0], "distortion": [0, 0]}
WEIGHT = 9.81


def at(*position, **more):
    return {"transform": {"position": position, **more}}


def crate(*position, **body):
    return {"prop": {}, "body": body, **at(*position)}


def flown(mass=40, **cable):
    """A batten that hangs from two cables, which so carry half of its weight each."""
    lines = {
        name: {"cable": {"body": "batten", "point": [x, 0, 0], **cable}, **at(x, 2, 0)}
        for name, x in (("left", -2), ("right", 2))
    }
    return {"batten": {"prop": {}, "model": {"size": [4, 0.4, 0.4]}, "body": {"mass": mass}}, **lines}


def stage(entities, frames=50, gravity=WEIGHT, **switches):
    """With a camera, `eye`, that shows nothing but solids, cables and these switches."""
    preview = {"grid": False, "beams": False, "markers": False, **switches}
    return {
        "show": {"timeline": {"fps": 25, "duration": frames}, "physics": {"gravity": [0, -gravity, 0]}},
        "wall": {"screen": {"resolution": [8, 8], "visible": False}},
        "eye": {"camera": {"resolution": SIZE}, "transform": EYE, "preview": preview},
        **entities,
    }


def pixel_of(point):
    return pixels_of(np.array([point], float), matrix_of(EYE), LENS)[0].tolist()


def pick(player, point):
    x, y = pixel_of(point)
    return player.get(f"pick/eye?x={x}&y={y}")


def live(player):
    return player.get("editor/physics/status")["live"]


def await_frame(player, frame):
    wait_for(lambda: live(player)["frame"] >= frame, 60)


def await_bake(player):
    """Returns how the bake ended, once a layer that it made has been read."""
    job = wait_for(lambda: (job := player.get("editor/physics/status")["baking"])["state"] != "baking" and job, 60)
    wait_for(lambda: all(each["ready"] for each in player.get("editor/physics/bakes")["bakes"]))
    return job


def samples(player, address, query=""):
    return np.array(player.post(f"editor/physics/series{query}", {"values": [address]})["values"][0]["samples"])


def read_csv(data):
    """The headings, and the numbers."""
    headings, *rows = csv.reader(io.StringIO(data.decode(), newline=""), strict=True)
    return headings, np.array(rows, float)
