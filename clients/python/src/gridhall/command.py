"""The command line of a bot's script."""

import argparse
import getpass
import json
import os
import sys
from typing import Any

from .address import is_link, tournament_id
from .bot import Bot, Options
from .client import Client
from .errors import ApiError, GridhallError
from .game import Choose
from .terminal import warn


def main(
    choose: Choose,
    kind: str,
    options: Options | None = None,
    *,
    think_seconds: float = 60,
    argv: list[str] | None = None,
) -> None:
    """Runs a bot as the command line says. The other arguments are those of `Bot`."""
    try:
        args = _arguments(kind, argv)
        with Client(args.address) as client:
            # Before a mistyped link has cost a password and made an account.
            cup = client.tournament(args.tournament) if args.tournament else None
            account = client.sign_up(args.name, _password(client, args.name), bot=True)
            if cup and cup.bots_only and not account.bot:
                raise GridhallError(
                    f"{cup.name} is for bots only, and {account.name} is a person's account. "
                    "Run the command with a new name, which makes an account for the bot"
                )
            _run(Bot(client, choose, kind, options, think_seconds=think_seconds), args)
    except GridhallError as error:
        warn(f"Stopped: {error}.")
        sys.exit(1)
    except KeyboardInterrupt:
        warn("Stopped. Any games against others go on, and their clocks run.")
        sys.exit(130)


def _run(bot: Bot, args: argparse.Namespace) -> None:
    if args.tournament:
        bot.enter(args.tournament)
    elif args.seek:
        bot.seek(dict(args.option), games=args.games)
    elif args.practise or args.against:
        bot.practise(dict(args.option), against=args.against, games=args.games or 1)
    else:
        bot.serve()


def _arguments(kind: str, argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=f"A bot for {kind}. With only a server's address, it accepts invitations.",
        epilog="It asks for the bot's password, unless GRIDHALL_PASSWORD is set.",
    )
    parser.add_argument("name", help="the bot's name; the first run makes its account")
    parser.add_argument("address", help="the server's address, or the link of a tournament")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--tournament", metavar="ID", help="enter this tournament")
    mode.add_argument("--seek", action="store_true", help="play other bots that seek")
    mode.add_argument("--practise", "--practice", action="store_true", help="play the engine")
    mode.add_argument("--against", metavar="NAME", help="invite this bot or person")
    parser.add_argument("--games", type=int, metavar="N", help="stop after so many games")
    parser.add_argument(
        "--option",
        type=_option,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="an option of the games that it makes, such as size=9 or level=easy",
    )
    args = parser.parse_args(argv)
    if "://" in args.name:
        parser.error("the bot's name comes first, and then the address")
    if args.games is not None and args.games < 1:
        parser.error("--games must be at least 1")
    if not (args.seek or args.practise or args.against):
        if args.option or args.games:
            parser.error("--games and --option need --seek, --practise or --against")
        # With a mistyped link, a bot that waited for invitations would seem to have entered.
        if args.tournament or is_link(args.address):
            args.tournament = tournament_id(args.tournament or args.address)
    return args


def _option(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not like size=9")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def _password(client: Client, name: str) -> str:
    if password := os.environ.get("GRIDHALL_PASSWORD"):
        return password
    try:
        if _exists(client, name):
            return getpass.getpass(f"The password of {name}: ")
        password = getpass.getpass(f"Choose a password for {name}, of 8 characters or more: ")
        # A slip here would show only when the bot had to be restarted.
        if getpass.getpass("Type it again: ") != password:
            raise GridhallError("the two passwords differ")
        return password
    except EOFError:
        raise GridhallError("nobody typed a password, and GRIDHALL_PASSWORD is not set") from None


def _exists(client: Client, name: str) -> bool:
    try:
        client.request("GET", "/players", name=name)
    except ApiError as error:
        if error.code != "unknown_player":
            raise
        return False
    return True
