"""The HTTP API's own rules: routes, access and limits."""

import http.client
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from kit import Player, scrim, write_show

SHOW = {"a": {"solid": {}}, "q": {"cue": {"number": "1+1/2", "frame": 7, "label": "Storm"}}, "sub é": {"timeline": {}}}


@pytest.fixture
def player():
    with Player(write_show(SHOW)) as running:
        yield running


def test_entities_are_the_dump_or_only_what_was_set(player):
    assert player.get("entities") == json.loads(scrim("dump", "a.scrim").stdout)["entities"]
    assert player.get("entities?set")["a"] == {"solid": {}}
    assert player.get("schema") == json.loads(scrim("schema").stdout)


def test_a_command_replies_with_the_status_after_it(player):
    status = player.post("seek/2")
    assert (status["state"], status["frame"], status["cue"]) == ("paused", 2, None)
    assert status["next_cue"] == {
        "id": "q",
        "number": "1+1/2",
        "label": "Storm",
        "frame": 7,
        "seconds": 0.16,
        "standby": False,
    }
    assert player.post("cue/1+1%2F2")["cue"]["id"] == "q"
    assert player.post("stop")["state"] == "stopped"
    assert player.post("seek/0?timeline=sub%20%C3%A9")["state"] == "paused"
    assert player.where() == ("stopped", 0)


@pytest.mark.parametrize(
    ("method", "route", "body", "code", "said"),
    [
        ("POST", "cue/9", None, 400, 'no cue numbered "9"'),
        ("POST", "seek/x", None, 400, "whole frame number"),
        ("POST", "seek/-1", None, 400, "at least 0"),
        ("POST", "go?timeline=a", None, 400, 'no timeline "a"'),
        ("POST", "go?timline=a", None, 400, "no ?timline; the nearest is ?timeline"),
        ("PATCH", "entities?transiant", {"a": None}, 400, "the nearest is ?transient"),
        ("POST", "cue/%FF", None, 400, "UTF-8"),
        ("POST", "undo", None, 400, "nothing to undo"),
        ("GET", "go", None, 405, "try POST"),
        ("GET", "../a.scrim", None, 404, "no such route"),
        ("GET", "view/a.png", None, 404, "not the id of a screen"),
        ("POST", "edit/melt", {}, 404, "no edit"),
        ("PATCH", "entities", b"{", 400, "the request:1:1"),
        ("PATCH", "entities", None, 400, "the request:1:1"),
        ("PATCH", "entities", [], 400, "must be an object"),
        ("PATCH", "entities", {"a": 3}, 400, "a: an entity must be"),
        ("PATCH", "entities", {"x/y": {}}, 400, "cannot have a '/'"),
        ("PATCH", "entities", {"b": {"solid": {}}, "a": {"blend": 1}}, 400, "a/blend: must be an object"),
    ],
)
def test_a_bad_request_says_why_and_changes_nothing(player, method, route, body, code, said):
    before = player.get("entities")
    got, reply = player.request(method, route, body)
    assert got == code
    assert said in reply["error"]
    assert player.get("entities") == before
    assert player.where() == ("paused", 0)


def test_a_value_too_deep_to_be_read_back_is_refused(player):
    code, reply = player.request("PATCH", "entities", b'{"b": {"x": ' + b"[" * 600 + b"]" * 600 + b"}}")
    assert (code, reply) == (400, {"error": "b: a value can be nested at most 500 deep"})


def test_a_body_past_the_limit_is_refused_however_it_comes(player):
    too_large = b" " * (33 << 20)
    assert player.request("PATCH", "entities", too_large)[0] == 413
    connection = http.client.HTTPConnection(player.host, player.port)
    connection.request("PATCH", "/api/entities", iter([too_large]))
    assert connection.getresponse().status == 413
    connection.close()
    connection.request("PATCH", "/api/entities", iter([b'{"b"', b": {}}"]))
    assert connection.getresponse().status == 200
    connection.close()


def test_one_connection_serves_many_requests_and_an_unread_body_is_not_one(player):
    connection = http.client.HTTPConnection(player.host, player.port)
    for body in (None, b"POST /api/stop HTTP/1.1\r\nHost: localhost\r\n\r\n", None, None):
        connection.request("POST", "/api/seek/3", body)
        assert json.load(connection.getresponse())["frame"] == 3
    connection.close()
    assert player.where() == ("paused", 3)


@pytest.mark.parametrize("headers", [{"Origin": "http://other.invalid"}, {"Origin": "null"}, {"Host": "other.invalid"}])
def test_a_foreign_page_or_name_can_do_nothing(player, headers):
    for method, route in (("POST", "go"), ("GET", "entities"), ("GET", "view/wall.png")):
        assert player.request(method, route, headers=headers)[0] == 403
    assert player.where() == ("paused", 0)
    assert player.request("GET", "status", headers={"Origin": f"http://localhost:{player.port}"})[0] == 200


def test_it_listens_only_where_it_is_told(player):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", player.port))
    with Player(write_show({}, name="b.scrim"), "--listen", "127.0.0.2") as other:
        assert other.host == "127.0.0.2"
        assert other.where() == ("paused", 0)


def test_off_loopback_a_token_is_made_up_and_needed():
    with Player(write_show({}), "--listen", "0.0.0.0") as player:
        player.host = "127.0.0.1"
        token = player.log.split("its token is ")[1].split()[0]
        assert player.request("GET", "status")[0] == 401
        assert player.request("GET", "status", headers={"Authorization": f"Bearer {token}0"})[0] == 401
        assert player.request("GET", "status", headers={"Authorization": f"Bearer {token}"})[0] == 200
        assert player.request("GET", f"status?token={token}")[0] == 200


def test_a_token_that_is_given_is_needed_on_loopback_too_and_is_not_printed():
    with Player(write_show({}), env={**os.environ, "SCRIM_TOKEN": "sesame"}) as player:
        assert [player.request("GET", f"status{query}")[0] for query in ("", "?token=sesame")] == [401, 200]
        assert "sesame" not in player.log


def test_a_port_in_use_is_a_clear_error(player):
    said = scrim("play", write_show({}, name="b.scrim"), "--headless", "--port", player.port, expect=1).stderr
    assert f"cannot listen on 127.0.0.1:{player.port}" in said


@pytest.mark.threads
def test_many_clients_at_once(player):
    def work(client):
        for n in range(12):
            player.patch({f"{client}-{n}": {"solid": {}, "layer": {"start": n}}}, f"?author={client}")
            player.patch({"a": {"blend": {"opacity": n / 12}}}, f"?author={client}&transient")
            player.post(["play", "seek/1", "go", "save"][n % 4])
            player.get(["view/wall.png", "status", "entities", "entities?set"][n % 4])
        player.post(f"undo?author={client}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert {f"{client}-{n}" for client in range(4) for n in range(11)} == player.get("entities").keys() - {
        *SHOW,
        "show",
        "wall",
    }
