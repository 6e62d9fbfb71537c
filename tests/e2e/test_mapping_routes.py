"""What the server works out for the editor's Outputs and Routing."""

import os
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest

from kit import Player, assert_close, render, scrim, wait_for, write_show
from surface_reference import UNIT_SQUARE, places
from test_displays import give_edid, on_display, plug, unplug

SIZE = [1920, 1080]
KEYSTONE = [[0.1, 0.05], [0.95, 0.15], [0.85, 0.9], [0.02, 1]]
BOWED = [[[0, 0], [0.5, 0.1], [1, 0]], [[0, 0.5], [0.55, 0.5], [1, 0.5]], [[0, 1], [0.5, 0.95], [1, 1]]]
BENT = {"size": SIZE, "corners": KEYSTONE, "warp": BOWED, "smooth": True, "edges": [0.2, 0, 0, 0.25]}


def ask(player, **changes):
    return player.post("editor/surface", BENT | changes)


def in_square(surface, pixels):
    return places(surface, SIZE, np.array(pixels, float))


def test_handles_lie_where_the_surface_draws_their_places():
    with Player(write_show({})) as player:
        layout = ask(player)["layout"]
    assert_close(in_square(BENT, layout["points"]), [[[u, v] for u in (0, 0.5, 1)] for v in (0, 0.5, 1)], 1e-5)
    zones = layout["zones"]
    assert_close(in_square(BENT, [each["at"] for each in zones]), [[0.2, 0.5], [1, 0.5], [0.5, 0], [0.5, 0.75]], 1e-5)
    assert_close(in_square(BENT, zones[0]["line"])[:, 0], 0.2, 1e-5)
    assert_close(in_square(BENT, zones[3]["side"])[:, 1], 1, 1e-5)
    before, after = (in_square(BENT, [np.add(z["at"], np.multiply(z["inward"], by)) for z in zones]) for by in (0, 1))
    way = (after - before) / np.linalg.norm(after - before, axis=1, keepdims=True)
    assert_close(way, [[1, 0], [-1, 0], [0, 1], [0, -1]], 0.02)


@pytest.mark.parametrize("corners", [KEYSTONE, KEYSTONE[::-1], [[0, 0], [1, 0], [0.4, 0.4], [0, 1]]])
def test_a_grid_point_goes_to_the_very_pixel_and_a_zone_to_the_very_width(corners):
    with Player(write_show({})) as player:
        reply = ask(player, corners=corners, points=[[1, 0, 700, 201.5]], zones=[[1, 123]])
        again = ask(player, corners=corners, warp=reply["warp"], edges=reply["edges"])["layout"]
    assert_close(again["points"][0][1], [700, 201.5], 0.002)
    assert_close(again["zones"][1]["width"], 123, 0.002)
    assert reply["warp"][1:] == BOWED[1:]


def test_more_points_keep_the_picture_and_fewer_say_how_far_it_moves():
    with Player(write_show({})) as player:
        finer, straight = ask(player, resample=[7, 4]), ask(player, smooth=False, resample=[5, 9])
        coarser = ask(player, corners=UNIT_SQUARE, resample=[2, 2])
    assert np.shape(finer["warp"]) == (4, 7, 2)
    probes = np.random.default_rng(0).uniform(300, 900, (20, 2))
    assert_close(in_square(BENT | {"warp": finer["warp"]}, probes), in_square(BENT, probes), 1e-5)
    assert max(finer["moved"], straight["moved"]) < 0.01
    assert_close(coarser["moved"], 108, 1)


def test_a_wrong_surface_is_refused_with_the_cause():
    wrong = [
        ({"size": [0, 5]}, '"size"'),
        ({"corners": [[0, 0]]}, '"corners"'),
        ({"edges": "wide"}, '"edges"'),
        ({"warp": [[[0, 0], [1, 0]], [[0, 1]]]}, "equal rows"),
        ({"resample": [1, 1000]}, "2 to 129"),
        ({"points": [[3, 0, 1, 1]]}, "a column and a row"),
        ({"points": [[0, 0, 1e6, 0]]}, "cannot reach"),
        ({"zones": [[4, 10]]}, "a side"),
    ]
    with Player(write_show({})) as player:
        for changes, cause in wrong:
            code, reply = player.request("POST", "editor/surface", BENT | changes)
            assert code == 400
            assert cause in reply["error"]


def test_surfaces_are_stacked_by_z_before_their_ids():
    entities = {
        "blue": {"screen": {"resolution": [64, 64], "background": "#0000ff"}},
        "red": {"screen": {"resolution": [64, 64], "background": "#ff0000"}},
        "out": {"output": {"screen": "wall"}},
        "a": {"surface": {"output": "out", "screen": "red"}, "keys": {"surface/z": [[0, 0], [1, 1]]}},
        "b": {"surface": {"output": "out", "screen": "blue"}},
    }
    assert render(entities, "--frames", "0:2")[:, 32, 32, :3].tolist() == [[0, 0, 255], [255, 0, 0]]


def test_the_mapping_has_layouts_and_mistakes_and_the_feed_map_is_the_commands():
    name = "a <b> & c?"
    entities = {
        "side": {"screen": {"resolution": [32, 16]}},
        name: {"routing": {"kind": "tiled", "screens": ["wall", "side", "wall"]}},
        "out": {"output": {"screen": "side"}},
    }
    scrim("feedmap", write_show(entities), name, "-o", "map.svg")
    with Player("a.scrim") as player:
        mapping = player.get("editor/mapping")
        assert player.get(f"editor/feedmap?id={quote(name)}") == Path("map.svg").read_bytes()
        assert player.request("GET", "editor/feedmap?id=out")[0] == 400
    regions = [{"screen": "wall", "rect": [0, 0, 64, 64]}, {"screen": "side", "rect": [64, 0, 32, 16]}]
    assert mapping["layouts"] == {name: {"canvas": [96, 64], "regions": regions}}
    assert mapping["warnings"] == [f'{name}/routing/screens[2]: "wall" is listed twice, and only the first counts']


@pytest.mark.threads
@pytest.mark.parametrize("headless", [False, True])
def test_displays_are_listed_as_they_come_and_go(display, headless):
    give_edid(display, "EPSON PJ", 7)
    plug(display, "DESK", 0, output="screen")
    plug(display, "HDMI-1", 200, 100)
    write_show({"out": on_display("hdmi-1"), "named": on_display("epson pj")}, (160, 90))
    with Player("a.scrim", headless=headless, env=display.environment) as player:
        report = player.get("editor/displays")
        assert [(each["connector"], each["monitor"], each["area"]) for each in report["displays"]] == [
            ("DESK", "EPSON PJ", [0, 0, 160, 90]),
            ("HDMI-1", "", [200, 100, 160, 90]),
        ]
        assert report["outputs"] == {"out": {"connector": "HDMI-1"}, "named": {"connector": "DESK"}}
        assert report["headless"] == headless
        unplug(display, "HDMI-1")
        assert '"hdmi-1"' in wait_for(lambda: player.get("editor/displays")["outputs"]["out"].get("problem"))


def test_with_no_desktop_the_list_of_displays_says_why():
    with Player(write_show({}), env={name: value for name, value in os.environ.items() if name != "DISPLAY"}) as player:
        report = player.get("editor/displays")
    assert report["displays"] == []
    assert "running headless" in report["reason"]
