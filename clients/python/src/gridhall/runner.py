"""Keeps a table for each of an account's games, for as long as one run of a bot lasts."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress

from .client import Client
from .errors import ApiError, Closed
from .failure import Failure
from .feed import Feed
from .game import Choose, Game
from .streak import Streak
from .table import Table, is_unfinished
from .terminal import say, warn
from .words import plural


class Runner:
    """`plays` picks the games to play, and `answer` is given each invitation."""

    def __init__(
        self,
        client: Client,
        choose: Choose,
        think_seconds: float,
        plays: Callable[[Game], bool],
        answer: Callable[[Client, Game], Game] | None = None,
        streak: Streak | None = None,
    ) -> None:
        self.client = client.retrying_for(math.inf)
        self.games_ended = 0
        self._choose = choose
        self._think_seconds = think_seconds
        self._plays = plays
        self._answer = answer
        self._streak = streak
        self._lock = threading.Lock()
        self._tables: dict[str, Table] = {}
        self._ended: deque[str] = deque(maxlen=200)  # A late notice must not bring one back.
        self._shown: set[Hashable] = set()
        self._threads: set[threading.Thread] = set()
        self._error: Exception | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        """The block ends early if the client is closed, and raises what any thread has raised."""
        self._spawn(Feed(self.client, self).run)
        try:
            yield
        except Closed:
            if self._error:
                raise self._error from None
        finally:
            self._stop()

    def is_playing_in(self, tournament_id: str) -> bool:
        with self._lock:
            return any(table.game.tournament_id == tournament_id for table in self._tables.values())

    def sleep(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        """In short steps, since Windows does not let Ctrl-C interrupt a wait."""
        end = time.monotonic() + seconds
        while not until() and (left := end - time.monotonic()) > 0:
            if self.client.transport.closed.wait(min(left, 0.25)):
                raise Closed

    def hear(self, game: Game) -> bool:
        if game.is_invited and self._answer:
            try:
                game = self._answer(self.client, game)
            except ApiError as error:
                if error.status == 401:
                    raise
                return False  # It was withdrawn, or another copy of the bot has answered.
        with self._lock:
            if table := self._tables.get(game.id):
                return table.hear(game)
            if game.id in self._ended or not is_unfinished(game) or not self._plays(game):
                return False
            self._open(game)
            return True

    def catch_up(self) -> None:
        with self._lock:
            missing = dict(self._tables)
        for status in ("unfinished", "invited") if self._answer else ("unfinished",):
            for game in self.client.games(status):
                missing.pop(game.id, None)
                self.hear(game)
        for table in missing.values():
            table.doubt()

    def play_out(self, game: Game) -> Table:
        """Plays a game that this run has made, and returns at its end."""
        with self._lock:
            table = self._tables.get(game.id) or self._open(game)
        table.doubt()  # Its notices may have come before the reply that named it.
        self.sleep(math.inf, until=lambda: game.id not in self._tables)
        return table

    def pass_over(self, game: Game) -> None:
        """Prints no result for a game that the run is about to walk out of."""
        with self._lock:
            self._ended.append(game.id)

    def _stop(self) -> None:
        self.client.close()
        with self._lock:
            for table in self._tables.values():
                table.doubt()
            threads = list(self._threads)
        end = time.monotonic() + 1.5
        for thread in threads:
            thread.join(end - time.monotonic())

    def _open(self, game: Game) -> Table:
        table = Table(self.client, game, self._choose, self._think_seconds)
        self._tables[game.id] = table
        self._spawn(lambda: self._play(table))
        return table

    def _play(self, table: Table) -> None:
        game_id = table.game.id
        try:
            table.play(lambda failure, asked: self._give_up(table, failure, asked))
            if game_id not in self._ended:
                say(_ending(table.game))
        except ApiError as error:
            if error.status == 401:
                raise
            warn(f"Gave up the game {game_id}: {error}.")
        if self._streak:
            self._streak.end(table.game, has_answered=table.has_answered)
        with self._lock:
            del self._tables[game_id]
            self._ended.append(game_id)
            self.games_ended += 1

    def _give_up(self, table: Table, failure: Failure, asked: Game) -> None:
        if self._streak:
            self._streak.fail(asked)
        # Asking again would most likely fail again, while the opponent waited.
        table.resign(asked)
        self._show(failure, asked)

    def _show(self, failure: Failure, asked: Game) -> None:
        with self._lock:
            is_repeat = failure.key in self._shown
            self._shown.add(failure.key)
        if is_repeat:
            return warn(f"Again, the function {failure.cause}.")
        with suppress(ApiError):  # Read afresh, since the function may have changed its copy.
            asked = self.client.game(asked.id, at=asked.move_count)
        warn(*failure.lines(asked, f"{self.client.url}/#/games/{asked.id}"))

    def _spawn(self, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except Closed:
                pass
            except Exception as error:  # noqa: BLE001
                # It ends the run, whose own thread then raises it.
                self._error = self._error or error
                self.client.close()
            with self._lock:
                self._threads.discard(thread)

        thread = threading.Thread(target=run, daemon=True)
        self._threads.add(thread)
        thread.start()


def _ending(game: Game) -> str:
    others = ", ".join(player.name for player in game.players if player.seat != game.seat)
    against = f" against {others}" if others else ""
    if not game.result or game.seat is None:
        return f"Left the game{against}."
    outcome, places = game.result["outcome"], game.result["places"]
    if outcome == "aborted":
        return f"No result{against} ({game.result['reason']})."
    if_first = "Drew" if outcome == "draw" else "Won"
    verb = "Lost" if places[game.seat] > 1 else if_first
    # The history counts these as moves, and a reader does not.
    last = (game.data["lastMove"] or {}).get("move") or {}
    moves = game.move_count - (last.get("type") in ("resign", "timeout"))
    return f"{verb}{against} after {plural(moves, 'move')} ({game.result['reason']})."
