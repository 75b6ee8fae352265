"""Seats computer players, and plays round after round."""

from collections.abc import Sequence

from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s08_shoe.round_source import RoundSource
from stages.s09_events.publisher import Publisher
from stages.s10_round.move import Phase
from stages.s10_round.round import MAX_SEATS, Round
from stages.s10_round.seat import Seat
from stages.s11_moves.catalogue import CASINO_MOVES
from stages.s12_strategy.strategy import Bot


class Table:
    """Connects bots to rounds. It asks each strategy, and never looks at which kind it is.

    A table has one round at a time: the one that `open_round` returned last.

    >>> table = Table(Rules(), Shoe(Rules(), random.Random(1)), Money.dollars(10))
    >>> table.sit(Bot("Basic", BasicStrategy(Rules()), Bankroll(Money.dollars(500))))
    >>> table.play_round().phase
    <Phase.OVER: 'over'>
    """

    def __init__(
        self, rules: Rules, shoe: RoundSource, unit: Money, publisher: Publisher | None = None
    ) -> None:
        """Open a table with no bots. `unit` is a bot's smallest bet."""
        # TODO Task 4: taking seats
        raise NotImplementedError("Table.__init__")

    @property
    def bots(self) -> tuple[Bot, ...]:
        """The bots as a tuple, in the order they sat down. Read-only."""
        # TODO Task 4: taking seats
        raise NotImplementedError("Table.bots")

    def sit(self, bot: Bot) -> None:
        """Give a bot the next seat.

        Raises:
            ValueError: If seven bots are seated already.
        """
        # TODO Task 4: taking seats
        raise NotImplementedError("Table.sit")

    def standings(self) -> list[Bot]:
        """Return a new list of the bots, the richest first. Equals stay in seating order."""
        # TODO Task 4: taking seats
        raise NotImplementedError("Table.standings")

    def open_round(self, visitors: Sequence[Seat] = ()) -> Round:
        """Ask each bot for its bet, and return a Round that is not dealt yet.

        The round has this table's rules, shoe and publisher, and CASINO_MOVES. Its seats are
        the bots' and then the `visitors`, whose moves the caller will make. A bot that cannot
        afford its bet bets one unit, and one that cannot afford that misses this round.

        Raises:
            ValueError: If that leaves no seats, or more than seven.
        """
        # TODO Task 5: opening a round
        raise NotImplementedError("Table.open_round")

    def bot_at(self, seat: Seat) -> Bot | None:
        """Return the bot in this seat of the latest round, or None for a visitor's seat."""
        # TODO Task 5: opening a round
        raise NotImplementedError("Table.bot_at")

    def advance(self) -> None:
        """Continue the round until a visitor must decide, or it is over.

        Deal it if it is not dealt yet. Make each bot's decisions: in the OFFERS phase "insure"
        or "decline", by `takes_insurance()`; in the PLAYING phase, its strategy's `move`.
        When the round is over, tell the shoe to `end_round()`, just once. With no round to
        continue, do nothing.
        """
        # TODO Task 6: playing the round
        raise NotImplementedError("Table.advance")

    def play_round(self) -> Round:
        """Play one whole round among the bots alone, and return it."""
        # TODO Task 6: playing the round
        raise NotImplementedError("Table.play_round")
