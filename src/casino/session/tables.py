"""Stage 12's Table and its computer players, with what the plugins add to each."""

from collections import Counter
from collections.abc import Sequence

from casino.errors import CasinoError
from casino.session.actions import typed_form
from casino.session.plugin_checks import CheckedStrategy
from casino.session.plugins import Plugins
from casino.settings import STRATEGIES, Settings
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s08_shoe.round_source import RoundSource
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.publisher import Publisher
from stages.s10_round.move import Move, Phase
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat
from stages.s11_moves.catalogue import CASINO_MOVES
from stages.s12_strategy.strategies import AlwaysStand, BasicStrategy, HiLo, MimicDealer
from stages.s12_strategy.strategy import Bot, Strategy
from stages.s12_strategy.table import Table

_MOST_DECISIONS = 1_000
_USUAL_BOTS = ("hilo", "basic", "dealer", "stand", "basic", "dealer")
_BOT_NAMES = {"hilo": "Counter", "basic": "Basic", "dealer": "Mimic", "stand": "Stander"}


def strategy_named(text: str, plugins: Plugins) -> str:
    """Return a strategy's own name, given that name in any letter case."""
    names = (*STRATEGIES, *plugins.strategies)
    for name in names:
        if typed_form(name) == typed_form(text):
            return name
    raise CasinoError(
        f"--strategy: choose from {', '.join(names)}. --plugin FILE adds strategies of your own."
    )


def make_strategy(name: str, rules: Rules, counter: HiLoCounter, plugins: Plugins) -> Strategy:
    """Return a new strategy. `name` is as `strategy_named` returns it."""
    if name in plugins.strategies:
        return plugins.strategies[name](rules, counter)
    if name == "hilo":
        return HiLo(BasicStrategy(rules), counter)
    return {"stand": AlwaysStand(), "dealer": MimicDealer(), "basic": BasicStrategy(rules)}[name]


def bots(settings: Settings, plugins: Plugins) -> list[tuple[str, str]]:
    """Return each bot's name and strategy: those asked for or else the plugins', then the usual."""
    chosen = [strategy_named(text, plugins) for text in settings.bot_strategies]
    seen, seated = Counter(["You"]), []
    for strategy in (*(chosen or plugins.strategies), *_USUAL_BOTS)[: settings.bots]:
        name = _BOT_NAMES.get(strategy) or strategy[0].upper() + strategy[1:]
        seen[name] += 1
        seated.append((f"{name} {seen[name]}" if seen[name] > 1 else name, strategy))
    return seated


def left_out(settings: Settings, plugins: Plugins) -> list[str]:
    """Say which plugins add nothing, and which of their strategies nobody plays."""
    seated = {strategy for _, strategy in bots(settings, plugins)}
    sentences = [f"{name} lists no move and no strategy." for name in plugins.empty]
    if unseated := [name for name in plugins.strategies if name not in seated]:
        sentences.append(f"No computer player uses {', '.join(unseated)} in this game.")
    return sentences


def make_table(
    rules: Rules, shoe: RoundSource, unit: Money, publisher: Publisher | None, moves: Sequence[Move]
) -> "Table | ExtendedTable":
    """Return a table whose rounds have `moves` as well as the casino's."""
    table = Table(rules, shoe, unit, publisher)
    return ExtendedTable(table, rules, shoe, publisher, moves) if moves else table


class ExtendedTable:
    """A Table knows only CASINO_MOVES. This lets one seat the bots, and runs the rounds itself.

    A Table advances only a round that it made, and a student's may name its moves in any way. So
    there is no sure way to give it more, and `advance` has to repeat its loop.
    """

    def __init__(
        self,
        table: Table,
        rules: Rules,
        shoe: RoundSource,
        publisher: Publisher | None,
        moves: Sequence[Move],
    ) -> None:
        self.sit, self.bot_at = table.sit, table.bot_at
        self._table = table
        self._rules = rules
        self._shoe = shoe
        self._publisher = publisher
        self._moves = (*CASINO_MOVES, *moves)
        self._unfinished: Round | None = None

    @property
    def bots(self) -> tuple[Bot, ...]:
        return self._table.bots

    def open_round(self, visitors: Sequence[Seat] = ()) -> Round:
        seats = self._table.open_round(visitors).seats
        self._unfinished = Round(self._rules, self._shoe, seats, self._moves, self._publisher)
        return self._unfinished

    def advance(self) -> None:
        if (round_ := self._unfinished) is None:
            return
        if round_.phase is Phase.BETTING:
            round_.deal()
        decisions = 0
        while (seat := round_.active_seat) is not None:
            if (bot := self.bot_at(seat)) is None:
                return
            move, decisions = decision(bot.strategy, round_), decisions + 1
            if decisions > _MOST_DECISIONS and isinstance(bot.strategy, CheckedStrategy):
                bot.strategy.move_origin.refuse(
                    f"{bot.name} chooses {move!r} again and again, so the round cannot end. "
                    "Make the move illegal once it has been played."
                )
            round_.play(move)
        self._unfinished = None
        self._shoe.end_round()

    def play_round(self) -> Round:
        round_ = self.open_round()
        self.advance()
        return round_


def decision(strategy: Strategy, round_: Round) -> str:
    """Ask a strategy about the waiting hand. It declines every offer but insurance."""
    legal, hand = round_.legal_moves(), round_.active_hand
    if round_.phase is Phase.OFFERS:
        return "insure" if "insure" in legal and strategy.takes_insurance() else "decline"
    assert hand is not None
    return strategy.move(hand, round_.dealer_cards[0], legal)
