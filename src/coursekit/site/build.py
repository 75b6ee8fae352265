"""`course site`: the pages, and everything that runs the course in a browser, as static files."""

import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path

from coursekit.model.course import Course
from coursekit.model.deadlines import Deadlines
from coursekit.model.errors import CourseError
from coursekit.model.files import prune, walk, write
from coursekit.model.records import read_record, versioned
from coursekit.site import contents, packages
from coursekit.site.deadlines import with_deadlines
from coursekit.site.practice import practice_files

RECORD = ".course-site.json"


@dataclass(frozen=True)
class _Written:
    """The files of a build, which the next one may replace or remove."""

    files: list[str]


def build(
    course: Course, folder: Path, *, with_answers: bool = False, deadlines: Deadlines | None = None
) -> None:
    """Write the site. If any part of it cannot be made, the folder stays as it was."""
    earlier = _earlier_build(course, folder)
    if not all(map(find_spec, ("mkdocs", "material", "mkdocstrings"))):
        raise CourseError(
            "The site needs MkDocs. In the course folder, run `python start.py course site`, "
            'which installs it, or `pip install -e ".[docs]"`.'
        )
    fresh = contents.handed_out(course)
    sources = contents.page_sources(course, fresh, with_answers=with_answers)
    files = _pages(with_deadlines(sources, deadlines))
    runtime = contents.runtime_files(course, fresh, with_answers=with_answers)
    files |= {f"assets/{path}": data for path, data in runtime.items()}
    files |= {f"assets/practice/{path}": data for path, data in practice_files(course).items()}
    files |= {f"assets/vendor/{path}": data for path, data in packages.vendor_files().items()}

    # Claim every file first, so that an interrupted build can be run again.
    write(folder / RECORD, versioned(_Written(sorted(earlier | files.keys()))))
    for file in list(walk(folder)):
        if (path := file.relative_to(folder).as_posix()) in earlier and path not in files:
            file.unlink()
            prune(file.parent, folder)
    for path, content in files.items():
        write(folder / path, content)
    write(folder / RECORD, versioned(_Written(sorted(files))))


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    """Return a server of a built site, for this computer alone. Port 0 takes any free one."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        raise CourseError(
            f"Cannot serve on port {port}: {error.strerror}. Choose another with --port."
        ) from error


def _earlier_build(course: Course, folder: Path) -> set[str]:
    """Return the files that a build may replace, or refuse a folder that is not ours."""
    for part in ("docs", "src", "tests", "solutions", "stages"):
        if folder.resolve().is_relative_to(course.root.resolve() / part):
            raise CourseError(f"{folder} is inside the course's {part}/. Name another folder.")
    if written := read_record(folder / RECORD, _Written, "Build the site in a new folder."):
        return set(written.files)
    if folder.is_file() or (folder.exists() and any(p.name != ".git" for p in folder.iterdir())):
        raise CourseError(
            f"{folder} is neither empty nor an earlier build of the site. "
            "Name a new folder; nothing was changed."
        )
    return set()


def _pages(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    # Built in a copy, because the API pages are read from stages/, which may hold answers.
    with tempfile.TemporaryDirectory(prefix="course-site-") as scratch:
        for path, content in sources.items():
            write(Path(scratch, path), content)
        command = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", "site"]
        done = subprocess.run(command, cwd=scratch, capture_output=True, check=False)
        if done.returncode:
            said = (done.stdout + done.stderr).decode("utf-8", "replace").strip()
            raise CourseError(f"MkDocs could not build the pages. Fix this, and retry:\n{said}")
        return _read(Path(scratch, "site"))


def _read(folder: Path) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in walk(folder)}


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, where scripts are often plain text.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for the address."""
