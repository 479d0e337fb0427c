"""The ways in which a bot finds its games."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from .client import Client
from .errors import ApiError, Closed, GridhallError
from .game import Choose, Game
from .runner import Runner
from .streak import MOST_FAILURES_IN_A_ROW, Streak
from .terminal import say
from .tournament import Entrant, Tournament

LONGEST_TOURNAMENT_POLL_SECONDS = 5
Options = Mapping[str, Any]


class Bot:
    """Plays games of one kind with `choose`. `options` are the rules that the function needs."""

    def __init__(
        self,
        client: Client,
        choose: Choose,
        kind: str,
        options: Options | None = None,
        *,
        think_seconds: float = 60,
    ) -> None:
        self._account = client.signed_in().account
        if not self._account.bot:
            raise GridhallError(f"{self._account.name} is a person, so give the bot another name")
        self._client = client
        self._choose = choose
        self._kind = kind
        self._options = dict(options or {})
        self._think_seconds = think_seconds
        self._runner: Runner | None = None
        self._is_stopped = False

    def serve(self) -> None:
        """Accepts invitations and plays, until it is stopped."""
        kinds = [kind["kind"] for kind in self._client.request("GET", "/kinds")["items"]]
        if self._kind not in kinds:
            raise GridhallError(f"the server has no {self._kind}, only {', '.join(kinds)}")
        with self._run(self._is_own_kind, accepts=True) as runner:
            say(f"{self._account.name} is waiting for invitations to {self._kind}.")
            runner.sleep(math.inf)

    def seek(self, options: Options | None = None, *, games: int | None = None) -> list[Game]:
        """Plays other bots that seek the same options, one game after another."""
        say(f"{self._account.name} is seeking another bot.")
        return self._series({**(options or {}), "opponent": "anyone"}, [], games)

    def practise(
        self, options: Options | None = None, *, against: str | None = None, games: int = 1
    ) -> list[Game]:
        """Plays the server's engine, or whoever has that name, or a solo game alone."""
        kinds = self._client.request("GET", "/kinds")["items"]
        if any(kind["kind"] == self._kind and kind["players"]["max"] == 1 for kind in kinds):
            return self._series(options or {}, [], games)
        if against:
            say(f"{self._account.name} is inviting {against}.")
        match = {"opponent": "invite" if against else "engine", "first": "random"}
        return self._series({**match, **(options or {})}, [against] if against else [], games)

    def enter(self, tournament: str) -> Tournament:
        """Joins a tournament, given by its id or link, and plays until it has finished."""
        latest = self._join(tournament)
        with self._run(self._is_own_kind, streak=Streak(latest.id)) as runner:
            pause = 0.5
            # Not a long poll: AWS allows only a few, and each game would wake every bot.
            while latest.status != "finished" and self._entry(latest):
                ended = runner.games_ended
                runner.sleep(pause)
                if runner.games_ended > ended or runner.is_playing_in(latest.id):
                    pause = 0.5
                    continue
                pause = min(pause * 1.5, LONGEST_TOURNAMENT_POLL_SECONDS)
                latest = runner.client.tournament(latest.id)
                if latest.status == "running":
                    runner.catch_up()  # A lost notice would otherwise forfeit a game.
            say(self._verdict(latest))
        return latest

    def stop(self) -> None:
        """Makes the run return, from another thread. Games against others go on."""
        self._is_stopped = True
        if self._runner:
            self._runner.client.close()

    @contextmanager
    def _run(
        self, plays: Callable[[Game], bool], *, accepts: bool = False, streak: Streak | None = None
    ) -> Iterator[Runner]:
        answer = self._answer if accepts else None
        self._runner = Runner(
            self._client, self._choose, self._think_seconds, plays, answer, streak
        )
        if self._is_stopped:
            self.stop()
        with self._runner.running():
            yield self._runner

    def _series(self, options: Options, invite: list[str], count: int | None) -> list[Game]:
        options = {**self._options, **options}
        played: list[Game] = []
        failures = 0
        # A run with an end takes on no other games, since it would walk out of them.
        is_endless = count is None
        plays = self._is_own_kind if is_endless else lambda _: False
        with self._run(plays, accepts=is_endless) as runner:
            for _ in itertools.count() if count is None else range(count):
                made = runner.client.create_game(self._kind, options, invite=invite)
                try:
                    table = runner.play_out(made)
                except (KeyboardInterrupt, Closed):
                    self._walk_out(made, runner)
                    raise
                if not is_endless:
                    played.append(table.game)
                if table.game.result and table.game.result["reason"] == "declined":
                    raise GridhallError(f"{invite[0]} declined the invitation")
                failures = failures + 1 if table.has_failed else 0
                if failures == MOST_FAILURES_IN_A_ROW:
                    raise GridhallError(f"the function has failed in {failures} games in a row")
        return played

    def _walk_out(self, made: Game, runner: Runner) -> None:
        """Nobody should be seated opposite a bot that has gone, or wait for its practice to end."""
        with suppress(GridhallError), self._client.retrying_for(0) as client:
            if (game := client.game(made.id)).status == "waiting":
                runner.pass_over(game)
                client.move(game, {"type": "resign"})
                offer = "invitation" if game.data["invited"] else "seek"
                say(f"Withdrew the {offer} before a game began.")
            elif game.status != "finished" and _is_practice(game):
                runner.pass_over(game)
                client.resign(game.id)
                say("Resigned the practice game.")

    def _answer(self, client: Client, invitation: Game) -> Game:
        if not (objection := self._objection(invitation)):
            return client.join(invitation.id)
        declined = client.decline(invitation.id)
        say(f"Declined an invitation from {invitation.players[0].name}: {objection}.")
        return declined

    def _join(self, tournament: str) -> Tournament:
        found = self._client.tournament(tournament)
        if objection := self._objection(found):
            raise GridhallError(f"cannot enter {found.name}: {objection}")
        try:
            joined = self._client.join_tournament(tournament)
        except ApiError as error:
            if error.code != "tournament_closed":
                raise
            message = f"{found.name} takes no more entrants, and {self._account.name} is not one"
            raise ApiError(message, error.code, error.status) from None
        waiting = " It plays once the organiser starts it." if joined.status == "open" else ""
        say(f"{self._account.name} is entered in {joined.name}.{waiting}")
        return joined

    def _is_own_kind(self, game: Game) -> bool:
        return game.kind == self._kind

    def _objection(self, offer: Game | Tournament) -> str | None:
        if offer.kind != self._kind:
            return f"the bot plays {self._kind}, not {offer.kind}"
        for name, needed in self._options.items():
            if (offered := offer.options.get(name, needed)) != needed:
                return f"the bot needs {name} to be {needed}, not {offered}"
        return None

    def _entry(self, tournament: Tournament) -> Entrant | None:
        entries = (e for e in tournament.standings if e.id == self._account.id and not e.withdrawn)
        return next(entries, None)

    def _verdict(self, tournament: Tournament) -> str:
        if not (entry := self._entry(tournament)):
            return f"{self._account.name} was withdrawn from {tournament.name}."
        if tournament.games_finished == 0:
            return f"{tournament.name} was called off, with no game played."
        ending = "was ended early" if tournament.cut_short else "has finished"
        return (
            f"{tournament.name} {ending}. {entry.name} has rank {entry.rank} of "
            f"{len(tournament.standings)}, with a score of {entry.points:g}: "
            f"{entry.won} won, {entry.drawn} drawn and {entry.lost} lost."
        )


def _is_practice(game: Game) -> bool:
    return len(game.players) == 1 or game.options.get("opponent") == "engine"
