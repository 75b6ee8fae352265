"""Many supervised runs at once, each started from a process that has pytest loaded."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """Return how many processes can usefully work at once."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 60)  # Windows can wait for no more.


def warm_up() -> None:
    """Import what every run needs, so that a forked child starts with it."""
    from _pytest.config import default_plugins

    for name in (
        "coursekit.running.in_process",
        "psutil",
        *(f"_pytest.{p}" for p in default_plugins),
    ):
        import_module(name)
    gc.freeze()  # A child's garbage collector would otherwise copy every page that it looks at.


@contextmanager
def workers(jobs: int, module: str | None = None) -> Iterator[ProcessPoolExecutor]:
    """Start warm processes. Each first calls `start()` in `module`, if one is named."""
    before = os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "0"  # Sets of text then come out in the same order every time.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (module,))
    try:
        yield pool
    except BaseException:
        for process in multiprocessing.active_children():
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        del os.environ["PYTHONHASHSEED"]
        os.environ.update({} if before is None else {"PYTHONHASHSEED": before})


def in_parallel(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Map `work` over `items` on every core, in order."""
    with workers(cores()) as pool:
        yield from pool.map(work, items)


def _start(module: str | None) -> None:
    # Ctrl-C is the main process's business. Here it would be recorded as a failed test.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _stop)
    if module:
        import_module(module).start()
    warm_up()


def _stop(number: int, frame: object) -> None:
    for child in multiprocessing.active_children():
        child.kill()
    os._exit(1)
