"""Moves that no casino offers. A Round that can run these can run moves it has never met.

They change the seat's attributes directly, because a Round must work with such moves too.
In your own moves, call the seat's methods.
"""

from stages.s07_money.money import Money
from stages.s09_events.events import Result
from stages.s10_round.move import Move, Phase
from stages.s10_round.seat import SideBet, StakedHand


class Tip(Move):
    """Give a dollar away, if there is one. The turn goes on."""

    name = "tip"

    def is_legal(self, turn):
        return turn.seat.bankroll.can_afford(Money(100))

    def apply(self, turn):
        turn.seat.bankroll.withdraw(Money(100))


class Boost(Move):
    """With two cards, add $3 to the stake, take one card and stand."""

    name = "boost"

    def is_legal(self, turn):
        return len(turn.hand) == 2

    def apply(self, turn):
        turn.seat.bankroll.withdraw(Money(300))
        turn.hand.stake += Money(300)
        turn.draw()
        turn.hand.stand()


class Fold(Move):
    """Give up the hand, and get $2 back."""

    name = "fold"

    def is_legal(self, turn):
        return True

    def apply(self, turn):
        turn.hand.decide(Result.SURRENDER, Money(200))


class Leave(Fold):
    """Fold as an offer, before the dealer peeks."""

    name = "leave"
    phase = Phase.OFFERS


class Wager(Move):
    """An offer under a ten or an ace: bet $4 that the dealer ends on 21, to get $20 back."""

    name = "wager"
    phase = Phase.OFFERS

    def is_legal(self, turn):
        return turn.up_card.value in (1, 10) and turn.seat.bankroll.can_afford(Money(400))

    def apply(self, turn):
        turn.seat.bankroll.withdraw(Money(400))
        turn.seat.side_bets.append(SideBet("wager", Money(400), twenty_for_21))


class Scatter(Move):
    """Replace the hand with a new one-card hand for each card, all with the same stake."""

    name = "scatter"

    def is_legal(self, turn):
        return True

    def apply(self, turn):
        turn.seat.bankroll.withdraw(turn.hand.stake * (len(turn.hand) - 1))
        hands = []
        for hand in turn.seat.hands:
            if hand is turn.hand:
                hands += [self.start(hand.stake, card) for card in hand.cards]
            else:
                hands.append(hand)
        self.replace(turn.seat, hands)

    def start(self, stake, card):
        return StakedHand(stake, [card], from_split=True)

    def replace(self, seat, hands):
        seat.hands = hands


class Spread(Scatter):
    """Scatter, but by changing the seat's list instead of giving it a new one."""

    name = "spread"

    def replace(self, seat, hands):
        seat.hands[:] = hands


class Freeze(Spread):
    """Spread, but each new hand has stood already."""

    name = "freeze"

    def start(self, stake, card):
        hand = super().start(stake, card)
        hand.stand()
        return hand


class Restart(Move):
    """Keep the first card only, in a new hand that is not from a split."""

    name = "restart"

    def is_legal(self, turn):
        return True

    def apply(self, turn):
        turn.seat.hands = [StakedHand(turn.hand.stake, turn.hand.cards[:1])]


def twenty_for_21(dealer):
    return Money(2000 if dealer.total == 21 else 0)
