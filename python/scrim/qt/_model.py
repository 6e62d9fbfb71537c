"""What the tree and the table share: the roles of an entity's cell and of a field's, and the filter."""

import enum
import html
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Slot
from PySide6.QtGui import QColor, QFont

from ._entities import Batch, Entity, Filter
from ._field import Field, color_of
from ._live import LiveShow

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Data = Qt.ItemDataRole
Flag = Qt.ItemFlag
READABLE = Flag.ItemIsEnabled | Flag.ItemIsSelectable
EDITABLE = READABLE | Flag.ItemIsEditable
FIELD_ROLE = Data.UserRole + 99  # the Field itself, for the delegate, also through a proxy


class Role(enum.IntEnum):
    """Besides Qt's own. A field's EditRole is its value as Python has it."""

    ENTITY = Data.UserRole + 1
    """The id of the entity that the row belongs to."""
    ADDRESS = enum.auto()
    """`entity`, `entity/component` or `entity/component/field`."""
    SCHEMA = enum.auto()
    """A field's type, range, unit and help."""
    IS_SET = enum.auto()
    """Whether a field is set, and not its template's or the default."""
    REFUSAL = enum.auto()
    """Why its last edit was refused, or None."""


def runs(rows: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each unbroken run of rising numbers."""
    found: list[tuple[int, int]] = []
    for row in rows:
        if found and found[-1][1] == row - 1:
            found[-1] = found[-1][0], row
        else:
            found.append((row, row))
    return found


def tooltip(lines: Iterable[str | None]) -> str:
    """Qt would take a show's own text for markup."""
    return f"<qt>{'<br>'.join(html.escape(line) for line in lines if line)}</qt>"


def _refusal_data(refusal: str | None, role: int) -> Any:
    if role == Data.ForegroundRole and refusal:
        return QColor("#e5484d")
    return refusal if role == Role.REFUSAL else None


def entity_data(entity: Entity, role: int) -> Any:
    if role in (Data.DisplayRole, Data.EditRole, Role.ENTITY, Role.ADDRESS):
        return entity.id
    refusal = entity.refusals.get(("", ""))
    if role == Data.ToolTipRole:
        return tooltip([entity.id, ", ".join(sorted(entity.values)), refusal])
    return _refusal_data(refusal, role)


def field_data(field: Field, role: int) -> Any:
    match role:
        case Data.DisplayRole:
            return field.text
        case Data.EditRole:
            return field.value
        case Data.CheckStateRole if field.spec["type"] == "bool":
            return Qt.CheckState.Checked if field.value else Qt.CheckState.Unchecked
        case Data.DecorationRole if field.spec["type"] == "color":
            return color_of(field.value)
        case Data.FontRole if field.is_set:
            font = QFont()
            font.setBold(True)
            return font
        case Data.ToolTipRole:
            return tooltip([*field.help, field.refusal])
        case Role.ENTITY:
            return field.entity.id
        case Role.ADDRESS:
            return field.address
        case Role.SCHEMA:
            return field.spec
        case Role.IS_SET:
            return field.is_set
    return field if role == FIELD_ROLE else _refusal_data(field.refusal, role)


def field_flags(field: Field) -> Flag:
    return READABLE | Flag.ItemIsUserCheckable if field.spec["type"] == "bool" else EDITABLE


class ShowModel(QAbstractItemModel):
    def __init__(self, live: LiveShow, parent: QObject | None) -> None:
        super().__init__(parent)
        self._live = live
        self._filter = Filter()
        live._catch_up()  # or it would hear of every entity twice: now, and as its filter is applied
        live._changed.connect(self._on_changed)

    @Slot(object)
    def _on_changed(self, batch: Batch) -> None:
        self._take(batch)

    def _take(self, batch: Batch) -> None:
        raise NotImplementedError

    def _subject(self, index: Index) -> Entity | Field | None:
        """What an edit of that cell changes."""
        raise NotImplementedError

    def indexOf(self, address: str) -> QModelIndex:
        """Of an entity, or of a field's value. It is invalid if the model has no such cell."""
        raise NotImplementedError

    def _apply_filter(self, filter: Filter) -> None:
        live = self._live
        live._catch_up()
        self._filter = filter
        outer, live._rearranging = live._rearranging, True
        try:
            self._take(Batch(reshaped=set(live._entities.by_id.values())))
        finally:
            live._rearranging = outer

    def setData(self, index: Index, value: Any, role: int = Data.EditRole) -> bool:
        """Sets a field, resets it with None, or renames an entity. True means sent: it may still be refused."""
        subject = self._subject(index)
        if isinstance(subject, Entity):
            return role == Data.EditRole and isinstance(value, str) and self._live._rename(subject, value)
        if subject and role == Data.CheckStateRole and subject.spec["type"] == "bool":
            return subject.set(Qt.CheckState(value) == Qt.CheckState.Checked)
        return subject is not None and role == Data.EditRole and subject.set(value)

    def roleNames(self) -> dict[int, Any]:
        return {**super().roleNames(), **{int(role): role.name.lower().encode() for role in Role}}
