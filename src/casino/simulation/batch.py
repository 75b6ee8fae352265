"""One batch of simulated rounds, played by a real Table.

The seed and the batch's number decide every card.
"""

import json
import random

from casino.errors import Crash
from casino.session import plugins
from casino.session.plugin_checks import MakeStrategy
from casino.session.setup import make_rules
from casino.session.tables import make_strategy, make_table
from casino.session.watchdog import watching
from casino.settings import PluginFile
from casino.simulation.decisions import Recorded, Replayed
from casino.simulation.tally import RoundBatch, Tally
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s08_shoe.shoe import Shoe
from stages.s09_events.announcing import announcing_shoe
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.publisher import Publisher
from stages.s12_strategy.strategy import Bot

UNIT_DOLLARS = 10
_ENDLESS_DOLLARS = 10**13


def play_batch(batch: RoundBatch) -> list[Tally]:
    """Play one seat from a fresh shoe, and return a tally for every `step` rounds."""
    if batch.decisions is not None:
        return _replay(batch, Replayed(batch.decisions))
    name, added = batch.strategy, plugins.load(batch.settings.plugins)
    return _play(
        batch,
        lambda rules, counter: make_strategy(name, rules, counter, added),
        may_count=name == "hilo" or name in added.strategies,
    )


def record_batch(batch: RoundBatch, entry: PluginFile) -> str:
    """Play with a strategy of this file, but none of its moves. Return the `decisions`."""
    make = plugins.load((entry,)).strategies[batch.strategy]
    decisions: list[int | bool | str] = []
    _play(batch, lambda rules, counter: Recorded(make(rules, counter), decisions), may_count=True)
    return json.dumps(decisions, separators=(",", ":"))


def _replay(batch: RoundBatch, strategy: Replayed) -> list[Tally]:
    try:
        steps = _play(batch, lambda rules, counter: strategy, may_count=False)
    except ValueError as error:  # It has lost all of its money, for one.
        raise Crash(f"the table refused its decisions: {error}") from error
    strategy.finish()
    return steps


def _play(batch: RoundBatch, make: MakeStrategy, *, may_count: bool) -> list[Tally]:
    settings, seed = batch.settings, f"{batch.settings.seed}/{batch.number}"
    rules, rng = make_rules(settings), random.Random(seed)
    counter = HiLoCounter(rules.decks)
    moves = plugins.load(settings.plugins).moves
    random.seed(f"{seed}/choices")  # For a strategy that calls `random.choice`.
    publisher = Publisher() if may_count else None  # Events cost time.
    if publisher is not None:
        counter.watch(publisher)
    shoe = Shoe(rules, rng) if publisher is None else announcing_shoe(rules, publisher, rng)
    table = make_table(rules, shoe, Money.dollars(UNIT_DOLLARS), publisher, moves)
    bankroll = Bankroll(Money.dollars(_ENDLESS_DOLLARS))

    steps, played, after = [], 0, bankroll.balance.cents
    with watching(lambda: played):
        table.sit(Bot(batch.strategy, make(rules, counter), bankroll))
        for start in range(0, batch.rounds, batch.step):
            seen: dict[tuple[int, int], int] = {}
            for _ in range(min(batch.step, batch.rounds - start)):
                bet = table.play_round().seats[0].bet.cents
                before, after = after, bankroll.balance.cents
                outcome = bet, after - before
                seen[outcome] = seen.get(outcome, 0) + 1
                played += 1
            steps.append(Tally.of(seen))
    return steps
