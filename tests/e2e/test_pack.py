"""Gathering a show into one folder, and turning its clips into HAP."""

import base64
import json
import resource
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from kit import SCRIM, assert_close, ffmpeg, frame_numbers, numbered_video, render_file, scrim, write_media, write_show
from sound_kit import SEAM, assert_same, hiss, read_sound, write_sound

INVERT = "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n"
CONFIG = """ocio_profile_version: 2
search_path: tables
roles: {default: plain, color_picking: plain}
displays:
  wall: [!<View> {name: plain, colorspace: plain}]
colorspaces:
  - !<ColorSpace> {name: plain}
  - !<ColorSpace> {name: negative, to_scene_reference: !<GroupTransform> {children: [!<FileTransform> {src: n.cube}]}}
"""
STAMP = """/*{"IMPORTED": {"logo": {"PATH": "%s"}}}*/
void main() { gl_FragColor = IMG_NORM_PIXEL(logo, isf_FragNormCoord); }"""
TRIANGLE = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)


def write(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(path)


def still(path, seed):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    return write_media(str(path), np.random.default_rng(seed).integers(0, 256, (1, 8, 8, 4)))


def gltf(uri):
    accessor = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}
    parts = {"buffers": [{"uri": uri, "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}]}
    parts |= {"accessors": [accessor], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]}
    return json.dumps({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}], **parts})


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file())


def scattered_show():
    """Has a file of every kind, in its folder and out of it. Each layer has a frame of its own."""
    library = Path("home/library").resolve()
    for number in (3, 4):
        still(library / f"frames/f{number:03}.png", number)
    still(library / "a/photo.png", 1)
    still(library / "b/photo.png", 2)
    still(library / "spawned.png", 5)
    still(library / "linked.png", 6)
    still("home/show/media/unused.png", 7)
    still("home/show/effects/art/logo.png", 8)
    Path("home/show/media/link.png").symlink_to(library / "linked.png")
    write("home/show/effects/stamp.FS", STAMP % "art/logo.png")
    write(library / "colour/config.ocio", CONFIG)
    write(library / "colour/tables/n.cube", INVERT)
    write(library / "colour/tables/unused.cube", INVERT)
    write(library / "set/parts/the mesh.bin", TRIANGLE)
    write(library / "set/set.gltf", gltf("parts/the%20mesh.bin"))
    templates = {
        "photo": {"clip": {"media": "..\\library\\b\\photo.png"}},
        "flash": {"clip": {"media": str(library / "spawned.png")}, "layer": {"duration": 1}},
        "old": {"clip": {"media": "gone.mov"}},
    }
    write(library / "looks.json", json.dumps({"scrim": 1, "templates": templates}))
    layers = [
        {"clip": {"media": str(library / "a/photo.png")}, "color.input": {"space": "negative"}},
        {"from": {"template": "photo"}},
        {"clip": {"media": "../library/frames/f%03d.png", "offset": 1}},
        {"clip": {"media": str(Path("home/show/media/link.png").resolve().parents[1] / "show/media/link.png")}},
        {"isf.stamp": {}},
        {"text": {"text": "Ab", "font": "DejaVu Serif", "size": 30}},
    ]
    entities = {f"l{at}": {**layer, "layer": {"start": at, "duration": 1}} for at, layer in enumerate(layers)}
    settings = {"templates": {"files": ["../library/looks.json"]}, "color": {"config": "../library/colour/config.ocio"}}
    entities["show"] = {"timeline": {"duration": 8}, **settings}
    entities["set"] = {"prop": {}, "model": {"file": "../library/set/set.gltf"}}
    entities["spawn"] = {"when.frame": {"frame": 6}, "do.spawn": {"template": "flash"}}
    return write_show(entities, name="home/show/tour.scrim")


def test_a_packed_show_plays_the_same_with_the_originals_gone():
    show = scattered_show()
    before, text = render_file(show), Path(show).read_bytes()
    assert len({frame.tobytes() for frame in before}) == 8
    assert "gone.mov is missing" in scrim("pack", show, "-o", "packed").stderr
    assert Path(show).read_bytes() == text
    shutil.rmtree("home")
    Path("packed").rename("venue")
    np.testing.assert_array_equal(render_file("venue/tour.scrim"), before)
    scrim("check", "venue/tour.scrim")
    files = files_in("venue")
    assert "fonts/DejaVuSerif.ttf" in files and not any("unused" in name for name in files)
    assert {"media/link.png", "outside/a/photo.png", "outside/set/parts/the mesh.bin"} <= set(files)
    assert "clip" not in json.loads(Path("venue/tour.scrim").read_text())["entities"]["l1"]

    scrim("pack", "venue/tour.scrim", "-o", "again")
    assert files_in("again") == files


def test_a_bake_and_a_plugin_are_packed(spin):
    show = write_show({"crate": {"prop": {}, "body": {}}, "box": {"solid": {}, "example.spin": {}}})
    scrim("bake", show, "--frames", "0:5")
    assert f"--plugin plugins/{spin.name}" in scrim("pack", show, "-o", "packed", "--plugin", spin).stderr
    assert "warning" not in scrim("check", "packed/a.scrim", "--plugin", f"packed/plugins/{spin.name}").stderr


def test_a_pack_that_cannot_be_whole_leaves_nothing():
    show = write_show({"a": {"clip": {"media": "x.mov"}}, "b": {"clip": {"media": "y.mov"}}})
    said = scrim("pack", show, "-o", "packed", expect=1).stderr
    assert "x.mov" in said and "y.mov" in said

    write("effects/stamp.fs", STAMP % still(Path("elsewhere/logo.png").resolve(), 1))
    assert "elsewhere/logo.png" in scrim("pack", write_show({"a": {"isf.stamp": {}}}), "-o", "packed", expect=1).stderr

    uri = "data:application/octet-stream;base64," + base64.b64encode(TRIANGLE).decode()
    show = write_show({"set": {"prop": {}, "model": {"file": write("set.gltf", gltf(uri) + " " * 9000)}}})
    full = subprocess.run(
        [SCRIM, "pack", show, "-o", "packed"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert full.returncode == 1 and "cannot write a copy of set.gltf" in full.stderr
    assert sorted(path.name for path in Path().iterdir()) == ["a.scrim", "effects", "elsewhere", "set.gltf"]


def test_a_folder_with_something_in_it_is_left_alone():
    write("packed/notes.txt", "mine")
    assert "not an empty folder" in scrim("pack", write_show({}), "-o", "packed", expect=1).stderr
    assert files_in("packed") == ["notes.txt"]
    Path("empty").mkdir()
    scrim("pack", "a.scrim", "-o", "empty/")
    assert files_in("empty") == ["a.scrim"]


def streams_of(path):
    command = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", path]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["streams"]


def test_a_video_becomes_hap_frame_for_frame_with_its_sound():
    sound = np.stack([hiss(44100, seed) for seed in range(3)], axis=1)
    ffmpeg(f"-i {numbered_video('v.mp4', 24, '24000/1001')} -i {write_sound('s.wav', sound, 44100)} -c copy a.mov")
    scrim("transcode", "a.mov")
    picture, heard = streams_of("a.hap.mov")
    assert (picture["codec_tag_string"], picture["r_frame_rate"], heard["sample_rate"]) == (
        "Hap1",
        "24000/1001",
        "44100",
    )
    played = render_file(write_show({"a": {"clip": {"media": "a.hap.mov"}}}, fps=23.976))
    assert frame_numbers(played) == list(range(24))
    assert_same(read_sound("a.hap.mov", 3)[SEAM:43000], sound[SEAM:43000], 1e-4)
    assert "exists already" in scrim("transcode", "a.mov", expect=1).stderr
    assert "would be lost" in scrim("transcode", "a.mov", "-o", "a.mov", expect=1).stderr


def test_transparency_and_a_turn_are_kept_and_the_size_is_made_to_fit():
    write_media("f%02d.png", np.full((2, 10, 18, 4), [200, 100, 0, 128]))
    assert "becomes 20 x 12" in scrim("transcode", "f%02d.png").stderr
    clear = {"wall": {"screen": {"resolution": [64, 64], "background": [0, 0, 0, 0]}}}
    assert_close(
        render_file(write_show({**clear, "a": {"clip": {"media": "f.hap.mov"}}}))[1, 32, 32], [200, 100, 0, 128], 6
    )
    ffmpeg("-f lavfi -i testsrc=s=32x16:d=0.2 -pix_fmt yuv420p flat.mp4")
    ffmpeg("-i flat.mp4 -c copy -metadata:s:v rotate=90 phone.mp4")
    scrim("transcode", "phone.mp4", "-o", "up.mov", "--codec", "hap_q")
    assert [streams_of("up.mov")[0][name] for name in ("codec_tag_string", "width", "height")] == ["HapY", 16, 32]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["a.png"], 1, "is a still"),
        (["none.mp4"], 1, "none.mp4"),
        (["a.png", "--codec", "h264"], 2, "hap_q"),
        (["a.png", "-o", "a.mp4"], 2, ".mov"),
        (["a.scrim", "a.png"], 2, "one show"),
    ],
)
def test_what_cannot_be_transcoded_is_refused(arguments, status, words):
    still("a.png", 1)
    assert words in scrim("transcode", *arguments, expect=status).stderr


def test_check_names_the_clips_that_would_gain_and_transcode_replaces_just_those():
    for name, size in [("big.mp4", "1280x720"), ("big.mkv", "1280x720"), ("swing.mp4", "640x480")]:
        ffmpeg(f"-f lavfi -i color=c=red:s={size}:d=0.12 -preset ultrafast {name}")
    clips = {"a": "big.mp4", "b": "big.mp4", "c": "big.mkv", "d": "swing.mp4", "e": numbered_video("small.mp4", 3)}
    entities = {
        id: {"clip": {"media": media, "end": "pingpong" if id in "de" else "hold"}} for id, media in clips.items()
    }
    show = write_show(entities)
    advice = [line for line in scrim("check", show).stderr.splitlines() if "would gain" in line]
    assert [line.split()[0] for line in advice] == ["big.mp4", "big.mkv", "swing.mp4"] and "backwards" in advice[2]

    scrim("transcode", show)
    saved = json.loads(Path(show).read_text())["entities"]
    assert [saved[id]["clip"]["media"] for id in clips] == [
        "big.hap.mov",
        "big.hap.mov",
        "big-2.hap.mov",
        "swing.hap.mov",
        "small.mp4",
    ]
    assert "gain" not in scrim("check", show).stderr and Path("big.mp4").exists()
