"""A Qt application without a display, and a live show with another peer."""

import os
import time

from PySide6.QtCore import QEvent, QModelIndex
from PySide6.QtWidgets import QApplication

from scrim.qt import Role

os.environ.pop("QT_QPA_PLATFORMTHEME", None)
APPLICATION = QApplication(["test", "-platform", "offscreen"])
ROOT = QModelIndex()


def spin():
    APPLICATION.processEvents()
    APPLICATION.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def until(condition, seconds=60):
    """Runs the event loop until `condition` gives a true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        spin()
        time.sleep(0.002)
    return value


def settle(live, *others):
    """Until the models have all that anyone has sent."""
    live.poll()
    for link in (*others, live.link):
        link.request("sync").result()
    live.poll()


def rows(model, parent=ROOT):
    return [model.index(row, 0, parent) for row in range(model.rowCount(parent))]


def names(model, parent=ROOT):
    return [index.data() for index in rows(model, parent)]


def selected(selection):
    return {index.data(Role.ENTITY) for index in selection.selectedIndexes()}


def record(model):
    """A list that gets the model's row signals, without their parents."""
    heard = []
    model.rowsInserted.connect(lambda _, first, last: heard.append(("inserted", first, last)))
    model.rowsRemoved.connect(lambda _, first, last: heard.append(("removed", first, last)))
    model.rowsMoved.connect(lambda *_: heard.append("moved"))
    model.layoutChanged.connect(lambda *_: heard.append("layout"))
    model.modelReset.connect(lambda: heard.append("reset"))
    return heard
