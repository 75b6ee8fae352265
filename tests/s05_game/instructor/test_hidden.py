"""Stage 5's rules again, on other inputs."""

import random

import pytest

from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand
from stages.s04_players.player import Player
from stages.s05_game.outcome import Outcome

from ..helpers import Table


class Sponsored(Player):
    """A Player subclass that never hits, and whose lose() gives the bet back."""

    def can_hit(self):
        return False

    def lose(self):
        self.push()


def total(codes):
    return Hand(cards(" ".join(codes))).total


def round_of_aces(rng):
    """Make up a round with many aces and no blackjack. Return its cards, answers and outcome."""

    def draw_to(least, held):
        while len(held) < 2 or total(held) < least:
            held.append(rng.choice(["AS", "AH", "AD", "2C", "4D", "5H", "9S", "JC"]))
        return held

    player = draw_to(rng.randint(12, 21), [rng.choice(["AC", "5S"]), rng.choice(["AD", "6H"])])
    mine = total(player)
    dealer = draw_to(0 if mine > 21 else 17, [])
    theirs = total(dealer)
    if mine > 21 or theirs == 21 or mine < theirs < 21:
        outcome = Outcome.LOSE
    else:
        outcome = Outcome.PUSH if mine == theirs else Outcome.WIN
    answers = ["hit"] * len(player[2:]) + (["stay"] if mine < 21 else [])
    return " ".join(player[:2] + dealer[:2] + player[2:] + dealer[2:]), answers, outcome


@pytest.mark.task(1)
def test_blackjacks_in_a_row_are_each_paid_one_to_one():
    table = Table("QC AD  AH JS", money=37)
    table.play_round(7)
    table.assert_round(44, Outcome.WIN, 88)
    table.assert_hands(player="AH JS", dealer="")
    table.assert_announced((Outcome.WIN, 44), (Outcome.WIN, 88))


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("dealt", "hits"), [("AS AH 5D 5C 10S KD", 2), ("9S 2H JD AC 5C AD AH 7C", 4)]
)
def test_a_hand_with_aces_plays_on_until_it_is_really_bust(dealt, hits):
    Table(dealt, ["hit"] * hits, money=60).assert_round(60, Outcome.LOSE, 0)


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("dealt", "answers", "outcome", "money"),
    [
        ("AS 8H 9D 9C", ["stay"], Outcome.WIN, 73),
        ("7S 4H 9D 8C", ["stay"], Outcome.LOSE, 47),
        ("9S 2H KD QC 5S AD 3C", ["hit", "hit", "hit", "stay"], Outcome.PUSH, 60),
        ("7S 7H 5D 6C 7D QH", ["hit"], Outcome.LOSE, 47),
        ("7S 7H 5D 9C 7D 8H", ["hit"], Outcome.WIN, 73),
        ("KS QH AD JC", ["stay"], Outcome.LOSE, 47),
        ("5S 7H AD 5C 9H 2S", ["stay"], Outcome.LOSE, 47),
    ],
)
def test_other_rounds_follow_the_classic_rules(dealt, answers, outcome, money):
    table = Table(dealt, answers, money=60)
    table.assert_round(13, outcome, money)
    table.assert_announced((outcome, money))


@pytest.mark.task(3)
def test_the_game_works_with_another_kind_of_player():
    table = Table("5S 4H QD 9C", player=Sponsored)
    table.assert_round(40, Outcome.LOSE, 100)
    table.assert_announced((Outcome.LOSE, 100))


@pytest.mark.task(3)
def test_both_sides_count_any_number_of_aces_as_a_hand_does():
    rng = random.Random(5)
    money = {Outcome.WIN: 107, Outcome.PUSH: 100, Outcome.LOSE: 93}
    for _ in range(120):
        dealt, answers, outcome = round_of_aces(rng)
        Table(dealt, answers).assert_round(7, outcome, money[outcome])


@pytest.mark.task(4)
def test_soft_hands_are_shown_as_they_change():
    table = Table("AH 2C AD 3S 9H KC 5D", ["hit", "stay"], money=600)
    table.play_round(200)
    table.assert_shown(0, "ace-hearts 2-clubs", "3 or 13")
    table.assert_shown(0, "ace-diamonds ??")
    table.assert_shown(1, "ace-hearts 2-clubs 9-hearts", "12")
    table.assert_shown(2, "ace-diamonds 3-spades", "4 or 14")
    table.assert_shown(2, "ace-diamonds 3-spades king-clubs", "14")
    table.assert_shown(2, "ace-diamonds 3-spades king-clubs 5-diamonds", "19")
    table = Table("AH 2C 6D KS 8H QC", ["hit"], money=600)
    table.play_round(200)
    table.assert_shown(1, "ace-hearts 2-clubs 8-hearts", "21")
    table.assert_shown(1, "6-diamonds king-spades queen-clubs", "26")


@pytest.mark.task(5)
def test_winnings_can_be_bet_and_lost():
    table = Table("JD AC  9S 9H 10D 9C  5S 9H 2D 2C 8D", ["$8", "15", "stay", "1", "hit"], money=8)
    table.play()
    table.assert_announced((Outcome.WIN, 16), (Outcome.LOSE, 1), (Outcome.LOSE, 0))
    table.assert_finished(0)


@pytest.mark.task(6)
def test_slips_in_every_round_cost_nothing():
    first = ["ten", "inf", "1,00", "30", "hits", "?", "S"]
    second = ["21", "-1", "0.5", "20", "yes", "h", "no", "Stand"]
    table = Table("9S 8H 10D 9C  5S 6H 10C 7D 9D", [*first, *second, "quit", "$0"], money=50)
    table.play()
    table.assert_announced((Outcome.LOSE, 20), (Outcome.WIN, 40))
    table.assert_finished(40)
    table.assert_explained()
