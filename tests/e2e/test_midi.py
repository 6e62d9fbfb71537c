"""MIDI in and out, through a JACK server with the dummy driver."""

import pytest

from equipment import CUED, Desk, arrival, counts, current_cue, send_osc
from kit import Player, wait_for, write_show

GO, STOP, RESUME, LOAD, ALL_OFF, RESTORE, RESET, GO_OFF, STANDBY_PLUS, STANDBY_MINUS = 1, 2, 3, 5, 8, 9, 10, 11, 17, 18
USING_INPUT = 'midi: using the input "desk:midi_out"'


@pytest.fixture
def desk(desk_program, jack):
    jack.start()
    with Desk(desk_program, jack) as running:
        yield running


def play(jack, entities):
    return Player(write_show(CUED | entities), env=jack.environment)


def await_connection(player, desk, times=1):
    """JACK makes a connection a cycle after it is asked for, so this knocks with a harmless clock until it is heard."""
    wait_for(lambda: player.log.count(USING_INPUT) >= times)
    before = counts(player, "midi")["received"]
    wait_for(lambda: desk.say("midi F8") or counts(player, "midi")["received"] > before)


def send(player, desk, *data):
    """A broken quarter frame follows, which is counted only after the message before it has been passed on."""
    before = counts(player, "midi")["malformed"]
    with arrival(player, "midi"):
        desk.say("midi " + bytes(data).hex(" "))
        desk.say("midi F1")
        wait_for(lambda: counts(player, "midi")["malformed"] > before)


def msc(player, desk, command, cue="", device=0x7F, command_format=0x7F):
    send(player, desk, 0xF0, 0x7F, device, 0x02, command_format, command, *cue.encode(), 0xF7)


def test_a_desk_runs_the_show(jack, desk):
    with play(jack, {"board": {"msc": {"port": "DESK"}}}) as player:
        await_connection(player, desk)
        msc(player, desk, RESUME)
        wait_for(lambda: player.where() == ("parked", 4))
        msc(player, desk, GO)
        assert player.where()[0] == "playing"
        msc(player, desk, GO, "1.500")
        assert current_cue(player) == "1.5"
        msc(player, desk, STOP)
        assert player.where()[0] == "paused"

        def standing_by():
            return player.get("status")["next_cue"]["number"]

        msc(player, desk, LOAD, "1")
        assert standing_by() == "1"
        msc(player, desk, STANDBY_PLUS)
        assert standing_by() == "1.5"
        msc(player, desk, STANDBY_MINUS)
        msc(player, desk, GO)
        assert current_cue(player) == "1"

        msc(player, desk, ALL_OFF)
        assert player.get("status")["panic"]
        msc(player, desk, RESTORE)
        assert not player.get("status")["panic"]
        msc(player, desk, GO_OFF)
        assert player.where() == ("stopped", 0)
        msc(player, desk, GO, "99")
        assert 'no cue numbered "99"' in player.log


def test_only_what_is_addressed_to_it_is_obeyed(jack, desk):
    with play(jack, {"board": {"msc": {"device": 3, "format": "video"}}}) as player:
        await_connection(player, desk)
        msc(player, desk, GO, "1", device=4, command_format=0x30)
        msc(player, desk, GO, "1", device=3, command_format=0x01)
        player.post("disarm")
        msc(player, desk, GO, "1", device=3, command_format=0x30)
        assert player.where() == ("paused", 0)
        player.post("arm")
        msc(player, desk, GO, "2", device=3, command_format=0x30)
        assert current_cue(player) == "2"


def test_a_note_fires_a_behaviour_that_answers(jack, desk):
    answer = {"when.midi": {"note": 60}, "do.midi": {"port": "desk", "channel": 2, "program": 7}}
    with play(jack, {"answer": answer}) as player:
        wait_for(lambda: 'midi: using the output "desk:midi_in"' in player.log)
        await_connection(player, desk)
        send(player, desk, 0x90, 61, 100)
        send(player, desk, 0x90, 60, 100)
        assert wait_for(lambda: desk.heard) == ["C1 07"]


def test_a_port_is_found_late_and_again_after_it_or_the_server_has_gone(jack, desk_program):
    jack.start()
    with play(jack, {}) as player:
        player.patch({"board": {"msc": {"port": "desk"}}})
        wait_for(lambda: 'waiting for an input with "desk" in its name' in player.log)
        for times, cue in enumerate(["1", "2", "1.5"], 1):
            with Desk(desk_program, jack) as desk:
                await_connection(player, desk, times)
                msc(player, desk, GO, cue)
                assert current_cue(player) == cue
            if times == 2:
                jack.kill()
                jack.start()
        assert 'the input "desk:midi_out" has gone' in player.log


def test_without_any_midi_it_says_so_once_and_plays_on(jack):
    lights = {"when.osc": {"address": "/lights"}, "do.midi": {"port": "no such desk", "note": 1}}
    with play(jack, {"lights": lights}) as player:
        send_osc(player, "/lights")
        send_osc(player, "/lights")
        wait_for(lambda: counts(player, "out") == {"sent": 0, "failed": 2})
        assert player.log.count("no such desk") == 1
        assert not any(word in player.log for word in ("ALSA", "JACK", "jack", "RtMidi"))
