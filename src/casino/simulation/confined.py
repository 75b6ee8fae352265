"""What runs inside the sandbox, in the Python that an entry has to itself.

That process imports this module before it has an engine, and may have no package but the course's.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from casino.session import watchdog
from casino.session.plugin_errors import PluginError, error_in_words
from casino.settings import PluginFile
from casino.simulation.tally import RoundBatch
from coursekit import loader
from coursekit.run.job import Job

if TYPE_CHECKING:
    from casino.simulation.compiling.cache import Build


@dataclass(frozen=True)
class Reply:
    """What an entry's process sends back. The entry can forge any of it.

    Attributes:
        problem: Why there is nothing else.
        decisions: Those of one batch, as `RoundBatch` holds them.
    """

    problem: str = ""
    strategies: tuple[str, ...] = ()
    has_moves: bool = False
    decisions: str = ""


@dataclass
class ConfinedEntry:
    """An entry, on its way to the sandbox or in it. Each public method is a case of a job.

    Attributes:
        patience: The watchdog's, as the command has it.
        build: The compiled engine, if it is to be used.
    """

    file: PluginFile
    patience: float
    build: "Build | None" = None
    _is_loaded: bool = False
    _problem: str = ""

    def describe(self, job: Job) -> str:
        """Reply with what the file defines."""

        def work() -> Reply:
            from casino.session import plugins

            added = plugins.load((self.file,))
            return Reply(strategies=tuple(added.strategies), has_moves=bool(added.moves))

        return self._reply(job, work)

    def decide(self, batch: RoundBatch, job: Job) -> str:
        """Reply with the decisions that it makes in a batch."""

        def work() -> Reply:
            from casino.simulation.batch import record_batch

            return Reply(decisions=record_batch(batch, self.file))

        return self._reply(job, work)

    def _reply(self, job: Job, work: Callable[[], Reply]) -> str:
        """After one failure, the rest of the job is not worth its time."""
        if not self._problem:
            try:
                if not self._is_loaded:
                    self._load(job)
                return json.dumps(asdict(work()))
            except PluginError as error:
                self._problem = str(error)
            except Exception as error:
                self._problem = f"the game stopped with {error_in_words(error)}."
        return json.dumps(asdict(Reply(self._problem)))

    def _load(self, job: Job) -> None:
        self._is_loaded = True
        watchdog.PATIENCE = self.patience
        loader.serve(job.sources)
        if self.build is not None:
            sys.meta_path.insert(0, self.build)
        from casino.session import plugins

        with watchdog.watching():
            if self.build is not None:
                from casino.simulation.workers import load_on_compiled

                load_on_compiled((self.file,), self.build)
            plugins.load((self.file,))
