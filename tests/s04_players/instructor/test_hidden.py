"""Stage 4's rules again, on other inputs."""

import random
from itertools import product

import pytest

from coursekit.testing.checks import refused
from stages.s01_card.notation import cards
from stages.s02_deck.deck import Deck
from stages.s03_hand.hand import Hand
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import BetError, Player

from ..helpers import (
    Guest,
    assert_holds,
    assert_money,
    assert_shows,
    dealer_holding,
    holding,
    player_betting,
)


def assert_hits_below(limit, participant):
    """Try every order of four cards from a few kinds, round after round, and ask at each card."""
    for dealt in product(["AS", "4H", "5D", "9C", "QS"], repeat=4):
        participant.clear_hand()
        held = Hand()
        for card in cards(" ".join(dealt)):
            participant.take(card)
            held.add_card(card)
            answer, allowed = participant.can_hit(), held.total < limit
            assert answer is allowed, (
                f"After clear_hand() and then {held.show()}, can_hit() was {answer!r}. "
                f"It should be {allowed}."
            )


@pytest.mark.task(1)
def test_participants_keep_their_own_names_and_hands_round_after_round():
    east, west = Guest("east seat"), Guest("West")
    for dealt, shown in [("QD 3C", "queen-diamonds 3-clubs"), ("5H 5H", "5-hearts 5-hearts")]:
        east.clear_hand()
        west.clear_hand()
        assert_shows(holding(east, dealt), f"After clear_hand() and taking {dealt}", shown)
        assert_holds(west, f"After clear_hand(), when someone else took {dealt}", "")
    assert east.name == "east seat", f"Given 'east seat', name was {east.name!r}. Keep it as is."


@pytest.mark.task(2)
def test_each_player_has_their_own_money():
    first, second = Player("East", 37), Player("West", 12_000)
    assert_money(first, "For the first of two players, who brought $37", money=37, bet=0)
    assert_money(second, "For the second, who brought $12000", money=12_000, bet=0)
    with refused(ValueError, 'Player("East", -37)'):
        Player("East", -37)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("dealt", "allowed"),
    [("", True), ("10S AH AD", True), ("9S 2H AD 7C AC", True), ("AS 4H 6D", False)],
)
def test_a_player_goes_by_the_best_total(dealt, allowed):
    answer = holding(Player("You", 5), dealt).can_hit()
    assert answer is allowed, (
        f"With {dealt or 'no cards'}, can_hit() was {answer!r}. It should be {allowed}."
    )


@pytest.mark.task(2)
def test_a_player_counts_any_number_of_aces_as_a_hand_does():
    assert_hits_below(21, Player("You", 5))


@pytest.mark.task(3)
@pytest.mark.parametrize("money", [0, 7, 2500])
def test_all_of_the_money_can_be_bet_after_refusals(money):
    player = Player("You", money)
    for bet in (money + 1, -20, float("nan"), float("inf"), 0.5, "all", [1]):
        with refused(BetError, f"With ${money}, place_bet({bet!r})"):
            player.place_bet(bet)
    player.place_bet(money)
    assert_money(
        player, f"With ${money}, after refusals and place_bet({money})", money=0, bet=money
    )


@pytest.mark.task(3)
def test_even_a_bet_of_one_dollar_blocks_another():
    player = player_betting(9, 1)
    with refused(BetError, "With $1 already on the table, place_bet(1)"):
        player.place_bet(1)
    assert_money(player, "With $9, after a bet of $1 and a refused bet", money=8, bet=1)


@pytest.mark.task(4)
def test_the_money_adds_up_over_many_rounds():
    rng, player, money = random.Random(4), Player("You", 5000), 5000
    for _ in range(40):
        bet = rng.randint(0, 99)
        ending, sign = rng.choice([("win", 1), ("push", 0), ("lose", -1)])
        story = f"With ${money}, after place_bet({bet}) and {ending}()"
        player.place_bet(bet)
        getattr(player, ending)()
        money += sign * bet
        assert_money(player, story, money=money, bet=0)


@pytest.mark.task(5)
def test_a_dealer_deals_a_deck_in_order_and_past_its_end():
    dealer, twin = Dealer(Deck(random.Random(8))), Deck(random.Random(8))
    for number in range(1, 61):
        guest, expected = Guest("East"), twin.next_card()
        returned = dealer.deal_to(guest)
        assert (returned, guest.hand.cards) == (expected, (expected,)), (
            f"Deal {number} from a Deck returned {returned!r} and gave {guest.hand.cards}. "
            f"It should give and return the deck's next card, {expected}."
        )


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("dealt", "allowed"),
    [("10S AH AD", True), ("AS 6H 9D", True), ("2S AH 4D", False), ("9S 2H AD 7C AC", False)],
)
def test_a_dealer_goes_by_the_best_total(dealt, allowed):
    answer = dealer_holding(dealt).can_hit()
    assert answer is allowed, f"With {dealt}, can_hit() was {answer!r}. It should be {allowed}."


@pytest.mark.task(5)
def test_a_dealer_counts_any_number_of_aces_as_a_hand_does():
    assert_hits_below(17, dealer_holding(""))


@pytest.mark.task(6)
def test_the_hole_card_is_hidden_and_revealed_round_after_round():
    dealer = dealer_holding("")
    for dealt, hidden, revealed in [
        ("AD JC", "ace-diamonds ??", "ace-diamonds jack-clubs"),
        ("2C 5H 5H", "2-clubs ?? 5-hearts", "2-clubs 5-hearts 5-hearts"),
        ("10H 10S", "10-hearts ??", "10-hearts 10-spades"),
    ]:
        assert_shows(holding(dealer, dealt), f"Holding {dealt} in a new round", hidden)
        dealer.reveal()
        assert_shows(dealer, f"Holding {dealt}, after reveal()", revealed)
        dealer.clear_hand()
    for dealt, hidden in [("7H 7H 7H", "7-hearts ?? 7-hearts"), ("AC 2D", "ace-clubs ??")]:
        assert_shows(holding(dealer, dealt), f"Holding {dealt}, in rounds with no reveal()", hidden)
        dealer.clear_hand()
