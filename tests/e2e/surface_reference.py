"""What a surface should draw, in doubles, worked out for each pixel by other means than Scrim's."""

import numpy as np

UNIT_SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]]


def smoothstep(t):
    t = np.clip(t, 0, 1)
    return t * t * (3 - 2 * t)


def pixel_centres(size):
    """Shaped (height, width, 2), as x and y."""
    return np.stack(np.meshgrid(np.arange(size[0]), np.arange(size[1])), -1) + 0.5


def unpin(corners, points):
    """Takes points back through the homography that puts the unit square on the corners."""
    rows = []
    for (x, y), (u, v) in zip(corners, UNIT_SQUARE, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y, -u], [0, 0, 0, x, y, 1, -v * x, -v * y, -v]]
    matrix = np.linalg.svd(np.array(rows, float))[2][-1].reshape(3, 3)
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return mapped[..., :2] / mapped[..., 2:]


def weights_along(place, count, smooth):
    """The weight of each of `count` points: of straight lines, or of Hermite curves with NumPy's own slopes."""
    values = np.eye(count)
    cell = np.clip(np.floor(place * (count - 1)), 0, count - 2).astype(int)
    t = (place * (count - 1) - cell)[..., None]
    straight = values[cell] * (1 - t) + values[cell + 1] * t
    if not smooth or count < 3:
        return straight
    slopes, step = np.gradient(values, axis=0, edge_order=2), values[cell + 1] - values[cell]
    return straight + t * (1 - t) * ((slopes[cell] - step) * (1 - t) - (slopes[cell + 1] - step) * t)


def unwarp(grid, smooth, points):
    grid, place = np.array(grid, float), points.copy()
    for _ in range(16):
        across, down = (weights_along(place[..., i], grid.shape[1 - i], smooth) for i in (0, 1))
        warped = np.stack([((down @ grid[..., i]) * across).sum(-1) for i in (0, 1)], -1)
        place = np.clip(place + 0.8 * (points - warped), -0.2, 1.2)
    return place


def sample(pixels, texels):
    height, width = pixels.shape[:2]
    at = np.clip(texels - 0.5, 0, [width - 1, height - 1])
    low = np.minimum(at.astype(int), [width - 2, height - 2])
    x, y, fx, fy = low[..., 0], low[..., 1], (at - low)[..., :1], (at - low)[..., 1:]
    above, below = (pixels[row, x] * (1 - fx) + pixels[row, x + 1] * fx for row in (y, y + 1))
    return above * (1 - fy) + below * fy


def places(surface, size, points):
    place = unpin(np.array(surface.get("corners", UNIT_SQUARE)) * size, points)
    return unwarp(surface["warp"], surface.get("smooth", True), place) if "warp" in surface else place


def coverage(surface, size, steps):
    offsets = (pixel_centres((steps, steps)) / steps - 0.5).reshape(-1, 1, 1, 2)
    place = places(surface, size, pixel_centres(size) + offsets)
    return ((place > 0) & (place < 1)).all(-1).mean(0)


def colors(surface, pixels, size, brightness=1, gamma=1):
    """The codes of an opaque source, as if the surface had no outline."""
    place = places(surface, size, pixel_centres(size))
    region = np.array(surface.get("region", [0, 0, 1, 1]))
    color = sample(pixels[..., :3] / 255, (region[:2] + region[2:] * place) * pixels.shape[1::-1])
    sides = [place[..., 0], 1 - place[..., 0], place[..., 1], 1 - place[..., 1]]
    edges = surface.get("edges", [0] * 4)
    ramps = [smoothstep(side / edge) if edge else side * 0 + 1 for side, edge in zip(sides, edges, strict=True)]
    power = surface.get("gamma", 2.2)
    most = (1 + any(edges[:2])) * (1 + any(edges[2:]))
    lamps = (1 + (ramps[0] * ramps[1] < 1)) * (1 + (ramps[2] * ramps[3] < 1))
    floor = surface.get("lift", 0) ** power
    added = floor * ((most - lamps) / lamps / (most - 1) if most > 1 else lamps)
    light = (brightness * color ** (1 / gamma)) ** power * np.prod(ramps, 0)[..., None] * (1 - floor)
    return 255 * (light + added[..., None]) ** (1 / power)


def signed_distance(polygon, size):
    """In pixels, and positive inside."""
    a = np.array(polygon, float) * size
    b, centres = np.roll(a, -1, 0), pixel_centres(size)[..., None, :]
    along = np.clip(((centres - a) * (b - a)).sum(-1) / ((b - a) ** 2).sum(-1), 0, 1)
    distance = np.linalg.norm(centres - a - along[..., None] * (b - a), axis=-1).min(-1)
    turns = np.angle(((b - centres) @ [1, 1j]) / ((a - centres) @ [1, 1j])).sum(-1)
    return np.where(np.abs(turns) > np.pi, distance, -distance)
