"""What an author is shown when their function fails, and what becomes of the game."""

import sys
import threading

import pytest
from harness import ending, eventually, first, place, play_out, turn

import gridhall


def divide(game):
    game.state["rows"].clear()
    return 1 / 0


def open_game(person, bot, **options):
    game = turn(person, person.create_game("tictactoe", options, invite=[bot.name]))
    return person.move(game, place(1, 0))


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        (divide, "return 1 / 0"),
        (lambda game: sys.exit(3), "raised SystemExit(3)"),
        (lambda game: place(1, 0), "'x': 1, 'y': 0}, which the server refused: "),
        (lambda game: {"x": 0}, "missing field `type`"),
        (lambda game: None, "returned None, but a move is a dict"),
        (lambda game: place({0}, 0), "but a move is a dict"),
        (lambda game: {"type": "declineDraw"}, "The function returned {'type': 'declineDraw'}"),
        (lambda game: {"type": "offerDraw"}, "The function returned {'type': 'offerDraw'}"),
        (lambda game: {"type": "\x1b[2J"}, "\\x1b[2J"),
    ],
)
def test_a_failure_is_shown_with_its_position_and_resigns(start, person, printed, choose, cause):
    game = open_game(person, start(choose))
    assert ending(person, game)["reason"] == "resigned"
    eventually(lambda: "(resigned)" in printed())
    assert cause in printed()
    assert "0  .x.\n" in printed() and f"/#/games/{game.id}" in printed()
    assert "\x1b" not in printed()


def test_one_move_is_singular_and_a_resignation_is_not_counted(start, person, printed):
    cup = person.create_tournament("Cup", "tictactoe", {"moveSeconds": 30})
    person.join_tournament(cup.id)
    start(divide, run=lambda bot: bot.enter(cup.id))
    eventually(lambda: len(person.tournament(cup.id).standings) == 2)
    person.start_tournament(cup.id)
    # The person starts one of the two games, and the bot resigns the other at once.
    game = eventually(lambda: next((g for g in person.games() if g.is_my_turn), None))
    game = person.move(game, place(1, 0))
    eventually(lambda: "after 1 move (resigned)" in printed())
    assert " 1 moves" not in printed()
    assert repr(game).endswith("after 1 move>")


def test_one_bug_is_shown_in_full_once_and_the_bot_plays_on(start, person, printed):
    bot = start(lambda game: divide(game) if game.options["size"] == 4 else first(game))
    for _ in range(3):
        ending(person, open_game(person, bot, size=4))
    assert play_out(person, open_game(person, bot)).result["outcome"] != "aborted"
    assert printed().count("Traceback") == 1
    assert printed().count("Again, the function raised ZeroDivisionError") == 2


def test_a_bot_that_always_fails_stops_making_games(start):
    bot = start(divide, run=lambda bot: bot.practise(games=50))
    with pytest.raises(gridhall.GridhallError, match="3 games in a row"):
        bot.result()
    assert len(list(bot.client.games())) == 3


@pytest.mark.parametrize(
    ("options", "reason"), [({}, "resigned"), ({"clock": {"seconds": 2}}, "timeout")]
)
def test_an_endless_loop_is_shown_and_interrupted(start, person, printed, options, reason):
    interrupted = threading.Event()

    def for_ever(game):
        try:
            while True:
                pass
        finally:
            interrupted.set()

    game = open_game(person, start(for_ever, think_seconds=0.5), **options)
    assert ending(person, game)["reason"] == reason
    assert interrupted.wait(10)
    eventually(lambda: "in for_ever" in printed())
    assert "ran out of time" in printed()


def test_integers_like_numpys_are_taken(start, person):
    class Two:
        def __index__(self):
            return 2

    game = open_game(person, start(lambda game: place(Two(), Two())))
    assert turn(person, game).state["rows"][2] == "..o"


def test_the_position_of_a_failure_can_be_given_to_the_function_again(start, person):
    game = open_game(person, bot := start(divide))
    ending(person, game)
    position = bot.client.game(game.id, at=1)
    assert (position.seat, len(position.legal_moves)) == (1, 8)
