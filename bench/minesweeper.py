"""Measures gridhall's Minesweeper, with ms-toollib as its peer and its judge.

    cargo build --release -p gridhall-bench --bin mines
    pip install ms-toollib
    python bench/minesweeper.py

Exits with 1 if a target is missed.
"""

import argparse
import json
import math
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import ms_toollib

RELEASE_BINARY = Path(__file__).parent.parent / "target/release/mines"

Record = dict[str, Any]


class Size(NamedTuple):
    """A board."""

    width: int
    height: int
    mines: int

    def __str__(self) -> str:
        """Write the size as the docs do."""
        return f"{self.width}x{self.height}/{self.mines}"


EXPERT = Size(30, 16, 99)


@dataclass(frozen=True)
class Gridhall:
    """The benchmark binary, which prints one record for each thing that it measures."""

    binary: Path
    seed: int

    def run(self, task: str, size: Size, count: int) -> list[Record]:
        """Do a task `count` times."""
        command = [str(self.binary), task, *map(str, (*size, count, self.seed))]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        return [json.loads(line) for line in output.splitlines()]


def p99(values: Sequence[float]) -> float:
    """Give the least value that 99% of the values do not exceed."""
    return sorted(values)[math.ceil(0.99 * len(values)) - 1]


def timings(ms: Sequence[float]) -> str:
    """Summarise times in milliseconds."""
    return f"mean {fmean(ms):.2f} ms, p99 {p99(ms):.2f} ms, most {max(ms):.2f} ms"


def target(claim: str, *, met: bool) -> bool:
    """Print a claim with its verdict."""
    print(f"  {'met' if met else 'MISSED'}: {claim}")
    return met


def is_quick(hint_ms: Sequence[float]) -> bool:
    """Judge the slowest of some hints."""
    return target("every hint took under 100 ms", met=max(hint_ms) < 100)


def numbered(rows: Sequence[str]) -> list[list[int]]:
    """Turn a finished game into ms-toollib's board: -1 for a mine, else the count."""

    def count(x: int, y: int) -> int:
        near = rows[max(y - 1, 0) : y + 2]
        return sum(row[max(x - 1, 0) : x + 2].count("*") for row in near)

    return [
        [-1 if cell == "*" else count(x, y) for x, cell in enumerate(row)]
        for y, row in enumerate(rows)
    ]


def judge(boards: Sequence[Record]) -> bool:
    """Have ms-toollib, which takes the row first, solve each board and find its 3BV."""
    solvable = agreed = 0
    for board in boards:
        cells = numbered(board["rows"])
        solvable += ms_toollib.is_solvable(cells, board["y"], board["x"])
        agreed += ms_toollib.cal_bbbv(cells) == board["threeBv"]
    claim = f"of {len(boards)}, ms-toollib solves {solvable}, and {agreed} match in 3BV"
    return target(claim, met=solvable == agreed == len(boards))


def expert_boards(gridhall: Gridhall) -> bool:
    """Make no-guess expert boards with both programs, from the same first cells."""
    boards = gridhall.run("boards", EXPERT, 1000)
    ours = [board["ms"] for board in boards]
    theirs, their_three_bv = [], []
    for board in boards:
        start = time.thread_time()
        cells, _ = ms_toollib.laymine_solvable(
            EXPERT.height, EXPERT.width, EXPERT.mines, board["y"], board["x"]
        )
        theirs.append((time.thread_time() - start) * 1000)
        their_three_bv.append(ms_toollib.cal_bbbv(cells))
    our_three_bv = [board["threeBv"] for board in boards]
    print(f"No-guess boards, {EXPERT}")
    print(f"  gridhall:   {timings(ours)}, mean 3BV {fmean(our_three_bv):.0f}")
    print(f"  ms-toollib: {timings(theirs)}, mean 3BV {fmean(their_three_bv):.0f}")
    mean, tail = fmean(theirs) / fmean(ours), p99(theirs) / p99(ours)
    claim = f"{mean:.0f} times as fast in the mean and {tail:.0f} at p99 (target: 4)"
    return all([target(claim, met=min(mean, tail) >= 4), judge(boards)])


def dense_boards(gridhall: Gridhall) -> bool:
    """Make no-guess boards up to the limits."""
    verdicts = []
    for size, count in [
        (Size(5, 5, 10), 1000),
        (Size(30, 16, 170), 1000),
        (Size(30, 16, 192), 1000),
        (Size(200, 5, 400), 100),
        (Size(200, 200, 16_000), 100),
    ]:
        boards = gridhall.run("boards", size, count)
        print(f"No-guess boards, {size}: {timings([board['ms'] for board in boards])}")
        # ms-toollib scans the whole board at each step, which is too slow on the largest.
        if size.width * size.height <= 1000:
            verdicts.append(judge(boards))
    return all(verdicts)


def win_rate(gridhall: Gridhall) -> bool:
    """Follow the hints through ordinary expert games."""
    games = gridhall.run("play", EXPERT, 100_000)
    hint_ms = [ms for game in games for ms in game["hintMs"]]
    estimates = sum(game["estimates"] for game in games)
    rate = fmean(game["won"] for game in games)
    margin = 1.96 * math.sqrt(rate * (1 - rate) / len(games))
    print(f"Following hints from (3, 3), {EXPERT}")
    print(f"  {len(hint_ms)} hints, {estimates} of them estimates: {timings(hint_ms)}")
    print(f"  {fmean(game['guesses'] for game in games):.2f} guesses a game")
    claim = f"won {rate:.2%} of {len(games)} games, +/-{margin:.2%} (target: 54.3%)"
    return all([target(claim, met=rate > 0.543), is_quick(hint_ms)])


def worst_cases(gridhall: Gridhall) -> bool:
    """Time hints on dense boards and among scattered open cells, and the stored form."""
    all_ms = []
    for size, count in [
        (Size(30, 16, 170), 100),
        (Size(200, 200, 9500), 10),
        (Size(200, 200, 16_000), 20),
    ]:
        games = gridhall.run("play", size, count)
        hint_ms = [ms for game in games for ms in game["hintMs"]]
        print(f"Following hints, {size}: {len(hint_ms)} in {count} games, {timings(hint_ms)}")
        all_ms += hint_ms
    for size in (EXPERT, Size(200, 200, 8000), Size(200, 200, 16_000)):
        hints = gridhall.run("hints", size, 100)
        exact = sum(hint["exact"] for hint in hints)
        print(f"Hints among scattered cells, {size}: {exact} of {len(hints)} exact")
        print(f"  {timings([hint['ms'] for hint in hints])}")
        all_ms += [hint["ms"] for hint in hints]
    for size in (EXPERT, Size(200, 200, 8000)):
        games = gridhall.run("store", size, 100)
        print(f"Stored form, {size}: {max(game['bytes'] for game in games)} bytes")
        print(f"  write: {timings([game['writeMs'] for game in games])}")
        print(f"  read:  {timings([game['readMs'] for game in games])}")
    return is_quick(all_ms)


PARTS: dict[str, Callable[[Gridhall], bool]] = {
    "expert": expert_boards,
    "dense": dense_boards,
    "wins": win_rate,
    "worst": worst_cases,
}


def main() -> int:
    """Run the chosen parts, or all of them."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--binary", type=Path, default=RELEASE_BINARY)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not arguments.binary.is_file():
        parser.error(f"{arguments.binary} is not built; see --help")
    gridhall = Gridhall(arguments.binary, arguments.seed)
    verdicts = [PARTS[part](gridhall) for part in arguments.only]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
