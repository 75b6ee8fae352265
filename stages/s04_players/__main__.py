"""Your Player and Dealer at work: `course demo 4`."""

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import BetError, Player


def main() -> None:
    """Walk through one round, with the cards arranged in advance."""
    player = Player("You", 100)
    dealer = Dealer(StackedCards(cards("KS 9H 10D 4C 3S")))

    try:
        player.place_bet(500)
    except BetError as error:
        print(f"A bet of $500 is refused: {error}")
    player.place_bet(25)
    print(f"${player.bet} on the table, ${player.money} in the pocket.\n")

    for participant in (player, dealer):
        dealer.deal_to(participant)
        dealer.deal_to(participant)
        print(f"{participant.name}: {participant.show_hand()}")

    dealer.reveal()
    print(f"{dealer.name}: {dealer.show_hand()}")
    while dealer.can_hit():
        dealer.deal_to(dealer)
        print(f"{dealer.name}: {dealer.show_hand()}")

    player.win()
    print(f"\n{player.hand.total} beats {dealer.hand.total}. You now have ${player.money}.")


if __name__ == "__main__":
    main()
