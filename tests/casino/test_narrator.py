"""What every front end is told about a round."""

import pytest

from casino.session.controller import Controller
from casino.session.game import GameSession
from casino.settings import Settings


def played(cards, actions, **settings):
    controller = Controller(GameSession(Settings(seed=1, cards=cards, **settings)))
    frames = [controller.do(action) for action in actions.split()]
    return controller, frames[-1]


@pytest.mark.parametrize(
    ("cards", "actions", "said"),
    [
        ("KS 7H QD AC", "deal stand", ["Dealer: 7♥ A♣ (18)"]),
        ("KS 2H QD AC 5S", "deal stand", ["Dealer: 2♥ A♣ (3 or 13)", "Dealer: 2♥ A♣ 5♠ (18)"]),
        ("KS 2H QD AC 5S", "deal hit", ["Dealer: 2♥ A♣ (13)"]),
        ("AS 9H 2D 9C 5S", "deal double", ["You: A♠ 2♦ 5♠ (18)"]),
        ("AS 9H 2D 9C 5S", "deal hit", ["You: A♠ 2♦ 5♠ (8 or 18)"]),
    ],
)
def test_a_soft_hand_shows_one_total_from_its_last_card(cards, actions, said):
    controller, frames = played(cards, actions)
    assert set(said) <= {frame.text for frame in frames}
    assert " or " not in controller.session.view().dealer.value


def test_lost_insurance_is_announced_before_anyone_plays(usd):
    controller, frames = played("KS 9S AH QD 9D 5C 2S", "deal insure", bots=1)
    news = f"The dealer has no blackjack, so you lose {usd(12.5)} of insurance."
    assert [frame.text for frame in frames] == ["You: insure", news, "Counter: stand"]
    assert controller.session.view().seats[1].insurance == usd(-12.5)
    assert str(controller.prompt()).startswith(news)
    controller.do("hit")
    assert not controller.session.news


@pytest.mark.parametrize(("hole", "answer"), [("KC", "insure"), ("5C", "decline")])
def test_no_loss_is_announced_if_there_is_none(hole, answer):
    _, frames = played(f"9S AH 9D {hole}", f"deal {answer}")
    assert not any("no blackjack" in frame.text for frame in frames)
