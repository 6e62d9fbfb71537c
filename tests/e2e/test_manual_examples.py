"""Runs the examples of the README and of docs/, each among the files and entities that its page takes for granted."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from color_kit import write_cube
from kit import ROOT, SCRIM, Player, ffmpeg, numbered_video, scrim, wait_for, write_show
from link_kit import Bare
from manual_kit import EXAMPLES, example, examples
from native import run
from sound_kit import tone, write_sound

SMALL = {"resolution": [64, 64]}
SCREEN, SOLID = {"screen": SMALL}, {"solid": {}}
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT / "python"), "SCRIM": SCRIM, "QT_QPA_PLATFORM": "offscreen"}

# As a projector 5 m from the origin, with a throw of 1, would light them.
POINTS = [
    {"world": [x, y, z], "pixel": [32 + 64 * x / (5 - z), 32 - 64 * y / (5 - z)]}
    for x, y, z in [(-2, -1, 0), (2, -1, 0), (2, 2, -1), (-1, 1, 1), (0, 1, 2), (1, -1, 1), (-2, 2, -2), (0, 0, 0)]
]
USUAL_SHOW = {
    "show": {"timeline": {"fps": 25, "duration": 5}},
    "intro": {"clip": {"media": "intro.mov"}, "layer": {"duration": 200}},
    "left": {"projector": {**SMALL, "points": POINTS}},
    "eye": {"camera": SMALL, "transform": {"position": [0, 0, 9]}},
    "between": {"cue": {"number": "1.5", "frame": 2}},
}

# What the JSON of a page refers to and does not show.
TAKEN_FOR_GRANTED = {
    "behaviours": {"storm": {"break": {"frame": 9}}, "logo": SOLID},
    "control": {"intro": SOLID},
    "operating": {"holding": {"timeline": {}}},
    "routing": {"booth": SCREEN, "house": SCREEN, "tower": SCREEN},
    "stage": {"eye": {"camera": {}}},
}


def triangle_as_fbx(name):
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
    FBXVersion: 7400
}}
Objects: {{
    Geometry: 1, "Geometry::", "Mesh" {{
        Vertices: *9 {{
            a: 0,0,0,1,0,0,0,1,0
        }}
        PolygonVertexIndex: *3 {{
            a: 0,1,-3
        }}
        LayerElementUV: 0 {{
            MappingInformationType: "ByPolygonVertex"
            ReferenceInformationType: "Direct"
            UV: *6 {{
                a: 0,0,1,0,0,1
            }}
        }}
        Layer: 0 {{
            LayerElement: {{
                Type: "LayerElementUV"
                TypedIndex: 0
            }}
        }}
    }}
    Model: 2, "Model::{name}", "Mesh" {{
        Version: 232
    }}
}}
Connections: {{
    C: "OO",2,0
    C: "OO",1,2
}}
"""


def write_usdz():
    from pxr import UsdUtils  # slow to import, and few examples need it

    from usd_kit import write_usda

    mesh = """def Mesh "Wall" {
        point3f[] points = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
        int[] faceVertexCounts = [3]
        int[] faceVertexIndices = [0, 1, 2]
    }"""
    layer = write_usda(f'def Xform "Set" {{\n{mesh}\n}}\ndef Xform "Rig" {{\ndef Camera "Beamer1" {{\n}}\n}}')
    assert UsdUtils.CreateNewUsdzPackage(layer, "set.usdz")


@pytest.fixture(scope="session")
def stock(tmp_path_factory):
    """A folder with a small file of each kind, named by its extension."""
    folder = tmp_path_factory.mktemp("stock")
    with contextlib.chdir(folder):
        numbered_video("a.mov", 100)
        shutil.copy("a.mov", "a.mp4")
        write_sound("a.wav", tone(1))
        ffmpeg("-i a.mov -i a.wav -frames:v 1 a.png -frames:v 1 a.jpg a.flac")
        write_cube("a.cube", np.sqrt)
        Path("a.fbx").write_text(triangle_as_fbx("Facade"))
        Path("a.json").write_text(example("show-file", '"templates": {"dim"').text)
    return folder


def lay_out_files(text, stock):
    """Puts a file under each name that the text has, other than those that it writes."""
    for name in map(Path, re.findall(r"(?<!-o )(?<!copy )(?<![\w/%*.-])\w[\w/-]*\.\w+", text)):
        if (stock / f"a{name.suffix}").exists():
            name.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(stock / f"a{name.suffix}", name)
    if "set.usdz" in text:
        write_usdz()
    if "isf.wave" in text or "FOLDER" in text:
        Path("effects").mkdir()
        Path("effects/wave.fs").write_text(example("shaders", "gl_FragColor").text)
    if "isf.aurora" in text:
        shutil.copy(ROOT / "examples/demo/effects/aurora.fs", "effects")


def lay_out_shows(page, text, stock):
    """Writes the shows that a page's commands and programs name, and returns the one that it takes to be playing."""
    entities = USUAL_SHOW
    if page in ("physics", "physics-view", "physx"):
        entities = {"show": USUAL_SHOW["show"], **example("physics", '"cloth":').json}
    elif page == "routing":
        entities = {"booth": SCREEN, **example("routing", '"feed"').json}
    elif page == "editor/a-facade":
        entities = {**USUAL_SHOW, "projector": {"projector": SCREEN["screen"]}}
        entities["projector out"] = {"output": {"projector": "projector"}}
    elif page == "plugins":
        entities = {"flakes": {"example.snow": {}}}
    lay_out_files(json.dumps(entities) + text, stock)
    made = re.findall(r'(?:scrim new |scrim\.create\(")(\w+\.scrim)', text)
    for name in {"show.scrim", *re.findall(r"\b\w+\.scrim\b", text)} - set(made):
        write_show(entities, name=name)
    if page == "physics-view":
        scrim("bake", "show.scrim", "--frames", "0:3")
    return (
        write_show(entities, name="playing.scrim") if page != "physics-view" else shutil.copy("show.scrim", "p.scrim")
    )


def aimed_at(player, text):
    text = text.replace("localhost 7401", f"localhost {player.osc_port}").replace(":7400", f":{player.port}")
    return re.sub(r"scrim\.connect\((?!\")", f'scrim.connect("127.0.0.1:{player.port}", ', text)


def test_each_example_is_in_a_language_that_is_run():
    assert {each.language for each in EXAMPLES} <= {"", "json", "sh", "python", "c", "glsl", "ini"}
    assert {each.page for each in examples("c")} == {"behaviours", "c-api", "link", "plugins"}
    assert {each.page for each in examples("python")} == {"images", "physx", "python", "qt", "usd"}


# The tests that follow this one try what is not a part of a show.
MESSAGES = [
    example("link-protocol", '"hello"'),
    example("link-protocol", '"ticket"'),
    example("routing", '"disabled"'),
    example("show-file", '"templates": {"dim"'),
]


@pytest.mark.parametrize("shown", [each for each in examples("json") if each not in MESSAGES], ids=str)
def test_json_is_a_show_with_nothing_to_warn_of(shown, stock):
    entities = shown.json.get("entities", shown.json)
    if entities.keys() <= {"warp", "masks"}:
        entities = {"main": {"output": {"screen": "wall"}}, "part": {"surface": {"output": "main", **entities}}}
    lay_out_files(shown.text, stock)
    said = scrim("check", write_show({**TAKEN_FOR_GRANTED.get(shown.page, {}), **entities})).stderr
    assert "warning" not in said.lower()


def test_the_protocols_messages_are_understood():
    hello, request = MESSAGES[0].json, MESSAGES[1].json
    with Player(write_show({})) as player, Bare(player) as peer:
        peer.send(hello)
        _, rows = peer.receive()
        request["expect"]["wall"] = next(row[0] for row in rows if row[1] == "wall")
        peer.send(request)
        wait_for(lambda: player.get("entities")["wall"]["transform"]["scale"][:2] == [2, 2])


def test_the_replies_are_those_that_a_show_gives():
    with Player(write_show({"booth": SCREEN, "logo": {**SOLID, "route": {"to": "booth"}}})) as player:
        assert MESSAGES[2].json.items() <= player.patch({"booth": None}).items()


# These change the machine, need a network, take long or wait for a person. test_install.py, test_setup.py,
# test_python_install.py, test_qt.py, test_physx.py and test_theatre.py try what they do.
NOT_RUN = re.compile(
    r"^(\w+=\S+ )?(sudo|journalctl|xhost|make|pip|npm|git|cmake"
    r"|python -m scrim.(inspect|physx)|\S+/make-media.sh).*\n",
    re.MULTILINE,
)

# A render is cut short. A live show is given free ports and no devices, and is ended once it plays.
SHELL = """
set -e -o pipefail
scrim() {
    [[ $1 != render || $* == *--frames* ]] || set -- "$@" --frames 0:1
    [[ $1 == play || $1 == edit ]] || { "$SCRIM" "$@"; return; }
    : >said
    "$SCRIM" "${@/0.0.0.0/127.0.0.1}" --port 0 --osc-port 0 --headless --no-sound 2>said &
    until grep -q Ctrl-C said; do kill -0 $! || { cat said >&2; exit 1; }; sleep 0.02; done
    kill $! && wait $!
}
curl() { command curl --silent --show-error --fail-with-body --noproxy '*' "$@" >&2; }
python() { "$PYTHON" "$@"; }
python3() { "$PYTHON" "$@"; }
other-program() { test "$(wc -c)" -gt 0; }
"""


@pytest.mark.parametrize("shown", [each for each in examples("sh") if NOT_RUN.sub("", each.text)], ids=str)
def test_commands_succeed(shown, stock, installed):
    script = NOT_RUN.sub("", shown.text).replace("~/.local/lib", str(installed.libraries))
    script = re.sub(r"--frames \S+", lambda frames: frames[0].replace("000", ""), script)
    script = script.replace("build/release/scrim ", "scrim ").replace("/media/usb/", "")
    playing = lay_out_shows(shown.page, script, stock)
    for name in ("examples/c", "scripts"):
        shutil.copytree(ROOT / name, name)
    environment = {
        **ENVIRONMENT,
        "HOME": str(Path.cwd()),
        "PYTHON": sys.executable,
        "PKG_CONFIG_PATH": str(installed.libraries / "pkgconfig"),
    }
    with contextlib.ExitStack() as stack:
        if re.search(r"\b740[01]\b", script):
            player = stack.enter_context(Player(playing))
            script = aimed_at(player, script)
        run("bash", "-c", SHELL + script.replace("FOLDER", "effects"), env=environment, stdin=subprocess.DEVNULL)
        if "/scrim/cue" in script:  # OSC has no reply
            wait_for(lambda: (player.get("status")["cue"] or {}).get("number") == "1.5")
    for written in re.findall(r"-o ([\w/.-]*\.\w+)(?:\s|$)", script):
        assert Path(written).stat().st_size > 0


def run_python(text):
    return run(sys.executable, "-c", text, env=ENVIRONMENT).decode()


def test_python_builds_a_show_and_then_changes_it_live():
    building, live = examples("python", "python")
    run_python(building.text)
    with Player("tour.scrim") as player:
        run_python(aimed_at(player, live.text))
        assert player.get("entities")["wall"]["acme.fog"] == {"density": 0.8}


def test_python_pushes_pixels():
    given = "import numpy, scrim\nframe = logo = numpy.full((8, 8, 3), 200, numpy.uint8)\n"
    with Player(write_show({})) as player:
        run_python(given + aimed_at(player, example("images", "set_pixels").text))
        wait_for(lambda: player.view()[32, 32].tolist() == [200, 200, 200, 255])


def test_python_imports_and_exports_usd(stock):
    shown = example("usd", "import_file").text
    lay_out_shows("usd", shown, stock)
    assert run_python(shown).startswith("Wall") and Path("tour.usdc").exists()


def test_python_bakes_with_physx(stock):
    shown = example("physx", "baked.notes").text
    given = f"import scrim\nshow = scrim.open({lay_out_shows('physx', shown, stock)!r})\n"
    assert run_python(given + shown.replace("150", "3")).splitlines()[-1].startswith("bake 0 3")


def test_qt_fills_its_tree():
    until_filled = "while not tree.model().rowCount():\n    application.processEvents()"
    with Player(write_show({})) as player:
        run_python(aimed_at(player, example("qt", "QTreeView").text).replace("application.exec()", until_filled))


def c_file(name, page, around):
    """Writes all of a page's C in place of the @ in `around`."""
    headers = "#include <scrim/scrim.h>\n#include <stdio.h>\n"
    Path(name).write_text(headers + around.replace("@", "\n".join(each.text for each in examples("c", page))))
    return Path(name).resolve()


def test_c_edits_saves_and_renders_a_show(stock, installed):
    lay_out_files("intro.mov", stock)
    write_show({}, name="my.scrim")
    around = """enum { width = 64, height = 64 };
        static unsigned char pixels[width * height * 4];
        int main(void) { @ scrim_show_close(show); return pixels[3] != 255; }"""
    printed = run(installed.program(c_file("manual_show.c", "c-api", around), "scrim"))
    assert json.loads(printed)["clip"]["media"] == "intro.mov"
    assert json.loads(Path("my.scrim").read_text())["entities"].keys() == {"show", "wall", "intro"}


def test_c_follows_and_changes_a_running_show(installed):
    # The first turn takes in the whole show as new, and the second a move.
    around = """static bool turn(scrim_link *link, int number) {
            if (number == 2)
                scrim_link_set(link, "wall", "transform", "position", "[0, 3, 0]", NULL, NULL);
            return scrim_link_sync(link, 60000, NULL) && number <= 2;
        }
        #define running turn(link, ++turns)
        int main(void) { scrim_status status; int turns = 0; @ return !scrim_link_sync(link, 60000, &status); }"""
    with Player(write_show({})) as player:
        source = c_file("manual_link.c", "link", around)
        source.write_text(aimed_at(player, source.read_text()).replace("5000", "60000"))
        assert json.loads(run(installed.program(source, "scrim-core")).splitlines()[-1]) == [0, 3, 0]
        assert player.get("entities")["wall"]["acme.fog"] == {"density": 0.8}


def test_c_makes_a_plugin_with_an_action(installed):
    entry = example("plugins", "scrim_plugin_main").text.replace("snow_desc", "bell_desc")
    around = """typedef struct bell { float pitch; } bell;
        static const scrim_field bell_fields[] = {SCRIM_FIELD(bell, pitch, .unit = "Hz")};
        static int the_bell;
        static void bell_strike(void *which, float pitch) { fprintf(stderr, "%d at %g\\n", which == &the_bell, pitch); }
        @\n"""
    plugin = installed.plugin(c_file("manual_bell.c", "behaviours", around + entry))
    show = write_show({"a": SOLID, "ding": {"when.frame": {"frame": 1}, "acme.bell": {"pitch": 440}}})
    assert "1 at 440\n" in scrim("render", show, "--plugin", plugin, "--frames", "0:3", "-o", "-").stderr
