"""Tries your tests on the generated code, with its bug and without. Then tries your class."""

import inspect
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from coursekit.testing.checks import next_step, to_do
from coursekit.testing.written.catching import best_catch
from coursekit.testing.written.vetting import Vetting
from stages.lab_families import searches, test_my_searches

from . import handed_out

FILE = "test_my_searches.py"


def _wanted(texts, limit):
    """Return what the request asks for, given every search so far with the newest first."""
    return list(dict.fromkeys(texts))[:limit]


def _add_without_the_bug(self, text):
    self[:] = _wanted([text, *self], self._limit)


def _error_of(test, has_bug):
    """Run one of your tests on the generated code, and return its error, or None."""
    with pytest.MonkeyPatch.context() as patch:
        for module in (searches, test_my_searches):
            patch.setattr(module, "RecentSearches", handed_out.RecentSearches, raising=False)
        if not has_bug:
            patch.setattr(handed_out.RecentSearches, "add", _add_without_the_bug)
        try:
            test()
        except NotImplementedError:
            raise
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as error:
            return error
    return None


@cache
def _vetting(module):
    return Vetting(Path(module.__file__), [Path(__file__).parent], program=["searches"])


def _your_tests():
    __tracebackhide__ = True
    found = vars(test_my_searches).items()
    tests = [test for name, test in found if name.startswith("test") and inspect.isfunction(test)]
    assert tests, f"{FILE} has no function whose name begins with test_. Add test_the_bug again."
    for test in tests:
        assert not inspect.signature(test).parameters, (
            f"{test.__name__} has a parameter. In this lab a test takes none."
        )
    return tests


@next_step(f"edit stages/lab_families/{FILE}. Compare `add` with each sentence of the request.")
def require_a_catch(request):
    """All your tests must pass without the bug, and one must fail with it."""
    __tracebackhide__ = True
    tests = _your_tests()
    for test in tests:
        if error := _error_of(test, has_bug=False):
            said = str(error).partition("\n")[0] or "an assert was false"
            pytest.fail(
                f"{test.__name__} fails even on a RecentSearches that has no bug.\n"
                f"{type(error).__name__}: {said}\n"
                "It should expect only what the request promises."
            )
    objections = {test: _vetting(test_my_searches).objection(test) for test in tests}
    catch = best_catch(objections.items(), lambda test, bug: _error_of(test, bug) is not None)
    if not catch:
        for test, objection in objections.items():
            if objection and objection.is_certain:
                pytest.fail(f"{test.__name__} is not counted. It {objection.text}")
        pytest.fail(
            f"Every test in {FILE} passes on the generated code, as it was handed out.\n"
            "One should fail there. Which situation does no example in the request try?"
        )
    catch.report(request, f"{catch.test.__name__} in {FILE}")


def require_right_answers(words, limits):
    """Try your class on every series of four searches that can be made from the words."""
    __tracebackhide__ = True
    for limit, series in product(limits, product(words, repeat=4)):
        recent = searches.RecentSearches(limit)
        added = []
        for text in series:
            recent.add(text)
            added.append(text)
            found, expected = recent.newest_first(), _wanted(reversed(added), limit)
            assert found == expected, (
                f"With a limit of {limit}, after adding {added}, newest_first() was {found}. "
                f"It should be {expected}."
            )


def require_one_class():
    __tracebackhide__ = True
    classes = [each for each in vars(searches).values() if isinstance(each, type)]
    names = [each.__name__ for each in classes if each.__module__ == searches.__name__]
    extra = [name for name in names if name != "RecentSearches"]
    if len(extra) >= 3:
        to_do("searches.py has not been cut down yet.", "searches.py", "RecentSearches")
    assert not extra, f"searches.py still has {extra[0]}. It should have only RecentSearches."
