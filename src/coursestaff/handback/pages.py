"""The feedback pages and the class report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from markupsafe import Markup

from coursekit.handin.notes import NoteKind
from coursekit.model.course import Course, Stage
from coursekit.review.cost import Change
from coursestaff.handback import class_list
from coursestaff.handback.listings import listings
from coursestaff.handback.plain_text import as_text
from coursestaff.handback.sections import Outline, Section, first_fix, notes_to_show, stops_at_zero
from coursestaff.handback.summary import Distribution, distribution, lessons
from coursestaff.intake.change_cost import graded_change
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.remarks import Remark
from coursestaff.templating import environment, without_backticks

_TO_THE_STUDENT: dict[NoteKind, str] = {
    GradeNote.OWN_STAGES: "{stage} was graded on your own earlier stages."
}


class Pages:
    """Renders the pages for one grading.

    They show the code of those among `grades` whose sources are in `folder`, the results' folder.
    """

    def __init__(
        self,
        course: Course,
        stages: Sequence[Stage],
        folder: Path | None = None,
        grades: Sequence[Grade] = (),
    ) -> None:
        self._outline = Outline(course, stages)
        self._folder, self._grades = folder, grades
        self._places = {grade.student.key: n for n, grade in enumerate(grades)}
        self._templates = environment(Path(__file__).with_name("templates"))
        self._templates.filters.update(titled=self._outline.titled, plain=without_backticks)
        # Many students have the very same result for a task, most often full marks.
        tests = lru_cache(maxsize=1024)(self._tests)
        self._templates.globals.update(course=course, tests=tests, stops_at_zero=stops_at_zero)

    def feedback(self, grade: Grade) -> str:
        """Return one student's page."""
        return self._feedback(grade.for_student(), is_whole=True)

    def feedback_as_text(self, grade: Grade) -> str:
        """Return the same feedback as plain text, without the code and the folded lists."""
        return as_text(self._feedback(grade.for_student(), is_whole=False))

    def _feedback(self, grade: Grade, *, is_whole: bool) -> str:
        sections = self._with_code(grade, "line") if is_whole else self._outline.sections(grade)
        notes = notes_to_show(grade)
        first = None if grade.absent else first_fix(sections, notes)
        rest = (note for note in notes if not first or note not in first.notes)
        said = [note.worded(_TO_THE_STUDENT.get(note.kind, note.kind.value)) for note in rest]
        template = self._templates.get_template("feedback.html")
        costs = {section.stage.name: self._cost(grade, section) for section in sections}
        return template.render(
            grade=grade,
            sections=sections,
            notes=said,
            first=first,
            lists_tests=is_whole,
            costs=costs,
        )

    def _cost(self, grade: Grade, section: Section) -> Change | None:
        if self._folder is None:
            return None
        owner = self._owner(grade)
        folder = self._folder / "sources" / owner.student.slug
        return graded_change(section.stage, section.result, folder, owner.files)

    def _owner(self, grade: Grade) -> Grade:
        """Return the grade of whoever handed the work in."""
        is_shared = grade.partner in self._places
        return self._grades[self._places[grade.partner]] if is_shared else grade

    def _tests(self, stage: str, task: int, failed: tuple[str, ...]) -> Markup:
        listed = [(rule, name) for rule, name in self._outline.rules[stage] if rule.task == task]
        template = self._templates.get_template("tests.html")
        return Markup(template.render(rules=listed, failed=failed))

    def _with_code(self, grade: Grade, anchor: str) -> list[Section]:
        """Return the sections with their files. The ids of their lines start with `anchor`."""
        sections = self._outline.sections(grade)
        if self._folder is None:
            return sections
        owner = self._owner(grade)
        folder = self._folder / "sources" / owner.student.slug
        return [
            replace(s, files=listings(folder, owner.files, s.result, s.mistakes, f"{anchor}-{n}"))
            for n, s in enumerate(sections)
        ]

    def report(self, remarks: Sequence[Remark]) -> Iterator[str]:
        """Yield the report piece by piece, so that the class's code is never all in memory."""
        grades, outline = self._grades, self._outline
        own = {n: outline.sections(g) for n, g in enumerate(grades) if g.has_own_submission}
        taught = lessons(outline, own)
        overall, *by_stage = self._distributions()
        return self._templates.get_template("report.html").generate(
            grades=grades,
            stages=outline.stages,
            places=self._places,
            overall=overall,
            by_stage=by_stage,
            lessons=taught,
            filters=class_list.filters(grades, outline.stages.values(), taught),
            states=class_list.STATES,
            urgent=class_list.URGENT,
            to_act_on=class_list.queue(grades, class_list.actions),
            pending=class_list.queue(grades, lambda grade: grade.pending),
            alike=class_list.queue(grades, class_list.likenesses),
            with_code=self._with_code,
            notes=notes_to_show,
            remarks=remarks,
            has_likeness=bool(self._folder and (self._folder / "likeness.html").is_file()),
        )

    def _distributions(self) -> Iterator[Distribution]:
        """Yield that of the totals, and then each stage's."""
        grades = [grade for grade in self._grades if not grade.excused]
        maximum = max((grade.maximum for grade in self._grades), default=0)
        yield distribution("Total", [g.total for g in grades if not g.absent], maximum)
        for name, stage in self._outline.stages.items():
            results = [(g, r) for g in grades for r in g.stages if r.stage == name]
            maximum = max((r.max_score for _, r in results), default=stage.points)
            points = [g.points(r) for g, r in results if r.handed_in]
            yield distribution(stage.heading, points, maximum)
