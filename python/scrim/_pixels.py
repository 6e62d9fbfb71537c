"""Between arrays of pixels and C's struct."""

import ctypes
import math
import operator
from typing import Literal, TypeAlias

from ._arrays import Array, ArrayLike, copy_from, shaped
from ._link_abi import Pixels

Format: TypeAlias = Literal["rgba", "bgra", "rgb"]
_FORMATS = ("rgba", "bgra", "rgb")  # in the order of C's numbers; a name is as long as its pixel


def format_number(format: str) -> int:
    if format not in _FORMATS:
        raise ValueError(f"the format must be rgba, bgra or rgb, not {format!r}")
    return _FORMATS.index(format)


def checked_int32(name: str, number: int) -> int:
    """ctypes would wrap it silently."""
    if not 0 <= operator.index(number) < 1 << 31:
        raise ValueError(f"the {name} cannot be {number}")
    return operator.index(number)


def _view_of(pixels: ArrayLike) -> memoryview:
    try:
        view = memoryview(pixels)
    except (TypeError, ValueError):
        raise TypeError(f"pixels must be an array or a buffer of bytes, not {type(pixels).__name__}") from None
    if view.format.lstrip("<>=@") not in ("B", "c"):
        raise TypeError(f"pixels must be uint8, not {getattr(pixels, 'dtype', repr(view.format))}")
    return view


def to_struct(
    pixels: ArrayLike, size: tuple[int, int] | None, format: Format | None, stride: int, bottom_up: bool
) -> tuple[Pixels, object]:
    """Also returns what must be kept while the struct is in use."""
    view = _view_of(pixels)
    shape = view.shape or ()
    if len(shape) == 3 and shape[2] in (3, 4):
        format = format or ("rgb" if shape[2] == 3 else "rgba")
        if len(format) != shape[2] or stride or (size and tuple(size) != (shape[1], shape[0])):
            raise ValueError(f"pixels of the shape {shape} do not have that format, size or stride")
        size = shape[1], shape[0]
    elif len(shape) != 1 or not size:
        raise ValueError(f"pixels must have the shape (height, width, 3 or 4), or be flat with a size; not {shape}")
    memory = ctypes.c_char * view.nbytes
    data = (
        memory.from_buffer(view)
        if view.c_contiguous and not view.readonly
        else memory.from_buffer_copy(view if view.c_contiguous else view.tobytes())
    )
    width, height = size
    return Pixels(
        width=checked_int32("width", width),
        height=checked_int32("height", height),
        format=format_number(format or "rgba"),
        stride=checked_int32("stride", stride),
        bottom_up=bottom_up,
        data=ctypes.addressof(data),
        bytes=view.nbytes,
    ), data


def from_struct(found: Pixels) -> Array:
    """Shaped (height, width, channels). A link's getters give packed rows."""
    shape = found.height, found.width, len(_FORMATS[found.format])
    return shaped(copy_from(found.data, math.prod(shape)), "B", shape)
