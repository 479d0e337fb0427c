"""How a bot finds its games, and on which turn its moves land."""

import queue
import threading

import pytest
from harness import anywhere, ending, eventually, first, place, play_out, turn

import gridhall


class Held:
    """A function that answers when the test says."""

    def __init__(self):
        self.calls = queue.Queue()

    def __call__(self, game):
        answer = queue.Queue()
        self.calls.put((game, answer.put))
        return answer.get(timeout=60)

    def next(self):
        return self.calls.get(timeout=30)


def bid(amount):
    return {"type": "bid", "amount": amount}


def test_a_slow_game_holds_up_no_other(start, person):
    release = threading.Event()

    def choose(game):
        while game.options["size"] == 4 and not release.is_set():
            pass
        return first(game)

    bot = start(choose)
    slow = person.create_game("tictactoe", {"size": 4, "first": "opponent"}, invite=[bot.name])
    games = [person.create_game("tictactoe", invite=[bot.name]) for _ in range(2)]
    assert [play_out(person, game).result["reason"] for game in games] == ["line"] * 2
    assert person.game(slow.id).move_count == 0
    release.set()
    assert turn(person, slow).move_count == 1


def test_only_invitations_that_it_can_play_are_accepted(start, account, person):
    name = account(bot=True).account.name
    early = person.create_game("tictactoe", {"size": 4}, invite=[name])
    start(name=name, options={"size": 4})
    for kind, options in [("fourinarow", {}), ("tictactoe", {"size": 5})]:
        assert ending(person, person.create_game(kind, options, invite=[name]))["reason"] == (
            "declined"
        )
    assert play_out(person, early).result["reason"] == "line"


def test_a_kind_that_the_server_lacks_is_named(start):
    with pytest.raises(gridhall.GridhallError, match="no gomoku, only .*tictactoe"):
        start(kind="gomoku").result()


def test_three_seekers_play_each_other(start):
    options = {"players": 3, "width": 2, "height": 2}
    bots = [start(anywhere, "dots", lambda bot: bot.seek(options, games=2)) for _ in range(3)]
    played = [bot.result() for bot in bots]
    assert len({game.id for games in played for game in games}) == 2
    assert {game.result["reason"] for game in played[0]} == {"most_boxes"}


def test_a_bot_that_stops_gives_up_its_seek(start, printed):
    bot = start(run=lambda bot: bot.seek({"size": 7}))
    eventually(lambda: list(bot.client.games("waiting")))
    bot.stop()
    bot.result()
    assert not list(bot.client.games("unfinished"))


def test_it_practises_against_the_engine_a_friend_and_alone(start):
    def reveal(game):
        rows = game.state["rows"]
        cells = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"]
        return {"type": "reveal", "x": cells[0][0], "y": cells[0][1]}

    friend = start()
    runs = [
        start(run=lambda bot: bot.practise(games=2)),
        start(run=lambda bot: bot.practise(against=friend.name, games=2)),
        start(reveal, "minesweeper", lambda bot: bot.practise(games=2)),
    ]
    for run in runs:
        reasons = [game.result["reason"] for game in run.result()]
        assert len(reasons) == 2 and "resigned" not in reasons


def test_a_declined_invitation_ends_the_practice(start):
    friend = start(kind="dots")
    with pytest.raises(gridhall.GridhallError, match="declined"):
        start(run=lambda bot: bot.practise(against=friend.name, games=9)).result()


def test_a_draw_offer_costs_no_move(start, person):
    bot = start(held := Held())
    game = person.create_game("tictactoe", {"first": "opponent"}, invite=[bot.name])
    _, answer = held.next()
    person.move(person.game(game.id), {"type": "offerDraw"})
    answer(place(1, 1))
    assert turn(person, game).state["rows"] == ["...", ".x.", "..."]
    assert held.calls.empty()


def test_a_function_can_accept_a_draw(start, person):
    bot = start(lambda game: {"type": "offerDraw"} if game.draw_offers else first(game))
    game = turn(person, person.create_game("tictactoe", invite=[bot.name]))
    person.move(person.move(game, {"type": "offerDraw"}), place(0, 0))
    assert ending(person, game)["reason"] == "agreed"


@pytest.mark.parametrize("hears", [True, False])
def test_an_old_move_is_not_played_on_a_later_turn(start, person, proxy, hears):
    bot = start(held := Held(), url=proxy.url)
    game = person.create_game("tictactoe", {"first": "opponent"}, invite=[bot.name])
    asked, answer_late = held.next()
    proxy.drops = lambda *_: not hears
    bot.client.move(asked, place(0, 0))  # As a second copy of the bot would.
    person.move(turn(person, game), place(1, 0))
    answer_late(place(2, 2))
    asked, answer = held.next()
    assert asked.move_count == 2
    answer(place(0, 1))
    assert turn(person, game).state["rows"] == ["xo.", "x..", "..."]


def test_a_hidden_move_at_the_same_time_does_not_end_the_turn(start, person):
    bot = start(held := Held(), "bids")
    game = person.create_game("bids", invite=[bot.name])
    _, answer = held.next()
    person.move(person.game(game.id), bid(1))
    answer(bid(3))
    assert held.next()[0].state["bids"] == [1, [3]]


def test_a_visible_move_at_the_same_time_has_the_function_asked_again(start, person):
    bot = start(held := Held(), "bids")
    game = person.create_game("bids", {"sealed": False}, invite=[bot.name])
    _, answer_late = held.next()
    person.move(person.game(game.id), bid(1))
    answer_late(bid(3))
    asked, answer = held.next()
    assert asked.state["bids"] == [[1], []]
    answer(bid(2))
    assert held.next()[0].state["bids"] == [[1], [2]]


@pytest.mark.parametrize("options", [{"sealed": False}, {"padding": 33_000}])
def test_three_bots_move_at_once_even_if_notices_are_too_large(start, options):
    options = {"players": 3, **options}
    bots = [start(first, "bids", lambda bot: bot.seek(options, games=1)) for _ in range(3)]
    assert [bot.result()[0].move_count for bot in bots] == [6] * 3
