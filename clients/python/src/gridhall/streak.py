"""Stops a broken function before it has resigned a whole tournament."""

import threading

from .errors import Closed, GridhallError
from .game import Game

MOST_FAILURES_IN_A_ROW = 3


class Streak:
    """A tournament's games that have failed in a row. A slow clock plays them all at once."""

    def __init__(self, tournament_id: str) -> None:
        self._tournament_id = tournament_id
        self._lock = threading.Lock()
        self._failed: set[str] = set()
        self._ended: set[str] = set()

    def fail(self, game: Game) -> None:
        """Comes before resigning. Past the limit, it raises, to keep the game for the next run."""
        if game.tournament_id != self._tournament_id:
            return
        with self._lock:
            if game.id not in self._failed and len(self._failed) == MOST_FAILURES_IN_A_ROW:
                raise Closed
            self._failed.add(game.id)

    def end(self, game: Game, *, has_answered: bool) -> None:
        """Raises once the last of too many failures has been shown."""
        with self._lock:
            if game.id in self._failed:
                self._ended.add(game.id)
            # A win by forfeit says nothing of the function.
            elif has_answered and len(self._failed) < MOST_FAILURES_IN_A_ROW:
                self._failed.clear()
                self._ended.clear()
            if len(self._ended) == MOST_FAILURES_IN_A_ROW:
                raise GridhallError(
                    f"the function has failed in {MOST_FAILURES_IN_A_ROW} games in a row. "
                    "Fix it, and run the same command to play any games that remain. "
                    "The bot is still entered, and until then it loses games on time"
                )
