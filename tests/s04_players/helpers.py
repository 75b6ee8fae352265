"""Small tools shared by the stage 4 tests."""

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer
from stages.s04_players.participant import Participant
from stages.s04_players.player import BetError, Player


class Guest(Participant):
    """The smallest subclass that can be made, for testing Participant by itself."""

    def can_hit(self):
        return False


def holding(participant, dealt):
    """Have the participant take these cards, and return the participant."""
    for card in cards(dealt):
        participant.take(card)
    return participant


def dealer_holding(dealt):
    """Return a dealer who has taken these cards and has none left to deal."""
    return holding(Dealer(StackedCards([])), dealt)


def player_betting(money, bet):
    """Return a player who sat down with `money` and then placed `bet`."""
    player = Player("You", money)
    player.place_bet(bet)
    return player


def assert_money(player, story, *, money, bet):
    """Check the pocket and the table. `story` says what has happened so far."""
    assert (player.money, player.bet) == (money, bet), (
        f"{story}, money was {player.money!r} and bet was {player.bet!r}. "
        f"They should be {money} and {bet}."
    )


def assert_can_bet(player, story, amount):
    """Check that a player with nothing on the table can now place this bet."""
    left = player.money - amount
    try:
        player.place_bet(amount)
    except BetError as error:
        raise AssertionError(
            f"{story}, place_bet({amount}) raised BetError ({error}). It should be accepted."
        ) from error
    assert_money(player, f"{story}, and then place_bet({amount})", money=left, bet=amount)


def assert_only_the_bet_ends(ending, bet):
    """Check that "win", "push" or "lose" leaves the cards alone, and settles a bet only once."""
    player = holding(player_betting(100, bet), "KS 9H")
    getattr(player, ending)()
    story = f"With $100 and KS 9H, after place_bet({bet}) and {ending}()"
    assert_holds(player, story, "KS 9H")
    money = player.money
    assert_can_bet(player, story, 0)
    player.win()
    assert_money(player, f"{story}, and then place_bet(0) and win()", money=money, bet=0)


def assert_holds(participant, story, dealt):
    """Check the cards in the hand. `story` says what has happened so far."""
    held = list(participant.hand.cards)
    assert held == cards(dealt), (
        f"{story}, the hand held {_names(held)}. It should hold {_names(cards(dealt))}."
    )


def _names(some_cards):
    return " ".join(map(str, some_cards)) or "no cards"


def assert_shows(participant, story, expected):
    """Check `show_hand()`. `story` says what has happened so far."""
    shown = participant.show_hand()
    assert shown == expected, f"{story}, show_hand() was {shown!r}. It should be {expected!r}."
