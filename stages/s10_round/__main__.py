"""Drive a two-seat round one move at a time, and try a move too many."""

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s10_round.round import IllegalMove, Round
from stages.s10_round.seat import Seat


def show(round_: Round) -> None:
    """Print the table, knowing nothing but what the round says about itself."""
    print(f"  {round_.phase.name}. Dealer:", *round_.dealer_cards)
    for number, seat in enumerate(round_.seats):
        for hand in seat.hands:
            note = ""
            if hand is round_.active_hand:
                note = f"  <- {' or '.join(round_.legal_moves())}?"
            elif hand.result is not None:
                note = f"  {hand.result.value}, {seat.net}"
            print(f"  Seat {number}: {hand.show()} ({hand.total}){note}")


def main() -> None:
    """Play a round from stacked cards."""
    seats = [Seat(Bankroll(Money.dollars(100)), Money.dollars(bet)) for bet in (5, 10)]
    round_ = Round(Rules.casino(), StackedCards(cards("AS 9H 10D KS 3C 6S 5D 2H")), seats)
    print("deal()")
    round_.deal()
    show(round_)
    for name in ("hit", "stand", "hit"):
        print(f"play({name!r})")
        try:
            round_.play(name)
        except IllegalMove as error:
            print(f"  IllegalMove: {error}")
        else:
            show(round_)


if __name__ == "__main__":
    main()
