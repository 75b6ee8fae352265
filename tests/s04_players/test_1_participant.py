"""Stage 4, task 1: what the player and the dealer share."""

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand
from stages.s04_players.participant import Participant

from .helpers import Guest, assert_holds, assert_shows, holding


@pytest.mark.task(1)
@pytest.mark.parametrize("name", ["North", "South"])
def test_a_participant_sits_down_with_a_name_and_an_empty_hand(name):
    guest = Guest(name)
    assert guest.name == name, f"Given the name {name!r}, name was {guest.name!r}. Keep it as is."
    assert isinstance(guest.hand, Hand), f"At first, hand was {guest.hand!r}. It should be a Hand."
    assert_holds(guest, "Before any card was taken", "")


@pytest.mark.task(1)
@pytest.mark.parametrize("dealt", ["KS", "AS 6H 9D"])
def test_taken_cards_join_the_hand_in_order(dealt):
    assert_holds(holding(Guest("North"), dealt), f"After taking {dealt}", dealt)
    guest, card = Guest("North"), cards(dealt)[0]
    guest.take(card)
    guest.take(card)
    code = dealt.split()[0]
    assert_holds(guest, f"After take(card) twice with one {code}", f"{code} {code}")


@pytest.mark.task(1)
def test_each_participant_has_a_hand_of_their_own():
    north, south = Guest("North"), Guest("South")
    holding(north, "KS")
    assert_holds(south, "For South, after only North took KS", "")
    assert_holds(north, "For North, after taking KS", "KS")
    north.clear_hand()
    south.clear_hand()
    holding(north, "2C")
    assert_holds(south, "For South, after both called clear_hand() and only North took 2C", "")


@pytest.mark.task(1)
def test_a_cleared_hand_starts_again_from_nothing():
    guest = holding(Guest("North"), "KS 6H")
    guest.clear_hand()
    assert isinstance(guest.hand, Hand), (
        f"After clear_hand(), hand was {guest.hand!r}. It should be an empty Hand."
    )
    assert_holds(guest, "After taking KS 6H and then clear_hand()", "")
    assert_holds(holding(guest, "2C"), "After clear_hand() and then taking 2C", "2C")


@pytest.mark.task(1)
@pytest.mark.parametrize(("dealt", "shown"), [("AS 6H", "ace-spades 6-hearts"), ("", "")])
def test_a_participant_shows_every_card(dealt, shown):
    assert_shows(holding(Guest("North"), dealt), f"Holding {dealt or 'no cards'}", shown)


@pytest.mark.task(1)
def test_the_name_and_the_hand_are_read_only():
    guest = holding(Guest("North"), "KS")
    assert_holds(guest, "After taking KS", "KS")
    assert_read_only(guest, "name", "South")
    assert_read_only(guest, "hand", Hand())


@pytest.mark.task(1)
def test_only_a_subclass_that_decides_when_to_hit_can_be_made():
    name = Guest("North").name
    assert name == "North", f"A subclass was given the name 'North', but name was {name!r}."
    with refused(TypeError, 'Participant("North")'):
        Participant("North")
