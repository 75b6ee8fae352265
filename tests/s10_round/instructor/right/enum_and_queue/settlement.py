"""Settlement by ranking both hands, and a table of multiples."""

from stages.s09_events.events import Result


def judge(hand, dealer, rules):
    if hand.total > 21:
        return Result.BUST
    if hand.is_natural:
        tied = dealer.is_blackjack and rules.dealer_peeks
        return Result.PUSH if tied else Result.BLACKJACK
    strength = 0 if dealer.is_bust else dealer.total
    if strength == 21 and (len(dealer) == 2 or rules.dealer_21_wins):
        strength = 22
    if strength == hand.total:
        return Result.PUSH
    return Result.WIN if strength < hand.total else Result.LOSE


def payout(result, stake, rules):
    multiples = {Result.BLACKJACK: 1 + rules.blackjack_pays, Result.WIN: 2, Result.PUSH: 1}
    return stake * multiples.get(result, 0)
