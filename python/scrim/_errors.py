"""What goes wrong. An argument of the wrong type or shape is a plain TypeError or ValueError."""

import os
import sys
import warnings
from collections.abc import Iterable


class ScrimError(Exception):
    """Scrim refused or failed, and nothing changed. The message names the cause."""


class NotFoundError(ScrimError, KeyError):
    """There is no such entity, component or field."""

    def __str__(self) -> str:
        return ScrimError.__str__(self)  # a KeyError would put it in quotes


class LinkError(ScrimError, ConnectionError):
    """The link is not connected, was turned away, or had no answer in time."""


class ScrimWarning(UserWarning):
    """Something was accepted that is probably a mistake, such as an unknown field."""


def warn(messages: Iterable[str]) -> None:
    """Issues each as from the line that called into this package."""
    for message in messages:
        level, frame = 1, sys._getframe()
        while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
            level, frame = level + 1, frame.f_back
        warnings.warn(message, ScrimWarning, stacklevel=level)
