"""The promises of a Deck, which a Shoe must keep too.

Each test runs once on each class, and earns its points only when both pass.
"""

import pytest

from coursekit.testing.checks import first_difference
from stages.s04_players.dealer import Dealer

from .helpers import NEW_DECK, assert_left, assert_same_cards, draw, new_source

on_both = pytest.mark.parametrize("kind", ["Shoe", "Deck"])


@pytest.mark.task(7)
@on_both
def test_each_card_is_dealt_once_before_any_comes_again(kind):
    source = new_source(kind)
    for dealt in (0, 52, 104):
        what = f"Cards {dealt + 1} to {dealt + 52} of a {kind}"
        assert_same_cards(draw(source, 52, after=dealt), NEW_DECK, what)


@pytest.mark.task(7)
@on_both
def test_an_empty_source_stays_empty_until_a_card_is_needed(kind):
    source = new_source(kind)
    draw(source, 52)
    answer = source.empty()
    assert answer is True, f"After 52 cards, {kind}.empty() was {answer!r}. It should be True."
    assert_left(source, 0, "After 52 cards")
    draw(source, 1, after=52)
    assert_left(source, 51, "After 53 cards")


@pytest.mark.task(7)
@on_both
def test_a_shuffle_restores_the_source_however_much_was_dealt(kind):
    source = new_source(kind)
    draw(source, 70)
    source.shuffle()
    assert_left(source, 52, "After 70 cards and shuffle()")
    assert_same_cards(draw(source, 52), NEW_DECK, f"After a {kind}'s shuffle(), the cards")


@pytest.mark.task(7)
@on_both
def test_the_dealer_of_stage_4_deals_from_either(kind):
    dealer = Dealer(new_source(kind))
    dealt = [str(dealer.deal_to(dealer)) for _ in range(60)]
    expected = draw(new_source(kind), 60)
    assert dealt == expected, (
        f"When a Dealer dealt from a {kind}, {first_difference(dealt, expected, 'card')} "
        f"That is what another {kind} with the same seed deals."
    )
