"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand
from stages.s07_money.rules import Rules
from stages.s12_strategy.strategies import BasicStrategy, MimicDealer


def move(strategy, dealt, up_card, *also_legal):
    return strategy.move(Hand(cards(dealt)), cards(up_card)[0], ("hit", "stand", *also_legal))


@cause("the_mimic_*", at="MimicDealer.move")
def the_mimic_hits_on_17():
    """Your mimic hits on exactly 17. Like the dealer, it should hit only below 17."""
    return [move(MimicDealer(), dealt, "9D") for dealt in ("KS 7H", "KS 8H")] == ["hit", "stand"]


@cause("the_second_choice_*", "a_hard_hand_*", "the_soft_table_*", "a_pair_that_*")
def an_illegal_move_is_chosen():
    """Your `BasicStrategy` chooses to double even when that is not among the legal moves. It
    should then take the chart's second choice.
    """
    return move(BasicStrategy(Rules()), "6S 5H", "6D") == "double"
