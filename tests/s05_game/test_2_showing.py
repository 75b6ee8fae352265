"""Stage 5, task 4: what the player sees. The words around the cards are up to you."""

import pytest

from stages.s04_players.player import Player

from .helpers import Table, mentions


class ShoutingPlayer(Player):
    """A Player subclass whose show_hand() is in capitals."""

    def show_hand(self):
        return super().show_hand().upper()


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("dealt", "answers", "hand", "total"),
    [
        ("KS 3H 10D 9C", ["stay"], "king-spades 3-hearts", "13"),
        ("AS 4H 10D 9C", ["stay"], "ace-spades 4-hearts", "5 or 15"),
        ("AS KH", [], "ace-spades king-hearts", "21"),
    ],
)
def test_the_first_two_cards_are_shown_with_their_total(dealt, answers, hand, total):
    table = Table(dealt, answers)
    table.play_round(50)
    table.assert_shown(0, hand, total)


@pytest.mark.task(4)
def test_the_up_card_is_shown_but_nothing_gives_the_hole_card_away():
    table = Table("KS 3H 10D 9C 2S", ["hit", "stay"])
    table.play_round(50)
    table.assert_shown(0, "10-diamonds ??")
    seen = "\n".join(table.screens()[:2])
    assert "9-clubs" not in seen, (
        f"{table.story}, before the player stayed the game said {seen!r}. "
        "The hole card, 9-clubs, should be hidden."
    )
    assert not mentions(seen, "19"), (
        f"{table.story}, before the player stayed the game said {seen!r}. "
        "The dealer's total, 19, reveals the hole card and should be left out."
    )


@pytest.mark.task(4)
def test_every_hit_is_shown_with_its_total_even_a_bust():
    table = Table("KS 3H 10D 9C 2S QD", ["hit", "hit"])
    table.play_round(50)
    table.assert_shown(1, "king-spades 3-hearts 2-spades", "15")
    table.assert_shown(2, "king-spades 3-hearts 2-spades queen-diamonds", "25")
    table = Table("KS 3H 10D 9C 8S", ["hit"])
    table.play_round(50)
    table.assert_shown(1, "king-spades 3-hearts 8-spades", "21")
    table = Table("AS AH 10D 9C 4S", ["hit", "stay"])
    table.play_round(50)
    table.assert_shown(1, "ace-spades ace-hearts 4-spades", "6 or 16")


@pytest.mark.task(4)
def test_the_dealer_is_shown_on_revealing_and_after_every_hit():
    table = Table("KS QH 9D 3C 2S 4D", ["stay"])
    table.play_round(50)
    table.assert_shown(1, "9-diamonds 3-clubs", "12")
    table.assert_shown(1, "9-diamonds 3-clubs 2-spades", "14")
    table.assert_shown(1, "9-diamonds 3-clubs 2-spades 4-diamonds", "18")
    table = Table("KS QH 9D 8C", ["stay"])
    table.play_round(50)
    table.assert_shown(1, "9-diamonds 8-clubs", "17")
    table = Table("KS QH 9D 7C 8S", ["stay"])
    table.play_round(50)
    table.assert_shown(1, "9-diamonds 7-clubs 8-spades", "24")


@pytest.mark.task(4)
def test_any_kind_of_player_chooses_how_their_hand_is_shown():
    table = Table("KS 3H 10D 9C", ["stay"], player=ShoutingPlayer)
    table.play_round(50)
    table.assert_shown(0, "KING-SPADES 3-HEARTS", "13")


@pytest.mark.task(4)
@pytest.mark.parametrize(
    ("dealt", "answers", "hand"),
    [
        ("AS KH", [], "ace-spades king-hearts"),
        ("KS 6H 10D 8C QS", ["hit"], "king-spades 6-hearts queen-spades"),
        ("KS 9H 10D 8C", ["stay"], "10-diamonds 8-clubs"),
    ],
)
def test_the_cards_come_before_the_result(dealt, answers, hand):
    table = Table(dealt, answers)
    table.play_round(50)
    table.assert_shown(len(answers), hand)
    kind, text = table.console.log[-1]
    assert kind == "announce", (
        f"{table.story}, the round ended with {kind}({text!r}). It should end with announce."
    )
