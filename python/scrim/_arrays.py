"""Between arrays and C's memory, with NumPy or without."""

import array
import ctypes
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any
"""A NumPy array, or where NumPy is not installed, a memoryview of the same shape. It is the caller's own."""

ArrayLike: TypeAlias = Any
"""A NumPy array, any other buffer of numbers, or nested sequences."""

Code: TypeAlias = Literal["f", "I", "B"]
"""float32, uint32 or uint8."""


def _check_shape(name: str, shape: tuple[int, ...], row: tuple[int, ...], width: int) -> None:
    if not (shape[1:] in (row, (width,)) or len(shape) == 1 and shape[0] % width == 0):
        wanted = ", ".join(map(str, row))
        raise ValueError(f"{name} must have the shape (n, {wanted}), or be flat; not {shape}")


def _pack_numpy(name: str, values: Any, code: Code) -> bytes:
    if values.dtype.kind not in ("fiu" if code == "f" else "iu"):
        raise TypeError(f"{name} must be {'numbers' if code == 'f' else 'whole numbers'}, not {values.dtype}")
    if code == "I" and values.size and not 0 <= int(values.min()) <= int(values.max()) < 1 << 32:
        raise ValueError(f"{name} has a number that is negative or too large")
    return bytes(values.astype(code, copy=False).tobytes())


def _flatten(name: str, values: Any) -> tuple[Iterable[Any], tuple[int, ...]]:
    if isinstance(values, str | bytes | bytearray) or not hasattr(values, "__len__"):
        raise TypeError(f"{name} must be an array of numbers, not {type(values).__name__}")
    flat = values.tolist() if hasattr(values, "tolist") else list(values)
    shape = [len(flat)]
    while flat and hasattr(flat[0], "__len__") and not isinstance(flat[0], str):
        shape.append(len(flat[0]))
        if any(not hasattr(row, "__len__") or len(row) != shape[-1] for row in flat):
            raise ValueError(f"the rows of {name} are not all of one length")
        flat = [number for row in flat for number in row]
    return flat, tuple(shape)


def pack(name: str, values: ArrayLike, code: Code, row: tuple[int, ...]) -> tuple[bytes, int]:
    """The numbers as C has them, and how many rows they make."""
    width = row[0] * (row[1] if len(row) > 1 else 1)
    if hasattr(values, "dtype") and hasattr(values, "astype"):
        _check_shape(name, values.shape, row, width)
        packed = _pack_numpy(name, values, code)
    else:
        flat, shape = _flatten(name, values)
        _check_shape(name, shape, row, width)
        try:
            packed = array.array(code, flat).tobytes()
        except TypeError as error:
            raise TypeError(f"{name} must be {'numbers' if code == 'f' else 'whole numbers'}: {error}") from None
        except OverflowError:
            raise ValueError(f"{name} has a number that is negative or too large") from None
    return packed, len(packed) // (4 * width)


def copy_from(address: int, size: int) -> bytearray:
    return bytearray((ctypes.c_char * size).from_address(address))


def shaped(data: bytearray, code: Code, shape: tuple[int, ...]) -> Array:
    try:
        import numpy
    except ImportError:
        view: Any = memoryview(data).cast(code, shape) if data else memoryview(data).cast(code)
    else:
        view = numpy.frombuffer(data, code).reshape(shape)
    result: Array = view
    return result
