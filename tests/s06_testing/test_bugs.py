"""One rule for each planted bug: some test of yours must fail when the bug is there."""

from functools import cache

import pytest

from coursekit.testing.checks import remark

from .hunting import bugs
from .hunting.hunt import hunt
from .hunting.replaying import replay
from .hunting.verdict import require_caught, summary

HUNTED = pytest.StashKey()


def replay_instead(case, watching):
    """Have `course explain` show your tests, and not the hunt."""
    return replay(*case.stash[HUNTED], watching) if HUNTED in case.stash else ""


@pytest.fixture(scope="module")
def findings():
    """Hunt with each of your files once, however many of its bugs are asked about."""
    return cache(hunt)


@pytest.fixture
def must_catch(findings, request):
    """Check one bug, and have the report say how your tests in its file went."""

    def check(bug):
        found = findings(bug.file)
        request.node.stash[HUNTED] = bug.file, found
        remark(request, summary(bug.file, found))
        require_caught(bug, found)
        catch = found.caught[bug]
        catch.report(request, f"{catch.test.name} in {bug.file}")

    return check


@pytest.mark.task(1)
def test_your_tests_should_catch_a_jack_worth_eleven(must_catch):
    must_catch(bugs.jack_is_eleven)


@pytest.mark.task(1)
def test_your_tests_should_catch_equality_that_ignores_the_suit(must_catch):
    must_catch(bugs.suit_is_ignored)


@pytest.mark.task(1)
def test_your_tests_should_catch_equal_cards_with_different_hashes(must_catch):
    must_catch(bugs.hash_is_identity)


@pytest.mark.task(2)
def test_your_tests_should_catch_a_deck_that_starts_afresh_early(must_catch):
    must_catch(bugs.last_card_is_lost)


@pytest.mark.task(2)
def test_your_tests_should_catch_a_shuffle_that_leaves_cards_out(must_catch):
    must_catch(bugs.dealt_cards_stay_out)


@pytest.mark.task(2)
def test_your_tests_should_catch_a_deck_that_ignores_its_generator(must_catch):
    must_catch(bugs.generator_is_ignored)


@pytest.mark.task(3)
def test_your_tests_should_catch_21_taken_for_a_bust(must_catch):
    must_catch(bugs.bust_on_21)


@pytest.mark.task(3)
def test_your_tests_should_catch_a_second_ace_that_never_drops(must_catch):
    must_catch(bugs.one_ace_drops)


@pytest.mark.task(3)
def test_your_tests_should_catch_a_hard_hand_called_soft(must_catch):
    must_catch(bugs.any_ace_is_soft)


@pytest.mark.task(3)
def test_your_tests_should_catch_any_21_called_a_blackjack(must_catch):
    must_catch(bugs.any_21_is_blackjack)


@pytest.mark.task(4)
def test_your_tests_should_catch_a_push_that_loses_the_bet(must_catch):
    must_catch(bugs.push_loses)


@pytest.mark.task(4)
def test_your_tests_should_catch_a_refusal_to_bet_everything(must_catch):
    must_catch(bugs.all_in_is_refused)


@pytest.mark.task(4)
def test_your_tests_should_catch_a_negative_bet_that_is_not_refused(must_catch):
    must_catch(bugs.negative_bet_is_ignored)


@pytest.mark.task(4)
def test_your_tests_should_catch_a_refused_bet_that_costs_money(must_catch):
    must_catch(bugs.refusal_takes_the_money)


@pytest.mark.task(5)
def test_your_tests_should_catch_a_dealer_who_stays_on_16(must_catch):
    must_catch(bugs.stays_on_16)


@pytest.mark.task(5)
def test_your_tests_should_catch_a_dealer_who_hits_soft_17(must_catch):
    must_catch(bugs.hits_soft_17)


@pytest.mark.task(5)
def test_your_tests_should_catch_a_hole_card_left_face_up(must_catch):
    must_catch(bugs.hole_card_stays_up)


@pytest.mark.task(6)
def test_your_tests_should_catch_a_win_that_is_not_paid(must_catch):
    must_catch(bugs.win_is_not_paid)


@pytest.mark.task(6)
def test_your_tests_should_catch_a_typing_slip_taken_for_a_stay(must_catch):
    must_catch(bugs.typo_is_a_stay)


@pytest.mark.task(6)
def test_your_tests_should_catch_cards_kept_from_the_last_round(must_catch):
    must_catch(bugs.cards_are_kept)
