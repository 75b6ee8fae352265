"""What the felt shows, without a screen."""

import random
import re

import pytest

from casino.session.controller import Controller
from casino.session.game import GameSession
from casino.settings import Settings
from casino.storage.file_saver import FileSaver
from casino.terminal.felt import FeltScene, draw
from casino.terminal.layout import arrange
from casino.terminal.playback import Playback
from casino.terminal.presenter import Presenter

LEAST_FELT = (80, 15)
"""What 80x24 leaves beside the coach, two lines of standings and a long prompt."""


def assert_every_value_shows(view):
    text = draw(FeltScene(view, view), *LEAST_FELT).plain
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
    session = GameSession(Settings(bots=4, hands=3, cards=cards, seed=1, stack=100_000))
    for _ in range(4):
        session.bet(125)
        while legal := session.legal_moves():
            assert_every_value_shows(session.view())
            session.play("split" if "split" in legal else legal[0])
        assert_every_value_shows(session.view())


def test_a_card_slides_in_and_its_value_waits_for_it():
    before, frame = GameSession(Settings(cards="KS 9H 7D 8C")).bet(5)[1:3]
    moments = [
        draw(FeltScene(frame.view, before.view, frame=frame, progress=progress), 80, 20).plain
        for progress in (0, 0.3, 0.6, 1)
    ]
    assert len(set(moments)) == 4
    assert ["17" in moment for moment in moments] == [False, False, False, True]


def test_the_bet_that_is_shown_does_not_give_a_loss_away():
    session = GameSession(Settings(cards="KS AH 7D KC", stack=30))
    presenter = Presenter(
        Controller(session), FileSaver(None, None, 0), Playback(lambda: 0, "normal")
    )
    presenter.do("deal")
    assert (presenter.busy, presenter.bet, presenter.controller.bet) == (True, 25, 5)


def test_the_result_stays_readable_through_a_shuffle():
    now = [0]
    session = GameSession(Settings(cards="KS 9H QD 8C", changes={"penetration": 0}, seed=1))
    presenter = Presenter(
        Controller(session), FileSaver(None, None, 0), Playback(lambda: now[0], "normal")
    )
    shuffling = []
    for action in ("deal", "stand", "deal", "stand"):
        presenter.do(action)
        while presenter.busy:
            if presenter.playback.frame.kind == "shuffle" and presenter.scene().view.seats:
                shuffling.append(draw(presenter.scene(), 80, 20).plain)
            now[0] += 0.2
            presenter.tick()
    assert len(set(shuffling)) > 2
    assert all(re.search("You (win|lose|break)", moment) for moment in shuffling)
    assert "shuffled" in presenter.prompt()


@pytest.mark.parametrize("height", [9, 14, 20])
def test_a_covered_ten_never_reads_as_a_one(height):
    session = GameSession(Settings(cards="10S 9H 10D 8C"))
    session.bet(5)
    view = session.view()
    for width in range(18, 60):
        text = draw(FeltScene(view, view), width, height).plain
        assert "10" in text and "1│" not in text, text
