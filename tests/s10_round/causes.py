"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s09_events.events import Result
from stages.s10_round.seat import StakedHand
from stages.s10_round.settlement import judge, payout


def judged(player, dealer, *, from_split=False):
    hand = StakedHand(Money(1000), cards(player), from_split=from_split)
    return judge(hand, Hand(cards(dealer)), Rules())


@cause("a_bust_hand_is_*", at="judge", line=r"bust")
def a_bust_is_saved_by_the_dealers():
    """Your `judge` lets a bust hand win when the dealer busts too. The player went over 21
    first, so the player should lose.
    """
    return (
        judged("KS QH 5D", "KD 6C QS") is Result.WIN and judged("KS QH 5D", "KD 9C") is Result.BUST
    )


@cause("21_after_a_split_*", at="judge", line=r"(?<!dealer)\.is_blackjack")
def a_split_21_is_a_blackjack():
    """Your `judge` calls two cards that make 21 after a split a blackjack. They should be an
    ordinary 21. A StakedHand has a property that knows the difference.
    """
    return judged("AS KH", "KD 9C", from_split=True) is Result.BLACKJACK


@cause("a_blackjack_pays_*", "a_payout_includes_*", at="payout", line=r"blackjack_pays")
def a_blackjack_loses_its_stake():
    """Your `payout` for a blackjack is only as much as the winnings. It should include the
    stake too.
    """
    return payout(Result.BLACKJACK, Money(1000), Rules()).cents == 1500
