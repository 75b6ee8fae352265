"""Ends an endless loop with an error at its own line, so that one entry cannot hold up the rest."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PATIENCE = 10.0
"""Seconds of processor time without progress. A busy or sleeping machine uses none of them."""


class EndlessLoop(Exception):
    """Raised in whatever code is running when the patience is used up."""

    def __str__(self) -> str:
        return f"it ran for {PATIENCE:g} seconds without an answer"


@contextmanager
def watching(progress: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Raise EndlessLoop in the block if `progress` stops changing."""
    watched, done = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def watch() -> None:
        last, since = progress(), time.process_time()
        while not done.wait(PATIENCE / 10):
            if (now := progress()) != last:
                last, since = now, time.process_time()
            elif time.process_time() - since > PATIENCE:
                # Unlike an alarm signal, this works on Windows too.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(EndlessLoop))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
