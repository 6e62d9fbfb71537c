"""Entities by hierarchy, with their components and fields."""

from collections import defaultdict
from typing import Any

from PySide6.QtCore import QModelIndex, QObject, Qt
from PySide6.QtGui import QGuiApplication

from ._entities import Batch, Entity, Filter
from ._field import Field
from ._live import LiveShow
from ._model import EDITABLE, READABLE, ROOT, Data, Flag, Index, Role, entity_data, field_data, field_flags, tooltip
from ._rows import Node, RowTree

_NAME_ROLES = {Data.FontRole, Data.ToolTipRole, Data.ForegroundRole, *Role}  # that a field's name shares with its value


def _key(entity: Entity) -> str:
    return "1" + entity.key


class EntityTree(RowTree):
    """Names and values. Under an entity come its components, each with its fields, and then its children."""

    def __init__(self, live: LiveShow, parent: QObject | None = None) -> None:
        super().__init__(live, parent)
        self._nodes: dict[Entity, Node] = {}
        self.setFilter("")

    def setFilter(self, text: str) -> None:
        """Keeps the entities whose ids have all the words, and their ancestors. `has:NAME` asks for a component."""
        self._apply_filter(Filter(text))

    def indexOf(self, address: str) -> QModelIndex:
        id, *names = address.split("/", 2)
        entity = self._live._entities.by_id.get(id)
        node = self._nodes.get(entity) if entity else None
        for name in names:
            parts = self._children(node) if node else []
            node = next((part for part in parts if name == (part.field or part.component)), None)
        if not node:
            return QModelIndex()
        self._fetch(self._top_row(node) + 1)
        return self._index(node, int(node.field is not None))

    # Following the show

    def _parts(self, node: Node) -> list[Node]:
        entity, component = node.entity, node.component
        if component is None:
            return [Node("0" + name, entity, name) for name in entity.values]
        if node.field is not None:
            return []
        return [
            Node(
                f"{Field(self._live, entity, component, name).spec.get('order', 999):04}{name}", entity, component, name
            )
            for name in entity.values.get(component, {})
        ]

    def _wanted(self, touched: set[Entity]) -> dict[Entity, bool]:
        """Whether each should have a row. Under a filter, that is also in question for its old and new ancestors."""
        if not self._filter:
            return {entity: entity.alive for entity in touched}
        depths: dict[Entity, int] = {}
        former = [node.entity for entity in touched if entity in self._nodes for node in self._nodes[entity].lineage()]
        for entity in touched.union(former):
            depths.update((each, depth) for depth, each in enumerate(reversed([*entity.lineage()])))
        wanted: dict[Entity, bool] = {}
        for entity in sorted(depths, key=depths.__getitem__, reverse=True):
            below = (wanted.get(child, child in self._nodes) for child in entity.children)
            wanted[entity] = self._filter.passes(entity) or any(below)
        return wanted

    def _home(self, entity: Entity) -> Node:
        return self._nodes[entity.parent] if entity.parent else self._root

    def _add(self, entities: list[Entity]) -> None:
        new = {entity: Node(_key(entity), entity) for entity in entities}
        self._nodes.update(new)
        families: dict[Node, list[Node]] = defaultdict(list)
        for entity, node in new.items():
            families[self._home(entity)].append(node)
        for parent in [parent for parent in families if parent.entity in new]:
            self._children(parent).extend(sorted(families[parent], key=lambda node: node.key))
            for node in families.pop(parent):
                node.parent = parent
        for parent, nodes in families.items():
            self._insert(parent, nodes)

    def _drop(self, entities: list[Entity]) -> None:
        gone = {self._nodes.pop(entity) for entity in entities}
        families: dict[Node, list[Node]] = defaultdict(list)
        for node in gone:
            if node.parent and node.parent not in gone:
                families[node.parent].append(node)
        for parent, nodes in families.items():
            self._remove(parent, nodes)

    def _arrange(self, touched: set[Entity]) -> None:
        """Moves go from the top down, so none goes under itself, and before removals, which would take them along."""
        wanted = self._wanted(touched)
        kept = [self._nodes[entity] for entity, want in wanted.items() if want and entity in self._nodes]
        self._add([entity for entity, want in wanted.items() if want and entity not in self._nodes])
        moving = [node for node in kept if node.key != _key(node.entity) or node.parent is not self._home(node.entity)]
        for node in sorted(moving, key=lambda node: len([*node.entity.lineage()])):
            self._move(node, self._home(node.entity), _key(node.entity))
        self._drop([entity for entity, want in wanted.items() if not want and entity in self._nodes])
        self._fetch_first_page()

    def _refresh(self, node: Node, only: str | None = None) -> None:
        """Brings the components or fields that Qt has seen up to date: all, or `only` those of one component."""
        if not node.filled or node.field is not None:
            return
        old = {}
        for child in node.children:
            if child.component is None:
                break
            old[child.key] = child
        new = {part.key: part for part in self._parts(node)} if only is None else old
        if old.keys() != new.keys():
            self._remove(node, [old.pop(key) for key in old.keys() - new.keys()])
            self._insert(node, [new[key] for key in new.keys() - old.keys()])
        if node.component is None:
            for part in old.values():
                if only in (None, part.component):
                    self._refresh(part, only)
        elif node.children and self._is_known(node):
            self.dataChanged.emit(self._index(node.children[0]), self._index(node.children[-1], 1))

    def _take(self, batch: Batch) -> None:
        if batch.reshaped:
            self._arrange(batch.reshaped)
        for entity in batch.updated:
            if node := self._nodes.get(entity):
                self._refresh(node)
                if self._is_known(node):
                    self.dataChanged.emit(self._index(node), self._index(node, 1))
        for entity in batch.moved:
            if (node := self._nodes.get(entity)) and node.filled:
                self._refresh(node, "transform")

    # Qt's questions

    def _field(self, node: Node) -> Field | None:
        return Field(self._live, node.entity, node.component, node.field) if node.component and node.field else None

    def _subject(self, index: Index) -> Entity | Field | None:
        node = self._node(index)
        if index.column() == 0:
            return node.entity if node.component is None else None
        return self._field(node)

    def hasChildren(self, parent: Index = ROOT) -> bool:
        node = self._node(parent)
        if not node.filled and node.component is None and node.entity.placed:  # known without reading it
            return parent.column() == 0
        return self.rowCount(parent) > 0

    def flags(self, index: Index) -> Flag:
        subject = self._subject(index)
        if isinstance(subject, Field):
            return field_flags(subject)
        return EDITABLE if subject else READABLE if index.isValid() else Flag.NoItemFlags

    def data(self, index: Index, role: int = Data.DisplayRole) -> Any:
        if not index.isValid():
            return None
        node, is_name = self._node(index), index.column() == 0
        if field := self._field(node):
            if not is_name or role in _NAME_ROLES:
                return field_data(field, role)
            return node.field if role == Data.DisplayRole else None
        if node.component is not None:
            return self._component_data(node.entity, node.component, role, is_name)
        if not is_name and role in (Data.DisplayRole, Data.EditRole):
            return ", ".join(sorted(node.entity.values))
        if not is_name and role == Data.ForegroundRole:
            return QGuiApplication.palette().placeholderText()
        return entity_data(node.entity, role)

    def _component_data(self, entity: Entity, component: str, role: int, is_name: bool) -> Any:
        match role:
            case Data.DisplayRole if is_name:
                return component
            case Data.ForegroundRole:
                return QGuiApplication.palette().link()
            case Data.ToolTipRole:
                return tooltip([f"{entity.id}/{component}", self._live._components.get(component, {}).get("help")])
            case Role.ENTITY:
                return entity.id
            case Role.ADDRESS:
                return f"{entity.id}/{component}"
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Data.DisplayRole) -> Any:
        named = orientation == Qt.Orientation.Horizontal and role == Data.DisplayRole and section in (0, 1)
        return ("Name", "Value")[section] if named else None
