"""Your Card at work: `course demo 1`."""

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit


def main() -> None:
    """Show a few cards, then compare two."""
    for rank in (Rank.ACE, Rank.SEVEN, Rank.QUEEN):
        card = Card(rank, Suit.HEARTS)
        print(f"{card.show()} is worth {card.value}")

    mine = Card(Rank.KING, Suit.SPADES)
    yours = Card(Rank.KING, Suit.SPADES)
    print(f"\nI hold {mine!r}, and you hold the {yours} from another deck.")
    print(f"The same object? {mine is yours}")
    print(f"Equal? {mine == yours}")
    print(f"Cards in a set made of both: {len({mine, yours})}")


if __name__ == "__main__":
    main()
