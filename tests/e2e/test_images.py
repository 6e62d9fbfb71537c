"""Images, and the files and messages that carry pixels and meshes. The C tests of `server` have the live rules."""

import hashlib
import json
import struct
from pathlib import Path

import numpy as np
import pytest

import kit
import scrim
from kit import Player, assert_close, decode_png, ffmpeg, render, wait_for, write_media, write_show
from link_kit import Bare

PIXELS, MESH, RECEIPT, WANT_PIXELS = 2, 3, 4, 5
NOISE = np.random.default_rng(1).integers(0, 256, (10, 23, 4), np.uint8)
ONE_FRAME = {"layer": {"duration": 1}}


@pytest.fixture
def player():
    with Player(write_show({"tex": {"image": {}, "picture": {}, "model": {}}})) as running:
        yield running


def connect(player):
    return scrim.connect(f"127.0.0.1:{player.port}")


def blob(kind, key, counts=(0, 0), payload=b"", ticket=0, text=b"tex\0\0\0\0\0", layout=0):
    """As docs/link-protocol.md has it."""
    head = struct.pack("<IIqIIiI", bool(payload), len(text), key, *counts, layout, 0)
    return struct.pack("<iIQQ", kind, 0, key, ticket) + head + text + payload


def key_of_tex(bare):
    return next(row[0] for row in bare.hello()[1] if row[1] == "tex")


def answer_to(bare, *messages):
    for each in messages:
        bare.frame(0x82, each)
    while not (head := bare.receive()[0]).get("answers") and "refused" not in head:
        pass
    return head.get("refused") or head["answers"][0]


@pytest.mark.parametrize(
    ("fit", "alpha"),
    [("contain", "straight"), ("cover", "premultiplied"), ("pixel", "ignore"), ("stretch", "straight")],
)
def test_a_picture_is_drawn_as_a_clip_of_its_file_is(backend, fit, alpha):
    name, placed = write_media("a.png", [NOISE]), {"transform": {"rotation": [0, 0, 20]}, **ONE_FRAME}
    shown = render(
        {"tex": {"image": {"file": name}}, "a": {"picture": {"image": "tex", "fit": fit, "alpha": alpha}, **placed}}
    )
    assert shown[..., :3].any()
    assert_close(shown, render({"a": {"clip": {"media": name, "fit": fit, "alpha": alpha}, **placed}}), 0)


@pytest.mark.parametrize("layout", ["rgb24", "gray", "pal8", "ya8", "rgba64be"])
def test_any_kind_of_png_is_read(layout):
    opaque = NOISE | np.uint8([0, 0, 0, 255])
    name = write_media("a.png", [opaque], arguments=f"-pix_fmt {layout}")
    shown = render({"a": {"image": {"file": name}, "picture": {}, **ONE_FRAME}}, size=(23, 10))
    assert_close(shown[0], decode_png(Path(name).read_bytes()), 2)


def test_an_image_without_pixels_is_transparent_and_a_wrong_file_is_named():
    below = {"below": {"solid": {"color": "#ff0000"}, "blend": {"z": -1}, **ONE_FRAME}}
    assert_close(render({"a": {"image": {}, "picture": {}, **ONE_FRAME}, **below}), [255, 0, 0, 255], 0)
    ffmpeg("-f lavfi -i color=s=16x16 -frames:v 1 a.jpg")
    Path("cut.png").write_bytes(Path(write_media("a.png", [NOISE])).read_bytes()[:40])
    show = write_show({"a": {"image": {"file": "a.jpg"}}, "b": {"image": {"file": "cut.png"}}})
    errors = kit.scrim("check", show, expect=1).stderr
    assert "a/image/file" in errors and "not a PNG" in errors and "b/image/file" in errors


def test_kept_files_are_named_by_what_they_hold(player):
    positions = np.float32([[0, 0, 0], [2, 0, 0], [0, 3, -1]])
    with connect(player) as link:
        for _ in range(2):
            link.set_pixels("tex", NOISE, keep=True)
            link.set_mesh("tex", scrim.Mesh(positions, [[0, 1, 2]]))
        link.sync()
        png, glb = (Path(link.get(f"tex/{name}/file")) for name in ("image", "model"))
    assert set(Path("linked").iterdir()) == {png, glb}
    for each in (png, glb):
        assert each.stem == hashlib.sha256(each.read_bytes()).hexdigest()[:32]
    assert_close(decode_png(png.read_bytes()), NOISE, 0)

    data = glb.read_bytes()
    magic, version, size, text_size = struct.unpack_from("<4sIII", data)
    assert (magic, version, size, text_size % 4) == (b"glTF", 2, len(data), 0)
    scene = json.loads(data[20 : 20 + text_size])
    accessor = scene["accessors"][scene["meshes"][0]["primitives"][0]["attributes"]["POSITION"]]
    assert (accessor["min"], accessor["max"]) == ([0, 0, -1], [2, 3, 0])
    start = 28 + text_size + scene["bufferViews"][accessor["bufferView"]]["byteOffset"]
    assert data[start : start + 36] == positions.tobytes()


def test_a_camera_sees_a_streamed_mesh_wear_streamed_pixels(player):
    eye = {"camera": {}, "preview": {"grid": False, "markers": False}, "transform": {"position": [0, 0, 3]}}
    corners = np.float32([[-1, 1, 0], [-1, -1, 0], [1, -1, 0], [1, 1, 0]]) * 20
    quad = scrim.Mesh(corners, [[0, 1, 2], [0, 2, 3]], uvs=[[0, 0], [0, 1], [1, 1], [1, 0]])
    with connect(player) as link:
        link.merge({"eye": eye, "wall": {"screen": {"model": "tex", "kind": "led"}}})
        link.set_mesh("tex", quad, transient=True)
        link.set_pixels("tex", np.uint8([[[200, 100, 0]]]))
        with link.viewport("eye", (30, 20), format="bgra") as view:
            want = np.full((20, 30, 4), [0, 100, 200, 255])
            wait_for(lambda: np.abs(np.asarray(view.frame(60)) - want).max() <= 2, 60)


def test_a_peer_without_the_client_can_push_and_is_told_what_is_wrong(player):
    with Bare(player) as bare:
        key = key_of_tex(bare)
        receipt = struct.pack("<iIQQ", RECEIPT, 0, key, 1)
        assert answer_to(bare, blob(PIXELS, key, (1, 1), b"\0\xff\0", layout=2), receipt)["reply"] == {}
        wait_for(lambda: (player.view() == [0, 255, 0, 255]).all())
        for wrong, says in [
            (blob(PIXELS, key, (2, 2), b"1234", 2), "takes 16 bytes, and there are 4"),
            (blob(PIXELS, key, (2**32 - 1, 2**32 - 1), b"1234", 3), "the width and the height"),
            (blob(PIXELS, key, (1, 1), b"1234", 4, layout=-1), "format"),
            (blob(MESH, key, (3, 1), b"1234", 5), "takes 48 bytes"),
            (blob(MESH, key, (3, 1), bytes(48), 6, text=b""), "renamed"),
        ]:
            assert says in answer_to(bare, wrong)["error"]
    for wrong, says in [(blob(PIXELS, key)[:40], "head of 32"), (blob(MESH, key, text=b"12345678"), "padded")]:
        with Bare(player) as bare:
            bare.hello()
            assert says in answer_to(bare, wrong)
    assert not Path("linked").exists()


def test_a_watcher_that_stalls_is_sent_only_the_newest(player):
    count, frame = 100, np.zeros((512, 512, 4), np.uint8)
    with Bare(player) as bare, connect(player) as link:
        key = key_of_tex(bare)
        answer_to(bare, blob(WANT_PIXELS, key), struct.pack("<iIQQ", RECEIPT, 0, key, 1))
        for number in range(1, count + 1):
            frame[:] = number
            link.set_pixels("tex", frame)
            link.sync()
        seen = []
        while count not in seen:
            bits, size = bare.file.read(2)
            size = int.from_bytes(bare.file.read(2 if size == 126 else 8), "big") if size >= 126 else size
            data = bare.file.read(size)
            seen += [data[-1]] * (bits == 0x82 and size > frame.nbytes)
    assert len(seen) < count / 2  # the sockets' buffers hold a few
