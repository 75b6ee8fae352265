"""Finds questions of each kind in one student's answer to one stage, the best first."""

import ast
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TypeVar

from coursekit.loader import Sources
from coursekit.syntax.nodes import span
from coursestaff.questions.bank import BankEntry
from coursestaff.questions.line_edits import LineEdit, removals, small_edits
from coursestaff.questions.question import Kind, Question
from coursestaff.questions.source import Source
from coursestaff.questions.topic import LOST, Topic
from coursestaff.questions.trial import Ending, Held, Line, Seen, Trial

Item = TypeVar("Item")
Runs = dict[Trial, Seen]
IsWanted = Callable[[str], bool]
"""Says whether a question on this subject is of use, which may save running it."""

MOST_STEPS = 60
"""How many lines a student can follow by hand in about a minute."""
_FEWEST_SCENARIOS, _MOST_TESTS, _EDITS_TRIED, _MOST_REMOVALS = 8, 6, 10, 150
_SMALL_LISTING, _MOST_SCENARIOS_EDITED = 25, 8
_GUESSES = ("", "True", "False", "None", "''", "[]", "()", "{}")
_LAST_RANK = 9  # A plain result says less about a student's own names than a field does.
_SALTS, _SALTS_WITH_CHANCE = 2, 9
_NO_CHECK = "Their code differs from the reference, so no value is sure. Judge it by reading."


@dataclass
class Asker:
    """Asks about one answer. `problems` counts the reasons for which runs were of no use.

    `at_home` is the answer with all the earlier stages that the student handed in.
    `check_python` hears what errors said, and raises if they may be the fault of an old Python.
    """

    topic: Topic
    answer: Sources
    at_home: Sources
    source: Source
    rng: random.Random
    check_python: Callable[[Sequence[str]], None]

    def __post_init__(self) -> None:
        self.problems: Counter[str] = Counter()
        self._seen: Runs = {}
        self._was_stopped = self._has_a_check = False
        # In Python 3.11, a cached_property would let only one student's code run at a time.
        self._scenarios = cache(self._run_scenarios)

    def candidates(self, kind: Kind, is_wanted: IsWanted = lambda _: True) -> Iterator[Question]:
        """Yield questions. The code is run only as far as is needed for the next one."""
        return {
            "value": self._values,
            "changed line": self._changed_lines,
            "rule": self._rules,
            "small change": self._small_changes,
        }[kind](is_wanted)

    def _values(self, is_wanted: IsWanted) -> Iterator[Question]:
        # The last line only looks at the result, so a question about a field does without it.
        shorter = [entry.ending_with("") for entry, _ in self._scenarios()]
        runs = [*self._followable([e for e in shorter if e.calls]), *self._scenarios()]
        found: list[tuple[int, BankEntry, Seen, Held | None]] = []
        for entry, seen in runs:
            shown = " ".join((entry.calls, *self._code(seen.lines).values()))
            words = set(re.findall(r"\w+", shown))
            for held in self._shuffled([h for h in seen.held if h.name in self.source.stored]):
                # These names come from the child, so only those on the sheet are trusted.
                if words >= {held.name, *held.owner.split(".")} and held.value not in _GUESSES:
                    found.append((_rank(held), entry, seen, held))
        for entry, seen in self._scenarios():
            if seen.result not in _GUESSES:
                rank = _LAST_RANK + 1 if seen.ending is Ending.PASSED else _LAST_RANK
                found.append((rank, entry, seen, None))
        for _, entry, seen, kept in sorted(found, key=lambda each: each[0]):
            ask, answer = (_ask_for(kept), Seen(detail=kept.value)) if kept else (_ask(entry), seen)
            if is_wanted(result := answer.result):
                question = Question("value", self.topic.stage, result, ask, result, entry.words)
                code = self._code(seen.lines)
                question = replace(question, calls=entry.calls, code=code, giveaway=answer.giveaway)
                question = replace(question, about=frozenset(filter(answer.failed_at, code)))
                yield self._based_on(question, {self.topic.trial(entry): seen}, kept)

    def _changed_lines(self, is_wanted: IsWanted) -> Iterator[Question]:
        weaker: list[tuple[int, Question]] = []
        scenarios = [(entry, seen) for entry, seen in self._scenarios()[::-1] if seen.result]
        for entry, before in scenarios[:_MOST_SCENARIOS_EDITED]:
            trial = self.topic.trial(entry)
            edits = small_edits(self.source, before.lines)
            possible = [edit for edit in edits if edit.can_be_made_in(self.source)]
            tried = self._shuffled(possible)[:_EDITS_TRIED]
            trials = [replace(trial, edited=edit.made_in(self.source)) for edit in tried]
            for edit, edited, after in zip(tried, trials, self._run(trials), strict=True):
                if after.result in (before.result, *_GUESSES) or after.steps > MOST_STEPS:
                    continue
                question = self._on_edit(entry, edit, before, after)
                question = self._based_on(question, {trial: before, edited: after})
                if ease := _ease_of_guessing(edit, after):
                    weaker.append((ease, question))
                elif is_wanted(question.subject):
                    yield question
        weaker.sort(key=lambda each: each[0])
        yield from (question for _, question in weaker if is_wanted(question.subject))

    def _on_edit(self, entry: BankEntry, edit: LineEdit, before: Seen, after: Seen) -> Question:
        place = f"line {edit.place[1]} of `{self.topic.stage.name}/{edit.file}`"
        if edit.is_removal:
            lead, new_line = f"Suppose that {place} is replaced by `pass`.", ""
        else:
            changed = Source(dict([edit.made_in(self.source)])).printed.get(edit.place, "")
            lead, new_line = f"Suppose that {place} is changed to:", changed.strip()
        return Question(
            "changed line",
            self.topic.stage,
            f"{entry.calls} {after.result}",
            _ask(entry),
            after.result,
            f"{entry.words} {lead}".strip(),
            entry.calls,
            self._code(before.lines | after.lines),
            frozenset([edit.place]),
            new_line,
            remark=f"Without the change: `{before.result}`.",
            giveaway=after.giveaway,
        )

    def _rules(self, is_wanted: IsWanted) -> Iterator[Question]:
        for rule in self._shuffled([each for each in self.topic.rules if is_wanted(each.words)]):
            entries = self._with_calls(rule)
            for entry, seen in zip(entries, self._run_all(entries), strict=True):
                is_caught = seen.ending is Ending.FAILED
                if is_caught if entry.tests else self._agree([self.topic.trial(entry)], [seen]):
                    yield from self._enforcing_line(entry, seen)

    def _enforcing_line(self, entry: BankEntry, before: Seen) -> Iterator[Question]:
        trial, without = self.topic.trial(entry), entry.without or Seen(Ending.PASSED).result
        tried = list(removals(self.source, before.lines))
        if len(tried) > _MOST_REMOVALS or not all(e.can_be_made_in(self.source) for e in tried):
            return
        if entry.tests and self._run_all([replace(entry, setup="")])[0].ending is not Ending.PASSED:
            return  # A test that always fails enforces nothing.
        trials = {edit: replace(trial, edited=edit.made_in(self.source)) for edit in tried}
        after = dict(zip(tried, self._run(list(trials.values())), strict=True))
        proved = [edit for edit in tried if after[edit].result == without]
        if not (best := _the_one_place(proved)):
            return
        accepted = {(edit.file, line) for edit in proved for line in span(edit.node)}
        accepted |= {(best.file, each.lineno) for each in (best.guard, best.statement) if each}
        code = self._code(before.lines)
        code = code if len(code) <= _SMALL_LISTING else self._code(frozenset(accepted))
        if best.place not in code:
            return
        others = sorted(n for file, n in accepted - {best.place} if file == best.file)
        remark = f"`{code[best.place].strip()}` "
        if others:
            remark += f"Also accept line {' or '.join(map(str, others))}. "
        removed = "it" if best.is_removal else f"`{ast.unparse(best.node)}`"
        remark += f"The calls below: `{before.result}`. Without {removed}: `{without}`."
        stage, answer = self.topic.stage, f"line {best.place[1]}"
        which = f"Which line of `{stage.name}/{best.file}`"
        ask = f"{which} enforces this rule? {entry.words}"
        if entry.tests:
            ask = f"{entry.words} {which} catches that, in `{entry.calls}`?"
        question = Question("rule", stage, entry.words, ask, answer, code=code)
        question = replace(question, about=frozenset(accepted), remark=remark, check=entry.calls)
        yield self._based_on(question, {trial: before, trials[best]: after[best]})

    def _small_changes(self, is_wanted: IsWanted) -> Iterator[Question]:
        wanted = [[each for each in forms if is_wanted(each.words)] for forms in self.topic.changes]
        unchecked = []
        for entry in (self.rng.choice(forms) for forms in self._shuffled(wanted) if forms):
            question = Question("small change", self.topic.stage, entry.words, entry.words, "")
            if not entry.calls:
                unchecked += [replace(question, remark=entry.check)] if self._scenarios() else []
                continue
            seen, *others = self._run(trials := self.topic.relied_on(entry))
            if not (self._agree(trials[:1], [seen]) and (seen.finished or seen.lines)):
                continue
            # The check is typed in their own folder, where chance may fall another way.
            at_home = partial(self.topic.run, self.at_home, [replace(t, salt=1) for t in trials])
            if self._agree(trials[1:], others) and self._agree(trials, at_home()):
                self._has_a_check = True
                check = f"{trials[0].setup}\n{entry.calls}".strip()
                answer = self.topic.expected[self.topic.after(entry)].result
                remark = f"Before it: `{seen.result}`."
                yield replace(question, answer=answer, remark=remark, check=check)
            elif not self._has_a_check:
                unchecked.append(replace(question, remark=_NO_CHECK))
        yield from unchecked

    def _agree(self, trials: list[Trial], results: list[Seen]) -> bool:
        """Whether each trial has a result, and it is the reference's."""
        pairs = zip(trials, results, strict=True)
        return all("" != seen.result == self.topic.expected[trial].result for trial, seen in pairs)

    def _run_scenarios(self) -> list[tuple[BankEntry, Seen]]:
        bank = self.topic.bank
        draws = 1 + _FEWEST_SCENARIOS // (len(bank.scenario) + 1)
        forms = [form for entry in bank.scenario for form in bank.forms(entry, draws, self.rng)]
        return self._followable(self._shuffled([e for one in forms for e in self._with_calls(one)]))

    def _with_calls(self, entry: BankEntry) -> list[BankEntry]:
        """Return the entry, or one for each of some of the student's tests if it asks for those."""
        if not entry.tests:
            return [entry]
        calls = self._shuffled(list(self.source.test_calls(entry.tests)))
        return [replace(entry, calls=call) for call in calls[:_MOST_TESTS]]

    def _followable(self, entries: list[BankEntry]) -> list[tuple[BankEntry, Seen]]:
        """Run entries, and keep those that take a few steps through the student's own lines."""
        return [
            (entry, seen)
            for entry, seen in zip(entries, self._run_all(entries), strict=True)
            if seen.steps <= MOST_STEPS and seen.lines and seen.ran.keys() & self.source.modules
        ]

    def _based_on(self, asked: Question, runs: Runs, held: Held | None = None) -> Question:
        def is_steady() -> bool:
            has_chance = any("random" in text for text in self.source.texts.values())
            salts = range(1, _SALTS_WITH_CHANCE if has_chance else _SALTS)
            again = {replace(t, salt=salt): seen for t, seen in runs.items() for salt in salts}
            pairs = zip(again.values(), self._run(list(again)), strict=True)
            return all(held in b.held if held else a.result == b.result for a, b in pairs)

        return replace(asked, is_steady=is_steady)

    def _code(self, ran: frozenset[Line]) -> dict[Line, str]:
        return {line: self.source.printed[line] for line in sorted(self.source.needed_for(ran))}

    def _run_all(self, entries: Sequence[BankEntry]) -> list[Seen]:
        return self._run([self.topic.trial(entry) for entry in entries])

    def _run(self, trials: Sequence[Trial]) -> list[Seen]:
        new = [trial for trial in dict.fromkeys(trials) if trial not in self._seen]
        if self._was_stopped:  # Each further run could take as long to stop.
            return [self._seen.get(trial, LOST) for trial in trials]
        results = self.topic.run(self.answer, new)
        if messages := [seen.message for seen in results if seen.message]:
            self.check_python(messages)
        for trial, seen in zip(new, results, strict=True):
            if unread := seen.ran.keys() & self.source.left_out:
                path = f"{self.topic.stage.name}/{min(unread)}"
                seen = Seen(problem=f"{path} is too long, or too new for this Python to list")
            self._seen[trial] = seen
            if seen.problem and not trial.edited:
                self.problems[seen.problem] += 1
                self._was_stopped |= seen.ending is Ending.STOPPED
        return [self._seen[trial] for trial in trials]

    def _shuffled(self, items: Sequence[Item]) -> list[Item]:
        return self.rng.sample(items, len(items))


def _rank(held: Held) -> int:
    """Put first what takes working out: a number that the calls have changed."""
    is_a_collection = held.value.startswith(("[", "(", "{"))
    if held.kind == "variable":
        return 4 if is_a_collection else 1
    if held.changed:
        return 4 if is_a_collection else int(held.kind == "length")
    return 5 if is_a_collection or held.kind == "length" else 3


def _ease_of_guessing(edit: LineEdit, after: Seen) -> int:
    """Say how far an answer can be had without following the code. The best have 0."""
    if after.ending is Ending.ERROR or after.failed_at(edit.place) or "None" in after.detail:
        return 2
    is_the_new_text = edit.text in re.findall(r"[-\w]+", after.detail)
    return 1 if isinstance(edit.node, ast.Constant) and is_the_new_text else 0


def _ask(entry: BankEntry) -> str:
    if entry.tests:
        return "Does this test pass? If not, at which line does it fail?"
    line = "the last line" if "\n" in entry.calls else "this"
    return f"What does {line} give? If there is an error, name it."


def _ask_for(held: Held) -> str:
    if held.kind == "variable":
        return f"When `{held.owner}` returns, what does its variable `{held.name}` hold?"
    what = "how many items" if held.kind == "length" else "what"
    return f"After this, {what} does the field `{held.name}` of `{held.owner}` hold?"


def _the_one_place(proved: list[LineEdit]) -> LineEdit | None:
    """Return the removal to give as the answer, unless the rule rests on several places.

    An `if` and the lines under it are one place. So are a `raise` and the calls that lead to it.
    """
    raises = any(isinstance(edit.node, ast.Raise) for edit in proved)
    own = [edit for edit in proved if not (raises and isinstance(edit.node, ast.Expr))]
    places = {edit.guard or edit.statement for edit in own}
    if len(places) != 1 or len({edit.file for edit in proved}) != 1:
        return None
    return min(own, key=lambda edit: (edit.is_removal, len(ast.dump(edit.node))))
