"""A tournament, as it stood at one moment."""

from dataclasses import dataclass, fields
from typing import Any

from .terminal import plain


@dataclass(frozen=True)
class Entrant:
    rank: int
    id: str | None
    name: str
    points: float
    won: int
    drawn: int
    lost: int
    withdrawn: bool
    awaited: bool


class Tournament:
    """`data` is the API's whole reply. Printing a tournament gives its standings."""

    def __init__(self, data: dict[str, Any], url: str) -> None:
        self.data = data
        self.id: str = data["id"]
        self.link = f"{url}/#/tournaments/{self.id}"
        self.name: str = data["name"]
        self.kind: str = data["kind"]
        self.options: dict[str, Any] = data["options"]
        self.status: str = data["status"]
        self.cut_short: bool = data["cutShort"]
        self.bots_only: bool = data["botsOnly"]
        self.version: int = data["version"]
        self.game_count: int = data["gameCount"]
        self.games_finished: int = data["gamesFinished"]
        self.standings = [
            Entrant(*(row[field.name] for field in fields(Entrant))) for row in data["standings"]
        ]

    def __str__(self) -> str:
        status = f"{self.status}, ended early" if self.cut_short else self.status
        lines = [f"{self.name} ({status})", "Rank  Points  Won  Drawn  Lost  Name"]
        lines += [
            f"{e.rank:4}  {e.points:6g}  {e.won:3}  {e.drawn:5}  {e.lost:4}  {e.name}"
            for e in self.standings
        ]
        return "\n".join(map(plain, lines))
