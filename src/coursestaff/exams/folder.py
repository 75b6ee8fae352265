"""The folder that an exam is written to."""

import json
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.manifest import fingerprint
from coursekit.model.records import read_record, versioned
from coursestaff.exams.exam import Exam, Request
from coursestaff.exams.pages import pages
from coursestaff.exams.quizzes import canvas_zip, moodle_xml
from coursestaff.policy.roster import read_roster
from coursestaff.sheets.spreadsheets import inert, to_csv
from coursestaff.term.settings import TERM_FILE, Term, read_term
from coursestaff.term.sheets import ROSTER

SCORES, _RECORD = "scores.csv", ".course-exam.json"


@dataclass(frozen=True)
class _Written:
    """A fingerprint of each file as it was written. Only such a file is replaced or removed."""

    seed: int
    files: dict[str, str] = field(default_factory=dict)
    options: list[str] = field(default_factory=list)
    command: str = ""


def _written(out: Path) -> _Written:
    """A new folder gets a seed that no student can guess, as the generators may be public."""
    found = read_record(out / _RECORD, _Written, "Give --out a new folder.")
    return found or _Written(secrets.randbelow(10**9))


def seed_of(out: Path) -> int:
    """Return the seed of the exam that is in a folder, so that a swap changes nothing else."""
    return _written(out).seed


def require_same_exam(out: Path, request: Request) -> None:
    """A forgotten option must not undo a swap, or replace the key of papers that are printed."""
    earlier = _written(out)
    if request.options[: len(earlier.options)] != earlier.options:
        raise CourseError(
            f"{out} holds another exam, and is left as it is. That exam's command was:\n\n"
            f'{earlier.command} --out "{out}"\n\n'
            "Add a --swap to that command, or change its --versions. For a different exam, "
            "give --out a new folder, or delete this one if it is only a draft."
        )


def term_of(course: Course, out: Path) -> Term | None:
    """Return the term whose folder holds this one, if there is one."""
    folders = (out.resolve(), *out.resolve().parents)
    return next((read_term(course, x) for x in folders if (x / TERM_FILE).is_file()), None)


def write_exam(exam: Exam, out: Path, roster: Path | None, term: Term | None) -> None:
    """Write every file, or none if that would lose anything.

    A sheet that has been filled in stays as it is, as long as the papers that were sat do.
    """
    if not roster and term and (term.folder / ROSTER).exists():
        roster = term.folder / ROSTER
    texts = pages(exam) | {"moodle.xml": moodle_xml(exam), SCORES: _scores_sheet(roster)}
    files = {name: text.encode("utf-8") for name, text in texts.items()}
    files["canvas-qti.zip"] = canvas_zip(exam)
    fresh = {name: fingerprint(content) for name, content in files.items()}
    written = _written(out)
    earlier = written.files
    papers = [name for name in earlier if name.startswith("version-")]
    is_swapped = exam.request.options != written.options
    if not is_swapped and any(earlier[name] != fresh[name] for name in fresh.keys() & papers):
        raise CourseError(
            f"The course has changed since {out} was written, so a new key might not fit papers "
            "that are printed. Nothing was changed. Give --out a new folder, or delete this one "
            "if it is only a draft."
        )
    keeps_papers = bool(papers) and all(earlier[name] == fresh.get(name) for name in papers)
    for path in [path for path in sorted(out.glob("*")) if path.name in earlier | fresh]:
        if fingerprint(path.read_bytes()) in (earlier.get(path.name), fresh.get(path.name)):
            continue
        if path.name == SCORES and keeps_papers:
            del files[SCORES]
        else:
            state = "has been edited" if path.name in earlier else "is not from `course exam`"
            raise CourseError(f"{path} {state}. Nothing was changed. Give --out a new folder.")
    # A run that stops must not leave one exam's key beside another's papers.
    for path in sorted(out.glob("*")):
        if path.name in papers or path.name in files:
            path.unlink()
    request = exam.request
    write(out / _RECORD, versioned(_Written(request.seed, fresh, request.options, request.command)))
    for name, content in files.items():
        write(out / name, content)


def _scores_sheet(roster: Path | None) -> str:
    """A row that names an assignment grants an extension, and would list its student twice."""
    listed = [each for each in read_roster(roster)[0] if not each.assignment] if roster else []
    people = dict.fromkeys((each.name, next(iter(each.identifiers), "")) for each in listed)
    rows = ([inert(name), inert(identifier), "", ""] for name, identifier in people)
    return to_csv([["student", "id", "version", "points"], *rows])


def term_advice(out: Path, term: Term | None, points: int) -> str:
    """Say what term.toml needs, to count the scores."""
    sheet = (out / SCORES).resolve()
    if term:
        for name, settings in term.assignments.items():
            if settings.scores and (term.folder / settings.scores).resolve() == sheet:
                if settings.out_of == points:
                    return f"{TERM_FILE} reads it, as [assignments.{name}]."
                return f"In {TERM_FILE}, change [assignments.{name}] to `out_of = {points}`."
        sheet = sheet.relative_to(term.folder)
    return (
        f"To count it, put this in {TERM_FILE}, with a weight of your choice:\n\n"
        f"[assignments.exam]\nscores = {json.dumps(sheet.as_posix(), ensure_ascii=False)}\n"
        f"out_of = {points}\nweight = 25\ncan_drop = false"
    )
