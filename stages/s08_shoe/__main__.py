"""Your Shoe at work: `course demo 8`."""

import random

from stages.s01_card.ranks import Rank
from stages.s07_money.rules import Rules
from stages.s08_shoe.shoe import Shoe


def announce(cards_in_shoe: int) -> None:
    """Say that the shoe has been shuffled or refilled."""
    print(f"  (shuffled: {cards_in_shoe} cards in the shoe)")


def main() -> None:
    """Deal past the cut card, then empty the shoe with discards, then with none."""
    shoe = Shoe(Rules(decks=1), random.Random(8), announce)
    print("One deck, with the cut card after 39.")
    for number, count in enumerate((20, 20, 30, 30, 60), start=1):
        aces = sum(card.rank is Rank.ACE for card in shoe)
        print(f"Round {number} needs {count} cards. The shoe has {len(shoe)}; aces: {aces}.")
        table = list(shoe.deal(count))
        print(f"  {len(table)} on the table, {len(set(table))} different")
        shoe.end_round()


if __name__ == "__main__":
    main()
