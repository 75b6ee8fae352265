"""The rule of the hunt: a test catches a bug if it fails with it, and only with it."""

import traceback
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Literal

import pytest

from coursekit.testing.written.catching import Catch, best_catch
from coursekit.testing.written.vetting import Vetting

from . import bugs
from .nested import with_tests
from .planting import HOMES, can_plant, harmless, planted
from .reading import Source
from .steps import STEPS, TooLong, limited

PACKAGE = "stages.s06_testing"
MOST_CASES = 300
_LOADING_STEPS = 8 * STEPS  # A file may import a large library.
_GIVEN = sorted({Path(__file__).parents[2] / home.partition(".")[0] for home in HOMES.values()})
_SKIPS = (pytest.skip.Exception, pytest.xfail.Exception)

Reason = Literal[
    "unloadable", "malformed", "surplus", "skipped", "private", "unfair", "fails", "unsteady"
]


@dataclass(frozen=True)
class Rejected:
    """A test, or a whole file, that does not count.

    `culprit` is the private name that it uses, the fixture that it forgot to ask for, or the
    words that say how it is unfair.
    """

    name: str
    line: int
    reason: Reason
    error: BaseException | None = None
    culprit: str | None = None


@dataclass
class Findings:
    """What one file of tests achieved. `counted` are the cases that ran, passed and count."""

    caught: dict[bugs.Bug, Catch] = field(default_factory=dict)
    counted: int = 0
    rejected: list[Rejected] = field(default_factory=list)
    ran: int = 0


def hunt(file):
    """Run the tests in `file`, from wherever the stage is served, against that file's bugs."""
    path = Path(import_module(PACKAGE).__path__[0], file)
    try:
        with limited(_LOADING_STEPS):
            module = import_module(f"{PACKAGE}.{path.stem}")
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return Findings(rejected=[Rejected(file, _line(error, path, 1), "unloadable", error)])
    source = Source(path)
    if (unwritten := _only_starters(module, path, source)) is not None:
        return Findings(rejected=unwritten)
    wanted = [bug for bug in bugs.ALL if bug.file == file and all(map(can_plant, bug.members))]
    return with_tests(module, path, lambda bench: _Hunt(bench, path, source, wanted).findings())


def _only_starters(module, path, source):
    """Return the unwritten tests of a file that has no others, or else None.

    Such a file can catch nothing, and starting pytest for it is slow in a browser.
    """
    rejected = []
    for name, thing in vars(module).items():
        is_class = isinstance(thing, type)
        if not (
            name.startswith(("test", "Test"))
            or getattr(thing, "__test__", False)
            or (is_class and any(base.__name__ == "TestCase" for base in thing.__mro__))
        ):
            continue
        if not source.is_starter(name, _first_line(thing)):
            return None
        try:
            thing(*[None] * thing.__code__.co_argcount)
        except NotImplementedError as error:
            rejected.append(Rejected(name, _line(error, path, 1), "fails", error))
    return rejected


class _Hunt:
    def __init__(self, bench, path, source, wanted):
        self._bench, self._path, self._bugs = bench, path, wanted
        self._source = source
        self._ran = set()
        vetting = Vetting(path, _GIVEN)
        self._objections = {test: vetting.objection(test.function) for test in bench.tests}
        self._trusted = list(bench.tests)
        self._rejected = [
            Rejected(name, _first_line(function), "malformed", error)
            for name, function, error in bench.uncollected
        ]
        # Every run but the plain ones wraps the same members, so wrapping alone proves nothing.
        self._decoy = {member: harmless for bug in wanted for member in bug.members}

    def findings(self):
        for test, objection in self._objections.items():
            if objection and objection.is_certain:
                self._trusted.remove(test)
                line = _first_line(test.function) if test.location[0] == self._path.name else 1
                self._rejected.append(Rejected(test.name, line, "unfair", culprit=objection.text))
        if surplus := self._trusted[MOST_CASES:]:
            self._reject(surplus[0], "surplus")
            del self._trusted[MOST_CASES:]
        for test in list(self._trusted):
            if test.get_closest_marker("xfail"):
                self._reject(test, "skipped")
            elif private := self._source.private_name(test):
                # It may pass here, but the classes that it is graded on have other private names.
                name, line = private
                self._trusted.remove(test)
                self._rejected.append(Rejected(test.name, line, "private", culprit=name))
        self._vet({}, "fails")
        self._vet(self._decoy, "unsteady")
        while True:
            caught = {bug: catch for bug in self._bugs if (catch := self._catch(bug))}
            self._vet({}, "unsteady")
            if all(catch.test in self._trusted for catch in caught.values()):
                return Findings(caught, len(self._trusted), self._rejected, len(self._ran))

    def _catch(self, bug):
        faults = self._decoy | dict.fromkeys(bug.members, bug.fault)

        def fails(test, has_bug):
            if has_bug:
                return self._fails(test, faults)
            return not self._passes(test, self._decoy, "unsteady")

        return best_catch([(test, self._objections[test]) for test in self._trusted], fails)

    def _vet(self, faults, reason):
        for test in list(self._trusted):
            self._passes(test, faults, reason)

    def _fails(self, test, faults):
        with planted(faults):
            error = self._bench.run(test)
        return error is not None and not isinstance(error, _SKIPS)

    def _passes(self, test, faults, reason):
        """Run a test on correct code, and stop trusting it if it does not pass."""
        if test not in self._trusted:
            return False
        with planted(faults):
            error = self._bench.run(test)
        if not isinstance(error, (*_SKIPS, pytest.FixtureLookupError)):
            self._ran.add(test)
        if error is None:
            return True
        self._reject(test, "skipped" if isinstance(error, _SKIPS) else reason, error)
        if isinstance(error, TooLong):  # Its other cases would each run as long.
            self._trusted = [
                other for other in self._trusted if other.location[:2] != test.location[:2]
            ]
        return False

    def _reject(self, test, reason, error=None):
        self._trusted.remove(test)
        line = _line(error, self._path, _first_line(test.function))
        fixture = self._source.forgotten_fixture(test) if reason == "fails" else None
        self._rejected.append(Rejected(test.name, line, reason, error, fixture))


def _first_line(function):
    return getattr(getattr(function, "__code__", None), "co_firstlineno", 1)


def _line(error, path, otherwise):
    """Return the last line of `path` that the error passed through."""
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return error.lineno or otherwise
    frames = traceback.walk_tb(error.__traceback__ if error else None)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(path)]
    return lines[-1] if lines else otherwise
