"""Writes a marking page for each grader."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from coursekit.diagram import picture
from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursestaff.ledger.folder import Graded
from coursestaff.marking import marks
from coursestaff.marking.authors import authors
from coursestaff.marking.exhibits import Exhibits
from coursestaff.marking.markbook import MarkBook, disputes
from coursestaff.marking.shares import file_name, read_graders, share_out
from coursestaff.marking.work import WorkToMark, class_id, kind_of, student_id, work_to_mark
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
    ids = {work.student: student_id(book.class_id, work.student) for work in works}
    lines = list(_share(book, [(ids[work.student], work) for work in works], graders))
    book.save(graded.folder)

    order = {stage.name: place for place, stage in enumerate(graded.stages)}
    works.sort(key=lambda w: (order[w.stage.name], [*map(kind_of, w.findings)], ids[w.student]))
    exhibits, stored = Exhibits(course, works, None if names else authors(graded)), book.marks()
    shown: dict[str, list[dict[str, Any]]] = {grader: [] for grader in book.graders}
    for work in works:
        student = ids[work.student]
        shown[book.shares[student]].append(exhibits.of(work, student, {}))
        disputed = disputes(stored.get((student, work.stage.name), {}))
        if disputed := {c.name: disputed[c.name] for c in work.criteria if c.name in disputed}:
            shown.setdefault(marks.REFEREE, []).append(exhibits.of(work, student, disputed))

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
        "`course grade` as before, with `--marks FILE... --design PERCENT`.",
    ]


def _share(
    book: MarkBook, works: Sequence[tuple[str, WorkToMark]], typed: str | None
) -> Iterator[str]:
    findings: dict[str, list[str]] = {}
    for student, work in works:
        kinds = (f"{work.stage.name} {kind_of(each)}" for each in work.findings)
        findings.setdefault(student, []).extend(kinds)
    earlier, team = book.shares, book.graders
    book.graders = (team or [_ONLY_GRADER]) if typed is None else read_graders(typed, team)
    book.shares = share_out(
        findings,
        book.graders,
        earlier,
        rebalance=set(team) != set(book.graders),
        marked={student for student, _ in book.marks()},
    )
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
    handed_back = book.file_of(grader)
    data = {
        "format": marks.FORMAT,
        "version": marks.MARKS_VERSION,
        "limits": {"bytes": marks.MAX_BYTES, "comment": marks.LONGEST_COMMENT},
        "class": book.class_id,
        "grader": grader,
        "download": f"marks-{file_name(grader)}.json",
        "handedBack": handed_back.data if handed_back else None,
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
