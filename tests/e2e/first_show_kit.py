"""The steps of docs/editor/first-show.md, done with mouse and keys. Its test and its pictures both come from these."""

import os

from playwright.sync_api import expect

from board_kit import drag_pixels
from editor_kit import centre, drop_from_desktop
from kit import Player
from timeline_kit import Timeline

SHOW_FILE = "first.scrim"
SCREEN = (1920, 1080)
TITLE = "Good evening"
PINNED_CORNER = (240, 160)


def start_editing():
    """`scrim edit first.scrim`, which here must open no window and no browser of its own."""
    unseen = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return Player(SHOW_FILE, command="edit", paused=False, headless=False, env={**unseen, "BROWSER": "true"})


class FirstShow:
    """Each step ends once the page shows its result."""

    def __init__(self, editor):
        self.editor = editor
        self.page = editor.page
        self.timeline = Timeline(editor)

    def field(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def go_to(self, time):
        self.editor.type_into("Playhead", time)

    def add_clips(self, night, dawn):
        """Each lasts four seconds."""
        expect(self.page.get_by_text("This show is empty")).to_be_visible()
        drop_from_desktop(self.editor, self.timeline.at(0, track=0), night)
        expect(self.timeline.item("layer", "night", "0:120")).to_have_count(1)
        drop_from_desktop(self.editor, self.timeline.at(120, track=0), dawn)
        expect(self.timeline.item("layer", "dawn", "120:240")).to_have_count(1)

    def add_title(self):
        self.editor.tab("Layers")
        text = self.page.get_by_role("option", name="Text", exact=True)
        self.editor.drag(centre(text), self.timeline.at(0, track=1))
        expect(self.field("Name")).to_have_value("text")
        self.editor.type_into("Text", TITLE)
        self.editor.drag(self.timeline.layer("text", side="end"), self.timeline.at(120, track=1))
        expect(self.timeline.item("layer", "text", "0:120")).to_have_count(1)
        self.editor.press("f")

    def key_fade(self):
        self.go_to("2s")
        self.editor.button("Key Opacity").click()
        expect(self.timeline.item("key", "text/blend/opacity", 60)).to_have_count(1)
        self.editor.press("Home")
        self.editor.type_into("Opacity", "0")
        expect(self.timeline.item("key", "text/blend/opacity", 0)).to_have_count(1)

    def add_effect(self):
        self.go_to("6s")
        self.timeline.click(self.timeline.layer("dawn"))
        expect(self.field("Name")).to_have_value("dawn")
        self.editor.button("Add an effect").click()
        self.editor.pick("Vignette")
        self.editor.type_into("Amount", "1")
        expect(self.editor.button("Reset Amount")).to_be_visible()

    def add_break(self):
        self.go_to("4s")
        self.editor.press("b")
        expect(self.field("Name")).to_have_value("break")
        self.editor.type_into("Label", "Sunrise")
        self.editor.type_into("Fade", "1s")
        expect(self.field("Fade")).to_have_value("30")

    def pin_corner(self):
        self.go_to("3s")
        self.editor.tab("Outputs")
        expect(self.editor.button("Top left corner")).to_be_visible()
        drag_pixels(self.editor, (0, 0), PINNED_CORNER, SCREEN)
        expect(self.page.get_by_role("option", name="main surface")).to_be_visible()

    def save(self):
        saving = self.page.get_by_role("status", name="Saving")
        expect(saving).to_have_text("Unsaved")
        self.editor.press("Control+s")
        expect(saving).to_have_text("")

    def enter_show_mode(self):
        self.editor.button("Stop").click()
        self.editor.tab("Show")
        expect(self.editor.button("GO")).to_contain_text("Start from the top")

    def go(self, until):
        """Presses GO, and waits for the state that it leads to."""
        self.editor.button("GO").click()
        expect(self.page.get_by_role("status", name="State")).to_have_text(until, timeout=120_000)
