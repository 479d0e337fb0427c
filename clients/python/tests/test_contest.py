"""Scripts as students and teachers run them, with the manuals' code as it is written."""

import os
import re
import signal
import time

import pytest
from harness import ROOT, anywhere, eventually, first, new_name, turn

import gridhall

EXAMPLE = ROOT / "examples/gomoku_bot.py"
GOMOKU = {"size": 9, "winLength": 5, "moveSeconds": 30}
SLOW_BOT = """
import time, gridhall
def choose(game):
    print("thinking")
    time.sleep(0.03)
    return game.legal_moves[0]
gridhall.main(choose, "tictactoe")
"""


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_the_contests_bot_is_the_example_and_fits_in_15_lines():
    assert python_blocks("docs/contest.md")[0] == EXAMPLE.read_text()
    assert len(EXAMPLE.read_text().splitlines()) <= 15


def test_the_readmes_bot_practises(server, script):
    bot = script(
        "-c", python_blocks("clients/python/README.md")[0], "ada", server.url, "--practise"
    )
    assert re.search(r"(Won|Lost|Drew) against Engine", bot.ends())


def test_the_readmes_program_plays(server, script):
    code = python_blocks("clients/python/README.md")[1]
    assert (
        "against Engine" in script("-c", code.replace("http://127.0.0.1:3000", server.url)).ends()
    )


def test_a_contest_goes_from_nothing_to_standings(server, script, tmp_path):
    code = python_blocks("docs/contest.md")[1].replace("http://127.0.0.1:3000", server.url)
    keys, press = os.pipe()
    teacher = script("-c", code, stdin=keys)
    teacher.says("/#/tournaments/")
    link = re.search(r"http\S+", teacher.output)[0]
    assert gridhall.Client(server.url).tournament(link).bots_only
    by_id = (f"{server.url}/api/v1", "--tournament", link.rsplit("/", 1)[1])
    bots = [script(EXAMPLE, new_name(), *where) for where in [(link,), (f"{link}/",), by_id]]
    for bot in bots:
        bot.says("is entered")
    os.write(press, b"\n")
    assert "Rank  Points" in teacher.ends()
    for bot in bots:
        assert re.search(r"has rank \d of 3", bot.ends())
        assert bot.output.count(" against ") == 4
    assert len((tmp_path / "standings.csv").read_text().splitlines()) == 4
    assert "takes no more entrants" in script(EXAMPLE, new_name(), link).ends(1)


def test_a_tournament_outlives_its_server_and_a_bots_ctrl_c(own_server, account, script, start):
    teacher = account(own_server.url)
    cup = teacher.create_tournament("Cup", "tictactoe", GOMOKU, games_per_pair=4)
    rival = start(url=own_server.url, run=lambda bot: bot.enter(cup.link))
    bot = script("-c", SLOW_BOT, "ada", cup.link)
    eventually(lambda: len(teacher.tournament(cup.id).standings) == 2)
    teacher.start_tournament(cup.id)
    bot.says("thinking")
    bot.process.send_signal(signal.SIGINT)
    assert "Traceback" not in bot.ends(130)

    own_server.kill()
    bot = script("-c", SLOW_BOT, "ada", cup.link)
    bot.says("nothing is listening there")
    own_server.start()
    bot.says("thinking")
    own_server.kill()
    own_server.start()
    assert "ada has rank 1 of 2, with a score of 2" in bot.ends()
    assert rival.result().games_finished == 4
    assert {game.result["reason"] for game in teacher.tournament_games(cup.id)} == {"line"}
    assert "ada has rank 1 of 2" in script("-c", SLOW_BOT, "ada", cup.link).ends()


def test_a_failing_bot_loses_its_games_in_a_swiss_of_a_script(person, start):
    cup = person.create_tournament("Cup", "bids", {"moveSeconds": 30}, format="swiss", rounds=2)
    functions = [first, anywhere, anywhere, lambda game: None]
    bots = [start(choose, "bids", lambda bot: bot.enter(cup.id)) for choose in functions]
    eventually(lambda: len(person.tournament(cup.id).standings) == 4)
    person.start_tournament(cup.link)
    standings = person.wait_for_tournament(cup.id).standings
    assert [(e.points, e.lost) for e in standings if e.name == bots[-1].name] == [(0, 2)]
    assert {bot.result().status for bot in bots} == {"finished"}


def test_a_run_ends_with_its_tournament_though_another_game_goes_on(person, account, start):
    client = account(bot=True)
    other = client.join(person.create_game("tictactoe", invite=[client.account.name]).id)
    cup = person.create_tournament("Cup", "tictactoe", GOMOKU)
    bot = start(name=client.account.name, run=lambda bot: bot.enter(cup.id))
    person.move(turn(person, other), {"type": "place", "x": 0, "y": 0})
    assert turn(person, other).move_count == 2
    person.end_tournament(cup.id)
    assert bot.result().status == "finished"


@pytest.mark.parametrize("seconds", [30, 86_400])
def test_a_bot_that_always_fails_stops_and_plays_the_rest_once_fixed(
    person, start, printed, seconds
):
    cup = person.create_tournament("Cup", "tictactoe", {"moveSeconds": seconds}, games_per_pair=8)
    start(run=lambda bot: bot.enter(cup.id))
    broken = start(lambda game: 1 / 0, run=lambda bot: bot.enter(cup.id))
    eventually(lambda: len(person.tournament(cup.id).standings) == 2)
    person.start_tournament(cup.id)
    with pytest.raises(gridhall.GridhallError, match="3 games in a row. Fix it, and run the same"):
        broken.result()
    assert "Traceback" in printed()
    start(name=broken.name, run=lambda bot: bot.enter(cup.id)).result()
    reasons = [game.result["reason"] for game in person.tournament_games(cup.id)]
    assert sorted(reasons) == ["line"] * 5 + ["resigned"] * 3


def test_a_bot_that_fails_now_and_then_plays_its_whole_tournament(person, start):
    cup = person.create_tournament("Cup", "tictactoe", GOMOKU | {"size": 5}, games_per_pair=8)
    start(run=lambda bot: bot.enter(cup.id))
    bot = start(lambda game: None if game.seat else first(game), run=lambda bot: bot.enter(cup.id))
    eventually(lambda: len(person.tournament(cup.id).standings) == 2)
    person.start_tournament(cup.id)
    assert bot.result().games_finished == 8


def test_a_bot_is_told_that_its_tournament_was_called_off(person, start, printed):
    cup = person.create_tournament("Cup", "tictactoe", GOMOKU)
    bot = start(run=lambda bot: bot.enter(cup.id))
    eventually(lambda: person.tournament(cup.id).standings)
    person.end_tournament(cup.id)
    bot.result()
    assert "Cup was called off, with no game played." in printed() and "rank" not in printed()


def test_a_bot_is_told_that_its_tournament_was_ended_early(person, start, printed):
    cup = person.create_tournament("Cup", "tictactoe", GOMOKU)
    person.join_tournament(cup.id)
    bot = start(run=lambda bot: bot.enter(cup.id))
    eventually(lambda: len(person.tournament(cup.id).standings) == 2)
    person.start_tournament(cup.id)
    game = eventually(lambda: next(person.tournament_games(cup.id), None))
    assert person.end_tournament(cup.id).cut_short
    person.resign(game.id)
    assert str(bot.result()).startswith("Cup (finished, ended early)")
    assert f"Cup was ended early. {bot.name} has rank 1 of 2" in printed()


def test_a_person_is_kept_out_of_a_tournament_for_bots(person, script):
    cup = person.create_tournament("Cup", "tictactoe", GOMOKU, bots_only=True)
    with pytest.raises(gridhall.ApiError) as refusal:
        person.join_tournament(cup.id)
    assert refusal.value.code == "bots_only"
    output = script(EXAMPLE, person.account.name, cup.link).ends(1)
    assert re.fullmatch("Stopped: Cup is for bots only, .* with a new name, .*\n", output)


def test_ctrl_c_resigns_a_practice_game(server, account, script):
    client = account(bot=True)
    code = SLOW_BOT.replace("0.03", "60")
    bot = script("-c", code, client.account.name, server.url, "--practise")
    bot.says("thinking")
    bot.process.send_signal(signal.SIGINT)
    assert "Resigned the practice game." in bot.ends(130)
    assert [game.status for game in client.games()] == ["finished"]


def test_ctrl_c_on_a_seek_tells_of_no_game(server, account, script):
    client = account(bot=True)
    bot = script(EXAMPLE, client.account.name, server.url, "--seek", "--option", "size=11")
    eventually(lambda: list(client.games("waiting")))
    time.sleep(1)  # Nothing shows when the bot has had the reply that names its seek.
    bot.process.send_signal(signal.SIGINT)
    assert "Withdrew the seek before a game began." in bot.ends(130)
    assert "No result" not in bot.output


def test_a_bot_that_is_removed_is_told(person, start, printed):
    cup = person.create_tournament("Cup", "tictactoe", GOMOKU)
    bot = start(run=lambda bot: bot.enter(cup.id))
    eventually(lambda: person.tournament(cup.id).standings)
    person.remove_entrant(cup.id, bot.client.account.id)
    bot.result()
    assert "was withdrawn from Cup" in printed()


@pytest.mark.parametrize(("kind", "cause"), [("dots", "not dots"), ("tictactoe", "9, not 3")])
def test_a_bot_stays_out_of_a_tournament_that_it_cannot_play(person, start, kind, cause):
    cup = person.create_tournament("Cup", kind, {"moveSeconds": 30})
    with pytest.raises(gridhall.GridhallError, match=cause):
        start(options={"size": 9}, run=lambda bot: bot.enter(cup.id)).result()
    assert not person.tournament(cup.id).standings


def test_mistakes_on_the_command_line_get_one_plain_line(server, account, script):
    name = account(bot=True).account.name
    unknown = f"{server.url}/#/tournaments/01a2d5bf-7595-701f-b899-f4c34f141dba"
    for run, words in [
        (script(EXAMPLE, name, server.url, password="another password"), "is wrong"),
        (script(EXAMPLE, new_name(), server.url, password="short"), "password"),
        (script(EXAMPLE, name, server.address), "not a server's address"),
        (script(EXAMPLE, name, f"{server.url}/api"), "nothing at .*/api/api/v1"),
        (script(EXAMPLE, name, unknown), "tournament"),
        (script(EXAMPLE, name, unknown[:-3]), "neither a tournament's link nor its id"),
        (script(EXAMPLE, name, unknown.replace("ments/", "ment/")), "ends in /#/tournaments/ID"),
        (script(EXAMPLE, name, unknown.replace("/tournaments", "")), "ends in /#/tournaments/ID"),
    ]:
        assert re.fullmatch(f"Stopped: .*{words}.*\n", run.ends(1))


def test_ctrl_c_ends_a_function_that_prints_for_ever(server, script):
    code = "import gridhall\ndef f(game):\n while True: print(1)\ngridhall.main(f, 'tictactoe')"
    bot = script("-c", code, new_name(), server.url, "--practise")
    bot.says("1\n")
    bot.process.send_signal(signal.SIGINT)
    assert "Stopped." in bot.ends(130)


def test_the_benchmark_runs(script):
    bench = script(ROOT / "bench/contest.py", os.environ["GRIDHALL_BINARY"], "--bots", "3")
    assert "3 bots finished 6 games" in bench.ends()
