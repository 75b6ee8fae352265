"""Makes the twins of a suite: its visible tests again, on inputs that no student has seen."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursekit.model.fitting import twin_file
from coursekit.model.records import Words, read_settings


@dataclass(frozen=True)
class TwinsToml:
    """A stage's twins.toml.

    Attributes:
        exempt: Why a task needs no twins, by the task's number.
        swap: By a pattern of tests' names, what to put in place of each piece of their text.
    """

    version: Literal[1] = 1
    exempt: dict[str, Words] = field(default_factory=dict)
    swap: dict[str, dict[str, str]] = field(default_factory=dict)


def read_twins(stage: Stage) -> TwinsToml:
    """Read a stage's twins.toml. Without one, it has no twins."""
    return read_settings(stage.twins, TwinsToml) if stage.twins.is_file() else TwinsToml()


def write_twins(stage: Stage, folder: Path) -> None:
    """Write the twins as test files, in the `instructor` folder of a copy of the suite."""
    swaps = read_twins(stage).swap
    unused = {(pattern, old) for pattern in swaps for old in swaps[pattern]}
    for path in sorted(stage.suite.glob("test_*.py")):
        source = read_text(path)
        shared, twins = [], []
        for statement, text in _statements(source):
            if not (isinstance(statement, ast.FunctionDef) and statement.name.startswith("test")):
                shared.append(text)
                continue
            name = statement.name.removeprefix("test_")
            patterns = [pattern for pattern in swaps if fnmatchcase(name, pattern)]
            twin, used = _swapped(text, {k: v for p in patterns for k, v in swaps[p].items()})
            unused -= {(pattern, old) for pattern in patterns for old in used}
            if used:
                _require_python(twin, f"{stage.twins}: the twin of {name}")
                twins.append(_nameless(twin, statement.name))
        if twins:
            write(folder / twin_file(path.name), "\n\n".join([*shared, *twins]) + "\n")
    if unused:
        pattern, old = min(unused)
        raise CourseError(
            f"{stage.twins}: no visible test called {pattern} has the text {old!r}. "
            "Make that line fit the test again."
        )


def _statements(source: str) -> Iterator[tuple[ast.stmt, str]]:
    """Yield each statement with its text, as it must be in a file that is one folder down."""
    lines = source.split("\n")
    for statement in ast.parse(source).body:
        first = min(each.lineno for each in (statement, *getattr(statement, "decorator_list", ())))
        text = "\n".join(lines[first - 1 : statement.end_lineno])
        yield statement, re.sub(r"(?m)^( *from )\.(?=[\w.]* import )", r"\1..", text)


def _swapped(text: str, swaps: Mapping[str, str]) -> tuple[str, set[str]]:
    """Make every swap at once, the longest first. Return the text, and the swaps that it had."""
    if not swaps:
        return text, set()
    pattern = re.compile("|".join(map(_whole, sorted(swaps, key=len, reverse=True))))
    return pattern.sub(lambda found: swaps[found[0]], text), set(pattern.findall(text))


def _whole(old: str) -> str:
    """Match this text, but not inside a longer word or number, nor as the number of a task."""
    before = r"(?<!\w)(?<!mark\.task\()" if re.match(r"\w", old) else ""
    after = r"(?!\w)" if re.search(r"\w\Z", old) else ""
    return before + re.escape(old) + after


def _nameless(twin: str, name: str) -> str:
    """Give the function another name in the stack, where logging would show it to any code."""
    twin = re.sub(rf"(?m)^def {name}\b", "def test_twin", twin)
    return f"{twin}\n{name} = test_twin\ndel test_twin"


def _require_python(text: str, place: str) -> None:
    try:
        ast.parse(text)
    except SyntaxError as error:
        raise CourseError(f"{place} is not valid Python: {error.msg}. Fix its swaps.") from error
