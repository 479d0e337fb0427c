import signal
from contextlib import ExitStack

import pytest
from harness import PASSWORD, Running, Script, Server, first, new_name
from proxy import Proxy

import gridhall

# A shell starts its background jobs with Ctrl-C ignored, and the bots would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.kill()


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack.callback


@pytest.fixture
def own_server(tmp_path, cleanup):
    """One that the test may kill."""
    server = Server(tmp_path)
    cleanup(server.kill)
    return server


@pytest.fixture
def proxy(server, cleanup):
    proxy = Proxy(server.address)
    cleanup(proxy.close)
    return proxy


@pytest.fixture
def account(server, cleanup):
    def make(url=server.url, name=None, bot=False):
        client = gridhall.Client(url)
        cleanup(client.close)
        client.sign_up(name or new_name(), PASSWORD, bot=bot)
        return client

    return make


@pytest.fixture
def person(account):
    return account()


@pytest.fixture
def start(server, account, cleanup):
    """Starts a bot, which by default accepts invitations to tic-tac-toe."""

    def start(
        choose=first, kind="tictactoe", run=gridhall.Bot.serve, url=server.url, name=None, **more
    ):
        client = account(url, name, bot=True)
        running = Running(client, gridhall.Bot(client, choose, kind, **more), run)
        cleanup(running.thread.join, 10)
        cleanup(running.stop)
        return running

    return start


@pytest.fixture
def script(tmp_path, cleanup):
    def run(*arguments, **more):
        script = Script(tmp_path, *arguments, **more)
        cleanup(script.kill)
        return script

    return run


@pytest.fixture
def printed(capsys):
    """Gives all that has been printed so far."""
    parts = []

    def read():
        parts.extend(capsys.readouterr())
        return "".join(parts)

    return read
