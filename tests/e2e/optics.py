"""A ray caster in NumPy, written from the formulas in the manual, and ways to put its scenes in a show."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from kit import render_file, write_media, write_show


def turn(degrees):
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    yaw, pitch = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]]), np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    return yaw @ pitch @ np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])


@dataclass
class Projector:
    position: tuple = (0, 0, 6)
    rotation: tuple = (0, 0, 0)
    resolution: tuple = (200, 120)
    throw: float = 1.2
    shift: tuple = (0, 0)
    distortion: tuple = (0, 0)
    near: float = 0.1
    far: float = 200
    more: dict = field(default_factory=dict)

    def entity(self):
        lens = {name: getattr(self, name) for name in ("resolution", "throw", "shift", "distortion", "near", "far")}
        return {"projector": lens | self.more, "transform": {"position": self.position, "rotation": self.rotation}}

    def centre(self):
        return np.multiply(self.resolution, [0.5 - self.shift[0], 0.5 + self.shift[1]])

    def stretch(self, directions):
        squared = (directions**2).sum(axis=-1, keepdims=True)
        return 1 + self.distortion[0] * squared + self.distortion[1] * squared**2

    def pixels(self, world):
        own = (np.asarray(world, float) - self.position) @ turn(self.rotation)
        directions = own[..., :2] / own[..., 2:] * [-1, 1]
        return self.throw * self.resolution[0] * self.stretch(directions) * directions + self.centre()

    def rays(self, offset=(0.5, 0.5)):
        """Through a place in each pixel, each one metre long along the axis."""
        pixels = np.indices(self.resolution).T + offset
        directions = distorted = (pixels - self.centre()) / (self.throw * self.resolution[0])
        for _ in range(40):
            directions = distorted / self.stretch(directions)
        return np.dstack([directions * [1, -1], -np.ones(pixels.shape[:2])]) @ turn(self.rotation).T


@dataclass
class Mesh:
    """Triangles on the stage, shaped (count, 3, 3), and their UVs, with (0, 0) at a picture's top left."""

    corners: np.ndarray
    uvs: np.ndarray | None = None

    def screen(self, name, resolution, **more):
        lines = [f"v {x:.7f} {y:.7f} {z:.7f}" for x, y, z in self.corners.reshape(-1, 3)]
        lines += [] if self.uvs is None else [f"vt {u:.7f} {1 - v:.7f}" for u, v in self.uvs.reshape(-1, 2)]
        corner = "{0}" if self.uvs is None else "{0}/{0}"
        lines += ["f " + " ".join(corner.format(3 * i + k) for k in (1, 2, 3)) for i in range(len(self.corners))]
        Path(f"{name}.obj").write_text("\n".join(lines) + "\n")
        return {
            name: {"screen": {"resolution": resolution, "model": f"{name} model", **more}},
            f"{name} model": {"model": {"file": f"{name}.obj"}},
        }


def sheet(size=(4, 2.25), position=(0, 0, 0), rotation=(0, 0, 0), cells=(1, 1), bulge=None):
    """A rectangle that faces +z, cut into cells. `bulge` gives z from x and y."""
    uv = np.indices(np.add(cells, 1)).T / cells
    x, y = (uv[..., 0] - 0.5) * size[0], (0.5 - uv[..., 1]) * size[1]
    grid = np.dstack([np.dstack([x, y, bulge(x, y) if bulge else 0 * x]) @ turn(rotation).T + position, uv])
    a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]
    both = np.concatenate([np.stack(corners, axis=2).reshape(-1, 3, 5) for corners in ((a, c, d), (a, d, b))])
    return Mesh(both[..., :3], both[..., 3:])


def cast(origin, rays, meshes, near=0.0, far=np.inf):
    """For each ray, the nearest mesh or -1, how many of its lengths away that is, and the UV there."""
    which, distance = np.full(rays.shape[:-1], -1), np.full(rays.shape[:-1], float(far))
    uv = np.zeros((*which.shape, 2))
    for index, mesh in enumerate(meshes):
        for number, (a, b, c) in enumerate(mesh.corners):
            start, normal = np.subtract(origin, a), np.cross(b - a, c - a)
            with np.errstate(all="ignore"):
                slope = rays @ normal
                along = -(start @ normal) / slope
                second, third = rays @ np.cross(start, c - a) / slope, rays @ np.cross(b - a, start) / slope
                hit = (np.minimum(second, third) > -1e-9) & (second + third < 1 + 1e-9)
            hit &= (along >= near) & (along < distance)
            which[hit], distance[hit] = index, along[hit]
            if mesh.uvs is not None:
                uv[hit] = np.stack([1 - second[hit] - third[hit], second[hit], third[hit]], -1) @ mesh.uvs[number]
    return which, distance, uv


def sample(picture, places):
    """Bilinear and clamped, at places in pixels."""
    last = np.array(picture.shape[1::-1]) - 1
    places = np.clip(places - 0.5, 0, last)
    (x, y), (right, below) = (
        np.moveaxis(each, -1, 0) for each in (places.astype(int), np.minimum(places.astype(int) + 1, last))
    )
    across, down = (places % 1)[..., :1], (places % 1)[..., 1:]
    top, bottom = (picture[row, x] * (1 - across) + picture[row, right] * across for row in (y, below))
    return top * (1 - down) + bottom * down


def steady(labels, reach=1):
    """Where all the labels within reach are the same."""
    padded = np.pad(labels, reach, mode="edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, (2 * reach + 1,) * 2)
    return windows.min(axis=(2, 3)) == windows.max(axis=(2, 3))


def look(projector, meshes):
    """For each pixel: the mesh that it hits or -1, the point, the UV, and whether it is clear of every outline."""
    rays = projector.rays()
    which, distance, uv = cast(projector.position, rays, meshes, projector.near, projector.far)
    return which, projector.position + rays * distance[..., None], uv, np.pad(steady(which)[1:-1, 1:-1], 1)


def expected(projector, meshes, pictures):
    """The RGB that a projector shows, and where that is clear of every outline."""
    which, _, uv, clear = look(projector, meshes)
    want = np.zeros((*which.shape, 3))
    for index, picture in enumerate(pictures):
        want[which == index] = sample(picture[..., :3], uv[which == index] * picture.shape[1::-1])
    return want, clear


def still(name, pixels, to, **more):
    """A layer that fills a canvas with RGB or RGBA pixels."""
    rgba = np.dstack([pixels, np.full(pixels.shape[:2], 255)])[..., :4]
    return {name: {"clip": {"media": write_media(f"{name}.png", [rgba]), "fit": "stretch"}, "route": {"to": to}} | more}


def speckle(size, seed=0):
    return np.random.default_rng(seed).integers(256, size=(size[1], size[0], 3))


def views(entities, projectors, frames="0:1"):
    """The RGB frames of each of the projectors, given by id. The show has `wall` only if the entities do."""
    path = write_show({"wall": {}} | entities | {name: each.entity() for name, each in projectors.items()})
    return {
        name: render_file(path, "--view", name, "--frames", frames, size=each.resolution)[..., :3].astype(float)
        for name, each in projectors.items()
    }


def view(entities, projector):
    return views(entities, {"p": projector})["p"][0]
