"""Ends an endless loop in a stage or a plugin, with an error at the loop's own line."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PATIENCE = 10.0
"""Seconds of processor time without progress. A busy or sleeping machine uses none of them."""


class Stuck(Exception):
    """Raised in whatever code is running when the patience is used up."""

    def __str__(self) -> str:
        return f"it ran for {PATIENCE:g} seconds without an answer. Look for a loop that never ends"


@contextmanager
def watching(progress: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Raise Stuck in the block if `progress` stops changing."""
    if sys.platform == "emscripten":  # WebAssembly has no threads. Its sandbox keeps the time.
        yield
        return
    watched, done = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def watch() -> None:
        last, since = progress(), time.process_time()
        while not done.wait(PATIENCE / 10):
            if (now := progress()) != last:
                last, since = now, time.process_time()
            elif time.process_time() - since > PATIENCE:
                # Unlike an alarm signal, this works on Windows too.
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(Stuck))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
