"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import Player
from stages.s05_game.console import ScriptedConsole
from stages.s05_game.game import Game
from stages.s05_game.outcome import Outcome


class Played:
    """A round for $10 of $100. It has spare cards, so that a wrong game can finish."""

    def __init__(self, dealt, *answers, rounds=1):
        self.player = Player("You", 100)
        self.dealer = Dealer(StackedCards(cards(dealt + " 2C" * 12)))
        self.console = ScriptedConsole([*answers, "stay", "stay"])
        game = Game(self.player, self.dealer, self.console)
        for _ in range(rounds):
            self.outcome = game.play_round(10)
        self.totals = self.player.hand.total, self.dealer.hand.total


def money_after(ending):
    """Settle without a game. A wrong Player from stage 4 must not be blamed on this stage."""
    player = Player("You", 100)
    player.place_bet(10)
    getattr(player, ending)()
    return player.money


@cause("21_in_two_*", "a_win_is_announced_*")
def the_bet_is_never_placed():
    """Your round leaves the money unchanged, after a win and after a loss. The player's `win`
    and `lose` change nothing unless a bet has been placed.
    """
    won, lost = Played("AS KH"), Played("KS 7H KD 9C")
    return money_after("win") == 110 and won.player.money == lost.player.money == 100


@cause("a_round_starts_by_*")
def the_dealer_keeps_old_cards():
    """Your round leaves the dealer with the cards of the round before. It should clear both
    hands.
    """
    played = Played("KS 9H KD 8C QS 9D QD 8H", rounds=2)
    return len(played.player.hand) == 2 and cards("KD")[0] in played.dealer.hand.cards


@cause("going_over_*", "the_dealer_draws_nothing_*")
def the_dealer_plays_after_a_bust():
    """Your round gives the dealer more cards after the player has gone over 21. A bust should
    end the round at once.
    """
    played = Played("KS 6H 2D 3C QS", "hit")
    return played.totals[0] == 26 and len(played.dealer.hand) > 2


@cause("the_dealer_reveals_and_*", "the_higher_total_*", "a_bust_dealer_*")
def the_dealer_hits_only_once():
    """Your round gives the dealer one more card and then stops, though the dealer can still
    hit. It should ask `can_hit` again after every card.
    """
    played = Played("KS 9H 2D 3C")
    return len(played.dealer.hand) == 3 and played.dealer.can_hit() is True


@cause("a_bust_dealer_*")
def a_bust_dealer_wins():
    """Your round lets a dealer with 26 beat a player with 19. It should look for a bust before
    it compares the totals.
    """
    played = Played("KS 9H KD 6C QS")
    return played.totals == (19, 26) and played.outcome is Outcome.LOSE


@cause("21_for_the_dealer_*")
def two_21s_push():
    """Your round calls 21 against 21 a push. Under the classic rules, the dealer should win
    that.
    """
    played = Played("KS 5H KD 5C 6S 6H", "hit")
    return played.totals == (21, 21) and played.outcome is Outcome.PUSH


@cause("a_tie_is_a_push_*")
def a_push_is_not_refunded():
    """Your round ends in a push, but the bet does not come back. The player should be told
    about a push, as about a win or a loss.
    """
    played = Played("KS 9H KD 9C")
    return (
        played.outcome is Outcome.PUSH and played.player.money == 90 and money_after("push") == 100
    )


@cause("at_21_the_player_*", "21_for_the_dealer_*")
def any_21_wins_at_once():
    """Your round ends with a win as soon as the player hits to 21. Only 21 in the first two
    cards should win at once. After any other 21, the dealer should still play.
    """
    played = Played("KS 5H 2D 3C 6S", "hit")
    return played.totals == (21, 5) and played.outcome is Outcome.WIN


@cause("a_win_is_announced_*")
def announced_before_paying():
    """Your round announces the money that the player had before the win was paid. It should
    announce the money after paying.
    """
    played = Played("AS KH")
    return played.player.money == 110 and played.console.results == [(Outcome.WIN, 90)]


@cause("the_up_card_is_shown_*")
def the_hole_card_is_shown():
    """Your round shows the hole card before the player decides. The dealer's `show_hand` hides
    it until `reveal`, but the hand's own `show` never does.
    """
    log = Played("KS 9H KD 8C").console.log
    question = [kind for kind, _ in log].index("ask")
    unrevealed = Dealer(StackedCards(cards("KD 8C")))
    unrevealed.deal_to(unrevealed)
    unrevealed.deal_to(unrevealed)
    return "??" in unrevealed.show_hand() and any("8-clubs" in text for _, text in log[:question])
