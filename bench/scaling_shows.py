"""Shows that grow in one way each. Whatever the size, the same few things are active in their first minute."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from four_up_scene import Entities, make_clip

RATE = 500  # so that a second has many frames to measure
MINUTE = 60 * RATE
FADE = [[0, 0.2], [MINUTE, 0.8]]
KEYED = ["blend/opacity", "transform/position/x", "transform/position/y", "transform/rotation/z"]

Shape = Callable[[int, Path], Entities]


def later(number: int) -> int:
    return MINUTE + 100 * number


def solid(**layer: int | str) -> dict[str, Any]:
    return {"solid": {}, "layer": {"duration": 100, **layer}}


def ramp(count: int) -> list[list[float]]:
    return [[10 * number, number % 100 / 100] for number in range(count)]


def layers_on_one_track(count: int, _: Path) -> Entities:
    return {f"l{n}": solid(start=later(n)) for n in range(count)}


def layers_on_their_own_tracks(count: int, _: Path) -> Entities:
    return {f"l{n}": solid(start=later(0), track=n) for n in range(count)}


def layers_of_one_template(count: int, folder: Path) -> Entities:
    template = solid() | {"keys": {"blend/opacity": FADE}, "route": {"to": "wall"}}
    (folder / "templates.json").write_text(json.dumps({"scrim": 1, "templates": {"t": template}}))
    layers: Entities = {f"l{n}": {"from": {"template": "t"}, "layer": {"start": later(n)}} for n in range(count)}
    return layers | {"show": {"templates": {"files": ["templates.json"]}}}


def looping_clip(folder: Path, frames: int) -> str:
    make_clip(folder / "100.mov", f"-f lavfi -i testsrc2=s=64x36:r={RATE} -frames:v 100 -g 25 -pix_fmt yuv420p")
    make_clip(folder / f"{frames}.mov", f"-stream_loop {frames // 100 - 1} -i 100.mov -c copy")
    return f"{frames}.mov"


def clips_between_breaks(count: int, folder: Path) -> Entities:
    """Each lasts until the next break. They are listed from the last to the first."""
    clip = {"media": looping_clip(folder, 100), "end": "loop"}
    entities: Entities = {}
    for n in reversed(range(count // 2)):
        entities[f"l{n}"] = {"clip": clip, "layer": {"start": later(n)}}
        entities[f"b{n}"] = {"break": {"frame": later(n + 1)}}
    return entities


def layers_with_effects(count: int, _: Path) -> Entities:
    layers = {f"l{n}": solid(start=later(n)) | {"chain": {"nodes": [f"e{n}"]}} for n in range(count // 2)}
    return layers | {f"e{n}": {"fx.invert": {}} for n in range(count // 2)}


def keys_in_one_field(count: int, _: Path) -> Entities:
    return {"keyed": solid(duration=MINUTE) | {"keys": {"blend/opacity": ramp(count)}}}


def keys_over_many_fields(count: int, _: Path) -> Entities:
    keys = dict.fromkeys(KEYED, ramp(10))
    return {f"l{n}": solid(start=later(n)) | {"keys": keys} for n in range(count // 10 // len(KEYED))}


def props_of_one_parent(count: int, _: Path) -> Entities:
    props: Entities = {f"p{n}": {"prop": {}, "transform": {"parent": "truss"}} for n in range(count)}
    return props | {"truss": {"transform": {}, "keys": {"transform/position/y": FADE}}}


def screens_of_one_routing(count: int, _: Path) -> Entities:
    screens: Entities = {f"s{n}": {"screen": {"resolution": [8, 8]}} for n in range(count)}
    return screens | {"all": {"routing": {"screens": list(screens)}}}


def moves_of_one_prop(count: int, _: Path) -> Entities:
    move = {"animate": {"target": "p"}, "keys": {"transform/position/x": ramp(2)}}
    moves: Entities = {f"m{n}": move | {"layer": {"start": later(n), "duration": 100}} for n in range(count)}
    return moves | {"p": {"prop": {}}}


def behaviours_on_messages(count: int, _: Path) -> Entities:
    return {f"b{n}": {"when.osc": {"address": f"/door/{n}"}, "do.go": {}} for n in range(count)}


def behaviours_on_frames(count: int, _: Path) -> Entities:
    return {f"b{n}": {"when.frame": {"frame": later(n)}, "do.go": {}} for n in range(count)}


def breaks_and_cues(count: int, _: Path) -> Entities:
    return {f"c{n}": {"break": {"frame": later(n)}, "cue": {"number": str(n), "frame": later(n)}} for n in range(count)}


def stopped_timelines(count: int, _: Path) -> Entities:
    lines: Entities = {f"t{n}": {"timeline": {}} for n in range(count)}
    return lines | {f"l{n}": solid(timeline=f"t{n}") for n in range(count)}


def timeline_of_length(frames: int, _: Path) -> Entities:
    return {"long": solid(duration=frames) | {"keys": {"blend/opacity": [[0, 0.2], [frames, 0.8]]}}}


def clip_of_length(frames: int, folder: Path) -> Entities:
    return {"long": {"clip": {"media": looping_clip(folder, frames), "end": "loop"}, "layer": {"duration": MINUTE}}}


# With the larger of the two sizes.
SHAPES: dict[str, tuple[Shape, int]] = {
    "Layers on one track": (layers_on_one_track, 100_000),
    "Layers, each on its own track": (layers_on_their_own_tracks, 100_000),
    "Layers of one template": (layers_of_one_template, 100_000),
    "Clips and the breaks that end them": (clips_between_breaks, 100_000),
    "Layers and their effects": (layers_with_effects, 100_000),
    "Keys in one field": (keys_in_one_field, 1_000_000),
    "Keys over many fields": (keys_over_many_fields, 1_000_000),
    "Props of one parent": (props_of_one_parent, 100_000),
    "Screens of one routing": (screens_of_one_routing, 100_000),
    "Moves of one prop": (moves_of_one_prop, 100_000),
    "Behaviours on OSC": (behaviours_on_messages, 100_000),
    "Behaviours on frames": (behaviours_on_frames, 100_000),
    "Breaks with cues": (breaks_and_cues, 100_000),
    "Stopped timelines, with a layer each": (stopped_timelines, 10_000),
    "Frames of the timeline": (timeline_of_length, 1_000_000_000),
    "Frames of a clip's file": (clip_of_length, 1_000_000),
}


def write_show(folder: Path, entities: Entities) -> Path:
    """Adds a small screen, so that drawing hides nothing, and ten layers that are fading on it."""
    whole: Entities = {"wall": {"screen": {"resolution": [64, 36]}}, "main": {"output": {"screen": "wall"}}}
    whole |= {f"active{n}": solid(duration=MINUTE, track=n) | {"keys": {"blend/opacity": FADE}} for n in range(10)}
    whole |= entities | {"show": entities.get("show", {}) | {"timeline": {"fps": RATE}}}
    path = folder / "scaling.scrim"
    path.write_text(json.dumps({"scrim": 1, "entities": whole}))
    return path
