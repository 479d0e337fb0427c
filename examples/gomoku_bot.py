import random

import gridhall


def choose(game: gridhall.Game) -> gridhall.Move:
    rows = game.state["rows"]  # Strings such as "..x.o....". Seat 0 is x.
    mine = "x" if game.seat == 0 else "o"
    # Carry a row on to the right if it can, and otherwise play anywhere.
    beside = [m for m in game.legal_moves if m["x"] > 0 and rows[m["y"]][m["x"] - 1] == mine]
    return random.choice(beside or game.legal_moves)


gridhall.main(choose, "tictactoe", {"size": 9, "winLength": 5, "variant": "classic"})
