"""The check of a whole class: its flags, likeness.json, likeness.html and the public answers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from coursekit.handin.notes import Note
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.records import versioned
from coursestaff.intake.stage_code import code_of
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade, Student
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.out_folder import mirror
from coursestaff.likeness import page, wording
from coursestaff.likeness.comparison import Comparison, compare
from coursestaff.likeness.material import Files, Material, public_answers


def check_likeness(course: Course, graded: Graded) -> tuple[list[Grade], list[str]]:
    """Write the files. Return the grades with fresh flags, and lines to tell the instructor."""
    out, material = graded.folder, Material(course)
    own = [grade for grade in graded.grades if grade.has_own_submission]
    names = {grade.student.slug: grade.student.key for grade in own}
    code, remarks = _code(graded, own)
    speaker = _speakers([grade.student for grade in own], code)
    work = {stage.name: _of_stage(stage, code, speaker) for stage in graded.stages}
    compared = compare(material, graded.stages, work, out / "cache" / "likeness.json")
    comparisons = list(zip(graded.stages, compared, strict=True))
    found = wording.flags(comparisons, names)
    flags = {slug: found[first] for slug, first in speaker.items() if first in found}
    figures = [_figures(stage, each, names) for stage, each in comparisons]
    write(out / "likeness.json", versioned({"stages": figures}))
    write(out / "likeness.html", page.render(course.title, comparisons, work, names, len(flags)))
    _export(graded.stages, out / "public-answers")
    if flags:
        remarks.append(
            f"Flagged for likeness to a public answer or to each other: {len(flags)} of "
            f"{len(own)}. No score is changed. See likeness.html."
        )
    return [_flagged(grade, flags.get(grade.student.slug)) for grade in graded.grades], remarks


def _code(graded: Graded, own: list[Grade]) -> tuple[dict[str, Files], list[str]]:
    """Return each submission's files by its slug, and a remark if any are gone."""
    code = {}
    for grade in own:
        with suppress(CourseError):
            code[grade.student.slug] = graded.code(grade)
    missing = len(own) - len(code)
    remark = (
        f"Not compared for likeness, as their files are missing from sources/: {missing}. "
        "Grade those submissions again."
    )
    return code, [remark] if missing else []


def _speakers(students: Sequence[Student], code: Mapping[str, Files]) -> dict[str, str]:
    """Return, for each slug, that of the member who stands for its group, or else its own.

    Up to Moodle 4.0, every folder of a group assignment is named `Group-Full Name`. Either part
    may have hyphens, so the group is the shortest beginning under which all files are equal.
    """
    found = {student.slug: student.slug for student in students}
    moodle = [each for each in students if each.lms == "moodle" and each.slug in code]
    if not all("-" in student.name for student in moodle):
        return found
    named: dict[str, list[str]] = defaultdict(list)
    for student in moodle:
        for hyphen in (n for n, character in enumerate(student.name) if character == "-"):
            named[student.name[:hyphen]].append(student.slug)
    for group in sorted(named, key=len, reverse=True):
        first, *others = named[group]
        if all(code[slug] == code[first] for slug in others):
            found.update(dict.fromkeys(others, first))
    return found


def _of_stage(stage: Stage, code: dict[str, Files], speaker: dict[str, str]) -> dict[str, Files]:
    folder = f"{stage.name}/"
    found = {
        slug: {p.removeprefix(folder): text for p, text in code_of(stage, files).items()}
        for slug, files in code.items()
        if speaker[slug] == slug
    }
    return {slug: files for slug, files in found.items() if files}


def _flagged(grade: Grade, flag: Note | None) -> Grade:
    others = [each for each in grade.flags if each.kind is not GradeNote.LIKENESS]
    return replace(grade, flags=(*others, flag) if flag else (*others,))


def _figures(stage: Stage, comparison: Comparison, names: dict[str, str]) -> dict[str, object]:
    matches = [
        asdict(m) | {"student": names[m.student], "other": m.other if m.public else names[m.other]}
        for m in comparison.matches
    ]
    unread = [
        {"student": names[slug], "file": file, "reason": reason}
        for slug, files in comparison.unread.items()
        for file, reason in files.items()
    ]
    students = comparison.students
    return {"stage": stage.name, "students": students, "matches": matches, "not_compared": unread}


def _export(stages: tuple[Stage, ...], folder: Path) -> None:
    """Lay the public answers out like submissions. No student's slug starts with `_`."""
    files = {
        f"_{title.replace('/', '-')}/{stage.name}/{name}": text.encode("utf-8")
        for stage in stages
        for title, answer in public_answers(stage).items()
        for name, text in answer.items()
    }
    mirror(folder, files)
