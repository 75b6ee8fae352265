"""Paid moves share a parent, and insurance is paid by an object instead of a closure."""

from stages.s07_money.money import Money
from stages.s09_events.events import Result
from stages.s10_round.move import Move, Phase
from stages.s10_round.seat import SideBet, StakedHand


def _half(amount):
    return Money(amount.cents // 2)


class _Paid(Move):
    def _price(self, turn):
        return turn.hand.stake

    def is_legal(self, turn):
        if len(turn.hand.cards) != 2 or turn.seat.bankroll.balance < self._price(turn):
            return False
        return self._allowed(turn)

    def apply(self, turn):
        self._buy(turn, self._price(turn))


class Double(_Paid):
    name = "double"

    def _allowed(self, turn):
        if turn.hand.from_split and not turn.rules.double_after_split:
            return False
        return turn.rules.doubling

    def _buy(self, turn, price):
        turn.hand.stand()
        turn.seat.raise_stake(turn.hand, price)
        turn.draw()


class Split(_Paid):
    name = "split"

    def _allowed(self, turn):
        values = {card.value for card in turn.hand.cards}
        return len(values) == 1 and len(turn.seat.hands) + 1 <= turn.rules.max_hands

    def _buy(self, turn, price):
        hands = []
        for card in turn.hand.cards:
            hands.append(StakedHand(price, (card,), from_split=True))
            if card.value == 1:
                hands[-1].stand()
        turn.seat.replace_hand(turn.hand, hands)


class Surrender(Move):
    def __init__(self):
        self.name = "surrender"

    def is_legal(self, turn):
        if turn.hand.from_split or len(turn.hand) > 2:
            return False
        return turn.rules.surrender

    def apply(self, turn):
        turn.hand.decide(returned=_half(turn.hand.stake), result=Result.SURRENDER)


class _Policy:
    def __init__(self, premium):
        self._premium = premium

    def claim(self, dealer):
        return self._premium * (3 if dealer.is_blackjack else 0)


class Insure(_Paid):
    name = "insure"
    phase = Phase.OFFERS

    def _price(self, turn):
        return _half(turn.seat.bet)

    def _allowed(self, turn):
        return turn.up_card.value == 1 and turn.rules.insurance

    def _buy(self, turn, price):
        turn.seat.place_side_bet(SideBet("insurance", price, _Policy(price).claim))
