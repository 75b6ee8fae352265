"""One batch of simulated rounds, played by a real Table."""

import random
from collections import Counter

from casino.session import plugins
from casino.session.players import make_strategy, reads_counter
from casino.session.setup import make_rules
from casino.session.tables import make_table
from casino.settings import Settings
from casino.simulation.tally import Tally
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s08_shoe.shoe import Shoe
from stages.s09_events.announcing import announcing_shoe
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.publisher import Publisher
from stages.s12_strategy.strategy import Bot

_UNIT_DOLLARS = 10
_ENDLESS_DOLLARS = 10**7


def play_batch(settings: Settings, strategy: str, number: int, rounds: int) -> Tally:
    """Play one seat from a fresh shoe. The seed and the batch's number decide every card."""
    rules, rng = make_rules(settings), random.Random(f"{settings.seed}/{number}")
    counter = HiLoCounter(rules.decks)
    added = plugins.load(settings.plugins)
    publisher = Publisher() if reads_counter(strategy, added) else None  # Events cost time.
    if publisher is not None:
        counter.watch(publisher)
    shoe = Shoe(rules, rng) if publisher is None else announcing_shoe(rules, publisher, rng)
    table = make_table(rules, shoe, Money.dollars(_UNIT_DOLLARS), publisher, added.moves)
    bankroll = Bankroll(Money.dollars(_ENDLESS_DOLLARS))
    table.sit(Bot(strategy, make_strategy(strategy, rules, counter, added), bankroll))

    seen: Counter[tuple[int, int]] = Counter()
    after = bankroll.balance.cents
    for _ in range(rounds):
        bet = table.play_round().seats[0].bet.cents
        before, after = after, bankroll.balance.cents
        seen[bet, after - before] += 1
    parts = (Tally(n, n * b, n * g, n * b * b, n * g * g, n * b * g) for (b, g), n in seen.items())
    return sum(parts, Tally())
