"""The classic game: one player against the dealer."""

from ..s03_hand.hand import BEST_TOTAL
from ..s04_players.dealer import Dealer
from ..s04_players.participant import Participant
from ..s04_players.player import Player
from .console import Console
from .outcome import Outcome
from .text import describe_total, parse_bet, parse_hit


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
        self._player = player
        self._dealer = dealer
        self._console = console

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
        self._player.place_bet(bet)
        self._player.clear_hand()
        self._dealer.clear_hand()
        outcome = self._play_hands()
        self._settle(outcome)
        self._console.announce(outcome, self._player.money)
        return outcome

    def play(self) -> None:
        """Ask for a bet and play a round, until the bet is 0 or the money is gone.

        Explain an answer that is not a bet, or is more than the player has, and ask again.
        An EOFError or KeyboardInterrupt from the console, at any question, is left for the
        caller to catch.
        """
        while self._player.money > 0:
            bet = self._ask_for_bet()
            if bet == 0:
                return
            self.play_round(bet)

    def _play_hands(self) -> Outcome:
        self._deal_two(self._player)
        self._show(self._player)
        if self._player.hand.is_blackjack:
            return Outcome.WIN

        self._deal_two(self._dealer)
        self._console.say(f"{self._dealer.name}: {self._dealer.show_hand()}")
        while self._player.can_hit() and self._ask_for_hit():
            self._hit(self._player)
        if self._player.hand.is_bust:
            return Outcome.LOSE

        self._dealer.reveal()
        self._show(self._dealer)
        while self._dealer.can_hit():
            self._hit(self._dealer)
        return self._compare_hands()

    def _compare_hands(self) -> Outcome:
        player, dealer = self._player.hand, self._dealer.hand
        if dealer.is_bust or player.total > dealer.total:
            return Outcome.WIN
        if dealer.total == BEST_TOTAL or dealer.total > player.total:
            return Outcome.LOSE
        return Outcome.PUSH

    def _settle(self, outcome: Outcome) -> None:
        if outcome is Outcome.WIN:
            self._player.win()
        elif outcome is Outcome.LOSE:
            self._player.lose()
        else:
            self._player.push()

    def _deal_two(self, participant: Participant) -> None:
        self._dealer.deal_to(participant)
        self._dealer.deal_to(participant)

    def _hit(self, participant: Participant) -> None:
        self._dealer.deal_to(participant)
        self._show(participant)

    def _show(self, participant: Participant) -> None:
        total = describe_total(participant.hand)
        self._console.say(f"{participant.name}: {participant.show_hand()} ({total})")

    def _ask_for_hit(self) -> bool:
        while True:
            try:
                return parse_hit(self._console.ask("Hit or stay?"))
            except ValueError as error:
                self._console.say(str(error))

    def _ask_for_bet(self) -> int:
        while True:
            try:
                bet = parse_bet(self._console.ask("Your bet (0 to leave)?"))
            except ValueError as error:
                self._console.say(str(error))
                continue
            if bet <= self._player.money:
                return bet
            self._console.say(f"You have only ${self._player.money:,}.")
