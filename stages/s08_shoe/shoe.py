"""Several decks, dealt down to a cut card."""

import random
from collections.abc import Callable, Iterator

from stages.s01_card.card import Card
from stages.s02_deck.deck import Deck
from stages.s07_money.rules import Rules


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
        # TODO Task 1: several decks
        # TODO Task 6: announcing a shuffle
        raise NotImplementedError("Shoe.__init__")

    def __len__(self) -> int:
        """Return the number of cards left in the shoe."""
        # TODO Task 1: several decks
        raise NotImplementedError("Shoe.__len__")

    def empty(self) -> bool:
        """Whether no card is left in the shoe. Asking changes nothing."""
        # TODO Task 1: several decks
        raise NotImplementedError("Shoe.empty")

    def next_card(self) -> Card:
        """Move one card from the shoe to the table, and return it. This never fails.

        An empty shoe is first refilled with its discards, shuffled; the cards on the table
        stay there. If there are no discards, it is refilled with one fresh deck, shuffled.
        """
        # TODO Task 1: several decks
        # TODO Task 5: refilling an empty shoe
        # TODO Task 6: announcing a shuffle
        # TODO Task 7: working in place of a Deck
        raise NotImplementedError("Shoe.next_card")

    def shuffle(self) -> None:
        """Start again with `rules.decks` full decks, fairly shuffled, and no card elsewhere."""
        # TODO Task 3: shuffling a full shoe
        # TODO Task 5: refilling an empty shoe
        # TODO Task 6: announcing a shuffle
        raise NotImplementedError("Shoe.shuffle")

    def end_round(self) -> None:
        """Move the cards on the table to the discards, and `shuffle` if the cut card is out.

        The cut card is out when at least `rules.penetration` of the full shoe has been dealt
        since the last `shuffle`. So 0 shuffles after every round, and a shoe that had to be
        refilled always shuffles.
        """
        # TODO Task 4: the cut card
        # TODO Task 5: refilling an empty shoe
        raise NotImplementedError("Shoe.end_round")

    def __iter__(self) -> Iterator[Card]:
        """Loop over the cards left in the shoe, in any order, without dealing them.

        >>> len(set(Shoe(Rules(decks=6))))
        52
        """
        # TODO Task 2: looking and dealing
        raise NotImplementedError("Shoe.__iter__")

    def deal(self, count: int) -> Iterator[Card]:
        """Yield `count` cards. Each is dealt only when it is asked for.

        >>> shoe = Shoe(Rules(decks=1))
        >>> coming = shoe.deal(5)
        >>> first = next(coming)
        >>> len(shoe)
        51
        """
        # TODO Task 2: looking and dealing
        raise NotImplementedError("Shoe.deal")
