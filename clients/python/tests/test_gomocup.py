"""examples/gomocup.py, with an engine that is just enough."""

import sys

import pytest
from harness import ROOT, TESTS, ending, new_name, place, turn


@pytest.fixture
def bridge(server, script, tmp_path):
    engine = tmp_path / "engine"
    engine.write_text(f"#!{sys.executable}\n{(TESTS / 'tiny_engine.py').read_text()}")
    engine.chmod(0o755)
    name = new_name()
    bridge = script(ROOT / "examples/gomocup.py", "--engine", "./engine", name, server.url)
    bridge.says("waiting for invitations")
    bridge.name = name
    return bridge


def invite(person, bridge, size, first="opponent"):
    return person.create_game("tictactoe", {"size": size, "first": first}, invite=[bridge.name])


def test_one_engine_plays_both_seats_and_two_sizes_at_once(bridge, person):
    games = [invite(person, bridge, 9), invite(person, bridge, 15, first="me")]
    for step in range(5):
        for game in games:
            if not (game := turn(person, game)).result:
                person.move(game, place(2 * step, 5))
    assert [ending(person, game)["winner"] for game in games] == [0, 1]
    assert person.game(games[1].id).state["rows"][0].startswith("ooooo.")


def test_an_engine_that_refuses_or_crashes_costs_one_game(bridge, person, tmp_path):
    assert ending(person, invite(person, bridge, 5))["reason"] == "resigned"
    bridge.says("the engine said ERROR too small")
    (tmp_path / "crash-once").touch()
    assert ending(person, invite(person, bridge, 9))["reason"] == "resigned"
    bridge.says("the engine has ended")
    assert turn(person, invite(person, bridge, 9)).move_count == 1
