"""Show mode and the list of problems, in a browser."""

import signal

import pytest
from playwright.sync_api import expect

from equipment import let_frames_pass, send_osc
from kit import numbered_video, wait_for

FAR = 100_000
NIGHT = {
    "show": {"timeline": {"fps": 25, "guard": 0}},
    "bed": {"solid": {"color": "#0000ff"}, "layer": {"duration": 4 * FAR, "label": "Sea"}},
    "flash": {"solid": {"color": "#ff0000"}, "layer": {"start": 5, "duration": FAR, "track": 1}},
    "q1": {"cue": {"number": "1", "frame": 5, "label": "<b>Storm</b>"}, "break": {"frame": 5}},
    "hold": {"break": {"frame": FAR}},
    "q2": {"cue": {"number": "2", "frame": 2 * FAR, "label": "Dawn"}},
    "q3": {"cue": {"number": "3", "frame": 3 * FAR}, "break": {"frame": 3 * FAR}},
    "titles": {"timeline": {"duration": FAR, "guard": 0}},
    "t1": {"cue": {"number": "T1", "frame": 5, "timeline": "titles"}, "break": {"frame": 5, "timeline": "titles"}},
}


def await_meaning(ed, text):
    expect(ed.button("GO")).to_have_accessible_description(text)


def standby(player):
    coming = player.get("status")["next_cue"]
    return coming["number"] if coming and coming["standby"] else None


def test_an_operator_runs_a_night_from_the_keyboard(editor):
    ed = editor(NIGHT, "show")
    player = ed.player
    await_meaning(ed, "Play on")
    ed.press("Space")
    await_meaning(ed, "1 <b>Storm</b>")
    expect(ed.panel("Next").get_by_label("Countdown")).to_have_text("On GO")
    expect(ed.panel("Next")).to_contain_text("flash")
    expect(ed.panel("Now")).to_contain_text("Sea")

    ed.button("Back").focus()  # Space must not press it too
    for _ in range(4):
        ed.page.keyboard.down("Space")
    ed.page.keyboard.up("Space")
    await_meaning(ed, "hold, early")
    expect(ed.button("1 <b>Storm</b>")).to_have_attribute("aria-current", "true")
    assert player.where()[0] == "playing" and 5 <= player.where()[1] < FAR
    assert tuple(player.view()[0, 0, :3]) == (255, 0, 0)

    ed.press("p")
    expect(ed.page.get_by_label("State")).to_have_text("Paused")
    player.post(f"seek/{FAR - 1 - 90 * player.get('entities')['show']['timeline']['fps']}")
    expect(ed.panel("Next").get_by_label("Countdown")).to_have_text("1:30")

    ed.press("ArrowDown", "ArrowDown")
    await_meaning(ed, "Cue 3")
    ed.press("ArrowUp")
    await_meaning(ed, "Cue 2 Dawn")
    assert standby(player) == "2"
    ed.press("Space")
    wait_for(lambda: 2 * FAR <= player.where()[1] < 3 * FAR)
    ed.press("b")
    wait_for(lambda: player.where() == ("parked", FAR - 1))

    ed.press("Escape")
    expect(ed.page.get_by_role("alert")).to_contain_text("Panic")
    ed.press("Escape")
    assert player.get("status")["panic"]
    ed.press("Shift+Escape")
    wait_for(lambda: not player.get("status")["panic"])


@pytest.mark.parametrize("size", [(1024, 768), (768, 1024), (390, 844)], ids=str)
def test_a_finger_runs_it(editor, size):
    ed = editor(NIGHT, "show", size=size, has_touch=True, is_mobile=True)
    player = ed.player
    expect(ed.button("GO titles")).to_be_attached()
    boxes = ed.page.evaluate(
        "[...document.querySelectorAll('button, select')].map(e => [e.ariaLabel, e.getBoundingClientRect().toJSON()])"
    )
    assert [name for name, box in boxes if min(box["width"], box["height"]) < 44 or box["right"] > size[0]] == []
    for name in ("GO", "Panic", "Back"):
        expect(ed.button(name)).to_be_in_viewport(ratio=1)

    ed.button("2 Dawn").tap()
    await_meaning(ed, "Cue 2 Dawn")
    ed.button("2 Dawn").tap()
    await_meaning(ed, "Play on")
    ed.button("3").tap()
    ed.button("GO").tap()
    wait_for(lambda: player.where()[1] >= 3 * FAR)
    expect(ed.page.get_by_label("State")).to_have_text("Playing")

    ed.button("Stop").tap()
    ed.button("Stop").tap()
    let_frames_pass(player)
    assert player.where()[0] == "playing"
    ed.button("Stop").tap()
    ed.button("Stop and go dark").tap()
    await_meaning(ed, "Start from the top")


def test_other_timelines_have_their_own_go(editor):
    ed = editor(NIGHT, "show")
    ed.button("GO titles").click()
    wait_for(lambda: ed.player.where("titles") == ("parked", 4))
    ed.button("Run titles").click()
    await_meaning(ed, "titles: T1")
    expect(ed.button("2 Dawn")).to_have_count(0)
    ed.press("Space")
    wait_for(lambda: ed.player.where("titles")[0] == "playing")
    assert ed.player.where() == ("paused", 0)
    ed.player.patch({"titles": None, "t1": None})
    expect(ed.button("2 Dawn")).to_be_visible()


def test_a_long_cue_list_follows_the_show(editor):
    cues = {f"q{n}": {"cue": {"number": str(n), "frame": n * FAR}} for n in range(500)}
    ed = editor(cues | {"bed": {"solid": {}, "layer": {"duration": 500 * FAR}}}, "show")
    for number in (400, 30):
        ed.player.post(f"cue/{number}")
        expect(ed.button(str(number))).to_be_in_viewport(ratio=0.95)
        expect(ed.button(str(number + 1))).to_be_in_viewport(ratio=0.95)
    assert ed.panel("Cue list").get_by_role("button").count() < 40


def test_nothing_edits_and_leaving_is_deliberate(editor):
    ed = editor(NIGHT, "control")
    ed.press("n")
    expect(ed.panel("Control").get_by_role("option", name="behaviour")).to_have_attribute("aria-selected", "true")
    before = ed.show()
    ed.tab("Show")
    await_meaning(ed, "Play on")
    chords = [f"Control+{key}" for key in ("z", "y", "x", "v", "d", "a", "Shift+z")]
    ed.press(*chords, "Delete", "Backspace", "End", "ArrowRight", *"acdefghijklmnoqrstuvwxyz", "Shift+Digit1")
    ed.button("Leave Show mode").click()
    ed.button("Cancel").click()
    ed.press("ArrowDown")
    wait_for(lambda: standby(ed.player))
    assert ed.show() == before and ed.player.where() == ("paused", 0)
    expect(ed.page.get_by_role("tab")).to_have_count(0)
    expect(ed.page.get_by_role("textbox")).to_have_count(0)

    ed.button("Leave Show mode").click()
    ed.button("Unlock").click()
    expect(ed.button("Undo")).to_be_enabled()
    ed.press("Control+z")
    wait_for(lambda: "behaviour" not in ed.show())


def test_go_is_never_queued_for_a_server_that_does_not_answer(editor):
    ed = editor(NIGHT, "show")
    await_meaning(ed, "Play on")
    ed.player.process.send_signal(signal.SIGSTOP)
    try:
        await_meaning(ed, "No connection")
        expect(ed.button("GO")).to_be_disabled()
        ed.press("Space")
    finally:
        ed.player.process.send_signal(signal.SIGCONT)
    await_meaning(ed, "Play on")
    ed.press("ArrowDown")
    wait_for(lambda: standby(ed.player))
    assert ed.player.where() == ("paused", 0)
    dropped = wait_for(lambda: ed.player.get("status")["dropped"])
    wait_for(lambda: int(ed.page.get_by_label("Dropped frames").inner_text()) >= dropped)


def test_problems_are_counted_and_lead_to_their_entity(editor):
    ed = editor({"gone: <i>": {"clip": {"media": "gone.mp4"}}, "idle": {"when.cue": {}}})
    count, sheet = ed.button("Problems"), ed.panel("Problems")
    expect(count).to_have_text("2")
    send_osc(ed.player, "/scrim/cue/9")
    expect(count).to_have_text("3")
    count.click()
    expect(sheet.get_by_label("Recent warnings")).to_contain_text('there is no cue numbered "9"')
    expect(sheet.get_by_title("Select gone: <i>")).to_contain_text("gone.mp4")
    ed.button("Clear", sheet).click()
    sheet.get_by_title("Select idle").click()
    expect(ed.panel("Control").get_by_role("option", name="idle")).to_have_attribute("aria-selected", "true")
    ed.press("Delete")
    expect(count).to_have_text("1")
    numbered_video("gone.mp4", 3)
    expect(count).to_have_text("0")

    ed.tab("Show")
    expect(ed.panel("Now").locator("canvas")).to_be_visible()
    count.click()
    ed.press("Escape")
    expect(sheet).to_have_count(0)
    ed.press("Space")
    wait_for(lambda: ed.player.where()[0] != "paused")
    assert not ed.player.get("status")["panic"]
