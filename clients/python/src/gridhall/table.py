"""Plays one game, on a thread of its own."""

import math
import threading
import time
from collections.abc import Callable

from . import failure
from .client import Client
from .errors import ApiError, Closed
from .game import Choose, Game, Move
from .thought import Thought

DRAW_MOVES = ("offerDraw", "declineDraw")
LONGEST_SILENCE_SECONDS = 60


class Table:
    def __init__(self, client: Client, game: Game, choose: Choose, think_seconds: float) -> None:
        self.game = game
        self.has_failed = False
        self.has_answered = False
        self._client = client
        self._choose = choose
        self._think_seconds = think_seconds
        self._lock = threading.Lock()
        self._woken = threading.Event()
        self._is_in_doubt = False

    def hear(self, game: Game) -> bool:
        """Keeps the highest version, and says whether this one was news."""
        with self._lock:
            is_news = game.version > self.game.version
            if game.version >= self.game.version:  # An outage moves a deadline, and no version.
                self.game = game
        if is_news:
            self._woken.set()
        return is_news

    def doubt(self) -> None:
        """Has the game read again."""
        self._is_in_doubt = True
        self._woken.set()

    def play(self, on_failure: Callable[[failure.Failure, Game], None]) -> None:
        """Returns once the account has no more part in the game. `on_failure` is to resign it."""
        while is_unfinished(game := self.game):
            if not game.is_my_turn:
                self._wait(game)
                continue
            try:
                self._take_turn(game)
            except failure.Failure as cause:
                self.has_failed = True
                on_failure(cause, game)

    def resign(self, asked: Game) -> None:
        self._send({"type": "resign"}, asked)

    def _take_turn(self, asked: Game) -> None:
        thought = self._think(asked)
        if not thought:
            return
        if thought.error:
            raise failure.raised(thought.error)
        self._send(failure.as_move(thought.answer), asked)
        self.has_answered = True

    def _think(self, asked: Game) -> Thought | None:
        """The finished call, or None if its turn passed first."""
        started = time.monotonic()
        limit = self._think_seconds if asked.data["deadline"] is None else math.inf
        thought = Thought(self._choose, asked, self._woken.set)
        try:
            known = asked
            while not thought.is_done:
                self._wait(known, thought, started + limit - time.monotonic())
                spent, game = time.monotonic() - started, self.game
                is_same_turn = self._is_same_turn(known, game)
                is_stuck = spent >= limit and not thought.is_done
                if is_stuck or not is_same_turn and _lost_on_time(known, game):
                    raise failure.too_slow(spent, thought.where())
                if not is_same_turn:
                    return None
                known = game
            return thought
        finally:
            if not thought.is_done:
                thought.interrupt()

    def _send(self, move: Move, asked: Game) -> None:
        """Makes the move on the turn for which it was chosen, or not at all."""
        known = asked
        while self._is_same_turn(known, game := self.game):
            known = game
            try:
                after = self._client.move(game, move)
            except ApiError as error:
                if error.status not in (400, 409, 413):
                    raise
                if error.code not in ("stale_version", "game_over"):
                    if game.state != asked.state and game.version > asked.version:
                        return  # It may have been legal until another seat's hidden move.
                    raise failure.refused(move, error) from None
                self.hear(self._client.game(game.id))
                if self.game.version == game.version:
                    raise
            else:
                self.hear(after)
                if after.version == game.version:
                    raise failure.without_effect(move)
                return

    def _is_same_turn(self, earlier: Game, later: Game) -> bool:
        """Whether all that came between is draw offers, and other seats' hidden moves."""
        if not later.is_my_turn:
            return False
        for count in range(later.move_count, earlier.move_count, -1):
            step = later if count == later.move_count else self._client.game(later.id, at=count)
            seat, move = step.data["lastMove"]["seat"], step.data["lastMove"]["move"]
            is_harmless = move["type"] in DRAW_MOVES if move else seat != later.seat
            if not is_harmless or later.seat not in step.data["toMove"]:
                return False
        return True

    def _wait(self, known: Game, thought: Thought | None = None, at_most: float = math.inf) -> None:
        """Waits for news or for the thought, and reads the game if neither comes."""
        end = time.monotonic() + min(_patience(known), at_most)
        while True:
            self._woken.clear()
            if self._client.transport.closed.is_set():
                raise Closed
            if self.game.version > known.version or thought and thought.is_done:
                return
            if self._is_in_doubt or not self._woken.wait(end - time.monotonic()):
                self._is_in_doubt = False
                self.hear(self._client.game(known.id))
                return


def is_unfinished(game: Game) -> bool:
    """Whether the account has a seat from which it may yet have to move."""
    return game.status != "finished" and game.seat is not None and game.seat not in game.data["out"]


def _lost_on_time(before: Game, after: Game) -> bool:
    """Whether a deadline fell between the two, and was this seat's."""
    last_move = (after.data["lastMove"] or {}).get("move")
    has_fallen = last_move == {"type": "timeout"} or (after.result or {}).get("reason") == "timeout"
    return has_fallen and (before.seconds_left or 0) < 1


def _patience(game: Game) -> float:
    """How long to go without news. A notice can be lost, and on AWS a deadline needs a reader."""
    due = game.seconds_until("deadline" if game.data["deadline"] else "expiresAt")
    if due is None:
        return LONGEST_SILENCE_SECONDS
    # If the lost notice began this seat's turn, half of its time is still left.
    banks = [bank / 1000 for bank in game.data["clocksMs"] or []]
    shortest = min(due, game.options.get("moveSeconds") or due, *banks)
    return float(min(max(shortest / 2, 2), due + 0.5, LONGEST_SILENCE_SECONDS))
