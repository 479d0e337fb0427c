"""Hears of an account's games: on the WebSocket, or by long polling while there is none."""

import json
import time
from typing import Any, Protocol
from urllib.parse import unquote

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect
from websockets.sync.connection import Connection

from .client import Client
from .errors import ApiError
from .game import Game
from .proxies import proxy_for
from .terminal import warn
from .transport import back_off

QUIET_SECONDS = 4  # After this long in silence, the server has to answer a ping.
ANSWER_SECONDS = 3
CATCH_UP_SECONDS = 60  # The notice of a new game can be lost.
POLL_SECONDS = 2
LONGEST_POLLING_SECONDS = 60


class Listener(Protocol):
    def hear(self, game: Game) -> bool:
        """Takes a game, and says whether it was news."""

    def catch_up(self) -> None:
        """Reads whatever may have been missed."""


class Feed:
    def __init__(self, client: Client, listener: Listener) -> None:
        self._client = client
        self._listener = listener
        self._closed = client.transport.closed
        self._failures = 0

    def run(self) -> None:
        """Goes on until the client is closed."""
        while not self._closed.is_set():
            url = self._socket_url()  # This waits for as long as the server is away.
            try:
                # Left to itself, websockets would choose by other rules, and proxy loopback too.
                proxy = proxy_for(url)
                # It also sends a password as it is written, without decoding it.
                via = unquote(proxy.url) if proxy else None
                with connect(
                    url, open_timeout=5, close_timeout=0.2, ping_interval=None, proxy=via
                ) as socket:
                    self._listen(socket)
            except (OSError, ValueError, WebSocketException):
                pass
            self._failures += 1
            if self._failures == 4 and not self._closed.is_set():
                warn("The WebSocket does not connect, so the bot is polling, which is slower.")
            if self._failures == 1:
                self._closed.wait(back_off(1))
            else:
                self._poll(min(2 ** (self._failures - 3), LONGEST_POLLING_SECONDS))

    def _socket_url(self) -> str:
        server = self._client.request("GET", "/server")
        # The path is right even behind a proxy that hides its address from the server.
        if path := server.get("socketPath"):
            return f"ws{self._client.url.removeprefix('http')}{path}"
        return str(server.get("socketUrl"))

    def _listen(self, socket: Connection) -> None:
        """Returns when the socket is of no more use."""
        session = self._client.signed_in()
        token = session.token
        socket.send(json.dumps({"type": "hello", "token": token}))
        is_ready = False
        catch_up_at = 0.0
        while message := self._receive(socket):
            match message.get("type"):
                case "game":
                    self._take_notice(message)
                case "ready":
                    is_ready, self._failures = True, 0
                case "error" if message.get("code") == "unauthenticated":
                    return session.renew(self._client.transport, token)
                case "error" | None:  # The latter is API Gateway's.
                    return
                case "pong" if not is_ready:  # The hello was lost.
                    return
            if is_ready and time.monotonic() >= catch_up_at:
                self._listener.catch_up()
                catch_up_at = time.monotonic() + CATCH_UP_SECONDS

    def _receive(self, socket: Connection) -> Any:
        """The next message, or None if the socket is dead or the client closed."""
        # A second at a time, to notice that the client is closed.
        for waited in range(QUIET_SECONDS + ANSWER_SECONDS):
            if self._closed.is_set():
                break
            if waited == QUIET_SECONDS:
                socket.send('{"type":"ping"}')
            try:
                return json.loads(socket.recv(timeout=1))
            except TimeoutError:
                continue
        return None

    def _take_notice(self, notice: dict[str, Any]) -> None:
        if notice.get("game"):
            self._listener.hear(self._client.as_game(notice["game"]))
            return
        try:  # It was too large for the socket.
            self._listener.hear(self._client.game(notice["id"]))
        except ApiError as error:
            if error.code != "unknown_game":
                raise

    def _poll(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        catch_up_at = 0.0
        while (now := time.monotonic()) < end:
            if now >= catch_up_at:  # A game that has ended is nobody's turn.
                self._listener.catch_up()
                catch_up_at = now + POLL_SECONDS
            turns = self._client.request("GET", "/me/turns", wait=POLL_SECONDS)["items"]
            news = [self._listener.hear(self._client.as_game(game)) for game in turns]
            # A game is listed, with no wait, for as long as the function thinks about it.
            self._closed.wait(0.02 if any(news) else 0.25)
