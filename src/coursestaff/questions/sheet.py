"""One student's sheet: which stages it asks about, and which questions go on it."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import decode
from coursekit.model.pythons import NEWEST, Version
from coursestaff.authoring.reference import given_names
from coursestaff.autograde.folders import as_text, assemble
from coursestaff.autograde.versions import sign_of_newer
from coursestaff.ledger.grades import Failure
from coursestaff.questions.asking import Asker
from coursestaff.questions.question import KINDS, Kind, Question, can_share_a_sheet, rows
from coursestaff.questions.source import Source
from coursestaff.questions.topic import Topic
from coursestaff.sandbox.interface import Sandbox

_STAGES_ON_A_SHEET = 3
_ORDER: tuple[Kind, ...] = ("changed line", "value", "rule", "small change")
_ROWS_FOR_ONE = 72  # The first question must leave some room for the others.
_MOST_CHECKED = 12

Tally = Counter[tuple[Kind, str, str]]
"""How many sheets have a question of this kind, on this stage and subject."""


class _NeedsNewerPython(Exception):
    """On this Python, the key might not be what the student's code does. The message is why."""


@dataclass(frozen=True)
class SubmittedCode:
    """A submission.

    Attributes:
        files: Its contents, by paths such as `s03_hand/hand.py`.
        on_own_stages: The stages that were graded on the student's own earlier ones.
    """

    files: Mapping[str, bytes]
    on_own_stages: Collection[str] = ()

    def has(self, stage: str) -> bool:
        return any(path.startswith(f"{stage}/") for path in self.files)

    def check_python(self, python: Version, messages: Sequence[str]) -> None:
        """Raise if the code, or what its errors said, has a sign that grading would act on."""
        texts = {path: decode(text) for path, text in self.files.items() if path.endswith(".py")}
        failure = Failure("", 0, "", "failed", False, "\n".join(messages))
        if python < NEWEST and (sign := sign_of_newer(texts, [failure], python)):
            raise _NeedsNewerPython(sign)


@dataclass(frozen=True)
class Sheet:
    """The questions in the order of KINDS, why any are missing, and what they were run on."""

    questions: tuple[Question, ...]
    notes: tuple[str, ...] = ()
    run_on: tuple[str, ...] = ()


@dataclass
class Draft:
    """One student's sheet while it is chosen. It keeps every run, so a swap costs little.

    Attributes:
        topics: Those that the student has work for, the latest first.
        stubs: They stand in for files that are missing.
        newest: Returns the sandbox with the newest Python, or raises CourseError.
    """

    course: Course
    topics: Sequence[Topic]
    stubs: Mapping[str, str]
    newest: Callable[[], Sandbox]
    work: SubmittedCode
    folder: Path
    seed: str

    def __post_init__(self) -> None:
        self._askers: dict[str, Asker] = {}
        self._chosen: dict[Kind, Question] = {}
        self._notes: list[str] = []

    @property
    def tally(self) -> Tally:
        return Counter((q.kind, q.stage.name, q.subject) for q in self._chosen.values())

    def draw(self) -> None:
        """Take one question of each kind, spread over the latest stages that were handed in."""
        latest, earlier = [*self.topics[:_STAGES_ON_A_SHEET]], self.topics[_STAGES_ON_A_SHEET:]
        random.Random(self.seed).shuffle(latest)
        with self._on_a_python_new_enough():
            self.work.check_python(latest[0].sandbox.python, ())
            for kind in _ORDER:
                any(self._choose(kind, topic, Counter(), 0) for topic in (*latest, *earlier))
                latest = [*latest[1:], *latest[:1]]

    def vary(self, others: Tally) -> None:
        """Swap each question for the one that the fewest others have, if that is fewer."""
        latest = self.topics[:_STAGES_ON_A_SHEET]
        with self._on_a_python_new_enough():
            for kind, stage, subject in self.tally:
                fewer = range(others[kind, stage, subject])
                any(self._choose(kind, topic, others, n) for n in fewer for topic in latest)

    def sheet(self) -> Sheet:
        notes = self._notes or [
            f"Some of {asker.topic.stage.noun} could not be asked about: {problem}."
            for asker in sorted(self._askers.values(), key=lambda each: each.topic.stage.position)
            for problem, _ in asker.problems.most_common(1)
        ]
        if missing := [kind for kind in KINDS if kind not in self._chosen]:
            notes = [*notes, f"No clear question was found of these kinds: {', '.join(missing)}."]
        questions = tuple(self._chosen[kind] for kind in KINDS if kind in self._chosen)
        stages = [t.stage for t in self.topics[::-1] if any(q.stage == t.stage for q in questions)]
        return Sheet(questions, tuple(notes), tuple(filter(None, map(self._run_on, stages))))

    def asker(self, topic: Topic) -> Asker:
        """Lay out a stage, on the same earlier stages as its grade was."""
        stage, work = topic.stage, self.work
        if stage.name in self._askers:
            return self._askers[stage.name]
        texts = {path: as_text(content) for path, content in work.files.items()}
        handed_in = (*self._handed_in_before(stage), stage)
        at_home = {each.name: assemble(self.stubs, each, texts, self.folder) for each in handed_in}
        answer = at_home if stage.name in work.on_own_stages else {stage.name: at_home[stage.name]}
        home, given = f"{stage.name}/", given_names(stage)
        files = {p.removeprefix(home): text for p, text in work.files.items() if p.startswith(home)}
        written = [name for name in files if name.endswith(".py") and name not in given]
        source = Source({name: decode(files[name]) for name in written})
        rng = random.Random(f"{self.seed} {stage.name}")
        check_python = partial(work.check_python, topic.sandbox.python)
        self._askers[stage.name] = Asker(topic, answer, at_home, source, rng, check_python)
        return self._askers[stage.name]

    @contextmanager
    def _on_a_python_new_enough(self) -> Iterator[None]:
        try:
            yield
        except _NeedsNewerPython as sign:
            self._askers, self._chosen = {}, {}
            try:
                self.topics = [replace(each, sandbox=self.newest()) for each in self.topics]
            except CourseError as error:
                self._notes = [f"This work needs a newer Python: {sign}. {error}"]
            else:
                self.draw()

    def _choose(self, kind: Kind, topic: Topic, others: Tally, sharers: int) -> bool:
        """Take the first question that fits, and that so many others have. Say if there was one."""
        asker, rest = self.asker(topic), [q for q in self._chosen.values() if q.kind != kind]
        found = asker.candidates(kind, lambda on: others[kind, topic.stage.name, on] == sharers)
        fitting = (q for q in found if rows([q]) <= _ROWS_FOR_ONE and can_share_a_sheet([*rest, q]))
        try:
            for question in islice(fitting, _MOST_CHECKED):
                if question.is_steady():
                    self._chosen[kind] = question
                    return True
        except RecursionError:
            asker.problems["it is nested too deeply"] += 1
        return False

    def _handed_in_before(self, stage: Stage) -> list[Stage]:
        earlier = self.course.before(stage)
        return [each for each in earlier if each in self.course.graded and self.work.has(each.name)]

    def _run_on(self, stage: Stage) -> str:
        own = self._handed_in_before(stage) if stage.name in self.work.on_own_stages else []
        borrowed = [each for each in self.course.before(stage) if each not in own]
        parts = [
            f"{whose} stage{'s' if stages[1:] else ''} {', '.join(each.key for each in stages)}"
            for whose, stages in (("this student's own", own), ("the reference for", borrowed))
            if stages
        ]
        return f"Answers on {stage.noun} use {' and '.join(parts)}." if parts else ""
