"""The cards and the money on the table."""

from collections.abc import Sequence

from ..s01_card.card import Card
from ..s02_deck.source import CardSource
from ..s07_money.bankroll import InsufficientFunds
from ..s07_money.rules import Rules
from ..s09_events.events import (
    CardDealt,
    HandSettled,
    HoleCardDealt,
    HoleCardRevealed,
    MoveMade,
    RoundEnded,
)
from ..s09_events.publisher import Publisher
from .house_dealer import HouseDealer
from .seat import Seat, StakedHand
from .settlement import judge, payout


class Felt:
    """Moves the cards and money of one round. It knows how to do each step, but not when.

    With a publisher, each step publishes its event just after the change that it reports.
    An event gives a seat's position in `seats`, and a hand's position in that seat's `hands`.

    >>> seat = Seat(Bankroll(Money.dollars(100)), Money.dollars(10))
    >>> felt = Felt(Rules(), StackedCards(cards("KS 9H QD 8C")), [seat])
    >>> felt.take_bets()
    >>> felt.deal_opening()
    >>> print(seat.hands[0].show(), "against", *felt.dealer_cards)
    king-spades queen-diamonds against 9-hearts
    """

    def __init__(
        self,
        rules: Rules,
        source: CardSource,
        seats: Sequence[Seat],
        publisher: Publisher | None = None,
    ) -> None:
        """Make an empty table, with a HouseDealer of its own. Nothing is dealt or paid yet."""
        self._rules = rules
        self._source = source
        self._seats = tuple(seats)
        self._publisher = publisher
        self._dealer = HouseDealer(source, rules)
        self._hole_card_is_up = False

    @property
    def rules(self) -> Rules:
        """The rules of this table. Read-only."""
        return self._rules

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats as a tuple, in playing order. Read-only."""
        return self._seats

    @property
    def dealer_cards(self) -> tuple[Card, ...]:
        """The dealer's cards that are face up, in order. Read-only.

        That is none before the deal, the up card alone during play, and all of them from
        the moment that the hole card is turned over.
        """
        cards = self._dealer.hand.cards
        return cards if self._hole_card_is_up else cards[:1]

    def take_bets(self) -> None:
        """Tell each seat to place its bet, which leaves it with one empty StakedHand.

        Raises:
            InsufficientFunds: If any bet cannot be paid. Every bankroll is then as it was,
                and no seat has been given a hand.
        """
        paid: list[Seat] = []
        try:
            for seat in self._seats:
                seat.place_bet()
                paid.append(seat)
        except InsufficientFunds:
            for seat in paid:
                seat.take_back_bet()
            raise

    def deal_to(self, seat: Seat, hand: StakedHand) -> None:
        """Deal one card, face up, to this hand of this seat. Publishes CardDealt.

        The card comes directly from the source: the dealer's own `deal_to` takes a
        Participant, and a hand is not one.
        """
        card = self._source.next_card()
        hand.add_card(card)
        if self._publisher is not None:
            self._publisher.publish(CardDealt(card, *self._position(seat, hand)))

    def deal_opening(self) -> None:
        """Deal the first two cards to everyone.

        If `rules.dealer_peeks`: one to each seat, the up card, a second to each seat, the hole
        card. If not: two to the first seat, two to the next and so on, then the up card and
        the hole card, unless every seat has a natural, when the dealer takes none.

        Publishes CardDealt for each card but the hole card, and HoleCardDealt for that.
        """
        if self._rules.dealer_peeks:
            self._deal_one_to_each_seat()
            self._deal_to_dealer()
            self._deal_one_to_each_seat()
            self._deal_hole_card()
            return
        for seat in self._seats:
            self.deal_to(seat, seat.hands[0])
            self.deal_to(seat, seat.hands[0])
        if self._has_live_hand():
            self._deal_to_dealer()
            self._deal_hole_card()

    def peek(self) -> bool:
        """Whether the rules have the dealer peek, and it finds a blackjack. Nothing is shown."""
        return self._rules.dealer_peeks and self._dealer.hand.is_blackjack

    def play_dealer(self) -> None:
        """Turn over the hole card, then draw while the dealer `can_hit()`.

        The dealer draws nothing when every hand is bust, a natural, or has its `result`
        already. A dealer who was dealt no cards does nothing at all.

        Publishes HoleCardRevealed, then CardDealt for each card drawn.
        """
        if len(self._dealer.hand) == 0:
            return
        self._hole_card_is_up = True
        if self._publisher is not None:
            self._publisher.publish(HoleCardRevealed(self._dealer.hand.cards[1]))
        if self._has_live_hand():
            while self._dealer.can_hit():
                self._deal_to_dealer()

    def settle(self) -> None:
        """Pay every seat, in order.

        A hand with no `result` is judged, and told to `decide` with its payout; one that has
        a result keeps it. The seat is told to collect each hand, and then to settle its side
        bets on the dealer's hand.

        Publishes HandSettled for each hand, and RoundEnded last of all.
        """
        for seat in self._seats:
            for hand in seat.hands:
                self._settle_hand(seat, hand)
            seat.settle_side_bets(self._dealer.hand)
        if self._publisher is not None:
            self._publisher.publish(RoundEnded())

    def announce_move(self, name: str, seat: Seat, hand: StakedHand) -> None:
        """Publish MoveMade for this hand of this seat."""
        if self._publisher is not None:
            self._publisher.publish(MoveMade(name, *self._position(seat, hand)))

    def _settle_hand(self, seat: Seat, hand: StakedHand) -> None:
        result = hand.result
        if result is None:
            result = judge(hand, self._dealer.hand, self._rules)
            hand.decide(result, payout(result, hand.stake, self._rules))
        seat.collect(hand)
        if self._publisher is not None:
            net = hand.returned - hand.stake
            self._publisher.publish(HandSettled(result, net, *self._position(seat, hand)))

    def _deal_one_to_each_seat(self) -> None:
        for seat in self._seats:
            self.deal_to(seat, seat.hands[0])

    def _deal_to_dealer(self) -> None:
        card = self._dealer.deal_to(self._dealer)
        if self._publisher is not None:
            self._publisher.publish(CardDealt(card))

    def _deal_hole_card(self) -> None:
        self._dealer.deal_to(self._dealer)
        if self._publisher is not None:
            self._publisher.publish(HoleCardDealt())

    def _has_live_hand(self) -> bool:
        """Whether any hand's result still depends on what the dealer draws."""
        for seat in self._seats:
            for hand in seat.hands:
                if hand.result is None and not hand.is_bust and not hand.is_natural:
                    return True
        return False

    def _position(self, seat: Seat, hand: StakedHand) -> tuple[int, int]:
        return self._seats.index(seat), seat.hands.index(hand)
