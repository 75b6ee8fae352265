"""A real Round with stacked cards, which remembers its story for failure messages."""

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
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

    def expect_offered(self, name):
        legal = self.round.legal_moves()
        assert name in legal, f"{self}, the legal moves were {legal}. They should include {name!r}."

    def expect_not_offered(self, name):
        legal = self.round.legal_moves()
        assert name not in legal, f"{self}, {name!r} was offered. It should not be."

    def expect(self, what, found, expected, note=""):
        assert found == expected, (
            f"{self}, {what} came to {found}. That should be {expected}.{note}"
        )

    def expect_balance(self, balance):
        hands = self.seat.hands
        held = ", and ".join(f"{hand.stake} on {hand.show()}" for hand in hands)
        is_as_dealt = [len(hand) for hand in hands] == [2]
        note = "" if is_as_dealt else f" The seat has {held}."
        self.expect("the bankroll", str(self.seat.bankroll.balance), balance, note)

    def expect_side_bets(self, expected):
        found = " and ".join(f"{bet.stake} on {bet.name!r}" for bet in self.seat.side_bets)
        self.expect("the side bets", found or "nothing", expected)

    def expect_stakes(self, *stakes):
        self.expect("the stakes", [str(hand.stake) for hand in self.seat.hands], list(stakes))

    def expect_hands(self, *hands):
        found = [hand.show() for hand in self.seat.hands]
        expected = [" ".join(str(card) for card in cards(hand)) for hand in hands]
        assert found == expected, f"{self}, the hands were {found}. They should be {expected}."

    def expect_over(self, balance):
        assert self.round.phase is Phase.OVER, (
            f"{self}, the round still offered {self.round.legal_moves()}. It should be over."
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
    assert found == balances, f"{story}. They ended with {found}. That should be {balances}."
