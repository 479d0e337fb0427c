"""An account's token, and what it takes to get another."""

import threading
from dataclasses import dataclass

from .errors import ApiError
from .transport import Request, Transport


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    bot: bool


class Session:
    def __init__(self, transport: Transport, path: str, name: str, password: str, **more: bool):
        """Signs up or signs in, as `path` says."""
        self._credentials = {"name": name, "password": password}
        self._lock = threading.Lock()
        self._refusal: ApiError | None = None
        reply = transport.send(Request("POST", path, self._credentials | more))
        account = reply["account"]
        self.account = Account(account["id"], account["name"], account["bot"])
        self.token: str = reply["token"]

    def renew(self, transport: Transport, dead_token: str) -> None:
        """Signs in again, once for all the threads that have found that token dead."""
        with self._lock:
            if self.token == dead_token and not self._refusal:
                self._sign_in(transport)
            if self._refusal:
                raise self._refusal

    def _sign_in(self, transport: Transport) -> None:
        try:
            reply = transport.send(Request("POST", "/sessions", self._credentials))
        except ApiError as error:
            if error.code != "bad_credentials":
                raise
        else:
            # The name may have passed to a new account, which has none of this one's games.
            if reply["account"]["id"] == self.account.id:
                self.token = reply["token"]
                return
        cause = "its name or password was changed, or it was deleted"
        message = f"{self.account.name} is signed out: {cause}"
        self._refusal = ApiError(message, "unauthenticated", 401)
