"""A hand that stores only a tuple, and counts aces down from 11 whenever it is asked."""

BEST_TOTAL = 21


class Hand:
    def __init__(self, cards=()):
        self.__held = tuple(cards)

    def add_card(self, card):
        self.__held += (card,)

    @property
    def cards(self):
        return self.__held

    def __len__(self):
        return len(self.__held)

    def __score(self):
        points = [11 if card.value == 1 else card.value for card in self.__held]
        while sum(points) > BEST_TOTAL and 11 in points:
            points[points.index(11)] = 1
        return points

    @property
    def total(self):
        return sum(self.__score())

    @property
    def is_soft(self):
        return 11 in self.__score()

    @property
    def is_bust(self):
        return self.total > BEST_TOTAL

    @property
    def is_blackjack(self):
        return sorted(self.__score()) == [10, 11]

    def show(self):
        return " ".join(map(str, self.__held))
