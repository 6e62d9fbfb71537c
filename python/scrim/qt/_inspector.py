"""A window on a running show: its entities as a tree and a table, and its stage in 3D."""

import argparse
import signal
import sys
from collections.abc import Callable

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMainWindow,
    QSplitter,
    QTableView,
    QTabWidget,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from .._errors import ScrimError
from .._link import Connection, Link, connect
from ._delegate import FieldDelegate
from ._live import LiveShow
from ._model import Role
from ._selection import SharedSelection
from ._stage import StageView
from ._table import EntityTable
from ._tree import EntityTree

_REFUSAL_MS = 15_000
_TYPING_MS = 150
_MOST_EXPANDED = 200
Key = QKeySequence.StandardKey


def _column(*widgets: QWidget) -> QWidget:
    column = QWidget()
    layout = QVBoxLayout(column)
    layout.setContentsMargins(4, 4, 4, 4)
    for widget in widgets:
        layout.addWidget(widget)
    return column


class Inspector(QMainWindow):
    def __init__(self, link: Link) -> None:
        super().__init__()
        self.live = LiveShow(link, self)
        self.tree, self.table = EntityTree(self.live, self), EntityTable(self.live, [], parent=self)
        self.tree_view, self.table_view, self.stage = QTreeView(), QTableView(), StageView(self.live)
        self.filter, self.component, self.tabs, self.state = QLineEdit(), QComboBox(), QTabWidget(), QLabel()
        self._lay_out()
        self._add_actions()
        self._attach(self.tree_view, self.tree)
        self._attach(self.table_view, self.table)
        typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        typing.timeout.connect(self._apply_filter)
        self.filter.textChanged.connect(lambda: typing.start())
        self.component.currentTextChanged.connect(self._choose_columns)
        self.tabs.currentChanged.connect(self._list_components)
        self.live.connectionChanged.connect(self._show_connection)
        self.live.refused.connect(lambda reason: self.statusBar().showMessage(f"Refused: {reason}", _REFUSAL_MS))
        self._show_connection(self.live.connection)
        self.tree_view.setColumnWidth(0, 220)

    def _lay_out(self) -> None:
        self.setWindowTitle(f"{self.live.link.address} - Scrim")
        self.filter.setPlaceholderText("Filter by id, or has:projector")
        self.filter.setClearButtonEnabled(True)
        self.tree_view.setUniformRowHeights(True)
        self.table_view.verticalHeader().hide()
        self.table_view.horizontalHeader().setDefaultSectionSize(130)
        self.table_view.setWordWrap(False)
        self.tabs.addTab(self.tree_view, "Tree")
        self.tabs.addTab(_column(self.component, self.table_view), "Table")
        splitter = QSplitter()
        splitter.addWidget(_column(self.filter, self.tabs))
        splitter.addWidget(self.stage)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([480, 720])
        self.setCentralWidget(splitter)
        self.state.setTextFormat(Qt.TextFormat.PlainText)
        self.statusBar().addPermanentWidget(self.state)
        self.stage.setStatusTip("Click selects, drag orbits, Shift-drag pans. F frames. W, E, R: move, rotate, scale")
        self.resize(1200, 680)

    def _attach(self, view: QAbstractItemView, model: EntityTree | EntityTable) -> None:
        view.setModel(model)
        view.setItemDelegate(FieldDelegate(view))
        view.setAlternatingRowColors(True)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        view.addActions(self._row_actions)
        SharedSelection(self.live, view.selectionModel(), self.stage.camera).followed.connect(view.scrollTo)

    def _add_actions(self) -> None:
        show, edit = self.menuBar().addMenu("&Show"), self.menuBar().addMenu("&Edit")

        def action(text: str, keys: Key | str, does: Callable[[], object]) -> QAction:
            made = QAction(text, self)
            made.setShortcuts(QKeySequence.keyBindings(keys) if isinstance(keys, Key) else [QKeySequence(keys)])
            made.triggered.connect(lambda: does())
            return made

        show.addActions([action("&Save", Key.Save, self.live.save), action("&Quit", "Ctrl+Q", self.close)])
        edit.addActions([action("&Undo", Key.Undo, self.live.undo), action("&Redo", Key.Redo, self.live.redo)])
        edit.addSeparator()
        self._row_actions = [action("Re&name", "Ctrl+R", self.rename), action("Reset &field", "Backspace", self.reset)]
        edit.addActions([*self._row_actions, action("F&ilter", Key.Find, self.filter.setFocus)])

    @property
    def _view(self) -> QAbstractItemView:
        return self.table_view if self.tabs.currentIndex() else self.tree_view

    def rename(self) -> None:
        model = self.table if self._view is self.table_view else self.tree
        if id := self._view.currentIndex().data(Role.ENTITY):
            self._view.edit(model.indexOf(id))

    def reset(self) -> None:
        index = self._view.currentIndex()
        if index.data(Role.SCHEMA):
            self._view.model().setData(index.siblingAtColumn(1) if self._view is self.tree_view else index, None)

    def _show_connection(self, connection: Connection) -> None:
        trying = f"{'Reconnecting' if connection.joins else 'Connecting'}: {connection.error or self.live.link.address}"
        self.state.setText(f"Connected to {self.live.link.address}" if connection.connected else trying)
        self._list_components()

    def _list_components(self) -> None:
        if not self.live.connection.joins:
            return
        names = sorted(name for name, kind in self.live.link.schema()["components"].items() if any(kind["fields"]))
        chosen = self.component.currentText() or "transform"
        if names != [self.component.itemText(row) for row in range(self.component.count())]:
            self.component.blockSignals(True)
            self.component.clear()
            self.component.addItems(names)
            self.component.setCurrentText(chosen)
            self.component.blockSignals(False)
            self._choose_columns(self.component.currentText())

    def _choose_columns(self, component: str) -> None:
        fields = self.live.link.schema()["components"].get(component, {}).get("fields", {})
        self.table.setColumns(
            [f"{component}/{name}" for name in sorted(fields, key=lambda name: fields[name]["order"])]
        )
        self._filter_table()

    def _filter_table(self) -> None:
        self.table.setFilter(f"has:{self.component.currentText()} {self.filter.text()}")

    def _apply_filter(self) -> None:
        self.tree.setFilter(self.filter.text())
        self._filter_table()
        if self.filter.text().strip():
            self._expand_ancestors()

    def _expand_ancestors(self) -> None:
        """So that the matches are in sight. An entity's children are its last rows."""
        parents = [QModelIndex()]
        for parent in parents:
            for row in reversed(range(self.tree.rowCount(parent))):
                child = self.tree.index(row, 0, parent)
                if child.data(Role.ADDRESS) != child.data(Role.ENTITY) or len(parents) > _MOST_EXPANDED:
                    break
                self.tree_view.expand(parent)
                parents.append(child)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m scrim.inspect", description=__doc__, epilog="A token is taken from SCRIM_TOKEN."
    )
    parser.add_argument("address", nargs="?", default="127.0.0.1:7400", help="of a `scrim play` (%(default)s)")
    try:
        link = connect(parser.parse_args().address, name="scrim.inspect", wait=False, timeout=2)
    except ScrimError as error:
        parser.error(str(error))
    application = QApplication(sys.argv[:1])
    signal.signal(signal.SIGINT, lambda *_: application.quit())
    window = Inspector(link)
    window.show()
    application.exec()
    try:
        if link.connection.connected:
            link.sync()  # the last edit may still be on its way
    except ScrimError as error:
        print(f"scrim.inspect: {error}", file=sys.stderr)
    link.close()
    return 0
