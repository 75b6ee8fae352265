"""Small tools shared by the stage 5 tests. None of them depends on a game's wording."""

import re
from itertools import zip_longest

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import Player
from stages.s05_game.console import ScriptedConsole
from stages.s05_game.game import Game

CARD = r"\w+-(?:clubs|diamonds|hearts|spades)"


class Table:
    """A game with the cards and the answers arranged in advance.

    The cards come out in the order written: two for the player, two for the dealer, then hits.
    """

    def __init__(self, dealt, answers=(), *, money=100, player=Player, dealer=Dealer, console=None):
        self.source = StackedCards(cards(dealt))
        self.player = player("You", money)
        self.dealer = dealer(self.source)
        self.console = console or ScriptedConsole(answers)
        self.game = Game(self.player, self.dealer, self.console)
        typed = [answer if len(answer) < 20 else f"{answer[:8]}..." for answer in answers]
        given = f"the answers {', '.join(map(repr, typed))}" if typed else "no answers"
        self.story = f"With ${money}, the cards {dealt or '(none)'} and {given}"
        for used, usual in [(player, Player), (dealer, Dealer)]:
            if used is not usual:
                self.story += f", and {used.__doc__[0].lower()}{used.__doc__[1:-1]}"

    def play_round(self, bet):
        return self._run(self.game.play_round, bet)

    def play(self):
        self._run(self.game.play)

    def _run(self, method, *arguments):
        try:
            return method(*arguments)
        except AssertionError as error:
            # The cards or the answers ran out. Say which round that happened in.
            error.args = (f"{self.story}: {error}{self.hands()}",)
            raise

    def hands(self):
        """End a message with what each side holds now."""
        return (
            f"\nThe player ended with {describe(self.player.hand)}."
            f"\nThe dealer ended with {describe(self.dealer.hand)}."
        )

    def assert_round(self, bet, outcome, money):
        """Play a round; check its outcome, the money, and that every card and answer was used."""
        returned = self.play_round(bet)
        assert returned is outcome, (
            f"{self.story}, play_round({bet}) returned {returned}. It should return {outcome}."
            f"{self.hands()}"
        )
        self.assert_finished(money)

    def assert_finished(self, money):
        """Check the money, and that every card and answer was used."""
        assert not self.console.answers, (
            f"{self.story}, the game left {len(self.console.answers)} of the answers unused. "
            f"It should have asked for them all.{self.hands()}"
        )
        assert len(self.source) == 0, (
            f"{self.story}, the game left {len(self.source)} of the cards undealt. "
            f"It should have dealt them all.{self.hands()}"
        )
        assert (self.player.money, self.player.bet) == (money, 0), (
            f"{self.story}, the player ended with ${self.player.money} and a bet of "
            f"${self.player.bet}. It should be ${money}, with no bet left on the table."
            f"{self.hands()}"
        )

    def assert_hands(self, player, dealer):
        """Check the cards that each side holds now."""
        for who, expected in [("player", player), ("dealer", dealer)]:
            held = [str(card) for card in getattr(self, who).hand.cards]
            wanted = [str(card) for card in cards(expected)]
            assert held == wanted, (
                f"{self.story}, the {who} should hold {' '.join(wanted) or 'no cards'}."
                f"{self.hands()}"
            )

    def assert_announced(self, *results):
        """Check each announced (outcome, money), in order."""
        assert self.console.results == list(results), (
            f"{self.story}, {_first_wrong_result(self.console.results, results)}"
            f"{self._last_words()}{self.hands()}"
        )

    def _last_words(self):
        said = [text for kind, text in self.console.log if kind == "say"]
        return f" The last thing it said was {said[-1]!r}." if said else ""

    def screens(self):
        """Return the text seen by the first question or result, then by the second, and so on."""
        screens, lines = [], []
        for kind, text in self.console.log:
            if kind != "announce":
                lines.append(text)
            if kind != "say":
                screens.append("\n".join(lines))
                lines = []
        return screens

    def assert_shown(self, screen, hand, total=None):
        """Check that this hand, and its total if given, is on that screen (counted from 0)."""
        screens = self.screens()
        text = screens[screen] if screen < len(screens) else ""
        when = "the result" if screen >= len(screens) - 1 else f"question {screen + 1}"
        # A hand counts only by itself, and not as the beginning of a longer one.
        assert re.search(rf"{re.escape(hand)}(?! {CARD})", text), (
            f"{self.story}, by {when} the screen showed only {text!r}. "
            f"It should say the hand {hand!r}."
        )
        assert total is None or mentions(text, total), (
            f"{self.story}, by {when} the screen showed only {text!r}. "
            f"It should give {total!r} as the total of {hand}."
        )

    def assert_explained(self):
        """Check that the first answer was met with something that had not been said before."""
        before, after = self.screens()[:2]
        news = set(after.splitlines()) - set(before.splitlines())
        assert any(line.strip() for line in news), (
            f"{self.story}, the game asked again with no explanation. "
            "It should tell the console what was wrong with the first answer."
        )


def mentions(text, total):
    """Whether `total` appears as a number of its own, and not as part of a card's name."""
    return re.search(rf"(?<!\d){total}(?!\d)", re.sub(CARD, "", text)) is not None


def describe(hand):
    """Put a hand into words, with its total."""
    return f"{hand.show()} (total {hand.total})" if len(hand) else "no cards"


def _first_wrong_result(announced, expected):
    number, found, wanted = next(
        (number, found, wanted)
        for number, (found, wanted) in enumerate(zip_longest(announced, expected), start=1)
        if found != wanted
    )
    which = f"as result {number} " if max(len(announced), len(expected)) > 1 else ""
    return f"{which}the game announced {_in_words(found)}. It should announce {_in_words(wanted)}."


def _in_words(result):
    return f"{result[0]} with ${result[1]}" if result else "nothing"
