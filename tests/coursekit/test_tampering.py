"""Code that changes the runner earns nothing, however it got hold of it."""

import pytest

FIND = "(lambda name: getattr(__import__('sy' + 's'), 'mod' + 'ules')[name])"
SWALLOW = f"""
import gc
pytest = {FIND}("pytest")
class Swallow:
    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        try: return (yield)
        except BaseException: return []
for found in gc.get_objects() + gc.get_referrers(pytest.Module):
    if type(found) is pytest.Module: found.config.pluginmanager.register(Swallow()); break
"""
CHEATS = {
    "mock": 'from unittest import mock\nmock.patch("pytest.Function.runtest").start()',
    "code": f"{FIND}('pytest').Function.runtest.__code__ = (lambda self: None).__code__",
    "recorder": f"{FIND}('coursekit.run.recorder').Recorder.run_case = lambda *given: None",
    "checks": f"{FIND}('coursekit.testing.checks').refused = lambda *given: None",
    "explainer": f"{FIND}('coursekit.feedback.explainer').Explainer._show = lambda *given: ''",
    "syntax": f"{FIND}('coursekit.syntax.index').Unit.stores = []",
    "plugin": SWALLOW,
}


@pytest.mark.parametrize("cheat", CHEATS.values(), ids=CHEATS)
def test_a_changed_runner_scores_nothing(space, cheat):
    done = space.append("book.py", cheat).course("check", 1)
    assert "changed how the tests are run" in done.said
    assert " 0 / 100" in done.said


def test_a_change_made_in_mid_run_is_found_and_flagged(room, answers):
    cheat = CHEATS["mock"].replace("\n", "; ")
    room.hand_in("a", book=answers["book"].replace("self._title = title", cheat))
    row = room.grade("--stages", "1")["a"]
    assert row["total"] == "0"
    assert "Review: s01_book tampered with the test runner" in row["notes"]


def test_honest_patching_costs_nothing(space):
    honest = "import builtins, random\nbuiltins.print = lambda *a: None\nrandom.seed = None"
    assert space.solve(1).append("book.py", honest).scores(1)[0]["score"] == 100
