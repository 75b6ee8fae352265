"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand


def hand(dealt):
    """Add the cards one at a time. A wrong Card from stage 1 must not be blamed on the hand."""
    assert [card.value for card in cards("AS 5H KD")] == [1, 5, 10]
    made = Hand()
    for card in cards(dealt):
        made.add_card(card)
    return made


def totals(*hands):
    return [hand(dealt).total for dealt in hands]


@cause("a_hand_holds_*", "a_hand_starts_*")
def starting_cards_are_dropped():
    """Your hand keeps the cards from `add_card`, but not those given to `Hand(...)`. It should
    keep both.
    """
    return len(Hand(cards("2S 3H")).cards) == 0 and len(hand("2S 3H").cards) == 2


@cause("a_hand_without_aces_*", at="Hand.__init__", line=r"\bcards\)|\bin cards\b")
def starting_cards_are_not_counted():
    """Your `total` counts the cards from `add_card`, but not those given to `Hand(...)`. It
    should count both.
    """
    started = Hand(cards("2S 3H"))
    return len(started.cards) == 2 and started.total == 0 and totals("2S 3H") == [5]


@cause("a_hand_keeps_its_own_*", at="Hand.__init__", line=r"=\s*cards\b")
def the_callers_list_is_kept():
    """Your hand changes when the caller changes the list that it was made from. `=` does not
    copy a list: both names refer to the same one.
    """
    given = cards("2S 3H")
    made = Hand(given)
    given.clear()
    return len(made.cards) == 0 and len(Hand(cards("2S")).cards) == 1


@cause("an_ace_is_eleven_*")
def aces_are_always_low():
    """Your `total` counts an ace as 1 even when there is room for 11. The card says 1, and the
    hand should notice when 11 fits.
    """
    return totals("AS", "AS 5H", "5H AS", "2S 3H") == [1, 6, 6, 5]


@cause("an_ace_*", "a_bust_hand_*", "the_total_is_revalued_*")
def aces_are_always_high():
    """Your `total` counts an ace as 11 even when that takes the hand over 21. The ace should
    then count as 1.
    """
    return totals("AS 5H", "KS 5H AD", "AS KH 5D") == [16, 26, 26]


@cause("an_ace_*", "a_bust_hand_*", "the_total_is_revalued_*")
def aces_are_all_high_or_all_low():
    """Your `total` counts one ace as 11, but two aces as 1 each. With two aces, one should be
    11 and the other 1, if that fits.
    """
    return totals("AS 5H", "AS AH", "AS AH 5D", "AS KH 5D") == [16, 2, 7, 16]


@cause("an_ace_*", "a_bust_hand_*", "the_total_is_revalued_*")
def an_ace_is_valued_once():
    """Your `total` gives 26 for ace, 5, king, but 16 when the ace comes last. An ace counted as
    11 should drop to 1 if a later card takes the hand over 21.
    """
    return totals("AS 5H KD", "5H KD AS") == [26, 16]


@cause("an_ace_*", "a_bust_hand_*", "the_total_is_revalued_*")
def only_one_ace_drops():
    """Your `total` lowers only one ace from 11 to 1, so three aces make 23. It should lower as
    many as it needs to.
    """
    return totals("AS AH", "AS 5H KD", "AS AH AD") == [12, 16, 23]


@cause("an_ace_*", "a_bust_hand_*", "the_total_is_revalued_*")
def an_earlier_ace_is_forgotten():
    """Your `total` counts an ace as 11 when it is the last card, but not when another card
    follows it. The order of the cards should not matter.
    """
    return totals("5H AS", "AS 5H", "2S 3H AD") == [16, 6, 16]


@cause("an_ace_*", "a_bust_hand_*", "the_total_is_revalued_*")
def a_soft_21_is_missed():
    """Your `total` counts an ace as 11 to make 20, but not to make exactly 21. It should,
    because 21 is not over 21.
    """
    return totals("AS 9H", "AS KH") == [20, 11]


@cause("a_hand_is_soft_*", "a_hand_can_turn_*")
def any_ace_is_soft():
    """Your `is_soft` says yes to king, 5, ace, where the ace counts as 1. It should say yes
    only while an ace counts as 11.
    """
    return [hand(dealt).is_soft for dealt in ("KS 5H", "KS 5H AD", "AS KH QD")] == [
        False,
        True,
        True,
    ]


@cause("a_hand_is_bust_*", at="Hand.is_bust", line=r">=|> 20")
def twenty_one_is_bust():
    """Your `is_bust` says yes to a total of exactly 21. It should say yes only above 21."""
    return [hand(dealt).is_bust for dealt in ("KS QH", "KS 5H 6D")] == [False, True]


@cause("a_blackjack_is_*", "bust_and_blackjack_*", at="Hand", line=r"==\s*(21|BEST_TOTAL)")
def any_21_is_a_blackjack():
    """Your `is_blackjack` says yes to a 21 made with three cards. It should need exactly two
    cards.
    """
    return [hand(dealt).is_blackjack for dealt in ("KS 5H 2D", "KS 5H 6D")] == [False, True]


@cause("a_hand_shows_*", at="Hand.show", line=r"[\"'] [\"']| [\"']")
def a_space_at_the_end():
    """Your `show` puts a space after the last card too. A space should go only between two
    cards.
    """
    return hand("2S 3H").show() == "2-spades 3-hearts "
