"""Build Scrim shows offline, or hold a live copy of a running one.

`create`, `open` and `connect` each give a `Show`, whose entities are read and changed in the same way.
"""

from ._errors import LinkError, NotFoundError, ScrimError, ScrimWarning
from ._link import Change, Changed, Connection, Link, Viewport, connect
from ._mesh import Mesh
from ._offline import OfflineShow, create, open
from ._requests import Request
from ._show import Show

__all__ = [
    "Change",
    "Changed",
    "Connection",
    "Link",
    "LinkError",
    "Mesh",
    "NotFoundError",
    "OfflineShow",
    "Request",
    "ScrimError",
    "ScrimWarning",
    "Show",
    "Viewport",
    "connect",
    "create",
    "open",
]
