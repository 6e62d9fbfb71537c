"""Nothing that was acknowledged is lost."""

import http.client
import itertools
import random
import resource
import threading
from pathlib import Path

from kit import Player, scrim, wait_for, write_show


def test_200_kills_at_random_moments_lose_no_acknowledged_edit():
    chance, numbers = random.Random(1), itertools.count()
    acknowledged, in_flight = {}, {}
    write_show({})
    for _ in range(200):
        with Player("a.scrim") as player:
            found = {
                name: parts["layer"]["start"] for name, parts in player.get("entities?set").items() if "layer" in parts
            }
            assert found in (acknowledged, {**acknowledged, **in_flight})
            acknowledged = found
            killer = threading.Timer(chance.uniform(0, 0.04), player.kill)
            try:
                for count in itertools.count():
                    number = next(numbers)
                    in_flight = {f"{side}{number % 20}": number for side in "ab"}  # two, to show a half-applied patch
                    player.patch({name: {"layer": {"start": start}} for name, start in in_flight.items()})
                    acknowledged |= in_flight
                    if chance.random() < 0.2:
                        player.post("save")
                    if not count:  # so that there is an edit to lose, however slow the machine is
                        killer.start()
            except (OSError, http.client.HTTPException):
                killer.join()
    assert Path("a.scrim.backups").exists()
    assert len(list(Path().rglob("*.part"))) <= 4  # what a kill leaves does not pile up


def test_recovery_says_so_and_other_commands_warn_of_unsaved_edits():
    with Player(write_show({})) as player:
        player.patch({"a": {"solid": {}}})
        player.kill()
    with Path("a.scrim.journal").open("a") as journal:
        journal.write('0123456789abcdef [["destroy", "a')
    assert "has unsaved edits" in scrim("check", "a.scrim").stderr
    with Player("a.scrim") as player:
        assert "recovered 1 unsaved edit " in player.log
        assert "a" in player.get("entities")
    assert "they are in its journal" in player.log
    with Player("a.scrim") as player:
        player.post("save")
    assert sorted(path.name for path in Path().iterdir()) == ["a.scrim", "a.scrim.backups"]


def test_a_second_play_is_refused_until_the_first_has_gone():
    with Player(write_show({})) as player:
        said = scrim("play", "./a.scrim", "--headless", "--port", 0, expect=1).stderr
        assert f"already open in another Scrim (process {player.process.pid})" in said
        player.kill()
    with Player("a.scrim") as player:
        assert player.where() == ("paused", 0)


def test_a_full_disk_refuses_the_edit_and_the_save_and_harms_nothing():
    with Player(write_show({})) as player:
        player.patch({"kept": {"layer": {"label": "x" * 3000}}})
        before = Path("a.scrim").read_bytes()
        _, most = resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (3200, resource.RLIM_INFINITY))
        code, reply = player.request("PATCH", "entities", {"lost": {"layer": {"label": "y" * 500}}})
        assert (code, "File too large" in reply["error"]) == (507, True)
        assert "lost" not in player.get("entities")
        resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (3000, most))
        assert player.request("POST", "save")[0] == 507
        assert Path("a.scrim").read_bytes() == before
        resource.prlimit(player.process.pid, resource.RLIMIT_FSIZE, (most, most))
        player.patch({"later": {}})
        player.kill()
    with Player("a.scrim") as player:
        assert player.get("entities").keys() == {"show", "wall", "kept", "later"}


def test_a_start_without_resume_says_where_the_show_was_cut_off():
    marks = {"b": {"break": {"frame": 500}, "cue": {"number": "13", "frame": 500}}}
    write_show({"a": {"solid": {}}, "q": {"cue": {"number": "12.5", "frame": 9}}, **marks})
    with Player("a.scrim", paused=False) as player:
        assert "cut off" not in player.log
        player.post("seek/498")
        position = Path("a.scrim.position")
        wait_for(lambda: position.exists() and "parked" in position.read_text())
        player.kill()
    with Player("a.scrim") as player:
        assert "cut off while parked on frame 499, in cue 12.5; with --resume" in player.log
        assert "cue 12.5" in str(player.get("editor/warnings?after=0"))


def test_resume_returns_to_where_the_show_was():
    layers = {"a": {"solid": {}}, "t": {"solid": {}, "layer": {"timeline": "titles", "duration": 10**5}}}
    write_show({**layers, "b": {"break": {"frame": 500}}, "titles": {"timeline": {}}, "idle": {"timeline": {}}})
    with Player("a.scrim", "--resume", paused=False) as player:
        assert "nothing to resume" in player.log
        for command in ("seek/498", "play?timeline=titles", "seek/7000?timeline=titles", "panic", "disarm"):
            player.post(command)
        position = Path("a.scrim.position")
        wait_for(
            lambda: position.exists() and all(part in position.read_text() for part in ("parked", '"armed": false'))
        )
        player.kill()
    with Player("a.scrim", "--resume", paused=False) as player:
        assert player.view()[..., :3].max() == 0
        status = player.get("status")
        assert [status[key] for key in ("state", "frame", "panic", "armed")] == ["parked", 499, True, False]
        state, frame = player.where("titles")
        assert state == "playing"
        assert 7000 <= frame < 8000
        assert player.where("idle") == ("stopped", 0)
    assert not position.exists()


def test_the_position_is_written_as_soon_as_it_can_be_again():
    with Player(write_show({"a": {"solid": {}}})) as player:
        position = Path("a.scrim.position")
        wait_for(position.exists)
        position.unlink()
        position.mkdir()
        player.post("seek/7")
        wait_for(lambda: "could not be resumed" in player.log)
        position.rmdir()
        wait_for(lambda: position.exists() and '"frame": 7' in position.read_text())
