"""Your Hand at work: `course demo 3`."""

from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand


def verdict(hand: Hand) -> str:
    """Return the word that a dealer would use for this hand."""
    if hand.is_blackjack:
        return "blackjack"
    if hand.is_bust:
        return "bust"
    return "soft" if hand.is_soft else "hard"


def main() -> None:
    """Build three hands card by card, and watch the aces change their minds."""
    for dealt in ("AS 6H 9D AC KS", "KH AD", "7S 7H 7D"):
        hand = Hand()
        for card in cards(dealt):
            hand.add_card(card)
            print(f"{hand.total:>2} {verdict(hand):<9} {hand.show()}")
        print()


if __name__ == "__main__":
    main()
