"""What the editor does to many layers at once: cues, fades, trims and keys, and what new layers take from the show."""

from playwright.sync_api import expect

from kit import ffmpeg, numbered_video, wait_for
from timeline_kit import Timeline


def solid(start, duration=100, track=0):
    return {"solid": {}, "layer": {"start": start, "duration": duration, "track": track}}


def answer(opened, **texts):
    dialog = opened.page.get_by_role("dialog")
    for label, text in texts.items():
        dialog.get_by_label(label.replace("_", " "), exact=True).fill(text)
    opened.press("Enter")


def select_all(opened, first):
    line = Timeline(opened)
    line.click(line.layer(first))
    opened.press("Control+a")
    return line


def cues(opened):
    found = (each["cue"] for each in opened.show().values() if "cue" in each)
    return sorted((cue["frame"], cue["number"], cue["label"]) for cue in found)


def breaks(opened):
    return sorted(
        (each["break"]["frame"], each["break"].get("fade")) for each in opened.show().values() if "break" in each
    )


def in_bin(opened, name):
    return opened.panel("Media").get_by_role("option", name=name, exact=True)


def test_a_row_of_layers_becomes_cues_and_another_is_inserted_later(editor):
    numbered_video("new.mp4", 30)
    opened = editor({"a": solid(0), "b": solid(100), "over b": solid(100, 50, 1), "c": solid(200)})
    bare = opened.show()
    select_all(opened, "a")
    opened.press("q")
    answer(opened, Fade="1s", First_number="11")
    wait_for(lambda: cues(opened) == [(0, "11", "a"), (100, "12", "b"), (200, "13", "c")])
    assert breaks(opened) == [(100, 25), (200, 25), (300, 25)]
    cued = opened.show()

    opened.await_no_dialog()
    opened.player.post("seek/200")
    expect(opened.page.get_by_role("banner").get_by_role("textbox")).to_have_value("00:00:08:00")
    in_bin(opened, "new.mp4").click(button="right")
    opened.choose("Insert at the playhead, as cues…")
    expect(opened.page.get_by_role("dialog").get_by_label("Number")).to_have_value("12.1")
    answer(opened, Number="13")
    expect(opened.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("13")
    answer(opened, Number="12.5")
    wait_for(lambda: cues(opened)[2:] == [(200, "12.5", "new"), (230, "13", "c")])
    assert breaks(opened) == [(100, 25), (200, None), (230, 25), (330, 25)]
    assert [opened.show()[id]["layer"]["start"] for id in ("b", "new", "c")] == [100, 200, 230]

    opened.await_no_dialog()
    for earlier in cued, bare:
        opened.press("Control+z")
        wait_for(lambda earlier=earlier: opened.show() == earlier)


def test_several_layers_are_faded_with_their_sound_and_trimmed_together(editor):
    ffmpeg("-f lavfi -i sine=d=4 hum.wav")
    hum = {"clip": {"media": "hum.wav"}, "layer": {"start": 300}, "sound": {"gain": 0.5}}
    opened = editor({"a": solid(0), "b": solid(150, 60), "hum": hum})
    Timeline(opened).layer("hum")
    line = select_all(opened, "a")
    opened.press("d")
    answer(opened, In="50", Out="20")
    expect(opened.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("b is shorter")
    answer(opened, In="10")
    wait_for(lambda: opened.show()["b"].get("keys") == {"blend/opacity": [[0, 0], [10, 1], [40, 1], [60, 0]]})
    assert opened.show()["hum"]["keys"] == {"sound/gain": [[0, 0], [10, 0.5], [80, 0.5], [100, 0]]}

    faded = opened.show()
    line.drag_by(line.layer("a", side="end"), -80)
    wait_for(lambda: [opened.show()[id]["layer"].get("duration") for id in ("a", "b", "hum")] == [41, 1, 41])
    opened.press("Control+z")
    wait_for(lambda: opened.show() == faded)


def test_keys_are_pasted_at_the_playhead_or_into_each_of_several_layers(editor):
    fade = [[10, 0, "ease_in"], [60, 1]]
    opened = editor({"a": solid(0) | {"keys": {"blend/opacity": fade}}, "b": solid(150), "c": solid(300)})
    line = Timeline(opened)
    line.click(line.layer("a"))
    line.click(line.point("key", "a/blend/opacity", 10))
    line.click(line.point("key", "a/blend/opacity", 60), "Shift")
    opened.press("Control+x")
    wait_for(lambda: not opened.show()["a"].get("keys"))
    line.click(line.layer("b"))
    line.click(line.layer("c"), "Shift")
    opened.press("Control+v")
    wait_for(lambda: [opened.show()[id].get("keys") for id in "bc"] == [{"blend/opacity": fade}] * 2)
    line.click(line.layer("a"))
    opened.press("Control+v")
    wait_for(lambda: opened.show()["a"].get("keys") == {"blend/opacity": [[0, 0, "ease_in"], [50, 1]]})


def test_a_first_video_gives_a_new_show_its_rate_and_goes_to_its_thrown_routing(editor):
    numbered_video("first.mp4", 10, 25)
    numbered_video("second.mp4", 10, 50)
    thrown = {"eye": {"camera": {}}, "map": {"routing": {"kind": "parallel", "camera": "eye", "screens": ["wall"]}}}
    opened = editor({"show": {"timeline": {"fps": 30}}, **thrown})
    for name in "first", "second":
        in_bin(opened, f"{name}.mp4").dblclick()
        assert wait_for(lambda name=name: opened.show().get(name))["route"] == {"to": "map"}
        assert opened.show()["show"]["timeline"]["fps"] == 25
