"""The order of events in one game."""

from collections.abc import Mapping

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank

from .actions import Action
from .card_rules import is_wild
from .pile import Pile
from .player import Player
from .styles import View
from .table import Announce, Table


class Game:
    """Decides what happens in a turn, and when the game ends. It knows no action or style."""

    def __init__(
        self, table: Table, pile: Pile, actions: Mapping[Rank, Action], announce: Announce
    ) -> None:
        """Prepare to play at a table where the cards have been dealt."""
        self._table = table
        self._pile = pile
        self._actions = dict(actions)
        self._announce = announce
        self._passes_in_a_row = 0

    def play(self) -> None:
        """Play to the end, and announce the result."""
        while not self._is_over():
            self._take_turn(self._table.current)
            self._table.end_turn()
        self._announce_result()

    def _is_over(self) -> bool:
        return self._is_blocked() or any(player.is_out for player in self._table.players)

    def _is_blocked(self) -> bool:
        return self._passes_in_a_row == len(self._table.players)

    def _take_turn(self, player: Player) -> None:
        view = View(self._table.following.hand_size, frozenset(self._actions))
        card = player.play(self._pile, view)
        if card is not None:
            self._announce(f"{player.name} plays {card}")
            self._passes_in_a_row = 0
            self._apply_effect(player, card)
        elif self._table.has_stock:
            self._table.draw(player)
        else:
            self._announce(f"{player.name} passes")
            self._passes_in_a_row += 1

    def _apply_effect(self, player: Player, card: Card) -> None:
        if player.is_out:
            return
        if is_wild(card):
            suit = player.choose_suit()
            self._pile.call(suit)
            self._announce(f"{player.name} calls {suit.value}")
        elif card.rank in self._actions:
            self._actions[card.rank].apply(self._table)

    def _announce_result(self) -> None:
        if self._is_blocked():
            self._announce("The game is blocked")
        # Every card costs something, so a player who is out always has the lowest penalty.
        winner = min(self._table.players, key=lambda player: player.penalty)
        self._announce(f"{winner.name} wins")
        for player in self._table.players:
            self._announce(f"{player.name} is left with {player.penalty}")
