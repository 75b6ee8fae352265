"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import BetError, Player


def holding(participant, dealt, total):
    """Take the cards. A wrong Hand from stage 3 must not be blamed on this stage."""
    for card in cards(dealt):
        participant.take(card)
    assert participant.hand.total == total
    return participant


def dealer(dealt="KS 6H", total=16):
    return holding(Dealer(StackedCards([])), dealt, total)


def accepts(amount):
    try:
        Player("You", 100).place_bet(amount)
    except BetError:
        return False
    return True


def after(ending):
    """Bet $30 of $100, end the round in this way, and return the money and the bet."""
    player = Player("You", 100)
    player.place_bet(30)
    assert (player.money, player.bet) == (70, 30)
    getattr(player, ending)()
    return player.money, player.bet


@cause("a_player_can_hit_*", at="Player.can_hit")
def a_player_hits_on_21():
    """Your player's `can_hit` says yes at exactly 21. It should say yes only below 21."""
    hands = [("KS 5H 6D", 21), ("KS 5H 7D", 22)]
    return [holding(Player("You", 1), *hand).can_hit() for hand in hands] == [True, False]


@cause("a_bet_moves_*")
def the_bet_stays_in_the_pocket():
    """Your `place_bet` records the bet, but `money` stays the same. The bet should leave the
    pocket when it is placed, not when it is lost.
    """
    player = Player("You", 100)
    player.place_bet(30)
    return (player.money, player.bet) == (100, 30)


@cause("a_bet_moves_*", at="Player.place_bet", line=r"[<>].*money|money.*[<>]")
def everything_cannot_be_bet():
    """Your `place_bet` refuses a bet of all the money. It should accept that, and refuse a bet
    of more.
    """
    return accepts(99) and not accepts(100)


@cause("a_bet_that_is_not_*", at="Player.place_bet", line=r"isinstance")
def a_bool_is_taken_for_an_int():
    """Your `place_bet` accepts `True` as a bet. In Python, `bool` is a subclass of `int`, so
    `isinstance(True, int)` is true.
    """
    return accepts(True) and not accepts(2.5) and not accepts("5")


@cause("a_win_adds_*", at="Player.win")
def a_win_returns_only_the_bet():
    """Your `win` leaves the player with the same money as before the bet. The bet left the
    pocket when it was placed, so adding it once wins nothing.
    """
    return after("win")[0] == 100


@cause("a_push_adds_*", at="Player.push")
def a_push_is_not_refunded():
    """Your `push` does not give the bet back. It should, because the bet left the pocket when
    it was placed.
    """
    return after("push")[0] == 70


@cause("a_lost_bet_*", at="Player.lose")
def a_loss_is_taken_twice():
    """Your `lose` takes the bet from the money a second time. It already left the pocket when
    it was placed.
    """
    return after("lose")[0] == 40


@cause("a_dealer_hits_*", at="Dealer.can_hit")
def the_dealer_hits_on_17():
    """Your dealer's `can_hit` says yes at exactly 17. It should say yes only below 17."""
    return dealer("KS 7H", 17).can_hit() is True and dealer("KS 8H", 18).can_hit() is False


@cause("a_dealer_hits_*", at="Dealer.can_hit")
def the_dealer_hits_a_soft_17():
    """Your dealer's `can_hit` says yes to a soft 17. Some casinos do that, but this dealer
    should stay on every 17.
    """
    return dealer("AS 6H", 17).can_hit() is True and dealer("KS 7H", 17).can_hit() is False


@cause("only_the_second_card_*")
def the_hole_card_starts_face_up():
    """Your dealer hides the hole card only after `clear_hand`. A new dealer should hide it too."""
    new, cleared = dealer(), dealer()
    cleared.clear_hand()
    return "??" not in new.show_hand() and "??" in holding(cleared, "KS 6H", 16).show_hand()


@cause("only_the_second_card_*", at="Dealer.show_hand", line=r"FACE_DOWN|\?\?")
def the_first_card_is_hidden():
    """Your `show_hand` hides the first card. It should hide the second. Positions in a list
    start at 0.
    """
    return dealer().show_hand() == "?? 6-hearts"


@cause("only_the_second_card_*", at="Dealer.show_hand", line=r"FACE_DOWN|\?\?")
def the_last_card_is_hidden():
    """Your `show_hand` hides the last of three cards. It should always hide the second."""
    return dealer("KS 2H 3D", 15).show_hand() == "king-spades 2-hearts ??"


@cause("the_next_round_*")
def the_hole_card_stays_face_up():
    """Your dealer still shows the hole card in the round after a `reveal`. `clear_hand` should
    hide it again.
    """
    used = dealer()
    used.reveal()
    used.clear_hand()
    return "??" in dealer().show_hand() and "??" not in holding(used, "KS 6H", 16).show_hand()
