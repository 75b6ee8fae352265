"""From settings to the engine's own objects."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from casino.errors import BadOption, CasinoError
from casino.session import plugins, tables
from casino.session.view import HouseRules
from casino.settings import Settings
from stages.s01_card.card import Card
from stages.s01_card.notation import cards
from stages.s07_money.rules import Rules
from stages.s08_shoe.shoe import Shoe
from stages.s10_round.round import MAX_SEATS


def make_rules(settings: Settings) -> Rules:
    """Apply each changed rule to the preset. Rules itself decides what is possible."""
    rules = Rules.classic() if settings.rules == "classic" else Rules.casino()
    for name, value in settings.changes.items():
        try:
            rules = replace(rules, **{name: value})
        except ValueError as error:
            option, reason = name.replace("_", "-"), str(error).removeprefix(f"{name} ")
            raise BadOption(option, f"{reason}.") from error
    return rules


def house_rules(rules: Rules) -> HouseRules:
    """Put the engine's rules in words."""
    odds = rules.blackjack_pays
    headlines = [
        f"Blackjack pays {odds.numerator} to {odds.denominator}",
        "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on every 17",
    ]
    allowed = {
        "double": rules.doubling,
        "split": rules.max_hands > 1,
        "surrender": rules.surrender,
        "insure": rules.insurance,
    }
    moves = ", ".join(["Hit", "stand", *(move for move, on in allowed.items() if on)])
    decks = "1 deck" if rules.decks == 1 else f"{rules.decks} decks"
    insurance = ["Insurance pays 2 to 1"] if rules.insurance else []
    dealer_21 = ["Dealer's 21 always wins"] if rules.dealer_21_wins else []
    return HouseRules(headlines, [*insurance, *dealer_21], [*headlines, decks, moves, *dealer_21])


def check(settings: Settings) -> None:
    """Refuse settings that no table could be set up with."""
    make_rules(settings)
    try:
        cards(settings.cards)
    except ValueError as error:
        raise BadOption("cards", str(error)) from error
    if settings.bots + settings.hands > MAX_SEATS:
        raise CasinoError(
            f"--bots {settings.bots} and --hands {settings.hands} need more than the table's "
            f"{MAX_SEATS} seats. Ask for fewer."
        )
    tables.bots(settings, plugins.load(settings.plugins))


class StackedShoe:
    """Deals some chosen cards, with no shuffle while any remain, and then from a shoe."""

    def __init__(self, first: Iterable[Card], shoe: Shoe) -> None:
        self._first = deque(first)
        self._shoe = shoe

    def next_card(self) -> Card:
        return self._first.popleft() if self._first else self._shoe.next_card()

    def end_round(self) -> None:
        if not self._first:
            self._shoe.end_round()
