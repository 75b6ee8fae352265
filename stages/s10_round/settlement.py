"""Who won a hand, and what that pays."""

from stages.s03_hand.hand import BEST_TOTAL, Hand
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s09_events.events import Result
from stages.s10_round.seat import StakedHand


def judge(hand: StakedHand, dealer: Hand, rules: Rules) -> Result:
    """Compare a finished hand with the dealer's. The first line that applies decides.

    1. A bust hand is a BUST, whatever the dealer has.
    2. A natural is a BLACKJACK, or a PUSH if the dealer peeks and has a blackjack too.
    3. The hand LOSEs to a dealer's blackjack, and to any 21 if `rules.dealer_21_wins`.
    4. The hand WINs if the dealer is bust.
    5. The higher total wins, and equal totals are a PUSH.

    >>> judge(StakedHand(Money(500), cards("KS 9H")), Hand(cards("10D 8C")), Rules())
    <Result.WIN: 'win'>
    """
    # TODO Task 1: who won, and what it pays
    raise NotImplementedError("judge")


def payout(result: Result, stake: Money, rules: Rules) -> Money:
    """Return what goes back to the bankroll for a result of `judge`, stake included.

    A BLACKJACK wins `rules.blackjack_pays` times the stake, and a WIN pays 1:1.
    A PUSH gets the stake back. A LOSE or a BUST gets nothing.

    >>> print(payout(Result.BLACKJACK, Money.dollars(5), Rules()))
    $12.50
    """
    # TODO Task 1: who won, and what it pays
    raise NotImplementedError("payout")
