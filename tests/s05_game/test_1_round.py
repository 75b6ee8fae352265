"""Stage 5, tasks 1 to 3: the rules of one round.

Cards come out in the order written: two for the player, two for the dealer, then the hits.
"""

import random

import pytest

from coursekit.testing.checks import refused
from stages.s01_card.notation import cards
from stages.s02_deck.deck import Deck
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import BetError, Player
from stages.s05_game.console import ScriptedConsole
from stages.s05_game.game import Game
from stages.s05_game.outcome import Outcome

from .helpers import Table, describe


class CautiousPlayer(Player):
    """A Player subclass whose can_hit() is false from 15 up."""

    def can_hit(self):
        return self.hand.total < 15


class DiaryPlayer(Player):
    """A Player subclass that notes each call of win(), lose() and push()."""

    diary = ()

    def win(self):
        self.diary += ("win",)
        super().win()

    def lose(self):
        self.diary += ("lose",)
        super().lose()

    def push(self):
        self.diary += ("push",)
        super().push()


class BoldDealer(Dealer):
    """A Dealer subclass whose can_hit() is true below 19."""

    def can_hit(self):
        return self.hand.total < 19


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("dealt", "bet", "money"), [("AS KH", 10, 110), ("10D AC", 100, 200), ("AS KH", 0, 100)]
)
def test_21_in_two_cards_wins_at_once_and_the_dealer_gets_none(dealt, bet, money):
    table = Table(dealt)
    table.assert_round(bet, Outcome.WIN, money)
    table.assert_hands(player=dealt, dealer="")


@pytest.mark.task(1)
def test_a_win_is_announced_once_with_the_money_after_paying():
    table = Table("AS KH")
    table.play_round(10)
    table.assert_announced((Outcome.WIN, 110))


@pytest.mark.task(1)
def test_a_new_game_waits_until_it_is_told_to_play():
    table = Table("AS KH")
    assert (len(table.source), table.console.log) == (2, []), (
        f"Making a Game dealt {2 - len(table.source)} cards and called the console "
        f"{len(table.console.log)} times. It should deal, say and ask nothing."
    )
    Table("AD QC", money=500)
    table.story += ", after a second Game was made with another player"
    table.assert_round(10, Outcome.WIN, 110)


@pytest.mark.task(1)
def test_a_round_starts_by_clearing_both_hands():
    table = Table("AS KH")
    table.player.take(cards("2C")[0])
    table.dealer.take(cards("3C")[0])
    table.story += ", when the player still held 2C and the dealer 3C from the last round"
    table.play_round(10)
    table.assert_hands(player="AS KH", dealer="")


@pytest.mark.task(1)
@pytest.mark.parametrize("bet", [101, -5, 2.5])
def test_a_refused_bet_changes_nothing(bet):
    table = Table("AS KH")
    table.player.take(cards("2C")[0])
    table.dealer.take(cards("3C")[0])
    table.story += f", after play_round({bet}) was refused with old cards still on the table"
    with refused(BetError, f"With $100, play_round({bet})"):
        table.play_round(bet)
    table.assert_hands(player="2C", dealer="3C")
    table.assert_announced()
    table.assert_round(10, Outcome.WIN, 110)
    table.player.place_bet(30)
    with refused(BetError, "With $30 already on the table, play_round(10)"):
        table.play_round(10)
    assert (table.player.money, table.player.bet) == (80, 30), (
        "With $80 in the pocket and $30 on the table, play_round(10) was refused. Then money "
        f"was {table.player.money} and bet was {table.player.bet}. They should still be 80 and 30."
    )


@pytest.mark.task(2)
def test_going_over_21_loses_the_bet_once():
    table = Table("KS 6H 10D 8C QS", ["hit"])
    table.assert_round(10, Outcome.LOSE, 90)
    table.assert_announced((Outcome.LOSE, 90))


@pytest.mark.task(2)
def test_the_player_gets_two_cards_then_the_dealer_two():
    table = Table("KS 6H 10D 8C QS", ["hit"])
    table.play_round(10)
    table.assert_hands(player="KS 6H QS", dealer="10D 8C")
    table = Table("KS 6H 10D 8C QS  9S 7H 2D 3C JS", ["hit", "hit"])
    table.play_round(10)
    table.story += ", in the second round"
    table.play_round(10)
    table.assert_hands(player="9S 7H JS", dealer="2D 3C")


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("dealt", "hits"),
    [("4S 7H 10D 8C 5S KH", 2), ("2S 3H 10D 8C 4S 5H 6D 7C", 4), ("AS AH 10D 8C KS QH", 2)],
)
def test_the_player_is_asked_before_every_hit(dealt, hits):
    Table(dealt, ["hit"] * hits).assert_round(10, Outcome.LOSE, 90)


@pytest.mark.task(2)
def test_the_dealer_draws_nothing_after_the_player_busts():
    Table("KS 6H 2D 3C QS", ["hit"]).assert_round(25, Outcome.LOSE, 75)


@pytest.mark.task(2)
def test_the_dealer_does_not_peek_at_a_blackjack():
    Table("KS 6H AD KC QS", ["hit"]).assert_round(10, Outcome.LOSE, 90)


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("dealt", "outcome", "money"),
    [
        ("KS 9H 10D 8C", Outcome.WIN, 110),
        ("KS 7H 10D 8C", Outcome.LOSE, 90),
        ("KS 8H AD AC 7S", Outcome.LOSE, 90),
    ],
)
def test_the_higher_total_wins(dealt, outcome, money):
    table = Table(dealt, ["stay"])
    table.assert_round(10, outcome, money)
    table.assert_announced((outcome, money))


@pytest.mark.task(3)
def test_a_tie_is_a_push_and_the_bet_comes_back():
    table = Table("KS 8H 9D 9C", ["stay"])
    table.assert_round(10, Outcome.PUSH, 100)
    table.assert_announced((Outcome.PUSH, 100))
    Table("AS AH 9D 9C 6S", ["hit", "stay"]).assert_round(10, Outcome.PUSH, 100)


@pytest.mark.task(3)
@pytest.mark.parametrize(
    "dealer", ["10D 6C AS", "2D 3C 4S 5D 3H", "AD 6C", "10D 2C AS AC 3D", "AD AC 5S"]
)
def test_the_dealer_reveals_and_hits_up_to_17(dealer):
    table = Table(f"KS 9H {dealer}", ["stay"])
    table.assert_round(10, Outcome.WIN, 110)
    table.assert_hands(player="KS 9H", dealer=dealer)
    shown = table.dealer.show_hand()
    assert "??" not in shown, (
        f"{table.story}, the dealer ended up showing {shown!r}. The dealer should reveal()."
    )


@pytest.mark.task(3)
def test_a_bust_dealer_loses_to_any_total():
    Table("2S 3H 10D 6C KS", ["stay"]).assert_round(10, Outcome.WIN, 110)
    Table("AS AH 10D 6C KH QS", ["hit", "stay"]).assert_round(10, Outcome.WIN, 110)


@pytest.mark.task(3)
def test_at_21_the_player_stays_unasked_and_the_dealer_still_plays():
    Table("KS 6H 10D 4C 5S 6D", ["hit"]).assert_round(10, Outcome.WIN, 110)


@pytest.mark.task(3)
@pytest.mark.parametrize("dealt", ["KS 6H 10D 4C 5S 7D", "KS 6H AD KC 5S", "AS AH AD AC 9S 9H"])
def test_21_for_the_dealer_wins_even_against_21(dealt):
    Table(dealt, ["hit"]).assert_round(10, Outcome.LOSE, 90)


@pytest.mark.task(3)
def test_each_participant_decides_whether_they_can_hit():
    Table("KS 2H 10D 8C 4S", ["hit"], player=CautiousPlayer).assert_round(10, Outcome.LOSE, 90)
    Table("KS 9H 10D 8C 2S", ["stay"], dealer=BoldDealer).assert_round(10, Outcome.LOSE, 90)
    Table("KS 6H 10D 8C", player=CautiousPlayer).assert_round(10, Outcome.LOSE, 90)


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("dealt", "answers", "method"),
    [
        ("KS 9H 10D 8C", ["stay"], "win"),
        ("KS 7H 10D 8C", ["stay"], "lose"),
        ("KS 8H 10D 8C", ["stay"], "push"),
        ("AS KH", [], "win"),
        ("KS 6H 10D 8C QS", ["hit"], "lose"),
        ("KS 6H 10D 6C QS", ["stay"], "win"),
        ("KS 6H 10D AC 5S", ["hit"], "lose"),
    ],
)
def test_any_kind_of_player_is_told_to_settle_exactly_once(dealt, answers, method):
    table = Table(dealt, answers, player=DiaryPlayer)
    table.play_round(10)
    assert table.player.diary == (method,), (
        f"{table.story}, the game called "
        f"{' and then '.join(f'{name}()' for name in table.player.diary) or 'nothing'}. "
        f"It should call {method}() once, and neither of the others.{table.hands()}"
    )


@pytest.mark.task(3)
def test_rounds_go_on_past_the_end_of_the_deck():
    player, money = Player("You", 100), 100
    dealer = Dealer(Deck(random.Random(5)))
    game = Game(player, dealer, ScriptedConsole(["stay"] * 40))
    for number in range(1, 41):
        outcome = game.play_round(2)
        assert isinstance(outcome, Outcome), (
            f"Round {number} from a Deck returned {outcome!r}. It should return an Outcome."
        )
        money += {Outcome.WIN: 2, Outcome.PUSH: 0, Outcome.LOSE: -2}[outcome]
        assert player.money == money, (
            f"After round {number} from a Deck, {outcome} for $2, the player had "
            f"${player.money}. It should be ${money}."
            f"\nThe player ended with {describe(player.hand)}."
            f"\nThe dealer ended with {describe(dealer.hand)}."
        )
