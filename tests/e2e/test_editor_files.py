"""The routes that the editor's Media panel stands on: uploads, listings, facts, thumbnails and peaks."""

import contextlib
import http.client
import json
import os
import resource
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import pytest

from kit import (
    Player,
    assert_close,
    decode_png,
    ffmpeg,
    frame_numbers,
    numbered_video,
    render_file,
    scrim,
    wait_for,
    write_media,
    write_show,
)

RED = np.full((1, 8, 8, 4), (255, 0, 0, 255))


def play(entities=None, **more):
    """The show is in the folder `show`, so that there is an outside."""
    Path("show").mkdir(exist_ok=True)
    return Player(write_show(entities or {}, name="show/a.scrim"), **more)


def ask(player, route, **query):
    return player.request("GET", f"editor/{route}?{urlencode(query)}")


def upload(player, name, content, **query):
    return player.request("POST", f"editor/upload?{urlencode({'name': name, **query})}", content)


def listed(player, route="files", **query):
    return {file["path"]: file for file in ask(player, route, **query)[1]["files"]}


def tree():
    return {str(path) for path in Path().rglob("*") if not path.name.startswith(("a.scrim", ".scrim-"))}


def thumbnail(player, path, at=0):
    code, content = ask(player, "thumbnail", path=path, at=at)
    assert code == 200, content
    return decode_png(ffmpeg("-i pipe: -f image2pipe -c:v png pipe:", content))


def begin_upload(player, name, length):
    line = socket.create_connection((player.host, player.port))
    head = f"POST /api/editor/upload?name={name} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
    line.sendall(head.encode() + bytes(5000))
    return line


def test_an_upload_goes_where_its_kind_is_looked_for_and_any_name_works():
    places = {
        "Act 1/Intro.MOV": "media/Act 1/Intro.MOV",
        "media/b.wav": "media/b.wav",
        "<b> 100% 'é' 🎭?#&+.png": "media/<b> 100% 'é' 🎭?#&+.png",
        ".hidden\\new\nline.png": "media/_hidden_new_line.png",
        "x" + "é" * 300 + ".png": "media/x" + "é" * 99 + ".png",
        "set.glb": "models/set.glb",
        "warm.cube": "colour/warm.cube",
        "pack/glow.fs": "effects/glow.fs",
        "pack/Face.ttf": "fonts/Face.ttf",
        "titles.json": "templates/titles.json",
    }
    with play() as player:
        for name, path in places.items():
            assert upload(player, name, name.encode()) == (200, {"path": path, "reused": False})
            assert Path("show", path).read_bytes() == name.encode()
        assert set(listed(player)) == set(places.values())


def test_an_upload_of_any_size_never_replaces_a_file_and_the_same_content_is_reused():
    large = os.urandom(1 << 20) * 40
    with play() as player:
        assert upload(player, "a.mov", large)[1] == {"path": "media/a.mov", "reused": False}
        assert upload(player, "a.mov", large[:-1] + bytes([large[-1] ^ 1]))[1]["path"] == "media/a-2.mov"
        assert upload(player, "a.mov", large)[1] == {"path": "media/a.mov", "reused": True}
        assert upload(player, "a.mov", b"other", exact="")[0] == 409
        assert Path("show/media/a.mov").read_bytes() == large

        with ThreadPoolExecutor(6) as pool:
            paths = list(pool.map(lambda n: upload(player, "b.mov", bytes([n]))[1]["path"], range(6)))
        assert [Path("show", path).read_bytes() for path in paths] == [bytes([n]) for n in range(6)]
        assert len(os.listdir("show/media")) == 8


def test_no_upload_leaves_the_folder_or_plants_code_or_the_shows_own_files():
    Path("outside").mkdir()
    with play() as player:
        Path("show/media").mkdir()
        Path("show/models").symlink_to("../outside")
        Path("show/media/out").symlink_to("../../outside")
        Path("show/media/trap.png").symlink_to("../../outside/trap.png")
        before = tree()
        leaving = ["../a.png", "a/../../../a.png", str(Path("outside/a.png").resolve()), "a.obj", "out/new/a.png"]
        for name in leaving:
            code, reply = upload(player, name, b"x")
            assert code == 400 and "out of the show's folder" in reply["error"], name
        own = ["a.scrim", "a.scrim.journal", "a.scrim.lock", "a.scrim.position", "a.scrim.backups/1.scrim"]
        for name in [*own, "plugin.so", "a.png.py", "page.html", "png", "..", "a.png/"]:
            code, reply = upload(player, name, b"x")
            assert code == 400 and "by its name" in reply["error"], name
        assert upload(player, "", b"x")[0] == 400
        assert upload(player, "a.png", b"") == (400, {"error": "it is empty"})
        assert tree() == before

        assert upload(player, "trap.png", b"x")[1]["path"] == "media/trap-2.png"
        assert not os.listdir("outside")


def test_an_upload_that_breaks_off_or_does_not_fit_leaves_nothing():
    with play(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))) as player:
        with begin_upload(player, "new/a.mov", 100_000):
            wait_for(lambda: tree() != {"show"})
            assert not listed(player)
        wait_for(lambda: tree() == {"show"})

        code, reply = upload(player, "a.mov", bytes(2 << 20))
        assert (code, reply["error"]) == (507, "cannot write media/a.mov: File too large")
        code, reply = ask(player, "upload-plan", name="a.mov", bytes=1 << 60)
        assert code == 507 and "can spare" in reply["error"]
        assert ask(player, "upload-plan", name="a.mov", bytes=10) == (200, {"path": "media/a.mov"})
        assert tree() == {"show"}


def test_the_next_upload_clears_away_what_a_crash_left():
    with play() as player, begin_upload(player, "a.mov", 100_000):
        (draft,) = wait_for(lambda: tree() - {"show"})
        player.kill()
    os.utime(draft, (0, 0))
    with play() as player:
        upload(player, "a.mov", b"x")
        assert tree() == {"show", "show/media", "show/media/a.mov"}


def test_the_listing_has_sequences_as_one_and_nothing_hidden_or_outside():
    names = [f"shot/f{n:04}.png" for n in range(5, 17)] + [f"slide{n}.png" for n in range(1, 13)]
    names += [f"IMG_{n:04}.jpg" for n in range(0, 120, 10)]
    for name in [*names, ".git/a.png", "a.scrim.backups/a.png", "notes.txt", "../outside/secret.png"]:
        Path("show", name).parent.mkdir(parents=True, exist_ok=True)
        Path("show", name).write_text("abc")
    for link, target in {"out": "../outside", "out.png": "../outside/secret.png", "in.png": "slide1.png"}.items():
        Path("show", link).symlink_to(target)
    Path("show/loop").symlink_to(".")
    os.mkfifo("show/pipe.mov")
    with play() as player:
        files = listed(player)
        assert set(files) == {"shot/f%04d.png", "in.png", *names[12:]}
        assert (files["shot/f%04d.png"]["kind"], files["shot/f%04d.png"]["bytes"]) == ("sequence", 36)
        assert set(listed(player, apart="")) == {"in.png", *names}


def test_files_outside_are_shown_only_while_the_show_names_them():
    write_media("out.png", RED)
    with play() as player:
        Path("show/link.png").symlink_to("../out.png")
        Path("show/f1.png").symlink_to("../out.png")
        Path("show/up").symlink_to("..")
        for path in ["../out.png", str(Path("out.png").resolve()), "link.png", "up/out.png", "f%d.png"]:
            assert [ask(player, route, path=path)[0] for route in ("facts", "thumbnail", "peaks")] == [403] * 3
            player.patch({"a": {"clip": {"media": path}}})
            assert_close(thumbnail(player, path), RED[0], 4)
            player.patch({"a": None})
            assert ask(player, "thumbnail", path=path)[0] == 403
        assert ask(player, "facts", path="../none.png")[0] == 403
        assert ask(player, "facts", path="none.png") == (404, {"error": "none.png is missing"})


def test_facts_describe_each_kind_or_say_why_it_is_unreadable():
    with play() as player:
        numbered_video("mute.mp4", 60, "30000/1001")
        ffmpeg("-i mute.mp4 -f lavfi -i sine=d=2:r=48000 -ac 2 -c:v copy -c:a pcm_s16le show/a.mov")
        write_media("show/f%03d.png", np.zeros((3, 4, 8, 4)))
        Path("show/bad.mov").write_text("not a film")
        Path("show/a.cube").write_text("LUT_3D_SIZE 2\n" + "0 0 0\n" * 8)
        Path("show/a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")

        def facts(path):
            return ask(player, "facts", path=path)[1]

        assert facts("a.mov") == {
            **{"kind": "video", "codec": "h264", "width": 64, "height": 64, "alpha": False, "variable": False},
            **{"frames": 60, "rate": pytest.approx(30000 / 1001), "seconds": pytest.approx(2.002)},
            "sound": {"channels": 2, "rate": 48000, "seconds": 2},
        }
        sequence = {"kind": "sequence", "codec": "png", "width": 8, "height": 4, "alpha": True, "frames": 3}
        assert facts("f%03d.png") == sequence
        write_media("show/solid%d.png", RED)
        assert facts("solid%d.png")["alpha"] is False
        Path("show/level.dat").write_text("a plugin's")
        assert facts("level.dat") == {}
        assert facts("a.cube") == {"dimensions": 3, "points": 2}
        assert facts("a.obj") == {"triangles": 1, "uvs": False, "metres": [1, 1, 0]}
        assert list(facts("bad.mov")) == ["problem"]
        assert ask(player, "thumbnail", path="bad.mov") == (422, {"error": f"bad.mov: {facts('bad.mov')['problem']}"})


def test_a_thumbnail_is_the_frame_at_that_time_upright_and_with_its_alpha():
    with play() as player:
        numbered_video("show/a.mp4", 40, 30)
        numbered_video("show/hap.mov", 4, arguments="-c:v hap")
        numbered_video("show/f%03d.png", 5, arguments="")
        times = [
            ("a.mp4", 0),
            ("a.mp4", 0.03333),
            ("a.mp4", 0.99),
            ("a.mp4", 99),
            ("hap.mov", 0.08),
            ("f%03d.png", 0.12),
        ]
        assert frame_numbers([thumbnail(player, *each) for each in times]) == [0, 1, 29, 39, 2, 3]

        write_media("wide.mp4", np.full((1, 216, 432, 4), 255), arguments="-pix_fmt yuv420p")
        ffmpeg("-i wide.mp4 -c copy -metadata:s:v rotate=90 show/tall.mp4")
        assert thumbnail(player, "tall.mp4").shape == (108, 54, 4)
        write_media("show/glass.png", np.full((1, 8, 8, 4), (0, 255, 0, 128)))
        assert_close(thumbnail(player, "glass.png"), (0, 255, 0, 128))
        for at in ["-1", "soon", "1e99"]:
            assert ask(player, "thumbnail", path="a.mp4", at=at)[0] == 400


def test_an_answer_has_a_validator_that_holds_until_the_file_changes():
    with play() as player, contextlib.closing(http.client.HTTPConnection(player.host, player.port)) as connection:

        def fetch(tag):
            connection.request("GET", "/api/editor/thumbnail?path=a.png", headers={"If-None-Match": tag})
            reply = connection.getresponse()
            reply.read()
            return reply.status, reply.getheader("ETag")

        write_media("show/a.png", RED)
        _, tag = fetch("")
        assert fetch(tag) == (304, tag)
        Path(write_media("b.png", np.full((1, 8, 8, 4), 255))).replace("show/a.png")
        assert fetch(tag)[0] == 200
        assert_close(thumbnail(player, "a.png"), 255)


def test_peaks_are_the_loudest_sample_of_any_channel_in_each_hundredth_of_a_second():
    with play() as player:
        ffmpeg("-f lavfi -i \"aevalsrc='0.25*lt(t,1)|-0.8*gte(t,31)':s=8000:d=32\" show/a.wav")
        assert list(ask(player, "peaks", path="a.wav")[1]) == [64] * 100 + [0] * 2900
        assert list(ask(player, "peaks", path="a.wav", part=1)[1]) == [0] * 100 + [204] * 100 + [0] * 2800
        assert ask(player, "thumbnail", path="a.wav") == (422, {"error": "a.wav: it has no picture"})
        write_media("show/a.png", RED)
        assert ask(player, "peaks", path="a.png") == (422, {"error": "a.png: it has no sound"})


def test_relink_changes_every_field_that_names_a_file_in_one_undo_step():
    Path("show").mkdir()
    Path("show/t.json").write_text(json.dumps({"scrim": 1, "templates": {"T": {"clip": {"media": "old.png"}}}}))
    write_media("show/new.png", RED)
    entities = {
        "show": {"templates": {"files": ["t.json"]}},
        "own": {"clip": {"media": "old.png"}, "chain": {"nodes": ["fx"]}, "layer": {"label": "old.png"}},
        "fx": {"fx.image": {"media": "old.png"}},
        "heir": {"from": {"template": "T"}},
    }
    with play(entities) as player:
        before, named = player.get("entities?set"), listed(player, "named-files")
        assert (sorted(named["old.png"]["users"]), named["old.png"]["version"]) == (["fx", "heir", "own"], "")
        assert named["t.json"]["version"]
        for paths, cause in [({"no.png": "a"}, "no.png"), ({"old.png": 3}, "as text"), ({}, "paths")]:
            code, reply = player.request("POST", "edit/relink", {"paths": paths})
            assert code == 400 and cause in reply["error"]

        player.post("edit/relink", {"paths": {"old.png": "new.png"}})
        assert set(listed(player, "named-files")) == {"new.png", "t.json"}
        assert player.get("entities")["own"]["layer"]["label"] == "old.png"
        wait_for(lambda: tuple(player.view()[32, 32]) == (255, 0, 0, 255))
        player.post("undo")
        assert player.get("entities?set") == before


def test_an_uploaded_font_is_used_at_once_and_by_check_and_render(monkeypatch):
    def font_file(family):
        return subprocess.check_output(["fc-match", "-f", "%{file}", family], text=True)

    serif = Path(font_file("DejaVu Serif")).read_bytes()
    Path("system").mkdir()
    shutil.copy(font_file("DejaVu Sans"), "system")
    here = Path.cwd()
    Path("fonts.conf").write_text(f"<fontconfig><dir>{here}/system</dir><cachedir>{here}/cache</cachedir></fontconfig>")
    title = {"title": {"text": {"text": "Il", "font": "DejaVu Serif", "size": 48}, "layer": {"duration": 1}}}
    wanted = render_file(write_show(title))[0]
    monkeypatch.setenv("FONTCONFIG_FILE", str(here / "fonts.conf"))

    with play(title) as player:
        wait_for(lambda: player.view()[..., 0].any())
        assert "is not installed" in scrim("check", "a.scrim").stderr
        path = upload(player, "Serif.ttf", serif)[1]["path"]
        assert ask(player, "facts", path=path)[1] == {"family": "DejaVu Serif"}
        assert "DejaVu Serif" in player.get("editor/fonts")
        wait_for(lambda: np.array_equal(player.view(), wanted))
        player.post("save")
    assert "is not installed" not in scrim("check", "show/a.scrim").stderr
    assert np.array_equal(render_file("show/a.scrim")[0], wanted)
