"""Turns a request to stop into KeyboardInterrupt, but never while a move is half made."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from casino.session import watchdog
from casino.session.stopping import STOP_SIGNALS


class Signals:
    """Only the first signal counts, so that a second cannot cut the settling short."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._heard = False
        self._held_since: float | None = None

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
        with self._lock, watchdog.watching():
            self._held_since = time.monotonic()
            try:
                yield
            finally:
                self._held_since = None

    def check(self) -> None:
        """Raise KeyboardInterrupt if a signal has come."""
        if self._heard:
            raise KeyboardInterrupt

    def stop_interrupting(self) -> None:
        """Treat every later signal as a second one, because the game is ending already."""
        self._heard = True

    def _hear(self, number: int, frame: object) -> None:
        is_first, self._heard = not self._heard, True
        if self._held_since is None:
            if is_first:
                raise KeyboardInterrupt
        elif time.monotonic() - self._held_since > watchdog.PATIENCE:
            raise watchdog.Stuck  # The watchdog cannot see code that sleeps, or waits for input.
