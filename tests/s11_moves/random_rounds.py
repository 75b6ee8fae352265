"""Plays seeded random rounds, and checks that no move changes what is not its own."""

import random

from stages.s10_round.move import Phase

from .helpers import Press, Scene

# So few kinds of card make pairs, and equal hands, common.
STOCKS = ["8S 8S 8H 3C", "KS QH JD 10C 2C", "AS AH 5C 5D", "2S 2S 2H 9C"]
SWITCHES = ["doubling", "double_after_split", "surrender", "insurance", "dealer_peeks"]


def check_random_rounds(moves, seeds, check_turn=None):
    """Fail with the shortest story among the rounds that go wrong.

    `check_turn`, if given, is called with the scene before each move.
    """
    failures = []
    for seed in seeds:
        try:
            _play(moves, random.Random(seed), check_turn)
        except AssertionError as error:
            failures.append(error)
    if failures:
        raise min(failures, key=lambda error: len(str(error)))


def _play(moves, rng, check_turn):
    first, second, *then = rng.choices(rng.choice(STOCKS).split(), k=70)
    rules = {name: False for name in SWITCHES if rng.random() < 0.15}
    if rng.random() < 0.3:
        rules["max_hands"] = rng.randint(1, 3)
    dealer, bet = rng.choice(["AD 7C", "AD KC", "9D 8C", "6D KC"]), rng.choice([5, 10])
    money = bet + rng.choice([rng.randint(0, 8 * bet) / 2, 90])
    held, stack = f"{first} {second}", " ".join(then)
    scene = Scene([*moves, Press()], held, dealer, stack, bet=bet, money=money, **rules)
    scene.story += ", and a new move, press, that adds $4 to the hand's stake"
    try:
        for _ in range(100):
            if scene.round.phase is Phase.OVER:
                break
            if check_turn is not None:
                check_turn(scene)
            legal = scene.round.legal_moves()
            weights = [{"split": 8, "stand": 2}.get(name, 1) for name in legal]
            _check_move(scene, rng.choices(legal, weights)[0])
    except AssertionError as error:
        used = " ".join(then[: len(then) - len(scene.source)])
        error.args = (str(error).replace(stack, used or "not needed"),)
        raise


def _check_move(scene, name):
    seat, active = scene.seat, scene.round.active_hand
    others = [(hand, hand.stake) for hand in seat.hands if hand is not active]
    bet, money, leading = seat.bet, _all_money(scene), list(active.cards)
    place = seat.hands.index(active)
    scene.play(name)
    scene.expect("the seat's opening bet", seat.bet, bet)
    for hand, stake in others:
        assert hand in seat.hands, (
            f"{scene}, the seat had lost {hand.show()}. A move should leave other hands alone."
        )
        scene.expect(f"the stake on another hand, {hand.show()},", hand.stake, stake)
    if name == "split":
        found = " and ".join(str(hand.cards[0]) for hand in seat.hands[place : place + 2])
        scene.expect("the new hands' first cards", found, " and ".join(map(str, leading)))
    scene.expect("the bankroll and the stakes, less any winnings,", _all_money(scene), money)


def _all_money(scene):
    """The money that the seat began with, if every stake has been paid for exactly once."""
    seat = scene.seat
    if scene.round.phase is Phase.OVER:
        return seat.bankroll.balance - seat.net
    total = seat.bankroll.balance
    for bet in [*seat.hands, *seat.side_bets]:
        total += bet.stake
    return total
