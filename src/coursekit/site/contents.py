"""The course as the site carries it: fresh stubs, and nobody's work."""

import hashlib
from collections.abc import Mapping
from typing import Any

from coursekit.model import workspace
from coursekit.model.course import Course
from coursekit.model.files import decode, walk
from coursekit.model.handouts import STUBS, Handouts
from coursekit.model.outline import hidden_tests, public_files
from coursekit.model.records import versioned
from coursekit.model.zips import zipped
from coursekit.site.packages import pytest_files
from coursekit.site.tools import tool_sources


def handed_out(course: Course) -> dict[str, bytes]:
    """Return stages/ and its record as a student first gets them."""
    found = workspace.handouts(course)
    # The browser has no Git, so there the newest stub is the only one that was handed out.
    record = Handouts(found.given, found.stubs, versions=found.versions).record()
    texts = {**found.stubs, **found.given, STUBS: record}
    return {path: text.encode("utf-8") for path, text in texts.items()}


def page_sources(course: Course, fresh: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return what MkDocs reads."""
    docs = course.root / "docs"
    paths = [course.root / "mkdocs.yml", *walk(docs), *walk(docs / ".generated")]
    files = {course.show_path(path): path.read_bytes() for path in paths}
    return files | dict(fresh)


def runtime_files(course: Course, fresh: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return what the browser's Python needs, by its path under the site's assets/."""
    paths = [course.root / "pyproject.toml"]
    for stage in course.assignments:
        paths += [*public_files(stage), *hidden_tests(stage), *walk(stage.reference)]
    files = {course.show_path(path): path.read_bytes() for path in paths}
    files |= fresh
    files |= dict(tool_sources(course))

    archives = {
        "course": zipped(sorted(files.items())),
        "pytest": zipped(sorted(pytest_files().items())),
    }
    # Named by their content, so that no browser keeps the last release's tests.
    names = {
        key: f"vendor/{key}-{hashlib.sha256(data).hexdigest()[:12]}.zip"
        for key, data in archives.items()
    }
    return {names[key]: data for key, data in archives.items()} | {
        "runtime.json": versioned({"archives": names}).encode("utf-8"),
        "vendor/stages.json": versioned(_catalogue(course, fresh)).encode("utf-8"),
    }


def _catalogue(course: Course, fresh: Mapping[str, bytes]) -> dict[str, Any]:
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
        stages.append(about | {"stubs": stubs, "given": given, "lends": stage.reference.is_dir()})
    return {"testSeconds": course.test_seconds, "stages": stages}
