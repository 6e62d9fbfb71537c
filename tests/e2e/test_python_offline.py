"""The Python package on show files that are not running."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import scrim
from kit import ROOT, Player, render_file, write_show
from kit import scrim as command
from native import run

pytestmark = pytest.mark.filterwarnings("error::scrim.ScrimWarning")

QUAD = scrim.Mesh(
    positions=[[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]],
    triangles=[[0, 1, 2], [0, 2, 3]],
    uvs=[[0, 1], [1, 1], [1, 0], [0, 0]],
)


@pytest.fixture
def show():
    made = scrim.create("a.scrim")
    made.merge({"wall": {"screen": {"resolution": (64, 64)}}, "red": {"solid": {"color": "#ff0000"}}})
    yield made
    made.close()


def saved(path="a.scrim"):
    return json.loads(Path(path).read_text())["entities"]


def test_it_knows_what_scrim_knows_and_saves_the_same_bytes():
    text = '\ufeff{"entities": {"é \\"x\\"": {"text": {"size": 30.0, "align": "LEFT"}},\r\n'
    text += '"w": {"screen": {}}}, "scrim": 1}'
    for name in ("python.scrim", "play.scrim"):
        Path(name).write_text(text)
    with scrim.open("python.scrim") as show:
        show.set("w/transform/position", np.array([0.1, 2, 1e-7]))
        show.save()
        assert show.schema() == json.loads(command("schema").stdout)
        assert show.entities() == json.loads(command("dump", "python.scrim").stdout)["entities"]
    with Player("play.scrim") as player:
        player.patch({"w": {"transform": {"position": [0.1, 2, 1e-7]}}})
        player.post("save")
    assert Path("python.scrim").read_bytes() == Path("play.scrim").read_bytes()


def test_addresses_read_and_write_entities_fields_axes_and_keys(show):
    assert list(show) == ["red", "show", "wall"] and show.ids("transform") == ["red", "wall"] and show.ids("no") == []
    assert show["red/blend/opacity"] == 1 and show.get("red/blend/opacity", "unset", only_set=True) == "unset"
    show.set("wall/transform/position/y", np.float32(2))
    show.set("red/keys/transform/position/x", [[0, 0], [10, 1]])
    assert show["wall/transform/position"] == [0, 2, 0] and show["wall/transform/position/1"] == 2
    assert list(show.get("red/keys", only_set=True)) == ["transform/position/x"]
    assert len(show["red/keys/transform/position/x"]) == 2
    show.set("red/keys/transform/scale", [[0, [1, 1, 1]], [10, [2, 2, 2]]])
    assert "red/keys/transform/scale/x" not in show
    show.unset("wall/transform/position")
    show.unset("wall/model/shape")
    assert show["wall/transform/position/y"] == 0 and "wall/model" not in show and "wall/screen" in show
    for address in ("nobody", "wall/clip", "wall/screen/nothing", "wall/screen/resolution/z", "wall/screen/visible/x"):
        with pytest.raises(KeyError, match=address.split("/")[-1]):
            show[address]


@pytest.mark.parametrize(
    ("act", "kind", "words"),
    [
        (lambda show: show.set("red/blend/opacity", 7), scrim.ScrimError, "red/blend/opacity"),
        (lambda show: show.merge({"new": {}, "red": {"clip": {}}}), scrim.ScrimError, "red"),
        (lambda show: show.set("ghost/blend/opacity", 1), scrim.NotFoundError, "ghost"),
        (lambda show: show.delete("red", "ghost"), scrim.NotFoundError, "ghost"),
        (lambda show: show.create("red", {}), scrim.ScrimError, "already"),
        (lambda show: show.create("red/solid", {}), scrim.ScrimError, "red/solid.*/"),
        (lambda show: show.rename("red", "wall"), scrim.ScrimError, "wall"),
        (lambda show: show.edit("splat"), scrim.ScrimError, "splat"),
        (lambda show: show.set("red/blend/opacity", float("nan")), ValueError, "float"),
        (lambda show: show.set("red/blend/opacity", object()), TypeError, "object"),
        (lambda show: show.delete("red\0der"), ValueError, "zero"),
        (lambda show: show.delete(None), TypeError, "text"),
        (lambda show: show[3], TypeError, "text"),
    ],
)
def test_a_mistake_names_its_cause_and_changes_nothing(show, act, kind, words):
    before = show.entities()
    with pytest.raises(kind, match=words):
        act(show)
    assert show.entities() == before


def test_a_mistyped_field_warns_at_the_line_that_set_it(show):
    with pytest.warns(scrim.ScrimWarning, match="opacity") as caught:
        show.set("red/blend/opacty", 1)
    assert caught[0].filename == __file__


def test_edits_follow_the_rules_of_a_running_show(show):
    show.merge({"truss": {"transform": {"position": [0, 5, 0]}}, "wall": {"transform": {"parent": "truss"}}})
    show.rename("truss", "bar")
    assert show["wall/transform/parent"] == "bar"
    with pytest.warns(scrim.ScrimWarning):
        show.delete("bar")
    assert show["wall/transform/position"] == [0, 5, 0]
    second = show.edit("split", id="red", frame=20)["ids"]["red"]
    assert (show["red/layer/duration"], show[f"{second}/layer/start"]) == (20, 20)
    show.create("film", {"clip": {"media": Path("a.mov")}})
    with pytest.raises(scrim.ScrimError, match="film/layer/duration"):
        show.edit("ripple_insert", at=5, frames=5)
    with pytest.raises(scrim.ScrimError, match="film/layer/duration"):
        show.edit("split", id="film", frame=5)


def test_a_group_and_a_drag_are_one_undo_step_each(show):
    before = show.entities()
    with show.group():
        show.create("a", {"prop": {}})
        show.delete("red")
    grouped = show.entities()
    with show.drag():
        for x in range(5):
            show.set("a/transform/position/x", x)
            show.set("a/transform/position/y", -x)
        assert show["a/transform/position"] == [4, -4, 0] and show.get("a/transform", only_set=True) is None
    assert show.get("a/transform", only_set=True) == {"position": [4, -4, 0]}
    with pytest.raises(ZeroDivisionError), show.drag():
        show.set("a/transform/position/x", 9)
        show.set("a/transform/position/x", 1 / 0)
    assert show["a/transform/position/x"] == 4
    show.undo()
    assert show.entities() == grouped
    show.undo()
    assert show.entities() == before
    show.redo()
    assert show.entities() == grouped


def test_nothing_is_written_without_save_and_nothing_is_overwritten():
    original = Path(write_show({})).read_bytes()
    with pytest.warns(scrim.ScrimWarning, match="without save"), scrim.open("a.scrim") as show:
        show.delete("wall")
    with pytest.raises(scrim.ScrimError, match="a.scrim"):
        scrim.create("a.scrim")
    assert os.listdir() == ["a.scrim"] and Path("a.scrim").read_bytes() == original
    with scrim.create("a.scrim", replace=True) as show:
        assert show.ids() == ["show"]
        show.create("new", {})
        show.save()
    assert saved() == {"new": {}}
    assert [each.read_bytes() for each in Path("a.scrim.backups").iterdir()] == [original]


def test_a_broken_or_missing_file_is_refused_with_its_place():
    Path("a.scrim").write_text('{"scrim": 1,\n"entities": {,}}')
    with pytest.raises(scrim.ScrimError, match=r"a\.scrim:2:"):
        scrim.open("a.scrim")
    with pytest.raises(scrim.ScrimError, match="No such file"):
        scrim.open("b.scrim")
    with pytest.raises(scrim.ScrimError, match="No such file"):
        scrim.create("nowhere/b.scrim")
    assert os.listdir() == ["a.scrim"]


def test_it_keeps_off_a_playing_show_and_keeps_its_journal():
    with Player(write_show({})) as player:
        player.patch({"late": {"prop": {}}})
        for attempt in (lambda: scrim.open("a.scrim"), lambda: scrim.create("a.scrim", replace=True)):
            with pytest.raises(scrim.ScrimError, match="already open"):
                attempt()
        with pytest.warns(scrim.ScrimWarning, match="unsaved"), scrim.open("a.scrim", read_only=True) as show:
            assert "late" not in show
            with pytest.raises(scrim.ScrimError, match="read-only"):
                show.save()
        player.kill()
    with pytest.warns(scrim.ScrimWarning, match="recovered"):
        show = scrim.open("a.scrim")
    show.delete("late")  # which makes it equal the file, though the journal is still wanted
    show.close()
    with pytest.warns(scrim.ScrimWarning, match="recovered"), scrim.open("a.scrim") as show:
        assert "already open" in command("play", "a.scrim", "--headless", "--port", 0, expect=1).stderr
        show.save()
    assert "late" in saved() and not Path("a.scrim.journal").exists()


def test_a_mesh_is_kept_by_content_read_back_and_drawn(show):
    show.merge({"wall": {"model": {"shape": "plane", "size": [2, 2]}}, "other": {}})
    show.create("beam", {"projector": {"resolution": [64, 64], "throw": 1}, "transform": {"position": [0, 0, 4]}})
    show.merge({"red": {"transform": {"position": [0.5, 0.5], "scale": [0.5, 0.5]}}})
    show.save()
    plane = render_file("a.scrim", "--view", "beam", "--frames", "0:1")
    assert show.mesh("wall").positions.max(axis=0).tolist() == [1, 1, 0] and plane[0, 24, 40, 0] == 255

    show.set_mesh("wall", QUAD)
    wide = np.asfortranarray(QUAD.positions, np.float64)
    show.set_mesh("other", scrim.Mesh(wide, np.ravel(QUAD.triangles), uvs=QUAD.uvs))
    show.save()
    assert (
        [f"linked/{name}" for name in os.listdir("linked")] == [show["wall/model/file"]] == [show["other/model/file"]]
    )
    assert np.array_equal(render_file("a.scrim", "--view", "beam", "--frames", "0:1"), plane)
    back = show.mesh("wall")
    assert (back.positions.dtype, back.triangles.dtype, back.normals[0, 2]) == (np.float32, np.uint32, 1)
    assert [each.tolist() for each in (back.positions, back.triangles, back.uvs)] == [
        QUAD.positions,
        QUAD.triangles,
        QUAD.uvs,
    ]

    file = Path(show["wall/model/file"])
    file.write_bytes(file.read_bytes()[:-4])
    with pytest.raises(scrim.ScrimError, match="wall/model/file.*damaged"):
        show.mesh("wall")
    show.set_mesh("wall", QUAD)
    assert show.mesh("wall").uvs.tolist() == QUAD.uvs


@pytest.mark.parametrize("convert", [np.array, list])
@pytest.mark.parametrize(
    ("name", "value", "kind", "words"),
    [
        ("positions", [[0, 0]] * 6, ValueError, "shape"),
        ("positions", [["a", "b", "c"]] * 4, TypeError, "numbers"),
        ("positions", [[0, 0, float("inf")]] * 4, scrim.ScrimError, "finite"),
        ("triangles", [[0.0, 1.0, 2.0]], TypeError, "whole"),
        ("triangles", [[0, 1, -1]], ValueError, "negative"),
        ("triangles", [[0, 1, 2**32 + 2]], ValueError, "too large"),
        ("triangles", [[0, 1, 4]], scrim.ScrimError, "vert"),
        ("uvs", [[0, 0]], ValueError, "4 positions, but 1 uvs"),
    ],
)
def test_a_bad_mesh_is_refused(show, convert, name, value, kind, words):
    with pytest.raises(kind, match=words):
        show.set_mesh("wall", scrim.Mesh(**{**vars(QUAD), name: convert(value)}))
    assert not Path("linked").exists()


def test_a_locale_with_a_decimal_comma_changes_no_byte_that_is_written():
    """A QApplication sets the user's locale for the whole process."""
    Path("charmap").write_text("CHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\nEND CHARMAP\n")
    Path("numbers").write_text('LC_NUMERIC\ndecimal_point "<U002C>"\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n')
    subprocess.run(["localedef", "--force", "-f", "./charmap", "-i", "./numbers", "./comma"], capture_output=True)
    program = """
import locale, sys, scrim
locale.setlocale(locale.LC_NUMERIC, sys.argv[1])
with scrim.create(sys.argv[1] + ".scrim") as show:
    show.merge({"show": {"timeline": {"fps": 29.97}}, "a": {"prop": {"color": "#336699"}, "transform": {}}})
    show.set("a/transform/position/x", 0.1)
    show.set_mesh("a", scrim.Mesh([[-0.5, 0, 0], [0.5, 0, 0], [0, 1.25, 0]], [[0, 1, 2]]))
    show.save()
    print(locale.localeconv()["decimal_point"], show.entities())
"""
    environment = {"PYTHONPATH": str(ROOT / "python"), "LOCPATH": str(Path.cwd())}
    point, comma = (run(sys.executable, "-c", program, name, env=environment) for name in ("C", "comma"))
    assert (point[:1], comma[:1]) == (b".", b",") and point[1:] == comma[1:]
    assert Path("C.scrim").read_bytes() == Path("comma.scrim").read_bytes() and len(os.listdir("linked")) == 1


def test_the_base_works_on_buffers_without_numpy():
    program = """
import array, sys
sys.modules["numpy"] = None
import scrim
show = scrim.create("a.scrim")
show.create("m", {})
show.set_mesh("m", scrim.Mesh(array.array("d", [0, 0, 0, 1, 0, 0, 0, 1, 0]), memoryview(array.array("H", [0, 1, 2]))))
back = show.mesh("m")
show.set_mesh("m", back)
print(back.positions.shape, back.positions[2, 1], back.triangles.tolist())
"""
    said = subprocess.check_output([sys.executable, "-c", program], env={"PYTHONPATH": ROOT / "python"}, text=True)
    assert said == "(3, 3) 1.0 [[0, 1, 2]]\n" and len(os.listdir("linked")) == 1


def test_threads_take_turns_and_a_closed_show_only_raises(show):
    ends, busy = [], threading.Barrier(4)

    def work(name):
        try:
            for count in range(10**9):
                show.merge({name: {"transform": {"position": [count, 0, 0]}}})
                assert show[f"{name}/transform/position/x"] == count
                if count == 50:
                    busy.wait(60)
        except scrim.ScrimError as error:
            ends.append(str(error))

    threads = [threading.Thread(target=work, args=[name]) for name in "abc"]
    for thread in threads:
        thread.start()
    busy.wait(60)
    show.close()
    for thread in threads:
        thread.join()
    assert ends == ["the show is closed"] * 3
    scrim.open("a.scrim")  # and dropping it releases the lock again
    scrim.open("a.scrim").close()
