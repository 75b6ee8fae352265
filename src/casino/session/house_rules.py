"""The rules of a table, in words."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stages.s07_money.rules import Rules


@dataclass(frozen=True)
class HouseRules:
    """What every felt shows, what one adds where it has room, and what a choice of tables lists."""

    headlines: list[str]
    small_print: list[str]
    summary: list[str]


def house_rules(rules: "Rules") -> HouseRules:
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
