"""A client and a bot runner for gridhall, a server for turn-based games."""

from .bot import Bot
from .client import Client
from .command import main
from .errors import ApiError, GridhallError, Unreachable
from .game import Game, Move, Player
from .session import Account
from .tournament import Entrant, Tournament

__all__ = [
    "Account",
    "ApiError",
    "Bot",
    "Client",
    "Entrant",
    "Game",
    "GridhallError",
    "Move",
    "Player",
    "Tournament",
    "Unreachable",
    "main",
]
