"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s10_round.move import BASIC_MOVES
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat
from stages.s11_moves.casino_moves import Double, Insure, Split


def dealt(order, move):
    """Deal a round for $10 of $100. The cards go to the seat and the dealer in turn."""
    seat = Seat(Bankroll(Money(10_000)), Money(1000))
    round_ = Round(Rules(), StackedCards(cards(order)), [seat], (*BASIC_MOVES, move))
    round_.deal()
    return round_


@cause("a_double_takes_*", "a_double_wins_*")
def a_doubled_hand_plays_on():
    """Your double leaves the hand to move again after its one card. It should end the turn."""
    round_ = dealt("2S KD 3H 9C 4S", Double())
    round_.play("double")
    return round_.active_hand is not None and len(round_.active_hand) == 3


@cause("only_cards_of_equal_*", at="Split.is_legal", line=r"\.rank")
def a_split_compares_ranks():
    """Your `Split.is_legal` says yes to two kings, but no to a king and a jack. It should say
    yes to any two cards of the same value.
    """
    pairs = [dealt(f"KS 9D {second} 8C", Split()) for second in ("KH", "JH")]
    return ["split" in round_.legal_moves() for round_ in pairs] == [True, False]


@cause("insurance_pays_two_*", at="Insure.apply", line=r"\* 2\b|\b2 \*")
def insurance_forgets_its_stake():
    """Your insurance leaves a $10 bet $5 down against the dealer's blackjack. The player should
    lose nothing. What a side bet returns includes its own stake.
    """
    round_ = dealt("KS AD 9H KC", Insure())
    round_.play("insure")
    return round_.seats[0].bankroll.balance.cents == 9500
