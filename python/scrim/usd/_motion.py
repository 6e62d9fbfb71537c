"""Values over time: between USD's time codes and a show's frames, and between samples and keys."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from pxr import Usd

from .._arrays import Array
from .._show import Show

MOST_FRAMES = 1_000_000
_TOLERANCE = 1e-5

Span: TypeAlias = tuple[float, float] | None
"""The first and last time codes between which something changes."""


@dataclass(frozen=True)
class Track:
    at: Callable[[float], Any]
    span: Span = None


def joined(spans: Iterable[Span]) -> Span:
    real = [span for span in spans if span]
    return (min(first for first, _ in real), max(last for _, last in real)) if real else None


def span_of(attributes: Iterable[Usd.Attribute]) -> Span:
    def one(attribute: Usd.Attribute) -> Span:
        if not attribute.ValueMightBeTimeVarying():
            return None
        times = attribute.GetTimeSamples()
        if not times and attribute.HasSpline():
            times = list(attribute.GetSpline().GetKnots().keys())
        return (min(times), max(times)) if len(times) > 1 else None

    return joined(one(each) for each in attributes if each)


def fps_of(show: Show) -> float:
    return float(Fraction(show.get("show/timeline/fps", 30)))


class Clock:
    """The stage's start is the show's frame 0."""

    def __init__(self, stage: Usd.Stage, fps: float) -> None:
        self.fps = fps
        self.start = float(stage.GetStartTimeCode())
        self._codes_a_frame = stage.GetTimeCodesPerSecond() / fps
        if abs(self._codes_a_frame - 1) < 1e-5:  # 29.97 means 30000/1001
            self._codes_a_frame = 1

    def frames(self, span: Span) -> range:
        """At least one, and at most MOST_FRAMES."""
        if not span:
            return range(1)
        first, last = (min(max((time - self.start) / self._codes_a_frame, 0), 1e9) for time in span)
        return range(math.floor(first + 1e-6), math.ceil(last - 1e-6) + 1)[:MOST_FRAMES]

    def time(self, frame: int) -> float:
        return round(self.start + frame * float(self._codes_a_frame), 9)


def tidy(values: Any) -> Any:
    """As plain numbers, without the noise that would write 90 as 89.99999999."""
    values = np.asarray(values, float)
    near = np.round(values, 4)
    close = (np.abs(values - near) <= np.abs(values) * 1e-7) | (np.abs(values) < 1e-12)
    return (np.where(close, near, values) + 0.0).tolist()


def corners(frames: Iterable[int], values: Array) -> list[int]:
    """Which of the samples must stay, so that straight lines between them pass through the others."""
    times, rows = list(frames), np.reshape(values, (len(values), -1)).tolist()
    kept, width = [0], range(len(rows[0]))
    least, most = [-math.inf for _ in width], [math.inf for _ in width]
    for i in range(1, len(rows)):
        start, run = rows[kept[-1]], times[i] - times[kept[-1]]
        if not all(least[k] <= (rows[i][k] - start[k]) / run <= most[k] for k in width):
            kept.append(i - 1)
            start, run = rows[i - 1], times[i] - times[i - 1]
            least, most = [-math.inf for _ in width], [math.inf for _ in width]
        for k in width:
            slack = _TOLERANCE + abs(rows[i][k]) * 2e-7
            least[k] = max(least[k], (rows[i][k] - slack - start[k]) / run)
            most[k] = min(most[k], (rows[i][k] + slack - start[k]) / run)
    return [*kept, len(rows) - 1] if len(rows) > 1 else kept


def keys_of(frames: range, values: Any) -> list[list[Any]] | None:
    """One value for each frame, as few keys; or None if it never changes."""
    if isinstance(values[0], bool):
        steps = [[frames[i], value, "step"] for i, value in enumerate(values) if i == 0 or value != values[i - 1]]
        return steps if len(steps) > 1 else None
    values = np.asarray(values, float)
    if np.ptp(values, axis=0).max() <= _TOLERANCE:
        return None
    return [[frames[i], tidy(values[i])] for i in corners(frames, values)]
