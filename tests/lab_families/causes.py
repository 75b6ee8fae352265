"""Common mistakes in this lab. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.lab_families import quiz_questions, rail_fares, smart_home


@cause("an_estimate_accepts_*", at="Estimate.is_right")
def an_end_of_the_range_is_refused():
    """Your Estimate refuses an end of its range. It should accept both `low` and `high`."""
    question = quiz_questions.Estimate("How many?", 1, 3, 5)
    return question.score("4") == 1 and 0 in (question.score("3"), question.score("5"))


@cause("a_child_pays_*")
def the_mixins_are_swapped():
    """Your ChildTicket halves the fee too. The fee should be added last, and the class that is
    first in the `class` line has the last word.
    """
    return rail_fares.ChildTicket(20).price() == 200


@cause("a_child_pays_*")
def the_search_ends_at_ticket():
    """Your ChildTicket costs the same as a plain Ticket. `Ticket.price` does not call `super()`,
    so the mixins should come before it.
    """
    return rail_fares.ChildTicket(20).price() == 300


@cause("each_kind_has_*")
def night_starts_a_fan():
    """Your `night` starts a fan that was stopped. It should only slow a fan down."""
    before = smart_home.run_home(["add fan a", "report"])
    after = smart_home.run_home(["add fan a", "night", "report"])
    return "speed 0" in before[0] and "speed 1" in after[0]
