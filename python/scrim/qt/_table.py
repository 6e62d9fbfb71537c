"""Entities by chosen fields."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, Qt

from .._show import _AXES
from ._entities import Batch, Entity, Filter
from ._field import Field
from ._live import LiveShow
from ._model import (
    EDITABLE,
    READABLE,
    ROOT,
    Data,
    Flag,
    Index,
    Role,
    ShowModel,
    entity_data,
    field_data,
    field_flags,
    runs,
    tooltip,
)

_MOST_SIGNALS = 32  # each costs a view time for every row, so more scattered changes are gathered into one
Column = tuple[str, str, int | None]


def _parse(column: str) -> Column:
    component, _, field = column.partition("/")
    if not component or not field:
        raise ValueError(f'a column is "component/field", perhaps with an axis, and not "{column}"')
    head, _, axis = field.rpartition("/")
    return (component, head, _AXES[axis]) if axis in _AXES and head and "/" not in head else (component, field, None)


class EntityTable(ShowModel):
    """A row for each entity, or each that is `having` a component. After the id come the `columns`.

    Each is `component/field`, or one axis of that, as in `transform/position/x`.
    """

    def __init__(
        self, live: LiveShow, columns: Sequence[str], having: str | None = None, parent: QObject | None = None
    ) -> None:
        if isinstance(columns, str):
            raise TypeError("expected a list of columns, not one column")
        parsed = [_parse(column) for column in columns]
        super().__init__(live, parent)
        self._titles, self._columns, self._having = list(columns), parsed, having
        self._rows: list[Entity] = []
        self._keys: dict[Entity, str] = {}  # by which the rows are sorted; an entity's own changes before its row moves
        self.setFilter("")

    def setFilter(self, text: str) -> None:
        """Keeps the entities whose ids have all the words. `has:NAME` asks for a component."""
        self._apply_filter(Filter(text, self._having))

    def setColumns(self, columns: Sequence[str]) -> None:
        parsed = [_parse(column) for column in columns]
        outer, self._live._rearranging = self._live._rearranging, True
        if self._columns:
            self.beginRemoveColumns(ROOT, 1, len(self._columns))
            self._titles, self._columns = [], []
            self.endRemoveColumns()
        if parsed:
            self.beginInsertColumns(ROOT, 1, len(parsed))
            self._titles, self._columns = list(columns), parsed
            self.endInsertColumns()
        self._live._rearranging = outer

    def indexOf(self, address: str) -> QModelIndex:
        id, _, column = address.partition("/")
        entity = self._live._entities.by_id.get(id)
        if not entity or entity not in self._keys or (column and column not in self._titles):
            return QModelIndex()
        return self.index(self._place(self._keys[entity]), self._titles.index(column) + 1 if column else 0)

    # Following the show

    def _place(self, key: str) -> int:
        return bisect_left(self._rows, key, key=self._keys.__getitem__)

    def _reorder(self, rows: list[Entity]) -> None:
        self.layoutAboutToBeChanged.emit()
        places = {entity: row for row, entity in enumerate(rows)}
        old = self.persistentIndexList()
        new = [self.createIndex(places[self._rows[index.row()]], index.column()) for index in old]
        self._rows = rows
        self.changePersistentIndexList(old, new)
        self.layoutChanged.emit()

    def _sort(self) -> None:
        self._reorder(sorted(self._rows, key=self._keys.__getitem__))

    def _drop(self, gone: set[Entity]) -> None:
        spans = runs(sorted(self._place(self._keys[entity]) for entity in gone))
        if len(spans) > _MOST_SIGNALS:
            self._reorder(sorted(self._rows, key=gone.__contains__))
            spans = [(len(self._rows) - len(gone), len(self._rows) - 1)]
        for first, last in reversed(spans):
            self.beginRemoveRows(ROOT, first, last)
            for entity in self._rows[first : last + 1]:
                del self._keys[entity]
            del self._rows[first : last + 1]
            self.endRemoveRows()

    def _move(self, renamed: list[Entity]) -> None:
        if len(renamed) > _MOST_SIGNALS:
            self._keys.update((entity, entity.key) for entity in renamed)
            self._sort()
            return
        for entity in renamed:
            row, to = self._place(self._keys[entity]), self._place(entity.key)
            if to in (row, row + 1):
                self._keys[entity] = entity.key
                continue
            self.beginMoveRows(ROOT, row, row, ROOT, to)
            self._keys[entity] = entity.key
            self._rows.insert(to - (to > row), self._rows.pop(row))
            self.endMoveRows()

    def _add(self, entities: list[Entity]) -> None:
        places: dict[int, list[Entity]] = {}
        for entity in sorted(entities, key=lambda entity: entity.key):
            places.setdefault(self._place(entity.key), []).append(entity)
        scattered = len(places) > _MOST_SIGNALS
        for row, run in reversed(({len(self._rows): entities} if scattered else places).items()):
            self.beginInsertRows(ROOT, row, row + len(run) - 1)
            self._keys.update((entity, entity.key) for entity in run)
            self._rows[row:row] = run
            self.endInsertRows()
        if scattered:
            self._sort()

    def _refresh(self, entities: set[Entity]) -> None:
        keys = [self._keys[entity] for entity in entities if entity in self._keys]
        if len(keys) > _MOST_SIGNALS:
            spans = [(self._place(min(keys)), self._place(max(keys)))]
        else:
            spans = runs(sorted(map(self._place, keys)))
        for first, last in spans:
            self.dataChanged.emit(self.index(first, 0), self.index(last, len(self._columns)))

    def _take(self, batch: Batch) -> None:
        wanted = set(filter(self._filter.passes, batch.reshaped))
        self._drop({entity for entity in batch.reshaped - wanted if entity in self._keys})
        self._move([entity for entity in wanted if self._keys.get(entity, entity.key) != entity.key])
        self._add([entity for entity in wanted if entity not in self._keys])
        shows_poses = any(column[0] == "transform" for column in self._columns)
        self._refresh(batch.updated | batch.moved if shows_poses else batch.updated)

    # Qt's questions

    def _subject(self, index: Index) -> Entity | Field | None:
        if not index.isValid():
            return None
        entity = self._rows[index.row()]
        if index.column() == 0:
            return entity
        field = Field(self._live, entity, *self._columns[index.column() - 1])
        return field if field.exists else None

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        inside = 0 <= row < self.rowCount(parent) and 0 <= column <= len(self._columns)
        return self.createIndex(row, column) if inside else QModelIndex()

    def parent(self, index: Index | None = None) -> Any:
        return QObject.parent(self) if index is None else QModelIndex()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1 + len(self._columns)

    def flags(self, index: Index) -> Flag:
        subject = self._subject(index)
        if isinstance(subject, Field):
            return field_flags(subject)
        return EDITABLE if subject else READABLE if index.isValid() else Flag.NoItemFlags

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        if role == Role.ENTITY and index.isValid():
            return self._rows[index.row()].id
        subject = self._subject(index)
        if isinstance(subject, Field):
            return field_data(subject, role)
        return entity_data(subject, role) if subject else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or not 0 <= section <= len(self._columns):
            return None
        if role == Data.DisplayRole:
            return self._titles[section - 1].partition("/")[2] if section else "id"
        if role == Data.ToolTipRole and section:
            spec = Field(self._live, Entity(self._live.link), *self._columns[section - 1]).spec
            return tooltip([self._titles[section - 1], spec.get("help")])
        return None
