"""What every sandbox offers to the code that needs a student's work run."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Self

from coursekit.model.scoring import CaseResult
from coursekit.run import pool
from coursekit.run.job import Job, Run
from coursestaff.sandbox import isolation

Kind = Literal["native", "wasm", "none"]
Wanted = Literal["auto"] | Kind


@dataclass(frozen=True, kw_only=True)
class Sandbox(ABC):
    """Runs each job in a Python of its own, which can reach nothing but what it is given.

    Attributes:
        python: The major and minor version of that Python.
        readable: What a job may read, besides Python, the tools and the stages that it copies.
        log: Where to note the rules that the code breaks.
    """

    kind: Kind
    python: tuple[int, int]
    readable: tuple[Path, ...] = ()
    log: Path = Path(os.devnull)

    def also_reading(self, *paths: Path) -> Self:
        """Return this sandbox, with these files or folders readable too."""
        return replace(self, readable=(*self.readable, *paths))

    def workers(self, jobs: int, preload: str = "") -> AbstractContextManager[ThreadPoolExecutor]:
        """Start threads that can each call `run`, on a sandbox of any kind."""
        return pool.workers(jobs, isolation.bare_environment(), preload or isolation.__name__)

    def lacked(self, errors: str) -> list[str]:
        """Name what the runs in `log` needed, to end in these errors, that another sandbox has."""
        return []

    @abstractmethod
    def run(self, job: Job, *, known: Mapping[str, CaseResult] | None = None) -> Run:
        """Run a job to its end. `known` results are taken as read, and their cases do not run."""

    @abstractmethod
    def rehearse(self, job: Job) -> Run:
        """Run a job that has no student's code, and keep what it compiles for the later ones."""
