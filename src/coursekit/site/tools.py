"""The source of the tools that a student runs, for a site or a release to carry."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import walk

_STAFF_PACKAGE = "coursestaff"


def tool_sources(course: Course) -> Iterator[tuple[str, bytes]]:
    """Yield the source of the `course` command and its companions, by path."""
    for package in course.packages:
        if package != _STAFF_PACKAGE:
            yield from package_sources(course, package)


def package_sources(course: Course, package: str) -> Iterator[tuple[str, bytes]]:
    """Yield the files of one package, by their path in the full course."""
    folder = _folder_of(course, package)
    for path in walk(folder):
        if not path.is_relative_to(folder / "bundled"):
            yield f"src/{package}/{path.relative_to(folder).as_posix()}", path.read_bytes()


def _folder_of(course: Course, package: str) -> Path:
    if (own := course.root / "src" / package).is_dir():
        return own
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise CourseError(f"The package {package} is missing. Install the course again.")
    # In a release the package's own folder holds only a loader, which names the folder of its code.
    return Path(import_module(package).__path__[0])
