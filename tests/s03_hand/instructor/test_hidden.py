"""The rules of stage 3, on other hands."""

import pytest

from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand

# Each row is the cards, then the total and the kind of hand after each of them.
GAMES = [
    ("3C AD 7H 2S 9C", "3 14 21 13 22", "hard soft soft hard bust"),
    ("JD AH AC 9S AS", "10 21 12 21 22", "hard blackjack hard hard bust"),
    ("AC QS 4D 6H", "11 21 15 21", "soft blackjack hard hard"),
    ("AD AC AH 8S AS KC", "11 12 13 21 12 22", "soft soft soft soft hard bust"),
    ("2C 2D 2H 4S AC AD", "2 4 6 10 21 12", "hard hard hard hard soft hard"),
    ("8H 3S AD 9C", "8 11 12 21", "hard hard hard hard"),
    ("6D 5C JH 10S", "6 11 21 31", "hard hard hard bust"),
    ("AH " * 12, "11 12 13 14 15 16 17 18 19 20 21 12", "soft " * 11 + "hard"),
]


def hands(dealt, totals, kinds):
    """Yield each step of a game twice: grown by add_card, and made in one go."""
    codes, grown = dealt.split(), Hand()
    for count, (total, kind) in enumerate(zip(totals.split(), kinds.split(), strict=True), 1):
        so_far = " ".join(codes[:count])
        grown.add_card(cards(so_far)[-1])
        yield grown, f"{so_far} added one by one", int(total), kind
        yield Hand(cards(so_far)), so_far, int(total), kind


@pytest.mark.task(1)
def test_hands_made_from_one_list_go_their_own_ways():
    shared = cards("JC 3S")
    mine, yours = Hand(shared), Hand(card for card in shared)
    shared.reverse()
    earlier = mine.cards
    mine.add_card(cards("7D")[0])
    for what, held, dealt in [
        ("the first hand", mine.cards, "JC 3S 7D"),
        ("the second hand", yours.cards, "JC 3S"),
        ("the tuple read before 7D", earlier, "JC 3S"),
    ]:
        assert held == tuple(cards(dealt)), (
            f"Two hands were made from JC 3S, that list was reversed, and 7D was added to the "
            f"first. Then {what} held {held!r}. It should hold {dealt}, as a tuple."
        )


@pytest.mark.task(1)
@pytest.mark.parametrize("dealt", ["QH", "2C 2C 2C 2C 3D 3D 3D", "KS KH KD KC"])
def test_a_hand_holds_and_counts_every_card(dealt):
    hand, expected = Hand(cards(dealt)), tuple(cards(dealt))
    assert (hand.cards, len(hand)) == (expected, len(expected)), (
        f"With {dealt}, cards was {hand.cards!r} and len was {len(hand)}. "
        f"It should hold all {len(expected)}, in order."
    )


@pytest.mark.task(2)
@pytest.mark.parametrize("game", GAMES)
def test_the_total_is_the_best_at_every_step(game):
    for hand, dealt, total, _ in hands(*game):
        assert hand.total == total, f"With {dealt}, total was {hand.total!r}. It should be {total}."


@pytest.mark.task(2)
def test_a_hand_made_from_an_iterator_has_the_right_total():
    total = Hand(iter(cards("3D AH 4C"))).total
    assert total == 18, f"Hand(iter(cards('3D AH 4C'))).total was {total!r}. It should be 18."


@pytest.mark.task(3)
@pytest.mark.parametrize("game", GAMES)
def test_softness_is_right_at_every_step(game):
    for hand, dealt, _, kind in hands(*game):
        soft = kind in ("soft", "blackjack")
        assert hand.is_soft is soft, (
            f"With {dealt}, is_soft was {hand.is_soft!r}. It should be {soft}."
        )


@pytest.mark.task(4)
@pytest.mark.parametrize("game", GAMES)
def test_bust_and_blackjack_are_right_at_every_step(game):
    for hand, dealt, _, kind in hands(*game):
        answers, expected = (hand.is_bust, hand.is_blackjack), (kind == "bust", kind == "blackjack")
        assert answers == expected, (
            f"With {dealt}, (is_bust, is_blackjack) was {answers!r}. It should be {expected}."
        )


@pytest.mark.task(5)
def test_a_hand_shows_the_cards_added_since_it_was_last_shown():
    hand = Hand(cards("QH 3C"))
    hand.show()
    hand.add_card(cards("AD")[0])
    text = "queen-hearts 3-clubs ace-diamonds"
    assert hand.show() == text, (
        f"After adding AD to QH 3C, show() returned {hand.show()!r}. It should be {text!r}."
    )
