"""The Python package against a running show."""

import os
import signal
import socket
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import scrim
from kit import ROOT, Player, wait_for, write_show
from scrim import Change, Changed

pytestmark = pytest.mark.filterwarnings("error::scrim.ScrimWarning")
ENVIRONMENT = {"PYTHONPATH": ROOT / "python"}


def address(player):
    return f"127.0.0.1:{player.port}"


@pytest.fixture
def player():
    with Player(write_show({"red": {"solid": {"color": "#ff0000"}}, "box": {"prop": {}}})) as running:
        yield running


@pytest.fixture
def link(player):
    with scrim.connect(address(player)) as connected:
        yield connected


@pytest.fixture
def other(player):
    with scrim.connect(address(player)) as connected:
        list(connected.changes())
        yield connected


@pytest.fixture
def silent_address():
    """Of a socket that listens and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield f"127.0.0.1:{server.getsockname()[1]}"


def news(writer, reader):
    writer.sync()
    reader.sync()
    return list(reader.changes())


def test_the_same_script_gives_the_same_show_offline_and_connected(player, link):
    def script(show):
        show.create("truss", {"transform": {"position": (0, 5, 0)}})
        with show.group():
            show.set("box/transform/parent", "truss")
            show.rename("truss", "bar")
            show.set("bar/transform/rotation/y", 30)
        with show.drag():
            show.create("made in a drag", {"prop": {}})
            for x in range(4):
                show.set("box/transform/position/x", x)
        show.set("red/keys/blend/opacity", [[0, 0], [9, 1]])
        show.unset("red/solid/color")
        show.delete(show.edit("split", id="red", frame=5)["ids"]["red"])
        show.undo()
        show.create("passing", {"prop": {}}, transient=True)
        show.save()
        return show.entities(), show.entities(only_set=True), show.ids("prop"), show.schema(), show.folder

    Path("b.scrim").write_bytes(Path("a.scrim").read_bytes())
    with scrim.open("b.scrim") as offline:
        assert script(link) == script(offline)
    assert Path("a.scrim").read_bytes() == Path("b.scrim").read_bytes()
    assert link.entities() == player.get("entities")


def test_changes_are_one_record_an_entity(link, other):
    assert {change.id: change.flags for change in link.changes()} == dict.fromkeys(link, Changed.CREATED)
    for x in range(100):
        link.set("box/transform/position/x", x)
    assert list(link.changes()) == [Change("box", Changed.TRANSFORMED, local=True)]
    assert [(each.id, Changed.TRANSFORMED in each.flags, each.local) for each in news(link, other)] == [
        ("box", True, False)
    ]
    assert other["box/transform/position/x"] == 99
    link.rename("box", "crate")
    assert news(link, other) == [Change("crate", Changed.STATE_UPDATED, "box")]
    link.delete("crate")
    assert news(link, other) == [Change("crate", Changed.DESTROYED)]


def test_a_refusal_is_rolled_back_and_told_once(player, link):
    link.set("red/blend/opacity", 7)
    link.set("box/prop/visible", "perhaps")
    with pytest.raises(scrim.ScrimError, match="red/blend/opacity") as caught:
        link.sync()
    assert "box/prop/visible" in caught.value.__notes__[0] and link["red/blend/opacity"] == 1

    request = link.request("rename", {"id": "red", "to": "box"})
    link.request("delete", {"ids": ["box"], "typo": 1})
    link.status()
    assert request.done and ["typo" in str(error) for error in link.errors()] == [True]
    with pytest.raises(scrim.ScrimError, match="box"):
        request.result()

    with pytest.raises(scrim.ScrimError, match="opacity"), scrim.connect(address(player)) as brief:
        brief.set("red/blend/opacity", -1)
    with pytest.warns(scrim.ScrimWarning, match="opacity"):
        link.set("red/blend/opacty", 1)
        link.sync()


def test_the_transport_and_overrides(player, link):
    assert link.command("seek", 12)["frame"] == link.status()["frame"] == player.where()[1] == 12
    link.override("red/solid/color", (0, 1, 0))
    link.sync()
    wait_for(lambda: player.view()[0, 0].tolist() == [0, 255, 0, 255])
    link.release()
    link.sync()
    wait_for(lambda: player.view()[0, 0].tolist() == [255, 0, 0, 255])
    with pytest.raises(scrim.ScrimError, match="99"):
        link.command("cue", "99")
    link.input("red", "left", 1)
    with pytest.raises(scrim.ScrimError, match="red"):
        link.sync()


def test_a_hosts_component_is_typed_and_known_to_later_peers(player, link):
    link.declare("acme.fog", {"density": {"type": "number", "default": 0.5, "min": 0, "max": 1}})
    link.set("box/acme.fog", {})
    link.set("box/acme.fog/density", 2)
    with pytest.raises(scrim.ScrimError, match="box/acme.fog/density"):
        link.sync()
    with scrim.connect(address(player)) as late:
        assert late["box/acme.fog"] == {"density": 0.5}
    link.save()
    with scrim.open("a.scrim", read_only=True) as offline:
        assert offline["box/acme.fog"] == {"density": 0.5}


def test_transforms_stream_in_bulk(link, other):
    ids = [f"p{number}" for number in range(50)]
    link.merge({id: {"prop": {}} for id in ids})
    link.sync()
    poses = np.random.default_rng(1).uniform(1, 9, (50, 3, 3))
    link.stream_transforms(ids, poses)
    wait_for(lambda: other.update() and "p0" in other and np.array_equal(other.transforms(ids), poses.astype("f")))
    assert other["p7/transform/scale"] == pytest.approx(poses[7, 2])
    for wrong, words in [(poses[1:], "50 ids, but 49"), (poses[:, :2], "shape")]:
        with pytest.raises(ValueError, match=words):
            link.stream_transforms(ids, wrong)
    with pytest.raises(scrim.NotFoundError, match="nobody"):
        link.transforms(["nobody"])
    link.drop_transient()
    wait_for(lambda: other.update() and other["p7/transform/scale"] == [1, 1, 1])


def test_it_says_when_it_is_cut_off_and_comes_back():
    with Player(write_show({})) as first:
        link = scrim.connect(address(first))
        first.kill()
    wait_for(lambda: not link.update())
    assert link.connection.error and link["wall/screen/resolution"] == [64, 64]
    with pytest.raises(scrim.LinkError):
        link.set("wall/screen/visible", False)
    list(link.changes())
    with Player(write_show({"new": {}}), "--port", first.port), link:
        link.sync()
        assert list(link.changes()) == [Change("new", Changed.CREATED)] and link.connection.joins == 2


def test_a_wrong_token_or_address_and_silence_are_errors(silent_address, monkeypatch):
    monkeypatch.setenv("SCRIM_TOKEN", "open-sesame-open-sesame")
    with Player(write_show({})) as player:
        scrim.connect(address(player)).close()
        with pytest.raises(scrim.LinkError, match="token") as caught:
            scrim.connect(address(player), token="wrong")
        assert "within" not in str(caught.value)
    with pytest.raises(scrim.ScrimError, match="127.0.0.1:port"):
        scrim.connect("127.0.0.1:port")
    with pytest.raises(scrim.LinkError, match="within 0.1 s"):
        scrim.connect(silent_address, timeout=0.1)


def test_a_request_to_a_stalled_server_times_out_and_is_answered_later(player):
    link = scrim.connect(address(player), wait=False, timeout=0.1)
    wait_for(link.update)
    player.process.send_signal(signal.SIGSTOP)
    try:
        os.waitid(os.P_PID, player.process.pid, os.WSTOPPED)
        request = link.request("status")
        with pytest.raises(scrim.LinkError, match="status was not answered within 0.1 s"):
            request.result()
    finally:
        player.process.send_signal(signal.SIGCONT)
    wait_for(lambda: link.update() and request.done)
    assert request.result()["frame"] == 0


def test_ctrl_c_ends_a_wait(silent_address):
    program = f"""
import scrim
link = scrim.connect("{silent_address}", wait=False, timeout=1000)
print(flush=True)
link.sync()
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", program],
        env=ENVIRONMENT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as child:
        try:
            child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=30)[1]
        finally:
            child.kill()


def test_a_waiting_thread_lets_others_work_and_close(link):
    ends = []

    def poll():
        try:
            while True:
                link.update(wait=1000)
        except scrim.ScrimError as error:
            ends.append(str(error))

    thread = threading.Thread(target=poll, daemon=True)
    thread.start()
    for x in range(5):
        link.set("box/transform/position/x", x)
        link.sync()
    link.close()
    thread.join(30)
    assert ends == ["the link is closed"]
    for use in (lambda: link["box"], lambda: "box" in link, link.sync, lambda: list(link.changes())):
        with pytest.raises(scrim.ScrimError, match="closed") as caught:
            use()
        assert not isinstance(caught.value, KeyError)


def test_the_example_builds_a_ceiling_and_moves_it():
    example = [sys.executable, ROOT / "examples/python/kinetic.py"]
    subprocess.run([*example, "build", "a.scrim"], env=ENVIRONMENT, check=True)
    with Player("a.scrim") as player, scrim.connect(address(player)) as link:
        mover = subprocess.Popen([*example, "move", address(player), "600"], env=ENVIRONMENT)
        try:
            wait_for(lambda: link.update() and link["tile 0 0/transform/position/y"] != 4, 60)
        finally:
            mover.kill()
            mover.wait()
        wait_for(lambda: link.update() and link["tile 0 0/transform/position/y"] == 4)
