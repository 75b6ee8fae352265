"""What must hold for any rules, any seats and any legal play, checked on the reference."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s08_shoe.shoe import Shoe
from stages.s09_events.counter import HiLoCounter, hi_lo_tag
from stages.s09_events.events import Event, HandSettled, Shuffled
from stages.s09_events.publisher import Publisher
from stages.s10_round.move import Phase
from stages.s10_round.round import MAX_SEATS, IllegalMove, Round
from stages.s10_round.seat import Seat
from stages.s11_moves.catalogue import CASINO_MOVES

pytestmark = pytest.mark.published

ROUNDS = 5
NAMES = {move.name for move in CASINO_MOVES} | {"decline", "dance"}
# One offer, three splits, and four hands of at most 21 cards, for each seat.
MOST_MOVES = MAX_SEATS * (1 + 3 + 4 * 21)

RULES = st.builds(
    Rules,
    # Small shoes dealt to the end are the ones that run dry.
    decks=st.just(1) | st.integers(1, 8),
    penetration=st.just(1.0) | st.floats(0, 1),
    blackjack_pays=st.sampled_from([Fraction(3, 2), Fraction(6, 5), Fraction(1)]),
    max_hands=st.sampled_from([4, 3, 2, 1]),
    **{name: st.booleans() for name, value in vars(Rules()).items() if isinstance(value, bool)},
)
PLAYER = st.tuples(st.integers(1, 25), st.integers(0, 2_000) | st.just(50_000))
PLAYERS = st.integers(1, MAX_SEATS).flatmap(lambda n: st.lists(PLAYER, min_size=n, max_size=n))
# Every property also meets this session, which reaches corners that random ones seldom do.
CROWDED = {"rules": Rules(decks=1, penetration=1), "players": [(5, 50_000)] * 7, "seed": 930}


class Session:
    """A few rounds of random legal play. It stands between Round and the shoe, to see each card."""

    def __init__(self, rules, players, seed):
        """Each player is a bet in dollars, and the cents that they have to spare."""
        self.rules, self.rng = rules, random.Random(seed)
        self.players = [
            (Bankroll(Money(bet * 100 + spare)), Money.dollars(bet)) for bet, spare in players
        ]
        self.publisher, self.events = Publisher(), []
        self.publisher.subscribe(Event, self.events.append)
        self.counter = HiLoCounter(rules.decks)
        self.counter.watch(self.publisher)
        self.shoe = Shoe(rules, random.Random(seed), self._shuffled)
        self.full_shoe = Counter(self.shoe)
        self.on_table, self.discards, self.fresh_decks = [], [], 0
        self.ran_dry = False

    def _shuffled(self, cards):
        self.discards = []
        self.publisher.publish(Shuffled(cards))

    def next_card(self):
        if self.shoe.empty():
            self.ran_dry = True
            self.fresh_decks += not self.discards
        self.on_table.append(self.shoe.next_card())
        return self.on_table[-1]

    def rounds(self):
        """Yield undealt rounds, and clear the table after each."""
        for _ in range(ROUNDS):
            seats = [Seat(purse, bet) for purse, bet in self.players if purse.can_afford(bet)]
            if not seats:
                return
            self.events.clear()
            yield Round(self.rules, self, seats, CASINO_MOVES, self.publisher)
            self.discards += self.on_table
            self.on_table, self.fresh_decks, self.ran_dry = [], 0, False
            self.shoe.end_round()

    def steps(self, round_):
        """Play a round, pausing before the deal, at each decision and at the end."""
        yield
        round_.deal()
        for _ in range(MOST_MOVES):
            yield
            if round_.phase is Phase.OVER:
                return
            round_.play(self.choose(round_.legal_moves()))
        pytest.fail(f"The round was not over after {MOST_MOVES} moves.")

    def choose(self, legal):
        # Pairs are rare, so an even choice would hardly ever reach a resplit.
        return self.rng.choices(legal, [8 if name == "split" else 1 for name in legal])[0]


class GreedySession(Session):
    """Takes every card it can, which is how seven seats use more than one deck."""

    def choose(self, legal):
        return next(name for name in ("split", "hit", "decline") if name in legal)


def for_any_session(test):
    test = given(rules=RULES, players=PLAYERS, seed=st.integers(0, 2**32))(example(**CROWDED)(test))
    return settings(derandomize=True, database=None, deadline=None, max_examples=50)(test)


def staked(seat):
    return sum((bet.stake for bet in [*seat.hands, *seat.side_bets]), Money(0))


def held(round_):
    return [card for seat in round_.seats for hand in seat.hands for card in hand.cards]


def snapshot(session, round_):
    return (
        (round_.phase, round_.active_seat, round_.active_hand, round_.legal_moves()),
        (round_.dealer_cards, len(session.shoe), len(session.events)),
        [(seat.bankroll.balance, staked(seat)) for seat in round_.seats],
        [(h.cards, h.result, h.is_finished) for seat in round_.seats for h in seat.hands],
    )


def allowed_by_the_rules(rules, round_):
    """The rules page's conditions for each move, stated without the Move classes."""
    seat, hand = round_.active_seat, round_.active_hand
    if round_.phase in (Phase.BETTING, Phase.OVER):
        return set()
    if round_.phase is Phase.OFFERS:
        assert rules.insurance and round_.dealer_cards[0].value == 1
        assert seat.bankroll.balance * 2 >= seat.bet
        return {"insure", "decline"}
    assert hand.total < 21
    assert not (hand.from_split and hand.cards[0].value == 1)
    allowed = {"hit", "stand"}
    if len(hand) == 2:
        can_pay = seat.bankroll.balance >= seat.bet
        if can_pay and rules.doubling and (rules.double_after_split or len(seat.hands) == 1):
            allowed.add("double")
        if (
            can_pay
            and len({c.value for c in hand.cards}) == 1
            and len(seat.hands) < rules.max_hands
        ):
            allowed.add("split")
        if rules.surrender and len(seat.hands) == 1:
            allowed.add("surrender")
    return allowed


def check_cards(session):
    """Play the session out, and return how many fresh decks it opened."""
    opened = 0
    for round_ in session.rounds():
        for _ in session.steps(round_):
            assert Counter([*held(round_), *round_.dealer_cards]) <= Counter(session.on_table)
        on_table = Counter([*held(round_), *round_.dealer_cards])
        assert on_table == Counter(session.on_table)
        copies = session.rules.decks + session.fresh_decks
        assert max(on_table.values()) <= copies
        everywhere = on_table + Counter(session.shoe) + Counter(session.discards)
        assert everywhere == dict.fromkeys(session.full_shoe, copies)
        opened += session.fresh_decks
    return opened


def test_the_crowded_session_reaches_the_rare_corners():
    session, reached = Session(**CROWDED), set()
    for round_ in session.rounds():
        list(session.steps(round_))
        for seat in round_.seats:
            aces = [h for h in seat.hands if h.from_split and h.cards[0].value == 1]
            corners = {
                "ran dry": session.ran_dry,
                "split aces": any(hand.total < 21 for hand in aces),
                "split limit": len(seat.hands) == 4,
                "insurance won": any(bet.returned for bet in seat.side_bets),
            }
            reached |= {name for name, happened in corners.items() if happened}
    assert reached == set(corners)


@for_any_session
def test_money_is_conserved(rules, players, seed):
    session = Session(rules, players, seed)
    for round_ in session.rounds():
        before = [seat.bankroll.balance for seat in round_.seats]
        for _ in session.steps(round_):
            if round_.phase is not Phase.OVER:
                assert [seat.bankroll.balance + staked(seat) for seat in round_.seats] == before
        for number, seat in enumerate(round_.seats):
            assert seat.bankroll.balance == before[number] + seat.net
            settled = [e for e in session.events if isinstance(e, HandSettled) and e.seat == number]
            nets = [e.net for e in settled] + [bet.returned - bet.stake for bet in seat.side_bets]
            assert sum(nets, Money(0)) == seat.net
            assert -staked(seat) <= seat.net <= staked(seat) * 2


@for_any_session
def test_cards_are_conserved_and_none_is_on_the_table_twice(rules, players, seed):
    check_cards(Session(rules, players, seed))


def test_cards_are_conserved_when_a_fresh_deck_is_opened():
    # Random play almost never needs a 53rd card, so this seed was chosen because it does.
    session = GreedySession(Rules(decks=1, penetration=0), [(1, 20_000)] * MAX_SEATS, seed=71)
    assert check_cards(session) > 0


@for_any_session
def test_every_round_ends_with_every_hand_settled(rules, players, seed):
    session = Session(rules, players, seed)
    for round_ in session.rounds():
        for _ in session.steps(round_):
            waiting = round_.phase in (Phase.OFFERS, Phase.PLAYING)
            assert bool(round_.legal_moves()) == (round_.active_seat is not None) == waiting
        for seat in round_.seats:
            assert 1 <= len(seat.hands) <= rules.max_hands
            assert all(hand.result is not None and len(hand) >= 2 for hand in seat.hands)


@for_any_session
def test_legal_moves_are_offered_and_any_other_is_refused_unchanged(rules, players, seed):
    session = Session(rules, players, seed)
    for round_ in session.rounds():
        for _ in session.steps(round_):
            allowed = allowed_by_the_rules(rules, round_)
            assert set(round_.legal_moves()) == allowed
            before = snapshot(session, round_)
            for name in sorted(NAMES - allowed):
                with pytest.raises(IllegalMove):
                    round_.play(name)
            if round_.phase is not Phase.BETTING:
                with pytest.raises(IllegalMove):
                    round_.deal()
            assert snapshot(session, round_) == before


@for_any_session
def test_the_counter_agrees_with_the_cards_really_left(rules, players, seed):
    session = Session(rules, players, seed)
    counter = session.counter
    for round_ in session.rounds():
        for _ in session.steps(round_):
            # Discards do not add up to zero as whole decks do. The shuffle that follows a
            # refill puts the count right before the next bet, which the next round checks.
            if session.ran_dry:
                continue
            face_down = Counter(session.on_table) - Counter([*held(round_), *round_.dealer_cards])
            unseen = [*session.shoe, *face_down.elements()]
            assert counter.cards_unseen == len(unseen)
            assert counter.running_count == -sum(map(hi_lo_tag, unseen))
