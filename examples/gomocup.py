"""Lets an engine that speaks the Gomocup protocol play on gridhall.

    python examples/gomocup.py --engine ./pbrain-mine NAME ADDRESS

The other arguments are those of any bot. The protocol is described at
https://plastovicka.github.io/protocl2en.htm.
"""

import argparse
import re
import shutil
import subprocess
import threading
from contextlib import suppress
from itertools import chain, zip_longest
from pathlib import Path

import gridhall

GRACE_SECONDS = 10  # An engine that overruns its time by this much is taken to be stuck.


class Engine:
    """One process serves every game in turn, since it is sent the whole board for each move."""

    def __init__(self, program: Path, seconds: float) -> None:
        self.program = program
        self.seconds = seconds
        self.lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self.size = 0

    def choose(self, game: gridhall.Game) -> gridhall.Move:
        with self.lock:
            try:
                if not self.process or self.size != game.options["size"]:
                    self.start(game.options["size"])
                # A bank has to last for the whole game, and the network needs some time too.
                share = 0.1 if game.options.get("clock") else 0.7
                left = game.seconds_left
                seconds = self.seconds if left is None else min(self.seconds, left * share)
                limit = f"INFO timeout_turn {round(seconds * 1000)}"
                x, y = self.ask([limit, "BOARD", *stones(game), "DONE"], r"(\d+) *, *(\d+)")
                return {"type": "place", "x": int(x), "y": int(y)}
            except BaseException:
                self.stop()  # Or its late answer would be taken for the next move.
                raise

    def start(self, size: int) -> None:
        self.stop()
        # Engines look for their settings and weights in the folder that they run in.
        self.process = subprocess.Popen(
            [self.program], cwd=self.program.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.size = size
        self.ask([f"START {size}"], "OK")
        # Rule 0 is freestyle, in which six in a row win too. A limit of 0 means none.
        self.tell(["INFO rule 0", "INFO timeout_match 0", "INFO time_left 2147483647"])

    def stop(self) -> None:
        if process := self.process:
            self.process = None
            with suppress(OSError, subprocess.TimeoutExpired), process:
                try:
                    process.communicate(b"END\r\n", timeout=1)
                finally:
                    process.kill()

    def tell(self, lines: list[str]) -> None:
        assert self.process and self.process.stdin
        self.process.stdin.write("".join(f"{line}\r\n" for line in lines).encode())
        self.process.stdin.flush()

    def ask(self, lines: list[str], answer: str) -> tuple[str, ...]:
        """Reads past the engine's remarks to the line that matches `answer`."""
        assert self.process and self.process.stdout
        watchdog = threading.Timer(self.seconds + GRACE_SECONDS, self.process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            self.tell(lines)
            for line in (raw.decode(errors="replace").strip() for raw in self.process.stdout):
                if found := re.fullmatch(answer, line):
                    return found.groups()
                if line.startswith("ERROR"):
                    raise RuntimeError(f"the engine said {line}")
            raise RuntimeError("the engine has ended, or gave no answer in time")
        finally:
            watchdog.cancel()


def stones(game: gridhall.Game) -> list[str]:
    """1 is the engine's own stone. The sides take turns, as engines that replay them expect."""
    cells = [(x, y, c) for y, row in enumerate(game.state["rows"]) for x, c in enumerate(row)]
    by_seat = [
        [f"{x},{y},{1 if seat == game.seat else 2}" for x, y, cell in cells if cell == mark]
        for seat, mark in enumerate("xo")
    ]
    return [stone for stone in chain(*zip_longest(*by_seat)) if stone]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("--engine", required=True, help="the engine's program")
    parser.add_argument("--seconds", type=float, default=1, help="its most for a move (1)")
    args, others = parser.parse_known_args()
    program = shutil.which(args.engine) or parser.error(f"{args.engine} is not a program")
    engine = Engine(Path(program).absolute(), args.seconds)
    try:
        rules = {"winLength": 5, "variant": "classic"}
        gridhall.main(engine.choose, "tictactoe", rules, argv=others)
    finally:
        if engine.lock.acquire(blocking=False):
            engine.stop()
        elif process := engine.process:
            process.kill()


if __name__ == "__main__":
    main()
