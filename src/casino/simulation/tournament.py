"""Plays the entries of a folder, which are other people's code and never run in this process.

An entry plays in the sandbox, and sends back only its decisions. They are then played again out
here, from the same seed. So nothing that it does to its own engine or tally changes a result.
"""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Protocol

import casino
from casino.errors import CasinoError, Crash
from casino.session import engine, plugins, watchdog
from casino.session.plugin_errors import Origin
from casino.settings import PluginFile
from casino.simulation.compiling.cache import Build
from casino.simulation.confined import ConfinedEntry, Reply
from casino.simulation.tally import RoundBatch, Tally
from casino.simulation.workers import Workers
from coursekit.model.course import Course, load_course
from coursekit.model.errors import CourseError
from coursekit.model.files import shorten
from coursekit.model.records import TYPED, structure
from coursekit.run.job import Job, Run

MAX_STRATEGIES = 20
SECONDS_FOR_A_ROUND = 0.004
_BATCHES_IN_A_PYTHON = 10  # It is fixed, so that `--jobs` cannot change a result.
_OWN_FILES = "To run plugins of your own, name the files one by one: --plugin a.py b.py"
_FORGED = "it changes how it is run."


class Sandbox(Protocol):
    """What a tournament needs of the sandbox that comes with the instructor's tools."""

    @property
    def kind(self) -> str: ...

    def also_reading(self, *paths: Path) -> "Sandbox": ...

    def workers(self, jobs: int) -> AbstractContextManager[Executor]: ...

    def run(self, job: Job) -> Run: ...


@contextmanager
def open_tournament(folders: Sequence[Path], kind: str, jobs: int) -> Iterator["Tournament"]:
    """Get a sandbox of this kind ready, or say why a folder cannot be played."""
    if not find_spec("coursestaff"):
        raise CasinoError(
            f"--plugin: a folder runs in a sandbox, which only the full course has. {_OWN_FILES}"
        )
    course = load_course(engine.course_root())
    secrets = (course.root, *(folder.resolve() for folder in folders))
    try:
        sandbox: Sandbox = import_module("coursestaff.sandbox.choice").choose(kind, course, secrets)
    except CourseError as error:
        raise CasinoError(f"--plugin: a folder runs in a sandbox. {error} {_OWN_FILES}") from error
    with sandbox.workers(jobs) as pool:
        yield Tournament(course, sandbox, pool, jobs)


@dataclass(frozen=True)
class Tournament:
    """Runs entries in the sandbox, `jobs` processes at a time."""

    course: Course
    sandbox: Sandbox
    pool: Executor
    jobs: int

    def describe(self, file: PluginFile) -> Future[Reply]:
        """Start to find out what an entry defines. The result may be a CasinoError."""
        return self.pool.submit(self._describe, file)

    def play(
        self, file: PluginFile, workers: Workers, batches: Iterable[RoundBatch]
    ) -> Iterator[list[Tally]]:
        """Yield what each batch came to, in order, when `workers` play the entry's decisions."""
        build = workers.build if self.sandbox.kind == "native" else None
        return workers.play(self._decided(file, build, iter(batches)))

    def _describe(self, file: PluginFile) -> Reply:
        [reply] = self._ask(file, [ConfinedEntry(file, watchdog.PATIENCE).describe])
        origin = Origin(file.name, 1, ())
        if not reply.strategies:
            origin.refuse(
                "this entry has no STRATEGIES. If it is your own file of moves for every entry, "
                "move it out of the folder, and name it after --plugin too."
            )
        if len(reply.strategies) > MAX_STRATEGIES:
            origin.refuse(f"an entry has at most {MAX_STRATEGIES} strategies. List fewer.")
        for place, name in enumerate(reply.strategies):
            plugins.checked_strategy_name(name, reply.strategies[:place], origin)
        return reply

    def _decided(
        self, file: PluginFile, build: Build | None, batches: Iterator[RoundBatch]
    ) -> Iterator[RoundBatch]:
        waiting: deque[Future[list[RoundBatch]]] = deque()
        try:
            while group := list(islice(batches, _BATCHES_IN_A_PYTHON)):
                waiting.append(self.pool.submit(self._decide, file, build, group))
                if len(waiting) > self.jobs:
                    yield from waiting.popleft().result()
            while waiting:
                yield from waiting.popleft().result()
        finally:
            for future in waiting:
                future.cancel()

    def _decide(
        self, file: PluginFile, build: Build | None, batches: Sequence[RoundBatch]
    ) -> list[RoundBatch]:
        entry = ConfinedEntry(file, watchdog.PATIENCE, build)
        cases = [partial(entry.decide, batch) for batch in batches]
        replies = self._ask(file, cases, batches[0].rounds, build)
        return [
            replace(batch, decisions=reply.decisions)
            for batch, reply in zip(batches, replies, strict=True)
        ]

    def _ask(
        self,
        file: PluginFile,
        cases: Sequence[Callable[[Job], str]],
        rounds: int = 0,
        build: Build | None = None,
    ) -> list[Reply]:
        """Run the cases in one new Python, with time in each for so many rounds."""
        stages = [stage for stage in self.course.stages if stage.name <= engine.LAST_STAGE]
        sources = {stage.name: engine.served()[stage.name] for stage in stages}
        # The supervisor waits twice this long, so the watchdog, which names the line, comes first.
        seconds = watchdog.PATIENCE + rounds * SECONDS_FOR_A_ROUND / 2
        named = {str(number): case for number, case in enumerate(cases)}
        course = replace(self.course, test_seconds=seconds)
        job = Job(course, stages[-1], sources, stop_at_failure=True, own_cases=named)
        compiled = build.files.values() if build else ()
        tools = (Path(casino.__file__).parent, course.root / "pyproject.toml")
        run = self.sandbox.also_reading(*tools, *sources.values(), *compiled).run(job)
        replies = [_reply(run, name) for name in named]
        if problem := next((reply.problem for reply in replies if reply.problem), ""):
            # Whatever it says, it is said of this file.
            is_placed = problem.startswith(f"{file.name}:")
            raise Crash(shorten(problem if is_placed else f"{file.name}: {problem}", 1_000))
        return replies


def _reply(run: Run, case: str) -> Reply:
    result = run.results.get(case)
    if run.forged or run.tampered or result is None:
        return Reply(_FORGED)
    if result.status != "passed":
        return Reply(result.message or _FORGED)
    try:
        return structure(json.loads(result.message), Reply, TYPED)
    except (ValueError, RecursionError):
        return Reply(_FORGED)
