"""The table's short texts."""

from casino.table.layout import Spot
from casino.view import HandView, TableView, in_words
from stages.s07_money.rules import Rules

_GAUGE = 10


def short(amounts: str) -> str:
    """Drop the cents from whole amounts."""
    return amounts.replace(".00", "")


def outcome(hand: HandView) -> str:
    """Say how a hand was paid, such as `Win +$25`."""
    return f"{hand.result} {short(hand.net)}"


def hand_line(spot: Spot, name_width: int, width: int) -> str:
    """Put a hand on one line. Where room is short, its value is the last thing to go."""
    hand, mark = spot.hand, "►" if spot.hand.active else " "
    name = f"{mark}{spot.name:<{name_width}}"
    full = in_words(hand) if hand.cards else ""
    money = outcome(hand) if hand.result else short(hand.stake)
    brief = short(hand.net or hand.stake)
    insurance = f" ins {short(spot.insurance)}" if spot.insurance else ""
    total = hand.value.partition(",")[0]
    lines = (
        f"{name} {full} {money}{insurance}",
        f"{name} {full} {brief}{insurance}",
        f"{name} {hand.value} {money}{insurance}",
        f"{name} {hand.value} {brief}",
        f"{mark}{spot.name} {total} {brief}",
    )
    return next((line for line in lines if len(line) <= width), f"{mark}{spot.name} {total}")


def shoe_gauge(view: TableView) -> str:
    """Show how much of the shoe is left."""
    full = min(_GAUGE, round(_GAUGE * view.cards_left / view.shoe_size))
    return f"{'█' * full}{'░' * (_GAUGE - full)} {view.cards_left}/{view.shoe_size}"


def house_rules(rules: Rules) -> list[str]:
    """List what a player most needs to know, starting with the two things a felt would say."""
    odds = rules.blackjack_pays
    allowed = {
        "double": rules.doubling,
        "split": rules.max_hands > 1,
        "surrender": rules.surrender,
        "insure": rules.insurance,
    }
    return [
        f"Blackjack pays {odds.numerator} to {odds.denominator}",
        "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on every 17",
        f"{rules.decks} deck{'s' * (rules.decks > 1)}",
        ", ".join(["Hit", "stand", *(move for move, on in allowed.items() if on)]),
        *["Dealer's 21 always wins"] * rules.dealer_21_wins,
    ]
