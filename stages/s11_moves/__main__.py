"""Stage 10's Round plays four moves that it has never heard of. This file is given."""

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat
from stages.s11_moves.catalogue import CASINO_MOVES

SCRIPTS = (
    ("6S 6D 5H KC 9S 7H", "double"),
    ("KS 10D 6H 9C", "surrender"),
    ("8S 9D 8H 9C 3C KD QH", "split double stand"),
    ("KS AD 9H QC", "insure"),
)


def show_round(stacked: str, plays: str) -> None:
    """Bet $5 on these cards, play these moves, and print what happened."""
    seat = Seat(Bankroll(Money.dollars(100)), Money.dollars(5))
    round_ = Round(Rules(), StackedCards(cards(stacked)), [seat], CASINO_MOVES)
    round_.deal()
    print(f"$5 on {seat.hands[0].show()} against {round_.dealer_cards[0]}")
    for name in plays.split():
        print(f"  {', '.join(round_.legal_moves())}? {name}")
        round_.play(name)
    for hand in seat.hands:
        print(f"  {hand.show()}: staked {hand.stake}, returned {hand.returned}")
    for bet in seat.side_bets:
        print(f"  {bet.name}: staked {bet.stake}, returned {bet.returned}")
    print("  dealer", *round_.dealer_cards)
    print(f"  net {seat.net}")


def main() -> None:
    """Play one round for each new move."""
    for stacked, plays in SCRIPTS:
        show_round(stacked, plays)


if __name__ == "__main__":
    main()
