"""Turns a request to stop into KeyboardInterrupt, but never while a move is half made."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from casino.session.stopping import STOP_SIGNALS, Stuck

_PATIENCE_SECONDS = 3


class Signals:
    """Only the first signal counts, so that a second cannot cut the settling short."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._holding = self._heard = self._overdue = False
        self._timer: threading.Timer | None = None

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Listen for every signal that is not being ignored, as under `nohup`."""
        wanted = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
        before = {number: signal.signal(number, self._hear) for number in wanted}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Let the engine finish what it is doing. `check` then reports any signal."""
        with self._lock:
            self._holding = True
            try:
                yield
            finally:
                self._holding = self._overdue = False
                if self._timer:
                    self._timer.cancel()
                    self._timer = None

    def check(self) -> None:
        """Raise KeyboardInterrupt if a signal has come."""
        if self._heard:
            raise KeyboardInterrupt

    def stop_interrupting(self) -> None:
        """Treat every later signal as a second one, because the game is ending already."""
        self._heard = True

    def _hear(self, number: int, frame: object) -> None:
        is_first, self._heard = not self._heard, True
        if not self._holding:
            if is_first:
                raise KeyboardInterrupt
        elif self._overdue:
            raise Stuck
        elif self._timer is None:
            self._timer = threading.Timer(_PATIENCE_SECONDS, self._give_up, [number])
            self._timer.daemon = True
            self._timer.start()

    def _give_up(self, number: signal.Signals) -> None:
        self._overdue = True
        _thread.interrupt_main(number)
