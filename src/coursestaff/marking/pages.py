"""Writes a marking page for each grader."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from coursekit.diagram import picture
from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursestaff.ledger.folder import Graded
from coursestaff.marking import marks
from coursestaff.marking.class_marks import ClassMarks, differences
from coursestaff.marking.exhibits import exhibits
from coursestaff.marking.markbook import MarkBook
from coursestaff.marking.shares import file_name, page_ids, read_graders, share_out, varied
from coursestaff.marking.work import WorkToMark, class_id, kind_of, work_to_mark
from coursestaff.templating import environment

_HERE = Path(__file__).parent
_MODULES = "data dom mark store listing comments code student groups transfer"
_IMPORT_OR_EXPORT = re.compile(r"^import [^;]*;\n|^export ", re.M)
_ONLY_GRADER = "me"


def write_pages(course: Course, graded: Graded, graders: str | None, *, names: bool) -> list[str]:
    """Share the class out and write the pages. Return lines to tell the instructor."""
    works = work_to_mark(course, graded)
    if not works:
        raise CourseError(
            f"{graded.folder} has nothing to mark: no work was handed in for a stage that has a "
            "`[[criterion]]` in its stage.toml."
        )
    book = MarkBook.load(graded.folder)
    book.class_id = book.class_id or class_id(course, works)
    ids, kept = page_ids(book, graded.grades), ClassMarks(graded, book.files)
    marked = {ids[work.student.key] for work in works if kept.on(work).made or kept.earlier(work)}
    lines = list(_share(book, [(ids[work.student.key], work) for work in works], graders, marked))
    book.save(graded.folder)

    def place(work: WorkToMark) -> tuple[bool, int, list[str], str]:
        student, kinds = ids[work.student.key], [*map(kind_of, work.findings)]
        return student not in book.shared, graded.stages.index(work.stage), kinds, student

    works.sort(key=place)
    shown: dict[str, list[dict[str, Any]]] = {grader: [] for grader in book.graders}
    for exhibit in exhibits(course, graded, works, kept, names=names):
        work = exhibit.work
        student = ids[work.student.key]
        for grader in book.graders if student in book.shared else [book.shares[student]]:
            is_own = grader == book.shares[student]
            shown[grader].append(exhibit.data(student, grader, is_own=is_own))
        if disputed := differences(kept.on(work).counted, work):
            data = exhibit.data(student, marks.REFEREE, is_own=False)
            data |= {"disputes": disputed, "findings": []}
            shown.setdefault(marks.REFEREE, []).append(data)
    if book.shared and len(book.graders) > 1:
        lines.append(f"Students whom every grader marks first, to compare: {len(book.shared)}.")

    folder = graded.folder / "marking"
    paths = {grader: folder / f"mark-{file_name(grader)}.html" for grader in shown}
    for grader, share in shown.items():
        write(paths[grader], _page(course, works, book, grader, share, names=names))
        students = len({each["student"] for each in share})
        lines.append(f"{paths[grader]}  Students: {students}. Stages to mark: {len(share)}.")
    for old in sorted(set(folder.glob("mark-*.html")) - set(paths.values())):
        lines.append(f"{old} is from an earlier run. Download any marks from it, then delete it.")
    return [
        *lines,
        "Each grader opens their page in a browser, marks, and downloads their marks. Then run "
        f"`course grade --out {graded.folder} --marks FOLDER`, with their files in FOLDER.",
    ]


def _share(
    book: MarkBook,
    works: Sequence[tuple[str, WorkToMark]],
    typed: str | None,
    marked: Collection[str],
) -> Iterator[str]:
    findings: dict[str, list[str]] = {}
    for student, work in works:
        kinds = (f"{work.stage.name} {kind_of(each)}" for each in work.findings)
        findings.setdefault(student, []).extend(kinds)
    earlier, team = book.shares, book.graders
    book.graders = (team or [_ONLY_GRADER]) if typed is None else read_graders(typed, team)
    rebalance = set(team) != set(book.graders)
    book.shares = share_out(findings, book.graders, earlier, rebalance=rebalance, marked=marked)
    if len(book.graders) > 1 and not book.shared:
        book.shared = varied({s: kinds for s, kinds in findings.items() if s not in marked})
    if moved := sum(book.shares[student] != grader for student, grader in earlier.items()):
        yield f"Students who have a new grader: {moved}. Send every grader their new page."


def _page(
    course: Course,
    works: Sequence[WorkToMark],
    book: MarkBook,
    grader: str,
    share: list[dict[str, Any]],
    *,
    names: bool,
) -> str:
    stages = {work.stage.name: work for work in works}
    saved = (f.saved_ms for f in book.files if f.content.grader.casefold() == grader.casefold())
    data = {
        "format": marks.FORMAT,
        "version": marks.MARKS_VERSION,
        "limits": {"bytes": marks.MAX_BYTES, "comment": marks.LONGEST_COMMENT},
        "class": book.class_id,
        "grader": grader,
        "download": f"marks-{file_name(grader)}.json",
        "lastSaved": max(saved, default=0),
        "shared": {student: book.shares[student] for student in book.shared},
        "stages": {
            name: {
                "heading": work.stage.heading,
                "criteria": [
                    {"name": c.name, "good": c.good, "poor": c.poor, "worth": c.worth}
                    for c in work.criteria
                ],
            }
            for name, work in stages.items()
        },
        "works": share,
    }
    templates = environment(_HERE / "templates")
    templates.filters["script"] = _bundle
    drawing = {"markers": Markup(picture.MARKERS), "picture_style": Markup(picture.style())}
    template = templates.get_template("mark.html")
    return template.render(course=course, grader=grader, names=names, data=data, **drawing)


def _bundle(entry: str) -> Markup:
    """Join the modules, since a page from file:// can load none. Each follows what it imports.

    They share one strict block, so a name that two of them define is an error.
    """
    names = [*(f"{name}.js" for name in _MODULES.split()), entry]
    source = "\n".join(read_text(_HERE / "scripts" / name) for name in names)
    return Markup('"use strict";\n{\n' + _IMPORT_OR_EXPORT.sub("", source) + "}")
