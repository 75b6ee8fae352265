"""Plays the same cards through stage 5's Game and through a Round."""

import random

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import Player
from stages.s05_game.console import ScriptedConsole
from stages.s05_game.game import Game

from .helpers import RoundTable, codes


class HitsBelow(ScriptedConsole):
    """Hits below a limit, and remembers each choice as the name of a move."""

    def __init__(self, player, limit):
        super().__init__()
        self.player, self.limit, self.moves = player, limit, []

    def ask(self, question):
        hits = self.player.hand.total < self.limit
        self.moves.append("hit" if hits else "stand")
        return "hit" if hits else "stay"


def assert_same_as_game(seed):
    """Let a Game play a random deal. Then give a Round just those cards, and those choices."""
    rng = random.Random(seed)
    dealt = [Card(rng.choice(list(Rank)), rng.choice(list(Suit))) for _ in range(24)]
    bet, source, player = rng.randint(1, 100), StackedCards(dealt), Player("You", 100)
    dealer, console = Dealer(source), HitsBelow(player, rng.randint(12, 21))
    Game(player, dealer, console).play_round(bet)

    table = RoundTable(codes(dealt[: len(dealt) - len(source)]), [bet], preset="classic")
    table.steps.append("stage 5's Game had played them")
    table.deal().play(*console.moves)
    table.assert_idle("OVER")
    table.assert_hands(codes(player.hand.cards))
    table.assert_dealer(codes(dealer.hand.cards))
    table.assert_balances(player.money)
