"""Loading Scrim's libraries, and calling them so that no misuse reaches C. ctypes releases the GIL in every call."""

import ctypes
import json
import os
import threading
import weakref
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ._errors import ScrimError

ABI = 0
BAD_INPUT, SYSTEM_ERROR, PENDING = 1, 2, 3


class Status(ctypes.Structure):
    _fields_ = [("code", ctypes.c_int32), ("message", ctypes.c_char * 2044)]

    def __str__(self) -> str:
        return str(self.message.decode(errors="replace"))


class Sized(ctypes.Structure):
    """A descriptor, which begins with its own size."""

    def __init__(self, **members: Any) -> None:
        super().__init__(size=ctypes.sizeof(self), **members)


class Library:
    """A library's functions that begin with `prefix`. Each signature is the result's type and then the arguments'."""

    def __init__(self, name: str, prefix: str, signatures: Mapping[str, tuple[Any, ...]]) -> None:
        self._file, self._prefix, self._signatures = f"lib{name}.so.{ABI}", prefix, signatures
        self._functions: dict[str, Any] = {}

    def _load(self) -> ctypes.CDLL:
        package = Path(__file__).resolve().parent
        places = [package / self._file]
        if (package.parents[1] / "CMakePresets.json").exists():  # imported from the repository
            places.append(package.parents[1] / "build/release" / self._file)
        try:
            return ctypes.CDLL(next((str(place) for place in places if place.exists()), self._file))
        except OSError as error:
            raise ScrimError(f"{self._file} cannot be loaded: {error}") from None

    def __getitem__(self, name: str) -> Any:
        if name not in self._functions:
            function = getattr(self._load(), self._prefix + name)
            function.restype, *function.argtypes = self._signatures[name]
            self._functions[name] = function
        return self._functions[name]


class Handle:
    """An open C object, which is closed at the latest with its owner. Threads take turns.

    Hold `lock` for as long as a pointer that a call gave is read.
    """

    def __init__(self, library: Library, pointer: int, owner: object, noun: str) -> None:
        self.lock = threading.RLock()
        self._library, self._pointer, self._noun, self._process = library, pointer, noun, os.getpid()
        weakref.finalize(owner, self.close)

    @property
    def closed(self) -> bool:
        return not self._pointer

    def call(self, name: str, *arguments: Any) -> Any:
        if os.getpid() != self._process:
            raise ScrimError(f"the {self._noun} belongs to the process that opened it")
        with self.lock:
            if self.closed:
                raise ScrimError(f"the {self._noun} is closed")
            return self._library[name](self._pointer, *arguments)

    def check(self, name: str, *arguments: Any, error: Callable[[str], Exception] = ScrimError) -> Any:
        """Calls a function whose last argument is a status, and raises if it fails."""
        status = Status()
        result = self.call(name, *arguments, status)
        if not result:
            raise error(str(status))
        return result

    def close(self) -> None:
        if os.getpid() != self._process:  # a forked child has none of its threads, and must not release its lock file
            return
        with self.lock:
            pointer, self._pointer = self._pointer, 0
            if pointer:
                self._library["close"](pointer)


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError(f"{text!r} has a zero character")
    return text.encode()


def encode_optional(text: str | None) -> bytes | None:
    return None if text is None else encode(text)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "__len__") and hasattr(value, "__getitem__") and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"a show cannot hold a value of type {type(value).__name__}")


def to_json(value: Any) -> bytes:
    """NumPy's arrays and numbers, paths, and other sequences and mappings become what JSON has."""
    return json.dumps(value, allow_nan=False, ensure_ascii=False, separators=(",", ":"), default=_plain).encode()
