"""The course as the site carries it: fresh stubs, nobody's work, and answers only by choice."""

import hashlib
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from coursekit.model import workspace
from coursekit.model.course import INSTRUCTOR, Course
from coursekit.model.files import decode, walk
from coursekit.model.handouts import STUBS, Handouts
from coursekit.model.manifest import read_manifest
from coursekit.model.outline import hidden_tests, public_files
from coursekit.model.recordings import RECORDINGS
from coursekit.model.records import versioned
from coursekit.model.zips import zipped
from coursekit.site.bytecode import with_bytecode
from coursekit.site.menu import without_missing
from coursekit.site.packages import libraries
from coursekit.site.tools import tool_sources

_LINK_FOR_INSTRUCTORS = re.compile(rb"\[([^][]*)\]\((?:\.\.?/)*instructor/[^)]*\)")


def handed_out(course: Course) -> dict[str, bytes]:
    """Return stages/ and its record as a student first gets them."""
    found = workspace.handouts(course)
    # The browser has no Git, so there the newest stub is the only one that was handed out.
    record = Handouts(found.given, found.stubs, versions=found.versions).record()
    texts = {**found.stubs, **found.given, STUBS: record}
    return {path: text.encode("utf-8") for path, text in texts.items()}


def page_sources(
    course: Course, fresh: Mapping[str, bytes], *, with_answers: bool = False
) -> dict[str, bytes]:
    """Return what MkDocs reads."""
    docs = course.root / "docs"
    paths = [course.root / "mkdocs.yml", *walk(docs), *walk(docs / ".generated")]
    files = {course.show_path(path): path.read_bytes() for path in paths}
    return (files if with_answers else _for_students(files)) | dict(fresh)


def _for_students(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Leave out the instructor's pages, with their entries in the menu and the links to them."""
    files = {path: data for path, data in sources.items() if INSTRUCTOR not in path.split("/")}
    for path, data in files.items():
        if path.endswith(".md"):
            files[path] = _LINK_FOR_INSTRUCTORS.sub(rb"\1", data)
    menu = without_missing(decode(files["mkdocs.yml"]), lambda page: f"docs/{page}" in files)
    return files | {"mkdocs.yml": menu.encode("utf-8")}


def _answers(course: Course, *, with_answers: bool) -> list[Path]:
    """Return the files of the reference and the hidden tests that go out."""
    held = [
        p for stage in course.assignments for p in (*hidden_tests(stage), *walk(stage.reference))
    ]
    if with_answers:
        return held
    manifest = read_manifest(course.root)
    # A copy from `course init` is a release too, but nobody chose to publish what it holds.
    if manifest is None or any(INSTRUCTOR in path.split("/") for path in manifest.files):
        return []
    return [path for path in held if course.show_path(path) in manifest.files]


def runtime_files(
    course: Course, fresh: Mapping[str, bytes], *, with_answers: bool = False
) -> dict[str, bytes]:
    """Return what the browser's Python needs, by its path under the site's assets/."""
    paths = [course.root / "pyproject.toml", *walk(course.root / RECORDINGS)]
    paths += _answers(course, with_answers=with_answers)
    for stage in course.assignments:
        paths += public_files(stage)
    files = {course.show_path(path): path.read_bytes() for path in paths}
    files |= fresh

    contents = with_bytecode({"course": dict(tool_sources(course)), **libraries()})
    contents["course"] |= files
    archives = {key: zipped(sorted(each.items())) for key, each in contents.items()}
    # Named by their content, so that no browser keeps the last release's tests.
    names = {
        key: f"vendor/{key}-{hashlib.sha256(data).hexdigest()[:12]}.zip"
        for key, data in archives.items()
    }
    return {names[key]: data for key, data in archives.items()} | {
        "runtime.json": versioned({"archives": names}).encode("utf-8"),
        "vendor/stages.json": versioned(_catalogue(course, fresh, files)).encode("utf-8"),
    }


def _catalogue(
    course: Course, fresh: Mapping[str, bytes], shipped: Collection[str]
) -> dict[str, Any]:
    """List the stages for the editor, which opens long before Python has started."""
    stages = []
    for stage in course.written:
        folder = f"stages/{stage.name}/"
        stubs = {folder + name: decode(fresh[folder + name]) for name in stage.exercises}
        given = {
            path: decode(data)
            for path, data in fresh.items()
            if path.startswith(folder) and path not in stubs and "/__" not in path
        }
        about = {"name": stage.name, "heading": stage.heading}
        tasks = [
            {"title": task.title, "page": stage.page_of(task).stem, "part": task.part}
            for task in stage.tasks
            if not task.held_back
        ]
        stages.append(about | {"stubs": stubs, "given": given, "tasks": tasks})
    lends = {
        stage.name: any(path.startswith(f"solutions/{stage.name}/") for path in shipped)
        for stage in course.assignments
    }
    return {"testSeconds": course.test_seconds, "stages": stages, "lends": lends}
