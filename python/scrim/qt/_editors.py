"""An editor for each type of field. Each knows whether the user has changed it, so that looking sets nothing."""

import json
import os
from typing import Any

from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QColorDialog,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QStyle,
    QWidget,
)

from ._field import Field, color_of, color_text, is_numbers, number_text

_FILLING = (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.FocusOut)


class Editor:
    """`load` shows the field's value. `result` is what to set, and raises ValueError for what cannot be read."""

    field: Field
    _shown: Any = None

    def _show(self, value: Any) -> None:
        raise NotImplementedError

    def _state(self) -> Any:
        raise NotImplementedError

    def result(self) -> Any:
        return self._state()

    @property
    def touched(self) -> bool:
        return self._shown is not None and self._state() != self._shown

    def load(self) -> None:
        self._show(self.field.value)
        self._shown = self._state()


class _Spin(QDoubleSpinBox):
    """For integers too, since frames go beyond a QSpinBox's 32 bits."""

    def __init__(self, spec: dict[str, Any], parent: QWidget) -> None:
        super().__init__(parent)
        whole = spec["type"] == "integer"
        self.setLocale(QLocale.c())
        self.setDecimals(0 if whole else 9)
        self.setRange(spec.get("min", -1e15), spec.get("max", 1e15))
        span = self.maximum() - self.minimum()
        self.setSingleStep(0.01 if span <= 2 and not whole else 1 if whole or spec.get("unit") == "degrees" else 0.1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def event(self, event: QEvent) -> bool:
        """Qt would fill an empty box with a number at any of these, and a field that is left out would be set."""
        was_empty = event.type() in _FILLING and not self.cleanText()
        handled = super().event(event)
        if was_empty:
            self.clear()
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()  # to the delegate, with the text as it was typed
        else:
            super().keyPressEvent(event)

    def textFromValue(self, value: float) -> str:
        text = number_text(value)
        return f"{value:.9f}".rstrip("0") if "e" in text else text


class Numbers(QWidget, Editor):
    """One number, or a vector. The axes that the user leaves alone keep what others have meanwhile made them."""

    def __init__(self, field: Field, parent: QWidget) -> None:
        super().__init__(parent)
        self.field, spec = field, field.spec
        self.boxes = [_Spin(spec, self) for _ in range(spec.get("length", 1))]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(1)
        for box in self.boxes:
            layout.addWidget(box)
            if len(self.boxes) > 1:
                box.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
            elif "unit" in spec:
                box.setSuffix(f" {spec['unit']}")
        self.setAutoFillBackground(True)
        self.setFocusProxy(self.boxes[0])

    def _parts(self) -> list[float]:
        value = self.field.value
        parts = value if isinstance(value, list) else [value]
        return parts if is_numbers(parts) and len(parts) == len(self.boxes) else [box.value() for box in self.boxes]

    def _show(self, value: Any) -> None:
        for box, part in zip(self.boxes, self._parts(), strict=True):
            box.setValue(part)
            if value is None:
                box.clear()
        self.boxes[0].selectAll()

    def _state(self) -> list[str]:
        return [box.cleanText() for box in self.boxes]

    def result(self) -> Any:
        parts = list(self._parts())
        for axis, box in enumerate(self.boxes):
            if box.cleanText() != self._shown[axis] or not box.cleanText():
                if not box.hasAcceptableInput():
                    limits = f"{number_text(box.minimum())} to {number_text(box.maximum())}"
                    raise ValueError(f'"{box.cleanText()}" is not a number from {limits}')
                parts[axis] = box.valueFromText(box.text())
        parts = [int(part) if part == int(part) else part for part in parts]
        return parts if len(parts) > 1 else parts[0]


class Choice(QComboBox, Editor):
    def __init__(self, field: Field, parent: QWidget) -> None:
        super().__init__(parent)
        self.field = field
        self.addItems(field.spec["choices"])

    def _show(self, value: Any) -> None:
        self.setCurrentIndex(self.findText(value or ""))

    def _state(self) -> str:
        return self.currentText()


class Reference(QComboBox, Editor):
    """Offers the entities that have the target component, or one that implements it. Empty is null."""

    def __init__(self, field: Field, parent: QWidget) -> None:
        super().__init__(parent)
        self.field, live, target = field, field.live, field.spec.get("target")
        kinds = [name for name, kind in live._components.items() if target in (name, *kind.get("implements", []))]
        ids = {id for kind in kinds for id in live.link.ids(kind)} if target else live._entities.by_id.keys()
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.addItems(["", *sorted(ids)])
        if completer := self.completer():
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseSensitive)

    def _show(self, value: Any) -> None:
        self.setCurrentIndex(self.findText(value or ""))
        self.setEditText(value or "")

    def _state(self) -> str:
        return self.currentText()


class Line(QLineEdit, Editor):
    def __init__(self, field: Field, parent: QWidget) -> None:
        super().__init__(parent)
        self.field = field
        self.setMaxLength(2**31 - 1)

    def _text(self, value: Any) -> str:
        return "" if value is None else str(value)

    def _show(self, value: Any) -> None:
        if self.text() != self._text(value):
            self.setText(self._text(value))

    def _state(self) -> str:
        return self.text()

    def _add_button(self, icon: QStyle.StandardPixmap) -> Any:
        return self.addAction(self.style().standardIcon(icon), QLineEdit.ActionPosition.TrailingPosition).triggered


class Paragraphs(QPlainTextEdit, Editor):
    """For text that has several lines, which a Line would join."""

    def __init__(self, field: Field, parent: QWidget) -> None:
        super().__init__(parent)
        self.field = field
        self.setMinimumHeight(5 * self.fontMetrics().lineSpacing())
        self.setTabChangesFocus(True)

    def _show(self, value: Any) -> None:
        self.setPlainText(value or "")

    def _state(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n")


class Json(Line):
    """Lists, keys and whatever else has no editor of its own. Empty resets it."""

    def _text(self, value: Any) -> str:
        return "" if value is None else json.dumps(value, ensure_ascii=False)

    def result(self) -> Any:
        try:
            return json.loads(self.text().strip() or "null")
        except ValueError as error:
            raise ValueError(f"it is not JSON: {error}") from None


class Rate(Line):
    """A number, or a fraction such as 30000/1001."""

    def result(self) -> Any:
        try:
            return float(self.text())
        except ValueError:
            return self.text().strip()


class Color(Line):
    """#rrggbb, #rrggbbaa or a list of numbers, with a button for a dialog."""

    def __init__(self, field: Field, parent: QWidget) -> None:
        super().__init__(field, parent)
        self._add_button(QStyle.StandardPixmap.SP_FileDialogContentsView).connect(self._choose)

    def _text(self, value: Any) -> str:
        color = color_of(value)
        return color_text(color) if color else ""

    def _choose(self) -> None:
        dialog = QColorDialog(self)  # not modal in a loop of its own, in which this editor's row might go
        dialog.setOptions(dialog.ColorDialogOption.ShowAlphaChannel | dialog.ColorDialogOption.DontUseNativeDialog)
        dialog.setCurrentColor(color_of(self.field.value) or Qt.GlobalColor.white)
        dialog.colorSelected.connect(lambda color: self.setText(color_text(color)))
        dialog.open()

    def result(self) -> Any:
        text = self.text().strip()
        return json.loads(text) if text.startswith("[") else text or None


class Path(Line):
    """With a button for a dialog, if the show's folder is on this machine."""

    def __init__(self, field: Field, parent: QWidget) -> None:
        super().__init__(field, parent)
        self._folder = field.live.link.folder
        if self._folder.is_absolute() and self._folder.is_dir():
            self._add_button(QStyle.StandardPixmap.SP_DirOpenIcon).connect(self._choose)

    def _choose(self) -> None:
        dialog = QFileDialog(self, directory=str(self._folder))
        dialog.setOption(QFileDialog.Option.DontUseNativeDialog)
        dialog.fileSelected.connect(lambda path: self.setText(os.path.relpath(path, self._folder)))
        dialog.open()


def editor_for(field: Field, parent: QWidget) -> QWidget:
    match field.spec["type"]:
        case "number" | "integer":
            return Numbers(field, parent)
        case "choice":
            return Choice(field, parent)
        case "reference":
            return Reference(field, parent)
        case "text" if "\n" in (field.value or ""):
            return Paragraphs(field, parent)
        case "text" | "address":
            return Line(field, parent)
        case "color":
            return Color(field, parent)
        case "path":
            return Path(field, parent)
        case "rate":
            return Rate(field, parent)
    return Json(field, parent)
