#!/usr/bin/env python3
"""A tic-tac-toe bot that gets itself certified by gridhall's referee.

Replace `choose` with your own strategy. The rest is the protocol.
"""

import argparse
import hashlib
import json
import socket
import sys
from functools import cache
from pathlib import Path
from typing import Any, TextIO

Game = tuple[int, ...]  # The cells played so far, numbered row by row from 0.

LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
MOST_GAMES = 20_000


def choose(game: Game) -> int:
    """The bot's move. It must depend on the position alone, not on the order of the moves."""
    return max(free_cells(game), key=lambda cell: worth(*sides((*game, cell))))


@cache
def worth(moved: frozenset[int], waiting: frozenset[int]) -> int:
    """1 if the side that has just moved can force a win, -1 if the other can, and 0 otherwise."""
    if has_line(moved):
        return 1
    replies = set(range(9)) - moved - waiting
    return -max((worth(waiting | {cell}, moved) for cell in replies), default=0)


def sides(game: Game) -> tuple[frozenset[int], frozenset[int]]:
    """The cells of the side that moved last, and of the other."""
    return frozenset(game[-1::-2]), frozenset(game[-2::-2])


def has_line(cells: frozenset[int]) -> bool:
    return any(line <= cells for line in LINES)


def free_cells(game: Game) -> list[int]:
    return [cell for cell in range(9) if cell not in game]


def is_over(game: Game) -> bool:
    return len(game) == 9 or has_line(sides(game)[0])


def ask(referee: TextIO, sha1: str, **message: object) -> dict[str, Any]:
    print(json.dumps({"sha1": sha1, **message}), file=referee, flush=True)
    reply: dict[str, Any] = json.loads(referee.readline() or '{"error": "it hung up"}')
    if "error" in reply:
        sys.exit(f"The referee says: {reply['error']}")
    return reply


def play(referee: TextIO, sha1: str) -> None:
    """Plays one game. Every move is sent, the one that ends the game too."""
    game: Game = tuple(ask(referee, sha1)["game_state"])
    seat = len(game)
    while not is_over(game):
        game = tuple(ask(referee, sha1, game_state=[*game, choose(game)])["game_state"])
    if has_line(sides(game)[0]) and len(game) % 2 == seat:
        sys.exit(f"Lost: {list(game)}")


def examine(referee: TextIO, sha1: str) -> None:
    for games in range(MOST_GAMES):
        if ask(referee, sha1, cannot_lose=None)["cannot_lose"]:
            print(f"Certified after {games} games" if games else "Certified already")
            return
        if games and games % 50 == 0:
            print(f"{games} games played, none lost", flush=True)
        play(referee, sha1)
    sys.exit(f"Not certified in {MOST_GAMES} games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8124)
    options = parser.parse_args()
    # Each edit makes a new bot, so that no earlier version's answers count for this one.
    sha1 = hashlib.sha1(Path(__file__).read_bytes()).hexdigest()
    print(f"Its report is at /#/referee/{sha1} on the server's web page")
    try:
        with socket.create_connection((options.host, options.port), timeout=30) as connection:
            examine(connection.makefile("rw", encoding="utf-8"), sha1)
    except (OSError, json.JSONDecodeError) as error:
        sys.exit(f"Cannot talk to the referee at {options.host}:{options.port}: {error}")


if __name__ == "__main__":
    main()
