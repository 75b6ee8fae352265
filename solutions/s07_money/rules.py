"""The rules of one table, as a value."""

from dataclasses import dataclass
from fractions import Fraction

MAX_DECKS = 8
MAX_HANDS = 4


@dataclass(frozen=True, kw_only=True)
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

    decks: int = 6
    penetration: float = 0.75
    blackjack_pays: Fraction = Fraction(3, 2)
    max_hands: int = MAX_HANDS
    dealer_hits_soft_17: bool = False
    dealer_peeks: bool = True
    dealer_21_wins: bool = False
    doubling: bool = True
    double_after_split: bool = True
    surrender: bool = True
    insurance: bool = True

    def __post_init__(self) -> None:
        """Refuse rules that no table could follow."""
        if not isinstance(self.decks, int) or not 1 <= self.decks <= MAX_DECKS:
            raise ValueError(f"decks must be a whole number from 1 to {MAX_DECKS}")
        if not isinstance(self.penetration, int | float) or not 0 <= self.penetration <= 1:
            raise ValueError("penetration must be from 0 to 1")
        if not isinstance(self.blackjack_pays, Fraction) or self.blackjack_pays < 1:
            raise ValueError("blackjack_pays must be a fraction of 1 or more")
        if not isinstance(self.max_hands, int) or not 1 <= self.max_hands <= MAX_HANDS:
            raise ValueError(f"max_hands must be a whole number from 1 to {MAX_HANDS}")

    @classmethod
    def casino(cls) -> "Rules":
        """Return the rules of a six-deck casino table."""
        return cls()

    @classmethod
    def classic(cls) -> "Rules":
        """Return the rules of stage 5's game."""
        return cls(
            decks=1,
            penetration=1.0,
            blackjack_pays=Fraction(1),
            max_hands=1,
            dealer_peeks=False,
            dealer_21_wins=True,
            doubling=False,
            double_after_split=False,
            surrender=False,
            insurance=False,
        )
