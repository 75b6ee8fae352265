"""Watches a table's events, and keeps a TableFrame for each."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from casino.session.view import (
    HandView,
    Kind,
    SeatView,
    TableFrame,
    TableView,
    card_view,
    in_words,
    signed,
)
from coursekit.model.files import printable
from stages.s03_hand.hand import Hand
from stages.s05_game.text import describe_total
from stages.s07_money.money import Money
from stages.s09_events import events
from stages.s09_events.events import Result
from stages.s10_round.move import Phase
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat, SideBet, StakedHand

_VERDICTS = {
    Result.BLACKJACK: "Blackjack",
    Result.WIN: "Win",
    Result.PUSH: "Push",
    Result.LOSE: "Lose",
    Result.BUST: "Bust",
    Result.SURRENDER: "Surrender",
}
_INSURANCE = "insurance"

Surround = Callable[[HandView, tuple[SeatView, ...]], TableView]
"""Adds the chips, the shoe and the count to a picture of the cards."""


class Narrator:
    """Turns events into frames, so that a front end can show them at its own pace.

    Attributes:
        news: That the player's insurance is lost, from the peek until their next move.
    """

    def __init__(self, surround: Surround, *, dealer_peeks: bool) -> None:
        self.news = ""
        self._dealer_peeks = dealer_peeks
        self._surround = surround
        self._frames: list[TableFrame] = []
        self._round: Round | None = None
        self._names: list[str] = []
        self._yours: list[bool] = []
        self._hole_is_down = self._peeked = self._players_done = self._dealer_done = False
        self._paid: set[tuple[int, int]] = set()

    def follow(self, round_: Round, names: list[str], yours: list[bool]) -> None:
        """Clear the table for a new round, whose seats have these names."""
        self._round, self._names, self._yours = round_, names, yours
        self._hole_is_down = self._peeked = self._players_done = self._dealer_done = False
        self._paid, self.news = set(), ""

    def take_frames(self) -> list[TableFrame]:
        """Hand over the frames since the last call."""
        self._update_last_card()
        self._notice_peek()
        frames, self._frames = self._frames, []
        return frames

    def view(self, active: tuple[int, int] | None = None) -> TableView:
        """Picture the table now. `active` is the seat and hand to mark."""
        if self._round is None:
            return self._surround(HandView(), ())
        shown = self._round.dealer_cards
        face_up = tuple(map(card_view, shown))
        cards = (*face_up, None) if self._hole_is_down else face_up
        dealer = HandView(cards, value_of(Hand(shown), final=self._dealer_done))
        seats = (self._seat(n, seat, active) for n, seat in enumerate(self._round.seats))
        return self._surround(dealer, tuple(seats))

    def hear(self, event: events.Event) -> None:
        """Keep a frame for this event."""
        self._dealer_done |= isinstance(event, events.HandSettled)
        self._update_last_card()
        match event:
            case events.Shuffled():
                self._keep("shuffle", "The dealer shuffles.")
            case events.CardDealt(seat=seat, hand=hand):
                self._keep("card", None, seat, hand)
            case events.HoleCardDealt():
                self._hole_is_down = True
                self._keep("hole", None)
            case events.HoleCardRevealed():
                self._hole_is_down, self._players_done = False, True
                self._keep("reveal", None)
            case events.MoveMade(move, seat, hand):
                self._notice_peek()
                self.news = "" if self._yours[seat] else self.news
                self._keep("move", move, seat, hand)
            case events.HandSettled(result, net, seat, hand):
                self._paid.add((seat, hand))
                self._keep("settled", f"{_VERDICTS[result]}, {signed(net)}", seat, hand)
            case events.RoundEnded():
                self._keep("end", self._summary())

    def _update_last_card(self) -> None:
        """Only after a card is it known that the hand took no more, and so has one total."""
        last = self._frames[-1] if self._frames else None
        if last is None or last.kind not in ("card", "reveal") or self._round is None:
            return
        if last.seat is None:
            if self._dealer_done:
                value = value_of(Hand(self._round.dealer_cards), final=True)
                view = replace(last.view, dealer=replace(last.view.dealer, value=value))
                self._frames[-1] = self._frame(last.kind, None, view, None, 0)
            return
        seats, now = list(last.view.seats), self._round.seats[last.seat].hands
        hands = list(seats[last.seat].hands)
        if len(now) == len(hands) and len(now[last.hand]) == len(hands[last.hand].cards):
            hands[last.hand] = replace(hands[last.hand], value=value_of(now[last.hand]))
            seats[last.seat] = replace(seats[last.seat], hands=tuple(hands))
            view = replace(last.view, seats=tuple(seats))
            self._frames[-1] = self._frame(last.kind, None, view, last.seat, last.hand)

    def _notice_peek(self) -> None:
        """A peek has no event. That play has begun shows that it found no blackjack."""
        round_ = self._round
        if self._peeked or not self._dealer_peeks or not round_ or round_.phase != Phase.PLAYING:
            return
        self._peeked = True
        if any(bet.name == _INSURANCE for seat in round_.seats for bet in seat.side_bets):
            text = "The dealer has no blackjack, so insurance is lost."
            if stakes := [bet.stake for bet in self._your_side_bets() if bet.name == _INSURANCE]:
                lost = sum(stakes, Money(0))
                text = self.news = f"The dealer has no blackjack, so you lose {lost} of insurance."
            self._keep("move", text)

    def _keep(self, kind: Kind, text: str | None, seat: int | None = None, hand: int = 0) -> None:
        view = self.view(None if seat is None or kind == "settled" else (seat, hand))
        self._frames.append(self._frame(kind, text, view, seat, hand))

    def _frame(
        self, kind: Kind, text: str | None, view: TableView, seat: int | None, hand: int
    ) -> TableFrame:
        """With no `text`, a frame reads out the hand that changed."""
        if seat is not None:
            hands = view.seats[seat].hands
            who = self._names[seat] + (f", hand {hand + 1}" if len(hands) > 1 else "")
            text = f"{who}: {text or in_words(hands[hand])}"
        return TableFrame(kind, text or f"Dealer: {in_words(view.dealer)}", view, seat, hand)

    def _seat(self, number: int, seat: Seat, active: tuple[int, int] | None) -> SeatView:
        hands = []
        for place, hand in enumerate(seat.hands):
            paid = (number, place) in self._paid
            hands.append(
                HandView(
                    cards=tuple(map(card_view, hand.cards)),
                    value=value_of(hand, final=self._players_done),
                    stake=str(hand.stake),
                    active=active == (number, place),
                    result=_VERDICTS[hand.result] if paid and hand.result else "",
                    net=signed(hand.returned - hand.stake) if paid else "",
                )
            )
        insurance = _amount([bet for bet in seat.side_bets if bet.name == _INSURANCE], self._peeked)
        others = _amount([bet for bet in seat.side_bets if bet.name != _INSURANCE])
        return SeatView(self._names[number], self._yours[number], tuple(hands), insurance, others)

    def _your_seats(self) -> list[Seat]:
        assert self._round is not None
        return [seat for seat, yours in zip(self._round.seats, self._yours, strict=True) if yours]

    def _your_side_bets(self) -> list[SideBet]:
        return [bet for seat in self._your_seats() for bet in seat.side_bets]

    def _summary(self) -> str:
        seats = self._your_seats()
        net = sum((seat.net for seat in seats[1:]), seats[0].net)
        verdict = "You break even." if not net else f"You win {net}."
        if net.cents < 0:
            verdict = f"You lose {-net}."
        bets = [(printable(str(bet.name)), _amount([bet])) for bet in self._your_side_bets()]
        return "".join(f"{name.capitalize()}: {gain}. " for name, gain in bets) + verdict


def value_of(hand: Hand, *, final: bool = False) -> str:
    """Put a hand's value in words: `7 or 17`, `25, bust` or `21, blackjack`.

    Once a hand has stood, or is `final` for another reason, only its better count matters.
    """
    if not len(hand):
        return ""
    natural = hand.is_natural if isinstance(hand, StakedHand) else hand.is_blackjack
    note = ", blackjack" if natural else ", bust" if hand.is_bust else ""
    final |= isinstance(hand, StakedHand) and hand.is_finished and len(hand) > 1
    return f"{hand.total if final else describe_total(hand)}{note}"


def _amount(bets: Sequence[SideBet], lost: bool = False) -> str:
    """Give the stake of these side bets together, or their gain once that is known."""
    if not bets:
        return ""
    stake = sum((bet.stake for bet in bets), Money(0))
    returns = [bet.returned for bet in bets if bet.returned is not None]
    return signed(sum(returns, Money(0)) - stake) if returns or lost else str(stake)
