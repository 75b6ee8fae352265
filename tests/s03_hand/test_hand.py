"""Stage 3. `cards("AS 10H")` is a short way to write the ace of spades and the 10 of hearts."""

from collections.abc import MutableSequence

import pytest

from coursekit.testing.checks import assert_read_only, first_difference
from stages.s01_card.card import Card
from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand


def written(held):
    """Write a tuple of cards as `cards` reads them. Anything else is shown as it is."""
    if not (isinstance(held, tuple) and held and all(isinstance(card, Card) for card in held)):
        return repr(held)
    ranks = [card.rank.value if card.rank.value.isdigit() else card.rank.name[0] for card in held]
    return " ".join(rank + card.suit.name[0] for rank, card in zip(ranks, held, strict=True))


def after_adding(dealt, count):
    """Begin a message about a hand that has been given the first `count` of these cards."""
    codes = dealt.split()
    return f"After call {count} of add_card, with {' '.join(codes[:count])} in the hand"


@pytest.mark.task(1)
@pytest.mark.parametrize("dealt", ["KS", "9D 2C AH", "5H 5H", "KS QH 5D 2C"])
def test_a_hand_holds_its_cards_in_order_as_a_tuple(dealt):
    held, expected = Hand(cards(dealt)).cards, tuple(cards(dealt))
    assert isinstance(held, tuple) or held == expected, (
        f"With {dealt}, cards was {held!r}. It should be a tuple of the cards."
    )
    assert held == expected, f"With {dealt}, {first_difference(held, expected, 'card')}"


@pytest.mark.task(1)
def test_an_added_card_goes_at_the_end():
    hand = Hand(cards("9D"))
    for card in cards("2C 9D"):
        hand.add_card(card)
    assert hand.cards == tuple(cards("9D 2C 9D")), (
        f"After adding 2C and 9D to 9D, cards was {written(hand.cards)}. It should hold 9D 2C 9D."
    )
    twice = cards("KS")[0]
    hand = Hand([twice, twice])
    hand.add_card(twice)
    assert hand.cards == tuple(cards("KS KS KS")), (
        f"After Hand([card, card]) and add_card(card), all with one KS, cards was "
        f"{written(hand.cards)}. It should hold KS KS KS."
    )


@pytest.mark.task(1)
def test_the_length_of_a_hand_is_the_cards_held():
    hand = Hand()
    assert len(hand) == 0, f"len(Hand()) was {len(hand)}. It should be 0."
    for count, card in enumerate(cards("KS 2H 2H"), start=1):
        hand.add_card(card)
        assert len(hand) == count, (
            f"{after_adding('KS 2H 2H', count)}, len(hand) was {len(hand)}. It should be {count}."
        )


@pytest.mark.task(1)
@pytest.mark.parametrize("container", [tuple, iter])
def test_a_hand_starts_from_any_iterable(container):
    hand = Hand(container(cards("4C 8D")))
    hand.add_card(cards("KS")[0])
    assert hand.cards == tuple(cards("4C 8D KS")), (
        f"After adding KS to Hand({container.__name__}(cards('4C 8D'))), cards was "
        f"{written(hand.cards)}. It should hold 4C 8D KS."
    )


@pytest.mark.task(1)
def test_a_hand_keeps_its_own_copy_of_the_cards():
    mine = cards("4C 8D")
    hand = Hand(mine)
    hand.add_card(cards("KS")[0])
    assert mine == cards("4C 8D"), (
        f"After Hand(mine).add_card(...), the caller's list had {len(mine)} cards. "
        "It should still have its 2: the hand needs a list of its own."
    )
    mine.clear()
    assert hand.cards == tuple(cards("4C 8D KS")), (
        f"After the caller emptied its list, the hand's cards was {written(hand.cards)}. "
        "It should still hold 4C 8D KS."
    )
    hand = Hand(cards("4C"))
    returned = hand.add_card(cards("2H")[0])
    if isinstance(returned, MutableSequence):
        returned.clear()
        assert hand.cards == tuple(cards("4C 2H")), (
            f"add_card returned a list. After the caller emptied it, cards was "
            f"{written(hand.cards)}. It should still hold 4C 2H: add_card should return nothing."
        )


@pytest.mark.task(1)
def test_two_hands_never_share_cards():
    mine, yours = Hand(), Hand()
    mine.add_card(cards("KS")[0])
    assert (len(mine), len(yours)) == (1, 0), (
        f"After KS was added to one of two empty hands, they held {len(mine)} and {len(yours)} "
        "cards. They should hold 1 and 0."
    )


@pytest.mark.task(1)
def test_the_cards_cannot_be_swapped_for_others():
    hand = Hand(cards("10S 6H"))
    assert_read_only(hand, "cards", tuple(cards("AS KH")))
    assert hand.cards == tuple(cards("10S 6H")), (
        f"After a refused change to 10S 6H, cards was {written(hand.cards)}. "
        "It should be unchanged."
    )


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("dealt", "total"),
    [("2S 3H", 5), ("KS QH", 20), ("4S 7H", 11), ("KS QH 5D", 25), ("", 0), ("5H 5H", 10)],
)
def test_a_hand_without_aces_adds_up_its_cards(dealt, total):
    hand = Hand(cards(dealt))
    assert hand.total == total, (
        f"With {dealt or 'no cards'}, total was {hand.total!r}. It should be {total}."
    )


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("dealt", "total"),
    [("AS", 11), ("6H AS", 17), ("AS 6H", 17), ("AS KH", 21), ("2S 3H AD", 16), ("2S AD 8H", 21)],
)
def test_an_ace_is_eleven_when_there_is_room(dealt, total):
    hand = Hand(cards(dealt))
    assert hand.total == total, f"With {dealt}, total was {hand.total!r}. It should be {total}."


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("dealt", "total"),
    [
        ("AS AH", 12),
        ("AS 6H 9D", 16),
        ("5S 6H AD", 12),
        ("10S AH AD", 12),
        ("AS AH 9D", 21),
        ("AS AH AD AC", 14),
        ("9S 2H AD 7C AC", 20),
        ("AS AS AS", 13),
    ],
)
def test_an_ace_drops_to_one_rather_than_bust(dealt, total):
    hand = Hand(cards(dealt))
    assert hand.total == total, f"With {dealt}, total was {hand.total!r}. It should be {total}."


@pytest.mark.task(2)
@pytest.mark.parametrize(("dealt", "total"), [("KS QH 5D AC", 26), ("AS AH KD QC", 22)])
def test_a_bust_hand_counts_every_ace_as_one(dealt, total):
    hand = Hand(cards(dealt))
    assert hand.total == total, f"With {dealt}, total was {hand.total!r}. It should be {total}."


@pytest.mark.task(2)
def test_the_total_is_revalued_after_every_card():
    hand, dealt = Hand(), "AS 6H 9D AC KS"
    for count, expected in enumerate([11, 17, 16, 17, 27], start=1):
        hand.add_card(cards(dealt)[count - 1])
        total = hand.total
        assert total == expected, (
            f"{after_adding(dealt, count)}, total was {total!r}. It should be {expected}."
        )


@pytest.mark.task(2)
@pytest.mark.parametrize(("dealt", "total"), [("10S 6H", 16), ("AS 2H", 13)])
def test_the_total_cannot_be_set(dealt, total):
    hand = Hand(cards(dealt))
    assert_read_only(hand, "total", 21)
    assert hand.total == total, (
        f"After a refused change to {dealt}, total was {hand.total!r}. It should be {total}."
    )


@pytest.mark.task(2)
def test_working_out_the_total_leaves_the_cards_alone():
    hand = Hand(cards("AS 9H 2D"))
    for time in ("first", "second"):
        total = hand.total
        assert total == 12, (
            f"With AS 9H 2D, total was {total!r} the {time} time that it was read. It should be 12."
        )
    assert hand.cards == tuple(cards("AS 9H 2D")), (
        f"After total was read, cards was {written(hand.cards)}. "
        "It should still be AS 9H 2D, in order."
    )


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("dealt", "soft"),
    [
        ("AS 6H", True),
        ("10S 7H", False),
        ("4S 7H", False),
        ("AS 6H 9D", False),
        ("AS KH", True),
        ("AS AH", True),
        ("2S 3H AD", True),
        ("10S AH AD", False),
        ("KS QH 5D AC", False),
        ("", False),
    ],
)
def test_a_hand_is_soft_while_an_ace_counts_as_eleven(dealt, soft):
    hand = Hand(cards(dealt))
    assert hand.is_soft is soft, (
        f"With {dealt or 'no cards'}, is_soft was {hand.is_soft!r}. It should be {soft}."
    )
    assert_read_only(hand, "is_soft", not soft)


@pytest.mark.task(3)
def test_a_hand_can_turn_soft_and_then_hard_again():
    hand, dealt = Hand(), "5S AH 3D 9C"
    for count, expected in enumerate([False, True, True, False], start=1):
        hand.add_card(cards(dealt)[count - 1])
        soft = hand.is_soft
        assert soft == expected, (
            f"{after_adding(dealt, count)}, is_soft was {soft!r}. It should be {expected}."
        )


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("dealt", "bust"),
    [("KS QH", False), ("KS QH 2D", True), ("KS 5H 6D", False), ("KS QH AD", False), ("", False)],
)
def test_a_hand_is_bust_only_over_21(dealt, bust):
    hand = Hand(cards(dealt))
    assert hand.is_bust is bust, (
        f"With {dealt or 'no cards'}, is_bust was {hand.is_bust!r}. It should be {bust}."
    )
    assert_read_only(hand, "is_bust", not bust)


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("dealt", "blackjack"),
    [
        ("AS KH", True),
        ("10D AC", True),
        ("KS QH", False),
        ("AS 9H", False),
        ("4S 7H", False),
        ("7S 7H 7D", False),
        ("AS KH QD", False),
        ("AS AH", False),
        ("AS 5H 5D", False),
        ("", False),
    ],
)
def test_a_blackjack_is_21_with_exactly_two_cards(dealt, blackjack):
    hand = Hand(cards(dealt))
    assert hand.is_blackjack is blackjack, (
        f"With {dealt or 'no cards'}, is_blackjack was {hand.is_blackjack!r}. "
        f"It should be {blackjack}."
    )
    assert_read_only(hand, "is_blackjack", not blackjack)


@pytest.mark.task(4)
def test_bust_and_blackjack_follow_the_cards_as_they_arrive():
    hand, dealt = Hand(), "AS KH QD 5C"
    for count, card in enumerate(cards(dealt), start=1):
        hand.add_card(card)
        story = after_adding(dealt, count)
        blackjack, expected = hand.is_blackjack, count == 2
        assert blackjack == expected, (
            f"{story}, is_blackjack was {blackjack!r}. It should be {expected}."
        )
        bust, expected = hand.is_bust, count == 4
        assert bust == expected, f"{story}, is_bust was {bust!r}. It should be {expected}."


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("dealt", "text"),
    [
        ("KD", "king-diamonds"),
        ("AS 6H", "ace-spades 6-hearts"),
        ("10C 2D 10C", "10-clubs 2-diamonds 10-clubs"),
        ("", ""),
    ],
)
def test_a_hand_shows_its_cards_with_one_space_between(dealt, text):
    shown = Hand(cards(dealt)).show()
    assert shown == text, (
        f"With {dealt or 'no cards'}, show() returned {shown!r}. It should be {text!r}."
    )
