"""The engine's adapter: bets and moves go in, and frames and plain values come out."""

import random
from collections.abc import Callable

from casino.session import plugins
from casino.session.actions import Situation
from casino.session.coach import Coach
from casino.session.narrator import Narrator
from casino.session.records import BadChoice, RoundRecord, Saver
from casino.session.setup import StackedShoe, house_rules, make_rules
from casino.session.tables import bots, left_out, make_strategy, make_table
from casino.session.view import HandView, SeatView, TableFrame, TableView, card_view, signed
from casino.settings import STACK_DOLLARS, Settings
from stages.s01_card.notation import cards
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s09_events.announcing import announcing_shoe
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.events import Event
from stages.s09_events.publisher import Publisher
from stages.s10_round.move import Phase
from stages.s10_round.round import Round
from stages.s10_round.seat import Seat
from stages.s12_strategy.strategy import Bot

BOT_UNIT_DOLLARS = 10


class GameSession:
    """One player's game, from the first bet to leaving. Each action returns its frames.

    It does as it is told: the Controller checks the player's choices. A round is recorded as soon
    as it is settled, however long its frames take to show.

    Attributes:
        last_round: The latest round to be settled, if any.
        left_out: A sentence for whatever a plugin has that this game does not use.
    """

    def __init__(
        self, settings: Settings, cents: int | None = None, saver: Saver | None = None
    ) -> None:
        """Sit down with `cents`, or else with a fresh stack."""
        self.settings = settings
        self.rules = make_rules(settings)
        self.house_rules = house_rules(self.rules)
        self.plugins = plugins.load(settings.plugins)
        self.new_moves: list[tuple[str, Situation]] = [
            (move.name, "insurance" if move.phase is Phase.OFFERS else "playing")
            for move in self.plugins.moves
        ]
        self.coach = (
            Coach(self.rules, has_new_moves=bool(self.plugins.moves)) if settings.coach else None
        )
        self.last_round: RoundRecord | None = None
        self._saver = saver
        self._bankroll = Bankroll(Money.dollars(settings.stack) if cents is None else Money(cents))
        self._brought = self._bankroll.balance
        self._round: Round | None = None
        self._seats: list[Seat] = []

        publisher = Publisher()
        self._counter = HiLoCounter(self.rules.decks)
        self._counter.watch(publisher)
        self._narrator = Narrator(self._surround, dealer_peeks=self.rules.dealer_peeks)
        publisher.subscribe(Event, self._narrator.hear)
        self._shoe = announcing_shoe(self.rules, publisher, random.Random(settings.seed))
        self._shoe_size = len(self._shoe)
        source = StackedShoe(cards(settings.cards), self._shoe)
        unit = Money.dollars(BOT_UNIT_DOLLARS)
        self._table = make_table(self.rules, source, unit, publisher, self.plugins.moves)
        seated = bots(settings, self.plugins)
        self.bot_names = [name for name, _ in seated]
        self.left_out = left_out(settings, self.plugins)
        for name, kind in seated:
            strategy = make_strategy(kind, self.rules, self._counter, self.plugins)
            self._table.sit(Bot(name, strategy, Bankroll(Money.dollars(STACK_DOLLARS))))

    @property
    def balance(self) -> Money:
        return self._bankroll.balance

    @property
    def hands(self) -> int:
        """How many hands the next bet is placed on: fewer than asked for if dollars are short."""
        return max(1, min(self.settings.hands, self.balance.cents // 100))

    @property
    def max_bet(self) -> int:
        """The most dollars that can be bet on each hand."""
        return self.balance.cents // 100 // self.hands

    @property
    def is_broke(self) -> bool:
        """Whether the round is over and no bet is possible."""
        return not self.legal_moves() and self.max_bet == 0

    @property
    def fresh_stack(self) -> Money:
        """What the cashier offers."""
        return Money.dollars(self.settings.stack or STACK_DOLLARS)

    @property
    def news(self) -> str:
        """That the player's insurance is lost, from the peek until their next move; or nothing."""
        return self._narrator.news

    def legal_moves(self) -> tuple[str, ...]:
        """Return what the player may do now; nothing between rounds."""
        return self._round.legal_moves() if self._round else ()

    def view(self) -> TableView:
        """Picture the table, marking the hand that waits for a move."""
        round_ = self._round
        if round_ is None or round_.active_seat is None or round_.active_hand is None:
            return self._narrator.view()
        seat = round_.active_seat
        return self._narrator.view((round_.seats.index(seat), seat.hands.index(round_.active_hand)))

    def advice(self) -> str:
        """Return the coach's move for the waiting hand, or nothing."""
        return (
            self.coach.advice(self._round)
            if self.coach and self._round and self.legal_moves()
            else ""
        )

    def standings(self) -> str:
        """Rank everyone by what they have gained at this table. Meant for between rounds."""
        gains = list(zip(("You", *self.bot_names), self._gains(), strict=True))
        gains.sort(key=lambda pair: pair[1], reverse=True)
        return ", ".join(f"{name} {signed(gain)}" for name, gain in gains)

    def set_balance(self, cents: int) -> None:
        """Change the player's chips between rounds, for a reason that is no gain at this table."""
        self._brought += Money(cents) - self.balance
        set_cents(self._bankroll, cents)

    def catch_up(self) -> None:
        """Between rounds, take in what another game has done to the saved chips."""
        if self._saver and not self.legal_moves() and (cents := self._saver.balance()) is not None:
            self.set_balance(cents)

    def bet(self, dollars: int) -> list[TableFrame]:
        """Bet this much on each hand, and deal. The saved chips are held until it is settled."""
        self._hold_chips(lambda: dollars <= self.max_bet)
        self._seats = [Seat(self._bankroll, Money.dollars(dollars)) for _ in range(self.hands)]
        self._round = self._table.open_round(self._seats)
        names = [self._name(seat) for seat in self._round.seats]
        self._narrator.follow(self._round, names, [s in self._seats for s in self._round.seats])
        if self.coach:
            self.coach.remark = ""
        return self._advance(self._round)

    def play(self, move: str) -> list[TableFrame]:
        """Make one of the legal moves."""
        assert self._round is not None
        if self.coach:
            self.coach.watch(self._round, move)
        try:
            self._round.play(move)
            return self._advance(self._round)
        except Exception as error:
            # A new move can leave the table in a state that fails only after it has returned.
            for added in self.plugins.moves:
                if added.name == move:
                    added.origin.blame(error)
            raise

    def leave(self) -> list[TableFrame]:
        """Stand on every hand that is still in play, so that the round is settled."""
        frames = []
        while self._round is not None and (legal := self.legal_moves()):
            self._round.play("stand" if "stand" in legal else "decline")
            frames += self._advance(self._round)
        return frames

    def refill(self) -> None:
        """Take the cashier's fresh stack. Only a player who is broke gets one."""
        if self.is_broke:
            self._hold_chips(lambda: self.is_broke)
            self._bankroll.deposit(self.fresh_stack)
            self._brought += self.fresh_stack
            if self._saver:
                self._saver.refilled(self.fresh_stack.cents)

    def _hold_chips(self, is_still_possible: Callable[[], bool]) -> None:
        """Have the saved chips to this game alone, or raise BadChoice."""
        if self._saver is None:
            return
        self._saver.hold()
        self.catch_up()
        if not is_still_possible():
            self._saver.release()
            raise BadChoice(f"After your other game's round, you have {self.balance}.")

    def _gains(self) -> list[Money]:
        """Return what the player, and then each bot, has won at this table."""
        stack = Money.dollars(STACK_DOLLARS)
        bots_gains = [bot.bankroll.balance - stack for bot in self._table.bots]
        return [self.balance - self._brought, *bots_gains]

    def _advance(self, round_: Round) -> list[TableFrame]:
        self._table.advance()
        if not round_.legal_moves():
            self.last_round = self._record(round_)
            if self._saver:
                self._saver.round_settled(self.last_round)
        return self._narrator.take_frames()

    def _name(self, seat: Seat) -> str:
        if bot := self._table.bot_at(seat):
            return bot.name
        return f"You {self._seats.index(seat) + 1}" if len(self._seats) > 1 else "You"

    def _record(self, round_: Round) -> RoundRecord:
        return RoundRecord(
            rules=self.settings.rules,
            bet=sum(seat.bet.cents for seat in self._seats),
            net=sum(seat.net.cents for seat in self._seats),
            balance=self.balance.cents,
            dealer=" ".join(card_view(card).code for card in round_.dealer_cards),
            hands=tuple(
                (" ".join(card_view(card).code for card in hand.cards), hand.result.value)
                for seat in self._seats
                for hand in seat.hands
                if hand.result
            ),
        )

    def _surround(self, dealer: HandView, seats: tuple[SeatView, ...]) -> TableView:
        counts = self._counter.running_count, round(self._counter.true_count, 1)
        return TableView(
            dealer, seats, str(self.balance), len(self._shoe), self._shoe_size, *counts
        )


def set_cents(bankroll: Bankroll, cents: int) -> None:
    """Deposit or withdraw whatever makes this the balance."""
    change = cents - bankroll.balance.cents
    if change > 0:
        bankroll.deposit(Money(change))
    elif change < 0:
        bankroll.withdraw(Money(-change))
