"""Simple pictures to feed a show, and short ways to ask what it drew."""

import numpy as np

from kit import FPS, SIZE, frame_numbers, render, write_media


def plain(rgba, size=SIZE, count=1):
    """Frames of one colour."""
    width, height = size
    return np.tile(np.broadcast_to(np.uint8(rgba), 4), (count, height, width, 1))


def write_noise(name, size=SIZE):
    """Writes an opaque still in which no two neighbours are alike, and returns its pixels."""
    frames = plain(255, size)
    frames[..., :3] = np.random.default_rng(1).integers(256, size=frames[..., :3].shape)
    write_media(name, frames)
    return frames[0]


def first_frame(entities, size=SIZE):
    return render(entities, "--frames", "0:1", size=size)[0]


def shown_numbers(entities, *arguments, fps=FPS):
    """Which frame of a numbered_video() is on the screen at each tick."""
    return frame_numbers(render(entities, *arguments, fps=fps))
