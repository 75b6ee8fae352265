"""A short way to write cards in tests and examples. This file is given."""

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit

_RANKS = dict(zip("A 2 3 4 5 6 7 8 9 10 J Q K".split(), Rank, strict=True))
_SUITS = dict(zip("CDHS", Suit, strict=True))


def cards(text: str) -> list[Card]:
    """Build cards from codes: A, 2 to 10, J, Q or K, followed by C, D, H or S.

    Spaces or commas separate the codes, and letter case does not matter.

    >>> cards("AS 10H")
    [Card(Rank.ACE, Suit.SPADES), Card(Rank.TEN, Suit.HEARTS)]

    Raises:
        ValueError: If a code is not a card.
    """
    return [_card(code) for code in text.replace(",", " ").split()]


def _card(code: str) -> Card:
    rank, suit = code[:-1].upper(), code[-1].upper()
    if rank not in _RANKS or suit not in _SUITS:
        raise ValueError(f"{code[:20]!r} is not a card. Write a rank and a suit, as in AS or 10H.")
    return Card(_RANKS[rank], _SUITS[suit])
