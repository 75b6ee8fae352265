"""The hooks that pytest loads. Outside a course they add an option and do nothing else."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--solutions", action="store_true", help="test the course's reference, not stages/"
    )


def pytest_configure(config: pytest.Config) -> None:
    from coursekit.model.course import find_root, load_course
    from coursekit.model.errors import BrokenCourse, CourseError

    try:
        root = find_root(Path.cwd()) or find_root(config.rootpath)
        if root is not None:
            from coursekit.plugin.session import CourseSession

            config.pluginmanager.register(CourseSession(load_course(root), config))
    except BrokenCourse as error:
        pytest.exit(str(error), returncode=2)
    except CourseError as error:
        raise pytest.UsageError(str(error)) from error
