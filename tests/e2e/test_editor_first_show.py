"""A new user's first show, from an empty folder to GO. The API is only read, for the pixels of the output."""

import json
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from board_kit import wait_until_close
from editor_kit import Editor
from first_show_kit import PINNED_CORNER, SCREEN, SHOW_FILE, TITLE, FirstShow, start_editing
from kit import H264, assert_close, scrim, wait_for, write_media

NIGHT, DAWN, BLACK = (20, 40, 140), (220, 120, 40), (0, 0, 0)
CLIPS = {"night": NIGHT, "dawn": DAWN}
CLIP_FRAMES = 120
BITS = 7
# Clear of the title and the numbers. The first is also clear of the vignette, and the last is what the pin cuts off.
INSIDE, FAR_CORNER, NEAR_CORNER = (960, 360), (1910, 1070), (100, 60)
TITLE_AREA = np.s_[460:620, 500:1420]


def numbered_clip(name, colour):
    """One colour, with the frame's number as a row of black and white bits under the middle."""
    frames = np.full((CLIP_FRAMES, 108, 192, 4), (*colour, 255), np.uint8)
    bits = np.arange(CLIP_FRAMES)[:, None] >> np.arange(BITS) & 1
    frames[:, 68:76, 68:124, :3] = 255 * bits.repeat(8, axis=1)[:, None, :, None]
    return write_media(name, frames, 30, H264)


class Output:
    def __init__(self, player):
        self.player = player

    def picture(self):
        return self.player.view("main")[..., :3]

    def expect_colours(self, wanted):
        """`wanted` has a colour for each of some pixels."""

        def read():
            picture = self.picture()
            return [picture[y, x] for x, y in wanted]

        wait_until_close(read, list(wanted.values()), within=6)

    def expect_frame(self, number):
        """Of whichever clip is on."""
        self.expect_colours({(720 + 80 * bit, 720): [255 * (number >> bit & 1)] * 3 for bit in range(BITS)})

    def expect_title(self, opacity):
        """White letters over the night."""
        wanted = np.add(NIGHT, opacity * np.subtract(255, NIGHT))
        wait_until_close(lambda: np.percentile(self.picture()[TITLE_AREA], 98, axis=(0, 1)), wanted, within=6)


def check_saved_file():
    entities = json.loads(Path(SHOW_FILE).read_text())["entities"]
    assert set(entities) == {"show", "wall", "main", "night", "dawn", "text", "vignette", "break", "main surface"}
    for name, start in [("night", 0), ("dawn", CLIP_FRAMES)]:
        assert entities[name]["clip"] == {"media": f"media/{name}.mp4"}
        assert entities[name]["layer"] == {"start": start, "track": 0}
        assert Path(f"media/{name}.mp4").read_bytes() == Path(f"../desktop/{name}.mp4").read_bytes()
    assert entities["text"] == {
        "text": {"text": TITLE},
        "layer": {"start": 0, "duration": CLIP_FRAMES, "track": 1},
        "keys": {"blend/opacity": [[0, 0], [60, 1]]},
    }
    assert entities["dawn"]["chain"] == {"nodes": ["vignette"]}
    assert entities["vignette"] == {"fx.vignette": {"amount": 1}}
    assert entities["break"] == {"break": {"frame": CLIP_FRAMES, "label": "Sunrise", "fade": 30}}
    corners = entities["main surface"]["surface"]["corners"]
    assert_close(corners[1:], [[1, 0], [1, 1], [0, 1]], within=0)
    assert_close(np.multiply(corners[0], SCREEN), PINNED_CORNER, within=4)
    assert "warning" not in scrim("check", SHOW_FILE).stderr


def test_a_new_user_builds_a_show_and_runs_it(browser, monkeypatch):
    Path("desktop").mkdir()
    clips = [Path(numbered_clip(f"desktop/{name}.mp4", colour)).resolve() for name, colour in CLIPS.items()]
    Path("show").mkdir()
    monkeypatch.chdir("show")
    with start_editing() as player, Editor(browser, player) as editor:
        user, output = FirstShow(editor), Output(player)
        assert not output.picture().any()

        user.add_clips(*clips)
        for time, colour, frame in [("45", NIGHT, 45), ("7s", DAWN, 90), ("0", NIGHT, 0)]:
            user.go_to(time)
            output.expect_colours({INSIDE: colour, FAR_CORNER: colour, NEAR_CORNER: colour})
            output.expect_frame(frame)
        output.expect_title(0)

        user.add_title()
        output.expect_title(1)

        user.key_fade()
        for time, opacity in [("0", 0), ("15", 0.25), ("1s", 0.5), ("3s", 1)]:
            user.go_to(time)
            output.expect_title(opacity)

        user.add_effect()
        output.expect_colours({INSIDE: DAWN, FAR_CORNER: BLACK})

        user.add_break()
        user.go_to("4:14")
        output.expect_colours({INSIDE: np.add(NIGHT, np.subtract(DAWN, NIGHT) * 15 / 31)})

        user.pin_corner()
        x, y = PINNED_CORNER
        pinned = {(x - 12, y): BLACK, (x, y - 12): BLACK, (x + 12, y + 12): NIGHT, FAR_CORNER: NIGHT}
        output.expect_colours(pinned)

        user.save()
        check_saved_file()

        user.enter_show_mode()
        wait_for(lambda: not output.picture().any())
        user.go(until="Parked")
        assert player.where() == ("parked", CLIP_FRAMES - 1)
        expect(editor.button("GO")).to_contain_text("Sunrise")
        output.expect_colours({**pinned, INSIDE: NIGHT})
        assert (output.picture()[500:660].min(axis=2) > 240).sum() > 5000, "the title is not on"

        user.go(until="Ended")
        output.expect_colours({INSIDE: DAWN, FAR_CORNER: BLACK, NEAR_CORNER: BLACK})
