"""No file that a show names, and none that such a file names, can make Scrim open a network address."""

import json
import select
import socket
import struct
from pathlib import Path
from urllib.parse import urlencode

import pytest

from kit import Player, numbered_video, scrim, wait_for, write_show


@pytest.fixture
def host():
    """The only address that these tests name. Nothing may have reached it by the end, over TCP or UDP."""
    with socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        while True:
            calls = socket.create_server(("127.0.0.1", 0))
            try:
                datagrams.bind(calls.getsockname())
                break
            except OSError:
                calls.close()
        with calls:
            yield f"127.0.0.1:{calls.getsockname()[1]}"
            assert select.select([calls, datagrams], [], [], 0)[0] == []


def write(name, content):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def reference_movie(url):
    """A QuickTime file whose track says that its samples are elsewhere."""
    movie = bytearray(Path(numbered_video("whole.mov", 2)).read_bytes())
    entry = movie.rindex(b"dref") + 12
    target = url.encode() + b"\0"
    movie[entry : entry + 12] = struct.pack(">I4sI", 12 + len(target), b"url ", 0) + target
    for name in b"dref", b"dinf", b"minf", b"mdia", b"trak", b"moov":
        at = movie.rindex(name, 0, entry) - 4
        struct.pack_into(">I", movie, at, struct.unpack_from(">I", movie, at)[0] + len(target))
    return bytes(movie)


def listing_files(host):
    """Each kind under its own ending, and under that of a video, as readers go by content."""
    url, port = f"http://{host}/a.ts", host.partition(":")[2]
    kinds = {
        "m3u8": f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:1,\n{url}\n#EXT-X-ENDLIST\n",
        "ffconcat": f"ffconcat version 1.0\nfile '{url}'\n",
        "sdp": f"v=0\no=- 0 0 IN IP4 127.0.0.1\ns=a\nc=IN IP4 127.0.0.1\nt=0 0\nm=video {port} RTP/AVP 33\n",
        "mpd": '<MPD profiles="urn:mpeg:dash:profile:isoff-on-demand:2011" type="static"><Period><AdaptationSet>'
        f'<Representation id="1" mimeType="video/mp4"><BaseURL>{url}</BaseURL></Representation>'
        "</AdaptationSet></Period></MPD>",
        "pls": f"[playlist]\nFile1={url}\n",
        "svg": f'<?xml version="1.0"?><!DOCTYPE svg SYSTEM "{url}">'
        f'<svg width="8" height="8"><image href="{url}"/></svg>',
    }
    return [write(name, text) for ending, text in kinds.items() for name in (f"a.{ending}", f"{ending}.mp4")]


def addresses(host):
    schemes = ["http", "https", "ftp", "tcp", "udp", "rtp", "rtmp", "rtsp", "srt", "concat:http", "async:http"]
    return [f"{scheme}://{host}/a.mp4" for scheme in schemes] + [f"http://{host}/f%04d.png"]


def test_media_that_is_an_address_or_lists_one_is_refused(host):
    paths = addresses(host) + listing_files(host)
    said = scrim("check", write_show({f"m{n}": {"clip": {"media": path}} for n, path in enumerate(paths)}), expect=1)
    assert [path for n, path in enumerate(paths) if f"m{n}/clip/media" not in said.stderr] == []
    assert "its format, hls, is not one that Scrim reads" in said.stderr
    assert "its format, concat, is not one that Scrim reads" in said.stderr
    assert "its format, sdp, is not one that Scrim reads" in said.stderr


def test_a_reference_movie_is_read_only_for_what_it_holds(host):
    path = write_show({"a": {"clip": {"media": write("a.mov", reference_movie(f"http://{host}/whole.mov"))}}})
    held = scrim("render", write_show({"a": {"clip": {"media": "whole.mov"}}}, name="b.scrim"), "-o", "-")
    assert scrim("render", path, "-o", "-").stdout == held.stdout


def test_no_field_that_names_a_file_takes_an_address(host):
    """The schema lists them, so a new one is tried too."""
    schema = json.loads(scrim("schema").stdout)["components"]
    fields = [
        (component, name)
        for component, table in schema.items()
        for name, field in table["fields"].items()
        if field["type"] == "path"
    ]
    assert {("clip", "media"), ("model", "file"), ("fx.lut", "file"), ("color", "config")} <= set(fields)
    url = f"http://{host}/a"
    with Player(write_show({"words": {"text": {"text": "a", "font": f"{url}.ttf"}}}), paused=False) as player:
        for component, name in fields:
            id = "show" if component == "color" else component
            path = f"{url}-{component}.{'obj' if component == 'model' else 'png'}"
            player.patch({id: {component: {name: path}}})
            wait_for(lambda path=path: path in player.log)
        code, reply = player.request("PATCH", "entities", {"show": {"templates": {"files": [f"{url}.json"]}}})
        assert (code, "cannot read" in reply["error"]) == (400, True)
        player.view()


def test_what_a_model_refers_to_is_not_fetched(host):
    url = f"http://{host}/a"
    write("a.mtl", f"newmtl skin\nmap_Kd {url}.png\n")
    write("a.obj", f"mtllib {url}.mtl\nmtllib a.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    write("a.bin", struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0))
    for name, buffer in ("textured.gltf", "a.bin"), ("remote.gltf", f"{url}-far.bin"):
        scene = {
            "asset": {"version": "2.0"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}],
            "images": [{"uri": f"{url}.png"}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": buffer, "byteLength": 36}],
        }
        write(name, json.dumps(scene))
    write(
        "a.fbx",
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXHeaderVersion: 1003\n FBXVersion: 7400\n}\nObjects: {\n"
        ' Geometry: 1, "Geometry::", "Mesh" {\n  Vertices: *9 {\n a: 0,0,0,1,0,0,0,1,0\n }\n'
        "  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
        ' Model: 2, "Model::a", "Mesh" {\n }\n Material: 3, "Material::a", "" {\n }\n'
        f' Texture: 4, "Texture::a", "" {{\n  FileName: "{url}.png"\n  RelativeFilename: "{url}.png"\n }}\n}}\n'
        'Connections: {\n C: "OO",2,0\n C: "OO",1,2\n C: "OO",3,2\n C: "OP",4,3, "DiffuseColor"\n}\n',
    )
    scrim("check", write_show({name: {"model": {"file": name}} for name in ("a.obj", "textured.gltf", "a.fbx")}))
    assert (
        "it needs a-far.bin" in scrim("check", write_show({"a": {"model": {"file": "remote.gltf"}}}), expect=1).stderr
    )


def test_what_a_shader_imports_is_not_fetched(host):
    paths = [f"http://{host}/a.png", *(f"../{name}" for name in listing_files(host)[:4])]
    for n, path in enumerate(paths):
        header = json.dumps({"IMPORTED": {"x": {"PATH": path}}})
        write(f"effects/s{n}.fs", f"/*{header}*/ void main() {{ gl_FragColor = IMG_THIS_PIXEL(x); }}")
    said = scrim("check", write_show({f"a{n}": {f"isf.s{n}": {}} for n in range(len(paths))}), expect=1).stderr
    assert [n for n in range(len(paths)) if f"s{n}.fs" not in said] == []


@pytest.mark.parametrize("source", ["http://HOST/a.cube", "b.cube", "a.ctf", "a.clf"])
def test_what_a_colour_config_refers_to_is_not_fetched(host, source):
    lists = '<ProcessList version="1.7" id="a">{}</ProcessList>'
    write("a.ctf", lists.format(f'<Reference inBitDepth="32f" outBitDepth="32f" path="http://{host}/b.ctf"/>'))
    write("a.clf", f'<!DOCTYPE ProcessList [<!ENTITY far SYSTEM "http://{host}/b.xml">]>' + lists.format("&far;"))
    config = f"""\
ocio_profile_version: 2
search_path: [".", "http://{host}"]
roles: {{default: plain, color_picking: plain}}
displays: {{wall: [!<View> {{name: plain, colorspace: plain}}]}}
colorspaces:
  - !<ColorSpace> {{name: plain}}
  - !<ColorSpace> {{name: far, to_scene_reference: !<FileTransform> {{src: "{source.replace("HOST", host)}"}}}}
"""
    settings = {"config": write("a.ocio", config), "working_space": "far"}
    assert source[-5:] in scrim("check", write_show({"show": {"color": settings}}), expect=1).stderr


def test_the_editor_and_the_commands_look_at_no_address(host):
    paths = addresses(host) + listing_files(host)
    with Player(write_show({})) as player:
        for path in paths:
            for route in "thumbnail", "peaks":
                assert player.request("GET", f"editor/{route}?{urlencode({'path': path})}")[0] >= 400, (route, path)
            assert set(player.request("GET", f"editor/facts?{urlencode({'path': path})}")[1]) <= {"error", "problem"}, (
                path
            )
        assert "m3u8.mp4" in json.dumps(player.get("editor/files"))
    for path in f"http://{host}/a.mp4", "m3u8.mp4":
        scrim("new", "new.scrim", path, expect=1)
        scrim("transcode", path, "-o", "out.mov", expect=1)
        scrim("pack", write_show({"a": {"clip": {"media": path}}}), "-o", "packed", expect=1)
    scrim("render", write_show({"a": {"solid": {}}}), "--frames", "0:1", "-o", f"http://{host}/a.mp4", expect=1)
