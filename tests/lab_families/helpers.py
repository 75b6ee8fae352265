"""Checks that several tests share."""

from coursekit.testing.checks import first_difference
from stages.lab_families.smart_home import run_home


def check_score(question, about, answer, expected):
    __tracebackhide__ = True
    found = question.score(answer)
    assert found == expected, (
        f"For {about}, score({answer!r}) was {found!r}. It should be {expected}."
    )


def check_home(script, expected):
    """Run the commands of a script, which has a comma between each two."""
    __tracebackhide__ = True
    commands = script.split(", ")
    found = run_home(list(commands))
    assert isinstance(found, list), (
        f"run_home({commands}) returned {found!r}. It should return a list of lines."
    )
    assert found == expected, (
        f"From run_home({commands}),\n{first_difference(found, expected, 'line')}"
    )


def check_device(kind, name, steps, state, watts):
    """Add one device, take steps such as "up up night", and check the report."""
    __tracebackhide__ = True
    commands = [step if step == "night" else f"{step} {name}" for step in steps.split()]
    script = ", ".join([f"add {kind} {name}", *commands, "report"])
    check_home(script, [f"{name}: {state}, {watts} W", f"total: {watts} W"])
