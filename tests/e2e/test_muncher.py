"""Muncher as a layer: repeating, its templates, and steering it."""

import json
import shutil

import numpy as np
import pytest

from equipment import send_osc
from kit import ROOT, Player, render, scrim, wait_for, write_show

SIZE = (320, 180)
# With 19 by 9 cells of 16 pixels, where the moth begins. Seed 0 leaves it a way up, as well as left and right.
PERCH = np.array([160, 164])
# Nothing but the moth is green, and nothing moves but by steering.
ALONE = {"muncher_color": "#00ff00", "ghosts": 0, "attract": False}


def game(fields=None, seed=0, **components):
    return {"g": {"muncher": fields or {}, "random": {"seed": seed}, "layer": {"duration": 10**6}, **components}}


def frames(entities, span, fps=10):
    return render(entities, "--frames", span, size=SIZE, fps=fps)


def moth_offset(pixels):
    """In cells from its perch, or not a number while a message in its colour is up. The score's strip is left out."""
    green = (pixels[..., 1] > 200) & (pixels[..., 0] < 60) & (pixels[..., 2] < 60)
    green[:24] = False
    places = (np.argwhere(green)[:, ::-1] - PERCH) / 16
    return places.mean(axis=0) if np.ptp(places, axis=0).max() < 2 else np.full(2, np.nan)


def steer_every_way(player, press, up, down, left, right):
    for control, arrived in (
        (up, lambda x, y: y < -0.7),
        (down, lambda x, y: y > -0.3),
        (left, lambda x, y: x < -0.7),
        (right, lambda x, y: x > 0.7),
    ):
        press(control)
        wait_for(lambda arrived=arrived: arrived(*moth_offset(player.view())))


def test_it_is_a_whole_layer_that_plays_by_itself():
    whole = render({"g": {"muncher": {}}}, size=SIZE, fps=5)
    assert len(whole) == 50
    assert (whole[..., 3] == 255).all()
    pellets = (whole[:, 36:165:16, 16:305:16, 2] > 100).sum(axis=(1, 2))
    assert pellets[0] > 160
    assert pellets[-1] < pellets[0] - 15


def test_a_seed_repeats_and_another_differs():
    first = frames(game(seed=7), "0:60")
    assert np.array_equal(first, frames(game(seed=7), "0:60"))
    assert not np.array_equal(first[0], frames(game(seed=8), "0:1")[0])


def test_a_span_matches_the_whole_render_even_with_keys():
    keyed = game(keys={"muncher/speed": [[0, 2], [100, 9]]})
    whole = frames(keyed, "0:120")
    assert np.array_equal(whole[90:], frames(keyed, "90:120"))
    assert not np.array_equal(whole[90], frames(game(), "90:91")[0])


def test_the_frame_rate_does_not_change_the_game():
    assert np.array_equal(frames(game(), "960:961", fps=24), frames(game(), "2400:2401", fps=60))


@pytest.mark.parametrize("name", ["muncher-easy", "muncher-hard"])
def test_a_template_tunes_it(name):
    shutil.copy(ROOT / "templates/muncher.json", ".")
    fields = json.loads((ROOT / "templates/muncher.json").read_text())["templates"][name]["muncher"]
    show = {"timeline": {"fps": 10}, "templates": {"files": ["muncher.json"]}}
    tuned = frames({"show": show, "g": {"from": {"template": name}}}, "50:51")
    assert "warning" not in scrim("check", "a.scrim").stderr
    assert np.array_equal(tuned, frames(game(fields), "50:51"))
    assert not np.array_equal(tuned, frames(game(), "50:51"))


def test_a_maze_that_is_too_small_is_refused():
    assert "g/muncher/maze" in scrim("check", write_show(game({"maze": [3, 9]})), expect=1).stderr


def test_osc_steers_and_resets_it_while_the_show_is_parked():
    with Player(write_show({**game(ALONE), "b": {"break": {"frame": 1}}}, SIZE), paused=False) as player:
        wait_for(lambda: player.where()[0] == "parked")
        steer_every_way(player, lambda name: send_osc(player, f"/scrim/input/g/{name}"), "up", "down", "left", "right")
        send_osc(player, "/scrim/input/g/reset")
        wait_for(lambda: abs(moth_offset(player.view())).max() < 0.3)


@pytest.mark.parametrize("keys", [("Up", "Down", "Left", "Right"), "wsad"])
def test_keys_steer_it(display, keys):
    with Player(write_show(game(ALONE), SIZE), paused=False, headless=False, env=display.environment) as player:
        window = wait_for(lambda: display.window("wall"))
        steer_every_way(player, lambda key: display.press(window, key), *keys)
