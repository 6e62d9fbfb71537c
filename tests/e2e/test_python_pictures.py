"""Meshes, pixels and viewports through the Python package."""

import contextlib
from pathlib import Path

import numpy as np
import pytest

import scrim
from kit import Player, render_file, wait_for, write_show

PICTURE = np.random.default_rng(2).integers(0, 256, (8, 8, 4), np.uint8) | np.uint8([0, 0, 0, 255])
SHOW = {"still": {"image": {}}, "shows it": {"picture": {"image": "still"}}, "shape": {"model": {}}}


@pytest.fixture
def player():
    with Player(write_show(SHOW, size=(8, 8))) as running:
        yield running


@pytest.fixture
def link(player):
    with scrim.connect(f"127.0.0.1:{player.port}") as connected:
        yield connected


@pytest.fixture
def other(player):
    with scrim.connect(f"127.0.0.1:{player.port}") as connected:
        yield connected


def test_pixels_in_every_layout_reach_the_screen_and_other_peers(player, link, other):
    assert other.pixels("still") is None
    layouts = [
        lambda image: (image, {}),
        lambda image: (image[..., :3], {}),
        lambda image: (np.asfortranarray(image), {}),
        lambda image: (image[::-1, :, [2, 1, 0, 3]], {"format": "bgra", "bottom_up": True}),
        lambda image: (np.pad(image, [(0, 0), (0, 2), (0, 0)]).tobytes(), {"size": (8, 8), "stride": 40}),
    ]
    for turn, layout in enumerate(layouts):
        image = np.roll(PICTURE, turn, axis=0)
        pixels, options = layout(image)
        link.set_pixels("still", pixels, **options)
        wait_for(lambda image=image: np.array_equal(player.view(), image))
        wait_for(
            lambda image=image: other.update() and np.array_equal(other.pixels("still", 20)[..., :3], image[..., :3])
        )


def test_kept_pixels_are_there_for_a_render(link):
    link.set_pixels("still", PICTURE, keep=True)
    link.save()
    assert np.array_equal(render_file("a.scrim", "--frames", "0:1", size=(8, 8))[0], PICTURE)


def test_wrong_pixels_are_refused(link):
    for pixels, options, kind, words in [
        (PICTURE / 255, {}, TypeError, "float64"),
        ([1, 2, 3], {}, TypeError, "list"),
        (PICTURE[..., 0], {}, ValueError, "shape"),
        (PICTURE, {"format": "rgb"}, ValueError, "format"),
        (bytes(256), {"size": (8, 8), "format": "yuv"}, ValueError, "yuv"),
        (bytes(256), {"size": (8, 2**32 + 8)}, ValueError, "height"),
        (bytes(255), {"size": (8, 8)}, scrim.ScrimError, "255"),
    ]:
        with pytest.raises(kind, match=words):
            link.set_pixels("still", pixels, **options)


def test_a_viewport_gives_frames_until_it_is_closed(link):
    link.set_pixels("still", PICTURE)
    with link.viewport("wall", format="bgra", bottom_up=True) as viewport:
        wait_for(lambda: np.array_equal(viewport.frame(wait=1), PICTURE[::-1, :, [2, 1, 0, 3]]))
        assert viewport.frame() is None
    with pytest.raises(scrim.ScrimError, match="closed"):
        viewport.frame()
    with link.viewport("wall", (16, 12), format="rgb") as viewport:
        assert viewport.frame(wait=30).shape == (12, 16, 3)
    with pytest.raises(scrim.ScrimError, match="nobody"):
        link.viewport("nobody").frame(wait=30)


def test_a_link_has_only_so_many_viewports_and_so_large_a_picture(link):
    with contextlib.ExitStack() as viewports:
        for _ in range(8):
            viewports.enter_context(link.viewport("wall"))
        with pytest.raises(scrim.ScrimError, match="8 open at once"):
            link.viewport("wall")
    with pytest.raises(scrim.ScrimError, match="over the link's limit of 255 MiB"):
        link.set_pixels("still", np.zeros((4096, 16384, 4), np.uint8))


def test_a_viewport_sends_only_what_has_changed(link):
    link.merge({"other": {"screen": {"resolution": [4, 4]}}, "one": {"output": {"screen": "other"}}})
    link.set_pixels("still", PICTURE)
    with link.viewport("wall") as still, link.viewport("one") as changing:
        wait_for(lambda: np.array_equal(still.frame(wait=1), PICTURE))
        assert changing.frame(wait=30).any()
        for side in 5, 6, 7:
            link.merge({"other": {"screen": {"resolution": [side, side]}}})
            wait_for(lambda side=side: np.shape(changing.frame(wait=1)) == (side, side, 4))
        assert still.frame() is None
        link.set_pixels("still", PICTURE[::-1].copy())
        assert np.array_equal(still.frame(wait=30), PICTURE[::-1])


def test_a_mesh_that_is_set_is_the_one_that_is_read(link, other):
    assert len(link.mesh("shape").triangles) == len(other.mesh("shape").triangles) == 12
    for size in (1, 2):
        corners = np.array([[0, 0, 0], [size, 0, 0], [0, size, 0]])
        link.set_mesh("shape", scrim.Mesh(corners, [[0, 1, 2]], uvs=corners[:, :2] / 2))
        for peer in (link, other):
            peer.sync()
            back = peer.mesh("shape")
            assert np.array_equal(back.positions[back.triangles[0]], corners)
            assert np.array_equal(back.uvs[back.triangles[0]], corners[:, :2] / 2)
    link.save()
    with scrim.open("a.scrim", read_only=True) as offline:
        assert np.array_equal(offline.mesh("shape").positions, corners)
    Path("b.scrim").write_text(Path("a.scrim").read_text())
    with scrim.open("b.scrim") as offline:
        offline.set_mesh("shape", scrim.Mesh(corners, [[0, 1, 2]], uvs=corners[:, :2] / 2))
        assert offline["shape"] == link["shape"]


def test_a_mesh_in_a_drag_is_streamed_and_only_the_last_is_kept(link, other):
    with link.drag():
        for size in (1, 2, 3):
            link.set_mesh("shape", scrim.Mesh(size * np.eye(3), [0, 1, 2]))
            link.set("wall/transform/position/x", size)
        wait_for(lambda: other.update() and other.mesh("shape").positions.max() == 3)
        assert not Path("linked").exists()
    link.sync()
    assert list(Path("linked").iterdir()) == [Path(link["shape/model/file"])]
    assert link.mesh("shape").positions.max() == 3
    link.undo()
    assert len(link.mesh("shape").triangles) == 12 and link["wall/transform/position/x"] == 0


def test_a_viewport_that_is_dropped_is_closed(link):
    with pytest.raises(scrim.ScrimError, match="at once"):
        [link.viewport("wall") for _ in range(200)]
    for _ in range(200):
        viewport = link.viewport("wall")
    assert viewport.frame(wait=30).shape == (8, 8, 4)
