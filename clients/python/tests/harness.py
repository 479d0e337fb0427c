"""The real server, bots on threads and in processes, and waiting for them."""

import os
import random
import subprocess
import sys
import threading
import time
import uuid
from pathlib import Path

import gridhall

TESTS = Path(__file__).parent
ROOT = TESTS.parents[2]
PASSWORD = "correct horse"


def eventually(check, seconds=30):
    end = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < end, "it did not happen in time"
        time.sleep(0.03)
    return value


def new_name(stem="bot"):
    return f"{stem}-{uuid.uuid4().hex[:10]}"


def first(game):
    return game.legal_moves[0]


def anywhere(game):
    return random.choice(game.legal_moves)


def place(x, y):
    return {"type": "place", "x": x, "y": y}


def turn(client, game):
    """The game once it is the client's turn, or over."""

    def due():
        now = client.game(game.id)
        return now if now.is_my_turn or now.result else None

    return eventually(due)


def ending(client, game):
    return eventually(lambda: client.game(game.id).result)


def play_out(client, game):
    while not (game := turn(client, game)).result:
        client.move(game, first(game))
    return game


class Server:
    def __init__(self, folder):
        self.store = folder / "test.db"
        self.address = "127.0.0.1:0"
        self.start()

    def start(self):
        command = [os.environ["GRIDHALL_BINARY"], "--store", self.store, "--listen", self.address]
        command += ["--disable", "referee", "--games", TESTS / "games"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        line = next(line for line in self.process.stdout if line.startswith("gridhall is at"))
        self.url = line.split()[3].rstrip("/")
        self.address = self.url.removeprefix("http://")

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Running:
    """One run of a bot, on a thread."""

    def __init__(self, client, bot, run):
        self.client, self.name, self.bot = client, client.account.name, bot
        self.value = self.error = None
        self.thread = threading.Thread(target=self._run, args=(run,), daemon=True)
        self.thread.start()

    def _run(self, run):
        try:
            self.value = run(self.bot)
        except gridhall.GridhallError as error:
            self.error = error

    def result(self):
        eventually(lambda: not self.thread.is_alive(), 60)
        if self.error:
            raise self.error
        return self.value

    def stop(self):
        self.bot.stop()


class Script:
    """A Python program, with all that it prints."""

    def __init__(self, folder, *arguments, password=PASSWORD, stdin=subprocess.DEVNULL):
        self.log = folder / new_name("log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, *arguments],
                cwd=folder,
                env=os.environ | {"GRIDHALL_PASSWORD": password, "PYTHONUNBUFFERED": "1"},
                stdin=stdin,
                stdout=log,
                stderr=log,
            )

    @property
    def output(self):
        return self.log.read_text()

    def says(self, text):
        eventually(lambda: text in self.output or self.process.poll() is not None)
        assert text in self.output

    def ends(self, status=0):
        assert self.process.wait(90) == status, self.output
        return self.output

    def kill(self):
        self.process.kill()
        self.process.wait()
