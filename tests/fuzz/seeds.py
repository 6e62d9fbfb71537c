"""The inputs that each fuzz target starts from."""

import json
import re
import struct
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]


def joined(*messages):
    return b"\n--\n".join(each if isinstance(each, bytes) else json.dumps(each).encode() for each in messages)


GRIP = {"camera": "eye", "ids": ["truss"], "tool": "rotate", "handle": "z", "origin": [0, 0, 0], "from": [12, 8]}
EDITS = {
    "merge": {"red": {"blend": {"opacity": 0.5}}, "a": {"solid": {}, "layer": {"start": 3}}, "neg": None},
    "delete": {"ids": ["truss", "wall"]},
    "rename": {"id": "red", "to": "b"},
    "move": {"ids": ["red", "wait"], "by": 5, "tracks": 1},
    "trim": {"id": "film", "start": 12, "end": 30},
    "split": {"id": "red", "frame": 5},
    "ripple_insert": {"at": 5, "frames": 10, "timeline": "show"},
    "ripple_delete": {"at": 5, "frames": 10},
    "duplicate": {"ids": ["red", "main", "crate"], "at": 50},
    "copy": {"ids": ["red"]},
    "paste": {"clipboard": {"scrim": 1, "entities": {"a": {"fx.mix": {}}}}, "at": 3, "onto": "red"},
    "reparent": {"ids": ["led"], "to": "truss"},
    "relink": {"paths": {"film.mov": "media/film.mov"}},
    "calibrate": {"id": "beam"},
    "sample": {"addresses": ["truss/transform/position"], "start": 0, "end": 9},
    "physics": {"start": 0, "end": 9},
    "bake": {"file": "a.bake", "start": 0, "end": 9, "bodies": ["crate"], "joints": ["rope"]},
    "drag": {"grip": GRIP | {"axes": [1, 0, 0, 0, 1, 0, 0, 0, 1]}, "to": [9, 3], "snap": 5},
    "navigate": {"camera": "eye", "frame": ["wall"], "orbit": [5, 5], "pan": [1, 1], "zoom": 2},
}
REQUESTS = {
    **EDITS,
    "undo": {},
    "drop_transient": {},
    "declare": {"name": "acme.fog", "fields": {"depth": {"type": "number", "default": 1, "min": 0, "live": True}}},
    "command": {"name": "seek", "argument": "10", "timeline": "side"},
    "override": {"address": "red/blend/opacity", "value": 0.5},
    "input": {"id": "red", "control": "left", "value": 1},
    "status": {"timeline": "side"},
}


def binary(kind, body, subject=1, ticket=0):
    return struct.pack("<IIQQ", kind, 0, subject, ticket) + body


def blob(kind, text, counts, payload=b"", flags=1, ticket=0):
    head = struct.pack("<IIqIIiI", flags, 8, 0, *counts, 0, 0)
    return binary(kind, head + text.ljust(8, b"\0") + payload, ticket=ticket)


POSES = binary(1, struct.pack("<QI9f", 3, 0, 0, 1, 2, 0, 0, 0, 1, 1, 1))
TRIANGLE = struct.pack("<9f3I", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 2)
BLOBS = [blob(2, b"tex", (1, 2), bytes(8)), blob(3, b"led", (3, 1), TRIANGLE), blob(5, b"tex", (0, 0), flags=0), POSES]


def hap():
    picture = "-f lavfi -i testsrc=s=32x32 -frames 1"
    for number, variant in enumerate(["hap", "hap_alpha", "hap_q"]):
        for options in ["-compressor none", "-compressor snappy", "-chunks 4"]:
            command = f"ffmpeg -v error {picture} -c:v hap -format {variant} {options} -f rawvideo -"
            yield bytes([number, 31, 31]) + subprocess.run(command.split(), stdout=subprocess.PIPE, check=True).stdout


def isf():
    for path in sorted(ROOT.glob("examples/*/effects/*.fs")):
        yield joined(*re.fullmatch(rb"\s*/\*(.*?)\*/(.*)", path.read_bytes(), re.S).groups())
    kinds = ["event", "bool", "long", "float", "point2D", "color", "image", "audio", "audioFFT"]
    inputs = [{"NAME": f"a{kind}", "TYPE": kind, "LABEL": kind} for kind in kinds]
    inputs.append({"NAME": "way", "TYPE": "long", "VALUES": [1, 2], "LABELS": ["a", "b"], "DEFAULT": 1, "MIN": 0})
    passes = [{"TARGET": "half", "WIDTH": "floor($WIDTH/max($afloat,2.0))", "PERSISTENT": True, "FLOAT": True}, {}]
    header = {"ISFVSN": "2", "INPUTS": inputs, "PASSES": passes, "IMPORTED": {"logo": {"PATH": "a.png"}}}
    yield joined(
        header, b"void main() { gl_FragColor = IMG_THIS_PIXEL(half); }", b"void main() { isf_vertShaderInit(); }"
    )


def dmx():
    levels = bytes([200, 255, 255, 0])
    yield joined(b"Art-Net\0\0\x50\0\x0e\1\0\1\0\0\4" + levels, b"Art-Net\0\0\x20\0\x0e\0\0")
    data = struct.pack(">HBBHHH", 0x7000 + 15, 2, 0xA1, 0, 1, 5) + b"\0" + levels
    for options in (0, 0x40):
        framing = struct.pack(">HI64sBHBBH", 0x7000 + 77 + len(data), 2, b"desk", 100, 0, 1, options, 1) + data
        yield b"\0\x10\0\0ASC-E1.17\0\0\0" + struct.pack(">HI16s", 0x7000 + 22 + len(framing), 4, b"one") + framing


def midi():
    yield joined(b"\x90\x3c\x7f", b"\xb0\x07\x40", b"\xc0\x01", b"\xf0\x7f\x7f\x01\x01\x21\x00\x01\x02\xf7")
    yield joined(*(bytes([0xF1, piece << 4 | 1]) for piece in [*range(8)] * 2))
    yield joined(*(b"\xf0\x7f\x7f\x02\x7f" + bytes([code]) + b"1.5\x001\xf7" for code in (1, 2, 3, 5, 8, 9, 10)))


def osc():
    def padded(text):
        return text + bytes(4 - len(text) % 4)

    messages = [
        padded(b"/scrim/set/red/blend/opacity") + padded(b",f") + struct.pack(">f", 0.5),
        padded(b"/scrim/set") + padded(b",sr") + padded(b"red/solid/color") + bytes(4),
        padded(b"/scrim/timeline/side/seek") + padded(b",i") + struct.pack(">i", 5),
        padded(b"/scrim/cue/1.5") + padded(b","),
        padded(b"/desk/a") + padded(b",dhTb") + struct.pack(">dqi", 1, 2, 0),
    ]
    yield joined(*messages)
    yield b"#bundle\0" + struct.pack(">II", 1, 0) + b"".join(struct.pack(">i", len(each)) + each for each in messages)


def journal():
    lines = (ROOT / "tests/formats/1/show.scrim.journal").read_bytes().splitlines()
    yield joined(*(line[17:] for line in lines))
    steps = [["create", "a", {"solid": {}}], ["rename", "red", "b"], ["set", "a", "blend", "opacity", 0.5]]
    yield joined(steps, [["unset", "wall", "transform", None], ["destroy", "neg"]], b"0123 torn")


def peer():
    head = {"welcome": {"version": 1, "author": "link:a", "run": "1"}, "schema": {"components": {}}, "whole": True}
    first = json.dumps(head).encode() + b'\n3\t"a"\t{"solid":{}}\n4\t"b"\tnull\t{"transform":{"scale":[1,2]}}'
    yield joined(first, POSES, b'{"answers":[{"ticket":1,"reply":{}}],"follow":1}\n3\t"b"\t{}\n4\t"b"', *BLOBS)


def link():
    for name, arguments in REQUESTS.items():
        yield joined({"ticket": 1, "do": name, "with": arguments, "group": "g", "transient": False, "expect": {"a": 0}})
    yield joined(*BLOBS, binary(4, b"", ticket=2), {"resend": True})
    yield joined(blob(7, b"wall", (8, 8), flags=0), blob(2, b"tex", (1, 1), bytes(4), ticket=1))


def patch():
    yield from (joined([name, arguments]) for name, arguments in EDITS.items())
    yield joined(["merge", EDITS["merge"], True], ["split", EDITS["split"]], ["delete", EDITS["delete"]])


def bake():
    yield from (path.read_bytes() for path in ROOT.glob("tests/formats/*/**/*.bake"))


def show():
    paths = [HERE / "busy.scrim", ROOT / "tests/formats/1/show.scrim", *ROOT.glob("examples/*/*.scrim")]
    yield from (path.read_bytes() for path in paths)
    yield joined({"scrim": 1, "entities": {"wall": {"screen": {}}, "a": {"solid": {}}}})


SEEDS = {make.__name__: make for make in (show, patch, journal, link, peer, hap, isf, dmx, midi, osc, bake)}
