"""The checks that these tests make."""


def check(what, found, expected):
    """Require a result. `what` says how the test got it."""
    __tracebackhide__ = True
    said = f"{what} was {found!r}. It should be {expected!r}"
    assert found == expected, f"{said}."
    assert isinstance(found, type(expected)), f"{said}, of type {type(expected).__name__}."


def check_answers(run, commands, *last_answers):
    """Run the commands, which have commas between them. The answers must end with these."""
    __tracebackhide__ = True
    lines = commands.split(", ")
    answers = run(list(lines))
    call = f"run_print_room({lines})"
    wrong_shape = f"{call} returned {answers!r}. It should return a list, with one answer for each."
    assert isinstance(answers, list), wrong_shape
    assert len(answers) == len(lines), wrong_shape
    for index, expected in enumerate(last_answers, start=len(lines) - len(last_answers)):
        check(f"In {call}, answer {index + 1}, to {lines[index]!r},", answers[index], expected)
