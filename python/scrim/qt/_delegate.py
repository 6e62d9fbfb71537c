"""Puts the editors into a view."""

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QSize, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ._editors import Editor, Numbers, editor_for
from ._model import FIELD_ROLE, Index


class FieldDelegate(QStyledItemDelegate):
    """Gives each field the editor for its type. What the user has typed stays when the show changes under it."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = index.data(FIELD_ROLE)
        if not field:
            return super().createEditor(parent, option, index)
        editor = editor_for(field, parent)
        if isinstance(editor, Numbers):
            for box in editor.boxes:
                box.installEventFilter(self)
        return editor

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """With room for an editor's frame."""
        return super().sizeHint(option, index) + QSize(8, 7)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, Editor):
            if not editor.touched:
                editor.load()
        elif not (isinstance(editor, QLineEdit) and editor.isModified()):
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if not isinstance(editor, Editor):
            super().setModelData(editor, model, index)
        elif editor.touched:
            field = editor.field
            try:
                value = editor.result()
            except ValueError as error:
                field.live._refuse((field.entity, field.component, field.name), f"{field.address}: {error}")
            else:
                field.set(value)
            editor.load()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt watches only an editor itself for the loss of focus, and not the boxes in it."""
        editor = watched.parent()
        if not isinstance(editor, Numbers):
            return super().eventFilter(watched, event)
        if event.type() == QEvent.Type.FocusOut:
            # With no delay it would be a posted event, which a view delivers halfway through closing an editor.
            QTimer.singleShot(1, editor, lambda: self._close_if_left(editor))
        return False

    def _close_if_left(self, editor: Numbers) -> None:
        """One that the view has closed itself is hidden by now."""
        focus = QApplication.focusWidget()
        if editor.isVisible() and focus and not editor.isAncestorOf(focus):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
