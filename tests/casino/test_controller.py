"""What every front end is offered and asked."""

import random

import pytest

from casino.session.actions import ACTIONS, action_named
from casino.session.controller import Controller
from casino.session.game import GameSession
from casino.session.records import BadChoice
from casino.settings import Settings

WIN, LOSE = "KS 9H QD 8C", "KS 10H 7D 9C"


def controller_for(**settings):
    return Controller(GameSession(Settings(seed=1, **settings)))


def do(controller, actions):
    for action in actions.split():
        assert action in controller.offered()
        controller.do(action)


def test_a_bet_that_was_cut_to_the_chips_does_not_grow_again():
    controller = controller_for(cards=f"{LOSE} {WIN}")
    controller.type_bet("600")
    do(controller, "deal stand")
    assert controller.bet == 400
    assert "repeat" not in controller.offered()
    do(controller, "deal stand")
    assert (controller.bet, controller.session.max_bet) == (400, 800)


def test_only_a_typed_zero_leaves():
    controller = controller_for()
    controller.do("lower")
    assert controller.bet == 25
    controller.type_bet("0")
    assert controller.do("deal") == []
    assert (controller.over, controller.offered()) == (True, ())


@pytest.mark.parametrize(("text", "reason"), [("2.5", "whole"), ("501", "each of 2 hands")])
def test_a_refused_amount_leaves_the_bet_as_it_was(text, reason):
    controller = controller_for(hands=2)
    with pytest.raises(BadChoice, match=reason):
        controller.type_bet(text)
    assert controller.bet == 25


def test_no_bet_is_typed_within_a_round():
    controller = controller_for(cards=WIN)
    do(controller, "deal")
    with pytest.raises(BadChoice, match="cannot bet"):
        controller.type_bet("5")


def test_a_move_that_the_table_does_not_list_is_typed_by_name(monkeypatch):
    controller = controller_for(cards=WIN)
    do(controller, "deal")
    monkeypatch.setattr(controller.session, "legal_moves", lambda: ("hit", "charlie"))
    assert controller.moves_in_words() == "hit (h), charlie"
    assert controller.action_typed_as("charlie") == "charlie"


def test_every_action_is_offered_at_some_time_and_never_shares_a_key():
    choose, seen = random.Random(1).choice, set()
    controller = controller_for(stack=100, coach=True)
    for _ in range(1500):
        offered = controller.offered()
        seen.update(offered)
        keys = [key for name in offered for key in action_named(name).keys]
        assert len(keys) == len(set(keys)), offered
        controller.do(choose([name for name in offered if name != "leave"]))
    assert seen == set(ACTIONS)
