"""The packages that pyproject.toml allows can be installed, and print help that is true."""

import runpy
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from coursestaff.cli.commands import PANELS

from ..coursekit.harness import Workspace

ROOT = Path(__file__).parents[2]


def test_help_shows_a_flag_with_no_value():
    said = Workspace(ROOT).course("check", "--help").said
    assert "--json" in said
    assert [wrong for wrong in ("<bool>", "[[") if wrong in said] == []


@pytest.mark.parametrize(
    ("system", "machine", "python", "allowed"),
    [
        ("linux", "x86_64", "3.15", ["1.8.6", "1.9.0"]),
        ("darwin", "arm64", "3.15", ["1.8.6", "1.9.0"]),
        ("darwin", "x86_64", "3.14", ["1.8.6"]),
        ("darwin", "x86_64", "3.15", None),
    ],
)
def test_libcst_is_asked_for_only_where_it_has_a_wheel(system, machine, python, allowed):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    asked = [
        list(line.specifier.filter(["1.8.6", "1.9.0"]))
        for line in map(Requirement, project["dependencies"])
        if line.name == "libcst" and line.marker.evaluate(where)
    ]
    assert asked == ([allowed] if allowed else [])


def test_start_knows_every_staff_command_and_so_installs_its_packages():
    start = runpy.run_path(str(ROOT / "start.py"))
    commands = {each.__name__.replace("_", "-") for panel in PANELS.values() for each in panel}
    assert commands == start["AUTHORING"] | start["TEACHING"]
