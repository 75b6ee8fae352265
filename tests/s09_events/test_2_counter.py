import pytest

from coursekit.testing.checks import assert_read_only
from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s09_events.announcing import AnnouncingSource
from stages.s09_events.counter import HiLoCounter, hi_lo_tag
from stages.s09_events.events import CardDealt, HoleCardRevealed, MoveMade, RoundEnded, Shuffled

from .helpers import deal, expect_count, watching


@pytest.mark.task(4)
@pytest.mark.parametrize("code", ["2S", "3H", "4D", "5C", "6S"])
def test_two_to_six_are_tagged_plus_one(code):
    tag = hi_lo_tag(cards(code)[0])
    assert tag == 1, f"For {code}, hi_lo_tag returned {tag!r}. It should return 1."


@pytest.mark.task(4)
@pytest.mark.parametrize("code", ["7S", "8H", "9D"])
def test_seven_to_nine_are_tagged_zero(code):
    tag = hi_lo_tag(cards(code)[0])
    assert tag == 0, f"For {code}, hi_lo_tag returned {tag!r}. It should return 0."


@pytest.mark.task(4)
@pytest.mark.parametrize("code", ["10S", "JH", "QD", "KC", "AS"])
def test_tens_face_cards_and_aces_are_tagged_minus_one(code):
    tag = hi_lo_tag(cards(code)[0])
    assert tag == -1, f"For {code}, hi_lo_tag returned {tag!r}. It should return -1."


@pytest.mark.task(5)
@pytest.mark.parametrize(("decks", "unseen"), [(1, 52), (6, 312)])
def test_a_new_counter_has_seen_nothing(decks, unseen):
    expect_count(HiLoCounter(decks), 0, unseen, f"For a new HiLoCounter({decks})")


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("dealt", "running", "unseen"),
    [("5H", 1, 51), ("8C", 0, 51), ("KS AD 3C QH", -2, 48), ("5H 5H", 2, 50)],
)
def test_each_card_dealt_face_up_is_counted(dealt, running, unseen):
    _, counter = watching(1, dealt)
    expect_count(counter, running, unseen, f"After {dealt} from one deck")


@pytest.mark.task(5)
def test_cards_count_whoever_gets_them():
    publisher, counter = watching(2)
    for seat in [None, 0, 3]:
        publisher.publish(CardDealt(cards("4S")[0], seat))
    expect_count(counter, 3, 101, "After 4S went to the dealer and to two seats, from two decks")
    publisher.publish(CardDealt(cards("4S")[0], seat=3, hand=1))
    expect_count(counter, 4, 100, "After three 4S, and one more to the second hand of a seat")


@pytest.mark.task(5)
def test_the_hole_card_counts_only_when_it_is_turned_over():
    publisher, counter = watching()
    source = AnnouncingSource(StackedCards(cards("KS")), publisher)
    source.deal_hole_card()
    expect_count(counter, 0, 52, "With KS dealt face down from one deck")
    source.reveal()
    expect_count(counter, -1, 51, "After the hole card KS was turned over")
    publisher, counter = watching(2, "KS QH")
    publisher.publish(HoleCardRevealed(cards("KS")[0]))
    expect_count(counter, -3, 101, "After KS QH from two decks, and a hole card KS turned over")


@pytest.mark.task(5)
@pytest.mark.parametrize("refilled", [104, 37, 156])
def test_a_shuffle_starts_the_count_again(refilled):
    publisher, counter = watching(2, "2S 3S")
    publisher.publish(Shuffled(refilled))
    expect_count(counter, 0, refilled, f"After 2S 3S and then Shuffled({refilled})")
    deal(publisher, "KS")
    expect_count(counter, -1, refilled - 1, f"After Shuffled({refilled}) and then KS")
    deal(publisher, "2S")
    publisher.publish(Shuffled(refilled))
    expect_count(counter, 0, refilled, f"After KS 2S and then Shuffled({refilled})")


@pytest.mark.task(5)
def test_the_count_continues_from_round_to_round():
    publisher, counter = watching(1, "2S 3S")
    publisher.publish(MoveMade("stand", 0))
    publisher.publish(RoundEnded())
    expect_count(counter, 2, 50, "After 2S 3S from one deck, a move and the end of the round")


@pytest.mark.task(5)
def test_the_cards_unseen_never_go_below_zero():
    publisher, counter = watching()
    publisher.publish(Shuffled(2))
    deal(publisher, "2S 3S 4S")
    expect_count(counter, 3, 0, "After Shuffled(2) and then 2S 3S 4S")
    publisher.publish(HoleCardRevealed(cards("5S")[0]))
    expect_count(counter, 4, 0, "After Shuffled(2), then 2S 3S 4S and the hole card 5S")


@pytest.mark.task(5)
def test_each_counter_counts_only_what_it_has_watched():
    publisher, early = watching(1, "2S 3S")
    late = HiLoCounter(1)
    late.watch(publisher)
    deal(publisher, "KS")
    expect_count(early, 1, 49, "For a counter that watched 2S 3S KS")
    expect_count(late, -1, 51, "For a second counter that watched only KS")


@pytest.mark.task(5)
def test_the_running_count_and_cards_unseen_are_read_only():
    _, counter = watching(1, "2S")
    assert_read_only(counter, "running_count", 9)
    assert_read_only(counter, "cards_unseen", 9)
    expect_count(counter, 1, 51, "After 2S from one deck")


@pytest.mark.task(6)
@pytest.mark.parametrize(("dealt", "unseen", "true"), [("2S 3S", 52, 2), ("2S 3S 4S 5S", 104, 2)])
def test_the_true_count_is_the_running_count_for_each_deck_unseen(dealt, unseen, true):
    expect_true_count(dealt, unseen, true)


@pytest.mark.task(6)
@pytest.mark.parametrize(
    ("dealt", "unseen", "true"), [("2S", 104, 0.5), ("KS QS AS", 78, -2), ("5S", 13, 4)]
)
def test_neither_the_decks_nor_the_true_count_are_rounded(dealt, unseen, true):
    expect_true_count(dealt, unseen, true)


@pytest.mark.task(6)
def test_with_no_card_unseen_the_true_count_is_zero():
    expect_true_count("2S", 1, 52)
    try:
        expect_true_count("2S 3S", 0, 0)
    except ZeroDivisionError:
        pytest.fail("With no card unseen, true_count divided by zero. It should be 0.0.")


@pytest.mark.task(6)
def test_the_true_count_is_read_only_and_never_stale():
    publisher, counter = watching(1, "2S")
    assert_read_only(counter, "true_count", 9.0)
    publisher.publish(Shuffled(52))
    assert counter.true_count == 0, (
        f"After 2S and a shuffle, true_count was {counter.true_count!r}. It should be 0.0."
    )
    publisher.publish(HoleCardRevealed(cards("2S")[0]))
    assert counter.true_count == pytest.approx(52 / 51), (
        f"After Shuffled(52) and the hole card 2S, true_count was {counter.true_count!r}. "
        f"It should be {52 / 51}."
    )


def expect_true_count(dealt, unseen, true):
    publisher, counter = watching(6)
    publisher.publish(Shuffled(unseen + len(cards(dealt))))
    deal(publisher, dealt)
    assert counter.true_count == pytest.approx(true), (
        f"After {dealt}, with {unseen} cards unseen, true_count was {counter.true_count!r}. "
        f"It should be {float(true)}."
    )
