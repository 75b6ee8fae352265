"""The rules of one table, as a value."""

from dataclasses import dataclass
from fractions import Fraction

MAX_DECKS = 8
MAX_HANDS = 4


class Rules:
    """A frozen dataclass of house rules, made with keyword arguments.

    Each field defaults to its casino value.

    | Field | Casino | Classic | Meaning |
    |---|---|---|---|
    | `decks` | 6 | 1 | Decks in the shoe: an `int` from 1 to 8 |
    | `penetration` | 0.75 | 1.0 | Share dealt before a reshuffle: `int` or `float`, 0 to 1 |
    | `blackjack_pays` | `Fraction(3, 2)` | `Fraction(1)` | A `Fraction`, 1 or more |
    | `max_hands` | 4 | 1 | Hands that splitting may reach: an `int` from 1 to 4 |
    | `dealer_hits_soft_17` | False | False | |
    | `dealer_peeks` | True | False | The dealer checks for blackjack before play |
    | `dealer_21_wins` | False | True | A dealer's 21 beats a player's 21 |
    | `doubling` | True | False | |
    | `double_after_split` | True | False | |
    | `surrender` | True | False | |
    | `insurance` | True | False | |

    - `Rules.casino()` and `Rules.classic()` are class methods that return the two presets.
    - Making Rules raises ValueError, with the field's name in the message, if one of the first
      four fields is not as the table says. The other fields are not checked.

    >>> Rules(decks=2).decks, Rules.classic().dealer_21_wins
    (2, True)
    >>> Rules() == Rules.casino()
    True
    """

    # TODO Task 6: rules as a value
    # TODO Task 7: rules that make sense
