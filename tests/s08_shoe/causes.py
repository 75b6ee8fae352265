"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

import random

from coursekit.testing.causes import cause
from stages.s07_money.rules import Rules
from stages.s08_shoe.shoe import Shoe


def shoe(decks=1):
    return Shoe(Rules(decks=decks, penetration=0.5), random.Random(1))


def left_after_a_round_of(count):
    used = shoe()
    for _ in range(count):
        used.next_card()
    used.end_round()
    return len(used)


@cause("a_shoe_holds_*")
def only_one_deck():
    """Your shoe holds 52 cards even when the rules ask for 2 or 6 decks. It should hold that
    many decks.
    """
    return len(shoe(2)) == len(shoe(6)) == 52


@cause("a_loop_sees_*", at="Shoe.__iter__")
def looking_deals():
    """Your shoe loses cards when a loop goes over it. Looking should change nothing."""
    used = shoe()
    next(iter(used))
    return len(used) < len(shoe())


@cause("deal_waits_*", at="Shoe.deal")
def deal_does_not_wait():
    """Your `deal` takes its cards as soon as it is called. It should take each one only when it
    is asked for, as a generator function does.
    """
    used = shoe()
    used.deal(5)
    return len(used) == 47


@cause("a_round_that_reaches_*")
def the_cut_card_must_be_passed():
    """Your `end_round` shuffles after the cut card, but not exactly at it. Reaching the cut
    card should be enough.
    """
    return [left_after_a_round_of(count) for count in (26, 27)] == [26, 52]
