"""A bot plays on through whatever the server and the network do."""

import itertools
import json
import time

import pytest
from harness import PASSWORD, ending, eventually, first, place, play_out, turn
from proxy import LOSE_REPLY

import gridhall


def begin(person, bot, **options):
    return turn(person, person.create_game("tictactoe", options, invite=[bot.name]))


def test_the_server_is_killed_while_the_bot_thinks_and_while_it_waits(own_server, start, account):
    def choose(game):
        if game.id == thinking.id and game.move_count == 1:
            own_server.kill()
        return first(game)

    person, bot = account(own_server.url), start(choose, url=own_server.url)
    waiting, thinking = begin(person, bot), begin(person, bot)
    with pytest.raises(gridhall.Unreachable), person.retrying_for(0) as hasty:
        hasty.move(thinking, place(1, 1))
        eventually(lambda: hasty.game(thinking.id).result)
    time.sleep(1)
    own_server.start()
    for game in (waiting, thinking, begin(person, bot)):
        assert play_out(person, game).result["outcome"] != "aborted"


def test_every_other_reply_is_lost(proxy, start, person):
    asked, count = [], itertools.count()
    bot = start(lambda game: asked.append(game.move_count) or first(game), url=proxy.url)
    proxy.fault = lambda seen: LOSE_REPLY if seen.key and next(count) % 2 == 0 else None
    assert play_out(person, begin(person, bot)).move_count == 7
    assert asked == [1, 3, 5]


def test_a_socket_that_dies_in_silence_is_replaced(proxy, start, person):
    game = begin(person, start(url=proxy.url))
    proxy.drops = lambda socket_number, data: socket_number == 1
    assert play_out(person, game).move_count == 7
    assert proxy.sockets == 2


def test_a_lost_notice_does_not_lose_on_time(proxy, start, person):
    game = begin(person, start(url=proxy.url), moveSeconds=8)
    proxy.drops = lambda socket_number, data: b'"game"' in data
    person.move(game, place(0, 0))
    assert turn(person, game).move_count == 2
    assert proxy.sockets == 1


def test_with_a_socket_nothing_long_polls(proxy, start, person):
    play_out(person, begin(person, start(url=proxy.url)))
    assert not proxy.requests("wait=") and not proxy.requests("after=")


def test_a_socket_on_a_host_of_its_own_is_used_as_on_aws(server, proxy, start, person):
    where = {"socketUrl": f"ws://{server.address}/api/v1/socket", "socketPath": None}
    reply = (200, {}, json.dumps(where).encode())
    proxy.fault = lambda seen: reply if seen.path.endswith("/server") else None
    play_out(person, begin(person, start(url=proxy.url)))
    assert not proxy.requests("/socket") and not proxy.requests("wait=")


def test_with_no_socket_it_polls(proxy, start, person, printed):
    proxy.fault = lambda seen: (400, {}, b"") if "/socket" in seen.path else None
    play_out(person, begin(person, start(url=proxy.url)))
    eventually(lambda: "Lost against" in printed())


def test_a_dead_token_is_replaced_in_the_middle_of_a_game(start, person):
    game = begin(person, bot := start())
    bot.client.request("DELETE", "/sessions/current")
    assert play_out(person, game).move_count == 7


def test_a_new_password_ends_the_run(start, account, person):
    begin(person, bot := start())
    change = {"password": "another password", "currentPassword": PASSWORD}
    account(name=bot.name).request("PUT", "/me/credentials", change)
    with pytest.raises(gridhall.ApiError, match="is signed out"):
        bot.result()


def test_two_copies_of_a_bot_play_one_sound_game(start, person, printed):
    bot = start()
    start(name=bot.name)
    game = play_out(person, begin(person, bot, size=5))
    assert ending(person, game)["reason"] == "line"
    assert "The function" not in printed()
