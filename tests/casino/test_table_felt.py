"""What the felt shows, without a screen."""

import random
import re

import pytest

from casino.books import Books
from casino.settings import Settings
from casino.sitting import Sitting
from casino.table.felt import Scene, draw
from casino.table.layout import arrange
from casino.table.playback import Playback
from casino.table.visit import Visit

LEAST_FELT = (80, 15)
"""What 80x24 leaves beside the coach, two lines of standings and a long prompt."""


def assert_every_value_shows(view):
    text = draw(Scene(view, view), *LEAST_FELT).plain
    layout = arrange(view, *LEAST_FELT)
    assert layout.height <= LEAST_FELT[1]
    assert len(layout.drawn + layout.listed) == sum(len(seat.hands) for seat in view.seats)
    for spot in layout.listed:
        total = spot.hand.value.partition(",")[0]
        assert re.search(rf"{spot.name} +((\w+[♣♦♥♠] )+\()?{total}", text), text
    for spot in layout.drawn:
        assert spot.name in text and spot.hand.value in text, text
    assert ("►" in text) == any(hand.active for seat in view.seats for hand in seat.hands)


@pytest.mark.parametrize("ranks", ["8", "A 2 2 2 3", "A 2 3 4 5 6 7 8 9 10 K"])
def test_every_hand_shows_its_value_at_80x24_however_many_are_out(ranks):
    rng = random.Random(4)
    cards = " ".join(rng.choice(ranks.split()) + "S" for _ in range(600))
    sitting = Sitting(Settings(bots=4, hands=3, cards=cards, seed=1, stack=100_000))
    for _ in range(4):
        sitting.bet(125)
        while legal := sitting.legal_moves():
            assert_every_value_shows(sitting.view())
            sitting.play("split" if "split" in legal else legal[0])
        assert_every_value_shows(sitting.view())


def test_a_card_slides_in_and_its_value_waits_for_it():
    before, frame = Sitting(Settings(cards="KS 9H 7D 8C")).bet(5)[1:3]
    moments = [
        draw(Scene(frame.view, before.view, frame=frame, progress=progress), 80, 20).plain
        for progress in (0, 0.3, 0.6, 1)
    ]
    assert len(set(moments)) == 4
    assert ["17" in moment for moment in moments] == [False, False, False, True]


def test_the_result_stays_readable_through_a_shuffle():
    now = [0]
    sitting = Sitting(Settings(cards="KS 9H QD 8C", changes={"penetration": 0}, seed=1))
    visit = Visit(sitting, Books(None, None, 0), Playback(lambda: now[0], "normal"))
    shuffling = []
    for action in ("deal", "stand", "deal", "stand"):
        visit.do(action)
        while visit.busy:
            if visit.playback.frame.kind == "shuffle" and visit.scene().view.seats:
                shuffling.append(draw(visit.scene(), 80, 20).plain)
            now[0] += 0.2
            visit.tick()
    assert len(set(shuffling)) > 2
    assert all(re.search("You (win|lose|break)", moment) for moment in shuffling)
    assert "shuffled" in visit.prompt()


@pytest.mark.parametrize("height", [9, 14, 20])
def test_a_covered_ten_never_reads_as_a_one(height):
    sitting = Sitting(Settings(cards="10S 9H 10D 8C"))
    sitting.bet(5)
    view = sitting.view()
    for width in range(18, 60):
        text = draw(Scene(view, view), width, height).plain
        assert "10" in text and "1│" not in text, text
