"""The rules of a table, in words."""

from stages.s07_money.rules import Rules

_DEALER_21 = "Dealer's 21 always wins"


def headlines(rules: Rules) -> list[str]:
    """Return the two rules that every felt shows."""
    odds = rules.blackjack_pays
    return [
        f"Blackjack pays {odds.numerator} to {odds.denominator}",
        "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on every 17",
    ]


def small_print(rules: Rules) -> list[str]:
    """Return what a felt adds where it has room."""
    return ["Insurance pays 2 to 1"] * rules.insurance + [_DEALER_21] * rules.dealer_21_wins


def summary(rules: Rules) -> list[str]:
    """List what a player needs to know to choose a table."""
    allowed = {
        "double": rules.doubling,
        "split": rules.max_hands > 1,
        "surrender": rules.surrender,
        "insure": rules.insurance,
    }
    return [
        *headlines(rules),
        f"{rules.decks} deck{'s' * (rules.decks > 1)}",
        ", ".join(["Hit", "stand", *(move for move, on in allowed.items() if on)]),
        *[_DEALER_21] * rules.dealer_21_wins,
    ]
