"""From what people type to values, and from values to words. This file is given."""

import re

from stages.s03_hand.hand import BEST_TOTAL, Hand

_DOLLARS = re.compile(r"\$? ?(?P<whole>[0-9]+|[0-9]{1,3}(,[0-9]{3})+)(\.00?)?")
_LONGEST_AMOUNT = 20


def parse_bet(text: str) -> int:
    """Read a whole number of dollars, as people write it.

    >>> parse_bet(" 25 "), parse_bet("$25"), parse_bet("25.00"), parse_bet("1,000")
    (25, 25, 25, 1000)

    Raises:
        ValueError: For anything else, with a message to show to the player.
    """
    text = text.strip()
    if len(text) > _LONGEST_AMOUNT:
        raise ValueError("That is too long to be an amount. Type whole dollars, such as 25.")
    match = _DOLLARS.fullmatch(text)
    if match is None:
        raise ValueError("Type a whole number of dollars, such as 25.")
    return int(match["whole"].replace(",", ""))


def parse_hit(text: str) -> bool:
    """Read a move in any letter case: true for `h` or `hit`, false for `s`, `stay` or `stand`.

    >>> parse_hit("Hit"), parse_hit(" s ")
    (True, False)

    Raises:
        ValueError: For anything else, with a message to show to the player.
    """
    word = text.strip().lower()
    if word in ("h", "hit"):
        return True
    if word in ("s", "stay", "stand"):
        return False
    raise ValueError("Type h to hit or s to stay.")


def describe_total(hand: Hand) -> str:
    """Put a hand's value in words. A soft hand below 21 shows both of its counts.

    >>> describe_total(Hand(cards("AS 6H"))), describe_total(Hand(cards("KS 6H")))
    ('7 or 17', '16')
    """
    if hand.is_soft and hand.total < BEST_TOTAL:
        return f"{hand.total - 10} or {hand.total}"
    return str(hand.total)
