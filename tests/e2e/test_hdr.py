"""HDR and wide-gamut clips, with no set-up."""

import numpy as np
import pytest

from color_kit import BT709, BT2020, P3, nits_to_hlg, nits_to_pq, regamut, tone_mapped, write_deep
from kit import SIZE, assert_close, ffmpeg, render, scrim, write_media
from pictures import first_frame, plain

PQ = "-color_primaries bt2020 -color_trc smpte2084"
HLG = "-color_primaries bt2020 -color_trc arib-std-b67"
SHAPE = (*SIZE[::-1], 3)
BACK_ENDS = pytest.mark.parametrize("backend", ["cpu", "gl"])


def shown(media, backend="cpu", size=SIZE, **more):
    layer = {"clip": {"media": media}, **more}
    return render({"a": layer}, "--frames", "0:1", "--backend", backend, size=size)[0, ..., :3]


def scene(peak):
    """BT.709 light in nits, from dark to the peak."""
    random = np.random.default_rng(1)
    return np.geomspace(0.5, peak, SIZE[0])[:, None] * random.uniform(0.1, 1, SHAPE)


@BACK_ENDS
@pytest.mark.parametrize(("encode", "tags"), [(nits_to_pq, PQ), (nits_to_hlg, HLG)])
def test_hdr_is_tone_mapped_by_the_standard_and_draws_no_warning(encode, tags, backend):
    nits = scene(800)
    media = write_deep("a.mkv", encode(regamut(nits, BT709, BT2020)), tags)
    assert_close(shown(media, backend), tone_mapped(nits, 1000), 1.5)
    assert "warning" not in scrim("check", "a.scrim").stderr


@pytest.mark.parametrize(
    ("name", "parameters", "peak"),
    [
        ("a.mp4", "max-cll=400,100", 400),
        ("a.ts", "master-display=G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(40000000,1)", 4000),
        ("a.mkv", "max-cll=0,0", 1000),
    ],
)
def test_the_peak_is_the_one_that_the_file_states(name, parameters, peak):
    nits = scene(peak)
    codec = f"-c:v libx265 -x265-params log-level=none:lossless=1:{parameters}"
    write_deep(name, nits_to_pq(regamut(nits, BT709, BT2020)), PQ, codec)
    assert_close(shown(name), tone_mapped(nits, peak), 1.5)


@pytest.mark.parametrize("transfer", ["smpte2084", "arib-std-b67"])
def test_an_sdr_picture_that_ffmpeg_made_hdr_comes_back_as_it_was_below_the_knee(transfer):
    frames = plain(255)
    frames[0, ..., :3] = np.random.default_rng(1).integers(40, 170, (4, 4, 3)).repeat(16, 0).repeat(16, 1)
    write_media("a.png", frames)
    to_hdr = f"zscale=tin=bt709:pin=bt709:t={transfer}:p=bt2020:m=bt2020nc:r=tv:npl=203:agamma=0,format=yuv420p10le"
    ffmpeg(f"-i a.png -vf format=gbrp,{to_hdr} -c:v ffv1 a.mkv")
    # zscale raises each channel of HLG to the display's gamma, where BT.2100 raises the luma.
    within = 2 if transfer == "smpte2084" else 14
    assert_close(shown("a.mkv")[8::16, 8::16], frames[0, 8::16, 8::16, :3], within)


@BACK_ENDS
def test_a_ten_bit_ramp_has_no_bands(backend):
    ramp = np.broadcast_to(np.linspace(0.3, 0.5, 256)[:, None], (4, 256, 3))
    codes = shown(write_deep("a.mkv", ramp, PQ, depth=10), backend, (256, 4))[0, :, 1].astype(int)
    assert set(np.diff(codes)) == {0, 1}


def test_a_turned_clip_is_tone_mapped_too_and_so_is_one_with_effects():
    nits = scene(800)[:32]
    write_deep(
        "flat.mp4", nits_to_pq(regamut(nits, BT709, BT2020)), PQ, "-c:v libx265 -x265-params log-level=none:lossless=1"
    )
    ffmpeg("-i flat.mp4 -c copy -metadata:s:v rotate=90 a.mp4")
    wanted = np.rot90(tone_mapped(nits, 1000))
    assert_close(shown("a.mp4", size=(32, 64)), wanted, 1.5)
    show = {"a": {"clip": {"media": "a.mp4"}, "chain": {"nodes": ["fx"]}}, "fx": {"fx.invert": {}}}
    assert_close(first_frame(show, (32, 64))[..., :3], 255 - wanted, 1.5)


def test_a_picture_that_an_effect_brings_in_is_tone_mapped():
    nits = scene(800)
    image = {"fx.image": {"media": write_deep("a.mkv", nits_to_pq(regamut(nits, BT709, BT2020)), PQ)}}
    got = first_frame({"a": {"solid": {}, "chain": {"nodes": ["image"]}}, "image": image})
    assert_close(got[..., :3], tone_mapped(nits, 1000), 1.5)


@pytest.mark.parametrize(("primaries", "tag"), [(BT2020, "bt2020"), (P3, "smpte432")])
def test_wide_gamut_sdr_is_brought_to_bt709(primaries, tag):
    signal = np.random.default_rng(1).uniform(0.25, 1, SHAPE)
    media = write_deep("a.mkv", regamut(signal**2.4, BT709, primaries) ** (1 / 2.4), f"-color_primaries {tag}")
    assert_close(shown(media), 255 * signal, 1)


def test_a_named_space_takes_the_place_of_the_tone_map():
    signal = np.random.default_rng(1).uniform(0, 1, SHAPE)
    assert_close(shown(write_deep("a.mkv", signal, PQ), **{"color.input": {"space": "Raw"}}), 255 * signal, 1)
