"""The `scrim` package. The zip carries its own copy, which no other installed version can hide."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import scrim
else:
    from . import scrim

__all__ = ["scrim"]
