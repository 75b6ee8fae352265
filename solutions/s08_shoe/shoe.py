"""Several decks, dealt down to a cut card."""

import random
from collections.abc import Callable, Iterator

from ..s01_card.card import Card
from ..s02_deck.deck import Deck
from ..s07_money.rules import Rules


class Shoe:
    """A card source that works wherever a Deck did, and never takes the table's cards.

    Every card is in one of three places: in the shoe, on the table, or among the discards.
    So no card is dealt twice in a round, unless all are on the table and a fresh deck is opened.

    >>> shoe = Shoe(Rules(decks=2), random.Random(1))
    >>> hand = Hand(shoe.deal(2))
    >>> len(hand), len(shoe)
    (2, 102)
    """

    def __init__(
        self,
        rules: Rules,
        rng: random.Random | None = None,
        on_shuffle: Callable[[int], None] | None = None,
    ) -> None:
        """Fill the shoe with `rules.decks` full decks, already shuffled.

        Args:
            rules: Gives the number of decks and the penetration.
            rng: The only source of randomness. Without one, each shoe deals differently.
            on_shuffle: Called after every later shuffle or refill, with the number of cards
                then in the shoe. Making the shoe does not call it.
        """
        self._rng = random.Random() if rng is None else rng
        self._on_shuffle = on_shuffle
        self._all_cards = _fresh_deck() * rules.decks
        self._cut_card = rules.penetration * len(self._all_cards)
        self._cards = list(self._all_cards)
        self._on_table: list[Card] = []
        self._discards: list[Card] = []
        self._has_run_dry = False

    def __len__(self) -> int:
        """Return the number of cards left in the shoe."""
        return len(self._cards)

    def empty(self) -> bool:
        """Whether no card is left in the shoe. Asking changes nothing."""
        return not self._cards

    def next_card(self) -> Card:
        """Move one card from the shoe to the table, and return it. This never fails.

        An empty shoe is first refilled with its discards, shuffled; the cards on the table
        stay there. If there are no discards, it is refilled with one fresh deck, shuffled.
        """
        if not self._cards:
            self._refill()
        # Drawing at random is as fair as shuffling first, and costs nothing for undealt cards.
        card = self._cards.pop(int(self._rng.random() * len(self._cards)))
        self._on_table.append(card)
        return card

    def shuffle(self) -> None:
        """Start again with `rules.decks` full decks, fairly shuffled, and no card elsewhere."""
        self._cards = list(self._all_cards)
        self._on_table = []
        self._discards = []
        self._has_run_dry = False
        self._report_shuffle()

    def end_round(self) -> None:
        """Move the cards on the table to the discards, and `shuffle` if the cut card is out.

        The cut card is out when at least `rules.penetration` of the full shoe has been dealt
        since the last `shuffle`. So 0 shuffles after every round, and a shoe that had to be
        refilled always shuffles.
        """
        self._discards += self._on_table
        self._on_table = []
        if self._has_run_dry or len(self._discards) >= self._cut_card:
            self.shuffle()

    def __iter__(self) -> Iterator[Card]:
        """Loop over the cards left in the shoe, in any order, without dealing them.

        >>> len(set(Shoe(Rules(decks=6))))
        52
        """
        return iter(self._cards)

    def deal(self, count: int) -> Iterator[Card]:
        """Yield `count` cards. Each is dealt only when it is asked for.

        >>> shoe = Shoe(Rules(decks=1))
        >>> coming = shoe.deal(5)
        >>> first = next(coming)
        >>> len(shoe)
        51
        """
        for _ in range(count):
            yield self.next_card()

    def _refill(self) -> None:
        self._cards = self._discards or _fresh_deck()
        self._discards = []
        self._has_run_dry = True
        self._report_shuffle()

    def _report_shuffle(self) -> None:
        if self._on_shuffle is not None:
            self._on_shuffle(len(self._cards))


def _fresh_deck() -> list[Card]:
    deck = Deck()
    return [deck.next_card() for _ in range(len(deck))]
