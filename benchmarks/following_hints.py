"""Made-up answers that follow the hints step by step, and differ only by a few small choices.

They are as alike as honest work can be, so every flag on them is a false one. Each is read
as a file of its own: real files would differ at least in their names and layout.
"""

import random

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


WRITERS = {"s01_card": card, "s03_hand": hand}
