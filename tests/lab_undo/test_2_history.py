import pytest

from coursekit.testing.checks import refused
from stages.lab_undo.undo_history import History


class Noted:
    """A command that only notes each call."""

    def __init__(self, name, calls):
        self.name = name
        self.calls = calls

    def do(self):
        self.calls.append(f"{self.name}.do")

    def undo(self):
        self.calls.append(f"{self.name}.undo")


class Failing:
    def do(self):
        raise KeyError("This command always fails.")

    def undo(self):
        pytest.fail("A command whose do() raised was later undone. It should not be kept.")


def follow(history, steps, calls):
    for step in steps.split(", "):
        if step == "undo":
            history.undo()
        elif step == "redo":
            history.redo()
        else:
            history.run(Noted(step.removeprefix("run "), calls))


def check(steps, expected):
    __tracebackhide__ = True
    history, calls = History(), []
    follow(history, steps, calls)
    found = ", ".join(calls) or "none"
    assert found == expected, f"After {steps}, the calls were {found}. They should be {expected}."
    return history


@pytest.mark.task(2)
def test_undo_takes_back_the_newest_command_first():
    check("run A", "A.do")
    check("run A, run B, undo, undo", "A.do, B.do, B.undo, A.undo")


@pytest.mark.task(2)
def test_redo_does_the_undone_commands_again_in_order():
    check("run A, undo, redo, undo", "A.do, A.undo, A.do, A.undo")
    check("run A, run B, undo, undo, redo, redo", "A.do, B.do, B.undo, A.undo, A.do, B.do")


@pytest.mark.task(2)
def test_undo_with_nothing_done_is_refused():
    history = check("run A, undo", "A.do, A.undo")
    with refused(ValueError, "After run A, undo, a second undo()"):
        history.undo()


@pytest.mark.task(2)
def test_a_new_command_leaves_nothing_to_redo():
    history = check("run A, undo, run B", "A.do, A.undo, B.do")
    with refused(ValueError, "After run A, undo, run B, redo()"):
        history.redo()


@pytest.mark.task(2)
def test_a_command_that_fails_changes_nothing():
    history, calls = History(), []
    follow(history, "run A, run B, undo", calls)
    with refused(KeyError, "run(command), where command.do() raises KeyError,"):
        history.run(Failing())
    try:
        follow(history, "redo, undo, undo", calls)
    except ValueError:
        pytest.fail("After run A, run B, undo and a command that fails, B should still be redone.")
    expected = ["B.do", "B.undo", "A.undo"]
    assert calls[3:] == expected, (
        f"After run A, run B, undo and a command that fails, the steps redo, undo, undo made the "
        f"calls {calls[3:]}. They should make {expected}."
    )
