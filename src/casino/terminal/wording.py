"""The table's short texts."""

from casino.session.view import HandView, TableView, in_words
from casino.terminal.layout import HandSpot

_GAUGE = 10


def short(amounts: str) -> str:
    """Drop the cents from whole amounts."""
    return amounts.replace(".00", "")


def outcome(hand: HandView) -> str:
    """Say how a hand was paid, such as `Win +$25`."""
    return f"{hand.result} {short(hand.net)}"


def hand_line(spot: HandSpot, name_width: int, width: int) -> str:
    """Put a hand on one line. Where room is short, its value is the last thing to go."""
    hand, mark = spot.hand, "►" if spot.hand.active else " "
    name = f"{mark}{spot.name:<{name_width}}"
    full = in_words(hand) if hand.cards else ""
    money = outcome(hand) if hand.result else short(hand.stake)
    brief = short(hand.net or hand.stake)
    side_bets = short(spot.side_bets)
    total = hand.value.partition(",")[0]
    lines = (
        f"{name} {full} {money}{side_bets}",
        f"{name} {full} {brief}{side_bets}",
        f"{name} {hand.value} {money}{side_bets}",
        f"{name} {hand.value} {brief}",
        f"{mark}{spot.name} {total} {brief}",
    )
    return next((line for line in lines if len(line) <= width), f"{mark}{spot.name} {total}")


def shoe_gauge(view: TableView) -> str:
    """Show how much of the shoe is left."""
    full = min(_GAUGE, round(_GAUGE * view.cards_left / view.shoe_size))
    return f"{'█' * full}{'░' * (_GAUGE - full)} {view.cards_left}/{view.shoe_size}"
