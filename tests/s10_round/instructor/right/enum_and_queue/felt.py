"""A felt that checks the bets before taking any, and lists the face-up cards."""

from stages.s07_money.bankroll import InsufficientFunds
from stages.s07_money.money import Money
from stages.s09_events import events
from stages.s09_events.publisher import Publisher
from stages.s10_round.house_dealer import HouseDealer
from stages.s10_round.settlement import judge, payout


class Felt:
    def __init__(self, rules, source, seats, publisher=None):
        self._house_rules = rules
        self._places = list(seats)
        self._croupier = HouseDealer(source, rules)
        self._draw = source.next_card
        self._tell = (publisher or Publisher()).publish
        self._face_up = []

    @property
    def rules(self):
        return self._house_rules

    @property
    def seats(self):
        return tuple(self._places)

    @property
    def dealer_cards(self):
        return tuple(self._face_up)

    def take_bets(self):
        owed = {}
        for seat in self.seats:
            owed[seat.bankroll] = owed.get(seat.bankroll, Money(0)) + seat.bet
        if not all(purse.can_afford(amount) for purse, amount in owed.items()):
            raise InsufficientFunds("Somebody is short.")
        for seat in self.seats:
            seat.place_bet()

    def deal_to(self, seat, hand):
        hand.add_card(self._draw())
        self._tell(events.CardDealt(hand.cards[-1], *self._where(seat, hand)))

    def deal_opening(self):
        if self.rules.dealer_peeks:
            order = [*self.seats, None, *self.seats]
        else:
            order = [seat for seat in self.seats for _ in range(2)]
        for seat in order:
            if seat is None:
                self._show_a_card()
            else:
                self.deal_to(seat, seat.hands[0])
        if not self._face_up:
            if all(seat.hands[0].is_natural for seat in self.seats):
                return
            self._show_a_card()
        self._croupier.take(self._draw())
        self._tell(events.HoleCardDealt())

    def peek(self):
        return self._croupier.hand.is_blackjack if self.rules.dealer_peeks else False

    def play_dealer(self):
        if self._face_up:
            self._face_up = list(self._croupier.hand.cards)
            self._tell(events.HoleCardRevealed(self._face_up[-1]))
            hands = [hand for seat in self.seats for hand in seat.hands]
            done = all(hand.result or hand.is_bust or hand.is_natural for hand in hands)
            while not done and self._croupier.can_hit():
                self._show_a_card()

    def settle(self):
        for number, seat in enumerate(self.seats):
            seat.settle_side_bets(self._croupier.hand)
            for place, hand in enumerate(seat.hands):
                if not hand.result:
                    result = judge(hand, self._croupier.hand, self.rules)
                    hand.decide(result, payout(result, hand.stake, self.rules))
                seat.collect(hand)
                gain = hand.returned - hand.stake
                self._tell(events.HandSettled(hand.result, gain, number, place))
        self._tell(events.RoundEnded())

    def announce_move(self, name, seat, hand):
        self._tell(events.MoveMade(name, *self._where(seat, hand)))

    def _where(self, seat, hand):
        return self._places.index(seat), seat.hands.index(hand)

    def _show_a_card(self):
        self._face_up.append(self._croupier.deal_to(self._croupier))
        self._tell(events.CardDealt(self._face_up[-1]))
