"""A real Round with stacked cards, which remembers its story for failure messages."""

from contextlib import suppress

from coursekit.testing.checks import first_difference
from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s03_hand.hand import Hand
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s10_round.move import BASIC_MOVES, Move, Phase
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat, StakedHand


class Press(Move):
    """A move that no casino move has heard of: add $4 to a hand's stake, and carry on."""

    name = "press"

    def is_legal(self, turn):
        return turn.seat.bankroll.can_afford(Money.dollars(4))

    def apply(self, turn):
        turn.seat.bankroll.withdraw(Money.dollars(4))
        turn.hand.stake += Money.dollars(4)


class ExtraHand(Move):
    """Another stranger: give the seat a free KD 5C, whatever the limit on splitting."""

    name = "being-given-a-second-hand"

    def is_legal(self, turn):
        return True

    def apply(self, turn):
        turn.seat.hands.append(StakedHand(turn.seat.bet, cards("KD 5C")))


class Scene:
    """One seat, dealt `hand` against `dealer` (up card, hole card), with `then` to come."""

    def __init__(self, moves, hand, dealer, then="", *, bet=10, money=100, **rules):
        (first, second), (up, hole) = cards(hand), cards(dealer)
        peeks = rules.get("dealer_peeks", True)
        opening = [first, up, second, hole] if peeks else [first, second, up, hole]
        self.source = StackedCards([*opening, *cards(then)])
        self.seat = Seat(Bankroll(Money(round(money * 100))), Money.dollars(bet))
        self.rules = Rules(**rules)
        self.round = Round(self.rules, self.source, [self.seat], [*BASIC_MOVES, *moves])
        purse = str(self.seat.bankroll.balance).removesuffix(".00")
        self.story = f"With {purse}, ${bet} bet on {hand} against {dealer}"
        if then:
            self.story += f" (next cards {then})"
        for name, value in rules.items():
            self.story += f", {name}={value}"
        self._played = []
        self.round.deal()

    def __str__(self):
        if not self._played:
            return self.story
        return f"{self.story}, after {' then '.join(self._played)}"

    def play(self, names):
        """Play each of these moves, which must be on offer."""
        for name in names.split():
            self.expect_offered(name)
            self._played.append(name)
            self.round.play(name)
        return self

    def hands(self):
        return _hands(self.round)

    def expect_offered(self, name):
        legal = self.round.legal_moves()
        assert name in legal, (
            f"{self}, the legal moves were: {', '.join(legal) or 'none'}. "
            f"They should include {name}.{self.hands()}"
        )

    def expect_not_offered(self, name):
        legal = self.round.legal_moves()
        assert name not in legal, f"{self}, {name!r} was offered. It should not be.{self.hands()}"

    def expect(self, what, found, expected):
        assert found == expected, (
            f"{self}, {what} came to {found}. That should be {expected}.{self.hands()}"
        )

    def expect_each(self, item, found, expected):
        """Compare one value for each hand, and name the first hand that differs."""
        assert found == expected, f"{self}, {first_difference(found, expected, item)}{self.hands()}"

    def expect_balance(self, balance):
        self.expect("the bankroll", str(self.seat.bankroll.balance), balance)

    def expect_side_bets(self, expected):
        found = " and ".join(f"{bet.stake} on {bet.name!r}" for bet in self.seat.side_bets)
        self.expect("the side bets", found or "nothing", expected)

    def expect_stakes(self, *stakes):
        found = [str(hand.stake) for hand in self.seat.hands]
        self.expect_each("stake", found, list(stakes))

    def expect_hands(self, *hands):
        found = [hand.show() for hand in self.seat.hands]
        expected = [" ".join(str(card) for card in cards(hand)) for hand in hands]
        self.expect_each("hand", found, expected)

    def expect_over(self, balance):
        assert self.round.phase is Phase.OVER, (
            f"{self}, the round still offered {', '.join(self.round.legal_moves())}. "
            f"It should be over.{self.hands()}"
        )
        self.expect_balance(balance)


def expect_two_seats(move, dealt, plays, balances):
    """Play $10 and $20 bets, each from $100, sharing one move object."""
    seats = [Seat(Bankroll(Money.dollars(100)), Money.dollars(bet)) for bet in (10, 20)]
    round_ = Round(Rules(), StackedCards(cards(dealt)), seats, [*BASIC_MOVES, move])
    round_.deal()
    story = (
        f"Two seats with $100 each bet $10 and $20, the cards are {dealt}, and they play {plays}"
    )
    for name in plays.split():
        assert name in round_.legal_moves(), f"{story}. {name!r} was not offered, and should be."
        round_.play(name)
    found = [str(seat.bankroll.balance) for seat in seats]
    assert found == balances, (
        f"{story}. They ended with {' and '.join(found)}. "
        f"That should be {' and '.join(balances)}.{_hands(round_)}"
    )


def _hands(round_):
    """End a message with what is on the table now, a line for each seat and the dealer."""
    lines = ""
    with suppress(Exception):  # A second fault must not hide the one that is being reported.
        for number, seat in enumerate(round_.seats):
            bets = [f"{hand.stake} on {_describe(hand.cards)}" for hand in seat.hands]
            bets += [f"{bet.stake} on {bet.name!r}" for bet in seat.side_bets]
            name = f"Seat {number}" if len(round_.seats) > 1 else "The seat"
            lines += f"\n{name} has {', and '.join(bets) or 'no hand'}."
        lines += f"\nThe dealer shows {_describe(round_.dealer_cards)}."
    return lines


def _describe(some_cards):
    hand = Hand(some_cards)
    return f"{hand.show()} (total {hand.total})" if some_cards else "no cards"
