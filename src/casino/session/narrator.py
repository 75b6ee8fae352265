"""Watches a table's events, and keeps a Frame for each."""

from collections.abc import Callable

from casino.session.view import (
    Frame,
    HandView,
    Kind,
    SeatView,
    TableView,
    card_view,
    in_words,
    signed,
    value_of,
)
from stages.s03_hand.hand import Hand
from stages.s09_events import events
from stages.s09_events.events import Result
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat

_VERDICTS = {
    Result.BLACKJACK: "Blackjack",
    Result.WIN: "Win",
    Result.PUSH: "Push",
    Result.LOSE: "Lose",
    Result.BUST: "Bust",
    Result.SURRENDER: "Surrender",
}

Surround = Callable[[HandView, tuple[SeatView, ...]], TableView]
"""Adds the chips, the shoe and the count to a picture of the cards."""


class Narrator:
    """Turns events into frames, so that a front end can show them at its own pace."""

    def __init__(self, surround: Surround) -> None:
        self._surround = surround
        self._frames: list[Frame] = []
        self._round: Round | None = None
        self._names: list[str] = []
        self._yours: list[bool] = []
        self._hole_is_down = False
        self._paid: set[tuple[int, int]] = set()

    def follow(self, round_: Round, names: list[str], yours: list[bool]) -> None:
        """Clear the table for a new round, whose seats have these names."""
        self._round, self._names, self._yours = round_, names, yours
        self._hole_is_down = False
        self._paid = set()

    def take_frames(self) -> list[Frame]:
        """Hand over the frames since the last call."""
        frames, self._frames = self._frames, []
        return frames

    def view(self, active: tuple[int, int] | None = None) -> TableView:
        """Picture the table now. `active` is the seat and hand to mark."""
        if self._round is None:
            return self._surround(HandView(), ())
        shown = self._round.dealer_cards
        cards = (*map(card_view, shown), *[None] * self._hole_is_down)
        dealer = HandView(cards, value_of(Hand(shown)))
        seats = (self._seat(n, seat, active) for n, seat in enumerate(self._round.seats))
        return self._surround(dealer, tuple(seats))

    def hear(self, event: events.Event) -> None:
        """Keep a frame for this event."""
        match event:
            case events.Shuffled():
                self._keep("shuffle", "The dealer shuffles.")
            case events.CardDealt(seat=seat, hand=hand):
                self._keep("card", None, seat, hand)
            case events.HoleCardDealt():
                self._hole_is_down = True
                self._keep("hole", None)
            case events.HoleCardRevealed():
                self._hole_is_down = False
                self._keep("reveal", None)
            case events.MoveMade(move, seat, hand):
                self._keep("move", move, seat, hand)
            case events.HandSettled(result, net, seat, hand):
                self._paid.add((seat, hand))
                self._keep("settled", f"{_VERDICTS[result]}, {signed(net)}", seat, hand)
            case events.RoundEnded():
                self._keep("end", self._summary())

    def _keep(self, kind: Kind, text: str | None, seat: int | None = None, hand: int = 0) -> None:
        """Keep a frame. With no `text`, it reads out the hand that changed."""
        view = self.view(None if seat is None or kind == "settled" else (seat, hand))
        if seat is not None:
            hands = view.seats[seat].hands
            who = self._names[seat] + (f", hand {hand + 1}" if len(hands) > 1 else "")
            text = f"{who}: {text or in_words(hands[hand])}"
        self._frames.append(
            Frame(kind, text or f"Dealer: {in_words(view.dealer)}", view, seat, hand)
        )

    def _seat(self, number: int, seat: Seat, active: tuple[int, int] | None) -> SeatView:
        hands = []
        for place, hand in enumerate(seat.hands):
            paid = (number, place) in self._paid
            hands.append(
                HandView(
                    cards=tuple(map(card_view, hand.cards)),
                    value=value_of(hand),
                    stake=str(hand.stake),
                    active=active == (number, place),
                    result=_VERDICTS[hand.result] if paid and hand.result else "",
                    net=signed(hand.returned - hand.stake) if paid else "",
                )
            )
        insurance = "".join(
            str(bet.stake) if bet.returned is None else signed(bet.returned - bet.stake)
            for bet in seat.side_bets
        )
        return SeatView(self._names[number], self._yours[number], tuple(hands), insurance)

    def _summary(self) -> str:
        assert self._round is not None
        seats = [seat for seat, yours in zip(self._round.seats, self._yours, strict=True) if yours]
        net = sum((seat.net for seat in seats[1:]), seats[0].net)
        verdict = "You break even." if not net else f"You win {net}."
        if net.cents < 0:
            verdict = f"You lose {-net}."
        insured = [s.insurance for s in self.view().seats if s.yours and s.insurance]
        return "".join(f"Insurance: {gain}. " for gain in insured) + verdict
