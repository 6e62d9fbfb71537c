"""Sending requests on a link, and waiting for what comes back."""

import json
import math
import time
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from ._errors import LinkError, ScrimError, warn
from ._link_abi import RequestDesc
from ._native import BAD_INPUT, PENDING, Handle, Status, encode

_SLICE_SECONDS = 0.02  # Python hears of Ctrl-C, and other threads have their turn, only between calls to C
_MOST_ERRORS = 1000
_Found = TypeVar("_Found")


class Request:
    """What `Link.request` sent. While it is kept, a refusal comes to it and not to `Link.errors`."""

    def __init__(self, name: str, exchange: "Exchange", link: object) -> None:
        self._name, self._exchange = name, exchange
        self._link = link  # which would close if nothing held it
        self._outcome: dict[str, Any] | ScrimError | None = None

    @property
    def done(self) -> bool:
        """Whether an update has taken its answer in."""
        return self._outcome is not None

    def result(self) -> dict[str, Any]:
        """Updates until it is answered. Returns the reply, or raises the refusal."""
        while self._outcome is None:
            if not self._exchange.wait_for_answer(self):
                raise self._exchange.timed_out(f"{self._name} was not answered")
        if isinstance(self._outcome, ScrimError):
            raise self._outcome
        return self._outcome


class Exchange:
    """A link's requests and their answers."""

    def __init__(self, handle: Handle, timeout: float) -> None:
        self.timeout = timeout
        self.errors: deque[ScrimError] = deque()
        self._handle = handle
        self._unanswered: dict[int, weakref.ref[Request] | None] = {}
        self._answers = 0
        self._trouble = Status()  # why it is not connected

    def connection(self) -> dict[str, Any]:
        return dict(json.loads(self._handle.check("read", b"connection", None)))

    def error(self, message: str) -> ScrimError:
        """For what has just failed."""
        return ScrimError(message) if self.connection()["connected"] else LinkError(message)

    def timed_out(self, what: str) -> LinkError:
        reason = self.connection()["error"]
        return LinkError(f"{what} within {self.timeout:g} s" + (f": {reason}" if reason else ""))

    def send(self, name: str, arguments: bytes | None, how: RequestDesc | None, request: Request | None = None) -> None:
        with self._handle.lock:
            ticket = self._handle.check("request", encode(name), arguments, how, error=self.error)
            self._unanswered[ticket] = weakref.ref(request) if request else None

    def _settle(self, ticket: int, outcome: dict[str, Any] | ScrimError) -> None:
        self._answers += 1
        reference = self._unanswered.pop(ticket, None)
        request = reference() if reference else None
        if request:
            request._outcome = outcome
        elif isinstance(outcome, ScrimError) and len(self.errors) < _MOST_ERRORS:  # the oldest name the cause
            self.errors.append(outcome)

    def _take_answers(self, connected: bool) -> list[str]:
        """Returns their warnings."""
        status, warnings = Status(), []
        while ticket := self._handle.call("next_error", status):
            lost = not connected and status.code != BAD_INPUT
            self._settle(ticket, LinkError(str(status)) if lost else ScrimError(str(status)))
        for ticket in list(self._unanswered):
            if text := self._handle.call("reply", ticket, status):
                reply = json.loads(text)
                warnings += reply.get("warnings", [])
                self._settle(ticket, reply)
            elif status.code == PENDING:
                break
            elif self._unanswered[ticket]:
                self._settle(ticket, ScrimError(str(status)))
            else:  # a setter's answer, which later ones have pushed out
                del self._unanswered[ticket]
        return warnings

    def _update_once(self, wait_ms: int) -> bool:
        with self._handle.lock:
            connected = bool(self._handle.call("update", wait_ms, self._trouble))
            warnings = self._take_answers(connected)
        warn(warnings)
        return connected

    def update(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while True:
            began = time.monotonic()
            wait_ms = math.ceil(1000 * max(0, min(deadline - began, _SLICE_SECONDS)))
            connected = self._update_once(wait_ms)
            ended = time.monotonic()
            if not ended < deadline or 1000 * (ended - began) < wait_ms:  # only an arrival cuts a slice short
                return connected
            time.sleep(0)  # locks are not fair

    def wait_for(self, poll: Callable[[], _Found | None], seconds: float) -> _Found | None:
        """Updates until `poll` gives something, or for that long. With no time at all, it only polls."""
        deadline = time.monotonic() + seconds
        while (found := poll()) is None and (left := deadline - time.monotonic()) > 0:
            self.update(min(left, _SLICE_SECONDS))
            time.sleep(0)
        return found

    def wait_for_answer(self, request: Request) -> bool:
        """Any request's answer counts, so that a long queue ahead of this one is no reason to give up."""
        before = self._answers
        return bool(self.wait_for(lambda: request.done or self._answers != before or None, self.timeout))

    def wait_for_connection(self) -> None:
        def poll() -> bool | None:
            if self._update_once(0):
                return True
            if self._trouble.code == BAD_INPUT:
                raise LinkError(str(self._trouble))
            return None

        if not self.wait_for(poll, self.timeout):
            raise self.timed_out("no show answered")
