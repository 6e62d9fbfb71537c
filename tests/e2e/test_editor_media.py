"""The editor's Media panel: importing, the bin, relinking and the palette of layers."""

import json
import os
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from editor_kit import centre, drop_from_desktop
from kit import ffmpeg, numbered_video, wait_for, write_media
from timeline_kit import Timeline

GLOW = '/*{"DESCRIPTION": "Glows.", "INPUTS": []}*/ void main() { gl_FragColor = vec4(1.0); }'


def still(name, color=(255, 0, 0, 255)):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return write_media(str(name), np.full((1, 18, 32, 4), color))


def row(page, name, within=None):
    return (within or page.panel("Media")).get_by_role("option", name=name, exact=True)


def import_files(page, *paths, within=None):
    with page.page.expect_file_chooser() as chooser:
        page.button("Import", within).click()
    chooser.value.set_files(paths)


def clips(page):
    return {id: each["clip"]["media"] for id, each in page.show().items() if "clip" in each}


def test_imported_files_are_described_and_added_in_a_row_from_the_keyboard(editor, tmp_path_factory):
    desk = tmp_path_factory.mktemp("desk")
    odd = "<b>a 'é' #1%.mp4"
    numbered_video(str(desk / odd), 50)
    ffmpeg(f"-f lavfi -i sine=d=3:r=48000 -ac 2 {desk}/hum.wav")
    (desk / "plugin.so").write_text("code")
    (desk / "bad.mov").write_text("not a film")
    page = editor()
    expect(page.panel("Media")).to_contain_text("No media yet")

    import_files(page, *sorted(desk.iterdir()))
    expect(page.page.get_by_role("log")).to_contain_text("plugin.so was not imported: by its name")
    expect(row(page, f"media/{odd}")).to_contain_text(f"{odd} h264 · 64×64 · 25 fps2 s")
    expect(row(page, f"media/{odd}").locator("canvas")).to_be_visible()
    expect(row(page, "media/hum.wav")).to_contain_text("pcm_s16le · 48 kHz3 s · stereo · 576 kB")
    expect(row(page, "media/bad.mov")).to_contain_text("Unreadable: ")

    row(page, "media/bad.mov").click()
    page.press("Shift+M")
    expect(page.page.get_by_role("searchbox", name="Search media")).to_be_focused()
    page.page.keyboard.type("mp4 video")
    expect(page.panel("Media").get_by_role("option")).to_have_count(1)
    page.press("Enter")
    expect(row(page, f"media/{odd}")).to_contain_text("1×")
    assert clips(page) == {odd[:-4]: f"media/{odd}"}

    page.page.get_by_role("searchbox", name="Search media").fill("")
    row(page, f"media/{odd}").click()
    row(page, "media/hum.wav").click(modifiers=["Control"])
    page.press("Enter")
    wait_for(lambda: page.show().get("hum", {}).get("layer", {}).get("start") == 50)


def test_a_dropped_sequence_is_one_file_and_a_new_version_gets_a_folder_of_its_own(editor, tmp_path_factory):
    shot = tmp_path_factory.mktemp("desk") / "shot"
    shot.mkdir()
    numbered_video(str(shot / "f%04d.bmp"), 12, arguments="")
    page = editor()
    elsewhere = centre(page.panel("Preview"))

    def drop(path):
        drop_from_desktop(page, elsewhere, shot)
        page.await_notice(f"Imported {path}")
        expect(row(page, path)).to_contain_text("bmp · 64×64 · 12 frames")
        page.button("Dismiss").evaluate_all("(all) => all.forEach((each) => each.click())")

    drop("media/shot/f%04d.bmp")
    drop("media/shot/f%04d.bmp")
    (shot / "f0007.bmp").write_bytes((shot / "f0001.bmp").read_bytes())
    drop("media/shot-2/f%04d.bmp")
    assert [len(os.listdir(f"media/{name}")) for name in os.listdir("media")] == [12, 12]
    assert not clips(page)

    row(page, "media/shot/f%04d.bmp").click(button="right")
    page.choose("List numbered stills as sequences")
    expect(row(page, "media/shot/f0001.bmp")).to_be_visible()

    page.tab("Show")
    drop_from_desktop(page, elsewhere, shot / "f0001.bmp")
    expect(page.page.get_by_role("log")).to_contain_text("Nothing can be imported in Show mode")


def test_a_cancelled_import_leaves_nothing(editor, tmp_path_factory):
    film = tmp_path_factory.mktemp("desk") / "long.mov"
    film.write_bytes(bytes(20 << 20))
    page = editor()
    session = page.context.new_cdp_session(page.page)
    session.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 50_000}
    session.send("Network.emulateNetworkConditions", slow)
    import_files(page, film)
    bar = page.page.get_by_role("progressbar", name="Importing long.mov")
    wait_for(lambda: bar.evaluate("(bar) => bar.value") > 0 and list(Path().glob(".upload-*")))
    page.button("Cancel importing long.mov").click()
    expect(bar).to_be_hidden()
    wait_for(lambda: not list(Path().glob(".upload-*")))
    assert not Path("media").exists()


def test_relinking_one_file_offers_the_others_and_is_one_undo_step(editor):
    for name in ["found/first.png", "found/b.png", "other/b.png", "deep/er/C.PNG", "found/d.png"]:
        still(name)
    page = editor(
        {
            **{name: {"clip": {"media": f"/gone/{name}.png"}} for name in "abcde"},
            "again": {"clip": {"media": "/gone/a.png"}},
        }
    )
    before = page.show()
    expect(page.panel("Media")).to_contain_text("5 files are missing")
    row(page, "/gone/a.png").dblclick()
    row(page, "found/first.png", page.page.get_by_role("dialog", name="Replace a.png")).dblclick()
    page.page.get_by_role("checkbox", name="/gone/d.png").uncheck()
    page.button("Relink 2 files").click()
    expect(page.panel("Media")).to_contain_text("2 files are missing")
    assert clips(page) == {
        **{"a": "found/first.png", "again": "found/first.png", "b": "found/b.png", "c": "deep/er/C.PNG"},
        **{"d": "/gone/d.png", "e": "/gone/e.png"},
    }
    page.press("Control+z")
    wait_for(lambda: page.show() == before)


def test_a_missing_file_that_is_nowhere_is_replaced_by_importing_one(editor, tmp_path_factory):
    page = editor({"a": {"clip": {"media": "gone.png"}}})
    page.button("Relink").click()
    import_files(page, still(tmp_path_factory.mktemp("desk") / "new.png"), within=page.page.get_by_role("dialog"))
    wait_for(lambda: clips(page) == {"a": "media/new.png"})
    wait_for(lambda: tuple(page.player.view()[90, 160]) == (255, 0, 0, 255))
    expect(page.panel("Media")).not_to_contain_text("missing")

    def red_of_thumbnail():
        canvas = row(page, "media/new.png").locator("canvas")
        return canvas.evaluate("(canvas) => canvas.getContext('2d').getImageData(0, 0, 1, 1).data[0]")

    assert red_of_thumbnail() > 250
    Path(still("blue.png", (0, 0, 255, 255))).replace("media/new.png")
    wait_for(lambda: red_of_thumbnail() < 5)


def test_a_long_bin_asks_for_two_things_at_once_and_only_of_rows_in_view(editor):
    picture = Path(still("media/a.png")).read_bytes()
    for number in range(500):
        Path(f"media/{number} b.png").write_bytes(picture)
    page = editor()
    row(page, "media/0 b.png").click()
    page.press("End")
    expect(row(page, "media/a.png").locator("canvas")).to_be_visible()
    asked = page.page.evaluate(
        """performance.getEntriesByType("resource").filter(({name}) => /editor.(facts|thumbnail)/.test(name))
           .map(({startTime, responseEnd}) => [startTime, responseEnd])"""
    )
    assert 2 <= len(asked) < 100
    assert max(sum(start <= moment < end for start, end in asked) for moment, _ in asked) <= 2


def test_the_palette_has_every_source_and_the_shaders_and_templates_that_are_imported(editor, tmp_path_factory):
    desk = tmp_path_factory.mktemp("desk")
    (desk / "glow.fs").write_text(GLOW)
    templates = {"Red": {"solid": {"color": "#ff0000"}}, "Lamp": {"light": {}}}
    (desk / "looks.json").write_text(json.dumps({"scrim": 1, "templates": templates}))
    page = editor()
    import_files(page, *desk.iterdir())
    wait_for(lambda: page.show()["show"].get("templates") == {"files": ["templates/looks.json"]})

    page.tab("Layers")
    search = page.page.get_by_role("searchbox", name="Search layers")
    for name in ["Glow (shader)", "Muncher", "Move", "Red (template)"]:
        search.fill(name)
        expect(row(page, name)).to_be_visible()
    search.fill("Lamp")
    expect(page.panel("Media")).to_contain_text("Nothing matches")

    search.fill("text")
    page.press("Enter")
    wait_for(lambda: page.player.view()[..., 1].max() == 255)
    search.fill("red")
    row(page, "Red (template)").dblclick()
    wait_for(lambda: (page.player.view() == (255, 0, 0, 255)).all())
    assert page.show()["Red"]["from"] == {"template": "Red"}


def test_files_and_kinds_of_layer_are_dragged_onto_the_timeline(editor):
    numbered_video("film.mp4", 50)
    page = editor({"base": {"solid": {}, "layer": {"duration": 200}}})
    line = Timeline(page)
    page.drag(centre(row(page, "film.mp4")), line.at(100, 1))
    wait_for(lambda: clips(page) == {"film": "film.mp4"})
    page.tab("Layers")
    page.drag(centre(row(page, "Text")), line.at(30, 1))
    text = wait_for(lambda: page.show().get("text"))
    assert (text["text"], text["layer"]["track"]) == ({"text": "Title"}, 1)
    assert abs(text["layer"]["start"] - 30) <= 1


def test_litter_and_materials_are_passed_over_in_silence(editor, tmp_path_factory):
    desk = tmp_path_factory.mktemp("desk")
    (desk / "hall.obj").write_text("mtllib hall.mtl\nv 0 0 0\nv 36 0 0\nv 0 14 0\nf 1 2 3\n")
    for name in ["hall.mtl", "Thumbs.db", "._hall.obj"]:
        (desk / name).write_text("litter")
    page = editor()
    import_files(page, *desk.iterdir())
    page.await_notice("Imported models/hall.obj")
    assert "not imported" not in page.page.inner_text("body")
    expect(row(page, "models/hall.obj")).to_contain_text("36 × 14 × 0 m · no UVs")


def test_a_script_becomes_surtitles_that_wait_for_go_and_subtitles_keep_their_times(editor, tmp_path_factory):
    desk = tmp_path_factory.mktemp("desk")
    (desk / "act.txt").write_bytes("Qui va là?\r\n \r\n-\r\n\r\nStand,\r\nand unfold.\r\n".encode("cp1252"))
    (desk / "film.srt").write_text("1\n00:00:01,000 --> 00:00:02,480\n<i>Nay</i>, 1 < 2\n", "utf-16")
    (desk / "none.vtt").write_text("WEBVTT\n")
    page = editor()
    before = page.show()
    import_files(page, desk / "none.vtt")
    expect(page.page.get_by_text("none.vtt has no titles in it")).to_be_visible()
    import_files(page, desk / "film.srt")
    title = wait_for(lambda: page.show().get("film 1"))
    assert (title["text"]["text"], title["layer"]["start"], title["layer"]["duration"]) == ("Nay, 1 < 2", 25, 37)
    page.press("Control+z")
    wait_for(lambda: page.show() == before)

    import_files(page, desk / "act.txt")
    wait_for(lambda: page.player.view()[150:, :, :3].any())
    texts = {id: each["text"]["text"] for id, each in page.show().items() if "text" in each}
    assert texts == {"act 1": "Qui va là?", "act 3": "Stand,\nand unfold."}
    page.player.post("cue/S2")
    wait_for(lambda: page.player.where("act") == ("parked", 49))
    assert not page.player.view()[..., :3].any()
    page.player.post("go?timeline=act")
    wait_for(lambda: page.player.view()[150:, :, :3].any())


def test_untidy_subtitles_lose_no_title_and_mistyped_times_are_refused(editor, tmp_path_factory):
    desk = tmp_path_factory.mktemp("desk")
    untidy = (
        "1\n0:00:01,0 --> 0:00:02,0\nOne\n2\n0:00:03 --> 0:00:04\nA --> B\n\n1984\n\n3\n0:00:05,2 --> 0:00:06,0\n7\n"
    )
    (desk / "a.srt").write_text(untidy)
    (desk / "bad.srt").write_text(untidy + "\n4\n00:00:07:000 --> 00:00:08:000\nFour\n")
    (desk / "b.vtt").write_text("WEBVTT\n\n00:08.000 --> 00:09.000 line:0\n<v A>Tom &amp; <00:08.500>Jo\n\nNOTE no\n")
    page = editor()

    def titles():
        return {each["layer"]["start"]: each["text"]["text"] for each in page.show().values() if "text" in each}

    import_files(page, desk / "bad.srt")
    page.await_notice('bad.srt, line 15: "00:00:07:000 --> 00:00:08:000" must be a start and a later end')
    import_files(page, desk / "a.srt")
    assert wait_for(titles) == {25: "One", 75: "A --> B\n1984", 130: "7"}
    import_files(page, desk / "b.vtt")
    assert wait_for(lambda: titles().get(200)) == "Tom & Jo"


def test_dropped_files_go_in_the_order_of_their_names_whatever_their_kinds(editor, tmp_path_factory):
    desk = tmp_path_factory.mktemp("desk")
    page = editor()
    files = [still(desk / name) for name in ["Q10.png", "Q3.png", "Q2.bmp", "Q1.png"]]
    drop_from_desktop(page, Timeline(page).at(0, 0), *files)
    wait_for(lambda: len(clips(page)) == 4)
    shown = page.show()
    assert sorted(clips(page), key=lambda id: shown[id]["layer"]["start"]) == ["Q1", "Q2", "Q3", "Q10"]
