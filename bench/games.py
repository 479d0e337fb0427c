"""Holds four in a row and dots and boxes to OpenSpiel's rules, and plays its MCTS bot.

    cargo build --release -p gridhall-bench --bin games
    python3 -m venv ~/.cache/gridhall/tools/openspiel
    ~/.cache/gridhall/tools/openspiel/bin/pip install open-spiel==2.0.2
    ~/.cache/gridhall/tools/openspiel/bin/python bench/games.py

Exits with 1 if a target is missed.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyspiel  # type: ignore[import-not-found]  # It is a compiled module with no stubs.

RELEASE_BINARY = Path(__file__).parent.parent / "target/release/games"
RANDOM_GAMES = 1000
SIMULATIONS = 10_000

Record = dict[str, Any]


@dataclass(frozen=True)
class Gridhall:
    """The benchmark binary."""

    binary: Path
    seed: int

    def run(self, task: str, *numbers: int) -> list[Any]:
        """Do a task, and read each line that it prints as JSON."""
        command = [str(self.binary), task, *map(str, numbers)]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        return [json.loads(line) for line in output.splitlines()]


@dataclass(frozen=True)
class FourInARow:
    """Translates four in a row for OpenSpiel."""

    def load(self) -> Any:
        """Give OpenSpiel's game."""
        return pyspiel.load_game("connect_four")

    def action(self, move: Record) -> int:
        """Give OpenSpiel's number for a move."""
        return int(move["x"])

    def looks_alike(self, ours: Record, theirs: str) -> bool:
        """Compare the discs."""
        return bool(ours["rows"] == theirs.split())


@dataclass(frozen=True)
class Dots:
    """Translates dots and boxes for OpenSpiel."""

    width: int
    height: int

    def load(self) -> Any:
        """Give OpenSpiel's game."""
        size = {"num_cols": self.width, "num_rows": self.height}
        return pyspiel.load_game("dots_and_boxes", size)

    def action(self, move: Record) -> int:
        """Give OpenSpiel's number for a move. It counts the lines to the right first."""
        x, y = int(move["x"]), int(move["y"])
        if move["toward"] == "right":
            return y * self.width + x
        return (self.height + 1) * self.width + y * (self.width + 1) + x

    def looks_alike(self, ours: Record, theirs: str) -> bool:
        """Compare the owners of the boxes, which OpenSpiel draws as 1 and 2."""
        owners = [int(letter) - 1 for letter in theirs if letter.isdigit()]
        return owners == [int(letter) for letter in "".join(ours["boxes"])]


def target(claim: str, *, met: bool) -> bool:
    """Print a claim with its verdict."""
    print(f"{'met' if met else 'MISSED'}: {claim}")
    return met


def winner(state: Any) -> int | None:
    """Give the seat that won one of OpenSpiel's games."""
    return next((seat for seat, score in enumerate(state.returns()) if score > 0), None)


def agrees(kind: FourInARow | Dots, game: Record) -> bool:
    """Replay a game, comparing the mover and the legal moves at each turn, and then the end."""
    state = kind.load().new_initial_state()
    for turn in game["turns"]:
        legal = sorted(map(kind.action, turn["legal"]))
        if (turn["seat"], legal) != (state.current_player(), state.legal_actions()):
            return False
        state.apply_action(kind.action(turn["move"]))
    is_same_end = state.is_terminal() and winner(state) == game["winner"]
    return is_same_end and kind.looks_alike(game["state"], str(state))


def compare_rules(gridhall: Gridhall) -> bool:
    """Replay gridhall's random games in OpenSpiel."""

    def compare(kind: FourInARow | Dots, count: int, *size: int) -> bool:
        games = gridhall.run("random", count, *size)
        agreed = sum(agrees(kind, game) for game in games)
        return target(f"{kind}: {agreed} of {count} games agree", met=agreed == count)

    verdicts = [compare(FourInARow(), 10 * RANDOM_GAMES)]
    verdicts += [compare(Dots(*size), RANDOM_GAMES, *size) for size in [(2, 2), (4, 4), (3, 7)]]
    verdicts.append(compare(Dots(10, 10), RANDOM_GAMES // 10, 10, 10))
    return all(verdicts)


def count_endings(_: Gridhall) -> bool:
    """Count how all games of dots and boxes end in OpenSpiel, as tests/games/dots.rs does."""
    known: dict[object, Counter[int | None]] = {}

    def endings(state: Any) -> Counter[int | None]:
        if state.is_terminal():
            return Counter([winner(state)])
        key = (str(state), state.current_player())
        if key not in known:
            known[key] = sum((endings(state.child(a)) for a in state.legal_actions()), Counter())
        return known[key]

    for kind in (Dots(3, 1), Dots(1, 3), Dots(2, 2)):
        ends = endings(kind.load().new_initial_state())
        print(f"{kind}: seat 0 wins {ends[0]}, {ends[None]} are drawn, and seat 1 wins {ends[1]}")
    return True


def play_bot(gridhall: Gridhall, seat: int, seed: int) -> str:
    """Play one game of four in a row as `best`, and say how it went."""
    game = FourInARow().load()
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2,
        max_simulations=SIMULATIONS,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
    )
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.current_player() == seat:
            state.apply_action(gridhall.run("answer", seed, *state.history())[0])
        else:
            state.apply_action(bot.step(state))
    return {seat: "won", None: "drawn"}.get(winner(state), "lost")


def match_bot(gridhall: Gridhall) -> bool:
    """Play 100 games against MCTSBot, with the seats alternating."""
    results: list[Counter[str]] = [Counter(), Counter()]
    for number in range(100):
        results[number % 2][play_bot(gridhall, number % 2, 100 * gridhall.seed + number)] += 1
    for name, result in zip(["first", "second"], results, strict=True):
        print(f"Moving {name}: won {result['won']}, drew {result['drawn']}, lost {result['lost']}")
    wins = sum(result["won"] for result in results)
    return target(f"won {wins} of 100 against MCTSBot (target: 95)", met=wins >= 95)


PARTS: dict[str, Callable[[Gridhall], bool]] = {
    "rules": compare_rules,
    "endings": count_endings,
    "match": match_bot,
}


def main() -> int:
    """Run the chosen parts, or all of them."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--seed", type=int, default=1, help="for the match")
    arguments = parser.parse_args()
    if not arguments.binary.is_file():
        parser.error(f"{arguments.binary} is not built; see --help")
    gridhall = Gridhall(arguments.binary, arguments.seed)
    verdicts = [PARTS[part](gridhall) for part in arguments.only]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
