"""Common mistakes in this lab. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.lab_values import rollback, travel_agent


def after_an_error(change):
    counts = {"a": 1}
    try:
        with rollback.Rollback(counts):
            counts.update(change)
            raise KeyError
    except KeyError:
        pass
    return counts


@cause("a_block_that_fails_*", at="Rollback.__exit__")
def a_new_key_stays():
    """Your Rollback puts old values back, but keeps a key that the block added. It should
    remove that too.
    """
    return after_an_error({"a": 2, "b": 3}) == {"a": 1, "b": 3}


@cause("a_block_that_fails_*")
def the_callers_dictionary_is_not_restored():
    """Your Rollback leaves the caller's dictionary as the block left it. It should keep a copy,
    and then change that same dictionary back: assigning to an attribute only moves a name.
    """
    return after_an_error({"a": 2}) == {"a": 2}


@cause("a_price_is_in_*")
def the_price_is_in_cents():
    """Your agency gives the Harbour Hotel's price in cents. It should be in dollars."""
    return travel_agent.run_agency(["price harbour 1-2"]) == ["$10500"]


@cause("a_price_is_in_*")
def the_day_of_leaving_is_a_night():
    """Your agency charges for the night after the guest leaves. The stay 1-2 should be 1 night."""
    return travel_agent.run_agency(["price mill 1-2"]) == ["$120"]
