"""Plays seeded random rounds, and checks what must be true of every one."""

import random

from stages.s07_money.money import Money
from stages.s10_round.move import Phase

from .helpers import RoundTable, codes, in_words
from .moves import Boost, Fold, Leave, Spread, Wager

# So few kinds of card make equal hands, naturals and 21s common.
CARDS = ["AS", "KH", "KH", "8D", "5C"]


def check_random_rounds(seeds):
    """Fail with the shortest story among the rounds that go wrong."""
    failures = []
    for seed in seeds:
        try:
            _play(random.Random(seed))
        except AssertionError as error:
            failures.append(error)
    if failures:
        raise min(failures, key=lambda error: len(str(error)))


def _play(rng):
    dealt = rng.choices(CARDS, k=120)
    bets = rng.choices([5, 10], k=rng.randint(1, 3))
    options = {} if rng.random() < 0.7 else {"dealer_peeks": False}
    extra = [Wager(), Leave(), Spread(), Boost(), Fold()]
    table = RoundTable(" ".join(dealt), bets, shared=500, extra=extra, **options)
    try:
        table.deal()
        while table.round.phase is not Phase.OVER and len(table.steps) < 200:
            _check_turn(table)
            table.play(_choose(rng, table))
        _check_end(table)
    except AssertionError as error:
        used = dealt[: len(dealt) - len(table.source)]
        error.args = (str(error).replace(" ".join(dealt), " ".join(used)),)
        raise


def _choose(rng, table):
    names = list(table.round.legal_moves())
    assert names, f"{table.story}, no move was legal, but the round was not over.{table.hands()}"
    if sum(len(seat.hands) for seat in table.seats) > 3 and "spread" in names:
        names.remove("spread")
    return rng.choice(names)


def _check_turn(table):
    if table.round.phase is not Phase.PLAYING:
        return
    waiting = [place for place, hand in _hands(table) if not hand.is_finished]
    assert waiting, (
        f"{table.story}, every hand was finished, but the round was not over.{table.hands()}"
    )
    table.assert_turn(*waiting[0])


def _check_end(table):
    table.assert_idle("OVER")
    dealer = table.round.dealer_cards
    nobody_plays = table.rules.dealer_peeks and sorted(card.value for card in dealer) == [1, 10]
    moves = [in_words(event) for event in table.events]
    for (seat, place), hand in _hands(table):
        name = f"seat {seat} hand {place}"
        assert hand.result is not None, (
            f"{table.story}, {name} ({codes(hand.cards)}) has no result.{table.hands()}"
        )
        # Only a move that the hand made, or its cards, can have ended its turn.
        ended = any(f"{move} by {name}" in moves for move in ["stand", "boost", "fold", "leave"])
        assert ended or nobody_plays or hand.total >= 21, (
            f"{table.story}, the round was over. It should wait for {name} ({codes(hand.cards)})."
            f"{table.hands()}"
        )
        event = f"{hand.result.name} {hand.returned - hand.stake} for {name}"
        table.expect(f"the number of events [{event}]", moves.count(event), 1)
    expected = Money.dollars(500)
    for seat in table.seats:
        expected += seat.net
    table.assert_balances(*[expected.cents / 100] * len(table.seats))


def _hands(table):
    for number, seat in enumerate(table.seats):
        for place, hand in enumerate(seat.hands):
            yield (number, place), hand
