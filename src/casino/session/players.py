"""The computer players, and every strategy by name: the game's own, and the plugins'."""

from collections import Counter

from casino.errors import CasinoError
from casino.session.actions import typed_form
from casino.session.plugins import Plugins
from casino.settings import STRATEGIES, Settings
from stages.s07_money.rules import Rules
from stages.s09_events.counter import HiLoCounter
from stages.s12_strategy.strategies import AlwaysStand, BasicStrategy, HiLo, MimicDealer
from stages.s12_strategy.strategy import Strategy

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


def reads_counter(name: str, plugins: Plugins) -> bool:
    """Whether a strategy may look at its counter, which must then be kept up to date."""
    return name == "hilo" or name in plugins.strategies


def bots(settings: Settings, plugins: Plugins) -> list[tuple[str, str]]:
    """Return each bot's name and strategy: those asked for or else the plugins', then the usual."""
    chosen = [strategy_named(text, plugins) for text in settings.bot_strategies]
    seen, seated = Counter(["You"]), []
    for strategy in (*(chosen or plugins.strategies), *_USUAL_BOTS)[: settings.bots]:
        name = _BOT_NAMES.get(strategy) or strategy[0].upper() + strategy[1:]
        seen[name] += 1
        seated.append((f"{name} {seen[name]}" if seen[name] > 1 else name, strategy))
    return seated
