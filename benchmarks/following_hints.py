"""Made-up answers that follow the hints step by step, and differ only by a few small choices.

They are as alike as honest work can be, so every flag on them is a false one. Each is read
as a file of its own: real files would differ at least in their names and layout.
"""

import random
import re

_MESSAGES = (
    '"{0} must be a {1}"',
    '"{0} must be an instance of {1}"',
    'f"Invalid {0}: {{{0}}}"',
    '"not a {1}"',
    'f"{0} must be a {1}, not {{{0}!r}}"',
)
_PICTURES = (
    "{0} in (Rank.JACK, Rank.QUEEN, Rank.KING)",
    "{0} in [Rank.JACK, Rank.QUEEN, Rank.KING]",
    "{0} == Rank.JACK or {0} == Rank.QUEEN or {0} == Rank.KING",
)
_PILES = (
    "self._cards = [Card(rank, suit) for suit in Suit for rank in Rank]",
    "self._cards = []\n        for suit in Suit:\n"
    "            for rank in Rank: self._cards.append(Card(rank, suit))",
)
_GENERATORS = (
    "if rng is None: rng = random.Random()\n        self._rng = rng",
    "if rng is None: self._rng = random.Random()\n        else: self._rng = rng",
    "self._rng = rng if rng is not None else random.Random()",
    "self._rng = rng or random.Random()",
)
_SUMS = (
    "return sum(card.value for card in self._cards)",
    "points = 0\n        for card in self._cards: points += card.value\n        return points",
)
_ACES = (
    "ace = any(card.rank is Rank.ACE for card in self._cards)",
    "ace = any(card.rank == Rank.ACE for card in self._cards)",
    "ace = False\n        for c in self._cards:\n            if c.rank == Rank.ACE: ace = True",
)
_TEXTS = (
    'return " ".join(card.show() for card in self._cards)',
    'return " ".join([card.show() for card in self._cards])',
    'x = []\n        for card in self._cards: x.append(card.show())\n        return " ".join(x)',
)
_WHOLE = (
    "isinstance(amount, bool) or not isinstance(amount, int)",
    "not isinstance(amount, int) or isinstance(amount, bool)",
    "type(amount) is not int",
)
_AFFORDABLE = ("amount < 0 or amount > self._money", "not 0 <= amount <= self._money")
_FACES = (
    'faces = ["??" if n == 1 else card.show() for n, card in enumerate({0}.cards)]',
    "faces = []\n        for n, card in enumerate({0}.cards):\n"
    '            if n == 1: faces.append("??")\n            else: faces.append(card.show())',
)
_TURNS = (
    "while P.can_hit() and self._ask_hit(): D.deal_to(P); self._show(P)",
    "while P.can_hit():\n            if not self._ask_hit(): break\n"
    "            D.deal_to(P); self._show(P)",
    "while P.can_hit():\n            if self._ask_hit(): D.deal_to(P); self._show(P)\n"
    "            else: break",
)
_LINES = (
    'f"{who.name}: {who.show_hand()} {describe_total(who.hand)}"',
    'f"{who.name}: {who.show_hand()} ({describe_total(who.hand)})"',
    'who.name + ": " + who.show_hand() + " " + describe_total(who.hand)',
)
_QUESTIONS = ('try: {} {}(C.ask("?"))', 'answer = C.ask("?")\n            try: {} {}(answer)')
_LIMITS = (
    'if bet > P.money: C.say("Too much")\n            else: return bet',
    'if bet > P.money: C.say("Too much"); continue\n            return bet',
    'if bet <= P.money: return bet\n            C.say(f"You have {P.money}")',
)


def card(rng: random.Random) -> dict[str, str]:
    pick = rng.choice
    rank, suit = pick([("_rank", "_suit"), ("rank", "suit")])
    message = pick(_MESSAGES)
    text = f"""
class Card:
    def __init__(self, rank, suit):
        if not isinstance(rank, Rank): raise TypeError({message.format("rank", "Rank")})
        if not isinstance(suit, Suit): raise TypeError({message.format("suit", "Suit")})
        self._rank = rank
        self._suit = suit
    @property
    def rank(self): return self._rank
    @property
    def suit(self): return self._suit
    @property
    def value(self): return self._calc_value()
    def _calc_value(self):
        if self.{rank} {pick(["==", "==", "is"])} Rank.ACE: return 1
        {pick(["if", "elif"])} {pick(_PICTURES).format(f"self.{rank}")}: return 10
        {pick(["", "else: "])}return int(self.{rank}.value)
    def show(self): return f"{{self.{rank}.value}}-{{self.{suit}.value}}"
    def __str__(self): return self.show()
    def __repr__(self): return f"Card(Rank.{{self.{rank}.name}}, Suit.{{self.{suit}.name}})"
    def __eq__(self, other):
        if not isinstance(other, Card): return NotImplemented
        return self.{rank} == other.{rank} and self.{suit} == other.{suit}
    def __hash__(self): return hash((self.{rank}, self.{suit}))
"""
    return {"card.py": text}


def deck(rng: random.Random) -> dict[str, str]:
    pick = rng.choice
    text = f"""
class Deck:
    def __init__(self, rng=None):
        {pick(_PILES)}
        self._index = 0
        {pick(_GENERATORS)}
    def __len__(self): return {pick(["len(self._cards)"] * 3 + ["52"])} - self._index
    def empty(self): return {pick(["len(self)"] * 3 + ["self.__len__()"])} == 0
    def next_card(self):
        if self.empty(): self.shuffle()
        card = self._cards[self._index]
        self._index {pick(["+=", "+=", "= self._index +"])} 1
        return card
    def shuffle(self):
        self._rng.shuffle(self._cards)
        self._index = 0
"""
    return {"deck.py": text}


def hand(rng: random.Random) -> dict[str, str]:
    pick = rng.choice
    text = f"""
BEST_TOTAL = 21
class Hand:
    def __init__(self, cards=()): self._cards = list(cards)
    def add_card(self, card): self._cards.append(card)
    @property
    def cards(self): return tuple(self._cards)
    def __len__(self): return len(self._cards)
    @property
    def total(self): return self._calc_value()
    def _sum(self):
        {pick(_SUMS)}
    def _calc_value(self):
        low = self._sum()
        {pick(_ACES)}
        if ace and low + 10 <= {pick(["21", "BEST_TOTAL"])}:
            {pick(["return low + 10", "low += 10"])}
        return low
    @property
    def is_soft(self): return self.total {pick([">", "!="])} self._sum()
    @property
    def is_bust(self): return self.total > BEST_TOTAL
    @property
    def is_blackjack(self):
        return self.total == BEST_TOTAL and len({pick(["self", "self._cards"])}) == 2
    def show(self):
        {pick(_TEXTS)}
"""
    return {"hand.py": text}


def players(rng: random.Random) -> dict[str, str]:
    pick = rng.choice
    hand = pick(["self.hand", "self.hand", "self._hand"])
    participant = """
class Participant:
    def __init__(self, name):
        self._name = name
        self._hand = Hand()
    def name(self): return self._name
    def hand(self): return self._hand
    def take(self, card): self._hand.add_card(card)
    def clear_hand(self): self._hand = Hand()
    def show_hand(self): return self._hand.show()
"""
    add = pick(["self._money +=", "self._money +=", "self._money = self._money +"])
    player = f"""
class Player(Participant):
    def __init__(self, name, money):
        if money < 0: raise ValueError({pick(_MESSAGES).format("money", "positive number")})
        super().__init__(name)
        self._money = money
        self._bet = 0
    def money(self): return self._money
    def bet(self): return self._bet
    def can_hit(self): return {hand}.total < {pick(["21", "BEST_TOTAL"])}
    def place_bet(self, amount):
        if self._bet {pick(["> 0", "!= 0", ""])}: raise BetError("A bet is already placed")
        if {pick(_WHOLE)}: raise BetError({pick(_MESSAGES).format("amount", "whole number")})
        if {pick(_AFFORDABLE)}: raise BetError("You do not have enough money")
        {add.replace("+", "-")} amount
        self._bet = amount
    def win(self):
        {add} {pick(["2 * self._bet", "self._bet * 2"])}
        self._bet = 0
    def push(self):
        {add} self._bet
        self._bet = 0
    def lose(self): self._bet = 0
"""
    dealer = f"""
class Dealer(Participant):
    def __init__(self, source):
        super().__init__("Dealer")
        self._source = source
        self._hidden = {pick([True, False])}
    def deal_to(self, participant):
        card = self._source.next_card()
        participant.take(card)
        return card
    def can_hit(self): return {hand}.total < {pick(["17", "STAYS_ON"])}
    def reveal(self): self._hidden = False
    def show_hand(self):
        if {pick(["not ", ""])}self._hidden: return {pick(["super().show_hand", f"{hand}.show"])}()
        {pick(_FACES).format(hand)}
        return " ".join(faces)
    def clear_hand(self):
        super().clear_hand()
        self._hidden = True
"""
    return {"participant.py": participant, "player.py": player, "dealer.py": dealer}


def game(rng: random.Random) -> dict[str, str]:
    pick = rng.choice
    equals, otherwise = pick(["==", "==", "is"]), pick(["if", "elif"])
    deal = pick(["D.deal_to({0}); D.deal_to({0})"] * 2 + ["for _ in range(2): D.deal_to({0})"])
    text = f"""
class Game:
    def __init__(self, player, dealer, console): P = player; D = dealer; C = console
    def play_round(self, bet):
        P.place_bet(bet); P.clear_hand(); D.clear_hand()
        outcome = self._play_cards()
        if outcome {equals} Outcome.WIN: P.win()
        elif outcome {equals} Outcome.LOSE: P.lose()
        {pick(["else", f"elif outcome {equals} Outcome.PUSH"])}: P.push()
        C.announce(outcome, P.money)
        return outcome
    def _play_cards(self):
        {deal.format("P")}
        self._show(P)
        if P.hand.{pick(["is_blackjack", "is_blackjack", "total == 21"])}: return Outcome.WIN
        {deal.format("D")}
        C.say({pick(["D.show_hand()", 'f"{D.name}: {D.show_hand()}"', '"D: " + D.show_hand()'])})
        {pick(_TURNS)}
        if P.hand.is_bust: return Outcome.LOSE
        D.reveal(); self._show(D)
        while D.can_hit(): D.deal_to(D); self._show(D)
        if D.hand.is_bust: return Outcome.WIN
        {otherwise} D.hand.total == {pick(["21", "BEST_TOTAL"])}: return Outcome.LOSE
        {otherwise} P.hand.total > D.hand.total: return Outcome.WIN
        {otherwise} {pick(["P.hand.total < D", "D.hand.total > P"])}.hand.total: return Outcome.LOSE
        return Outcome.PUSH
    def _show(self, who): C.say({pick(_LINES)})
    def _ask_hit(self):
        while True:
            {pick(_QUESTIONS).format("return", "parse_hit")}
            except ValueError as error: C.say(str(error))
    def _ask_bet(self):
        while True:
            {pick(_QUESTIONS).format("bet =", "parse_bet")}
            except ValueError as error: C.say(str(error)); continue
            {pick(_LIMITS)}
    def play(self):
        while P.money > 0:
            bet = self._ask_bet()
            if bet == 0: {pick(["return", "break"])}
            self.play_round(bet)
"""
    return {"game.py": re.sub(r"\b[PDC]\b", r"self._\g<0>", text)}


WRITERS = {
    "s01_card": card,
    "s02_deck": deck,
    "s03_hand": hand,
    "s04_players": players,
    "s05_game": game,
}
