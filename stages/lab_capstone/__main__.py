"""Your game at work: `course demo capstone`."""

import random

from stages.s02_deck.deck import Deck
from stages.lab_capstone.eights import play_eights

SEED = 8


def main() -> None:
    """Play one game of three players with a shuffled deck, and print its record."""
    deck = Deck(random.Random(SEED))
    deck.shuffle()
    shuffled = [deck.next_card() for _ in range(len(deck))]
    for line in play_eights(["Ann", "Bob", "Cy"], shuffled):
        print(line)


if __name__ == "__main__":
    main()
