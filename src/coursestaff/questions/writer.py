"""Sheets for a whole class, and the pages that hold them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import walk, write
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade, Student
from coursestaff.questions import observing
from coursestaff.questions.bank import bank_file
from coursestaff.questions.question import KINDS, listings
from coursestaff.questions.sheet import Draft, Sheet, SubmittedCode, Tally
from coursestaff.questions.topic import Topic
from coursestaff.sandbox.choice import choose
from coursestaff.sandbox.interface import Wanted
from coursestaff.sandbox.temporary import private_folder
from coursestaff.templating import environment

_MARK = "<!-- course questions -->"


@dataclass(frozen=True)
class SheetOptions:
    """Which sheets to write, and how."""

    course: Course
    graded: Graded
    stages: Sequence[Stage]
    seed: int
    jobs: int
    sandbox: Wanted = "auto"


def write_questions(request: SheetOptions, progress: Callable[[int, int], None]) -> list[str]:
    """Write the sheets and the key. Return the lines to tell the instructor."""
    sheets, remarks = make_sheets(request, progress)
    folder = write_pages(request, sheets, remarks)
    sizes = [len(sheet.questions) for sheet in sheets.values() if sheet.questions]
    return [
        *remarks,
        f"Sheets: {len(sizes)}. With every kind of question: {sizes.count(len(KINDS))}. "
        f"Students with no sheet: {len(request.graded.grades) - len(sizes)}.",
        f"Print {folder / 'all.html'}. The answers are in {folder / 'key.html'}.",
    ]


def make_sheets(
    request: SheetOptions, progress: Callable[[int, int], None]
) -> tuple[dict[Student, Sheet], list[str]]:
    """Return a sheet for each student who has work, and remarks on the stages' own files."""
    course, graded = request.course, request.graded
    for stage in (*course.before(request.stages[-1]), *request.stages):
        if not stage.reference.is_dir():
            raise CourseError(f"This needs solutions/{stage.name}. Run it in the full course.")
    works = {grade.student: _work(graded, grade) for grade in graded.grades}
    works = {s: work for s, work in works.items() if any(work.has(t.name) for t in request.stages)}
    if not works:
        raise CourseError(f"Nobody in {graded.folder} has handed in work for these stages.")
    sandbox = choose(request.sandbox, course, [graded.folder])
    with private_folder() as folder, sandbox.workers(request.jobs, observing.__name__) as pool:
        common = (folder, sandbox, request.seed)
        topics = list(pool.map(lambda s: Topic.prepare(course, s, *common), request.stages))
        newest = cache(partial(choose, "wasm", course, [graded.folder]))
        stubs = workspace.stubs(course.root)
        drafts: dict[Student, Draft] = {}
        for student, work in works.items():
            own = [topic for topic in reversed(topics) if work.has(topic.stage.name)]
            home, seed = folder / "students" / str(len(drafts)), f"{request.seed} {student.key}"
            drafts[student] = Draft(course, own, stubs, newest, work, home, seed)
        for done, _ in enumerate(pool.map(Draft.draw, drafts.values()), 1):
            progress(done, 2 * len(drafts))
        # They swap one at a time, so that the number of jobs cannot change who gets what.
        tally: Tally = sum((draft.tally for draft in drafts.values()), Counter())
        for done, draft in enumerate(drafts.values(), len(drafts) + 1):
            tally -= draft.tally
            pool.submit(draft.vary, tally).result()
            tally += draft.tally
            progress(done, 2 * len(drafts))
    remarks = [remark for topic in topics for remark in _remarks(course, topic)]
    return {student: draft.sheet() for student, draft in drafts.items()}, remarks


def _work(graded: Graded, grade: Grade) -> SubmittedCode:
    owner = next((g for g in graded.grades if g.student.key == grade.partner), grade)
    if not owner.has_own_submission:
        return SubmittedCode({})
    graded.code(owner)  # It reports a file that has gone.
    folder = graded.folder / "sources" / owner.student.slug
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in walk(folder)}
    return SubmittedCode(files, {each.stage for each in owner.stages if each.on_own_stages})


def _remarks(course: Course, topic: Topic) -> Iterator[str]:
    path = course.show_path(bank_file(topic.stage))
    if not bank_file(topic.stage).is_file():
        used = "only the examples in its docstrings were used"
        yield f"There is no {path}, so {used if topic.bank.scenario else 'nothing was asked'}."
    for problem in topic.problems:
        yield f"{path}: {problem} It was left out."


def write_pages(request: SheetOptions, sheets: dict[Student, Sheet], remarks: list[str]) -> Path:
    """Write each sheet, all of them in one file, and the key. Return their folder."""
    without_work = [each.student for each in request.graded.grades if each.student not in sheets]
    folder = request.graded.folder / "questions"
    pages = environment(Path(__file__).parent / "templates")
    pages.globals.update(course=request.course.title, seed=request.seed, listings=listings)
    sheet_page, key = pages.get_template("sheets.html"), pages.get_template("key.html")
    printed = {student: sheet for student, sheet in sheets.items() if sheet.questions}
    texts = {
        folder / "sheets" / f"{student.slug}.html": sheet_page.render(sheets={student: sheet})
        for student, sheet in printed.items()
    }
    texts[folder / "all.html"] = sheet_page.render(sheets=printed)
    texts[folder / "key.html"] = key.render(sheets=sheets, absent=without_work, remarks=remarks)
    for path, text in texts.items():
        write(path, text)
    # A sheet from an earlier run would have no answers in this key.
    for path in set(folder.glob("sheets/*.html")) - texts.keys():
        if _MARK.encode() in path.read_bytes():
            path.unlink()
    return folder
