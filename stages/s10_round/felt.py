"""The cards and the money on the table."""

from collections.abc import Sequence

from stages.s01_card.card import Card
from stages.s02_deck.source import CardSource
from stages.s07_money.bankroll import InsufficientFunds
from stages.s07_money.rules import Rules
from stages.s09_events.events import (
    CardDealt,
    HandSettled,
    HoleCardDealt,
    HoleCardRevealed,
    MoveMade,
    RoundEnded,
)
from stages.s09_events.publisher import Publisher
from stages.s10_round.house_dealer import HouseDealer
from stages.s10_round.seat import Seat, StakedHand
from stages.s10_round.settlement import judge, payout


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
        # TODO Task 2: the felt and the bets
        raise NotImplementedError("Felt.__init__")

    @property
    def rules(self) -> Rules:
        """The rules of this table. Read-only."""
        # TODO Task 2: the felt and the bets
        raise NotImplementedError("Felt.rules")

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats as a tuple, in playing order. Read-only."""
        # TODO Task 2: the felt and the bets
        raise NotImplementedError("Felt.seats")

    @property
    def dealer_cards(self) -> tuple[Card, ...]:
        """The dealer's cards that are face up, in order. Read-only.

        That is none before the deal, the up card alone during play, and all of them from
        the moment that the hole card is turned over.
        """
        # TODO Task 3: dealing
        # TODO Task 4: the dealer plays and pays
        raise NotImplementedError("Felt.dealer_cards")

    def take_bets(self) -> None:
        """Tell each seat to place its bet, which leaves it with one empty StakedHand.

        Raises:
            InsufficientFunds: If any bet cannot be paid. Every bankroll is then as it was,
                and no seat has been given a hand.
        """
        # TODO Task 2: the felt and the bets
        raise NotImplementedError("Felt.take_bets")

    def deal_to(self, seat: Seat, hand: StakedHand) -> None:
        """Deal one card, face up, to this hand of this seat. Publishes CardDealt.

        The card comes directly from the source: the dealer's own `deal_to` takes a
        Participant, and a hand is not one.
        """
        # TODO Task 3: dealing
        raise NotImplementedError("Felt.deal_to")

    def deal_opening(self) -> None:
        """Deal the first two cards to everyone.

        If `rules.dealer_peeks`: one to each seat, the up card, a second to each seat, the hole
        card. If not: two to the first seat, two to the next and so on, then the up card and
        the hole card, unless every seat has a natural, when the dealer takes none.

        Publishes CardDealt for each card but the hole card, and HoleCardDealt for that.
        """
        # TODO Task 3: dealing
        raise NotImplementedError("Felt.deal_opening")

    def peek(self) -> bool:
        """Whether the rules have the dealer peek, and it finds a blackjack. Nothing is shown."""
        # TODO Task 3: dealing
        raise NotImplementedError("Felt.peek")

    def play_dealer(self) -> None:
        """Turn over the hole card, then draw while the dealer `can_hit()`.

        The dealer draws nothing when every hand is bust, a natural, or has its `result`
        already. A dealer who was dealt no cards does nothing at all.

        Publishes HoleCardRevealed, then CardDealt for each card drawn.
        """
        # TODO Task 4: the dealer plays and pays
        raise NotImplementedError("Felt.play_dealer")

    def settle(self) -> None:
        """Pay every seat, in order.

        A hand with no `result` is judged, and told to `decide` with its payout; one that has
        a result keeps it. The seat is told to collect each hand, and then to settle its side
        bets on the dealer's hand.

        Publishes HandSettled for each hand, and RoundEnded last of all.
        """
        # TODO Task 4: the dealer plays and pays
        raise NotImplementedError("Felt.settle")

    def announce_move(self, name: str, seat: Seat, hand: StakedHand) -> None:
        """Publish MoveMade for this hand of this seat."""
        # TODO Task 3: dealing
        raise NotImplementedError("Felt.announce_move")
