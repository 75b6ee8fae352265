"""Tables with the cards arranged in advance, which say what happened when a check fails."""

from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s03_hand.hand import Hand
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s09_events import events
from stages.s09_events.publisher import Publisher
from stages.s10_round.felt import Felt
from stages.s10_round.move import BASIC_MOVES
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat, SideBet, StakedHand
from stages.s10_round.settlement import judge, payout


def codes(some_cards):
    """Write cards the way that `cards` reads them, such as "AS 10H"."""
    return " ".join(
        (card.rank.value if card.rank.value.isdigit() else card.rank.name[0]) + card.suit.name[0]
        for card in some_cards
    )


def in_words(event):
    """Describe an event, leaving none of its fields out."""
    match event:
        case events.CardDealt(card, None, 0):
            return f"{codes([card])} to the dealer"
        case events.CardDealt(card, seat, hand):
            return f"{codes([card])} to seat {seat} hand {hand}"
        case events.HoleCardRevealed(card):
            return f"{codes([card])} revealed"
        case events.MoveMade(move, seat, hand):
            return f"{move} by seat {seat} hand {hand}"
        case events.HandSettled(events.Result() as result, net, seat, hand):
            return f"{result.name} {net} for seat {seat} hand {hand}"
    return repr(event)


def assert_judged(player, dealer, expected, preset="casino", from_split=False, **options):
    """Check the name of the Result that `judge` gives for these cards."""
    hand = StakedHand(Money(500), cards(player), from_split=from_split)
    result = judge(hand, Hand(cards(dealer)), replace(getattr(Rules, preset)(), **options))
    story = (
        f"Under {_name_rules(preset, options)}, judging {player}"
        f"{' (from a split)' if from_split else ''} against {dealer or 'no cards'}"
    )
    assert result is events.Result[expected], (
        f"{story} gave {result!r}. It should be Result.{expected}."
    )
    assert hand.result is None, f"{story} decided the hand. `judge` should change nothing."


def assert_pays(result, stake, expected, **options):
    """Check a payout. The amounts are in cents."""
    paid = payout(events.Result[result], Money(stake), Rules(**options))
    assert paid == Money(expected), (
        f"Under {_name_rules('casino', options)}, the payout for a {result} on {Money(stake)} was "
        f"{paid!r}. It should be {Money(expected)!r}, counting any stake that goes back."
    )


class Table:
    """Seats, stacked cards and a record of events. Each seat has $100, unless they share."""

    def __init__(self, dealt, bets=(10,), *, preset="casino", shared=None, **options):
        self.rules = replace(getattr(Rules, preset)(), **options)
        self.source = StackedCards(cards(dealt))
        purse = None if shared is None else Bankroll(Money.dollars(shared))
        self.seats = [
            Seat(purse or Bankroll(Money.dollars(100)), Money.dollars(bet)) for bet in bets
        ]
        self.events = []
        self.publisher = Publisher()
        self.publisher.subscribe(events.Event, self.events.append)
        self.steps = []
        self._setting = (
            f"With {_name_rules(preset, options)}, {_name_bets(bets)}"
            f"{'' if shared is None else f' from one bankroll of ${shared}'}"
            f" and the cards {dealt or '(none)'}"
        )

    @property
    def story(self):
        return self._setting + (f", after {', '.join(self.steps)}" if self.steps else "")

    def step(self, label, action, *arguments):
        """Do something, and add it to the story."""
        self.steps.append(label)
        try:
            action(*arguments)
        except AssertionError as error:
            # The cards ran out. Say at which table that happened.
            error.args = (f"{self.story}: {error}{self.hands()}",)
            raise
        return self

    def expect(self, what, found, expected):
        assert found == expected, (
            f"{self.story}, {what} was {found!r}. It should be {expected!r}.{self.hands()}"
        )

    def expect_each(self, what, found, expected):
        """Compare two lists, and name the first difference. `what` has a {} for its position."""
        for number, (one, wanted) in enumerate(zip_longest(found, expected, fillvalue="missing")):
            assert one == wanted, (
                f"{self.story}, {what.format(number)} was {one or 'no cards'}. "
                f"It should be {wanted or 'no cards'}.{self.hands()}"
            )

    def hands(self):
        """End a message with what is on the table now, a line for each seat and the dealer."""
        lines = ""
        with suppress(Exception):  # A second fault must not hide the one that is being reported.
            for number, seat in enumerate(self.seats):
                bets = [f"{hand.stake} on {_describe(hand.cards)}" for hand in seat.hands]
                bets += [f"{bet.stake} on the side bet {bet.name!r}" for bet in seat.side_bets]
                lines += f"\nSeat {number} has {', and '.join(bets)}." if bets else ""
            if lines:
                lines += f"\nThe dealer shows {_describe(self.subject.dealer_cards)}."
        return lines

    def assert_hands(self, *expected):
        """Check every seat's cards. A bar separates the hands of one seat."""
        held = [" | ".join(codes(hand.cards) for hand in seat.hands) for seat in self.seats]
        self.expect_each("what seat {} held", held, expected)

    def assert_dealer(self, expected):
        shown = self.subject.dealer_cards
        assert isinstance(shown, tuple), (
            f"{self.story}, dealer_cards was {shown!r}. It should be a tuple."
        )
        self.expect("dealer_cards", codes(shown), expected)

    def assert_balances(self, *dollars):
        found = [str(seat.bankroll.balance) for seat in self.seats]
        expected = [f"${each:.2f}" for each in dollars]
        self.expect_each("the money in the bankroll of seat {}", found, expected)

    def assert_results(self, expected):
        results = {
            f"seat {number} hand {place}": getattr(hand.result, "name", repr(hand.result))
            for number, seat in enumerate(self.seats)
            for place, hand in enumerate(seat.hands)
        }
        self.expect("the number of hands", len(results), len(expected.split()))
        for (name, found), wanted in zip(results.items(), expected.split(), strict=True):
            self.expect(f"the result of {name}", found, wanted)

    def assert_events(self, *expected):
        """Check the events since `events` was last cleared."""
        pairs = zip_longest(map(in_words, self.events), expected, fillvalue="nothing")
        place = "first"
        for found, wanted in pairs:
            assert found == wanted, (
                f"{self.story}, the event that came {place} was [{found}]. It should be [{wanted}]."
                f"{self.hands()}"
            )
            place = f"after [{found}]"

    def assert_cards_left(self, count):
        self.expect("the number of cards left undealt", len(self.source), count)


class FeltTable(Table):
    """A table whose Felt is driven by the test."""

    def __init__(self, *arguments, publish=True, **options):
        super().__init__(*arguments, **options)
        extra = [self.publisher] if publish else []
        self.felt = self.subject = Felt(self.rules, self.source, self.seats, *extra)

    def call(self, *names):
        for name in names:
            self.step(f"{name}()", getattr(self.felt, name))
        return self

    def open(self):
        return self.call("take_bets", "deal_opening")

    def deal_to(self, seat, hand=0):
        chosen = self.seats[seat]
        label = f"deal_to(seat {seat}, hand {hand})"
        return self.step(label, self.felt.deal_to, chosen, chosen.hands[hand])

    def add_hand(self, seat, held, dollars, from_split=False):
        hand = StakedHand(Money.dollars(dollars), cards(held), from_split=from_split)
        label = f"giving seat {seat} another hand ({held or 'no cards'}, ${dollars})"
        return self.step(label, self.seats[seat].hands.append, hand)

    def add_side_bet(self, seat, dollars):
        """Give a seat a free side bet that returns this much, whatever the dealer has."""
        bet = SideBet("gift", Money(0), lambda _: Money.dollars(dollars))
        label = f"giving seat {seat} a free side bet that always returns ${dollars}"
        return self.step(label, self.seats[seat].side_bets.append, bet)


class RoundTable(Table):
    """A table run by a Round. The `extra` moves come after hit and stand."""

    def __init__(self, *arguments, extra=(), moves=BASIC_MOVES, **options):
        super().__init__(*arguments, **options)
        moves = [*moves, *extra]
        self.round = self.subject = Round(
            self.rules, self.source, self.seats, moves, self.publisher
        )
        if extra:
            self._setting += f" (extra moves, from moves.py: {', '.join(m.name for m in extra)})"

    def deal(self):
        return self.step("deal()", self.round.deal)

    def play(self, *names):
        for name in names:
            legal = self.round.legal_moves()
            assert name in (legal or ()), (
                f"{self.story}, legal_moves() was {legal!r}. It should include {name!r}."
                f"{self.hands()}"
            )
            self.step(f"play({name!r})", self.round.play, name)
        return self

    def assert_phase(self, name):
        self.expect("the phase", str(self.round.phase), f"Phase.{name}")

    def assert_turn(self, seat, hand=0, *, phase="PLAYING", legal=None):
        self.assert_phase(phase)
        self.expect("the active seat and hand", self._active(), f"seat {seat} hand {hand}")
        if legal is not None:
            self.expect("legal_moves()", self.round.legal_moves(), legal)

    def assert_idle(self, phase):
        self.assert_phase(phase)
        self.expect("legal_moves()", self.round.legal_moves(), ())
        self.expect("active_seat", self.round.active_seat, None)
        self.expect("active_hand", self.round.active_hand, None)

    def assert_over(self, results, *dollars):
        """Check that the round is over and paid, and that it used every card."""
        self.assert_idle("OVER")
        self.assert_cards_left(0)
        self.assert_results(results)
        self.assert_balances(*dollars)

    def snapshot(self):
        """Return all that can be seen of the round, to show that a call changed none of it."""
        return {
            "the phase": self.round.phase,
            "the turn": self._active(),
            "legal_moves()": self.round.legal_moves(),
            "dealer_cards": codes(self.round.dealer_cards),
            "the hands": [codes(hand.cards) for seat in self.seats for hand in seat.hands],
            "the money": " and ".join(str(seat.bankroll.balance) for seat in self.seats),
            "the number of cards left": len(self.source),
            "the number of events": len(self.events),
        }

    def assert_unchanged(self, before, call):
        for what, now in self.snapshot().items():
            assert now == before[what], (
                f"{self.story}, the refused {call} changed {what} from {before[what]} to {now}. "
                "It should change nothing."
            )

    def _active(self):
        for number, seat in enumerate(self.seats):
            for place, hand in enumerate(seat.hands):
                if seat is self.round.active_seat and hand is self.round.active_hand:
                    return f"seat {number} hand {place}"
        return "not a seat and one of its present hands"


def _describe(some_cards):
    return f"{codes(some_cards)} (total {Hand(some_cards).total})" if some_cards else "no cards"


def _name_bets(bets):
    amounts = ", ".join(f"${bet}" for bet in bets)
    return f"a bet of {amounts}" if len(bets) == 1 else f"bets of {amounts or '(none)'}"


def _name_rules(preset, options):
    changes = ", ".join(f"{name}={value}" for name, value in options.items())
    return f"{preset} rules" + (f" ({changes})" if changes else "")
