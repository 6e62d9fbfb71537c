"""`python -m scrim.physx bake` and its function. test_physx_motion.py holds the simulation to the textbook."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import scrim
from bake_kit import HEADER, read_bake, saved
from kit import FPS, Player, assert_close, render_file, wait_for, write_show
from kit import scrim as command
from scrim.physx import bake

pytestmark = pytest.mark.filterwarnings("error::scrim.ScrimWarning")

ODD = '<b> "..é🎭'
STAGE = {
    "wall": {"screen": {"resolution": [16, 16], "size": [1, 1]}, "body": {}, "transform": {"position": [0, 2, 0]}},
    ODD: {"body": {"release": 7}, "transform": {}, "keys": {"transform/position/x": [[0, 10], [10, 11]]}},
    "lamp": {"projector": {"resolution": [64, 64], "throw": 1}, "transform": {"position": [0, 0, 8]}},
    "white": {"solid": {}, "layer": {"duration": 20}},
}


def physx(*arguments, expect=0, python=("-m", "scrim.physx"), **environment):
    search = {"PYTHONPATH": str(Path(scrim.__file__).parents[1])}
    done = subprocess.run(
        [sys.executable, *python, "bake", *arguments],
        capture_output=True,
        text=True,
        env=os.environ | search | environment,
    )
    assert (done.returncode, done.stdout) == (expect, ""), done.stderr
    return done.stderr


def files():
    return {str(each): each.is_file() and each.read_bytes() for each in Path().rglob("*")}


def is_stale():
    return "bake: it is stale" in command("check", "a.scrim").stderr


def test_the_command_replaces_a_bake_with_one_that_plays_and_goes_stale(tmp_path):
    command("bake", write_show(STAGE), "--frames", "5:20")
    by_ode = render_file("a.scrim", "--view", "lamp")
    Path("home").mkdir()
    Path("hub").write_text(f"#!/bin/sh\n: > '{tmp_path}/home/started'\n")
    Path("hub").chmod(0o755)
    said = physx("a.scrim", "--frames", "5:", HOME=f"{tmp_path}/home", PATH=f"{tmp_path}:{os.environ['PATH']}")
    assert said.startswith("frame 0 of 15") and said.endswith('baked frames 5:20 into the layer "bake" with PhysX\n')
    assert all(line.startswith("frame ") for line in said.splitlines()[:-1])
    assert not os.listdir("home") and not list(Path().glob(".scrim-*"))

    layer = saved()["bake"]
    assert (layer["layer"]["start"], layer["layer"]["duration"]) == (5, 15)
    assert HEADER.unpack_from(Path(layer["bake"]["file"]).read_bytes())[-1].rstrip(b"\0") == b"physx"
    odd = read_bake().bodies[ODD]
    assert_close(odd["position"][:, 0], 10.5 + np.arange(16) / 10, 0.001)
    assert odd["flags"].tolist() == [3] * 3 + [1] * 13
    by_physx = render_file("a.scrim", "--view", "lamp")
    assert (by_physx[5] != by_physx[19]).any()
    assert (np.abs(by_physx.astype(int) - by_ode) > 64).mean() < 0.001

    assert not is_stale()
    with scrim.open("a.scrim") as show:
        show.set("wall/body/mass", 2)
        show.save()
    assert is_stale()


CUP = "".join(f"v {x} {y} {z}\n" for z in (-1, 1) for x, y in ((-1, 0), (1, 0), (1, 1), (0, 0.3), (-1, 1)))
CUP += "f 1 4 2\nf 2 4 3\nf 1 5 4\nf 6 7 9\nf 7 8 9\nf 6 9 10\n"
CUP += "".join(f"f {a} {a % 5 + 1} {a % 5 + 6} {a + 5}\n" for a in range(1, 6))


def test_a_running_show_bakes_its_model_files_as_one_undo_step():
    Path("cup.obj").write_text(CUP)
    stage = {
        "floor": {"prop": {}, "body": {"kind": "static"}, "transform": {"position": [0, -0.5, 0], "scale": [9, 1, 9]}},
        "cup": {"prop": {}, "model": {"file": "cup.obj"}, "body": {"shape": "mesh", "mass": 20}},
        "pea": {
            "prop": {},
            "model": {"shape": "sphere", "size": [0.2] * 3},
            "body": {},
            "transform": {"position": [0, 1.2, 0]},
        },
    }
    assert "cup/body/shape" in (said := physx(write_show(stage), expect=1)) and "bake its address" in said
    with Player("a.scrim") as player, scrim.connect(f"127.0.0.1:{player.port}") as link:
        told = []
        baked = bake(link, 0, FPS, progress=lambda *how_far: told.append(how_far))
        assert told == [(done, FPS) for done in range(FPS + 1)]
        assert [note.split(" mesh")[0] for note in baked.notes] == ["cup: PhysX cuts a dynamic"]
        [listed] = wait_for(lambda: [each for each in player.get("editor/physics/bakes")["bakes"] if each["ready"]])
        assert (listed["id"], listed["engine"], listed["stale"]) == (baked.id, "physx", False)
        link.save()
        assert_close(read_bake().bodies["pea"]["position"][-1], [0, 0.42, 0], 0.08)
        link.undo()
        assert "bake" not in link


def test_a_blow_up_names_the_body_and_changes_nothing():
    winch = {"cable": {"body": "wall"}, "transform": {"position": [0, 902, 0]}}
    write_show({**STAGE, "winch": winch | {"keys": {"cable/length": [[2, 900], [3, 1]]}}})
    with scrim.open("a.scrim") as show:
        before = files()
        with pytest.raises(scrim.ScrimError, match="^wall/body: the simulation blew up on frame 3"):
            bake(show)
        assert "bake" not in show and files() == before


def test_a_body_that_has_fallen_far_stops():
    with scrim.open(
        write_show({**STAGE, "show": {"timeline": {"fps": 1}, "physics": {"gravity": [0, -1000, 0], "rate": 30}}})
    ) as show:
        bake(show, 0, 8)
        show.save()
    wall = read_bake().bodies["wall"]
    assert_close(wall["position"][5:, 1], -12500, 100)
    assert wall["flags"][-1] == 5 and not wall["velocity"][-1].any()


def test_calling_it_off_or_a_crash_changes_nothing(monkeypatch):
    def call_off(*_):
        raise KeyboardInterrupt

    with scrim.open(write_show(STAGE)) as show:
        Path("broken").mkdir()
        Path("broken/ovphysx.py").write_text(
            "import os\nprint('no such instruction', flush=True)\nos.kill(os.getpid(), 9)"
        )
        before = files()
        with pytest.raises(KeyboardInterrupt):
            bake(show, 0, 100_000, progress=call_off)
        monkeypatch.syspath_prepend("broken")
        monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        with pytest.raises(scrim.ScrimError, match=r"PhysX failed \(Killed\).*\nno such instruction"):
            bake(show)
        assert "bake" not in show and files() == before


def test_what_cannot_be_baked_is_refused_with_the_cause():
    assert "nothing to simulate" in physx(write_show({}), expect=1)
    assert "missing.scrim" in physx("missing.scrim", expect=1)
    assert "B is the later" in physx("a.scrim", "--frames", "9:3", expect=2)
    without = "import runpy, sys; sys.modules['ovphysx'] = None; runpy.run_module('scrim.physx')"
    assert "pip install '.[physx]'" in physx("a.scrim", expect=1, python=("-c", without))
    with scrim.open(write_show({f"box{i}": {"body": {}} for i in range(30)})) as show:
        with pytest.raises(scrim.ScrimError, match="over 2 GiB"):
            bake(show, 0, 1_000_000)
        with pytest.raises(scrim.ScrimError, match='"end" from 1 to'):
            bake(show, 5, 5)


def test_the_physics_edit_follows_what_is_driven_in_replies_of_a_modest_size():
    with scrim.open(write_show(STAGE)) as show:
        assert show.edit("physics")["end"] == 20
        moments = show.edit("physics", start=2, end=10_000, since=4)["moments"]
        assert 10 < len(moments) < 9000
        assert [sorted(each) for each in moments[:5]] == [[ODD, "wall"], [ODD], [ODD], [ODD], []]
        assert_close([each[ODD]["frame"][12] for each in moments[:4]], [10.4, 10.5, 10.6, 10.7], 1e-5)
        with pytest.raises(scrim.ScrimError, match='"since" must be from "start" to "end"'):
            show.edit("physics", start=2, end=9, since=1)
