"""A stage made ready to be asked about, and the way to run trials on an answer to it."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from coursekit.loader import Sources
from coursekit.model.course import Course, Stage
from coursekit.model.files import read_text
from coursekit.practice.running import edited
from coursekit.run.job import Job
from coursestaff.autograde.folders import SuiteCopy, copy_suite
from coursestaff.questions.bank import Bank, BankEntry, read_bank
from coursestaff.questions.imports import imports_for, module_name, public_names
from coursestaff.questions.observing import observe
from coursestaff.questions.trial import Ending, Seen, Trial, read_seen
from coursestaff.sandbox.interface import Sandbox

LOST = Seen(Ending.STOPPED, problem="it had to be stopped")
SLIPS = ("NameError", "AttributeError", "AssertionError")
_FORMS_OF_A_CHANGE = 8


@dataclass(frozen=True)
class Topic:
    """All that is needed to ask about a stage, prepared once for the class.

    Attributes:
        names: The line that imports each public name.
        changes: For each small change, some of the forms that it can take.
        expected: What the reference gives in the trials of the rules and changes.
        problems: Why an entry was left out.
    """

    stage: Stage
    bank: Bank
    names: dict[str, str]
    copy: SuiteCopy
    sandbox: Sandbox
    rules: Sequence[BankEntry] = ()
    changes: Sequence[Sequence[BankEntry]] = ()
    expected: Mapping[Trial, Seen] = field(default_factory=dict)
    problems: tuple[str, ...] = ()

    @classmethod
    def prepare(
        cls, course: Course, stage: Stage, folder: Path, sandbox: Sandbox, seed: int
    ) -> "Topic":
        """Read the stage's file, and find out what its rules and changes give on the reference."""
        copy = copy_suite(course, stage, folder / stage.name, tests=())
        bank, rng = read_bank(stage), random.Random(f"{seed} {stage.name}")
        topic = cls(stage, bank, public_names(course, stage), copy, sandbox)
        rules = [bank.forms(entry, 1, rng) for entry in bank.rule]
        changes = [bank.forms(entry, _FORMS_OF_A_CHANGE, rng) for entry in bank.change]
        entries = [form for forms in (*rules, *changes) for form in forms if form.calls]
        trials = [*dict.fromkeys(t for e in entries for t in (*topic.relied_on(e), topic.after(e)))]
        results = topic.run(topic.reference, trials)
        topic = replace(topic, expected=dict(zip(trials, results, strict=True)))
        faults = {entry: fault for entry in entries if (fault := topic._fault(entry))}
        problems = {
            (kind, number): f"{kind} {number} {faults[form]}"
            for kind, groups in (("rule", rules), ("change", changes))
            for number, forms in enumerate(groups, 1)
            for form in forms
            if form in faults
        }
        return replace(
            topic,
            rules=[rule for [rule] in rules if rule not in faults],
            changes=[[form for form in forms if form not in faults] for forms in changes],
            problems=tuple(problems.values()),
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

    def relied_on(self, entry: BankEntry) -> list[Trial]:
        """Return the trials in which code must agree with the reference, to do so once changed."""
        others = [entry.ending_with(code) for code in entry.relies]
        if entry.file and not others:
            scenarios = (each for each in self.bank.scenario if each.calls)
            others = [form for e in scenarios for form in self.bank.forms(e, 1, random.Random(0))]
        return [self.trial(each) for each in (entry, *others)]

    def after(self, entry: BankEntry) -> Trial:
        """Return the trial that makes an entry's calls on the reference, with its edit."""
        path = self.stage.reference / entry.file
        text = read_text(path) if path.is_file() else ""
        fits = entry.old and text.count(entry.old) == 1
        new = edited(text, ([entry.old, entry.new or ""],)) if fits else None
        return replace(self.trial(entry), edited=(entry.file, new) if new else None)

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

    def _fault(self, entry: BankEntry) -> str:
        before, *relied_on = (self.expected[trial] for trial in self.relied_on(entry))
        after = self.expected[self.after(entry)]
        if entry.file and not self.after(entry).edited:
            return f"needs an `old` that occurs once in the reference's {entry.file}."
        if not (before.result and after.result) or after.raised("NameError"):
            return "gives no short result on the reference."
        if entry.relies and any(not seen.result or seen.raised(*SLIPS) for seen in relied_on):
            return "has a `relies` that gives no short result on the reference."
        if before.result == (after.result if entry.file else entry.without):
            return f"gives {before.result} on the reference, both with it and without it."
        return ""
