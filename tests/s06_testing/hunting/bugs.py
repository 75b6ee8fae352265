"""The planted bugs. Each wraps a public name, so it fits any right answer and reveals none.

A fault is called with the true member (already bound), the object, and the call's arguments.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from .planting import planted


@dataclass(frozen=True)
class Bug:
    """A fault, the members that it is laid over, and the file of tests that must notice."""

    name: str
    hint: str
    file: str
    members: tuple[str, ...]
    fault: Callable[..., object]


ALL: list[Bug] = []


def bug(file, members, name, hint):
    """Turn the fault below into a Bug, and list it in ALL."""

    def listed(fault):
        ALL.append(Bug(name, hint, f"test_my_{file}.py", tuple(members.split()), fault))
        return ALL[-1]

    return listed


def _aces(hand):
    return sum(card.rank.name == "ACE" for card in hand.cards)


@bug("cards", "Card.value", "a jack is worth 11", "There are three picture cards. Test them all.")
def jack_is_eleven(real, card):
    return 11 if card.rank.name == "JACK" else real()


@bug(
    "cards",
    "Card.__eq__",
    "equality ignores the suit",
    "Test cards that should be unequal, and let them differ in one way only.",
)
def suit_is_ignored(real, card, other):
    return card.rank is other.rank if isinstance(other, type(card)) else real(other)


@bug(
    "cards",
    "Card.__hash__",
    "equal cards have different hashes",
    "Make the same card twice. What should a set do with the two?",
)
def hash_is_identity(real, card):
    return object.__hash__(card)


@bug(
    "decks",
    "Deck.next_card",
    "the deck starts again one card early",
    "Deal to the very end. What should be true of the deck then?",
)
def last_card_is_lost(real, deck):
    if len(deck) == 1:
        deck.shuffle()
    return real()


@bug(
    "decks",
    "Deck.shuffle",
    "shuffling does not gather the dealt cards",
    "A full deck has nothing to gather.",
)
def dealt_cards_stay_out(real, deck):
    dealt = 52 - len(deck)
    real()
    for _ in range(dealt):
        deck.next_card()


@bug(
    "decks",
    "Deck.__init__",
    "the deck ignores the generator that it is given",
    "What should two decks have in common, if their generators have the same seed?",
)
def generator_is_ignored(real, deck, rng=None):
    real()


@bug(
    "hands",
    "Hand.is_bust",
    "21 is taken for a bust",
    "Test the last total that is safe, as well as the first that is not.",
)
def bust_on_21(real, hand):
    return real() or hand.total == 21


@bug(
    "hands",
    "Hand.total",
    "only one ace ever drops to 1",
    "Find a hand in which two aces must both count as 1, and check its total.",
)
def one_ace_drops(real, hand):
    dropped = _aces(hand) - hand.is_soft
    return real() + 10 * max(0, dropped - 1)


@bug(
    "hands",
    "Hand.is_soft",
    "any hand with an ace is called soft",
    "Can a hand hold an ace and be hard?",
)
def any_ace_is_soft(real, hand):
    return _aces(hand) > 0


@bug(
    "hands",
    "Hand.is_blackjack",
    "any 21 is called a blackjack",
    "A blackjack has two conditions. Try a hand that meets only one.",
)
def any_21_is_blackjack(real, hand):
    return hand.total == 21


@bug(
    "players", "Player.push", "a push loses the bet", "Bet more than 0, push, and count the money."
)
def push_loses(real, player):
    player.lose()


@bug(
    "players",
    "Player.place_bet",
    "a bet of all the money is refused",
    "What is the largest bet that must be accepted?",
)
def all_in_is_refused(real, player, amount):
    real(amount + 1 if amount and amount == player.money else amount)


@bug(
    "players",
    "Player.place_bet",
    "a negative bet raises no error",
    "The range of legal bets has two ends. Step just outside the lower one.",
)
def negative_bet_is_ignored(real, player, amount):
    if not (isinstance(amount, int) and amount < 0):
        real(amount)


@bug(
    "players",
    "Player.place_bet",
    "a bet that is too big is refused, but the money is taken",
    "The exception is half of the promise. Look at the player after the `with` block.",
)
def refusal_takes_the_money(real, player, amount):
    if isinstance(amount, int) and amount > player.money and not player.bet:
        real(player.money)
        player.lose()
    real(amount)


@bug(
    "dealers",
    "Dealer.can_hit",
    "the dealer stays on 16",
    "Which is the highest total on which a dealer must hit?",
)
def stays_on_16(real, dealer):
    return real() and dealer.hand.total != 16


@bug("dealers", "Dealer.can_hit", "the dealer hits a soft 17", "There is more than one kind of 17.")
def hits_soft_17(real, dealer):
    return real() or (dealer.hand.total == 17 and dealer.hand.is_soft)


@bug(
    "dealers",
    "Dealer.clear_hand",
    "the hole card is face up from the second round on",
    "Use one dealer for two rounds, and call reveal() in the first.",
)
def hole_card_stays_up(real, dealer):
    was_revealed = len(dealer.hand) > 1 and "??" not in dealer.show_hand()
    real()
    if was_revealed:
        dealer.reveal()


@bug(
    "game",
    "Game.play_round Game.play",
    "a win is announced, but only the bet comes back",
    "The outcome is right. What else should a win change?",
)
def win_is_not_paid(real, game, *args, **kwargs):
    with planted({"Player.win": lambda real, player: player.push()}):
        return real(*args, **kwargs)


@bug(
    "game",
    "Game.__init__",
    "a mistyped move is taken for a stay",
    "Script an answer that is neither hit nor stay, and follow it with a hit.",
)
def typo_is_a_stay(real, game, player, dealer, console):
    real(player, dealer, _Impatient(console, player))


@bug(
    "game",
    "Game.play_round Game.play",
    "the player keeps the last round's cards",
    "The first round is perfect. Play a second on the same game.",
)
def cards_are_kept(real, game, *args, **kwargs):
    with planted({"Player.clear_hand": lambda real, player: None}):
        return real(*args, **kwargs)


class _Impatient:
    """A console that turns nonsense into "stay" while a bet is on the table."""

    def __init__(self, console, player):
        self._console = console
        self._player = player

    def __getattr__(self, name):
        return getattr(self._console, name)

    def ask(self, question):
        answer = self._console.ask(question)
        try:
            import_module("stages.s05_game.text").parse_hit(answer)
        except ValueError:
            return "stay" if self._player.bet else answer
        return answer
