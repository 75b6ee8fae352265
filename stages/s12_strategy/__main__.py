"""A tournament: your four strategies, at your table, against the same dealer."""

import random
from math import sqrt
from statistics import fmean, stdev

from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s08_shoe.shoe import Shoe
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.events import Shuffled
from stages.s09_events.publisher import Publisher
from stages.s12_strategy.strategies import AlwaysStand, BasicStrategy, HiLo, MimicDealer
from stages.s12_strategy.strategy import Bot
from stages.s12_strategy.table import Table

ROUNDS = 5_000
SEED = 1
UNIT = Money.dollars(10)
OPENING = Money.dollars(50_000)


def open_table() -> Table:
    """Connect a shoe, a counter and a table, and seat one bot for each strategy."""
    rules, publisher = Rules.casino(), Publisher()
    shoe = Shoe(rules, random.Random(SEED), lambda cards: publisher.publish(Shuffled(cards)))
    counter = HiLoCounter(rules.decks)
    counter.watch(publisher)

    table = Table(rules, shoe, UNIT, publisher)
    table.sit(Bot("Always stand", AlwaysStand(), Bankroll(OPENING)))
    table.sit(Bot("Mimic the dealer", MimicDealer(), Bankroll(OPENING)))
    table.sit(Bot("Basic strategy", BasicStrategy(rules), Bankroll(OPENING)))
    table.sit(Bot("Hi-Lo", HiLo(BasicStrategy(rules), counter), Bankroll(OPENING)))
    return table


def main() -> None:
    """Play the tournament, and print the standings with a measure of their luck."""
    table = open_table()
    print(f"{ROUNDS:,} rounds, with a unit of {UNIT}. Each bot starts with {OPENING}.\n")
    nets: dict[str, list[int]] = {bot.name: [] for bot in table.bots}
    for _ in range(ROUNDS):
        for seat in table.play_round().seats:
            bot = table.bot_at(seat)
            if bot is not None:
                nets[bot.name].append(seat.net.cents)

    print(f"{'':19}{'Ends with':>12}{'A round':>10}{'Give or take':>14}")
    for place, bot in enumerate(table.standings(), start=1):
        cents = nets[bot.name]
        average = Money(round(fmean(cents)))
        # Two standard errors: the true average is this close about 19 times in 20.
        luck = Money(round(2 * stdev(cents) / sqrt(len(cents))))
        print(f"{place}  {bot.name:16}{bot.bankroll.balance!s:>12}{average!s:>10}{luck!s:>14}")


if __name__ == "__main__":
    main()
