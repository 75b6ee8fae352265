"""Shared by the tests of stage 2."""

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit

NEW_DECK = [f"{rank.value}-{suit.value}" for suit in Suit for rank in Rank]


def deal(deck, count, after=0):
    """Deal some cards and return their names, such as ["ace-clubs", "2-clubs"]."""
    return [card.show() for card in deal_cards(deck, count, after)]


def deal_cards(deck, count, after=0):
    """Deal some cards and return them. `after` is how many the deck has dealt already."""
    dealt = []
    call = f"Dealing {count} cards in a row, call" if count > 1 and not after else "Call"
    for number in range(after + 1, after + count + 1):
        try:
            card = deck.next_card()
        except IndexError as error:
            raise AssertionError(
                f"{call} {number} of next_card() raised IndexError: {error}. "
                "It should return a Card."
            ) from error
        assert isinstance(card, Card), (
            f"{call} {number} of next_card() returned {card!r}. It should return a Card."
        )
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
        f"{what} did not include {missing[0]} ({len(missing)} missing in all).{_repeat(names)} "
        "They should include every card exactly once."
    )


def _repeat(names):
    for number, name in enumerate(names, start=1):
        if (first := names.index(name) + 1) < number:
            return f" Of these, cards {first} and {number} were both {name}."
    return ""
