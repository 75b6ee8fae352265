"""`course verify`: proof that each stage can be solved, and that its suite is strict and fair."""

import ast
import re
import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from coursekit.model.course import Course, Stage
from coursekit.model.criteria import Review
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursekit.model.outline import Rule, read_module, required, rules
from coursekit.model.scoring import CaseResult, score_stage
from coursekit.review.catalogue import prepare
from coursekit.run.job import Job, Run
from coursekit.run.pool import cores, workers
from coursekit.run.supervisor import supervise
from coursekit.syntax.index import Module
from coursestaff.authoring import change_proof, probing
from coursestaff.authoring.answers import bad_designs, right_answers, wrong_answers
from coursestaff.authoring.headings import anchors
from coursestaff.authoring.reference import answer_names, given_names, sources_for
from coursestaff.authoring.stubs import stage_files
from coursestaff.authoring.twin_proof import TwinProof

STAGE_POINTS = 100
CONSTANT_CEILING = 15
FEWEST_WRONG_ANSWERS = 8
HINTS = 3
_CONSTANTS = ("None", "True", "False", "0", '""', "()")
_ANYTHING = """

class _Anything:
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __hash__ = lambda self: 0
    __call__ = __getitem__ = lambda self, *args, **kwargs: self
    __iter__ = lambda self: iter([self])

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return self
"""


@dataclass(frozen=True)
class Answer:
    """An answer to one stage, and how the suite must treat it.

    Attributes:
        comments: The criteria that must comment on it. Without any, a right answer must get none.
    """

    course: Course
    stage: Stage
    name: str
    files: Mapping[str, str]
    must: Literal["score nothing", "score little", "lose visible points", "score in full"]
    cause: str = ""
    comments: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Verdict:
    """What is amiss with an answer, if anything, and the first visible rule that it fails."""

    problem: str = ""
    failed: str = ""


class VisiblePart(Stage):
    """A stage as a release has it, with no hidden tests to collect."""

    @property
    def instructor(self) -> Path:
        return self.suite / "left out"


def verify(course: Course, stages: list[Stage]) -> Iterator[tuple[Stage, int, list[str]]]:
    """Yield each stage with the number of answers tried on it and the problems found."""
    with tempfile.TemporaryDirectory(prefix="course-") as copies, workers(cores()) as pool:
        proofs: list[_Proof] = []
        for stage in stages:
            proofs.append(_Proof(course, stage, pool, Path(copies, stage.name).resolve()))
            if len(proofs) > 1:  # The pool has the next stage to work on meanwhile.
                yield proofs.pop(0).finish()
        yield from (proof.finish() for proof in proofs)


class _Proof:
    """Starts the runs of one stage's answers, each on top of the earlier references alone."""

    def __init__(self, course: Course, stage: Stage, pool: Executor, folder: Path) -> None:
        self._course, self._stage, self._rules = course, stage, rules(stage)
        answers = list(_answers(course, stage))
        self._problems = list(_structure(course, stage, answers))
        try:
            wrong = list(_wrong_answers(course, stage))
        except CourseError as error:  # The other answers can still be tried.
            wrong = []
            self._problems.append(str(error))
        if len(wrong) < FEWEST_WRONG_ANSWERS:
            self._problems.append(
                f"instructor/wrong.toml needs {FEWEST_WRONG_ANSWERS} usable answers."
            )
        try:
            designs = list(_bad_designs(course, stage))
            self._problems += _criteria(stage, designs)
        except CourseError as error:
            designs = []
            self._problems.append(str(error))
        # Work starts in this order, and waits only for what is before it.
        self._reference = pool.submit(_run, answers[0])
        self._verdicts: list[tuple[Answer, Future[_Verdict]]] = [
            (answer, pool.submit(self._judge, answer, answer is answers[0]))
            for answer in (*wrong, *answers, *designs)
        ]
        self._change = pool.submit(change_proof.problems, course, stage)
        self._probing = pool.submit(self._probe)
        self._twins: list[Future[str]] = []
        if stage.twins.is_file():
            try:
                self._twins = self._try_twins([*answers, *wrong], pool, folder)
            except CourseError as error:
                self._problems.append(str(error))

    def finish(self) -> tuple[Stage, int, list[str]]:
        """Wait for the runs."""
        judged = filter(None, (verdict.result().problem for _, verdict in self._verdicts))
        twins = filter(None, (problem.result() for problem in self._twins))
        problems = [*self._problems, *judged, *twins, *self._change.result()]
        problems += self._probing.result()
        return self._stage, len(self._verdicts), problems

    def _try_twins(self, answers: list[Answer], pool: Executor, folder: Path) -> list[Future[str]]:
        proof = TwinProof(self._course, self._stage, self._rules, folder)
        table = pool.submit(proof.table, answers[0].files)

        def try_honest(answer: Answer) -> str:
            table.result()  # That run finds which rules the others can leave out.
            return proof.honest(answer.name, answer.files, is_right=answer.must == "score in full")

        honest = (a for a in answers if a.must in ("score in full", "lose visible points"))
        return [table, *(pool.submit(try_honest, answer) for answer in honest)]

    def _judge(self, answer: Answer, is_reference: bool) -> _Verdict:
        if answer.must == "lose visible points":
            return _judge_wrong(answer)
        if answer.must == "score in full":
            run = self._reference.result() if is_reference else _run(answer)
            if answer.comments and _failures(run):
                return _judge_graded_design(answer, run, self._rules)
            return _Verdict(_shortfall(answer, run, self._rules) or _misjudged(answer, run))
        # A rule is lost with any one case, so the first cases alone give the most it can score.
        cases = [CaseResult(case, "passed") for case in self._reference.result().cases]
        firsts = {case.rule_id: case.id for case in reversed(cases)}
        granted = {case.id: case for case in cases if case.id != firsts[case.rule_id]}
        if not _excess(answer, _run(answer, granted), self._rules):
            return _Verdict()
        return _Verdict(_excess(answer, _run(answer), self._rules))

    def _probe(self) -> list[str]:
        trials = []
        for answer, future in self._verdicts:
            verdict = future.result()
            is_right = answer.must == "score in full" and not (verdict.problem or answer.comments)
            if verdict.failed or is_right:
                trials.append(
                    probing.Trial(answer.name, answer.files, verdict.failed, answer.cause)
                )
        visible = [rule.id for rule in self._rules if not rule.hidden]
        return probing.problems(self._course, self._stage, visible, trials)


def _run(
    answer: Answer, granted: Mapping[str, CaseResult] | None = None, *, review_only: bool = False
) -> Run:
    stage = answer.stage
    wrong = answer.must == "lose visible points"
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        for name, text in answer.files.items():
            write(Path(folder, name), text)
        sources = sources_for(answer.course, stage, Path(folder))
        job = Job(answer.course, stage, sources, stop_at_failure=wrong)
        job = replace(job, review="if passed") if answer.must == "score in full" else job
        return supervise(replace(job, review="only") if review_only else job, known=granted)


def _judge_wrong(answer: Answer) -> _Verdict:
    run = _run(replace(answer, stage=VisiblePart(**vars(answer.stage))))
    if run.problem:
        return _Verdict(f"{answer.name}: {run.problem}")
    if failures := _failures(run):
        return _Verdict(failed=failures[0].rule_id)
    return _Verdict(f"{answer.name} loses no points on the visible tests.")


def _judge_graded_design(answer: Answer, run: Run, listed: list[Rule]) -> _Verdict:
    """A lab may grade its criteria. A bad design may then fail tests, but only by its comments."""
    reviewed = _run(answer, review_only=True)
    comments = [finding.message for finding in (reviewed.review or Review()).findings]
    if all(any(each in result.message for each in comments) for result in _failures(run)):
        return _Verdict(_misjudged(answer, reviewed))
    return _Verdict(_shortfall(answer, run, listed))


def _failures(run: Run) -> list[CaseResult]:
    return [result for result in run.results.values() if result.status != "passed"]


def _shortfall(answer: Answer, run: Run, listed: list[Rule]) -> str:
    """Say how a right answer loses points, if it does."""
    if run.problem:
        return f"{answer.name}: {run.problem}"
    if peek := next((result.peek for result in run.results.values() if result.peek), ""):
        return f"{answer.name} would be held, as it looks at {peek}."
    score = score_stage(answer.stage, run.complete(), missing=run.missing, listed=listed)
    if score.score + score.withheld == answer.stage.points:
        return ""
    first = "".join(f" {result.id}: {result.message}" for result in _failures(run)[:1])
    return f"{answer.name} scores {score.score}, not {answer.stage.points}.{first}"


def _excess(answer: Answer, run: Run, listed: list[Rule]) -> str:
    """Say how an answer that does no work scores too much, if it does."""
    if run.problem:
        return f"{answer.name}: {run.problem}"
    score = score_stage(answer.stage, run.complete(), missing=run.missing, listed=listed).score
    ceiling = 0 if answer.must == "score nothing" else CONSTANT_CEILING
    if score <= ceiling:
        return ""
    failed = {result.rule_id for result in _failures(run)}
    easy = (rule.id.rpartition("::")[2] for rule in listed if rule.id not in failed)
    return f"{answer.name} score {score}, over {ceiling}. They pass {', '.join(easy)}."


def _misjudged(answer: Answer, run: Run) -> str:
    """Say how the review is wrong about an answer that passes its tests, if it is."""
    review = run.review or Review()
    if review.problem:
        return f"{answer.name} could not be reviewed. {review.problem}"
    if silent := set(answer.comments) - {finding.rule for finding in review.findings}:
        return f"{answer.name} gets no comment from the criterion {min(silent)!r}."
    if review.findings and not answer.comments:
        found = review.findings[0]
        place = f"{found.file}:{found.line}"
        return f"{answer.name} gets a comment from {found.rule!r}, at {place}: {found.message}"
    return ""


def _bad_designs(course: Course, stage: Stage) -> Iterator[Answer]:
    reference = _reference(stage)
    for bad in bad_designs(stage):
        label = f"The bad design {bad.name!r}"
        files = reference | bad.files
        yield Answer(course, stage, label, files, "score in full", comments=bad.criteria)


def _criteria(stage: Stage, designs: list[Answer]) -> Iterator[str]:
    for criterion in stage.criteria:
        about = f"The criterion {criterion.name!r}"
        page = stage.page_with(criterion.section)
        if criterion.section not in anchors(_text_of(page)):
            yield f"{about} links to #{criterion.section}, which {page.name} does not have."
        if page == stage.change_page:
            yield f"{about} is shown in part one, so it cannot link to {page.name}."
        if criterion.check:
            prepare(criterion)
            if not any(criterion.name in design.comments for design in designs):
                yield f"{about} has a check, so it needs a design in instructor/bad_designs.toml."


def _text_of(page: Path) -> str:
    return read_text(page) if page.is_file() else ""


def _answers(course: Course, stage: Stage) -> Iterator[Answer]:
    stubs = stage_files(stage)
    reference = _reference(stage)
    yield Answer(course, stage, "The reference", reference, "score in full")
    yield Answer(course, stage, "The stubs", stubs, "score nothing")
    hollow = {name: stubs[name] + _left_out(stage, name, stubs[name]) for name in stage.exercises}
    for constant in _CONSTANTS:
        lazy = {name: _returning(constant, text) for name, text in hollow.items()}
        label = f"Methods that return {constant}"
        yield Answer(course, stage, label, stubs | lazy, "score little")
    lying = {name: _returning("_Anything()", text) + _ANYTHING for name, text in hollow.items()}
    label = "Methods that return an object equal to everything"
    yield Answer(course, stage, label, stubs | lying, "score little")
    for name, files in right_answers(stage).items():
        yield Answer(course, stage, f"The right answer {name!r}", stubs | files, "score in full")


def _reference(stage: Stage) -> dict[str, str]:
    names = (*given_names(stage), *answer_names(stage))
    return {name: read_text(stage.reference / name) for name in names}


def _left_out(stage: Stage, file: str, handed_out: str) -> str:
    """Return a stub for each class and function that a task names and an empty file lacks."""
    named = {name.partition(".")[0] for task in stage.tasks for name in required(task)}
    lacking = named - {unit.name for unit in Module.of(handed_out).units}
    text = ""
    for node in read_module(stage.reference / file).tree.body:
        if isinstance(node, ast.ClassDef) and node.name in lacking:
            text += f"\nclass {node.name}:\n    pass\n"
        elif isinstance(node, ast.FunctionDef) and node.name in lacking:
            text += f"\ndef {node.name}(*args, **kwargs):\n    raise NotImplementedError()\n"
    return text


def _returning(value: str, stub: str) -> str:
    text = re.sub(r"raise NotImplementedError\(.*\)", f"return {value}", stub)
    # A constructor may return nothing but None.
    return re.sub(r"(?s)(def __init__\(.*?# TODO.*?)return [^\n]*", r"\1pass", text)


def _wrong_answers(course: Course, stage: Stage) -> Iterator[Answer]:
    reference = _reference(stage)
    for wrong in wrong_answers(stage):
        edited = {wrong.file: reference[wrong.file].replace(wrong.old, wrong.new)}
        label = f"The wrong answer {wrong.name!r}"
        yield Answer(course, stage, label, reference | edited, "lose visible points", wrong.cause)


def _structure(course: Course, stage: Stage, answers: list[Answer]) -> Iterator[str]:
    if stage.points != STAGE_POINTS:
        yield f"The tasks add up to {stage.points} points, not {STAGE_POINTS}."
    listed = rules(stage)
    for rule in listed:
        if rule.task > len(stage.tasks):
            yield f"{rule.id} is marked for task {rule.task}, which stage.toml does not have."
    for task in stage.tasks:
        kinds = {rule.hidden for rule in listed if rule.task == task.number}
        if False not in kinds:
            yield f"Task {task.number} has no visible test."
        if (True in kinds) != bool(task.hidden_points):
            yield f"Task {task.number} needs both hidden tests and hidden_points, or neither."
        if len(task.hints) != HINTS:
            yield f"Task {task.number} has {len(task.hints)} hints, not {HINTS}."
        page = stage.change_page if task.part == 2 else stage.page_of(task)
        if not re.search(rf"(?m)^#+ Task {task.number}\b", _text_of(page)):
            yield f"Task {task.number} has no heading in {course.show_path(page)}."
        if (stage.page_of(task) == stage.change_page) != (task.part == 2):
            yield f"Task {task.number} needs both `part = 2` and the change page, or neither."
        files = {course.root / r.id.partition("::")[0] for r in listed if r.task == task.number}
        if any((file in stage.change_tests) != (task.part == 2) for file in files):
            yield (
                f"Task {task.number} has a test in the wrong file. The tests of part two, and no "
                "others, go in test_change.py and instructor/test_change_hidden.py."
            )
    for other in course.assignments:
        if other is stage:
            continue
        for name in sorted(set(other.exercises) & set(stage.exercises)):
            yield f"{name} is also an exercise of {other.name}. Rename one of them."
    if sum(answer.must == "score in full" for answer in answers) < 2:
        yield "instructor/right/ needs a right answer that is built differently."
