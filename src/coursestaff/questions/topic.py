"""A stage made ready to be asked about, and the way to run trials on an answer to it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from coursekit.loader import Sources
from coursekit.model.course import Course, Stage
from coursekit.model.files import read_text
from coursekit.run.job import Job
from coursestaff.autograde.folders import SuiteCopy, copy_suite
from coursestaff.questions.bank import Bank, BankEntry, read_bank
from coursestaff.questions.imports import imports_for, module_name, public_names
from coursestaff.questions.observing import observe
from coursestaff.questions.trial import Ending, Seen, Trial, read_seen
from coursestaff.sandbox.interface import Sandbox

LOST = Seen(Ending.STOPPED, problem="it had to be stopped")
_NOT_RUN = Seen()
_FORMS_OF_A_CHANGE = 5


@dataclass(frozen=True)
class Expected:
    """An entry with its values picked, and what the reference gives before and after its edit."""

    entry: BankEntry
    before: Seen = _NOT_RUN
    after: Seen = _NOT_RUN


@dataclass(frozen=True)
class Topic:
    """All that is needed to ask about a stage, prepared once for the class.

    Attributes:
        names: The line that imports each public name.
        changes: For each small change, some of the forms that it can take.
        problems: Why an entry was left out.
    """

    stage: Stage
    bank: Bank
    names: dict[str, str]
    copy: SuiteCopy
    sandbox: Sandbox
    rules: tuple[Expected, ...] = ()
    changes: tuple[tuple[Expected, ...], ...] = ()
    problems: tuple[str, ...] = ()

    @classmethod
    def prepare(
        cls, course: Course, stage: Stage, folder: Path, sandbox: Sandbox, seed: int
    ) -> "Topic":
        """Read the stage's file, and find out what its rules and changes give on the reference."""
        copy = copy_suite(course, stage, folder / stage.name, tests=())
        topic = cls(stage, read_bank(stage), public_names(course, stage), copy, sandbox)
        rng, picks = random.Random(f"{seed} {stage.name}"), topic.bank.picks
        rules = [entry.filled(picks, rng) for entry in topic.bank.rules]
        changes = [
            list(dict.fromkeys(entry.filled(picks, rng) for _ in range(_FORMS_OF_A_CHANGE)))
            for entry in topic.bank.changes
        ]
        found = topic._on_the_reference([*rules, *(form for forms in changes for form in forms)])
        problems = [
            f"{kind} {number} {faults[0]}"
            for kind, groups in (("rule", [[rule] for rule in rules]), ("change", changes))
            for number, forms in enumerate(groups, 1)
            if (faults := [fault for form in forms if (fault := topic._fault(found[form]))])
        ]
        sound = {entry: each for entry, each in found.items() if not topic._fault(each)}
        return replace(
            topic,
            rules=tuple(sound[rule] for rule in rules if rule in sound),
            changes=tuple(tuple(sound[f] for f in forms if f in sound) for forms in changes),
            problems=tuple(problems),
        )

    @property
    def reference(self) -> Sources:
        return {self.stage.name: self.stage.reference}

    def trial(self, entry: BankEntry) -> Trial:
        """Return the trial that makes an entry's calls."""
        setup = imports_for(f"{entry.setup}\n{entry.calls}", self.names) + entry.setup
        if entry.tests:
            setup += f"\nfrom {module_name(self.stage.name, entry.tests)} import *"
        return Trial(setup, entry.calls, is_test=bool(entry.tests))

    def run(self, answer: Sources, trials: Sequence[Trial]) -> list[Seen]:
        """Run trials in a child process. One that takes the child down ends the rest too."""
        if not trials:
            return []
        sandbox = self.sandbox.also_reading(self.copy.course.root)
        cases = {str(number): partial(observe, trial) for number, trial in enumerate(trials)}
        job = Job(self.copy.course, self.copy.stage, self.copy.sources(answer))
        run = sandbox.run(replace(job, own_cases=cases, copied=tuple(answer), stop_at_failure=True))
        results = run.complete(cases)
        return [read_seen(r.message) if r.status == "passed" else LOST for r in results]

    def _edited(self, entry: BankEntry) -> tuple[str, str] | None:
        path = self.stage.reference / entry.file
        text = read_text(path) if path.is_file() else ""
        fits = entry.old and text.count(entry.old) == 1
        return (entry.file, text.replace(entry.old, entry.new or "")) if fits else None

    def _on_the_reference(self, entries: list[BankEntry]) -> dict[BankEntry, Expected]:
        pairs = {
            entry: (trial := self.trial(entry), replace(trial, edited=self._edited(entry)))
            for entry in entries
            if entry.calls
        }
        trials = list(dict.fromkeys(trial for pair in pairs.values() for trial in pair))
        seen = dict(zip(trials, self.run(self.reference, trials), strict=True))
        return {e: Expected(e, *(seen[trial] for trial in pairs.get(e, ()))) for e in entries}

    def _fault(self, expected: Expected) -> str:
        entry, before, after = expected.entry, expected.before.result, expected.after.result
        if not entry.calls:
            return ""
        if entry.file and not self._edited(entry):
            return f"needs an `old` that occurs once in the reference's {entry.file}."
        if not (before and after) or expected.after.raised("NameError"):
            return "gives no short result on the reference."
        if before == (after if entry.file else entry.without):
            return f"gives {before} on the reference, both with it and without it."
        return ""
