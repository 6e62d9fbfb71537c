"""The live link with lost connections, slow peers, wrong messages and peers that may not join."""

import contextlib
import json
import os
import random
import struct

import pytest

from kit import Player, wait_for, write_show
from link_kit import BAD_INPUT, CREATED, DESTROYED, Bare, Cable, RefusedError

IDS = [f"e{number}" for number in range(8)]


@pytest.fixture
def show():
    with Player(write_show({"box": {"prop": {}}})) as player:
        yield player


def edit_at_random(peer, dice):
    name, other, number = dice.choice(IDS), dice.choice(IDS), dice.randrange(100)
    transient = dice.random() < 0.25
    edits = [
        lambda: peer.send("merge", {name: {"prop": {}}, other: {"prop": {}}}, transient=transient),
        lambda: peer.send("merge", {name: {"prop": {}, "transform": {"scale": [number + 1, 1]}}}),
        lambda: peer.set(f"{name}/transform/position", [number, 0.5], transient=transient),
        lambda: peer.set(f"{name}/transform/position", None, group="drag"),
        lambda: peer.set(f"{name}/transform/parent", other),
        lambda: peer.set(f"{name}/prop/color", "#ff8000" if number % 4 else "wrong"),
        lambda: peer.send("merge", {name: None}, transient=transient),
        lambda: peer.send("delete", {"ids": [name]}),
        lambda: peer.send("rename", {"id": name, "to": other}),
        lambda: peer.send("undo"),
        lambda: peer.send("redo"),
        lambda: peer.send("drop_transient"),
        lambda: peer.call("stream", name, number, other, -number),
    ]
    dice.choice(edits)()


class Host:
    """Keeps a copy of its own by nothing but the change records, as a program with a scene of its own does."""

    def __init__(self, peer):
        self.peer, self.scene = peer, peer.read("entities")

    def poll(self):
        records = self.peer.records()
        for name, flags, old, _ in records:
            if not flags & CREATED and (old or flags & DESTROYED):
                del self.scene[old or name]
        for name, flags, old, _ in records:
            if not flags & DESTROYED:
                assert (name not in self.scene) == bool(flags & CREATED or old)
                self.scene[name] = self.peer.read("entities", name)


@pytest.mark.threads
@pytest.mark.parametrize("seed", range(int(os.environ.get("LINK_SEEDS", "3"))))
def test_three_peers_end_equal_after_random_edits_and_disconnections(show, join, seed):
    dice = random.Random(seed)
    with Cable(show.port) as one, Cable(show.port) as two, Cable(show.port) as three:
        cables = [one, two, three]
        hosts = [Host(join(cable)) for cable in cables]
        for _ in range(6):
            for _ in range(150):
                index, roll = dice.randrange(3), dice.random()
                with contextlib.suppress(RefusedError):
                    if roll < 0.02:
                        cables[index].cut()
                    elif roll < 0.08:
                        hosts[index].peer.sync()
                    elif roll < 0.3:
                        hosts[index].peer.call("update", 1)
                    elif roll < 0.4:
                        hosts[index].poll()
                    else:
                        edit_at_random(hosts[index].peer, dice)
            for host in hosts:
                host.peer.sync()
            entities, only_set = show.get("entities"), show.get("entities?set")
            for host in hosts:
                assert host.peer.sync().read("entities") == entities
                assert host.peer.read("set") == only_set
                host.poll()
                assert host.scene == entities
        assert sum(host.peer.read("connection")["joins"] for host in hosts) > 3


def test_an_edit_in_flight_at_a_disconnection_is_never_applied_twice(join):
    with Player(write_show({"it": {"solid": {}}})) as show, Cable(show.port) as cable:
        a = join(cable)
        tickets = [a.send("move", {"ids": ["it"], "by": 1}) for _ in range(200)]
        cable.cut()
        a.sync()
        lost = len(a.call("errors"))
        assert len(tickets) - lost <= a.get("it/layer/start") <= len(tickets)
        assert a.read("entities") == show.get("entities")


def test_a_new_connection_of_a_peer_ends_its_old_one(show):
    with Bare(show) as old, Bare(show) as new:
        old.hello("same")
        old.send({"ticket": 1, "do": "merge", "with": {"ghost": {}}, "transient": True})
        assert old.receive()[0]["answers"] == [{"ticket": 1, "reply": {}}]
        assert "ghost" not in [row[1] for row in new.hello("same")[1]]
        with contextlib.suppress(OSError):
            old.send({"ticket": 2, "do": "merge", "with": {"late": {}}})
            old.line.shutdown(1)
        wait_for(lambda: "has left" in show.log)
        assert "late" not in show.get("entities")


def test_a_peer_that_does_not_read_gets_coalesced_state_and_holds_nobody_up(show, join):
    a, idle = join(show), join(show)
    a.do("declare", {"name": "note", "fields": {"text": {"type": "text"}}})
    with Bare(show) as stalled:
        stalled.hello()
        for number in range(50):
            a.do("merge", {"box": {"note": {"text": f"{number:<300000}"}}}, transient=True)
        seen = []
        with contextlib.suppress(EOFError, ConnectionError):  # on a slow machine it has been dropped by now
            while 49 not in seen:
                seen += [int(row[3]["note"]["text"]) for row in stalled.receive()[1] if row[1] == "box"]
    assert 0 < len(seen) < 40
    assert int(idle.sync().get("box/note/text")) == 49


def test_a_browser_can_speak_the_protocol_in_fragments(show):
    with Bare(show, Origin=f"http://127.0.0.1:{show.port}") as browser:
        head, rows = browser.hello()
        assert (head["welcome"]["version"], head["whole"], head["schema"]) == (1, True, show.get("schema"))
        assert {row[1]: row[2] for row in rows} == show.get("entities?set")
        key = next(row[0] for row in rows if row[1] == "box")
        text = json.dumps({"ticket": 1, "do": "delete", "with": {"ids": ["box"]}, "expect": {"box": key}}).encode()
        for bits, part in ((0x01, text[:9]), (0x89, b""), (0x00, text[9:20]), (0x80, text[20:])):
            browser.frame(bits, part)
        assert browser.receive() == ({"answers": [{"ticket": 1, "reply": {}}]}, [[key, "box"]])


def test_wrong_messages_are_refused_without_harm(show, join):
    witness, before = join(show), show.get("entities")
    header = struct.pack("<IIQQ", 1, 0, 0, 0)
    for greeted, bits, data, reason in [
        (False, 0x81, b'{"hello": 2, "peer": "p"}', "version 1 of the link, and the peer version 2"),
        (False, 0x81, b'{"hello": 1}', '"peer"'),
        (False, 0x81, b"[]", "first message"),
        (False, 0x82, header, "first message"),
        (True, 0x81, b"", "a message:1"),
        (True, 0x81, b'"\xff"', "a message"),
        (True, 0x81, b"[" * 9000, "a message"),
        (True, 0x81, b'{"do": "undo"}', "ticket"),
        (True, 0x80, b"{}", "neither text nor binary"),
        (True, 0x82, b"short", "header"),
        (True, 0x82, struct.pack("<IIQQ", 999, 0, 0, 0), "kind 999"),
        (True, 0x82, header + b"x", "48 bytes"),
        (True, 0x82, header + struct.pack("<QI9f", 1, 0, *[float("nan")] * 9), "finite"),
    ]:
        with Bare(show) as peer:
            if greeted:
                peer.hello()
            peer.frame(bits, data)
            assert reason in peer.receive()[0]["refused"]
    with Bare(show) as peer:
        peer.hello()
        for wrong in [{}, {"do": 1}, {"do": "merge", "with": []}, {"do": "merge", "expect": {"box": "x"}}]:
            peer.send({"ticket": 5, **wrong})
            assert peer.receive()[0]["answers"][0]["code"] == BAD_INPUT
    assert witness.changes() == {}
    assert show.get("entities") == before


def test_the_link_has_the_access_rules_of_the_api(join):
    with Player(write_show({}), env={**os.environ, "SCRIM_TOKEN": "sesame"}) as show:
        for query, headers, code in [
            ("", {}, 401),
            ("?token=sesame", {}, 101),
            ("?token=sesame", {"Origin": "http://other.example"}, 403),
            ("?token=sesame", {"Host": "other.example"}, 403),
        ]:
            with Bare(show, query, **headers) as peer:
                assert peer.code == code
        assert show.request("GET", "link?token=sesame")[0] == 400
        with pytest.raises(RefusedError, match="needs its token") as refused:
            join(show, "wrong")
        assert refused.value.code == BAD_INPUT
        assert "wall" in join(show, "sesame").read("ids")


def test_a_full_house_of_peers_leaves_room_for_go(show):
    with contextlib.ExitStack() as peers:
        for _ in range(32):
            peers.enter_context(Bare(show)).hello()
        assert peers.enter_context(Bare(show)).code == 503
        assert show.post("go")["state"]


@pytest.mark.threads
def test_the_show_quits_with_peers_connected(join):
    with Player(write_show({})) as show:
        a = join(show)
        a.do("merge", {"ghost": {}}, transient=True)
    with pytest.raises(RefusedError):
        wait_for(lambda: not a.call("update", 100))
    assert not a.read("connection")["connected"]
