"""Pictures of the table, as plain data. Every front end draws these and nothing else."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from stages.s01_card.card import Card
    from stages.s07_money.money import Money

_SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}


@dataclass(frozen=True)
class CardView:
    """A card that is face up. `rank` is as printed in its corner, and `name` as spoken."""

    rank: str
    suit: str
    symbol: str
    name: str

    @property
    def code(self) -> str:
        """The card as `--cards` takes it, such as `10H`."""
        return f"{self.rank}{self.suit[0].upper()}"


@dataclass(frozen=True)
class HandView:
    """A hand. A card that is face down is None. `result` and `net` are empty until it is paid."""

    cards: tuple[CardView | None, ...] = ()
    value: str = ""
    stake: str = ""
    active: bool = False
    result: str = ""
    net: str = ""

    @property
    def codes(self) -> str:
        """The cards that are face up, as `--cards` takes them."""
        return " ".join(card.code for card in self.cards if card)


@dataclass(frozen=True)
class SeatView:
    """A seat. `insurance` is its stake during the round and its gain once known, or empty.

    `side_bets` is the same for all other side bets together, which only a plugin's move can place.
    """

    name: str
    yours: bool
    hands: tuple[HandView, ...]
    insurance: str = ""
    side_bets: str = ""


@dataclass(frozen=True)
class TableView:
    """Everything that the player can see at one moment."""

    dealer: HandView
    seats: tuple[SeatView, ...]
    chips: str
    cards_left: int
    shoe_size: int
    running_count: int = 0
    true_count: float = 0


@dataclass(frozen=True)
class HouseRules:
    """What every felt shows, what one adds where it has room, and what a choice of tables lists."""

    headlines: list[str]
    small_print: list[str]
    summary: list[str]


Kind = Literal["shuffle", "card", "hole", "reveal", "move", "settled", "end"]


@dataclass(frozen=True)
class TableFrame:
    """One thing that happened, and the table just after it.

    Attributes:
        text: The event as a sentence, in ASCII but for the suit symbols.
        seat: Whose hand it happened to; None for the dealer or the whole table.
    """

    kind: Kind
    text: str
    view: TableView
    seat: int | None = None
    hand: int = 0


def card_view(card: "Card") -> CardView:
    """Describe a card."""
    rank, suit = card.rank.value, card.suit.value
    corner = rank if rank.isdigit() else rank[0].upper()
    return CardView(corner, suit, _SYMBOLS[suit], f"{rank} of {suit}")


def signed(amount: "Money") -> str:
    """Show a gain or a loss with its sign."""
    return f"+{amount}" if amount.cents > 0 else str(amount)


def count_in_words(view: TableView) -> str:
    """Read out the Hi-Lo count, as the coach does."""
    return f"running count {view.running_count:+}, true count {view.true_count:+.1f}"


def in_words(hand: HandView) -> str:
    """Write a hand on one line, such as `A♠ 6♥ (7 or 17)`."""
    cards = " ".join(f"{card.rank}{card.symbol}" if card else "??" for card in hand.cards)
    return f"{cards} ({hand.value})"
