"""One student's sheet: which stages it asks about, and which questions go on it."""

import random
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from coursekit.model.course import Course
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
    on_own_stages: frozenset[str] = frozenset()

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
    """The questions in the order of KINDS, and for the key, why any are missing."""

    questions: tuple[Question, ...]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class SheetMaker:
    """Makes sheets on some stages of a course.

    Attributes:
        stubs: They stand in for files that are missing.
        newest: Returns the sandbox with the newest Python, or raises CourseError.
    """

    course: Course
    topics: Sequence[Topic]
    stubs: Mapping[str, str]
    newest: Callable[[], Sandbox]

    def make(self, work: SubmittedCode, seed: str) -> Sheet:
        """Make a sheet on the topics' own Python, unless the work needs a newer one."""
        topics = [topic for topic in reversed(self.topics) if work.has(topic.stage.name)]
        try:
            work.check_python(topics[0].sandbox.python, ())
            return self._make(topics, work, seed)
        except _NeedsNewerPython as sign:
            try:
                sandbox = self.newest()
            except CourseError as error:
                return Sheet((), (f"This work needs a newer Python: {sign}. {error}",))
            return self._make([replace(each, sandbox=sandbox) for each in topics], work, seed)

    def _make(self, topics: Sequence[Topic], work: SubmittedCode, seed: str) -> Sheet:
        """Take one question of each kind, spread over the latest stages that were handed in."""
        with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
            askers = [self.asker(t, work, Path(folder, t.stage.name), seed) for t in topics]
            latest, earlier = askers[:_STAGES_ON_A_SHEET], askers[_STAGES_ON_A_SHEET:]
            random.Random(seed).shuffle(latest)
            chosen: list[Question] = []
            for kind in _ORDER:
                found = (_first_that_fits(asker, kind, chosen) for asker in (*latest, *earlier))
                chosen += islice(filter(None, found), 1)
                latest = [*latest[1:], *latest[:1]]
        notes = [
            f"Some of {asker.topic.stage.noun} could not be asked about: {problem}."
            for asker in reversed(askers)
            for problem, _ in asker.problems.most_common(1)
        ]
        if missing := [kind for kind in KINDS if kind not in {each.kind for each in chosen}]:
            notes.append(f"No clear question was found of these kinds: {', '.join(missing)}.")
        return Sheet(tuple(sorted(chosen, key=lambda q: KINDS.index(q.kind))), tuple(notes))

    def asker(self, topic: Topic, work: SubmittedCode, folder: Path, seed: str) -> Asker:
        """Lay out a stage in `folder`, on the same earlier stages as its grade was."""
        stage = topic.stage
        earlier = self.course.before(stage) if stage.name in work.on_own_stages else ()
        own = [each for each in earlier if each in self.course.graded and work.has(each.name)]
        texts = {path: as_text(content) for path, content in work.files.items()}
        answer = {each.name: assemble(self.stubs, each, texts, folder) for each in (*own, stage)}
        written = {
            name: decode(content)
            for path, content in work.files.items()
            if (name := path.removeprefix(f"{stage.name}/")) != path and name.endswith(".py")
        }
        given = given_names(stage)
        source = Source({name: text for name, text in written.items() if name not in given})
        rng = random.Random(f"{seed} {stage.name}")
        return Asker(topic, answer, source, rng, partial(work.check_python, topic.sandbox.python))


def _first_that_fits(asker: Asker, kind: Kind, chosen: list[Question]) -> Question | None:
    fitting = (
        each
        for each in asker.candidates(kind)
        if rows([each.question]) <= _ROWS_FOR_ONE and can_share_a_sheet([*chosen, each.question])
    )
    try:
        return next((c.question for c in islice(fitting, _MOST_CHECKED) if c.is_steady()), None)
    except RecursionError:
        asker.problems["it is nested too deeply"] += 1
        return None
