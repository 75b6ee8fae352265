"""Your Deck at work: `course demo 2`."""

import random

from stages.s02_deck.deck import Deck


def deal(deck: Deck, count: int) -> str:
    """Deal some cards and return them as one line of text."""
    return " ".join(deck.next_card().show() for _ in range(count))


def main() -> None:
    """Deal from a new deck, from two seeded ones, and past the last card."""
    deck = Deck()
    print(f"A new deck:  {deal(deck, 4)} ({len(deck)} left)")
    deck.shuffle()
    print(f"Shuffled:    {deal(deck, 4)} ({len(deck)} left)")

    print("\nThe same seed gives the same shuffle:")
    for _ in range(2):
        seeded = Deck(random.Random(7))
        seeded.shuffle()
        print(f"  {deal(seeded, 4)}")

    deal(deck, len(deck))
    print(f"\nAfter the last card, empty() is {deck.empty()}.")
    print(f"Deal anyway: {deal(deck, 1)} ({len(deck)} left)")


if __name__ == "__main__":
    main()
