"""One player, and the cards in that player's hand."""

from collections.abc import Mapping, Sequence

from ..s01_card.card import Card
from ..s01_card.ranks import Suit
from .card_rules import penalty_of
from .pile import Piles
from .styles import Style, View, style_named


class Player:
    """Holds cards in the order of their arrival, and never lends out the list."""

    def __init__(self, name: str, style: Style) -> None:
        """Sit down with no cards."""
        self._name = name
        self._style = style
        self._cards: list[Card] = []

    @property
    def name(self) -> str:
        """What the record calls this player."""
        return self._name

    @property
    def hand_size(self) -> int:
        """How many cards the player holds."""
        return len(self._cards)

    @property
    def is_out(self) -> bool:
        """Whether the player has no cards."""
        return not self._cards

    @property
    def penalty(self) -> int:
        """What the cards in the hand would cost if the game ended now."""
        return sum(penalty_of(card) for card in self._cards)

    def take(self, card: Card) -> None:
        """Add a card to the end of the hand."""
        self._cards.append(card)

    def play(self, pile: Piles, view: View) -> Card | None:
        """Move a card from the hand to the pile, and return it. Return None if no card fits."""
        fitting = [card for card in self._cards if pile.accepts(card)]
        if not fitting:
            return None
        card = self._style.choose(fitting, view)
        self._cards.remove(card)
        pile.add(card)
        return card

    def choose_suit(self) -> Suit:
        """Return the suit with the most cards in the hand. Of equals, `max` keeps the first."""
        held = [card.suit for card in self._cards]
        return max(Suit, key=held.count)


def players_named(names: Sequence[str], styles: Mapping[str, str]) -> list[Player]:
    """Make a player for each name. Raise ValueError if a name or a style is wrong."""
    if len(set(names)) < len(names):
        raise ValueError("Two players have the same name. Give each a different one.")
    for name in styles:
        if name not in names:
            raise ValueError(f"{name!r} has a style, but is not one of the players.")
    return [Player(name, style_named(styles.get(name, "eager"))) for name in names]
