"""Colour maths from the standards, in doubles, and files that hold it."""

from pathlib import Path

import numpy as np

from kit import ffmpeg

BT709 = [(0.64, 0.33), (0.30, 0.60), (0.15, 0.06)]
BT2020 = [(0.708, 0.292), (0.170, 0.797), (0.131, 0.046)]
P3 = [(0.680, 0.320), (0.265, 0.690), (0.150, 0.060)]


def srgb_to_light(signal):
    signal = np.asarray(signal, float)
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def light_to_srgb(light):
    light = np.clip(light, 0, 1)
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def to_xyz(primaries):
    columns = np.array([[x / y, 1, (1 - x - y) / y] for x, y in primaries]).T
    return columns * np.linalg.solve(columns, [0.3127 / 0.3290, 1, 0.3583 / 0.3290])


def regamut(light, source, target):
    return light @ np.linalg.solve(to_xyz(target), to_xyz(source)).T


def nits_to_pq(nits):
    power = (np.maximum(nits, 0) / 10000) ** 0.1593017578125
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


def pq_to_nits(signal):
    root = np.maximum(signal, 0) ** (1 / 78.84375)
    return 10000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)


def nits_to_hlg(nits):
    """For BT.2020 light on a display of 1000 nits."""
    scene = nits / 1000 * np.maximum(nits @ to_xyz(BT2020)[1] / 1000, 1e-12)[..., None] ** (-0.2 / 1.2)
    bright = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)


def tone_mapped(nits, peak):
    """The codes for BT.709 light, by the EETF of BT.2390 on the largest channel, to 203 nits."""
    largest = np.maximum(nits.max(-1, keepdims=True), 1e-9)
    given, target = np.minimum(nits_to_pq(largest) / nits_to_pq(peak), 1), nits_to_pq(203) / nits_to_pq(peak)
    knee = 1.5 * target - 0.5
    t = (given - knee) / (1 - knee)
    spline = (2 * t**3 - 3 * t**2 + 1) * knee + (t**3 - 2 * t**2 + t) * (1 - knee) + (3 * t**2 - 2 * t**3) * target
    mapped = pq_to_nits(np.where(given < knee, given, spline) * nits_to_pq(peak))
    return 255 * np.clip(nits * mapped / largest / 203, 0, 1) ** (1 / 2.4)


def write_deep(name, signal, arguments="", codec="-c:v ffv1", depth=12):
    """Encodes one frame of R, G, B from 0 to 1 as full-range 4:4:4 with BT.2020's matrix."""
    luma = signal @ [0.2627, 0.678, 0.0593]
    planes = np.stack([luma, (signal[..., 2] - luma) / 1.8814, (signal[..., 0] - luma) / 1.4746])
    codes = np.rint(planes * (2**depth - 1) + np.array([0, 1, 1])[:, None, None] * 2 ** (depth - 1))
    source = f"-f rawvideo -pix_fmt yuv444p{depth}le -video_size {signal.shape[1]}x{signal.shape[0]} -i pipe:"
    tags = "-color_range pc -colorspace bt2020nc"
    ffmpeg(f"{source} {codec} {tags} {arguments} {name}", codes.clip(0, 2**depth - 1).astype("<u2").tobytes())
    return name


def write_cube(name, function, size=2):
    """A 3D table of a function of R, G, B rows. Two entries a side are exact for a matrix."""
    side = np.linspace(0, 1, size)
    rows = np.stack(np.meshgrid(side, side, side, indexing="ij")[::-1], -1).reshape(-1, 3)
    Path(name).write_text(f"LUT_3D_SIZE {size}\n" + "".join(f"{r:f} {g:f} {b:f}\n" for r, g, b in function(rows)))
    return name
