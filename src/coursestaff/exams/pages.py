"""The versions and the key, as pages to print."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment

from coursekit.practice import markup
from coursekit.practice.variant import Variant
from coursestaff.exams.choosing import MINUTES
from coursestaff.exams.exam import Exam
from coursestaff.templating import environment


def templates() -> Environment:
    """Return the exam's templates. What `markup` returns is escaped already."""
    found = environment(Path(__file__).with_name("templates"))
    found.globals.update(markup=markup, minutes_for=MINUTES, around_code=_around_code)
    return found


def pages(exam: Exam) -> dict[str, str]:
    """Return each page by its file's name."""
    version, key = map(templates().get_template, ("version.html", "key.html"))
    versions = range(1, exam.request.versions + 1)
    used = [question.entry for question in exam.questions]
    points = Counter[tuple[str, str]]()
    for each in exam.questions:
        points[each.entry.stage.key, each.entry.generator.kind] += each.points
    spare = [each for each in exam.pool.entries if each not in used]
    files = {f"version-{n}.html": version.render(exam=exam, version=n) for n in versions}
    key_page = key.render(exam=exam, versions=versions, points=points, used=used, spare=spare)
    return files | {"key.html": key_page}


def _around_code(variant: Variant) -> list[str]:
    """Return the HTML of what goes above a question's first code, of that, and of what follows."""
    parts = variant.parts
    at = next((at for at, part in enumerate(parts) if part.style != "words"), len(parts))
    groups = parts[:at], parts[at : at + 1], parts[at + 1 :]
    return [markup.question_html(replace(variant, parts=each)) for each in groups]
