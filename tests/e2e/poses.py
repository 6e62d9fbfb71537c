"""The contract's formulas for the stage, in NumPy."""

import numpy as np


def matrix_of(pose):
    matrix = np.diag([*pose["scale"], 1.0])
    for axis in (2, 0, 1):
        angle, plane = np.radians(pose["rotation"][axis]), [(axis + 1) % 3, (axis + 2) % 3]
        matrix[plane] = [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]] @ matrix[plane]
    matrix[:3, 3] = pose["position"]
    return matrix


def pixels_of(world, matrix, lens):
    seen = (world - matrix[:3, 3]) @ (matrix[:3, :3] / np.linalg.norm(matrix[:3, :3], axis=0))
    direction = seen[:, :2] / seen[:, 2:] * [-1, 1]
    stretch = np.polyval([*lens["distortion"][::-1], 1], (direction**2).sum(axis=1, keepdims=True))
    centre = lens["resolution"] * (0.5 + np.multiply(lens["shift"], [-1, 1]))
    return lens["throw"] * lens["resolution"][0] * stretch * direction + centre
