"""A show file that is not running."""

import ctypes
import json
import os
from collections.abc import Mapping
from ctypes import POINTER, c_bool, c_char_p, c_int32, c_void_p
from pathlib import Path
from typing import Any

from ._errors import NotFoundError, ScrimError, warn
from ._mesh import MEMBERS, Mesh, from_struct
from ._native import Handle, Library, Status, encode, encode_optional, to_json
from ._show import Show

_READ, _EDIT, _CREATE = range(3)


class _Mesh(ctypes.Structure):
    _fields_ = MEMBERS


_STATUS = POINTER(Status)
_LIBRARY = Library(
    "scrim-offline",
    "scrim_offline_",
    {
        "open": (c_void_p, c_char_p, c_int32, _STATUS),
        "close": (None, c_void_p),
        "save": (c_bool, c_void_p, _STATUS),
        "edit": (c_char_p, c_void_p, c_char_p, c_char_p, c_char_p, c_bool, _STATUS),
        "read": (c_char_p, c_void_p, c_char_p, c_char_p, _STATUS),
        "set_mesh": (c_bool, c_void_p, c_char_p, POINTER(_Mesh), c_char_p, c_bool, _STATUS),
        "get_mesh": (c_bool, c_void_p, c_char_p, POINTER(_Mesh), _STATUS),
    },
)


class OfflineShow(Show):
    """A show from `create` or `open`. Every edit is checked at once, and stays in memory until `save`."""

    def __init__(self, path: str | os.PathLike[str], mode: int) -> None:
        super().__init__()
        self.path = Path(path).absolute()
        self._read_only = mode == _READ
        if "\0" in str(self.path):
            raise ValueError(f"{path!r} has a zero character")
        status = Status()
        pointer = _LIBRARY["open"](os.fsencode(self.path), mode, status)
        if not pointer:
            raise ScrimError(str(status))
        self._handle = Handle(_LIBRARY, pointer, self, "show")
        try:
            self._warn()
        except BaseException:  # warnings may have been made errors
            self.close()
            raise

    def __repr__(self) -> str:
        return f"<scrim.OfflineShow {str(self.path)!r}{' closed' * self.closed}>"

    def _warn(self) -> None:
        warn(self._read("warnings"))

    def _read(self, name: str, argument: str | None = None) -> Any:
        value = json.loads(self._handle.check("read", encode(name), encode_optional(argument)))
        if value is None:
            raise NotFoundError(f'there is no entity "{argument}"')
        return value

    def _apply(self, name: str, arguments: bytes, transient: bool) -> dict[str, Any]:
        try:
            reply = self._handle.check("edit", encode(name), arguments, encode_optional(self._gesture.group), transient)
        except ScrimError:
            if not self.closed:
                self._read("warnings")  # they are about an edit that was not made
            raise
        self._warn()
        return dict(json.loads(reply))

    def _merge(self, patch: bytes, transient: bool) -> None:
        self._apply("merge", patch, transient)

    def _edit(self, name: str, arguments: Mapping[str, Any], transient: bool = False) -> dict[str, Any]:
        return self._apply(name, to_json(arguments), transient)

    @property
    def folder(self) -> Path:
        return self.path.parent

    def _set_mesh(self, id: str, members: dict[str, Any], transient: bool) -> None:
        group = encode_optional(self._gesture.group)
        self._handle.check("set_mesh", encode(id), _Mesh(**members), group, transient)

    def mesh(self, id: str) -> Mesh:
        """A shape's mesh, or one that `set_mesh` kept. Only a running show reads other model files."""
        self._require(id)
        found = _Mesh()
        with self._handle.lock:
            self._handle.check("get_mesh", encode(id), found)
            return from_struct(found)

    def drop_transient(self) -> None:
        self._edit("drop_transient", {})

    def save(self) -> None:
        self._handle.check("save")
        self._warn()

    def _finish(self) -> None:
        if not self._read_only and self._read("modified"):
            warn([f"{self.path} is closed without save(), so its edits are discarded"])


def open(path: str | os.PathLike[str], *, read_only: bool = False) -> OfflineShow:
    """Opens a show file and locks it, which is refused while `scrim play` has it: `connect` to that instead.

    Edits that a `play` left unsaved are brought back, with a warning. With `read_only`, the file alone is read, whoever
    has it open, and edits can be made but not saved.
    """
    return OfflineShow(path, _READ if read_only else _EDIT)


def create(path: str | os.PathLike[str], *, replace: bool = False) -> OfflineShow:
    """Writes an empty show and opens it.

    A file that exists is refused, unless `replace`. Then it stays as it is until `save` puts it among the backups.
    """
    if not (replace and os.path.exists(path)):
        return OfflineShow(path, _CREATE)
    show = OfflineShow(path, _EDIT)
    try:
        show._apply("clear", b"{}", False)
    except BaseException:
        show.close()
        raise
    return show
