"""Game, tested through `play` alone, at a pretend keyboard."""

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import Player
from stages.s05_game.console import TerminalConsole
from stages.s05_game.game import Game


def test_a_sitting(monkeypatch, capsys):
    typed = iter(["5", "what?", "h", "s", "7", "s", "0"])
    monkeypatch.setattr("builtins.input", lambda question: next(typed))
    dealer = Dealer(StackedCards(cards("5C 5D KH 8H QC 9S 9D KD 7H")))
    Game(player=Player("Student 01", 20), dealer=dealer, console=TerminalConsole()).play()
    assert "You have $32." in capsys.readouterr().out
