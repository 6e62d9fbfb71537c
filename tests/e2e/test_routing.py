"""Direct, tiled and feed routings: their pixels, their mistakes, their templates, and deleting their screens."""

import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from kit import Player, assert_close, render_file, scrim, wait_for, write_show
from pictures import first_frame, write_noise

SIZES = {"left": (40, 32), "right": (24, 20), "wall": (64, 64)}
SCREENS = {name: {"screen": {"resolution": size}} for name, size in SIZES.items()}
TILED = {"kind": "tiled", "screens": ["left", "right"]}
NOISE = {"clip": {"media": "a.png"}}
RED, GREEN, BLUE, BLACK = [255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]
SVG = "{http://www.w3.org/2000/svg}"


def to(target, layer=None):
    return {**(layer or {"solid": {"color": "#ff0000"}}), "route": {"to": target}}


def feed(resolution=(100, 80), **rects):
    regions = [{"screen": screen, "rect": rect} for screen, rect in rects.items()]
    return {"kind": "feed", "resolution": resolution, "regions": regions}


def routed_show(routing, **entities):
    return write_show({**SCREENS, "r": {"routing": routing}, **entities})


def seen(path, view, frame=0):
    return render_file(path, "--view", view, "--frames", f"0:{frame + 1}", size=SIZES[view])[frame]


def colors(pixels):
    return np.unique(pixels[..., :3].reshape(-1, 3), axis=0).tolist()


def test_a_direct_routing_makes_each_listed_screen_a_canvas():
    write_noise("a.png")
    alone = {view: first_frame({"a": NOISE}, SIZES[view]) for view in ("left", "right")}
    path = routed_show({"screens": ["left", "right"]}, a=to("r", NOISE))
    for view, pixels in alone.items():
        assert_close(seen(path, view), pixels, 0)
    assert colors(seen(path, "wall")) == [BLACK]


@pytest.mark.parametrize(
    ("axis", "canvas", "place"), [("x", (64, 32), np.s_[:20, 40:]), ("y", (40, 52), np.s_[32:, :24])]
)
def test_unequal_tiles_keep_exact_pixels(axis, canvas, place):
    pixels = write_noise("a.png", canvas)
    path = routed_show({**TILED, "axis": axis}, a=to("r", NOISE))
    assert_close(seen(path, "left"), pixels[:32, :40], 0)
    assert_close(seen(path, "right"), pixels[place], 0)


@pytest.mark.parametrize("size", [(9, 7), (64, 32), (500, 300)])
@pytest.mark.parametrize("turn", [0, 25])
def test_tiles_are_the_parts_of_one_picture_with_no_seam(size, turn):
    write_noise("a.png", size)
    layer = {**NOISE, "transform": {"position": [0.213, 0.1], "scale": [0.8, 0.7], "rotation": [0, 0, turn]}}
    whole = first_frame({"a": layer}, (64, 32))
    path = routed_show(TILED, a=to("r", layer))
    assert_close(seen(path, "left"), whole[:, :40], 1)
    assert_close(seen(path, "right"), whole[:20, 40:], 1)


def test_a_region_keeps_exact_pixels_or_is_stretched_over_its_screen():
    pixels = write_noise("a.png", (100, 80))
    path = routed_show(feed(right=[71, 9, 24, 20], left=[3, 5, 80, 32]), a=to("r", NOISE))
    assert_close(seen(path, "right"), pixels[9:29, 71:95], 0)
    assert_close(seen(path, "left"), pixels[5:37, 3:83].reshape(32, 40, 2, 4).mean(axis=2), 1)
    assert colors(seen(path, "wall")) == [BLACK]


@pytest.mark.parametrize("turn", [0, 30])
@pytest.mark.parametrize("source", [{"solid": {}}, NOISE])
def test_what_lies_outside_the_canvas_is_not_drawn(source, turn):
    write_noise("a.png")
    layer = {**source, "transform": {"scale": [9, 9], "rotation": [0, 0, turn]}}
    want = np.full((64, 64, 3), BLUE)
    want[5:35, 11:31] = first_frame({"a": layer}, (20, 30))[..., :3]
    under = to("wall", {"solid": {"color": "#0000ff"}})
    path = routed_show(feed((20, 30), wall=[-11, -5, 64, 64]), a=under, b=to("r", layer))
    assert_close(seen(path, "wall")[..., :3], want, 1)


def test_layers_of_any_routing_stack_and_blend_on_the_screens_own_picture():
    path = routed_show(
        TILED,
        right={"screen": {"resolution": SIZES["right"], "background": "#204060"}},
        twice={"routing": {"screens": ["right", "right"]}},
        a=to("twice", {"solid": {"color": "#101010"}, "blend": {"mode": "add"}}),
        b=to("r", {"solid": {}, "blend": {"mode": "difference"}}),
        c=to("right", {"solid": {"color": "#ff00ff"}, "blend": {"mode": "multiply"}}),
    )
    assert colors(seen(path, "right")) == [[255 - 0x30, 0, 255 - 0x70]]
    assert colors(seen(path, "left")) == [[255, 255, 255]]


def test_a_dissolve_crosses_from_one_routing_to_another():
    pixels = write_noise("a.png", (64, 32))
    path = routed_show(
        TILED,
        other={"routing": feed(right=[0, 0, 5, 5])},
        a=to("r", {**NOISE, "layer": {"duration": 1}}),
        b=to("other", {"solid": {}, "layer": {"start": 1}}),
        wait={"break": {"frame": 1, "fade": 3}},
    )
    assert_close(seen(path, "right", 1), 0.75 * pixels[:20, 40:] + 0.25 * 255, 1)


def test_a_hidden_tile_keeps_its_place_and_panic_follows_routings():
    pixels = write_noise("a.png", (64, 32))
    path = routed_show(
        TILED,
        show={"panic": {"seconds": 0.1, "timeline": "holding"}},
        holding={"timeline": {}},
        left={"screen": {"resolution": SIZES["left"], "visible": False}},
        out={"output": {"screen": "left"}},
        a=to("r", NOISE),
        slide=to("r", {"solid": {"color": "#0000ff"}, "layer": {"timeline": "holding"}}),
    )
    with Player(path) as player:
        assert_close(player.view("right"), pixels[:20, 40:], 0)
        assert colors(player.view("out")) == [BLACK]
        player.post("panic")
        wait_for(lambda: colors(player.view("right")) == [BLUE])
        assert colors(player.view("wall")) == [BLACK]


@pytest.mark.parametrize(
    ("routing", "status", "message"),
    [
        (feed(left=[0, 0, 0, 5]), 1, "r/routing/regions: the rect of regions[0] must be"),
        (feed(left=[0, 0, 5, 5], right=[9, 9, 5, -5]), 1, "regions[1] must be"),
        ({"kind": "feed", "regions": [{"screen": "left"}]}, 1, "at least 1 by 1"),
        (feed(left=[90, 0, 11, 5]), 0, "r/routing/regions[0]/rect: [90, 0, 11, 5] lies partly outside"),
        (feed(left=[0, -5, 5, 5]), 0, "lies outside the canvas of 100 by 80"),
        ({"screens": ["left", "right", "left"]}, 0, 'r/routing/screens[2]: "left" is listed twice'),
        ({**feed(), "regions": feed(left=[0, 0, 5, 5])["regions"] * 2}, 0, 'regions[1]: "left" is listed twice'),
        ({"screens": ["left", None]}, 0, "r/routing/screens[1]: no screen is given"),
        ({"screens": ["lefy"]}, 0, 'the nearest is "left"'),
        ({"screens": ["r"]}, 0, "r/routing/screens: this routing reaches no screen"),
        ({"kind": "feed", "screens": ["left"]}, 0, "a feed takes `regions`"),
        ({**feed(left=[0, 0, 5, 5]), "kind": "direct"}, 0, 'only for the kind "feed"'),
    ],
)
def test_check_names_a_routings_mistakes(routing, status, message):
    assert message in scrim("check", routed_show(routing, a=to("r")), expect=status).stderr


def test_check_is_quiet_about_good_routings_and_guesses_a_mistyped_one():
    path = routed_show(TILED, map={"routing": feed(left=[0, 0, 100, 80])}, a=to("r"), b=to("map"), c=to("left"))
    assert "warning" not in scrim("check", path).stderr
    assert 'the nearest is "wide"' in scrim("check", routed_show(TILED, wide={"routing": TILED}, a=to("wdie"))).stderr


def template_of(path):
    """The SVG's size, the outer edges of its outlines, and the lines of its labels."""
    scrim("feedmap", path, "r", "-o", "map.svg")
    root = ElementTree.parse("map.svg").getroot()
    outlines = []
    for rect in root.find(f"{SVG}g[@id='regions']"):
        x, y, width, height, line = (int(rect.get(name)) for name in ("x", "y", "width", "height", "stroke-width"))
        outlines.append([x - line / 2, y - line / 2, width + line, height + line])
    labels = [" · ".join(text.itertext()) for text in root.iter(f"{SVG}text")]
    return (int(root.get("width")), int(root.get("height"))), outlines, labels


def test_a_feeds_template_outlines_and_labels_its_regions_and_keeps_names_as_text():
    routing = feed((1000, 800), right=[700, 90, 24, 20], left=[0, 0, 640, 400])
    routing["regions"][1]["name"] = '</text><b a="1">&amp; ěš ]]>\x01\uffff.'
    size, outlines, labels = template_of(routed_show(routing, a={"clip": {"media": "missing.mov"}}))
    assert size == (1000, 800)
    assert outlines == [[700, 90, 24, 20], [0, 0, 640, 400]]
    assert labels == [
        "screen right · at 700, 90 · 24 \u00d7 20",
        '</text><b a="1">&amp; ěš ]]>  . · screen left (40 \u00d7 32) · at 0, 0 · 640 \u00d7 400',
    ]


def test_a_tiled_routing_has_a_template():
    assert template_of(routed_show(TILED))[:2] == ((64, 32), [[0, 0, 40, 32], [40, 0, 24, 20]])


@pytest.mark.parametrize(
    ("routing", "arguments", "status", "message"),
    [
        (TILED, ["r"], 2, "needs -o"),
        (TILED, ["r", "-o", "a.scrim"], 2, "ends in .svg"),
        (TILED, ["left", "-o", "map.svg"], 1, 'not a routing; the nearest is "r"'),
        (TILED, ["r", "-o", "nowhere/map.svg"], 1, "nowhere/map.svg"),
        ({"screens": ["left"]}, ["r", "-o", "map.svg"], 1, "direct routing"),
        ({"kind": "tiled"}, ["r", "-o", "map.svg"], 1, "reaches no screen"),
    ],
)
def test_feedmap_says_why_it_writes_nothing(routing, arguments, status, message):
    assert message in scrim("feedmap", routed_show(routing), *arguments, expect=status).stderr
    assert [path.name for path in Path().iterdir()] == ["a.scrim"]


def show_to_delete_from(**more):
    return routed_show(
        TILED,
        map={"routing": feed(left=[0, 0, 5, 5], right=[5, 5, 9, 9])},
        only={"routing": {"screens": ["left", "missing", "left"], "regions": feed(wall=[0, 0, 1, 1])["regions"]}},
        direct=to("left"),
        through=to("only"),
        tiles=to("r", {"solid": {"color": "#00ff00"}}),
        mapped=to("map", {"solid": {"color": "#00ff00"}}),
        **more,
    )


def cleared(entity):
    return {**entity, "route": {"to": None}, "layer": {"enabled": False}}


@pytest.mark.parametrize(
    "request_", [("PATCH", "entities", {"left": None}), ("POST", "edit/delete", {"ids": ["left"]})]
)
def test_deleting_a_screen_is_one_edit_that_undoes_redoes_and_recovers(request_):
    path = show_to_delete_from()
    with Player(path) as player:
        before = player.get("entities?set")
        reply = player.call(*request_)
        assert reply["disabled"] == ["direct", "through"]
        assert [text for text in reply["warnings"] if "left" in text and "disabled" not in text] == []
        after = player.get("entities?set")
        assert after == {name: entity for name, entity in before.items() if name != "left"} | {
            "r": {"routing": {**TILED, "screens": ["right"]}},
            "map": {"routing": feed([100, 80], right=[5, 5, 9, 9])},
            "only": {"routing": {**before["only"]["routing"], "screens": ["missing"]}},
            "direct": cleared(before["direct"]),
            "through": cleared(before["through"]),
        }
        assert [colors(player.view(view)) for view in ("wall", "right")] == [[BLACK], [GREEN]]
        assert len(Path(f"{path}.journal").read_text().splitlines()) == 2  # its heading, and the patch

        player.post("undo")
        assert player.get("entities?set") == before
        assert player.request("POST", "undo")[0] == 400
        player.post("redo")
        assert player.get("entities?set") == after
        player.kill()
    with Player(path) as player:
        assert player.get("entities?set") == after


def test_a_deletion_is_judged_by_all_that_its_patch_does():
    with Player(show_to_delete_from(out={"output": {"screen": "left"}})) as player:
        before = player.get("entities?set")
        assert player.request("PATCH", "entities", {"left": None, "tiles": {"blend": {"opacity": 7}}})[0] == 400
        assert player.get("entities?set") == before

        rescued = {"direct": {"route": {"to": "wall"}}, "only": {"routing": {"screens": ["left", "wall"]}}}
        reply = player.patch({"left": None, "right": None, "new": to("left"), **rescued})
        assert reply["disabled"] == ["mapped", "new", "tiles"]
        assert len(reply["warnings"]) == 4
        assert 'out/output/screen: there is no entity "left"' in reply["warnings"][3]
        assert player.get("entities")["only"]["routing"]["screens"] == ["wall"]


def test_deleting_a_screen_reaches_values_from_templates_and_under_a_drag():
    templates = {"logo": to("left"), "map": {"routing": {**feed(left=[0, 0, 5, 5]), "kind": "Feed"}}}
    Path("t.json").write_text(json.dumps({"scrim": 1, "templates": templates}))
    made = {name: {"from": {"template": name}} for name in templates}
    path = routed_show(TILED, show={"templates": {"files": ["t.json"]}}, a=to("map"), dragged=to("left"), **made)
    with Player(path) as player:
        player.patch({"dragged": {"route": {"to": "right"}}}, "?transient&author=other")
        assert player.patch({"left": None})["disabled"] == ["a", "dragged", "logo"]
        now = player.get("entities")
        assert (now["logo"]["route"]["to"], now["map"]["routing"]["regions"]) == (None, [])
        player.post("undo")
        assert {name: player.get("entities?set")[name] for name in made} == made


def test_renaming_a_screen_deleting_a_routing_and_reloading_disable_nothing():
    path = show_to_delete_from()
    with Player(path) as player:
        entities = json.loads(Path(path).read_text())["entities"]
        del entities["right"]
        Path("next").write_text(json.dumps({"scrim": 1, "entities": entities}))
        Path("next").replace(path)
        wait_for(lambda: player.get("entities?set") == entities)

        assert "disabled" not in player.post("edit/rename", {"id": "left", "to": "port"})
        assert player.get("entities")["map"]["routing"]["regions"][0]["screen"] == "port"
        assert "disabled" not in player.patch({"r": None, "map": None})
        assert [colors(player.view(view)) for view in ("port", "wall")] == [[RED], [BLACK]]
