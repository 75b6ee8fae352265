"""Records deals of the classic game, for `blackjack` and the site to play without the reference.

`course build` calls `record`. casino/session/recorded.py describes the format.
"""

import json
import random

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s03_hand.hand import Hand
from stages.s04_players.dealer import Dealer
from stages.s04_players.player import Player
from stages.s05_game.console import ScriptedConsole
from stages.s05_game.game import Game
from stages.s05_game.text import describe_total

DEALS = 500
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
DECK = {rank + suit: cards(rank + suit)[0] for suit in SYMBOLS for rank in RANKS}
CODES = {card: code for code, card in DECK.items()}
HEADLINES = ["Blackjack pays 1 to 1", "Dealer stands on every 17"]
HOUSE_RULES = {
    "headlines": HEADLINES,
    "small_print": ["Dealer's 21 always wins"],
    "summary": [*HEADLINES, "1 deck", "Hit, stand", "Dealer's 21 always wins"],
}


def record():
    """Return the JSON, with a line for each deal."""
    rng = random.Random(21)
    # Of a generator's methods, only `random` is promised to be the same on every Python.
    decks = [sorted(DECK.values(), key=lambda _: rng.random()) for _ in range(DEALS)]
    deals = ",\n".join(compact(branches(deck)) for deck in decks)
    faces = {code: face(code) for code in DECK}
    return (
        f'{{"version":1,\n"house_rules":{compact(HOUSE_RULES)},\n"cards":{compact(faces)},\n'
        f'"deals":[\n{deals}\n]}}\n'
    )


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def face(code):
    rank, suit = DECK[code].rank.value, DECK[code].suit.value
    symbol = SYMBOLS[code[-1]]
    return {"rank": code[:-1], "suit": suit, "symbol": symbol, "name": f"{rank} of {suit}"}


def branches(deck, moves=(), shown=0):
    """Return what these moves lead to, and every move after them. `shown` steps came earlier."""
    player, dealer = Player("You", 100), Dealer(StackedCards(deck))
    console = ScriptedConsole([*moves, "stand"])
    outcome = Game(player, dealer, console).play_round(1)
    steps = up_to_the_dealers_turn(player.hand.cards, dealer.hand.cards, moves)
    if console.answers:  # The spare answer was not asked for, so the round was over.
        ending = {
            "steps": [*steps[shown:], *dealers_turn(dealer.hand.cards)],
            "result": result(player.hand, outcome),
            "pays": player.money - 100,
        }
        return {" ".join(moves): ending}
    found = {" ".join(moves): {"steps": steps[shown:]}}
    for move in ("hit", "stand"):
        found |= branches(deck, (*moves, move), len(steps))
    return found


def up_to_the_dealers_turn(yours, dealers, moves):
    steps = [shows("card you", yours[:1]), shows("card you", yours[:2])]
    if dealers:
        steps += [shows("card dealer", dealers[:1]), f"hole dealer - {value(dealers[:1])}"]
    for held, move in enumerate(moves, 2):
        steps.append(f"move you - {value(yours[:held], final=move == 'stand')}")
        if move == "hit":
            steps.append(shows("card you", yours[: held + 1]))
    return steps


def dealers_turn(dealers):
    return [
        shows("reveal dealer" if held == 2 else "card dealer", dealers[:held], held == len(dealers))
        for held in range(2, len(dealers) + 1)
    ]


def shows(event, held, final=False):
    return f"{event} {CODES[held[-1]]} {value(held, final)}"


def value(held, final=False):
    hand = Hand(held)
    if hand.is_blackjack:
        return f"{hand.total}, blackjack"
    if hand.is_bust:
        return f"{hand.total}, bust"
    return str(hand.total) if final else describe_total(hand)


def result(hand, outcome):
    if hand.is_blackjack:
        return "Blackjack"
    return "Bust" if hand.is_bust else outcome.value.capitalize()
