"""One call of a bot's function, on a thread of its own so that it holds nothing up."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress

from .game import Choose, Game


class Interrupted(BaseException):
    """Raised inside a function whose move is no longer wanted. `except Exception` lets it by."""


class Thought:
    def __init__(self, choose: Choose, game: Game, on_done: Callable[[], None]) -> None:
        self.is_done = False
        self.answer: object = None
        self.error: BaseException | None = None
        self._lock = threading.Lock()
        # A daemon, or a function that is stuck would keep Ctrl-C from ending the program.
        self._thread = threading.Thread(target=self._run, args=(choose, game, on_done), daemon=True)
        self._thread.start()

    def where(self) -> list[traceback.FrameSummary]:
        """The function's stack at this moment."""
        frame = sys._current_frames().get(self._thread.ident or 0)
        stack = traceback.extract_stack(frame) if frame else []
        own = [index for index, entry in enumerate(stack) if entry.filename == __file__]
        return stack[own[-1] + 1 :] if own else []

    def interrupt(self) -> None:
        """An endless loop would otherwise take its share of the processor from every later game."""
        with self._lock:
            if not self.is_done and hasattr(ctypes, "pythonapi"):
                thread = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Interrupted))
        self._thread.join(0.1)

    def _run(self, choose: Choose, game: Game, on_done: Callable[[], None]) -> None:
        with suppress(Interrupted):  # It can arrive just after the function has returned.
            try:
                self.answer = choose(game)
            except BaseException as error:  # noqa: BLE001
                self.error = error  # Even sys.exit() costs only this game.
            with self._lock:
                self.is_done = True
            on_done()
