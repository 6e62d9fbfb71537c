"""Parents, models and moves, as files and edits see them."""

import json
import socket
from pathlib import Path

import numpy as np
import pytest

from kit import Player, assert_close, scrim, write_show

QUAD = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"
BARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nf 1 2 3\n"


def complaints(entities, expect=0):
    return scrim("check", write_show(entities), expect=expect).stderr


def matrix_of(entities, name):
    """From an entity's frame to the stage's, by the contract's formula."""
    pose = entities[name]["transform"]
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(pose["rotation"])), np.cos(np.radians(pose["rotation"]))
    own = np.eye(4)
    own[:3, :3] = (
        np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
        @ np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
        @ np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
        @ np.diag(pose["scale"])
    )
    own[:3, 3] = pose["position"]
    return matrix_of(entities, pose["parent"]) @ own if pose["parent"] else own


def test_a_cycle_and_a_layers_parent_are_refused_in_files_and_edits():
    said = complaints({"a": {"transform": {"parent": "b"}}, "b": {"prop": {}, "transform": {"parent": "a"}}}, 1)
    assert "/transform/parent: this makes a cycle" in said
    said = complaints({"a": {"solid": {}, "transform": {"parent": "wall"}}}, 1)
    assert "a/transform/parent: a layer cannot have a parent" in said
    with Player(write_show({"a": {"transform": {"parent": "wall"}}})) as show:
        before = show.get("entities")
        for edit, cause in (({"wall": {"transform": {"parent": "a"}}}, "cycle"), ({"a": {"solid": {}}}, "a layer")):
            code, reply = show.request("PATCH", "entities", edit)
            assert code == 400 and cause in reply["error"]
            assert show.request("PATCH", "entities?transient", edit)[0] == 400
        assert show.get("entities") == before


def test_check_warns_of_what_does_nothing():
    said = complaints(
        {
            "picture": {"solid": {}},
            "aimless": {"animate": {"facing": "forward"}},
            "keyless": {"animate": {"target": "wall"}},
            "flat": {"animate": {"target": "picture"}, "keys": {"transform/position/x": [[0, 1]]}},
            "dot": {"curve": {"points": [[1, 2, 3]]}, "transform": {"parent": "picture"}},
            "box": {"model": {"part": "Lid"}},
        }
    )
    for address in ("aimless/animate/target", "aimless/animate/facing", "keyless/animate", "flat/animate/target"):
        assert f"{address}: " in said
    for address in ("dot/curve/points", "dot/transform/parent", "box/model/part"):
        assert f"{address}: " in said


def test_a_move_is_locked_by_default_without_the_file_saying_so():
    move = {"animate": {"target": "wall"}, "keys": {"transform/position/x": [[0, 1]]}}
    with Player(write_show({"a": move, "b": move | {"layer": {"section": "normal"}}})) as show:
        assert [show.get("entities")[name]["layer"]["section"] for name in "ab"] == ["locked", "normal"]
        assert show.get("entities?set")["a"] == move


def test_children_stay_where_they_are_when_parents_are_deleted():
    def pose(parent, position, rotation, scale=(1, 1, 1)):
        return {"transform": {"parent": parent, "position": position, "rotation": rotation, "scale": scale}}

    entities = {
        "hall": pose(None, [1, 2, 3], [0, 40, 0]),
        "truss": pose("hall", [0, 6, 0], [10, 90, 0], [2, 2, -2]),
        "bar": {"prop": {}} | pose("truss", [1, 0, 0], [0, 0, 90], [3, 1, 1]),
        "lamp": {"prop": {}} | pose("bar", [0.5, 0, 0], [0, 90, 0]),
        "askew": {"prop": {}} | pose("bar", [0, 1, 0], [0, 30, 0]),
        "keyed": {"prop": {}, "keys": {"transform/position/x": [[0, 1]]}} | pose("truss", [0, 0, 1], [0, 0, 0]),
        "flown": {"prop": {}} | pose("truss", [0, 0, 2], [0, 0, 0]),
        "fly": {"animate": {"target": "flown"}, "keys": {"transform/position/y": [[0, 1]]}},
    }
    with Player(write_show(entities)) as show:
        before = show.get("entities")
        reply = show.patch({"truss": None, "bar": None})
        after = show.get("entities")
        parents = {"lamp": "hall", "askew": "bar frame", "keyed": "truss frame", "flown": "truss frame"}
        assert {name: after[name]["transform"]["parent"] for name in parents} == parents
        for name in parents:
            assert_close(matrix_of(after, name), matrix_of(before, name), 1e-4)
            assert f"{name}/transform/parent" in json.dumps(reply)
        show.post("undo")
        assert show.get("entities") == before


def test_a_deleted_screen_both_frees_its_children_and_its_routes():
    entities = {
        "side": {"screen": {}, "transform": {"position": [3, 0, 0], "rotation": [0, 90, 0]}},
        "clamp": {"prop": {}, "transform": {"parent": "side", "position": [1, 0.1, 0]}},
        "picture": {"solid": {}, "route": {"to": "side"}},
    }
    with Player(write_show(entities)) as show:
        show.patch({"side": None})
        after = show.get("entities")
        wanted = {"parent": None, "position": [3, 0.1, -1], "rotation": [0, 90, 0], "scale": [1, 1, 1]}
        assert after["clamp"]["transform"] == wanted
        assert not after["picture"]["layer"]["enabled"]


def test_check_lists_every_model_that_cannot_be_read():
    Path("good.obj").write_text(QUAD)
    Path("nan.obj").write_text(QUAD.replace("v 1 1 0", "v 1 nan 0"))
    Path("text.glb").write_text("not a model")
    files = {"good": "good.obj", "gone": "gone.fbx", "nan": "nan.obj", "text": "text.glb"}
    entities = {name: {"model": {"file": file}} for name, file in files.items()}
    said = complaints(entities | {"part": {"model": {"file": "good.obj", "part": "Door"}}}, 1)
    assert "good/model" not in said
    assert "gone/model/file: gone.fbx: cannot read it: No such file" in said
    assert "nan/model/file: nan.obj: the position of vertex" in said
    assert "text/model/file: text.glb: it " in said
    assert 'part/model/file: good.obj: it has no part "Door"' in said


def test_a_model_that_would_crash_its_reader_is_only_a_bad_file():
    count = 200_000
    nodes = [{"children": [i + 1]} for i in range(count)] + [{}]
    Path("deep.gltf").write_text(
        json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "scene": 0, "nodes": nodes})
    )
    assert "deep/model/file: deep.gltf: " in complaints({"deep": {"model": {"file": "deep.gltf"}}}, 1)


def test_a_model_opens_no_network_address():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        address = f"http://127.0.0.1:{server.getsockname()[1]}"
        scene = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": f"{address}/a.bin", "byteLength": 36}],
        }
        Path("a.gltf").write_text(json.dumps(scene))
        Path("a.obj").write_text(f"mtllib {address}/a.mtl\n{QUAD}")
        files = {"buffer": "a.gltf", "paint": "a.obj", "whole": f"{address}/a.obj"}
        said = complaints({name: {"model": {"file": file}} for name, file in files.items()}, 1)
        assert said.count("only local files are read") == 2
        assert "paint/model" not in said
        with pytest.raises(BlockingIOError):
            server.accept()


def test_check_warns_of_a_screen_without_uvs():
    Path("bare.obj").write_text(BARE)
    entities = {"bare": {"model": {"file": "bare.obj"}}, "rock": {"prop": {"model": "bare"}}}
    assert "UVs" not in complaints(entities)
    entities["wall"] = {"screen": {"model": "bare"}}
    assert "wall/screen/model: its mesh has no UVs" in complaints(entities)
    entities |= {"eye": {"camera": {}}, "map": {"routing": {"kind": "parallel", "camera": "eye", "screens": ["wall"]}}}
    assert "UVs" not in complaints(entities)
    entities |= {"title": {"text": {}}, "black": {"solid": {}}}
    assert 'title/route/to: "wall" has no UVs' in complaints(entities)
    entities["title"]["route"] = {"to": "map"}
    assert "UVs" not in complaints(entities)
