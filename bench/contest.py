"""Times a double round robin of 9x9 gomoku among 30 bots, each in a process of its own.

    cargo build --release
    python3 -m venv ~/.cache/gridhall/tools/contest
    ~/.cache/gridhall/tools/contest/bin/pip install ./clients/python
    ~/.cache/gridhall/tools/contest/bin/python bench/contest.py target/release/gridhall

The bots move at random, which makes long games. Exits with 1 unless every game was played to its
end and counted, within the target.
"""

import argparse
import csv
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import gridhall

OPTIONS = {"size": 9, "winLength": 5, "moveSeconds": 30}
PASSWORD = "only for this benchmark"


def choose(game: gridhall.Game) -> gridhall.Move:
    return random.choice(game.legal_moves)


@contextmanager
def process(*command: str | Path, stdout: int) -> Iterator[subprocess.Popen[str]]:
    environment = {k: v for k, v in os.environ.items() if not k.startswith("GRIDHALL_")}
    environment["GRIDHALL_PASSWORD"] = PASSWORD
    with subprocess.Popen(command, stdout=stdout, text=True, env=environment) as child:
        try:
            yield child
        finally:
            child.kill()


def children_cpu() -> float:
    """The processor time of the processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"Failed: {fault}.")


def check(teacher: gridhall.Client, finished: gridhall.Tournament, bots: int) -> int:
    """Holds the standings to the games themselves, and gives the number of moves."""
    games = list(teacher.tournament_games(finished.id))
    expected = bots * (bots - 1)
    require(len(games) == expected, f"{len(games)} games were made, and not {expected}")
    require(finished.games_finished == expected, f"{finished.games_finished} games were counted")
    seatings = {tuple(player.id for player in game.players) for game in games}
    require(len(seatings) == expected, "two bots met twice in the same seats")
    half_points: Counter[str] = Counter()
    for game in games:
        result = game.result or {}
        require(result.get("reason") in ("line", "board_full"), f"a game ended as {result}")
        for player in game.players:
            half_points[player.name] += {None: 1, player.seat: 2}.get(result["winner"], 0)
    rows = csv.DictReader(teacher.standings_csv(finished.id).decode("utf-8-sig").splitlines())
    exported = Counter({row["name"]: round(float(row["points"]) * 2) for row in rows})
    require(exported == half_points, "the standings do not match the games")
    return sum(game.move_count for game in games)


def contest(url: str, bots: int, stack: ExitStack) -> tuple[int, float]:
    """Gives the number of moves, and the seconds from the start to the final standings."""
    teacher = gridhall.Client(url)
    teacher.sign_up("teacher", PASSWORD)
    cup = teacher.create_tournament("Benchmark", "tictactoe", OPTIONS, games_per_pair=2)
    commands = [(sys.executable, __file__, "--bot", f"bot {n}", cup.link) for n in range(bots)]
    children = [stack.enter_context(process(*c, stdout=subprocess.DEVNULL)) for c in commands]
    while len(teacher.tournament(cup.id).standings) < bots:
        require(all(child.poll() is None for child in children), "a bot ended before the start")
        time.sleep(0.25)

    started = time.monotonic()
    teacher.start_tournament(cup.id)
    finished = teacher.wait_for_tournament(cup.id)
    seconds = time.monotonic() - started
    require(all(child.wait() == 0 for child in children), "a bot ended with an error")
    return check(teacher, finished, bots), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("gridhall", type=Path, help="the server's binary")
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--target", type=int, default=120, help="in seconds (120)")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    signal.signal(signal.SIGALRM, lambda *_: sys.exit("Failed: it took three times the target."))
    signal.alarm(3 * args.target)

    with ExitStack() as stack:
        # Beside the binary, since the usual temporary folder may be in memory, where syncs are free.
        folder = stack.enter_context(tempfile.TemporaryDirectory(dir=args.gridhall.parent))
        options = ("--store", f"{folder}/bench.db", "--listen", "127.0.0.1:0", "--disable=referee")
        command = process(args.gridhall.absolute(), *options, stdout=subprocess.PIPE)
        server = stack.enter_context(command)
        assert server.stdout
        moves, seconds = contest(server.stdout.readline().split()[3], args.bots, stack)
        bots_cpu = children_cpu()
    server_cpu = children_cpu() - bots_cpu

    games = args.bots * (args.bots - 1)
    print(f"{args.bots} bots finished {games} games of {moves:,} moves in {seconds:.1f} s.")
    print(
        f"For each move, the bots used {bots_cpu / moves * 1000:.2f} ms of processor time and "
        f"the server {server_cpu / moves * 1000:.2f} ms, starting up included."
    )
    require(seconds < args.target, f"the target is {args.target} s")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--bot"]:
        gridhall.main(choose, "tictactoe", argv=sys.argv[2:])
    else:
        main()
