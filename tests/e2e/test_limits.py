"""The limits of docs/limits.md: just past each is a quick refusal, under caps, and a running show plays on."""

import json
import os
import struct
import zlib
from pathlib import Path

import pytest

from kit import Player, wait_for, write_show
from limits_kit import MIB, CappedShow, run_capped
from link_kit import Bare

ITEMS = 1 << 20
LARGEST = {"resolution": [16384, 16384]}


def nested(depth):
    return "[" * depth + "]" * depth


def listed(item, count):
    return f"[{','.join([item] * count)}]"


def empty_entities(count):
    return "{" + ",".join(f'"{n:x}":{{}}' for n in range(count)) + "}"


def family(parents):
    return {f"p{n}": {"transform": {"parent": f"p{n - 1}" if n else None}} for n in range(parents + 1)}


def chain(effects):
    nodes = {f"n{n}": {"fx.invert": {}} for n in range(effects)}
    return {"a": {"solid": {}, "chain": {"nodes": list(nodes)}}, **nodes}


def graph(connections):
    return chain(1) | {"a": {"solid": {}, "chain": {"nodes": ["n0"], "connections": [[None, "n0"]] * connections}}}


def declared(components, fields):
    table = {"fields": {f"f{n}": {"type": "bool"} for n in range(fields)}}
    return {"show": {"declared": {f"c{n:03}": table for n in range(components)}}}


def screens(megapixels, more=0):
    whole = {f"s{n:02}": {"screen": {"resolution": [10000, 10000]}} for n in range(megapixels // 100)}
    return whole | {"wall": {"screen": {"resolution": [more, 1]}} if more else {}}


def write_entities(entities, name="b.scrim"):
    text = entities if isinstance(entities, str) else json.dumps(entities)
    Path("draft").write_text(f'{{"scrim": 1, "entities": {text}}}')
    Path("draft").replace(name)
    return name


def sparse(name, size, start=b""):
    with open(name, "wb") as file:
        file.write(start)
        file.truncate(size)
    return name


def png_claiming(name, width, height):
    """Its header is all that a reader needs to refuse it."""
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)]
    chunks += [b"IDAT" + zlib.compress(bytes(height * (1 + (width + 7) // 8))), b"IEND"]
    framed = [struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks]
    Path(name).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
    return name


PAST = {
    "text's nesting": (lambda: f'{{"a": {{"x": {nested(1023)}}}}}', "nested at most 1024 deep"),
    "entity's nesting": (lambda: f'{{"a": {{"x": {nested(500)}}}}}', "a: a value can be nested at most 500 deep"),
    "entities": (lambda: empty_entities(ITEMS + 1), f"more than the limit of {ITEMS} items"),
    "keys": (
        lambda: f'{{"a": {{"solid": {{}}, "keys": {{"blend/opacity": {listed("[0,0]", ITEMS + 1)}}}}}}}',
        f'"blend/opacity" has more than the limit of {ITEMS} items',
    ),
    "id": (lambda: {"i" * 1025: {}}, "1024 bytes"),
    "effects": (lambda: chain(257), "a/chain/nodes: there are 257, and the most is 256"),
    "connections": (lambda: graph(1025), "a/chain/connections: there are 1025, and the most is 1024"),
    "declared components": (lambda: declared(257, 0), "a show can declare 256 components"),
    "declared fields": (lambda: declared(1, 257), "must be an object of at most 256"),
    "parents": (lambda: family(1001), "p1001/transform/parent: parents can be nested at most 1000 deep"),
    "side": (lambda: {"a": {"screen": {"resolution": [16385, 1]}}}, "from 1 to 16384"),
    "pixels": (lambda: screens(4000, 1), "have 4000000001 pixels in all, and the limit is 4000 million"),
    "text": (lambda: {"a": {"text": {"text": "t" * 32769}}}, "the text has 32769 bytes, and the most is 32768"),
    "frames": (lambda: {"a": {"layer": {"start": 10**10 + 1}}}, "a/layer/start: must be"),
}


@pytest.mark.parametrize("what", PAST)
def test_a_show_past_a_limit_is_refused_as_a_file_and_as_an_edit(what):
    make, said = PAST[what]
    entities = make()
    assert said in run_capped("check", write_entities(entities))
    with CappedShow() as show:
        assert said in show.refusal(entities.encode() if isinstance(entities, str) else entities)


def test_a_show_at_the_limits_is_taken_and_can_be_read_again():
    entities = family(1000) | chain(256) | screens(4000) | {"i" * 1024: {}, "t": {"text": {"text": "t" * 32768}}}
    text = json.dumps(entities)[:-1] + f', "deep": {{"x": {nested(499)}}}}}'
    run_capped("dump", write_entities(text), expect=0)
    with CappedShow() as show:
        show.patch(f'{{"deep": {{"x": {{"y": {nested(498)}}}}}}}'.encode())
        show.patch({"deep": None})
        show.post("undo")
        show.post("save")
        show.before = show.get("entities")
        assert "at most 500 deep" in show.refusal(f'{{"deep": {{"x": {{"y": {nested(499)}}}}}}}'.encode())
    run_capped("check", "a.scrim", expect=0)


def test_brackets_and_commas_in_text_are_not_counted():
    run_capped("check", write_entities({"a": {"layer": {"label": '\\"[{' * 2000 + "," * (ITEMS + 1)}}}), expect=0)


def test_a_refusal_has_the_line_and_column_of_what_is_too_large():
    said = run_capped("check", write_entities(f'{{"a":\n{{"é": {listed("0", ITEMS + 1)}}}}}'))
    assert f'b.scrim:2:7: "é" has more than the limit of {ITEMS} items' in said


def test_a_file_can_have_only_so_many_values():
    text = f'{{"a": {{"x": {listed(listed("0", 10**6), 20)}}}}}'
    assert "more than the limit of 20000000 values" in run_capped("check", write_entities(text))


def test_joining_two_families_counts_the_depth_of_both():
    lower = {f"q{n}": {"transform": {"parent": f"q{n - 1}" if n else None}} for n in range(401)}
    with CappedShow() as show:
        show.patch(family(600) | lower)
        show.before = show.get("entities")
        for _ in range(2):
            assert "q400/transform/parent: parents can be" in show.refusal({"q0": {"transform": {"parent": "p600"}}})
            assert "cycle" in show.refusal({"p0": {"transform": {"parent": "p600"}}})
        show.patch({"q0": {"transform": {"parent": "p599"}}})
        show.before = show.get("entities")
        assert "at most 1000 deep" in show.refusal({"top": {"prop": {}}, "p0": {"transform": {"parent": "top"}}})


def test_edits_cannot_add_up_to_too_many_entities():
    with CappedShow(spare_megabytes=3000) as show:
        said = show.refusal(empty_entities(ITEMS - 2).encode())
        assert f"that makes {ITEMS + 1} entities, and the limit is {ITEMS}" in said


def test_a_show_can_name_only_so_many_ids():
    entities = {name: {"projector": {"targets": [f"{name}{n:x}" for n in range(625_000)]}} for name in "pq"}
    said = run_capped("check", write_entities(entities), megabytes=1500)
    assert said.endswith("a show can have and name at most 1250000 ids\n") and said.count("\n") == 1


def test_files_past_their_sizes_are_not_read():
    assert "larger than the limit of 512 MiB" in run_capped("check", sparse("big.scrim", 512 * MIB + 1))
    Path("effects").mkdir()
    sparse("effects/big.fs", 4 * MIB + 1)
    Path("effects/many.fs").write_text(f"/*{json.dumps({'PASSES': [{}] * 65})}*/ void main() {{}}")
    Path("3d.cube").write_text("LUT_3D_SIZE 130\n")
    Path("1d.cube").write_text("LUT_1D_SIZE 65537\n")
    entities = {
        "still": {"clip": {"media": sparse("big.png", 1024 * MIB + 1, b"\x89PNG")}},
        "wide": {"clip": {"media": png_claiming("wide.png", 16385, 1)}},
        "graded": {"solid": {}, "chain": {"nodes": ["lut"]}},
        "lut": {"fx.lut": {"file": sparse("big.cube", 256 * MIB + 1)}},
        "big": {"isf.big": {}},
        "many": {"isf.many": {}},
        "baked": {"bake": {"file": sparse("big.bake", 2048 * MIB + 1)}},
        "tables": {"solid": {}, "chain": {"nodes": ["cube", "curve"]}},
        "cube": {"fx.lut": {"file": "3d.cube"}},
        "curve": {"fx.lut": {"file": "1d.cube"}},
    }
    reasons = ["1024 MiB", "16385 by 1 pixels", "limit of 256 MiB", "limit of 4 MiB", "at most 64 passes"]
    reasons += ["limit of 2048 MiB", "from 2 to 129", "from 2 to 65536"]
    said = run_capped("check", write_show(entities, name="b.scrim"))
    assert [each for each in reasons if each not in said] == []
    with CappedShow() as show:
        show.patch(entities)
        wait_for(lambda: all(each in show.log for each in reasons))
        show.assert_plays_on()
        show.before = show.get("entities")
        assert "limit of 512 MiB" in show.refusal({"show": {"templates": {"files": ["big.scrim"]}}})


def test_a_template_can_come_from_only_so_many():
    def show_with(count):
        line = {f"t{n}": {"from": {"template": f"t{n - 1}"}} if n else {} for n in range(count + 1)}
        Path("t.json").write_text(json.dumps({"scrim": 1, "templates": line}))
        return write_entities({"show": {"templates": {"files": ["t.json"]}}})

    run_capped("check", show_with(64), expect=0)
    assert "t65/from/template: the templates that this one comes from" in run_capped("check", show_with(65))


@pytest.mark.parametrize(
    ("nodes", "roots", "said"),
    [
        ([{"mesh": 0}] * 2001, 2001, "more than the limit of 20000000 triangles"),
        ([*({"children": [n + 1]} for n in range(1001)), {"mesh": 0}], 1, "nested more than 1000 deep"),
    ],
    ids=["triangles", "nesting"],
)
def test_a_model_can_be_only_so_large(nodes, roots, said):
    """Instances make many triangles of a small file."""
    triangles = 10_000
    Path("a.bin").write_bytes(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0) * triangles)
    scene = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(roots))}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3 * triangles, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36 * triangles}],
        "buffers": [{"uri": "a.bin", "byteLength": 36 * triangles}],
    }
    Path("a.gltf").write_text(json.dumps(scene))
    entities = {"a": {"model": {"file": "a.gltf"}}}
    assert said in run_capped("check", write_entities(entities))
    with CappedShow() as show:
        show.patch(entities)
        wait_for(lambda: said in show.log)
        show.assert_plays_on()


def test_a_text_can_have_only_so_many_pixels():
    path = write_show({"a": {"text": {"text": "MMM\nMMM", "size": 4000, "wrap": False}}})
    assert "36 million in all" in run_capped("render", path, "-o", "a%d.png", "--frames", "0:1")


def test_a_shader_whose_buffers_are_too_large_is_left_out():
    passes = [{"TARGET": f"t{n}", "WIDTH": 9999, "HEIGHT": 9999, "FLOAT": True} for n in range(2)]
    Path("effects").mkdir()
    Path("effects/vast.fs").write_text(f"/*{json.dumps({'PASSES': [*passes, {}]})}*/ void main() {{}}")
    arguments = [write_show({"a": {"isf.vast": {}}}), "-o", "a%d.png", "--frames", "0:1"]
    assert "would take 2147 MB and the most is 2048" in run_capped("render", *arguments, expect=0, megabytes=1500)


def test_a_3d_view_can_be_only_so_large():
    with CappedShow() as show:
        show.patch({"eye": {"camera": {"resolution": [8193, 1]}}})
        assert "8192" in show.request("GET", "view/eye.png")[1]["error"]


def test_a_running_show_outlives_its_file_growing_past_a_limit():
    with CappedShow() as show:
        write_entities(family(1001), "a.scrim")
        wait_for(lambda: "stays as it is: p1001/transform/parent" in show.log)
        os.replace(sparse("draft", 512 * MIB + 1), "a.scrim")
        wait_for(lambda: "a.scrim is larger than the limit of 512 MiB" in show.log)
        assert show.get("entities") == show.before
        show.assert_plays_on()


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: {"wall": {"screen": LARGEST}}, "wall/screen/resolution: the show's pictures are too large"),
        (
            lambda: {"p": {"projector": {"resolution": [4096, 4096]}}, "o": {"output": {"projector": "p"}}},
            "p/projector/resolution: the show's pictures are too large",
        ),
        (lambda: empty_entities(ITEMS - 9), "too large for this machine: it needs about"),
    ],
    ids=["screen", "projector", "entities"],
)
def test_what_is_within_the_limits_but_not_the_memory_is_refused(make, said):
    entities = make()
    path = write_entities(entities)
    assert said in run_capped("play", path, "--headless", "--no-sound", "--port", "0", "--osc-port", "0")
    assert "too large for this machine: it needs about" in run_capped("render", path, "-o", "a%d.png")
    with CappedShow() as show:
        assert said in show.refusal(entities.encode() if isinstance(entities, str) else entities)
        show.patch({"wall": {"screen": {"resolution": [2560, 2048]}}})
        show.assert_plays_on()


def test_a_preview_that_memory_cannot_hold_is_refused():
    with CappedShow() as show, Bare(show) as peer:
        show.patch({"o": {"output": {"screen": "wall"}}, "spare": {"screen": LARGEST}})
        said = '"spare" is too large for this machine'
        assert said in show.request("GET", "view/spare.png")[1]["error"]
        peer.hello()
        peer.frame(0x82, struct.pack("<IIQQ IIqIIII8s", 7, 0, 1, 0, 0, 8, 0, 16, 16, 0, 0, b"spare"))
        heard = b""
        while said.encode() not in heard:
            heard += peer.file.read1() or pytest.fail("the link has closed")
        show.assert_plays_on()


@pytest.mark.parametrize("query", ["", "?transient"])
def test_an_edit_of_very_many_fields_costs_no_more_than_their_number(query):
    """Their square would pass the cap on processor time."""
    with CappedShow() as show:
        show.patch({"a": {"x": {"first": 0}}})
        show.patch({"a": {"x": dict.fromkeys(map(str, range(60_000)), 0)}}, query)
        assert len(show.get("entities")["a"]["x"]) == 60_001


def test_edits_of_very_many_entities_cost_no_more_than_their_number():
    """Likewise."""
    count = 20_000
    layers = {f"l-{n}": {"solid": {}, "layer": {"start": n + 100}} for n in range(count)}
    breaks = {f"b{n}": {"break": {"frame": n + 101}} for n in range(count)}
    with CappedShow(spare_megabytes=600) as show:
        show.patch(layers | breaks)
        show.patch(dict.fromkeys(breaks))
        show.post("edit/paste", {"clipboard": {"scrim": 1, "entities": layers}})
        pasted = [name for name in show.get("entities?set") if name.startswith("l-")]
        assert len(pasted) == 2 * count


def test_more_references_than_memory_can_hold_are_refused():
    entities = {"p": {"projector": {"targets": [f"{n:x}" for n in range(500_000)]}}}
    with CappedShow(spare_megabytes=200) as show:
        assert "the show names too many ids for this machine" in show.refusal(entities)


def test_files_that_memory_cannot_hold_are_refused():
    assert "cannot read big.scrim: it needs about" in run_capped("check", sparse("big.scrim", 500 * MIB))
    said = run_capped("check", write_entities({"a": {"clip": {"media": png_claiming("a.png", 12000, 12000)}}}))
    assert "a.png: it needs about 549 MiB more memory" in said


def test_a_shortage_that_was_not_foreseen_is_a_message_and_no_signal():
    nodes = {f"s{n}": {"screen": {"resolution": [8192, 8192]}} for n in range(4)}
    surfaces = {f"on {name}": {"surface": {"output": "o", "screen": name}} for name in nodes}
    entities = {"o": {"output": {"resolution": [64, 64]}}, "a": {"solid": {}}, **nodes, **surfaces}
    assert "error: out of memory" in run_capped("render", write_entities(entities), "-o", "a%d.png", "--frames", "0:1")


def test_a_body_past_its_size_is_refused():
    with CappedShow() as show:
        assert "at most 32 MiB" in show.refusal(b"{}" + b" " * (32 * MIB - 1), code=413)
        show.patch(b"{}" + b" " * (32 * MIB - 2))


def announce(peer, bits, size):
    """Sends only the head of a frame."""
    peer.line.sendall(struct.pack(">BBQ4x", bits, 0xFF, size))


@pytest.mark.threads
def test_a_message_past_its_size_is_refused_before_any_of_it_is_sent():
    with Player(write_show({})) as show:
        for begun, bits, size, said in [
            (None, 0x81, 64 * MIB + 1, "a text message can have at most 64 MiB"),
            (None, 0x82, 256 * MIB + 1, "a message can have at most 256 MiB"),
            (None, 0x82, 2**64 - 1, "a message can have at most 256 MiB"),
            (0x01, 0x80, 64 * MIB - 1, "a text message can have at most 64 MiB"),
            (0x01, 0x81, 1, "a message begins before the last has ended"),
            (None, 0x89, 126, "a control frame can have at most 125 bytes"),
            (None, 0xC1, 1, "a frame uses an extension"),
        ]:
            with Bare(show) as peer:
                peer.hello()
                if begun:
                    peer.frame(begun, b"{ ")
                announce(peer, bits, size)
                assert said in peer.receive()[0]["refused"]


def test_a_message_that_memory_cannot_hold_is_refused():
    with CappedShow() as show, Bare(show) as peer:
        announce(peer, 0x82, 256 * MIB)
        assert "a message is too large for this machine" in peer.receive()[0]["refused"]
        show.assert_plays_on()


def test_a_peer_that_floods_is_held_back_and_loses_nothing():
    count = 3000
    with CappedShow() as show, Bare(show) as peer:
        peer.hello()
        for n in range(1, count + 1):
            peer.send({"ticket": n, "do": "merge", "with": {"red": {"layer": {"track": n % 50}}}, "transient": True})
            if n % 1000 == 0:
                show.assert_plays_on()
        answers = []
        while len(answers) < count:
            answers += peer.receive()[0].get("answers", [])
        assert answers == [{"ticket": n, "reply": {}} for n in range(1, count + 1)]


def test_the_author_who_has_been_idle_longest_gives_up_their_undo():
    with CappedShow() as show:
        for author in ["first", "second", "first", *range(255)]:
            show.patch({f"by {author}": {"layer": {"label": os.urandom(4).hex()}}}, f"?author={author}")
        assert show.request("POST", "undo?author=second") == (400, {"error": "there is nothing to undo"})
        show.post("undo?author=first")
        show.post("undo?author=0")
