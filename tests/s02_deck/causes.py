"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

import random

from coursekit.testing.causes import cause
from stages.s01_card.ranks import Rank, Suit
from stages.s02_deck.deck import Deck

IN_ORDER = [(rank, suit) for suit in Suit for rank in Rank]


def deal(deck, count=52):
    return [(card.rank, card.suit) for card in (deck.next_card() for _ in range(count))]


def shuffled(rng=None):
    deck = Deck(rng)
    deck.shuffle()
    return deal(deck, 12)


def after(count):
    deck = Deck(random.Random(1))
    deal(deck, count)
    return deck


def works(action):
    try:
        action()
    except (AttributeError, IndexError):
        return False
    return True


@cause("a_new_deck_deals_*", at="Deck.next_card", line=r"\.pop\(\s*(-1)?\s*\)|\[-1\]")
def dealing_from_the_end():
    """Your deck deals in exactly the opposite order, last card first. If you use `pop()`, note
    that it takes from the end of a list.
    """
    return deal(Deck()) == IN_ORDER[::-1]


@cause("a_new_deck_deals_*", at="Deck.__init__", line=r"\bfor\b.*\bRank\b")
def rank_by_rank():
    """Your deck goes rank by rank: all four aces, then all four twos. It should finish one suit
    before the next. In nested loops, the outer loop changes most slowly.
    """
    return deal(Deck(), 8) == [(rank, suit) for rank in (Rank.ACE, Rank.TWO) for suit in Suit]


@cause(
    "a_new_deck_deals_*",
    "a_deck_with_a_generator_stays_*",
    at="Deck.__init__",
    line=r"(shuffle|sample)\w*\(",
)
def shuffled_when_new():
    """Your deck deals in a random order before anyone calls `shuffle`. It should stay in order
    until then, or until its cards are all dealt.
    """
    one, other = (deal(Deck(random.Random(seed)), 12) for seed in (1, 2))
    return one != other and not set(one) <= set(IN_ORDER[:26]) and len(set(one)) == 12


@cause("a_new_deck_deals_*")
def always_the_first_card():
    """Your `next_card` gives the first card again and again. The deck should remember that a
    card has been dealt.
    """
    return deal(Deck(), 3) == IN_ORDER[:1] * 3


@cause("a_new_deck_deals_*")
def the_first_card_is_skipped():
    """Your deck starts to deal at its second card. The first position in a list is 0, not 1."""
    return deal(Deck(), 14) == IN_ORDER[1:15]


@cause("a_new_deck_deals_*")
def the_last_card_is_withheld():
    """Your deck deals the first 51 cards correctly, but not the 52nd. A deck that still has one
    card should not count as empty.
    """
    decks = [Deck(random.Random(seed)) for seed in (1, 2)]
    starts = [deal(deck, 51) for deck in decks]
    last = []
    works(lambda: last.extend(deck.next_card() for deck in decks))
    is_dealt = bool(last) and all(card and (card.rank, card.suit) == IN_ORDER[51] for card in last)
    return starts == [IN_ORDER[:51]] * 2 and len(Deck()) == 52 and not is_dealt


@cause("the_length_of_a_deck_*")
def the_length_never_falls():
    """Your `__len__` still gives 52 after cards are dealt. It should count only the cards that
    are left.
    """
    return [len(after(count)) for count in (0, 1, 5)] == [52, 52, 52]


@cause("a_shuffle_*", "shuffling_one_*", "decks_without_*", at="Deck.__init__", line=r"=\s*rng\s*$")
def no_generator_by_default():
    """Your deck can shuffle only when it is given a generator. With `Deck()`, `rng` is None, so
    the deck should make a generator itself.
    """
    return works(lambda: shuffled(random.Random(1))) and not works(shuffled)


@cause("a_shuffle_gathers_*")
def dealt_cards_are_not_gathered():
    """Your deck is still without its dealt cards after `shuffle`. It should have all 52 again."""
    deck = after(5)
    deck.shuffle()
    return len(deck) == 47


@cause(
    "the_seed_decides_the_shuffle",
    "a_deck_with_a_generator_leaves_*",
    at="Deck.shuffle",
    line=r"\brandom\.\w+\(|\bRandom\(",
)
def the_given_generator_is_ignored():
    """Your `shuffle` does not use the generator that the deck was given, so the seed decides
    nothing. `random.shuffle`, and each new `Random()`, use a different generator.
    """
    rng = random.Random(1)
    before = rng.getstate()
    return shuffled(rng) != shuffled(random.Random(1)) and rng.getstate() == before


@cause("decks_without_*", at="Deck", line=r"(Random|seed)\(\s*\d")
def a_fixed_seed():
    """Your decks all shuffle into the same order when they are given no generator, as happens
    with a fixed seed. A generator made with no seed is different each time.
    """
    return shuffled() == shuffled() != IN_ORDER[:12]


@cause("an_empty_deck_starts_*", "each_fresh_deck_*")
def no_shuffle_when_empty():
    """Your empty deck starts again in the same order as before. It should shuffle first."""
    return deal(after(52), 12) == IN_ORDER[:12]
