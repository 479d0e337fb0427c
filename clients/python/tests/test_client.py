"""Addresses, accounts and retries."""

import json
import time
from importlib.resources import files

import pytest
from harness import PASSWORD, first, new_name, place
from proxy import LOSE_REPLY

import gridhall

ENGINE = {"opponent": "engine"}


def in_turn(proxy, part, *faults):
    left = list(faults)
    proxy.fault = lambda seen: left.pop(0) if left and part in seen.path else None


def test_the_package_is_marked_as_typed():
    assert files("gridhall").joinpath("py.typed").is_file()


@pytest.mark.parametrize("tail", ["", "/", "/api/v1", "/api/v1/", "/#/games/1", "/?a=b", " \n"])
def test_an_address_is_taken_as_it_is_pasted(server, tail):
    with gridhall.Client(server.url + tail) as client:
        assert client.url == server.url
        assert client.request("GET", "/kinds")["items"]


@pytest.mark.parametrize("address", ["", "127.0.0.1:3000", "htp://a", "http://", "http://a:b"])
def test_what_is_no_address_is_refused_at_once(address):
    with pytest.raises(gridhall.GridhallError, match="not a server's address"):
        gridhall.Client(address)


def test_something_else_at_the_address_is_named_at_once(proxy):
    proxy.fault = lambda seen: (200, {}, b"<html>")
    with pytest.raises(gridhall.ApiError, match="does not answer as gridhall does"):
        gridhall.Client(proxy.url).request("GET", "/kinds")
    assert len(proxy.seen) == 1


def test_a_server_that_is_down_is_reported_and_then_given_up(own_server, printed):
    own_server.kill()
    with pytest.raises(gridhall.Unreachable, match="nothing is listening"):
        gridhall.Client(own_server.url, retry_seconds=1).request("GET", "/kinds")
    assert printed().count("Trying again") == 1
    own_server.start()


def test_signing_up_again_signs_in_and_needs_the_password(server, person):
    name, client = person.account.name, gridhall.Client(server.url)
    assert client.sign_up(name, PASSWORD) == person.account
    with pytest.raises(gridhall.ApiError, match="is wrong, or someone else has that name"):
        client.sign_up(name, "another password")


@pytest.mark.parametrize(("status", "code"), [(403, "sign_up_closed"), (429, "over_allowance")])
def test_an_account_signs_in_where_no_new_one_can_be_made(proxy, person, status, code):
    problem = json.dumps({"code": code, "detail": "no more"}).encode()
    reply = (status, {"Retry-After": 600}, problem)
    proxy.fault = lambda seen: reply if "/accounts" in seen.path else None
    client = gridhall.Client(proxy.url)
    assert client.sign_up(person.account.name, PASSWORD) == person.account
    with pytest.raises(gridhall.ApiError, match="cannot make one: no more"):
        client.sign_up(new_name(), PASSWORD)


def test_a_bot_does_not_play_on_a_persons_account(person):
    with pytest.raises(gridhall.GridhallError, match="is a person"):
        gridhall.Bot(person, first, "tictactoe")


def test_lost_replies_take_effect_once(proxy):
    client = gridhall.Client(proxy.url)
    in_turn(proxy, "/accounts", LOSE_REPLY)
    client.sign_up(new_name(), PASSWORD)
    in_turn(proxy, "/games", LOSE_REPLY, LOSE_REPLY)
    game = client.create_game("tictactoe", ENGINE)
    in_turn(proxy, "/moves", LOSE_REPLY)
    assert client.move(game, place(0, 0)).move_count == 2
    assert [listed.id for listed in client.games()] == [game.id]


def test_failures_that_may_pass_are_retried_with_one_key(proxy, account):
    client = account(proxy.url)
    game = client.create_game("tictactoe", ENGINE)
    in_turn(proxy, "/moves", (429, {"Retry-After": 1}, b""), (502, {}, b""), (200, {}, b"Wi-Fi"))
    assert client.move(game, place(0, 0)).move_count == 2
    attempts = proxy.requests("/moves")
    assert len(attempts) == 4
    assert attempts[0].key and len({attempt.key for attempt in attempts}) == 1
    assert attempts[1].at - attempts[0].at >= 1


def test_a_move_that_goes_unanswered_is_soon_sent_again(proxy, account):
    client = account(proxy.url)
    game = client.create_game("tictactoe", ENGINE)
    proxy.fault = lambda seen: time.sleep(20) if len(proxy.requests("/moves")) == 1 else None
    started = time.monotonic()
    assert client.move(game, place(0, 0)).move_count == 2
    assert time.monotonic() - started < 15


def test_refusals_are_not_retried(proxy, account):
    client = account(proxy.url)
    old = client.create_game("tictactoe", ENGINE)
    game = client.move(old, place(0, 0))
    for at, x, code in [(game, 0, "cell_taken"), (game, 9, "off_board"), (old, 1, "stale_version")]:
        with pytest.raises(gridhall.ApiError) as refusal:
            client.move(at, place(x, 0))
        assert refusal.value.code == code
    assert len(proxy.requests("/moves")) == 4


def test_a_dead_token_is_replaced(person):
    person.request("DELETE", "/sessions/current")
    assert person.request("GET", "/me")["id"] == person.account.id


def test_a_list_runs_over_its_pages(person):
    made = {person.create_game("tictactoe").id for _ in range(101)}
    assert {game.id for game in person.games()} == made


def test_names_stay_text_even_if_a_server_lets_anything_through(proxy, account, start, printed):
    client = account(proxy.url)
    cup = client.create_tournament("Cup", "tictactoe", {"moveSeconds": 5})
    bot = start(url=proxy.url, run=lambda bot: None)
    data = bot.client.join_tournament(cup.id).data | {"name": "\x9b2J", "status": "finished"}
    data["gamesFinished"] = 1  # So that the bot prints its rank, with its name.
    data["standings"][0]["name"] = "Zoë\x1b[2J\n\u202e"
    reply = (200, {}, json.dumps(data).encode())
    proxy.fault = lambda seen: reply if "/tournaments/" in seen.path else None
    for text in (str(bot.bot.enter(cup.id)), printed()):
        assert "Zoë\\x1b[2J\\n\\u202e" in text and "\x9b" not in text
