"""Which tests of the tools can run here: some need the `dev` extra, some the published course."""

import runpy
from importlib.util import find_spec
from pathlib import Path

import pytest

MISSING = [name for name in ("hatchling", "hypothesis", "jinja2", "mkdocs") if not find_spec(name)]
collect_ignore = ["browser", "compatibility", "course", "coursekit"] if MISSING else []


def pytest_configure(config):
    config.addinivalue_line("markers", "long: left out of `.ci/run`, unless it is given --all")
    config.addinivalue_line(
        "markers", "published: plays the stages as published, so is skipped on an adapted course"
    )


def pytest_report_header(config):
    if MISSING and config.getoption("solutions"):
        return (
            "Some tests of the tools are left out. `python start.py pytest --solutions` runs all."
        )
    return None


def pytest_collection_modifyitems(items):
    marked = [
        item
        for item in items
        if item.get_closest_marker("published") or item.path.parent.name in ("browser", "casino")
    ]
    script = str(Path(__file__).with_name("published.py"))
    if marked and (adapted := runpy.run_path(script)["adapted"]()):
        for item in marked:
            item.add_marker(pytest.mark.skip(f"this course has adapted {', '.join(adapted)}"))
