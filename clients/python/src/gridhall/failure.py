"""Tells a bot's author where and why their function failed."""

import json
import operator
import reprlib
import traceback
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from .errors import ApiError
from .game import Game, Move
from .words import plural

LONGEST_VALUE = 400
MOST_LINES = 40


@dataclass
class Failure(Exception):
    cause: str
    """It completes the sentence "The function …"."""
    key: Hashable
    """The same for failures that are most likely one bug, which is shown in full only once."""
    trace: list[str] = field(default_factory=list)

    def lines(self, position: Game, link: str) -> list[str]:
        trace = "".join(self.trace).splitlines()
        if len(trace) > MOST_LINES:
            trace = [*trace[: MOST_LINES // 2], "  ...", *trace[-MOST_LINES // 2 :]]
        return [
            f"The function {self.cause}.",
            f"It had seat {position.seat} after {plural(position.move_count, 'move')} of {link}",
            *_state_lines(position.state),
            *trace,
        ]


def raised(error: BaseException) -> Failure:
    frames = error.__traceback__.tb_next if error.__traceback__ else None  # Without the runner's.
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(frames)]
    trace = traceback.format_exception(type(error), error, frames)
    return Failure(f"raised {_cut(repr(error))}", (type(error), *places[-1:]), trace)


def refused(move: Move, error: ApiError) -> Failure:
    return Failure(f"returned {_cut(repr(move))}, which the server refused: {error}", error.code)


def without_effect(move: Move) -> Failure:
    return Failure(f"returned {_cut(repr(move))}, which changes nothing", "no effect")


def too_slow(seconds: float, stack: list[traceback.FrameSummary]) -> Failure:
    trace = ["It had got to:\n", *traceback.format_list(stack)] if stack else []
    return Failure(f"ran out of time after {seconds:.1f} s", "too slow", trace)


def as_move(answer: object) -> Move:
    """The answer in plain JSON types, which NumPy's integers are not."""
    try:
        if isinstance(answer, Mapping):
            return dict(
                json.loads(json.dumps(dict(answer), allow_nan=False, default=operator.index))
            )
    except (TypeError, ValueError, RecursionError):
        pass
    cause = f"returned {reprlib.repr(answer)}, but a move is a dict of JSON values with a 'type'"
    raise Failure(cause, "not a move")


def _state_lines(state: dict[str, Any]) -> Iterator[str]:
    for name, value in state.items():
        if name == "legalMoves" or value is None:
            continue
        if value and isinstance(value, list) and all(isinstance(v, str | list) for v in value):
            yield f"  {name}:"
            yield from (f"  {y:4}  {_cut(str(row))}" for y, row in enumerate(value[:MOST_LINES]))
        else:
            yield f"  {name}: {_cut(repr(value))}"


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}..."
