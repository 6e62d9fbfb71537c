"""Keeps a view's selection and a camera's the same."""

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractProxyModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    Signal,
    Slot,
)

from ._entities import Entity
from ._live import LiveShow
from ._model import Role, ShowModel

Command = QItemSelectionModel.SelectionFlag


def selected_in(camera: Entity) -> list[str]:
    return [id for id in camera.values.get("selection", {}).get("entities", []) if id]


def select_in(live: LiveShow, camera: Entity, ids: list[str]) -> None:
    live._send("merge", {camera.id: {"selection": {"entities": ids}}}, transient=True)


def _index_of(model: QAbstractItemModel | None, id: str) -> QModelIndex:
    if isinstance(model, QAbstractProxyModel):
        return model.mapFromSource(_index_of(model.sourceModel(), id))
    if not isinstance(model, ShowModel):
        raise TypeError("the selection must be of an EntityTree or an EntityTable, or of a proxy of one")
    return model.indexOf(id)


class SharedSelection(QObject):
    """Ties a view's `selectionModel()` to the `selection` of a camera, both ways, and lives as long as that model.

    It is set transiently, and again after a reconnection. Any row of an entity selects the entity. Views that share a
    camera share their selection, and what a model's own filter hides stays selected.
    """

    followed = Signal(QModelIndex)
    """With a row that was selected from elsewhere, for a view to scroll to."""

    def __init__(self, live: LiveShow, selection: QItemSelectionModel, camera: str) -> None:
        _index_of(selection.model(), "")
        super().__init__(selection)
        self._live, self._selection, self._camera_id = live, selection, camera
        self._camera: Entity | None = None
        self._ids: list[str] = []  # as the camera last had them, or is to have them
        self._entities: list[Entity] = []  # that had those ids then
        self._joins = 0
        self._unsent = self._rows_are_new = self._following = False
        selection.selectionChanged.connect(self._on_selected)
        selection.model().rowsInserted.connect(self._on_rows)
        live.polled.connect(self._exchange)
        live._kept.add(self)
        self.destroyed.connect(lambda: live._kept.discard(self))

    def _rows(self) -> dict[str, list[QModelIndex]]:
        rows: dict[str, list[QModelIndex]] = {}
        model, selection = self._selection.model(), self._selection.selection()
        for span in (selection.at(number) for number in range(selection.count())):
            for row in range(span.top(), span.bottom() + 1):
                index = model.index(row, 0, span.parent())
                rows.setdefault(index.data(Role.ENTITY), []).append(index)
        return rows

    @Slot()
    def _on_rows(self) -> None:
        self._rows_are_new = True

    @Slot()
    def _on_selected(self) -> None:
        if self._following or self._live._rearranging:
            return
        rows, before = self._rows(), set(self._ids)
        # The first stays first, since the handles take its axes.
        self._hold([id for id in self._ids if id in rows] + [id for id in rows if id not in before])
        self._unsent = True

    def _hold(self, ids: list[str]) -> None:
        known = self._live._entities.by_id
        self._ids, self._entities = ids, [known[id] for id in ids if id in known]

    def _follow_renames(self, camera: Entity) -> None:
        """The server's renames and deletions leave transient values alone."""
        ids = [entity.id for entity in self._entities if entity.alive]
        if ids != self._ids and self._ids == selected_in(camera) and self._entities:
            self._unsent = True
        if self._unsent:
            self._hold(ids)

    @Slot()
    def _exchange(self) -> None:
        live, known = self._live, self._live._entities.by_id
        if not live.connection.connected or not self._selection.model():
            return
        camera = self._camera if self._camera and self._camera.alive else known.get(self._camera_id)
        if not camera:
            return
        if (camera, live.connection.joins) != (self._camera, self._joins):
            self._camera, self._joins = camera, live.connection.joins
            self._unsent |= bool(self._ids) and not selected_in(camera)
        self._camera_id = camera.id
        self._follow_renames(camera)
        if self._unsent:
            self._unsent = False
            if self._ids != selected_in(camera):
                select_in(live, camera, self._ids)
        if self._ids != selected_in(camera) or self._rows_are_new:
            self._follow(selected_in(camera))

    def _follow(self, ids: list[str]) -> None:
        is_news = ids != self._ids
        self._hold(ids)
        rows, model = self._rows(), self._selection.model()
        leaving, coming = QItemSelection(), QItemSelection()
        for id in rows.keys() - set(ids):
            for index in rows[id]:
                leaving.select(index, index)
        indexes = [index for id in ids if id not in rows and (index := _index_of(model, id)).isValid()]
        for index in indexes:
            coming.select(index, index)
        self._rows_are_new, self._following = False, True
        try:
            self._selection.select(leaving, Command.Deselect | Command.Rows)
            self._selection.select(coming, Command.Select | Command.Rows)
        finally:
            self._following = False
        if indexes and is_news:
            self.followed.emit(indexes[-1])
