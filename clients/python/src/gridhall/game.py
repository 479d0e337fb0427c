"""A game, as one account saw it at one moment."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from .words import plural

Move = Mapping[str, Any]


@dataclass(frozen=True)
class Player:
    seat: int
    id: str | None
    name: str


class Game:
    """`data` is the API's whole reply, and the other members are its most useful parts."""

    def __init__(self, data: dict[str, Any], account_id: str | None = None) -> None:
        self.data = data
        self.id: str = data["id"]
        self.kind: str = data["kind"]
        self.version: int = data["version"]
        self.status: str = data["status"]
        self.move_count: int = data["moveCount"]
        self.options: dict[str, Any] = data["options"]
        self.state: dict[str, Any] = data.get("state") or {}
        self.result: dict[str, Any] | None = data["result"]
        self.draw_offers: list[int] = data["drawOffers"]
        self.tournament_id: str | None = data.get("tournamentId")
        self.players = [Player(p["seat"], p["id"], p["name"]) for p in data["players"]]
        self.seat = next((p.seat for p in self.players if account_id and p.id == account_id), None)
        self.is_my_turn = self.status == "playing" and self.seat in data["toMove"]
        self.is_invited = self.status == "waiting" and any(
            player["id"] == account_id for player in data["invited"]
        )
        self._received_at = time.monotonic()

    @property
    def legal_moves(self) -> list[Move]:
        """Empty when it is not your turn, and where the moves are too many to list."""
        return list(self.state.get("legalMoves") or []) if self.is_my_turn else []

    @property
    def seconds_left(self) -> float | None:
        """The time until you lose on time, or out of turn someone else does. It counts down."""
        banks = self.data["clocksMs"]
        if banks and self.seat in self.data["clocksRunning"]:
            return max(0.0, float(banks[self.seat]) / 1000 - self._age())
        return self.seconds_until("deadline")

    def seconds_until(self, field: str) -> float | None:
        """By the server's clock, since this machine's may be wrong."""
        if not self.data[field]:
            return None
        span = _time(self.data[field]) - _time(self.data["now"])
        return max(0.0, span.total_seconds() - self._age())

    def __repr__(self) -> str:
        moves = plural(self.move_count, "move")
        return f"<Game {self.id} of {self.kind}, {self.status} after {moves}>"

    def _age(self) -> float:
        return time.monotonic() - self._received_at


Choose = Callable[[Game], Move]


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text.replace("Z", "+00:00"))  # Python 3.10 does not know Z.
