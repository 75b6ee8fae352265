"""Plays batches, here or in other processes, on the plain engine or the compiled one.

The compiled engine is only ever loaded in a worker. If it fails, or crashes, the command still has
the plain one. Workers import this module before they choose an engine, so it imports no stage.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from importlib import import_module
from multiprocessing.process import BaseProcess

from casino.errors import CasinoError, Crash
from casino.session import engine
from casino.settings import PluginFile
from casino.simulation.compiling.cache import Build
from casino.simulation.tally import RoundBatch, Tally

Play = Callable[[Iterable[RoundBatch]], Iterator[list[Tally]]]
"""Yields what each batch came to, in order."""

_build: Build | None = None


class Workers:
    """Processes that are started when they are first needed, and again after a failure."""

    def __init__(self, jobs: int, *, mine: bool, build: Build | None = None) -> None:
        self._jobs = jobs
        self._mine = mine
        self.build = build
        self._pool: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()

    def play(self, batches: Iterable[RoundBatch]) -> Iterator[list[Tally]]:
        """Yield what each batch came to, in order."""
        if self._jobs == 1 and self.build is None:
            yield from map(play, batches)
            return
        waiting: deque[tuple[RoundBatch, Future[list[Tally] | None]]] = deque()
        try:
            for batch in batches:
                waiting.append((batch, self._submit(batch)))
                if len(waiting) > 2 * self._jobs:
                    yield _result(*waiting.popleft())
            while waiting:
                yield _result(*waiting.popleft())
        except Exception as error:
            self.close()
            if isinstance(error, BrokenProcessPool):
                raise Crash("its process ended without a result.") from error
            raise

    def close(self) -> None:
        """End the processes, whatever they are doing."""
        for process in self._processes:
            process.kill()
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
        self._pool, self._processes = None, set()

    def _submit(self, batch: RoundBatch) -> Future[list[Tally] | None]:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            jobs = min(self._jobs, 61) if sys.platform == "win32" else self._jobs  # Its limit.
            with _safe_path():
                self._pool = ProcessPoolExecutor(jobs, context, _start, (self._mine, self.build))
        if len(self._processes) == self._jobs:
            return self._pool.submit(_work, batch)
        # This may start a process. It inherits the handler, so that Ctrl-C is heard here alone.
        others = set(multiprocessing.active_children())
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            with _safe_path():
                return self._pool.submit(_work, batch)
        finally:
            self._processes |= set(multiprocessing.active_children()) - others
            signal.signal(signal.SIGINT, handler)


@contextmanager
def _safe_path() -> Iterator[None]:
    """Keep a new Python from importing from the current folder, which may be one of entries."""
    before = os.environ.get("PYTHONSAFEPATH", "")  # To Python, empty is the same as unset.
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ["PYTHONSAFEPATH"] = before


def play(batch: RoundBatch) -> list[Tally]:
    """Play a batch in this process."""
    from casino.simulation.batch import play_batch

    return play_batch(batch)


def _result(batch: RoundBatch, future: Future[list[Tally] | None]) -> list[Tally]:
    # An error would lose its frames on the way from a worker. The same cards raise it again here.
    return future.result() or play(batch)


def _start(mine: bool, build: Build | None) -> None:
    global _build
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # What a student's code prints must not get into the JSON.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    engine.load(mine)
    _build = build
    if build is not None:
        sys.meta_path.insert(0, build)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(batch: RoundBatch) -> list[Tally] | None:
    """Play a batch in a worker. Return None if it fails on the plain engine."""
    try:
        if _build is not None and batch.settings.plugins:
            load_on_compiled(batch.settings.plugins, _build)
        return play(batch)
    except Exception as error:
        if _build is None:
            return None
        kind = "" if isinstance(error, CasinoError) else f"{type(error).__name__}: "
        raise Crash(f"{kind}{error}") from error


def load_on_compiled(files: tuple[PluginFile, ...], build: Build) -> None:
    """Refuse a plugin that replaces part of the engine: compiled code would ignore the change."""
    from casino.session import plugins

    modules = [import_module(name) for name in build.files if name.startswith("stages.")]
    classes = [each for module in modules for each in vars(module).values() if type(each) is type]
    before = [(each.__name__, vars(each), dict(vars(each))) for each in modules + classes]
    plugins.load(files)
    for owner, now, names in before:
        for name, value in names.items():
            if now.get(name) is not value:
                raise CasinoError(f"its plugin replaces {owner}.{name}")
