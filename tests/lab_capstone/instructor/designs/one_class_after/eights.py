"""Crazy Eights in one class, with small methods."""

from stages.s01_card.ranks import Rank, Suit

ACTIONS = ("skip", "reverse", "draw two")
STYLES = ("eager", "careful", "greedy", "spiteful")


def penalty_of(card):
    return 50 if card.rank is Rank.EIGHT else card.value


class Game:
    def __init__(self, names, deck, actions, styles, piles):
        self._names = list(names)
        self._stock = list(deck)
        self._actions = actions
        self._styles = styles
        self._hands = {name: [] for name in names}
        self._piles = piles
        self._tops = []  # A rank and a suit for each pile. The first has waited longest.
        self._seat = 0
        self._step = 1
        self._passes = 0
        self._record = []

    def play(self, hand_size):
        self._check_players()
        self._check_options()
        self._deal(hand_size)
        while all(self._hands.values()) and self._passes < len(self._names):
            self._take_turn(self._names[self._seat])
            self._seat = self._next_seat()
        self._finish()
        return self._record

    def _check_players(self):
        if not 2 <= len(self._names) <= 6 or len(self._hands) < len(self._names):
            raise ValueError("A game needs 2 to 6 players, with different names.")

    def _check_options(self):
        for rank, action in self._actions.items():
            if rank is Rank.EIGHT or action not in ACTIONS:
                raise ValueError(f"{rank} cannot have the action {action!r}.")
        for name, style in self._styles.items():
            if name not in self._names or style not in STYLES:
                raise ValueError(f"{name} cannot have the style {style!r}.")

    def _deal(self, hand_size):
        needed = hand_size * len(self._names) + self._piles
        if hand_size < 1 or self._piles < 1 or len(self._stock) < needed:
            raise ValueError("These cards cannot be dealt.")
        for _ in range(hand_size):
            for name in self._names:
                self._hands[name].append(self._stock.pop(0))
        for _ in range(self._piles):
            starter = self._stock.pop(0)
            self._tops.append((starter.rank, starter.suit))
            self._record.append(f"The starter is {starter}")

    def _next_seat(self):
        return (self._seat + self._step) % len(self._names)

    def _fits(self, card):
        return bool(self._tops_for(card))

    def _tops_for(self, card):
        return [
            top for top in self._tops if card.rank in (Rank.EIGHT, top[0]) or card.suit is top[1]
        ]

    def _take_turn(self, name):
        fitting = [card for card in self._hands[name] if self._fits(card)]
        if fitting:
            self._play_card(name, self._choose(name, fitting))
        elif self._stock:
            self._draw(name)
        else:
            self._passes += 1
            self._record.append(f"{name} passes")

    def _choose(self, name, fitting):
        style = self._styles.get(name, "eager")
        if style == "eager":
            return fitting[0]
        if style == "greedy":
            return max(fitting, key=penalty_of)
        if style == "spiteful" and len(self._hands[self._names[self._next_seat()]]) <= 2:
            for card in fitting:
                if card.rank in self._actions:
                    return card
        return min(fitting, key=lambda card: card.rank is Rank.EIGHT)

    def _play_card(self, name, card):
        self._hands[name].remove(card)
        self._tops.remove(self._tops_for(card)[0])
        self._tops.append((card.rank, card.suit))
        self._passes = 0
        self._record.append(f"{name} plays {card}")
        if not self._hands[name]:
            return
        if card.rank is Rank.EIGHT:
            self._call(name)
        elif card.rank in self._actions:
            self._act(self._actions[card.rank])

    def _call(self, name):
        held = [card.suit for card in self._hands[name]]
        suit = max(Suit, key=held.count)
        self._tops[-1] = (Rank.EIGHT, suit)
        self._record.append(f"{name} calls {suit.value}")

    def _act(self, action):
        if action == "reverse":
            self._step = -self._step
            self._record.append("The direction changes")
            return
        self._seat = self._next_seat()
        name = self._names[self._seat]
        if action == "draw two":
            self._draw(name)
            self._draw(name)
        self._record.append(f"{name} is skipped")

    def _draw(self, name):
        if self._stock:
            card = self._stock.pop(0)
            self._hands[name].append(card)
            self._record.append(f"{name} draws {card}")

    def _penalty(self, name):
        return sum(penalty_of(card) for card in self._hands[name])

    def _finish(self):
        if self._passes == len(self._names):
            self._record.append("The game is blocked")
        self._record.append(f"{min(self._names, key=self._penalty)} wins")
        for name in self._names:
            self._record.append(f"{name} is left with {self._penalty(name)}")


def play_eights(names, deck, hand_size=5, actions=None, styles=None, piles=1):
    return Game(names, deck, actions or {}, styles or {}, piles).play(hand_size)
