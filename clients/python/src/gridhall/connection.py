"""A server, and the account that is signed in to it."""

import copy
from collections.abc import Iterator
from typing import Any, TypeVar

from .address import server_url
from .errors import ApiError, GridhallError
from .session import Account, Session
from .transport import Request, Transport

Self = TypeVar("Self", bound="Connection")


class Connection:
    """All of `Client` that knows nothing of games. Threads may share one."""

    def __init__(self, url: str, *, retry_seconds: float = 30) -> None:
        self.url = server_url(url)
        self.transport = Transport(self.url, retry_seconds)
        self.session: Session | None = None

    @property
    def account(self) -> Account | None:
        return self.session.account if self.session else None

    def sign_in(self, name: str, password: str) -> Account:
        self.session = Session(self.transport, "/sessions", name, password)
        return self.session.account

    def sign_up(self, name: str, password: str, *, bot: bool = False) -> Account:
        """Makes the account, or signs in if an earlier run or a lost attempt has made it."""
        try:
            self.session = Session(self.transport, "/accounts", name, password, bot=bot)
            return self.session.account
        except ApiError as error:
            # A server that takes no new accounts may still have this one.
            if error.code not in ("name_taken", "sign_up_closed", "over_allowance"):
                raise
            refusal = error
        try:
            return self.sign_in(name, password)
        except ApiError as error:
            if error.code != "bad_credentials":
                raise
        cause = "someone else has that name or one like it"
        if refusal.code != "name_taken":
            cause = f"it has no account, and cannot make one: {refusal}"
        message = f"the password for {name} is wrong, or {cause}"
        raise ApiError(message, refusal.code, refusal.status, refusal.retry_after)

    def request(self, method: str, path: str, body: object = None, **query: object) -> Any:
        """Calls any route under /api/v1, and gives its JSON."""
        return self.send(Request(method, path, body, query))

    def send(self, request: Request) -> Any:
        if not self.session:
            return self.transport.send(request)
        token = self.session.token
        try:
            return self.transport.send(request, token)
        except ApiError as error:
            if error.code != "unauthenticated":
                raise
        self.session.renew(self.transport, token)
        return self.transport.send(request, self.session.token)

    def items(self, path: str, **query: object) -> Iterator[Any]:
        """The items of a list, fetched a page at a time."""
        cursor = None
        while True:
            page = self.request("GET", path, **query, limit=100, cursor=cursor)
            yield from page["items"]
            if not (cursor := page["next"]):
                return

    def signed_in(self) -> Session:
        if not self.session:
            raise GridhallError("sign up or sign in first")
        return self.session

    def retrying_for(self: Self, seconds: float) -> Self:
        """A client with the same session and another patience, which is closed on its own."""
        other = copy.copy(self)
        other.transport = self.transport.sibling(seconds)
        return other

    def close(self) -> None:
        """Closes its connections, and ends the retries of requests in other threads."""
        self.transport.close()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
