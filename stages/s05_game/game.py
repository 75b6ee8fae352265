"""The classic game: one player against the dealer."""

from stages.s03_hand.hand import BEST_TOTAL
from stages.s04_players.dealer import Dealer
from stages.s04_players.participant import Participant
from stages.s04_players.player import Player
from stages.s05_game.console import Console
from stages.s05_game.outcome import Outcome
from stages.s05_game.text import describe_total, parse_bet, parse_hit


class Game:
    """Runs rounds under the classic rules, by telling the other objects what to do.

    All that the player sees or types goes through the console, not `print` and `input`.

    >>> dealer = Dealer(StackedCards(cards("KS 6H 10D 8C 4S")))
    >>> game = Game(Player("You", 100), dealer, ScriptedConsole(["hit", "stay"]))
    >>> game.play_round(10)
    <Outcome.WIN: 'win'>
    """

    def __init__(self, player: Player, dealer: Dealer, console: Console) -> None:
        """Bring these three together. Nothing is dealt, said or asked yet."""
        # TODO Task 1: the shortest round
        raise NotImplementedError("Game.__init__")

    def play_round(self, bet: int) -> Outcome:
        """Play one round for `bet` dollars, and return how it ended.

        1. The player places the bet, and then both hands are cleared.
        2. The player gets two cards. On 21 the player wins at once; the dealer gets none.
        3. The dealer gets two cards, one up and one down, and does not peek.
        4. While the player `can_hit()`, ask: hit or stay? Explain an answer that is
           neither, and ask again. Over 21 loses at once.
        5. The dealer reveals, then hits while the dealer `can_hit()`.
        6. A bust dealer loses. A dealer's 21 wins, even against 21. Otherwise the higher
           total wins, and a tie is a push.
        7. Settle with the player's `win()`, `lose()` or `push()`. Last of all,
           `announce` the outcome and the player's money, once.

        `say` a participant's `show_hand()` and its `describe_total` after the first two
        cards and after every hit, and the dealer's again on revealing. While the hole
        card is down, say the dealer's `show_hand()` with no total. The hands stay on
        the table when the round is over.

        Raises:
            BetError: If the player refuses the bet. Nothing has changed then.
        """
        # TODO Task 1: the shortest round
        # TODO Task 2: hitting until bust
        # TODO Task 3: the dealer's turn and the result
        # TODO Task 4: showing the table
        # TODO Task 6: wrong answers
        raise NotImplementedError("Game.play_round")

    def play(self) -> None:
        """Ask for a bet and play a round, until the bet is 0 or the money is gone.

        Explain an answer that is not a bet, or is more than the player has, and ask again.
        An EOFError or KeyboardInterrupt from the console, at any question, is left for the
        caller to catch.
        """
        # TODO Task 5: round after round
        # TODO Task 6: wrong answers
        raise NotImplementedError("Game.play")
