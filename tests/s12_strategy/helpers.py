"""Stand-ins and shorthand for stage 12's tests."""

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s03_hand.hand import Hand
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s10_round.seat import Seat
from stages.s12_strategy.strategy import Bot, Strategy
from stages.s12_strategy.table import Table

PLAIN = "hit stand"
OPENING = "hit stand double surrender"
PAIR = "hit stand double split surrender"


def check_move(strategy, held, up, legal, expected, note=""):
    """Ask a strategy about one hand, and compare its answer with `expected`."""
    __tracebackhide__ = True
    hand, offered = Hand(cards(held)), legal.split()
    chosen = strategy.move(hand, cards(up)[0], offered)
    asked = f"With {held} against {up}{note}, offered {', '.join(legal.split())},"
    name = type(strategy).__name__
    assert chosen == expected, f"{asked} {name} chose {chosen!r}. It should choose {expected!r}."
    assert (list(hand.cards), offered) == (cards(held), legal.split()), (
        f"{asked} {name} changed the hand or the legal moves. It should only look at them."
    )


class FakeCounter:
    """A counter that a test can set, with two decks unseen."""

    cards_unseen = 104

    def __init__(self, true_count):
        self.true_count = true_count

    @property
    def running_count(self):
        return round(self.true_count * 2)


class Scripted(Strategy):
    """A strategy that you have not met: it makes these moves, then stands, and takes notes."""

    def __init__(self, moves="", units=1, insures=False):
        self.moves, self.units, self.insures = moves.split(), units, insures
        self.bets_asked, self.moves_asked = [], []

    def bet(self, unit):
        self.bets_asked.append(unit)
        return unit * self.units

    def takes_insurance(self):
        return self.insures

    def move(self, hand, up_card, legal):
        assert "stand" in legal, (
            f"A strategy was asked for a move when the choices were {legal!r}. "
            "In the OFFERS phase, the table should ask takes_insurance() instead."
        )
        self.moves_asked.append(question(hand, up_card, legal))
        return self.moves.pop(0) if self.moves else "stand"


def question(hand, up_card, legal):
    """Put the arguments of `move` into words."""
    return f"{hand.show()} against {up_card}, offered {' '.join(legal)}"


class StackedShoe(StackedCards):
    """Stacked cards that count the calls of `end_round`."""

    rounds_ended = 0

    def end_round(self):
        self.rounds_ended += 1


def bot(name="Ann", dollars=100, strategy=None):
    """Make a bot. Unless told otherwise it bets one unit and stands."""
    return Bot(name, strategy or Scripted(), Bankroll(Money.dollars(dollars)))


def guest(dollars=50):
    """Make a visitor's seat, with a bet of $5."""
    return Seat(Bankroll(Money.dollars(dollars)), Money.dollars(5))


def table_of(*bots, dealt="", rules=None, unit=10, publisher=None):
    """Seat these bots at a table that deals these cards. Return the table and its shoe."""
    shoe = StackedShoe(cards(dealt))
    table = Table(rules or Rules(), shoe, Money.dollars(unit), publisher)
    for each in bots:
        table.sit(each)
    return table, shoe


def names(bots):
    """Return the bots' names. Anything that is not a bot is left as it is."""
    if not isinstance(bots, list | tuple):
        return bots
    return [getattr(each, "name", each) for each in bots]


def listed(things):
    """Write a list as words. Anything that is not a list is shown as it is."""
    if not isinstance(things, list):
        return repr(things)
    return ", ".join(map(str, things)) or "nothing"


def opened(table, *visitors):
    """Call `open_round`, and check that a round came back."""
    __tracebackhide__ = True
    round_ = table.open_round(list(visitors)) if visitors else table.open_round()
    assert hasattr(round_, "seats"), f"open_round() returned {round_!r}. It should return a Round."
    return round_


def check_seats(table, visitors, expected, story):
    """Open a round, and compare who bets what with words like "Ann $10.00, a visitor $5.00"."""
    __tracebackhide__ = True
    try:
        round_ = table.open_round(visitors) if visitors else table.open_round()
    except ValueError as error:
        raise AssertionError(
            f"{story} open_round() raised ValueError ({error}). It should seat: {expected}."
        ) from error
    assert hasattr(round_, "seats"), f"open_round() returned {round_!r}. It should return a Round."
    found = ", ".join(
        f"{getattr(table.bot_at(seat), 'name', 'a visitor')} {seat.bet}" for seat in round_.seats
    )
    assert found == expected, (
        f"{story} Going by bot_at, the round's seats were: {found}. They should be: {expected}."
    )


def check_balance(player, dollars, story, round_=None):
    """Compare a bot's balance with a whole number of dollars, after `round_` if one is given."""
    __tracebackhide__ = True
    balance, expected = player.bankroll.balance, Money.dollars(dollars)
    assert balance == expected, (
        f"{story} {player.name} had {balance}. It should be {expected}.{hands(round_)}"
    )


def hands(round_):
    """End a message with what is on the table, a line for each seat and the dealer."""
    if not hasattr(round_, "seats"):
        return ""
    lines = ""
    for number, seat in enumerate(round_.seats):
        bets = [f"{hand.stake} on {_describe(hand.cards)}" for hand in seat.hands]
        bets += [f"{bet.stake} on {bet.name!r}" for bet in seat.side_bets]
        lines += f"\nSeat {number} has {', and '.join(bets) or 'no hand'}."
    return f"{lines}\nThe dealer shows {_describe(round_.dealer_cards)}."


def _describe(some_cards):
    hand = Hand(some_cards)
    return f"{hand.show()} (total {hand.total})" if some_cards else "no cards"
