"""Which position follows which."""

from collections.abc import Mapping

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank

from .options import Effect, Style
from .position import Position
from .seat import is_wild


class Referee:
    """Knows one game's options, and nothing of its progress. It can judge any position."""

    def __init__(self, effects: Mapping[Rank, Effect], styles: Mapping[str, Style]) -> None:
        """Take the effect of each action rank, and the style of every player."""
        self._effects = dict(effects)
        self._styles = dict(styles)

    def after_game(self, position: Position) -> Position:
        """Return the last position, with the result in its record."""
        while not position.is_over:
            position = self.after_turn(position)
        return _after_scoring(position)

    def after_turn(self, position: Position) -> Position:
        """Return the position one turn later."""
        if position.fitting:
            choose = self._styles[position.current.name]
            position = self._after_card(position, choose(position, self._effects.keys()))
        elif position.stock:
            position = position.after_drawing(position.current)
        else:
            position = position.after_passing()
        return position.after_moving_on()

    def _after_card(self, position: Position, card: Card) -> Position:
        position = position.after_playing(card)
        if position.is_over:
            return position
        if is_wild(card):
            return position.after_calling()
        return _after_effect(position, self._effects.get(card.rank, Effect()))


def _after_effect(position: Position, effect: Effect) -> Position:
    if effect.reverses:
        position = position.after_reversing()
    for _ in range(effect.draws):
        position = position.after_drawing(position.following)
    return position.after_skipping() if effect.skips else position


def _after_scoring(position: Position) -> Position:
    if position.is_blocked:
        position = position.saying("The game is blocked")
    # Every card costs something, so a player who is out always has the lowest penalty.
    winner = min(position.seats, key=lambda seat: seat.penalty)
    penalties = [f"{seat.name} is left with {seat.penalty}" for seat in position.seats]
    return position.saying(f"{winner.name} wins", *penalties)
