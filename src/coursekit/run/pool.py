"""Many supervised runs at once. The threads only watch; each has child processes of its own."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from coursekit.run.launcher import Launcher, use_launcher


def cores() -> int:
    """Return how many processes can usefully work at once."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


@contextmanager
def workers(
    jobs: int, environment: Mapping[str, str] | None = None, preload: str = ""
) -> Iterator[ThreadPoolExecutor]:
    """Start threads that can each call `supervise`. See `Launcher` for the arguments."""
    launchers = [Launcher(environment, preload) for _ in range(jobs)]
    unused = list(launchers)
    pool = ThreadPoolExecutor(jobs, initializer=lambda: use_launcher(unused.pop()))
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for launcher in launchers:
            launcher.close()
        pool.shutdown()
