"""What effects draw, on each back end, against the formulas in effect_formulas.py."""

import numpy as np
import pytest

import effect_formulas as formulas
from kit import assert_close, ffmpeg, frame_numbers, numbered_video, render, write_media
from pictures import plain

SIZE = (77, 45)
SECOND_INPUTS = {"mix": "b", "mask": "mask", "displace": "map"}
CASES = [
    ("invert", {}),
    ("invert", {"amount": 0.3}),
    ("brightness_contrast", {"brightness": -0.2, "contrast": 1.7}),
    ("levels", {"in_black": 0.1, "in_white": 0.8, "gamma": 0.6, "out_black": 0.2, "out_white": 0.9}),
    ("levels", {"in_black": 1, "in_white": 0.25, "gamma": 1.2}),
    ("levels", {"gamma": 3}),
    ("hue_saturation", {"hue": 120}),
    ("hue_saturation", {"hue": -400, "saturation": 1.6}),
    ("hue_saturation", {"saturation": 0}),
    ("chroma_key", {}),
    ("chroma_key", {"color": [0.1, 0.2, 0.8], "tolerance": 0.3, "softness": 0.5, "spill": 0.6}),
    ("luma_key", {}),
    ("luma_key", {"threshold": 0.5, "softness": 0.3, "invert": True}),
    ("crop", {"left": 5, "right": 9, "top": 2, "bottom": 11}),
    ("crop", {"left": 3.5, "bottom": 4, "feather": 12}),
    ("vignette", {}),
    ("vignette", {"amount": 1, "radius": 0.2, "softness": 0.5, "center": [0.4, 0.3], "color": [1, 0.5, 0]}),
    *(("blur", {"radius": radius}) for radius in (0.3, 1, 1.99, 2, 2.99, 3, 7.5, 40, 1000)),
    ("sharpen", {}),
    ("sharpen", {"amount": 0.5, "radius": 5}),
    ("edge", {}),
    ("edge", {"amount": 0.6, "gain": 2}),
    *(("pixelate", {"size": size}) for size in (2, 7, 16, 60, 4096)),
    ("chromatic_aberration", {}),
    ("chromatic_aberration", {"amount": -3, "offset": [2.5, -1]}),
    *(("mix", {"amount": amount}) for amount in (0, 0.3, 1)),
    *(("mask", {"channel": channel}) for channel in ("luma", "alpha", "red", "green", "blue")),
    ("mask", {"invert": True, "amount": 0.7}),
    ("displace", {"amount": [3, -2]}),
]


@pytest.fixture(params=["cpu", "gl"])
def draw(request):
    """Renders on a transparent screen."""

    def frames_of(entities, size=SIZE):
        wall = {"screen": {"resolution": size, "background": [0, 0, 0, 0]}}
        return render({"wall": wall, **entities}, "--backend", request.param, size=size)

    return frames_of


def write_patches(name, seed, opaque, size=SIZE):
    """Writes a still of flat patches with noise between, and returns its pixels from 0 to 1."""
    chance = np.random.default_rng(seed)
    noise = chance.integers(256, size=(size[1], size[0], 4))
    patches = noise.repeat(9, axis=0).repeat(11, axis=1)[: size[1], : size[0]]
    pixels = np.where(np.arange(size[0])[:, None] % 40 < 28, patches, noise)
    pixels[..., 3] = 255 if opaque else np.clip(2 * pixels[..., 3] - 128, 0, 255)
    write_media(name, pixels[None], arguments="-pix_fmt rgb24" if opaque else "")
    return pixels / 255


def assert_same_picture(got, want, within, what=""):
    worst = abs(formulas.premultiplied(got / 255) - formulas.premultiplied(want)).max() * 255
    assert worst <= within, f"{what} is off by {worst:.2f} codes"


def stack(source, *effects, name="a", start=0, duration=1):
    nodes = {f"{name}{i}": effect for i, effect in enumerate(effects)}
    return {name: {**source, "layer": {"start": start, "duration": duration}, "chain": {"nodes": list(nodes)}}, **nodes}


@pytest.mark.parametrize("opaque", [True, False])
def test_each_effect_follows_its_formula(draw, opaque):
    picture, other = write_patches("a.png", 1, opaque), write_patches("b.png", 2, opaque)
    entities = {}
    for frame, (kind, values) in enumerate(CASES):
        name, effects = (
            f"{frame}-",
            [{f"fx.{kind}": values}] + [{"fx.image": {"media": "b.png"}}] * (kind in SECOND_INPUTS),
        )
        entities |= stack({"clip": {"media": "a.png"}}, *effects, name=name, start=frame)
        if kind in SECOND_INPUTS:
            wires = [[None, f"{name}0"], [f"{name}1", f"{name}0", SECOND_INPUTS[kind]]]
            entities[name]["chain"] |= {"connections": wires, "output": f"{name}0"}
    for got, (kind, values) in zip(draw(entities), CASES, strict=True):
        want = getattr(formulas, kind)(picture, *[other] * (kind in SECOND_INPUTS), **values)
        assert_same_picture(got, want, 3 if kind.endswith("key") else 2, f"{kind} {values}")


def test_a_long_stack_is_its_effects_one_after_another(draw):
    picture = write_patches("a.png", 1, False)
    cases = [
        ("brightness_contrast", {"contrast": 3}),
        ("brightness_contrast", {"contrast": 0.4}),
        ("blur", {"radius": 1}),
    ]
    cases += [("hue_saturation", {"hue": 120}), ("invert", {"amount": 0.95})] * 10 + [("crop", {"feather": 5})]
    (got,) = draw(stack({"clip": {"media": "a.png"}}, *({f"fx.{kind}": values} for kind, values in cases)))
    for kind, values in cases:
        picture = getattr(formulas, kind)(picture, **values)
    assert_same_picture(got, picture, 2)


def test_a_keyed_blur_grows_smoothly_from_nothing(draw):
    picture = write_patches("a.png", 1, True)
    effect = {"fx.blur": {}, "keys": {"fx.blur/radius": [[0, 0], [100, 5]]}}
    frames = draw(stack({"clip": {"media": "a.png"}}, effect, duration=101))
    want = np.array([formulas.blur(picture, frame / 20) for frame in range(101)]) * 255
    assert_close(frames[0], want[0], 1e-9)
    assert_close(np.diff(frames.astype(float), axis=0), np.diff(want, axis=0), 2)


def test_every_kind_of_source_takes_effects_alike(draw):
    sources = [
        {"solid": {"color": [1, 0.5, 0, 0.6]}},
        {"gradient": {}},
        {"noise": {}},
        {"text": {"text": "Ag", "size": 30}},
    ]
    sources.append({"text": {"text": "Ag", "size": 30}, "transform": {"position": [0.1, 0]}})
    effects = {"fx.hue_saturation": {"hue": 120}}, {"fx.invert": {}}, {"fx.blur": {"radius": 1}}
    entities = {}
    for i, source in enumerate(sources):
        entities |= stack(source, name=f"plain{i}", start=2 * i) | stack(
            source, *effects, name=f"{i}-", start=2 * i + 1
        )
    frames = draw(entities)
    for source, bare, got in zip(sources, frames[::2] / 255, frames[1::2], strict=True):
        assert bare[..., 3].any()
        assert_same_picture(got, formulas.blur(formulas.invert(formulas.hue_saturation(bare, 120)), 1), 2, source)


def test_effects_see_a_clip_upright_and_in_square_pixels(draw):
    write_media("flat.mp4", plain(255, (16, 32)), arguments="-vf setsar=2 -c:v libx264 -pix_fmt yuv420p")
    halves = plain(255, (32, 32))
    halves[:, :16, :, 1:3] = 0
    write_media("stored.mov", halves, arguments="-c:v png")
    ffmpeg("-i stored.mov -c copy -metadata:s:v rotate=90 turned.mov")
    crop = {"fx.crop": {"left": 6, "top": 2}}
    for media in ("flat.mp4", "turned.mov"):
        source = {"clip": {"media": media}}
        bare, got = draw(stack(source) | stack(source, crop, name="b", start=1), (32, 32))
        assert_same_picture(got, formulas.crop(bare / 255, left=6, top=2), 1, media)
    assert (bare[0, 0] != bare[0, -1]).any()


def test_sizes_are_in_source_pixels_and_come_before_the_transform(draw):
    write_media("a.png", plain(255, (16, 16)))
    source = {"clip": {"media": "a.png", "fit": "pixel"}, "transform": {"rotation": [0, 0, 90], "scale": [2, 2]}}
    (got,) = draw(stack(source, {"fx.crop": {"left": 4}}), (32, 32))
    assert (got[:23, :, 3] == 255).all()
    assert not got[25:, :, 3].any()


def test_a_graph_passes_over_disabled_nodes_and_finds_loose_inputs_transparent(draw):
    def graph(name, start, wires, output, **changes):
        nodes = {"not": {"fx.invert": {}}, "dim": {"fx.levels": {"out_white": 0.5}}, "mix": {"fx.mix": {}}}
        entities = {name + node: values | changes.get(node, {}) for node, values in nodes.items()}
        wires = [[source and name + source, name + to, *rest] for source, to, *rest in wires]
        chain = {"nodes": list(entities), "connections": wires, "output": output and name + output}
        return entities | {
            name: {"solid": {"color": [1, 0, 0]}, "layer": {"start": start, "duration": 1}, "chain": chain}
        }

    forked = [[None, "not"], ["not", "dim", "in"], ["dim", "mix", "a"], ["not", "mix", "b"]]
    off = {"effect": {"enabled": False}}
    graphs = [
        (forked, "mix", {}, [0, 191, 191, 255]),
        (forked, None, {}, [0, 191, 191, 255]),
        (forked, "not", {}, [0, 255, 255, 255]),
        (forked, "mix", {"mix": off}, [0, 128, 128, 255]),
        (forked, "mix", {"not": off}, [191, 0, 0, 255]),
        ([[None, "mix", "b"]], "mix", {}, [255, 0, 0, 128]),
        ([[None, "mix", "b"]], "not", {}, [0, 0, 0, 0]),
        ([[None, "mix", "c"]], "mix", {}, [0, 0, 0, 0]),
    ]
    entities = {}
    for start, (wires, output, changes, _) in enumerate(graphs):
        entities |= graph(str(start), start, wires, output, **changes)
    assert_close(draw(entities)[:, 0, 0], [want for *_, want in graphs], 1)


def test_an_image_node_plays_a_video_in_the_time_of_its_layer(draw):
    image = {"fx.image": {"media": numbered_video("a.mp4", 5), "offset": 1}}
    frames = draw(stack({"solid": {"color": [0, 0, 0, 0]}}, image, start=2, duration=7), (64, 64))
    assert frame_numbers(frames[2:]) == [1, 2, 3, 4, 0, 1, 2]
