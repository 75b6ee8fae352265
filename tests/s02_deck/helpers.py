"""Shared by the tests of stage 2."""

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit

NEW_DECK = [f"{rank.value}-{suit.value}" for suit in Suit for rank in Rank]


def deal(deck, count):
    """Deal some cards and return their names, such as ["ace-clubs", "2-clubs"]."""
    return [card.show() for card in deal_cards(deck, count)]


def deal_cards(deck, count):
    """Deal some cards and return them."""
    dealt = []
    for number in range(1, count + 1):
        try:
            card = deck.next_card()
        except IndexError as error:
            raise AssertionError(
                f"Dealing {count} cards, call {number} of next_card() raised IndexError: {error}. "
                "It should return a Card."
            ) from error
        assert isinstance(card, Card), f"next_card() returned {card!r}. It should return a Card."
        dealt.append(card)
    return dealt


def shuffled_order(deck):
    """Shuffle a deck, then deal all of it."""
    deck.shuffle()
    return deal(deck, 52)


def start(names):
    """Shorten a run of cards for a message."""
    return " ".join(names[:3]) + " ..."


def assert_whole_deck(names, what):
    """Check that 52 dealt cards hold each card once."""
    missing = [name for name in NEW_DECK if name not in names]
    assert not missing, (
        f"{what} did not include {missing[0]} ({len(missing)} missing in all). "
        "They should include every card exactly once."
    )
