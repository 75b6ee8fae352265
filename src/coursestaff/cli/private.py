"""Keeps what has the staff's answers out of the folders that students get."""

from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.manifest import MANIFEST
from coursekit.site.build import RECORD as SITE_RECORD

_PUBLISHED = ("docs", "tests", "src", "solutions", "stages", "site")


def require_private(course: Course, out: Path, example: str) -> None:
    """Refuse a folder in a release, a site or the course's sources. `example` is a better one."""
    published = [(course.root / name).resolve() for name in _PUBLISHED]
    for folder in (out.resolve(), *out.resolve().parents):
        if folder.is_file():
            raise CourseError(f"{folder} is a file. Give --out a folder.")
        if folder in published or any((folder / x).exists() for x in (MANIFEST, SITE_RECORD)):
            raise CourseError(
                f"What is in {folder} goes out to students, so answers cannot be there. "
                f"Give --out a private folder, such as {example}."
            )
