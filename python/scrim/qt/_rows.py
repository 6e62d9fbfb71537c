"""A tree of sorted rows that tells Qt exactly what is inserted, moved and removed."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QModelIndex, QObject

from ._entities import Entity
from ._live import LiveShow
from ._model import ROOT, Index, ShowModel, runs

_PAGE = 200  # a QTreeView asks about every top row that it has, whenever one comes or goes
_KEY = attrgetter("key")


class Node:
    """An entity; or with a `component`, that; or with a `field` too, that. Siblings are in the order of their keys."""

    __slots__ = ("key", "entity", "component", "field", "parent", "children", "filled")

    def __init__(self, key: str, entity: Entity, component: str | None = None, field: str | None = None) -> None:
        self.key, self.entity, self.component, self.field = key, entity, component, field
        self.parent: Node | None = None
        self.children: list[Node] = []
        self.filled = False  # its components or fields are among its children

    def lineage(self) -> Iterator["Node"]:
        """Itself and its ancestors, without the root."""
        node = self
        while node.parent:
            yield node
            node = node.parent

    @property
    def row(self) -> int:
        assert self.parent
        return bisect_left(self.parent.children, self.key, key=_KEY)


class RowTree(ShowModel):
    """Qt knows only the first `_fetched` top rows. What happens to the others, or under them, makes no signal."""

    def __init__(self, live: LiveShow, parent: QObject | None) -> None:
        super().__init__(live, parent)
        self._root = Node("", Entity(live.link))
        self._root.filled = True
        self._fetched = 0

    def _parts(self, node: Node) -> list[Node]:
        """New nodes for its components or fields. Their keys come before those of entities."""
        raise NotImplementedError

    def _children(self, node: Node) -> list[Node]:
        if not node.filled:
            node.filled = True
            parts = sorted(self._parts(node), key=_KEY)
            for part in parts:
                part.parent = node
            node.children[:0] = parts
        return node.children

    def _node(self, index: Index) -> Node:
        node: Node = index.internalPointer() if index.isValid() else self._root
        return node

    def _index(self, node: Node, column: int = 0) -> QModelIndex:
        return self.createIndex(node.row, column, node) if node.parent else QModelIndex()

    def _top_row(self, node: Node) -> int:
        return -1 if node is self._root else [*node.lineage()][-1].row

    def _is_known(self, node: Node) -> bool:
        return self._top_row(node) < self._fetched

    def _fetch(self, count: int) -> None:
        count = min(count, len(self._root.children))
        if count > self._fetched:
            self.beginInsertRows(ROOT, self._fetched, count - 1)
            self._fetched = count
            self.endInsertRows()

    def _take_back(self, first: int) -> None:
        """Makes the top rows from `first` unfetched again, but for any that are selected, expanded or being edited."""
        first = max([first, *(self._top_row(self._node(index)) + 1 for index in self.persistentIndexList())])
        if first < self._fetched:
            self.beginRemoveRows(ROOT, first, self._fetched - 1)
            self._fetched = first
            self.endRemoveRows()

    def _known_rows(self, parent: Node) -> int:
        """How many of its children Qt knows, or -1 if it does not know the parent."""
        if parent is self._root:
            return self._fetched
        return len(parent.children) if self._is_known(parent) else -1

    def _insert(self, parent: Node, nodes: Iterable[Node]) -> None:
        children = self._children(parent)
        places: dict[int, list[Node]] = {}
        for node in sorted(nodes, key=_KEY):
            node.parent = parent
            places.setdefault(bisect_left(children, node.key, key=_KEY), []).append(node)
        top = parent is self._root
        if top and sum(len(run) for row, run in places.items() if row < self._fetched) > _PAGE:
            self._take_back(min(places))
        known = self._known_rows(parent)
        whole = top and known == len(children)
        for row, run in reversed(places.items()):
            if row > known or (top and row == known):
                children[row:row] = run
                continue
            self.beginInsertRows(self._index(parent), row, row + len(run) - 1)
            children[row:row] = run
            self._fetched += len(run) * top
            self.endInsertRows()
        if whole:  # a view that had every row does not ask for more
            self._fetch(self._fetched + _PAGE)

    def _remove(self, parent: Node, nodes: Iterable[Node]) -> None:
        children, known = parent.children, self._known_rows(parent)
        for first, last in reversed(runs(sorted(node.row for node in nodes))):
            del children[max(first, known) : last + 1]
            last = min(last, known - 1)
            if first <= last:
                self.beginRemoveRows(self._index(parent), first, last)
                gone = children[first : last + 1]  # Qt's indexes point at them until it has finished
                del children[first : last + 1]
                self._fetched -= len(gone) * (parent is self._root)
                self.endRemoveRows()

    def _move(self, node: Node, parent: Node, key: str) -> None:
        source = node.parent
        assert source
        if not self._is_known(node):
            self._remove(source, [node])
            node.key = key
            self._insert(parent, [node])
            return
        row, to = node.row, bisect_left(self._children(parent), key, key=_KEY)
        self._fetch(to if parent is self._root else self._top_row(parent) + 1)  # or it would lose its selection
        if parent is source and to in (row, row + 1):
            node.key = key
            return
        self.beginMoveRows(self._index(source), row, row, self._index(parent), to)
        del source.children[row]
        parent.children.insert(to - (parent is source and to > row), node)
        node.key, node.parent = key, parent
        self._fetched += (parent is self._root) - (source is self._root)
        self.endMoveRows()

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        if not (0 <= row < self.rowCount(parent) and 0 <= column < 2):
            return QModelIndex()
        return self.createIndex(row, column, self._node(parent).children[row])

    def parent(self, index: Index | None = None) -> Any:
        if index is None:
            return QObject.parent(self)
        return self._index(self._node(index).parent or self._root)

    def rowCount(self, parent: Index = ROOT) -> int:
        if not parent.isValid():
            return self._fetched
        return 0 if parent.column() else len(self._children(parent.internalPointer()))

    def columnCount(self, parent: Index = ROOT) -> int:
        return 2

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and not self._live._rearranging and self._fetched < len(self._root.children)

    def fetchMore(self, parent: Index) -> None:
        if self.canFetchMore(parent):
            self._live._rearranging = True
            try:
                self._fetch(self._fetched + _PAGE)
            finally:
                self._live._rearranging = False

    def _fetch_first_page(self) -> None:
        self._fetch(_PAGE)
