"""The check that an illegal request raises and changes nothing."""

from coursekit.testing.checks import refused
from stages.s10_round.round import IllegalMove


def assert_illegal(table, method, *arguments):
    """Call this method of the table's round, which must refuse."""
    call = f"{method}({', '.join(map(repr, arguments))})"
    before = table.snapshot()
    with refused(IllegalMove, f"{table.story}, {call}"):
        getattr(table.round, method)(*arguments)
    table.assert_unchanged(before, call)
    table.steps.append(f"a refused {call}")
