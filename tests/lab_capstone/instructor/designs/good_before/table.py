"""The players and the stock, and all that a turn or an action can do to them."""

from collections.abc import Callable, Sequence

from stages.s01_card.card import Card
from stages.s02_deck.source import StackedCards

from .pile import Pile
from .player import Player
from .turn_order import TurnOrder

Announce = Callable[[str], None]
"""Takes one line of the record. `print` fits, and so does a list's `append`."""


class Table:
    """Moves cards and turns when it is told to, and announces it. It never decides when."""

    def __init__(self, order: TurnOrder, deck: Sequence[Card], announce: Announce) -> None:
        """Make a stock from a copy of the deck."""
        self._order = order
        self._stock = StackedCards(deck)
        self._announce = announce

    @property
    def players(self) -> tuple[Player, ...]:
        """Everyone, in seating order."""
        return self._order.players

    @property
    def current(self) -> Player:
        """The player who has the turn."""
        return self._order.current

    @property
    def following(self) -> Player:
        """The player who is next in the direction of play."""
        return self._order.following

    @property
    def has_stock(self) -> bool:
        """Whether there is a card to draw."""
        return len(self._stock) > 0

    def deal(self, hand_size: int) -> Pile:
        """Deal the hands, and return a pile that holds the starter.

        Raises:
            ValueError: If the hands would be empty, or the deck is too small.
        """
        if hand_size < 1:
            raise ValueError(f"Each player needs at least 1 card, not {hand_size}.")
        needed = hand_size * len(self.players) + 1
        if len(self._stock) < needed:
            raise ValueError(f"The deal needs {needed} cards. The deck has {len(self._stock)}.")
        for _ in range(hand_size):
            for player in self.players:
                player.take(self._stock.next_card())
        starter = self._stock.next_card()
        self._announce(f"The starter is {starter}")
        return Pile(starter)

    def draw(self, player: Player, count: int = 1) -> None:
        """Give the player this many cards, or as many as the stock has."""
        for _ in range(min(count, len(self._stock))):
            card = self._stock.next_card()
            player.take(card)
            self._announce(f"{player.name} draws {card}")

    def end_turn(self) -> None:
        """Give the turn to the following player."""
        self._order.advance()

    def skip(self) -> None:
        """Make the following player miss a turn."""
        self._announce(f"{self.following.name} is skipped")
        self._order.advance()

    def reverse(self) -> None:
        """Change the direction of play."""
        self._announce("The direction changes")
        self._order.reverse()
