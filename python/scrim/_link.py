"""A live copy of a running show."""

import ctypes
import enum
import json
import os
import sys
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from . import _mesh, _pixels
from ._arrays import Array, ArrayLike, pack, shaped
from ._errors import NotFoundError, ScrimError
from ._link_abi import LIBRARY, ChangeRecord, LinkDesc, MeshDesc, Pixels, RequestDesc, ViewportDesc
from ._native import PENDING, Handle, Status, encode, encode_optional, to_json
from ._requests import Exchange, Request
from ._show import Show


class Changed(enum.Flag):
    """What has happened to an entity since its last record."""

    CREATED = 1
    """It is new to the local copy."""
    DESTROYED = 2
    """It is gone. With CREATED, it came and went between two polls."""
    STATE_UPDATED = 4
    """It was renamed, or it gained or lost a component."""
    TRANSFORMED = 8
    """A field of its `transform` changed, by an edit or a stream."""
    PROPERTY_UPDATED = 16
    """A field of any other component changed, or which fields are set did."""
    PIXELS_UPDATED = 32
    """An image has new pixels, or a model a new streamed mesh."""


@dataclass(frozen=True, slots=True)
class Change:
    id: str
    flags: Changed
    old_id: str | None = None
    """If it was renamed, the id that it had in its last record."""
    local: bool = False
    """This link's own setters and streams did all of it."""


@dataclass(frozen=True, slots=True)
class Connection:
    connected: bool
    error: str | None
    """Why it is not connected."""
    joins: int
    """How often it has connected. Transient values end with each connection."""
    pending: int
    """How many requests wait for an answer."""


def _given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


class Link(Show):
    """A show from `connect`. It reconnects by itself, and while it is not connected, edits raise LinkError.

    The local copy changes only in its setters, in `update`, and in the methods that wait, which update meanwhile.
    A `with` block ends by waiting for every answer, and raising any refusal.
    """

    def __init__(self, address: str, token: str | None, name: str, timeout: float) -> None:
        super().__init__()
        self.address = address
        status = Status()
        desc = LinkDesc(address=encode(address), token=encode_optional(token), name=encode(name))
        pointer = LIBRARY["open"](desc, status)
        if not pointer:
            raise ScrimError(str(status))
        self._handle = Handle(LIBRARY, pointer, self, "link")
        self._exchange = Exchange(self._handle, timeout)
        self._last_ids: tuple[list[str], Any] = ([], None)

    def __repr__(self) -> str:
        return f"<scrim.Link {self.address!r}{' closed' * self.closed}>"

    def _how(self, transient: bool) -> RequestDesc:
        return RequestDesc(group=encode_optional(self._gesture.group), transient=transient)

    def _read(self, name: str, argument: str | None = None) -> Any:
        error = NotFoundError if argument is not None and name != "ids" else ScrimError
        return json.loads(self._handle.check("read", encode(name), encode_optional(argument), error=error))

    def _merge(self, patch: bytes, transient: bool) -> None:
        self._exchange.send("merge", patch, self._how(transient))

    def _edit(self, name: str, arguments: Mapping[str, Any], transient: bool = False) -> dict[str, Any]:
        return self.request(name, arguments, transient=transient).result()

    def _finish(self) -> None:
        self._await_answers()
        self._raise_refusals()

    def _await_answers(self) -> None:
        if self.connection.pending:
            self._edit("sync", {})

    @property
    def folder(self) -> Path:
        return Path(self._exchange.connection()["folder"] or "")

    @property
    def connection(self) -> Connection:
        """As of the last update."""
        state = self._exchange.connection()
        return Connection(state["connected"], state["error"], state["joins"], state["pending"])

    # Keeping up

    def update(self, wait: float = 0) -> bool:
        """Takes what has arrived into the local copy, and returns whether the link is connected.

        If nothing has, it waits up to `wait` seconds for something.
        """
        return self._exchange.update(wait)

    def changes(self) -> Iterator[Change]:
        """Pops one record for each entity that has changed, the destroyed first. To a new link, all is created."""
        record = ChangeRecord()
        while True:
            with self._handle.lock:
                if not self._handle.call("next_change", record):
                    return
                old_id = record.old_id.decode() if record.old_id else None
                change = Change(record.id.decode(), Changed(record.flags), old_id, record.local)
            yield change

    def _start_afresh(self) -> list[str]:
        """Drops the records that wait, and returns the ids that later ones follow from."""
        record = ChangeRecord()
        with self._handle.lock:
            while self._handle.call("next_change", record):
                pass
            return self.ids()

    def _peek(self, id: str, component: str, field: bytes | None = None) -> bytes | None:
        """One value as JSON, or None. It is much quicker than `get`, which reads the whole entity."""
        found: bytes | None = self._handle.call("get", id.encode(), component.encode(), field, None)
        return found

    def errors(self) -> list[ScrimError]:
        """Pops the refusals of setters, which have been rolled back, oldest first."""
        with self._handle.lock:
            taken = list(self._exchange.errors)
            self._exchange.errors.clear()
        return taken

    def _raise_refusals(self) -> None:
        if refusals := self.errors():
            for later in refusals[1:]:
                refusals[0].add_note(f"Also refused: {later}")
            raise refusals[0]

    def sync(self) -> None:
        """Waits until the link is connected, all that was sent is answered, and the copy has every earlier edit.

        Raises the oldest of `errors`, if there are any, with the others as notes.
        """
        self._exchange.wait_for_connection()
        self._edit("sync", {})
        self._raise_refusals()

    def request(self, name: str, arguments: Mapping[str, Any] | None = None, *, transient: bool = False) -> Request:
        """Sends any edit or other request of the protocol without waiting, for a host that must never block."""
        request = Request(name, self._exchange, self)
        self._exchange.send(name, to_json(arguments) if arguments else None, self._how(transient), request)
        return request

    def drop_transient(self) -> None:
        self._exchange.send("drop_transient", None, None)

    def save(self) -> None:
        self._edit("save", {})

    def declare(self, name: str, fields: Mapping[str, Mapping[str, Any]], *, help: str | None = None) -> None:
        """Adds or replaces a component of the host's own, which is kept in the show.

        Its fields are written as in the schema: `{"density": {"type": "number", "default": 1, "min": 0}}`.
        """
        self._edit("declare", _given(name=name, fields=fields, help=help))

    # Running

    def command(self, name: str, argument: str | int | None = None, *, timeline: str | None = None) -> dict[str, Any]:
        """Gives a transport command, such as `command("go")` or `command("seek", 100)`. Returns the status after it."""
        text = None if argument is None else str(argument)
        return self._edit("command", _given(name=name, argument=text, timeline=timeline))

    def status(self, timeline: str | None = None) -> dict[str, Any]:
        """`state`, `frame` and the rest, as HTTP gives them."""
        return self._edit("status", _given(timeline=timeline))

    def override(self, address: str, value: Any) -> None:
        """Overrides a live field until `release`. It beats keys, and is neither saved nor undone. It does not wait."""
        self._exchange.send("override", to_json({"address": address, **_given(value=value)}), None)

    def release(self, address: str | None = None) -> None:
        """Ends one override, or all."""
        self._exchange.send("override", to_json(_given(address=address)), None)

    def input(self, id: str, control: str, value: float) -> None:
        """Sends a value to a control of a generator's layer. It does not wait."""
        self._exchange.send("input", to_json({"id": id, "control": control, "value": value}), None)

    # Transforms in bulk

    def _id_array(self, ids: Sequence[str]) -> Any:
        """A stream names the same ones in each frame."""
        if isinstance(ids, str):
            raise TypeError("expected a list of ids, not one id")
        last = self._last_ids
        listed = list(ids)
        if listed != last[0] or last[1] is None:
            last = self._last_ids = listed, (ctypes.c_char_p * len(listed))(*map(encode, listed))
        return last[1]

    def stream_transforms(self, ids: Sequence[str], transforms: ArrayLike) -> None:
        """Streams transient transforms, shaped (len(ids), 3, 3): the position, rotation and scale of each.

        They last until this link makes a lasting edit of the entity, drops its transient values, or disconnects.
        """
        names = self._id_array(ids)
        packed, count = pack("transforms", transforms, "f", (3, 3))
        if count != len(names):
            raise ValueError(f"there are {len(names)} ids, but {count} transforms")
        self._handle.check("stream_transforms", names, packed, count, error=self._exchange.error)

    def transforms(self, ids: Sequence[str]) -> Array:
        """The effective transforms, streamed or not, in the same shape."""
        names = self._id_array(ids)
        data = bytearray(len(names) * 9 * 4)
        memory = (ctypes.c_char * len(data)).from_buffer(data)
        self._handle.check("get_transforms", names, memory, len(names), error=NotFoundError)
        return shaped(data, "f", (len(names), 3, 3))

    # Meshes, pixels and viewports

    def _poll(self, name: str, key: bytes | int, found: MeshDesc | Pixels) -> bool:
        """Whether a getter has filled `found`, which lasts while the lock is held."""
        status = Status()
        if self._handle.call(name, key, found, status):
            return True
        if status.code != PENDING:
            raise self._exchange.error(str(status))
        return False

    def _set_mesh(self, id: str, members: dict[str, Any], transient: bool) -> None:
        desc = MeshDesc(**members)
        self._handle.check("set_mesh", encode(id), desc, self._how(transient), error=self._exchange.error)

    def mesh(self, id: str) -> _mesh.Mesh:
        """The mesh of any model, from a file, a shape or a stream."""

        def poll() -> _mesh.Mesh | None:
            found = MeshDesc()
            with self._handle.lock:
                return _mesh.from_struct(found) if self._poll("get_mesh", encode(id), found) else None

        self._require(id)
        self._await_answers()  # what this link has just set must be what it reads
        mesh = self._exchange.wait_for(poll, self._exchange.timeout)
        if mesh is None:
            raise self._exchange.timed_out(f'the mesh of "{id}" did not come')
        return mesh

    def set_pixels(
        self,
        id: str,
        pixels: ArrayLike,
        *,
        keep: bool = False,
        format: _pixels.Format | None = None,
        bottom_up: bool = False,
        size: tuple[int, int] | None = None,
        stride: int = 0,
    ) -> None:
        """Gives an `image` entity uint8 pixels with straight alpha, shaped (height, width, 3 or 4). It does not wait.

        They are a stream, of which only the newest counts, unless `keep` makes them a file beside the show. A flat
        buffer needs a `size`, as (width, height), and may have a `stride` in bytes.
        """
        self._require(id)
        desc, _alive = _pixels.to_struct(pixels, size, format, stride, bottom_up)
        self._handle.check("set_pixels", encode(id), desc, self._how(not keep), error=self._exchange.error)

    def pixels(self, id: str, wait: float = 0) -> Array | None:
        """An image's newest pixels, as RGBA from the top; or None if none have come within `wait` seconds.

        The server sends an image's pixels only from the first call on.
        """

        def poll() -> Array | None:
            found = Pixels()
            with self._handle.lock:
                return _pixels.from_struct(found) if self._poll("get_pixels", encode(id), found) else None

        self._require(id)
        return self._exchange.wait_for(poll, wait)

    def viewport(
        self,
        view: str,
        size: tuple[int, int] | None = None,
        *,
        format: _pixels.Format = "rgba",
        bottom_up: bool = False,
    ) -> "Viewport":
        """Asks for the frames of a camera, screen, projector or output, at (width, height) or at its own size."""
        width, height = size or (0, 0)
        desc = ViewportDesc(
            view=encode(view),
            width=_pixels.checked_int32("width", width),
            height=_pixels.checked_int32("height", height),
            format=_pixels.format_number(format),
            bottom_up=bottom_up,
        )
        return Viewport(self, self._handle.check("open_viewport", desc))


def _close_viewport(handle: Handle, number: int) -> None:
    with suppress(ScrimError):  # it has ended with its link
        handle.call("close_viewport", number)


class Viewport:
    """Rendered frames, from `Link.viewport`. They come until it is closed or dropped, also after a reconnection."""

    def __init__(self, link: Link, number: int) -> None:
        self._link, self._number = link, number
        self._serial: int | None = None
        self._close = weakref.finalize(self, _close_viewport, link._handle, number)

    def _poll(self) -> Array | None:
        found = Pixels()
        with self._link._handle.lock:
            if not self._close.alive:
                raise ScrimError("the viewport is closed")
            if not self._link._poll("get_frame", self._number, found) or found.serial == self._serial:
                return None
            self._serial = found.serial
            return _pixels.from_struct(found)

    def frame(self, wait: float = 0) -> Array | None:
        """The newest frame, shaped (height, width, channels); or None if no new one has come within `wait` seconds."""
        return self._link._exchange.wait_for(self._poll, wait)

    def close(self) -> None:
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    address: str = "127.0.0.1:7400",
    *,
    token: str | None = None,
    name: str | None = None,
    wait: bool = True,
    timeout: float = 30,
) -> Link:
    """Joins a `scrim play` at HOST, HOST:PORT or a URL.

    `token` is by default SCRIM_TOKEN of the environment, and `name` is for the server's log. Without `wait`, it returns
    at once, and the show arrives in a later `update`. Whatever waits on the link gives up after `timeout` seconds
    with no answer.
    """
    program = os.path.basename(sys.argv[0] if sys.argv else "").encode(errors="replace").decode()
    link = Link(address, token or os.environ.get("SCRIM_TOKEN") or None, name or program or "python", timeout)
    try:
        if wait:
            link._exchange.wait_for_connection()
    except BaseException:
        link.close()
        raise
    return link
