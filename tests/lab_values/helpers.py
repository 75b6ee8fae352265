"""Checks that several tests share."""

import io
import json

import pytest

from coursekit.testing.checks import first_difference
from stages.lab_values.travel_agent import run_agency


def levels(colour):
    return colour.red, colour.green, colour.blue


def file_with(language, phrases, version=1):
    return io.StringIO(json.dumps({"version": version, "language": language, "phrases": phrases}))


def saved(book):
    """Return the data that a phrasebook saves."""
    __tracebackhide__ = True
    file = io.StringIO()
    book.save(file)
    assert not file.closed, "save(file) closed the file. It should leave that to its caller."
    try:
        return json.loads(file.getvalue())
    except ValueError:
        pass
    pytest.fail(f"save(file) wrote {file.getvalue()!r}. It should write one JSON dictionary.")


def check_agency(script, answers):
    """Run the commands of a script. Both arguments have a comma between each two lines."""
    __tracebackhide__ = True
    commands, expected = script.split(", "), answers.split(", ")
    found = run_agency(list(commands))
    assert isinstance(found, list), (
        f"run_agency({commands}) returned {found!r}. It should return a list of lines."
    )
    assert found == expected, (
        f"From run_agency({commands}),\n{first_difference(found, expected, 'line')}"
    )
