"""The tools' own tests need the `dev` extra, which a student has no reason to install."""

from importlib.util import find_spec

MISSING = [name for name in ("hatchling", "hypothesis", "jinja2", "mkdocs") if not find_spec(name)]
collect_ignore = ["browser", "course", "coursekit"] if MISSING else []


def pytest_report_header(config):
    if MISSING and config.getoption("solutions"):
        return (
            "Some tests of the tools are left out. `python start.py pytest --solutions` runs all."
        )
    return None
