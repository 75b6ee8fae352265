"""A game that ranks hands by a score, asks recursively, and has its own words for everything."""

from stages.s04_players.player import BetError
from stages.s05_game.outcome import Outcome
from stages.s05_game.text import describe_total, parse_bet, parse_hit


class Game:
    def __init__(self, player, dealer, console):
        self._seat, self._house, self._io = player, dealer, console

    def play_round(self, bet):
        seat, house = self._seat, self._house
        seat.place_bet(bet)
        self._io.say(f"--- {bet} dollars down. The house stays on 17 and wins on 21. ---")
        for side in (house, seat):
            side.clear_hand()
        for _ in range(2):
            house.deal_to(seat)
        self._tell(seat)
        if seat.hand.total != 21:
            for _ in range(2):
                house.deal_to(house)
            self._io.say(f"Across the table: [{house.show_hand()}]")
            self._turn(seat, lambda: self._read("Another card?", parse_hit))
            house.reveal()
            self._tell(house)
            if not seat.hand.is_bust:
                self._turn(house, lambda: True)
        outcome = self._judge()
        getattr(seat, outcome.value)()
        self._io.announce(outcome, seat.money)
        return outcome

    def play(self):
        while self._seat.money:
            self._io.say(f"Purse: {self._seat.money}")
            stake = self._read("Stake?", parse_bet)
            if not stake:
                break
            try:
                self.play_round(stake)
            except BetError as refusal:
                self._io.say(f"No: {refusal}")
        self._io.say("Good night.")

    def _turn(self, side, wants_card):
        while side.can_hit() and wants_card():
            self._io.say(f"Out comes {self._house.deal_to(side)}.")
            self._tell(side)

    def _judge(self):
        mine, theirs = self._seat.hand.total, self._house.hand.total
        mine = -1 if mine > 21 else mine
        theirs = 0 if theirs > 21 else theirs + (theirs == 21)
        return [Outcome.PUSH, Outcome.WIN, Outcome.LOSE][(mine > theirs) - (mine < theirs)]

    def _tell(self, side):
        self._io.say(f"{describe_total(side.hand)} for {side.name}, from")
        self._io.say(f"  {side.show_hand()}.")

    def _read(self, question, parse, apology=""):
        try:
            return parse(self._io.ask(apology + question))
        except ValueError:
            return self._read(question, parse, "Sorry, I could not read that. ")
