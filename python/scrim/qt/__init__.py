"""Qt item models of a live show, for PySide6.

A `LiveShow` polls a link. `EntityTree` and `EntityTable` are models of it, and `FieldDelegate` edits their fields.
"""

try:
    import PySide6 as _pyside  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("scrim.qt needs PySide6: install scrim with its `qt` extra", name=error.name) from None

from ._delegate import FieldDelegate
from ._live import LiveShow
from ._model import Role
from ._selection import SharedSelection
from ._stage import StageView
from ._table import EntityTable
from ._tree import EntityTree

__all__ = ["EntityTable", "EntityTree", "FieldDelegate", "LiveShow", "Role", "SharedSelection", "StageView"]
