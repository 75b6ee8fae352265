"""Keeps bots in a tuple, seats in a list of pairs, and a flag for the shoe."""

from stages.s10_round.move import Phase
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat
from stages.s11_moves.catalogue import CASINO_MOVES


class Table:
    def __init__(self, rules, shoe, unit, publisher=None):
        self._house, self._cards, self._minimum, self._news = rules, shoe, unit, publisher
        self._players = ()
        self._places = []
        self._latest = None
        self._cleared = True

    @property
    def bots(self):
        return self._players

    def sit(self, bot):
        if len(self._players) > 6:
            raise ValueError("No room.")
        self._players += (bot,)

    def standings(self):
        return sorted(self._players, key=lambda bot: -bot.bankroll.balance.cents)

    def open_round(self, visitors=()):
        self._places = []
        for bot in self._players:
            if bot.bankroll.balance >= self._minimum:
                wish = bot.strategy.bet(self._minimum)
                bet = wish if wish <= bot.bankroll.balance else self._minimum
                self._places.append((Seat(bot.bankroll, bet), bot))
        seats = [seat for seat, _ in self._places] + list(visitors)
        self._latest = Round(self._house, self._cards, seats, CASINO_MOVES, self._news)
        self._cleared = False
        return self._latest

    def bot_at(self, seat):
        return next((bot for place, bot in self._places if place is seat), None)

    def advance(self):
        game = self._latest
        while not self._cleared:
            if game.phase is Phase.BETTING:
                game.deal()
            elif game.phase is Phase.OVER:
                self._cards.end_round()
                self._cleared = True
            elif (bot := self.bot_at(game.active_seat)) is None:
                break
            elif game.phase is Phase.OFFERS:
                game.play("insure" if bot.strategy.takes_insurance() else "decline")
            else:
                up_card = game.dealer_cards[0]
                game.play(bot.strategy.move(game.active_hand, up_card, game.legal_moves()))

    def play_round(self):
        self.open_round()
        self.advance()
        return self._latest
