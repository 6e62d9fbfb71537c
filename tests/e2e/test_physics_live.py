"""The live simulation, and baking, on a running show."""

from pathlib import Path

import numpy as np
import pytest

from kit import Player, assert_close, wait_for, write_show
from link_kit import Bare
from rigging_kit import WEIGHT, at, await_bake, await_frame, crate, flown, live, pick, pixel_of, samples, stage

ENDLESS = {"start": 0, "end": 1_000_000}


def playing(entities, **more):
    return Player(write_show(stage(entities, **more)))


def pile(count):
    boxes = {f"box{i}": crate(i % 3 * 1.01, i // 3 * 1.01, 0) for i in range(count)}
    return boxes | {"floor": {"body": {"kind": "static", "size": [99, 1, 99]}, **at(0, -1, 0)}}


@pytest.mark.threads
def test_it_starts_from_the_playhead_pauses_goes_on_and_is_reset():
    with playing({"crate": crate(0, 0, 0)}) as player:
        assert player.post("editor/physics/pause") == {"live": {"state": "off"}, "baking": {"state": "idle"}}
        player.post("seek/7")
        assert player.post("editor/physics/simulate")["live"]["start"] == 7
        await_frame(player, 10)
        paused = player.post("editor/physics/pause")["live"]
        player.post("seek/0")
        player.post("seek/3")
        assert (live(player)["state"], live(player)["frame"]) == ("paused", paused["frame"])
        assert len(samples(player, "crate/speed")) == paused["frame"] - 7 + 1

        assert player.post("editor/physics/simulate")["live"]["start"] == 7
        await_frame(player, paused["frame"] + 3)
        speeds = samples(player, "crate/speed")
        assert_close(speeds, WEIGHT * np.arange(len(speeds)) / 25, within=0.01)
        assert player.where() == ("paused", 3)
        assert player.post("editor/physics/reset")["live"] == {"state": "off"}
        assert pick(player, [0, 0, 0.5])["entity"] == "crate"


@pytest.mark.threads
def test_it_ends_when_the_peer_that_last_set_it_going_has_gone():
    def await_leavers(count):
        wait_for(lambda: player.log.count("has left the link") == count)

    with playing({"crate": crate(0, 0, 0)}) as player:
        with Bare(player) as ann, Bare(player) as ann_again:
            ann.hello("ann")
            with Bare(player) as bob:
                bob.hello("bob")
                player.post("editor/physics/simulate?author=link:bob")
                player.post("editor/physics/pause")
                player.post("editor/physics/simulate?author=link:ann")
            await_leavers(1)
            ann_again.hello("ann")
            await_leavers(2)
            assert live(player)["state"] == "running"
        await_leavers(3)
        assert live(player) == {"state": "off"}


def test_it_moves_the_view_picking_and_handles_but_no_output():
    lens = {"projector": {"resolution": [64, 36], "throw": 1}, **at(0, 0, 8)}
    flat = {"screen": {"resolution": [8, 8], "size": [1, 1], "background": [1, 1, 1]}, "body": {"velocity": [2, 0, 0]}}
    entities = {"flat": flat | {"keys": {"screen/visible": [[0, True]]}}, "lens": lens}
    with playing(entities | {"out": {"output": {"projector": "lens"}}}, gravity=0) as player:
        player.patch({"eye": {"selection": {"entities": ["flat"]}}})
        thrown, seen = player.view("out"), player.view("eye")
        assert thrown[18, 32, 0] == 255
        player.post("editor/physics/simulate")
        await_frame(player, 15)
        player.post("editor/physics/pause")
        x = samples(player, "flat/position/x")[-1]
        assert (player.view("out") == thrown).all()
        assert (player.view("lens") == thrown).all()
        assert (player.view("eye") != seen).any()
        assert pick(player, [0, 0, 0])["entity"] is None
        player.patch({"eye": {"transform": {"position": [x, 0, 8]}}})
        found = pick(player, [0, 0, 0])
        assert found["entity"] == "flat"
        assert_close(found["grip"]["origin"], [x, 0, 0], within=0.001)
        assert "transform" not in player.get("entities?set")["flat"]


def test_a_driven_body_keeps_to_the_clock_of_the_simulation():
    pusher = crate(0, 0, 0, kind="driven") | {"keys": {"transform/position/x": [[0, 0], [5, 3]]}}
    with playing({"pusher": pusher, "far": crate(0, 50, 0)}, gravity=0) as player:
        player.post("editor/physics/simulate")
        await_frame(player, 6)
        assert pick(player, [3, 0, 0.5])["entity"] == "pusher"
        player.post("editor/physics/reset")
        assert pick(player, [0, 0, 0.5])["entity"] == "pusher"


def test_it_does_what_a_bake_does():
    with playing(pile(4) | {"top": crate(0.6, 2.5, 0)}, frames=20) as player:
        player.post("editor/physics/simulate")
        player.post("editor/physics/bake")
        await_bake(player)
        await_frame(player, 20)
        for address in ("top/position/y", "top/rotation/z"):
            assert (samples(player, address)[:21] == samples(player, address, "?bake=bake")).all()
        assert live(player)["frame"] >= 20


@pytest.mark.threads
def test_only_an_edit_of_what_it_reads_makes_it_begin_again():
    with playing(flown()) as player:
        player.post("editor/physics/simulate")
        await_frame(player, 3)
        frame = player.post("editor/physics/pause")["live"]["frame"]
        player.patch({"batten": {"prop": {"color": [1, 0, 0]}}, "eye": at(1, 1, 9)})
        player.post("edit/rename", {"id": "left", "to": "near"})
        player.post("editor/physics/simulate")
        for _ in range(10):
            frame, before = wait_for(lambda last=frame: (now := live(player)["frame"]) != last and [now])[0], frame
            assert frame > before

        player.post("editor/physics/pause")
        player.patch({"batten": {"body": {"mass": 80}}})
        wait_for(lambda: live(player)["frame"] == 0)
        assert live(player)["state"] == "paused"
        player.post("editor/physics/simulate")
        await_frame(player, 10)
        assert samples(player, "near/tension")[-1] == pytest.approx(40 * WEIGHT, rel=0.02)

        player.post("edit/delete", {"ids": ["batten"]})
        wait_for(lambda: live(player)["state"] == "failed")
        assert "dynamic" in live(player)["error"]
        player.post("undo")
        wait_for(lambda: live(player)["state"] == "paused")


def test_a_grabbed_body_follows_a_pixel_until_its_holder_goes_silent():
    entities = {"crate": crate(0, 0, 0), "lid": {"prop": {}, **at(0, 0, 0.1, parent="crate")}}
    with playing(entities | {"post": crate(-3, 0, 0, kind="static")}, gravity=0) as player:
        hold = {"entity": "lid", "point": [0, 0, 0]}
        pull = {"camera": "eye", "to": pixel_of([2, 1, 0])}
        assert "only while the simulation runs" in player.request("POST", "editor/physics/grab", hold)[1]["error"]
        player.post("editor/physics/simulate")
        assert (
            "not a dynamic body" in player.request("POST", "editor/physics/grab", hold | {"entity": "post"})[1]["error"]
        )
        assert "nothing is held" in player.request("PATCH", "editor/physics/grab", pull)[1]["error"]

        assert player.post("editor/physics/grab?author=ann", hold)["live"]["grabbed"] == "crate"
        assert "somebody else" in player.request("POST", "editor/physics/grab?author=bob", hold)[1]["error"]
        assert player.call("DELETE", "editor/physics/grab?author=bob")["live"]["grabbed"] == "crate"

        def arrived():
            player.call("PATCH", "editor/physics/grab?author=ann", pull)
            return np.allclose([samples(player, f"crate/position/{axis}")[-1] for axis in "xyz"], [2, 1, 0], atol=0.05)

        wait_for(arrived, 60)
        wait_for(lambda: live(player)["grabbed"] is None)
        player.post("editor/physics/grab?author=bob", hold)
        assert player.call("DELETE", "editor/physics/grab?author=bob")["live"]["grabbed"] is None


def test_a_blow_up_stops_it_with_the_name_of_the_body():
    flung = crate(0, 0, 0, kind="driven") | {"keys": {"transform/position/x": [[2, 0], [3, 900_000]]}}
    tie = {"joint": {"body": "<b>crate", "to": "flung"}}
    with playing({"flung": flung, "<b>crate": crate(0, 2, 0), "tie": tie}) as player:
        player.post("editor/physics/simulate")
        wait_for(lambda: live(player)["state"] == "failed")
        assert "<b>crate" in live(player)["error"]
        assert np.isfinite(samples(player, "<b>crate/position/x")).all()
        assert pick(player, [0, 2, 0.5])["entity"] == "<b>crate"
        player.post("editor/physics/bake")
        job = await_bake(player)
        assert job["state"] == "failed"
        assert "<b>crate" in job["error"]


def test_one_that_cannot_keep_up_slows_down_and_says_so():
    heavy = {"timeline": {"fps": 25}, "physics": {"rate": 10_000, "sleeping": False}}
    with playing(pile(150) | {"show": heavy}) as player:
        player.post("editor/physics/simulate")
        wait_for(lambda: live(player)["speed"] < 0.9, 120)
        wait_for(lambda: "cannot keep up" in player.log)
        assert len(samples(player, "box0/speed")) >= 2


def test_a_show_that_never_simulates_has_no_thread_for_it():
    with playing({}) as player:
        code, reply = player.request("POST", "editor/physics/simulate")
        assert (code, live(player)) == (400, {"state": "off"})
        assert "dynamic" in reply["error"]
        assert not player.threads("scrim-physics") and not player.threads("scrim-bake")
        player.patch({"crate": crate(0, 0, 0)})
        player.post("editor/physics/simulate")
        wait_for(lambda: player.threads("scrim-physics"))


@pytest.mark.threads
def test_a_bake_is_one_edit_by_its_author_and_goes_stale():
    with playing({"crate": crate(0, 0, 0)}) as player:
        before = player.get("entities?set")
        assert player.get("editor/physics/bakes") == {"bakes": [], "end": 50}
        player.post("editor/physics/bake?author=ann", {"start": 5, "end": 30.0})
        assert await_bake(player) == {"state": "done", "start": 5, "end": 30, "frame": 30, "id": "bake"}
        assert player.get("editor/physics/bakes")["bakes"] == [
            {"id": "bake", "ready": True, "stale": False, "engine": "ODE"}
        ]
        assert player.get("entities?set")["bake"]["layer"] == {"start": 5, "duration": 25}

        player.patch({"crate": {"body": {"mass": 2}}})
        assert player.get("editor/physics/bakes")["bakes"][0]["stale"]
        player.post("undo")
        assert not player.get("editor/physics/bakes")["bakes"][0]["stale"]
        player.post("undo?author=ann")
        assert player.get("entities?set") == before


def test_what_is_edited_during_a_bake_is_kept():
    with playing({"crate": crate(0, 0, 0), "other": crate(3, 0, 0), "gone": crate(6, 0, 0)}, gravity=0) as player:
        player.post("editor/physics/bake", {"end": 5000})
        player.post("edit/rename", {"id": "crate", "to": "box"})
        player.post("edit/delete", {"ids": ["gone"]})
        assert await_bake(player)["state"] == "done"
        show = player.get("entities?set")
        assert not {"crate", "gone"} & set(show)
        assert {"box", "other"} <= set(show["bake"]["bake"]["bodies"])
        assert player.get("editor/physics/bakes")["bakes"][0]["stale"]


@pytest.mark.threads
def test_a_bake_can_be_cancelled_and_so_can_the_show_during_one():
    with playing(pile(6)) as player:
        player.patch({"show": {"physics": {"sleeping": False, "rate": 10_000}}})
        before = player.get("entities?set")
        player.post("editor/physics/bake", ENDLESS)
        wait_for(lambda: player.get("editor/physics/status")["baking"]["frame"] > 0)
        assert "under way" in player.request("POST", "editor/physics/bake")[1]["error"]
        assert player.call("DELETE", "editor/physics/bake")["baking"]["state"] == "cancelled"
        assert player.get("entities?set") == before
        assert player.post("editor/physics/bake", ENDLESS)["baking"]["state"] == "baking"
        player.post("editor/physics/simulate")
    assert not list(Path().rglob("*.bake*"))


def test_a_wrong_request_names_its_fault():
    with playing({"crate": crate(0, 0, 0)}) as player:
        player.post("editor/physics/simulate")
        for method, route, body, words in [
            ("POST", "bake", {"start": 9, "end": 9}, "from 9 to 9"),
            ("POST", "bake", {"start": 1.5}, '"start" must be a whole frame'),
            ("POST", "bake", {"end": "9"}, '"end" must be a whole frame'),
            ("POST", "bake", {"strat": 1}, 'the nearest is "start"'),
            ("POST", "bake", [], "JSON object"),
            ("POST", "grab", {"entity": "nobody", "point": [0, 0, 0]}, 'no entity "nobody"'),
            ("POST", "grab", {"entity": "crate", "point": [0, 1e300, 0]}, '"point"'),
            ("PATCH", "grab", {"camera": "crate", "to": [0, 0]}, "not a camera"),
            ("POST", "series", {"values": "crate"}, "must be a list"),
            ("POST", "series", {"values": [1]}, "must be text"),
            ("POST", "series", {"values": ["crate/pos"]}, "it has position/x"),
            ("POST", "series.csv", {"values": ["eye/speed"]}, 'no body, joint or cable "eye"'),
            ("GET", "values?bake=crate", None, 'no bake "crate"'),
        ]:
            code, reply = player.request(method, f"editor/physics/{route}", body)
            assert code == 400
            assert words in reply["error"]
        assert player.get("editor/physics/status")["baking"] == {"state": "idle"}
        assert player.request("GET", "editor/physics/simulate")[0] == 405
