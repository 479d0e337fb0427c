"""Writes lines that hold other people's words, which must not control the terminal."""

import sys
from contextlib import suppress
from typing import TextIO

JOINERS = "\u200c\u200d"  # Emoji and several scripts need them.


def plain(text: str) -> str:
    """The text on one line, with its control characters spelt out."""
    return "".join(c if c.isprintable() or c in JOINERS else ascii(c)[1:-1] for c in text)


def say(*lines: str) -> None:
    _write(sys.stdout, lines)


def warn(*lines: str) -> None:
    _write(sys.stderr, lines)


def _write(stream: TextIO, lines: tuple[str, ...]) -> None:
    text = "".join(plain(line) + "\n" for line in lines)
    encoding = stream.encoding or "utf-8"
    # A closed pipe is no reason to lose a game.
    with suppress(OSError):
        # In one piece, so that the lines of two games do not mix.
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
