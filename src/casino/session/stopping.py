"""How each system tells a program to stop, so that a front end can settle the round first."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
_CONSOLE_CLOSED, _LOGGED_OFF, _SHUT_DOWN = 2, 5, 6


@contextmanager
def when_console_closes(settle: Callable[[], object]) -> Iterator[None]:
    """On Windows, call `settle` from another thread if the window is closed.

    Windows ends the process as soon as its own handler returns, before a signal handler can run.
    """
    if sys.platform != "win32":
        yield
        return
    import ctypes

    def handle(event: int) -> bool:
        if event in (_CONSOLE_CLOSED, _LOGGED_OFF, _SHUT_DOWN):
            settle()
        return False

    handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
    ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
