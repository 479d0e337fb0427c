"""The client goes through the proxy that the environment names."""

import os
import socket
from base64 import b64encode
from collections.abc import Callable

import pytest
from harness import eventually, play_out
from proxy import Handler, Proxy

import gridhall

HOST = "games.school.test"
LOGIN = "ada:p%40ss"


class Gateway(Handler):
    """Gives the server its own name, since one on loopback refuses any other."""

    def parse_request(self) -> bool:
        is_valid = super().parse_request()
        del self.headers["Host"]
        self.headers["Host"] = self.server.target
        return is_valid


class Forwarder(Gateway):
    """Asks for a password, and then takes every host for the test's server."""

    is_admitted = False

    def do_GET(self) -> None:
        if self.admits():
            self.path = self.path.removeprefix(f"http://{HOST}")
            super().do_GET()

    do_POST = do_DELETE = do_GET

    def do_CONNECT(self) -> None:
        if self.admits():
            self.reply(200, {}, b"")
            self.is_admitted = True  # What comes through the tunnel is the next request.

    def admits(self) -> bool:
        self.server.asked.append(f"{self.command} {self.path}")
        password = f"Basic {b64encode(b'ada:p@ss').decode()}"
        if self.is_admitted or self.headers["Proxy-Authorization"] == password:
            return True
        self.reply(407, {}, b"")
        return False


@pytest.fixture
def school(proxy: Proxy, monkeypatch: pytest.MonkeyPatch) -> Proxy:
    """The proxy for plain HTTP, on a network where every name leads to loopback."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    resolve = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: resolve("127.0.0.1", *rest))
    proxy.RequestHandlerClass, proxy.asked = Forwarder, []
    monkeypatch.setenv("HTTP_PROXY", f"http://{LOGIN}@127.0.0.1:{proxy.server_port}")
    return proxy


def failure_at(url: str) -> str:
    with (
        pytest.raises(gridhall.GridhallError) as caught,
        gridhall.Client(url, retry_seconds=0) as client,
    ):
        client.request("GET", "/server")
    return str(caught.value)


def test_requests_and_the_socket_go_through_it(
    school: Proxy, start: Callable, person: gridhall.Client
) -> None:
    bot = start(url=f"http://{HOST}")
    game = person.create_game("tictactoe", invite=[bot.name])
    assert play_out(person, game).move_count == 7
    eventually(lambda: school.sockets)
    assert f"POST http://{HOST}/api/v1/games/{game.id}/moves" in school.asked
    assert f"CONNECT {HOST}:80" in school.asked


def test_https_has_its_own_variable_and_a_refusal_names_the_proxy(
    school: Proxy, monkeypatch: pytest.MonkeyPatch
) -> None:
    address = f"127.0.0.1:{school.server_port}"
    monkeypatch.setenv("https_proxy", f"ada:mistyped@{address}")
    message = failure_at(f"https://{HOST}")
    assert school.asked == [f"CONNECT {HOST}:443"]
    assert f"through the proxy {address}" in message and "407" in message
    assert "mistyped" not in message


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::1]", HOST])
def test_loopback_and_exempt_hosts_are_reached_directly(
    host: str, school: Proxy, start: Callable, cleanup: Callable, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("NO_PROXY", "other.test, .school.test")
    front = Proxy(school.target)
    cleanup(front.close)
    front.RequestHandlerClass = Gateway
    start(url=f"http://{host}:{front.server_port}")
    eventually(lambda: front.sockets)
    assert school.asked == []


@pytest.mark.parametrize("value", ["socks5://ada:secret@127.0.0.1:1", "ada:secret@127.0.0.1:port"])
def test_an_unusable_proxy_is_explained(
    value: str, school: Proxy, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("HTTP_PROXY", value)
    message = failure_at(f"http://{HOST}")
    assert "HTTP_PROXY is not" in message and "secret" not in message
