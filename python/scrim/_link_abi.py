"""<scrim/link.h>, for ctypes."""

from ctypes import POINTER, c_bool, c_char_p, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

from ._mesh import MEMBERS
from ._native import Library, Sized, Status

_SIZE = ("size", c_uint32)


class LinkDesc(Sized):
    _fields_ = [_SIZE, ("address", c_char_p), ("token", c_char_p), ("name", c_char_p)]


class ChangeRecord(Sized):
    _fields_ = [_SIZE, ("flags", c_uint32), ("id", c_char_p), ("old_id", c_char_p), ("local", c_bool)]


class RequestDesc(Sized):
    _fields_ = [_SIZE, ("group", c_char_p), ("transient", c_bool)]


class MeshDesc(Sized):
    _fields_ = [_SIZE, *MEMBERS]


class Pixels(Sized):
    _fields_ = [
        _SIZE,
        ("width", c_int32),
        ("height", c_int32),
        ("format", c_int32),
        ("stride", c_int32),
        ("bottom_up", c_bool),
        ("data", c_void_p),
        ("bytes", c_size_t),
        ("serial", c_uint64),
    ]


class ViewportDesc(Sized):
    _fields_ = [
        _SIZE,
        ("view", c_char_p),
        ("width", c_int32),
        ("height", c_int32),
        ("format", c_int32),
        ("bottom_up", c_bool),
    ]


_LINK, _STATUS, _HOW = c_void_p, POINTER(Status), POINTER(RequestDesc)
LIBRARY = Library(
    "scrim-core",
    "scrim_link_",
    {
        "open": (_LINK, POINTER(LinkDesc), _STATUS),
        "close": (None, _LINK),
        "update": (c_bool, _LINK, c_int32, _STATUS),
        "sync": (c_bool, _LINK, c_int32, _STATUS),
        "next_change": (c_bool, _LINK, POINTER(ChangeRecord)),
        "read": (c_char_p, _LINK, c_char_p, c_char_p, _STATUS),
        "get": (c_char_p, _LINK, c_char_p, c_char_p, c_char_p, _STATUS),
        "request": (c_uint64, _LINK, c_char_p, c_char_p, _HOW, _STATUS),
        "reply": (c_char_p, _LINK, c_uint64, _STATUS),
        "next_error": (c_uint64, _LINK, _STATUS),
        "stream_transforms": (c_bool, _LINK, POINTER(c_char_p), c_void_p, c_size_t, _STATUS),
        "get_transforms": (c_bool, _LINK, POINTER(c_char_p), c_void_p, c_size_t, _STATUS),
        "set_mesh": (c_uint64, _LINK, c_char_p, POINTER(MeshDesc), _HOW, _STATUS),
        "get_mesh": (c_bool, _LINK, c_char_p, POINTER(MeshDesc), _STATUS),
        "set_pixels": (c_uint64, _LINK, c_char_p, POINTER(Pixels), _HOW, _STATUS),
        "get_pixels": (c_bool, _LINK, c_char_p, POINTER(Pixels), _STATUS),
        "open_viewport": (c_uint32, _LINK, POINTER(ViewportDesc), _STATUS),
        "close_viewport": (None, _LINK, c_uint32),
        "get_frame": (c_bool, _LINK, c_uint32, POINTER(Pixels), _STATUS),
    },
)
