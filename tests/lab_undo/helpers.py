"""What this lab's tests share."""

from coursekit.testing.checks import first_difference
from stages.lab_undo.seat_booking import run_desk


def check(seats, commands, expected, **options):
    """Require that the desk answers `commands` with exactly the lines `expected`."""
    __tracebackhide__ = True
    more = "".join(f", {name}={value!r}" for name, value in options.items())
    call = f"run_desk({seats}, {commands}{more})"
    found = run_desk(seats, list(commands), **options)
    assert isinstance(found, list), f"{call} returned {found!r}. It should return a list of lines."
    assert found == expected, f"In {call}, {first_difference(found, expected, 'line')}"
