"""One batch of simulated rounds, played by a real Table."""

import random

from casino.session import plugins
from casino.session.setup import make_rules
from casino.session.tables import make_strategy, make_table
from casino.session.watchdog import watching
from casino.settings import Settings
from casino.simulation.tally import Tally
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s08_shoe.shoe import Shoe
from stages.s09_events.announcing import announcing_shoe
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.publisher import Publisher
from stages.s12_strategy.strategy import Bot

UNIT_DOLLARS = 10
_ENDLESS_DOLLARS = 10**13


def play_batch(
    settings: Settings, strategy: str, number: int, rounds: int, step: int
) -> list[Tally]:
    """Play one seat from a fresh shoe, and return a tally for every `step` rounds.

    The seed and the batch's number decide every card.
    """
    rules, rng = make_rules(settings), random.Random(f"{settings.seed}/{number}")
    counter = HiLoCounter(rules.decks)
    added = plugins.load(settings.plugins)
    random.seed(f"{settings.seed}/{number}/choices")  # For a strategy that calls `random.choice`.
    may_count = strategy == "hilo" or strategy in added.strategies
    publisher = Publisher() if may_count else None  # Events cost time.
    if publisher is not None:
        counter.watch(publisher)
    shoe = Shoe(rules, rng) if publisher is None else announcing_shoe(rules, publisher, rng)
    table = make_table(rules, shoe, Money.dollars(UNIT_DOLLARS), publisher, added.moves)
    bankroll = Bankroll(Money.dollars(_ENDLESS_DOLLARS))

    steps, played, after = [], 0, bankroll.balance.cents
    with watching(lambda: played):
        table.sit(Bot(strategy, make_strategy(strategy, rules, counter, added), bankroll))
        for start in range(0, rounds, step):
            seen: dict[tuple[int, int], int] = {}
            for _ in range(min(step, rounds - start)):
                bet = table.play_round().seats[0].bet.cents
                before, after = after, bankroll.balance.cents
                outcome = bet, after - before
                seen[outcome] = seen.get(outcome, 0) + 1
                played += 1
            steps.append(Tally.of(seen))
    return steps
