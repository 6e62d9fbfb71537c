"""Text layers, as they are seen."""

from pathlib import Path

import numpy as np
import pytest

from kit import Player, assert_close, render, render_file, scrim, wait_for, write_show
from pictures import first_frame

SIZE = (320, 160)
CLEAR = {"wall": {"screen": {"resolution": SIZE, "background": [0, 0, 0, 0]}}}


def title(text, **fields):
    return {"text": {"text": text, "font": "DejaVu Sans", "size": 32, **fields}}


def drawn(text, pose=None, **fields):
    return first_frame({**CLEAR, "a": {**title(text, **fields), "transform": pose or {}}}, SIZE)


def bounds(frame):
    """The left, top, right and bottom of what is more than half covered."""
    rows, columns = np.nonzero(frame[..., 3] > 127)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def extent(frame):
    return bounds(frame)[2:] - bounds(frame)[:2]


def inked(frame):
    left, top, right, bottom = bounds(frame)
    return frame[top:bottom, left:right]


def test_by_default_it_is_white_centred_and_96_pixels():
    frame = first_frame({**CLEAR, "a": {"text": {"text": "H", "font": "DejaVu Sans"}}}, SIZE)
    assert_close(extent(frame)[1], 96 * 0.729, 1)  # this font's capital height
    assert_close((bounds(frame)[:2] + bounds(frame)[2:]) / 2, [160, 80], 3)
    assert (frame[frame[..., 3] > 0, :3] == 255).all()


def test_it_is_never_markup():
    assert extent(drawn("<b>&amp;</b>"))[0] > 5 * extent(drawn("&"))[0]


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_any_line_ending_is_one_break(ending):
    assert np.array_equal(drawn(f"one{ending}{ending}two{ending}"), drawn("one\n\ntwo\n"))


@pytest.mark.parametrize("text", ["", " \n "])
def test_a_blank_text_draws_nothing(text):
    assert not drawn(text, outline=3, shadow_color="#000000").any()


@pytest.mark.parametrize("text", ["HH", "םם"])
def test_left_is_left_in_either_direction_of_writing(text):
    assert_close(bounds(drawn(text, align="left", valign="top", box=[0.5, 0.75]))[:2], [83, 29], 5)
    assert_close(bounds(drawn(text, align="right", valign="bottom", box=[0.5, 0.75]))[2:], [237, 133], 3)


@pytest.mark.parametrize("text", ["HH HH HH HH HH", "HHHHHHHHHH"])
def test_it_wraps_in_its_box(text):
    left, top, right, bottom = bounds(drawn(text, box=[0.4, 1]))
    assert 96 <= left < right <= 224
    assert bottom - top > 55
    assert extent(drawn(text, box=[0.4, 1], wrap=False))[1] < 30


def test_line_spacing():
    assert_close(extent(drawn("H\nH", line_spacing=2))[1] - extent(drawn("H\nH"))[1], 32 * 1.164, 2)


def test_bold_is_heavier_and_italic_leans():
    assert drawn("I", bold=True)[..., 3].sum() > 1.5 * drawn("I")[..., 3].sum()
    assert extent(drawn("I", italic=True))[0] > extent(drawn("I"))[0] + 2


def test_hebrew_runs_from_the_right():
    whole = inked(drawn("ו ם"))[..., 3] > 127
    assert whole[:, : whole.shape[1] // 2].sum() > 2 * whole[:, -whole.shape[1] // 4 :].sum() > 0
    assert whole[:, :8].any(axis=0).all()  # the wide letter, which comes last


def test_arabic_letters_join():
    assert (inked(drawn("سسس"))[..., 3] > 127).any(axis=0).all()


def test_a_devanagari_conjunct_is_one_shape():
    assert extent(drawn("क्ष"))[0] < 0.75 * extent(drawn("कष"))[0]


def test_other_fonts_supply_what_one_lacks():
    def complaint(text):
        return "no installed font" in scrim("render", write_show({"a": title(text)}), "-o", "-").stderr

    assert not complaint("世界 नमस्ते مرحبا 🎭")
    assert complaint("\U000e0fff\U0005ffff")


def test_emoji_keep_their_colours_and_take_the_alpha():
    frame = drawn("🎭", size=64, color=[1, 1, 1, 0.6], outline=2)
    assert np.ptp(frame[frame[..., 3] > 127, :3], axis=1).max() > 150
    assert_close(frame[..., 3].max(), 153, 1)


def test_an_outline_lies_outside_the_letters():
    bare, edged = drawn("H", size=90), drawn("H", size=90, color=[1, 0, 0, 0.4], outline=5, outline_color="#0000ff")
    assert_close(bounds(edged) - bounds(bare), [-5, -5, 5, 5], 0)
    assert_close(edged[bare[..., 3] == 255], [255, 0, 0, 102], 1)
    assert edged[80, bounds(edged)[0] + 2].tolist() == [0, 0, 255, 255]


def test_an_outline_is_no_thicker_than_the_size():
    assert np.array_equal(drawn("H", outline=200), drawn("H", outline=32))


def test_a_shadow_is_the_letters_moved_and_blurred():
    bare = drawn("H")[..., 3]
    shadow = {"shadow_color": "#00ff00", "shadow_offset": [60, 20]}
    assert np.array_equal(drawn("H", **shadow, shadow_blur=0)[:140, 190:, 3], bare[20:, 130:260])

    def spread(alpha):
        weights, places = alpha.sum(axis=0), np.arange(alpha.shape[1])
        return np.average((places - np.average(places, weights=weights)) ** 2, weights=weights)

    soft = drawn("H", **shadow, shadow_blur=4)[:, 190:, 3]
    assert soft.sum() == pytest.approx(bare.sum(), rel=0.01)
    assert spread(soft) - spread(bare) == pytest.approx(4**2, rel=0.1)


def test_still_text_keeps_its_exact_pixels_wherever_it_is():
    assert np.array_equal(inked(drawn("Crisp", {"position": [0.1234, -0.0777]})), inked(drawn("Crisp")))


def test_text_that_is_carried_along_moves_by_parts_of_a_pixel():
    moving = {**title("H"), "layer": {"duration": 9}, "keys": {"transform/position/x": [[0, 0], [8, 2 / 160]]}}
    columns = render({**CLEAR, "a": moving}, size=SIZE)[..., 3].sum(axis=1)
    centres = columns @ np.arange(SIZE[0]) / columns.sum(axis=1)
    assert_close(np.diff(centres), 0.25, 0.03)


def test_credits_may_be_longer_than_the_canvas():
    assert extent(drawn("\n" * 20 + "H", {"position": [0, 9]}, valign="top")).tolist() == extent(drawn("H")).tolist()


def test_it_turns_scales_and_fades_like_any_layer():
    assert np.array_equal(inked(drawn("Fj", {"rotation": [0, 0, 90]})), np.rot90(inked(drawn("Fj"))))
    assert_close(extent(drawn("H", {"scale": [2, 3]})), extent(drawn("H")) * [2, 3], 2)
    assert_close(first_frame({"a": {**title("H"), "blend": {"opacity": 0.5}}})[..., 0].max(), 128, 1)


def test_keyed_text_changes_on_its_frame_at_any_thread_count():
    keyed = {**CLEAR, "a": {**title(""), "layer": {"duration": 3}, "keys": {"text/text": [[0, "one"], [2, "two"]]}}}
    for threads in (1, 3):
        assert np.array_equal(render(keyed, "--threads", threads, size=SIZE), [drawn("one")] * 2 + [drawn("two")])


def test_it_runs_across_tiled_screens():
    halves = {name: {"screen": {"resolution": [160, 160], "background": [0, 0, 0, 0]}} for name in ("left", "right")}
    tiled = {"routing": {"kind": "tiled", "screens": list(halves)}}
    whole = drawn("Across both")
    path = write_show({**halves, "r": tiled, "a": {**title("Across both"), "route": {"to": "r"}}})
    seen = [render_file(path, "--view", name, "--frames", "0:1", size=(160, 160))[0] for name in halves]
    assert np.array_equal(np.hstack(seen), whole)


def test_check_warns_of_fonts_that_are_not_installed():
    fine = title("a", font="dejavu sans, serif")
    keyed = {**title("a"), "keys": {"text/font": [[0, "monospace"], [5, "Nor This"]]}}
    done = scrim("check", write_show({"fine": fine, "a": title("a", font="DejaVu Sans, No Such"), "b": keyed}))
    assert 'a/text/font: "No Such" is not installed' in done.stderr
    assert 'b/text/font: "Nor This" is not installed' in done.stderr
    assert "fine" not in done.stderr


@pytest.mark.parametrize(
    ("command", "layer", "message"),
    [
        ("check", title("a", size=1e9), "a/text/size"),
        ("check", title("a" * 40000), "40000 bytes, and the most is 32768"),
        ("render", {**title(""), "keys": {"text/text": [[0, "a" * 40000]]}}, "40000 bytes, and the most is 32768"),
        ("render", title("a" * 30000, size=4096), "30000 characters at size 4096 are too much"),
        ("render", title("Far too wide", size=4096, wrap=False), "the most is 16384 a side"),
    ],
)
def test_absurd_text_is_refused(command, layer, message):
    output = ["-o", "-"] * (command == "render")
    assert message in scrim(command, write_show({"a": layer}), *output, expect=1).stderr


@pytest.mark.threads
def test_text_that_is_showing_takes_a_font_once_it_has_been_copied_into_the_shows_folder():
    font = next(Path("/usr/share/fonts").rglob("DejaVuSerif.ttf")).read_bytes()
    for encoding in ("ascii", "utf-16-be"):
        font = font.replace("DejaVu Serif".encode(encoding), "Theatre Bill".encode(encoding))
    stand_in, wanted = drawn("one", font="Theatre Bill"), drawn("one", font="DejaVu Serif")
    assert not np.array_equal(stand_in, wanted)
    Path("fonts").mkdir()
    Path("fonts/bill.ttf").write_bytes(font[:100])
    layer = {**title("one", font="Theatre Bill"), "layer": {"duration": 9}}
    with Player(write_show({**CLEAR, "a": layer})) as player:
        wait_for(lambda: np.array_equal(player.view(), stand_in))
        Path("fonts/bill.ttf").write_bytes(font)
        wait_for(lambda: np.array_equal(player.view(), wanted))


@pytest.mark.threads
def test_a_live_show_follows_edits_and_outlives_text_that_cannot_be_drawn():
    one, two = drawn("one"), drawn("two")
    with Player(write_show({**CLEAR, "a": {**title("one"), "layer": {"duration": 9}}})) as player:
        wait_for(lambda: np.array_equal(player.view(), one))
        player.patch({"a": title("Far too wide", size=4096, wrap=False)})
        wait_for(lambda: "a/text: it would be" in player.log and not player.view().any())
        player.patch({"a": title("two")})
        wait_for(lambda: np.array_equal(player.view(), two))
