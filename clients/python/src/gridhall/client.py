"""The API's games and tournaments."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal
from urllib.parse import quote

from .address import tournament_id
from .connection import Connection
from .game import Game, Move
from .tournament import Tournament
from .transport import Request

# A clock may be running, so a request that has gone unanswered is soon sent again.
HURRIED_SECONDS = 3


class Client(Connection):
    """A server's native API. A tournament is given by its id or by its link."""

    def create_game(
        self, kind: str, options: Mapping[str, Any] | None = None, *, invite: Sequence[str] = ()
    ) -> Game:
        body: dict[str, Any] = {"kind": kind, "options": dict(options or {})}
        if invite:
            body["invite"] = list(invite)
        return self.as_game(self.request("POST", "/games", body))

    def game(self, game_id: str, *, at: int | None = None) -> Game:
        """The game as it is, or as it stood after `at` moves."""
        request = Request("GET", _game(game_id), query={"at": at}, timeout=HURRIED_SECONDS)
        return self.as_game(self.send(request))

    def games(self, status: str | None = None, kind: str | None = None) -> Iterator[Game]:
        """The account's games, newest first."""
        return map(self.as_game, self.items("/me/games", status=status, kind=kind))

    def join(self, game_id: str) -> Game:
        return self.as_game(self.request("POST", f"{_game(game_id)}/join"))

    def decline(self, game_id: str) -> Game:
        return self.as_game(self.request("POST", f"{_game(game_id)}/decline"))

    def move(self, game: Game, move: Move) -> Game:
        """Moves in just that version of the game. If it has changed, that is a `stale_version`."""
        body = {"moves": [dict(move)], "version": game.version}
        request = Request("POST", f"{_game(game.id)}/moves", body, timeout=HURRIED_SECONDS)
        return self.as_game(self.send(request))

    def resign(self, game_id: str) -> Game:
        return self.as_game(self.request("POST", f"{_game(game_id)}/moves", {"type": "resign"}))

    def as_game(self, data: dict[str, Any]) -> Game:
        return Game(data, self.account.id if self.account else None)

    def create_tournament(
        self,
        name: str,
        kind: str,
        options: Mapping[str, Any],
        *,
        format: Literal["roundRobin", "swiss"] = "roundRobin",
        games_per_pair: int | None = None,
        rounds: int | None = None,
        bots_only: bool = False,
    ) -> Tournament:
        body = {"name": name, "kind": kind, "options": dict(options), "format": format}
        more = {"gamesPerPair": games_per_pair, "rounds": rounds, "botsOnly": bots_only}
        given = {field: value for field, value in more.items() if value is not None}
        return Tournament(self.request("POST", "/tournaments", body | given), self.url)

    def tournament(self, tournament: str) -> Tournament:
        return self._on_tournament("GET", tournament)

    def join_tournament(self, tournament: str) -> Tournament:
        return self._on_tournament("POST", tournament, "/join")

    def leave_tournament(self, tournament: str) -> Tournament:
        return self._on_tournament("POST", tournament, "/leave")

    def remove_entrant(self, tournament: str, account_id: str) -> Tournament:
        return self._on_tournament("DELETE", tournament, f"/entrants/{quote(account_id, safe='')}")

    def start_tournament(self, tournament: str) -> Tournament:
        return self._on_tournament("POST", tournament, "/start")

    def end_tournament(self, tournament: str) -> Tournament:
        """Cuts it short. The rounds that have begun are played out, and the rest are dropped."""
        return self._on_tournament("POST", tournament, "/end")

    def wait_for_tournament(self, tournament: str) -> Tournament:
        """The tournament once it has finished, however often the server goes away meanwhile."""
        latest = self.tournament(tournament)
        while latest.status != "finished":
            time.sleep(0.25)  # Every game changes it, and only the last change matters.
            query = {"after": latest.version, "wait": 5}
            request = Request("GET", _tournament(tournament), query=query, forever=True)
            latest = Tournament(self.send(request), self.url)
        return latest

    def tournament_games(self, tournament: str) -> Iterator[Game]:
        return map(self.as_game, self.items(f"{_tournament(tournament)}/games"))

    def standings_csv(self, tournament: str) -> bytes:
        return bytes(self.request("GET", f"{_tournament(tournament)}/standings.csv"))

    def _on_tournament(self, method: str, tournament: str, action: str = "") -> Tournament:
        return Tournament(self.request(method, _tournament(tournament) + action), self.url)


def _game(game_id: str) -> str:
    return f"/games/{quote(game_id, safe='')}"


def _tournament(tournament: str) -> str:
    return f"/tournaments/{tournament_id(tournament)}"
