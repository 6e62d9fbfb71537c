"""Models and moves, as a projector sees them."""

from pathlib import Path

import numpy as np
import pytest

from kit import Player, assert_close, render, render_file, wait_for, write_media, write_show

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
# It sees 4 m each way at the origin, at 16 pixels to the metre.
PROJECTOR = {"projector": {"resolution": [64, 64], "throw": 2}, "transform": {"position": [0, 0, 8]}}
VIEW = ("--view", "beamer")


def quad(half):
    corners = "".join(f"v {x * half} {y * half} 0\n" for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    return corners + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"


def stage(more, **screen):
    """A screen with a picture of four colours, and the projector."""
    quarters = np.full((1, 2, 2, 4), 255, np.uint8)
    quarters[0, ..., :3] = [[RED, GREEN], [BLUE, WHITE]]
    picture = write_media("a.png", quarters.repeat(32, axis=1).repeat(32, axis=2))
    return {
        "wall": {"screen": {"resolution": [64, 64], "size": [1, 1], **screen}},
        "picture": {"layer": {"duration": 8}, "clip": {"media": picture}},
        "beamer": PROJECTOR,
    } | more


def lit_columns(frame):
    columns = np.flatnonzero(frame[..., :3].max(axis=(0, 2)) > 127)
    return (int(columns[0]), int(columns[-1]) + 1) if columns.size else None


@pytest.mark.parametrize(
    "model",
    [{"shape": shape, "size": [2, 2, 2]} for shape in ("box", "sphere", "capsule", "cylinder", "plane")]
    + [{"file": "models\\a.obj", "unit": "CM"}],
)
def test_a_picture_is_upright_on_every_model(model):
    Path("models").mkdir()
    Path("models/a.obj").write_text(quad(100))
    frame = render(stage({"form": {"model": model}}, model="form"), *VIEW, "--frames", "0:1")[0, ..., :3]
    assert_close(frame[[24, 24, 40, 40, 4], [24, 40, 24, 40, 4]], [RED, GREEN, BLUE, WHITE, BLACK])


def test_a_prop_never_reaches_an_output():
    crate = {"crate": {"prop": {"color": "#ff00ff"}, "transform": {"position": [0.3, 0, 2]}}}
    assert_close(render(stage(crate), *VIEW, "--frames", "0:1"), render(stage({}), *VIEW, "--frames", "0:1"), 0)


def test_a_group_carries_its_screen_along_a_curve_through_splits_and_trims():
    entities = stage(
        {
            "truck": {"transform": {}},
            "rail": {"curve": {"points": [[-1, 0, 0], [-0.9, 0, 0], [0.5, 0, 0]]}},
            "ride": {
                "layer": {"start": 1, "duration": 6},
                "animate": {"target": "truck", "curve": "rail"},
                "keys": {"animate/progress": [[0, 0], [6, 1]]},
            },
        }
    )
    entities["wall"]["transform"] = {"parent": "truck", "position": [0.5, 0, 0]}
    lefts = [32, 16, 20, 24, 28, 32, 36, 40]

    def seen():
        return [lit_columns(frame) for frame in render_file("a.scrim", *VIEW)]

    with Player(write_show(entities)) as show:
        assert seen() == [(left, left + 16) for left in lefts]
        show.post("edit/split", {"id": "ride", "frame": 4})
        show.post("save")
        assert seen() == [(left, left + 16) for left in lefts]
        show.post("edit/trim", {"id": "ride", "start": 3})
        show.post("save")
        assert seen() == [(left, left + 16) for left in [32, 32, 32, *lefts[3:]]]


@pytest.mark.threads
def test_a_model_is_read_again_when_it_changes_and_outlives_a_bad_save():
    def save(text):
        Path("next").write_text(text)
        Path("next").replace("a.obj")

    with Player(write_show(stage({"form": {"model": {"file": "a.obj"}}}, model="form"))) as show:
        wait_for(lambda: "form/model/file: a.obj: cannot read it" in show.log)
        assert lit_columns(show.view("beamer")) is None
        save(quad(1))
        wait_for(lambda: lit_columns(show.view("beamer")) == (16, 48))
        save(quad(1).replace("4/4", "9/4"))
        wait_for(lambda: "cannot be read as a model" in show.log)
        assert lit_columns(show.view("beamer")) == (16, 48)
        save(quad(1.5))
        wait_for(lambda: lit_columns(show.view("beamer")) == (8, 56))
        show.patch({"form": {"model": {"unit": "ft"}}})
        wait_for(lambda: lit_columns(show.view("beamer")) == (25, 39))
        assert show.log.count("cannot read it") == 1
