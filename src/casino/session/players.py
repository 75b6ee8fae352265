"""The computer players, by name."""

from stages.s07_money.rules import Rules
from stages.s09_events.counter import HiLoCounter
from stages.s12_strategy.strategies import AlwaysStand, BasicStrategy, HiLo, MimicDealer
from stages.s12_strategy.strategy import Strategy

BOTS = (
    ("Counter", "hilo"),
    ("Basic", "basic"),
    ("Mimic", "dealer"),
    ("Stander", "stand"),
    ("Basic 2", "basic"),
    ("Mimic 2", "dealer"),
)
"""Each bot's name and strategy, in the order that `--bots` seats them."""


def make_strategy(name: str, rules: Rules, counter: HiLoCounter) -> Strategy:
    """Return the strategy that `--strategy` calls `name`."""
    if name == "hilo":
        return HiLo(BasicStrategy(rules), counter)
    return {"stand": AlwaysStand(), "dealer": MimicDealer(), "basic": BasicStrategy(rules)}[name]
