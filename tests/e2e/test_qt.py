"""The Qt models, their editors and the inspector, against a running show."""

import contextlib
import random
import sys

import pytest
from PySide6.QtCore import (
    QItemSelectionModel,
    QPersistentModelIndex,
    QPoint,
    QSortFilterProxyModel,
    Qt,
    qInstallMessageHandler,
)
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QTreeView

import scrim
from kit import Player, write_show
from qt_kit import ROOT, names, record, rows, selected, settle, spin, until
from scrim.qt import EntityTable, EntityTree, FieldDelegate, LiveShow, Role, SharedSelection
from scrim.qt._inspector import Inspector

SHOW = {
    "red": {"solid": {"color": [0.123, 0, 0]}, "keys": {"blend/opacity": [[0, 0], [9, 1]]}},
    "words": {"text": {"text": "<b>one</b>\ntwo"}},
    "truss": {"transform": {"position": [0, 5, 0]}},
    "box": {"prop": {}, "transform": {"parent": "truss"}},
    "eye": {"camera": {}},
}
CHOOSE = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows


@pytest.fixture(autouse=True)
def complaints(monkeypatch):
    """Qt would only print an exception in a slot, and what the model tester finds."""
    heard = []
    monkeypatch.setattr(sys, "excepthook", lambda *failure: (heard.append(failure), sys.__excepthook__(*failure)))
    qInstallMessageHandler(lambda _, __, text: "This plugin does not support" in text or heard.append(text))
    yield
    qInstallMessageHandler(None)
    assert not heard


@pytest.fixture
def player():
    with Player(write_show(SHOW)) as running:
        yield running


def connect(player):
    return contextlib.closing(scrim.connect(f"127.0.0.1:{player.port}"))


@pytest.fixture
def other(player):
    with connect(player) as link:
        yield link


@pytest.fixture
def live(player):
    with connect(player) as link:
        live = LiveShow(link)
        live.poll()
        yield live
        live.deleteLater()
        spin()


@pytest.fixture
def view(live):
    view = QTreeView()
    view.setModel(EntityTree(live, view))
    view.setItemDelegate(FieldDelegate(view))
    view.show()
    yield view
    view.deleteLater()
    spin()


def check(model):
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    return model


def open_editor(view, address):
    index = view.model().indexOf(address)
    view.scrollTo(index)
    view.setCurrentIndex(index)
    view.edit(index)
    return view.indexWidget(index)


def type_into(widget, text):
    QTest.keyClick(widget, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(widget, Qt.Key.Key_Delete)
    QTest.keyClicks(widget, text)


def commit(view, editor):
    view.commitData(editor)
    view.closeEditor(editor, FieldDelegate.EndEditHint.NoHint)


def contents(tree, parent=ROOT):
    """Each entity's parent and values, by id."""
    found = {}
    for index in rows(tree, parent):
        if "/" not in index.data(Role.ADDRESS):
            parts = [part for part in rows(tree, index) if "/" in part.data(Role.ADDRESS)]
            values = {
                part.data(): {each.data(): each.siblingAtColumn(1).data(Qt.EditRole) for each in rows(tree, part)}
                for part in parts
            }
            found |= {index.data(): (parent.data(), values), **contents(tree, index)}
    return found


def expected(link, word=""):
    entities = link.entities()
    parents = {id: entity.get("transform", {}).get("parent") for id, entity in entities.items()}
    parents = {id: parent if parent in entities else None for id, parent in parents.items()}
    wanted = [id for id in entities if word in id]
    for id in wanted:
        wanted += [parents[id]] * bool(parents[id])
    return {id: (parents[id], entities[id]) for id in wanted}


def edit_at_random(link, chance):
    ids = [id for id in link.ids("transform") if id[0] in "ab" and id[1].isdigit()] or ["a0"]
    one, two, new = chance.choice(ids), chance.choice(ids), f"{chance.choice('ab')}{chance.randrange(6)}"
    edits = [
        lambda: link.merge({new: {"transform": {}}}),
        lambda: link.merge({new: {"transform": {"parent": one}}}),
        lambda: link.delete(one),
        lambda: link.rename(one, new),
        lambda: (link.rename(one, "spare"), link.rename(two, one), link.rename("spare", two)),
        lambda: link.set(f"{one}/transform/parent", chance.choice([two, two, ""])),
        lambda: link.set(f"{one}/transform/position/x", chance.randrange(9)),
        lambda: link.set(f"{one}/prop", chance.choice([{}, None])),
        link.undo,
    ]
    with contextlib.suppress(scrim.ScrimError):
        chance.choice(edits)()


@pytest.mark.filterwarnings("ignore::scrim.ScrimWarning")
def test_the_models_follow_random_edits_and_pass_qts_tester(live, other):
    other.delete("red", "words", "eye", "box", "truss")
    settle(live, other)
    chance = random.Random(7)
    tree, some, table = EntityTree(live), EntityTree(live), EntityTable(live, ["transform/position/x"], "transform")
    some.setFilter("A1")
    heard = [record(check(model)) for model in (tree, some, table)]
    for _ in range(40):
        for _ in range(chance.choice([1, 1, 3, 8])):
            edit_at_random(chance.choice([other, other, live.link]), chance)
        settle(live, other)
        assert contents(tree) == expected(live.link)
        assert contents(some) == expected(live.link, "a1")
        xs = [(id, live.link[f"{id}/transform/position/x"]) for id in live.link.ids("transform")]
        assert [(row.data(), row.siblingAtColumn(1).data(Qt.EditRole)) for row in rows(table)] == xs
    assert all("reset" not in signals for signals in heard)
    assert "moved" in heard[0] and "moved" in heard[2]


def test_an_open_editor_and_its_typing_survive_renames_and_moves(live, other, view):
    tree = view.model()
    editor = open_editor(view, "box/transform/position")
    type_into(editor.findChildren(QDoubleSpinBox)[1], "2.5")
    heard = record(tree)
    other.rename("box", "a box")
    other.set("a box/transform", {"parent": "", "position": [7, 8, 9]})
    other.delete("red")
    settle(live, other)
    assert heard == ["moved", ("removed", 2, 2)]
    assert view.currentIndex().data(Role.ADDRESS) == "a box/transform/position"
    commit(view, editor)
    settle(live)
    other.sync()
    assert other["a box/transform/position"] == [7, 2.5, 9]


@pytest.mark.parametrize("touch", [True, False])
def test_each_type_has_its_editor_and_only_looking_sets_nothing(live, view, touch):
    before = live.link.entities(only_set=True)
    for address, typed, value in [
        ("eye/camera/fov", "42.5", 42.5),
        ("red/layer/start", "5000000000", 5_000_000_000),
        ("red/layer/duration", "1", 1),
        ("red/layer/label", "<i>", "<i>"),
        ("red/solid/color", "#00ff00", [0, 1, 0, 1]),
        ("red/keys/blend/opacity", "[[0, 1]]", [[0, 1]]),
        ("words/text/text", "new", "new"),
        ("box/transform/parent", "", None),
        ("wall/screen/kind", "led", "led"),
        ("show/timeline/fps", "25", 25),
    ]:
        editor = open_editor(view, address)
        if touch and isinstance(editor, QComboBox):
            assert typed in [editor.itemText(row) for row in range(editor.count())] and editor.findText("show") < 0
            editor.setCurrentText(typed)
        elif touch:
            type_into(editor.findChild(QDoubleSpinBox) or editor, typed)
        commit(view, editor)
        settle(live)
        assert not touch or live.link[address] == value
    assert touch or live.link.entities(only_set=True) == before


def test_enter_commits_and_what_cannot_be_read_is_refused(live, view):
    refused = []
    live.refused.connect(refused.append)
    for address, typed in [("eye/camera/fov", "0"), ("red/keys/blend/opacity", "[[0,"), ("eye/camera/far", "50")]:
        editor = open_editor(view, address)
        type_into(box := editor.findChild(QDoubleSpinBox) or editor, typed)
        QTest.keyClick(box, Qt.Key.Key_Return)
        until(lambda: view.state() != QTreeView.State.EditingState)
    assert live.link.get("eye/camera", only_set=True) == {"far": 50}
    assert "from 0.125 to 175" in refused[0] and "red/keys/blend/opacity: it is not JSON" in refused[1]


def test_marks_reset_undo_and_refusals(live):
    tree, refused = EntityTree(live), []
    live.refused.connect(refused.append)
    fov = tree.indexOf("eye/camera/fov")
    assert (fov.data(), fov.data(Role.IS_SET)) == ("60 degrees", False)
    assert "up to 175 degrees" in fov.data(Qt.ToolTipRole)
    for act, value in [
        (lambda: tree.setData(fov, 60), (60, True)),
        (lambda: tree.setData(fov, 30), (30, True)),
        (lambda: tree.setData(fov, None), (60, False)),
        (live.undo, (30, True)),
        (live.redo, (60, False)),
    ]:
        act()
        settle(live)
        assert (fov.data(Qt.EditRole), fov.data(Role.IS_SET)) == value
    assert tree.setData(tree.indexOf("box/prop/visible"), Qt.CheckState.Unchecked.value, Qt.CheckStateRole)
    assert live.link["box/prop/visible"] is False and not refused

    tree.setData(fov, 500)
    tree.setData(tree.indexOf("truss/transform/parent"), "box")
    tree.setData(tree.indexOf("red"), "eye")
    settle(live)
    assert len(refused) == 3 and "eye/camera/fov" in fov.data(Role.REFUSAL) and fov.data(Qt.EditRole) == 60
    assert tree.indexOf("red").data(Role.REFUSAL) and contents(tree) == expected(live.link)
    tree.setData(fov, 50)
    assert fov.data(Role.REFUSAL) is None


def test_an_edit_does_not_bring_back_what_was_deleted(live):
    tree = EntityTree(live)
    index = tree.indexOf("eye/camera/fov")
    live.link.delete("eye")
    assert not tree.setData(index, 20)
    assert "eye" not in live.link


def test_a_link_whose_records_have_been_taken_is_shown_whole(player, other):
    with connect(player) as link:
        assert len(list(link.changes())) > len(SHOW)
        link.rename("red", "rust")
        tree = EntityTree(live := LiveShow(link))
        other.set("eye/camera/fov", 20)
        settle(live, other)
        assert contents(tree) == expected(link) and tree.indexOf("eye/camera/fov").data() == "20 degrees"


def test_a_row_that_was_read_follows_a_new_declaration(live, other):
    other.declare("acme.fog", {"depth": {"type": "number"}})
    other.set("box/acme.fog", {})
    tree = EntityTree(live)
    until(lambda: tree.indexOf("box/acme.fog/depth").isValid())
    other.declare("acme.fog", {"depth": {"type": "number"}, "height": {"type": "number", "default": 3}})
    until(lambda: tree.indexOf("box/acme.fog/height").data() == "3")


def test_a_component_that_a_host_declares_needs_no_code(live, other):
    tree = EntityTree(live)
    other.declare("acme.fog", {"depth": {"type": "number", "default": 2, "unit": "metres"}})
    other.set("box/acme.fog", {})
    until(lambda: tree.indexOf("box/acme.fog/depth").data() == "2 metres")


def test_a_large_show_comes_by_pages_and_streams_move_no_rows(live, other):
    ids = [f"p{number}" for number in range(1300)]
    other.merge({id: {"transform": {}} for id in ids})
    tree, table = EntityTree(live), EntityTable(live, ["transform/position/y"], "transform")
    settle(live, other)
    assert tree.rowCount() < 1000 and tree.canFetchMore(ROOT) and names(table)[2:-4] == ids
    kept, first = QPersistentModelIndex(table.indexOf("p777")), QPersistentModelIndex(tree.indexOf("p0"))
    table.setFilter("7")
    assert names(table) == [id for id in ids if "7" in id]
    table.setFilter("")
    assert names(table)[2:-4] == ids and kept.data() == "p777"

    heard, changed = record(table), []
    table.dataChanged.connect(lambda *span: changed.append(span))
    other.stream_transforms(ids, [[[0, 3, 0], [0, 0, 0], [1, 1, 1]]] * len(ids))
    until(lambda: table.indexOf("p1299/transform/position/y").data() == "3")
    assert not heard and len(changed) == 1

    other.delete("p1200", "p5")
    other.set("p1100/transform/parent", "p1")
    other.set("p0/transform/parent", "p1298")
    until(lambda: first.parent().data() == "p1298" and tree.indexOf("p1100").parent().data() == "p1")
    while tree.canFetchMore(ROOT):
        tree.fetchMore(ROOT)
    assert contents(tree) == expected(live.link)


@pytest.mark.filterwarnings("ignore::scrim.ScrimWarning")
def test_selection_is_shared_both_ways_and_never_saved(live, other):
    tree, table, proxy = EntityTree(live), EntityTable(live, []), QSortFilterProxyModel()
    proxy.setSourceModel(table)
    proxy.sort(0, Qt.SortOrder.DescendingOrder)
    in_tree, in_table = QItemSelectionModel(tree), QItemSelectionModel(proxy)
    for selection in (in_tree, in_table):
        SharedSelection(live, selection, "eye")
    in_tree.select(tree.indexOf("box/prop/color"), CHOOSE)
    settle(live)
    other.sync()
    assert other["eye/selection/entities"] == ["box"] and selected(in_table) == {"box"}
    assert "selection" not in other.entities(only_set=True)["eye"]

    tree.setFilter("wall")
    settle(live)
    assert selected(in_tree) == set() and selected(in_table) == {"box"}
    tree.setFilter("")
    until(lambda: selected(in_tree) == {"box"})

    other.set("eye/selection/entities", ["wall", "truss"], transient=True)
    until(lambda: selected(in_tree) == selected(in_table) == {"wall", "truss"})
    in_tree.select(tree.indexOf("box"), CHOOSE)
    settle(live)
    assert selected(in_tree) == selected(in_table) == {"box"}
    other.rename("box", "crate")
    settle(live, other)
    assert selected(in_tree) == {"crate"} and live.link["eye/selection/entities"] == ["crate"]


def test_the_later_of_two_transient_values_wins_unless_it_is_refused(player):
    for author, fov, code, shown in [("a", 10, 200, 10), ("b", 20, 200, 20), ("a", 500, 400, 20), ("a", 10, 200, 10)]:
        patch = {"eye": {"camera": {"fov": fov}}}
        assert player.request("PATCH", f"entities?transient&author={author}", patch)[0] == code
        assert player.get("entities")["eye"]["camera"]["fov"] == shown


def test_rows_and_selection_survive_a_restart_of_the_server(player, live):
    tree, refused = EntityTree(live), []
    live.refused.connect(refused.append)
    selection = QItemSelectionModel(tree)
    SharedSelection(live, selection, "eye")
    selection.select(tree.indexOf("box"), CHOOSE)
    settle(live)
    heard = record(tree)
    player.kill()
    until(lambda: not live.connection.connected)
    assert not tree.setData(tree.indexOf("eye/camera/fov"), 20) and len(refused) == 1
    with Player(write_show({**SHOW, "zed": {"prop": {}}}), "--port", player.port) as again:
        until(lambda: again.get("entities")["eye"].get("selection", {}).get("entities") == ["box"])
        assert ("inserted", 6, 6) in heard and "reset" not in heard and selected(selection) == {"box"}


def test_the_inspector_shows_the_stage_selects_by_a_click_and_drags(player, other):
    other.merge({"box": None, "truss": None, "eye": None, "red": {"solid": {"color": "#ff0000"}, "keys": None}})
    other.delete("words")
    other.sync()
    with connect(player) as link:
        window = Inspector(link)
        stage = window.stage
        window.live.refused.connect(pytest.fail)
        stage.setFixedSize(200, 150)
        window.show()
        middle = QPoint(100, 75)
        until(lambda: (seen := stage.grab().toImage().pixelColor(middle)).red() > 200 > 2 * seen.green())
        assert window.state.text().startswith("Connected")
        QTest.mouseClick(stage, Qt.MouseButton.LeftButton, pos=middle)
        until(lambda: selected(window.tree_view.selectionModel()) == {"wall"})
        settle(window.live)

        def handle_at(x):
            return player.get(f"pick/{stage.camera}?x={x}&y=75").get("grip", {}).get("handle")

        grip = QPoint(until(lambda: next((x for x in range(105, 160, 3) if handle_at(x) == "x"), None)), 75)

        QTest.mousePress(stage, Qt.MouseButton.LeftButton, pos=grip)
        QTest.mouseMove(stage, grip + QPoint(30, 0))
        QTest.mouseRelease(stage, Qt.MouseButton.LeftButton, pos=grip + QPoint(30, 0))
        until(lambda: link.get("wall/transform/position/x", 0, only_set=True) > 0)
        window.live.undo()
        until(lambda: link["wall/transform/position/x"] == 0)

        window.filter.setText("has:solid")
        until(lambda: names(window.tree) == ["red"])
        assert stage.camera not in player.get("entities?set")
        window.deleteLater()
        spin()
