"""What each effect should do, in doubles. Pictures are straight RGBA from 0 to 1, shaped (height, width, 4)."""

import numpy as np

LUMA = np.array([0.2126, 0.7152, 0.0722])


def premultiplied(picture):
    return np.concatenate([picture[..., :3] * picture[..., 3:], picture[..., 3:]], axis=-1)


def straight(picture):
    return np.concatenate([picture[..., :3] / np.maximum(picture[..., 3:], 1e-12), picture[..., 3:]], axis=-1)


def with_colors(picture, colors):
    return np.concatenate([np.clip(colors, 0, 1), picture[..., 3:]], axis=-1)


def faded(picture, share):
    return np.concatenate([picture[..., :3], picture[..., 3:] * share[..., None]], axis=-1)


def ramp(t):
    t = np.clip(t, 0, 1)
    return 3 * t**2 - 2 * t**3


def centres(picture):
    y, x = np.indices(picture.shape[:2]) + 0.5
    return x, y


def sampled(picture, x, y):
    """Premultiplied."""
    height, width = picture.shape[:2]
    x, y, source = np.clip(x - 0.5, 0, width - 1), np.clip(y - 0.5, 0, height - 1), premultiplied(picture)
    source = np.pad(source, [(0, 1), (0, 1), (0, 0)], "edge")
    left, top, u, v = x.astype(int), y.astype(int), (x % 1)[..., None], (y % 1)[..., None]
    above, below = ((1 - u) * source[row, left] + u * source[row, left + 1] for row in (top, top + 1))
    return (1 - v) * above + v * below


def invert(picture, amount=1):
    return with_colors(picture, (1 - amount) * picture[..., :3] + amount * (1 - picture[..., :3]))


def brightness_contrast(picture, brightness=0, contrast=1):
    return with_colors(picture, (picture[..., :3] - 0.5) * contrast + 0.5 + brightness)


def levels(picture, in_black=0, in_white=1, gamma=1, out_black=0, out_white=1):
    share = np.clip((picture[..., :3] - in_black) / (in_white - in_black), 0, 1) ** (1 / gamma)
    return with_colors(picture, out_black + share * (out_white - out_black))


def hue_saturation(picture, hue=0, saturation=1):
    rgb, axis, angle = picture[..., :3], np.ones(3) / np.sqrt(3), np.radians(hue)
    turned = (
        rgb * np.cos(angle) + np.cross(axis, rgb) * np.sin(angle) + axis * (rgb @ axis)[..., None] * (1 - np.cos(angle))
    )
    grey = (turned @ LUMA)[..., None]
    return with_colors(picture, grey + (turned - grey) * saturation)


def chroma(rgb):
    """Cb + i Cr."""
    return (rgb[..., 2] - rgb @ LUMA) / 1.8556 + 1j * (rgb[..., 0] - rgb @ LUMA) / 1.5748


def chroma_key(picture, color=(0, 1, 0), tolerance=0.4, softness=0.2, spill=1):
    color = np.array(color, float)
    relative = chroma(picture[..., :3]) / chroma(color)
    excess = np.maximum(relative.real - abs(relative.imag), 0)[..., None]
    cleaned = with_colors(picture, picture[..., :3] - spill * excess * (color - color @ LUMA))
    return faded(cleaned, ramp((abs(relative - 1) - tolerance) / softness))


def luma_key(picture, threshold=0.1, softness=0.1, invert=False):
    kept = ramp((picture[..., :3] @ LUMA - threshold) / softness)
    return faded(picture, 1 - kept if invert else kept)


def crop(picture, left=0, right=0, top=0, bottom=0, feather=0):
    (x, y), (height, width) = centres(picture), picture.shape[:2]
    insides = x - left, width - right - x, y - top, height - bottom - y
    return faded(picture, np.prod([ramp((inside + 0.5) / (feather + 1)) for inside in insides], axis=0))


def vignette(picture, amount=0.75, radius=0.5, softness=0.9, center=(0, 0), color=(0, 0, 0)):
    (x, y), (height, width) = centres(picture), picture.shape[:2]
    away = np.hypot(2 * x / width - 1 - center[0], 1 - 2 * y / height - center[1])
    share = amount * ramp((away - radius) / softness)[..., None]
    return with_colors(picture, (1 - share) * picture[..., :3] + share * np.array(color))


def blur(picture, radius=0):
    if not radius:
        return picture
    offsets = np.arange(-int(6 * radius) - 1, int(6 * radius) + 2)
    bell = np.exp(-(offsets**2) / (2 * radius**2))
    result = premultiplied(picture)
    for count in picture.shape[:2]:
        weights = [np.bincount(np.clip(i + offsets, 0, count - 1), bell / bell.sum(), count) for i in range(count)]
        result = np.einsum("ay,yxc->xac", weights, result)
    return straight(result)


def sharpen(picture, amount=1, radius=1):
    return with_colors(picture, picture[..., :3] + amount * (picture - blur(picture, radius))[..., :3])


def edge(picture, amount=1, gain=1):
    padded = np.pad(premultiplied(picture)[..., :3], [(1, 1), (1, 1), (0, 0)], "edge")
    around, sobel = (
        np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (0, 1)),
        np.outer([1, 2, 1], [-1, 0, 1]) / 4,
    )
    found = np.hypot(*((around * kernel).sum(axis=(3, 4)) for kernel in (sobel, sobel.T)))
    return with_colors(picture, (1 - amount) * picture[..., :3] + amount * np.minimum(gain * found, 1))


def pixelate(picture, size=16):
    result = premultiplied(picture)
    for y in range(0, result.shape[0], size):
        for x in range(0, result.shape[1], size):
            result[y : y + size, x : x + size] = result[y : y + size, x : x + size].mean(axis=(0, 1))
    return straight(result)


def chromatic_aberration(picture, amount=8, offset=(0, 0)):
    (x, y), (height, width) = centres(picture), picture.shape[:2]
    spread = amount / np.hypot(width / 2, height / 2)
    across, down = (x - width / 2) * spread + offset[0], (y - height / 2) * spread - offset[1]
    red, green, blue = (sampled(picture, x + way * across, y + way * down) for way in (-1, 0, 1))
    alpha = np.maximum.reduce([red[..., 3], green[..., 3], blue[..., 3]])
    return straight(np.stack([red[..., 0], green[..., 1], blue[..., 2], alpha], axis=-1))


def mix(picture, other, amount=0.5):
    return straight((1 - amount) * premultiplied(picture) + amount * premultiplied(other))


def mask(picture, other, channel="luma", invert=False, amount=1):
    other = premultiplied(other)
    value = other[..., :3] @ LUMA if channel == "luma" else other[..., ["red", "green", "blue", "alpha"].index(channel)]
    return faded(picture, 1 - amount * (value if invert else 1 - value))


def displace(picture, other, amount=(16, 16)):
    (x, y), moved = centres(picture), (other[..., :2] * 255 - 128) / 127 * other[..., 3:] * amount
    return straight(sampled(picture, x - moved[..., 0], y + moved[..., 1]))
