"""Many supervised runs at once, each started from a process that has pytest loaded."""

import multiprocessing
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def warm_up() -> None:
    """Import what every run needs, so that a forked child starts with it."""
    from _pytest.config import default_plugins

    for name in ("coursekit.running.job", "psutil", *(f"_pytest.{p}" for p in default_plugins)):
        import_module(name)


def in_parallel(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Map `work` over `items` on every core, in order."""
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(os.cpu_count() or 1, 16), context, initializer=warm_up)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
