"""Seats computer players, and plays round after round."""

from collections.abc import Sequence

from ..s07_money.money import Money
from ..s07_money.rules import Rules
from ..s08_shoe.round_source import RoundSource
from ..s09_events.publisher import Publisher
from ..s10_round.move import Phase
from ..s10_round.round import MAX_SEATS, Round
from ..s10_round.seat import Seat
from ..s11_moves.catalogue import CASINO_MOVES
from .strategy import Bot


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
        self._rules = rules
        self._shoe = shoe
        self._unit = unit
        self._publisher = publisher
        self._bots: list[Bot] = []
        self._bot_at: dict[Seat, Bot] = {}
        self._unfinished: Round | None = None

    @property
    def bots(self) -> tuple[Bot, ...]:
        """The bots as a tuple, in the order they sat down. Read-only."""
        return tuple(self._bots)

    def sit(self, bot: Bot) -> None:
        """Give a bot the next seat.

        Raises:
            ValueError: If seven bots are seated already.
        """
        if len(self._bots) == MAX_SEATS:
            raise ValueError(f"The table is full: it has {MAX_SEATS} seats.")
        self._bots.append(bot)

    def standings(self) -> list[Bot]:
        """Return a new list of the bots, the richest first. Equals stay in seating order."""
        return sorted(self._bots, key=lambda bot: bot.bankroll.balance, reverse=True)

    def open_round(self, visitors: Sequence[Seat] = ()) -> Round:
        """Ask each bot for its bet, and return a Round that is not dealt yet.

        The round has this table's rules, shoe and publisher, and CASINO_MOVES. Its seats are
        the bots' and then the `visitors`, whose moves the caller will make. A bot that cannot
        afford its bet bets one unit, and one that cannot afford that misses this round.

        Raises:
            ValueError: If that leaves no seats, or more than seven.
        """
        bot_at = {}
        for bot in self._bots:
            for bet in (bot.strategy.bet(self._unit), self._unit):
                if bot.bankroll.can_afford(bet):
                    bot_at[Seat(bot.bankroll, bet)] = bot
                    break
        round_ = Round(self._rules, self._shoe, [*bot_at, *visitors], CASINO_MOVES, self._publisher)
        self._bot_at = bot_at
        self._unfinished = round_
        return round_

    def bot_at(self, seat: Seat) -> Bot | None:
        """Return the bot in this seat of the latest round, or None for a visitor's seat."""
        return self._bot_at.get(seat)

    def advance(self) -> None:
        """Continue the round until a visitor must decide, or it is over.

        Deal it if it is not dealt yet. Make each bot's decisions: in the OFFERS phase "insure"
        or "decline", by `takes_insurance()`; in the PLAYING phase, its strategy's `move`.
        When the round is over, tell the shoe to `end_round()`, just once. With no round to
        continue, do nothing.
        """
        round_ = self._unfinished
        if round_ is None:
            return
        if round_.phase is Phase.BETTING:
            round_.deal()
        while (seat := round_.active_seat) is not None:
            if seat not in self._bot_at:
                return
            round_.play(_decision(self._bot_at[seat], round_))
        self._unfinished = None
        self._shoe.end_round()

    def play_round(self) -> Round:
        """Play one whole round among the bots alone, and return it."""
        round_ = self.open_round()
        self.advance()
        return round_


def _decision(bot: Bot, round_: Round) -> str:
    if round_.phase is Phase.OFFERS:
        return "insure" if bot.strategy.takes_insurance() else "decline"
    hand = round_.active_hand
    assert hand is not None, "a round that waits for a seat has a hand in play"
    return bot.strategy.move(hand, round_.dealer_cards[0], round_.legal_moves())
