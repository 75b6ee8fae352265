"""Stage 4, tasks 5 and 6: the dealer."""

import pytest

from stages.s01_card.notation import cards
from stages.s02_deck.source import StackedCards
from stages.s04_players.dealer import Dealer
from stages.s04_players.participant import Participant

from .helpers import Guest, assert_holds, assert_shows, dealer_holding, holding


class Sevens:
    """A card source with `next_card` and nothing else."""

    def next_card(self):
        return cards("7C")[0]


class EmptySevens(Sevens):
    """Like a Deck after its last card: it is false in an `if`, and still deals."""

    def __len__(self):
        return 0


class Collector(Guest):
    """A participant who keeps a list of every card passed to `take`."""

    def __init__(self):
        super().__init__("Collector")
        self.taken = []

    def take(self, card):
        self.taken.append(card)
        super().take(card)


@pytest.mark.task(5)
def test_a_dealer_is_a_participant_named_dealer_who_has_drawn_nothing():
    source = StackedCards(cards("KS 6H"))
    dealer = Dealer(source)
    assert isinstance(dealer, Participant), "A Dealer was not a Participant. It should inherit."
    assert dealer.name == "Dealer", f"A dealer's name was {dealer.name!r}. It should be 'Dealer'."
    assert len(source) == 2, f"Dealer(source) drew {2 - len(source)} cards. It should draw none."
    assert_holds(dealer, "For a new dealer", "")


@pytest.mark.task(5)
def test_each_deal_gives_one_card_and_returns_it():
    dealer, guest = Dealer(StackedCards(cards("KS 6H 9D"))), Guest("North")
    returned = dealer.deal_to(guest)
    assert_holds(guest, "With KS 6H 9D stacked, after one deal_to(guest)", "KS")
    assert returned == cards("KS")[0], (
        f"deal_to(guest) gave KS but returned {returned!r}. It should return the card it gave."
    )
    dealer.deal_to(guest)
    assert_holds(guest, "With KS 6H 9D stacked, after deal_to(guest) twice", "KS 6H")
    assert_holds(dealer, "For the dealer, after dealing only to a guest", "")
    Dealer(StackedCards(cards("2C")))
    dealer.deal_to(guest)
    story = "With KS 6H 9D stacked, after a second Dealer was made and the first dealt again"
    assert_holds(guest, story, "KS 6H 9D")


@pytest.mark.task(5)
def test_a_dealer_deals_from_any_source_even_to_the_dealer():
    dealer = Dealer(Sevens())
    dealer.deal_to(dealer)
    assert_holds(dealer, "With a source of nothing but 7C, after deal_to(dealer)", "7C")
    for _ in range(3):
        dealer.deal_to(dealer)
    story = "With a source of nothing but 7C, after deal_to(dealer) four times"
    assert_holds(dealer, story, "7C 7C 7C 7C")
    dealer = Dealer(EmptySevens())
    dealer.deal_to(dealer)
    story = "With a source whose len is 0 but which still deals 7C, after deal_to(dealer)"
    assert_holds(dealer, story, "7C")


@pytest.mark.task(5)
def test_a_dealer_lets_the_participant_take_the_card():
    collector = Collector()
    Dealer(StackedCards(cards("KS"))).deal_to(collector)
    assert collector.taken == cards("KS"), (
        f"After dealing KS, the participant's take() had received {collector.taken}. "
        "deal_to should call take() once, rather than reach into the hand."
    )


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("dealt", "allowed"),
    [
        ("KS 6H", True),
        ("KS 7H", False),
        ("AS 5H", True),
        ("AS 6H", False),
        ("KS 8H", False),
        ("KS 6H QD", False),
        ("AS AH 5D", False),
        ("AS AH KD", True),
    ],
)
def test_a_dealer_hits_below_17_and_stays_on_every_17(dealt, allowed):
    answer = dealer_holding(dealt).can_hit()
    assert answer is allowed, f"With {dealt}, can_hit() was {answer!r}. It should be {allowed}."


@pytest.mark.task(5)
def test_a_dealer_never_bets():
    dealer = dealer_holding("KS")
    assert_holds(dealer, "After a dealer took KS", "KS")
    found = [name for name in ("money", "bet", "place_bet") if hasattr(dealer, name)]
    assert not found, f"A dealer had `{found[0]}`. Only a Player should have that."


@pytest.mark.task(6)
@pytest.mark.parametrize(
    ("dealt", "shown"),
    [
        ("KS 6H", "king-spades ??"),
        ("KS", "king-spades"),
        ("", ""),
        ("2S 3H 4D", "2-spades ?? 4-diamonds"),
        ("KS KS", "king-spades ??"),
        ("2S 3H 3H", "2-spades ?? 3-hearts"),
    ],
)
def test_only_the_second_card_is_face_down(dealt, shown):
    assert_shows(dealer_holding(dealt), f"Holding {dealt or 'no cards'}, before reveal()", shown)


@pytest.mark.task(6)
def test_the_hand_holds_the_real_hole_card():
    dealer = dealer_holding("KS 6H")
    assert_shows(dealer, "Holding KS 6H, before reveal()", "king-spades ??")
    assert_holds(dealer, "After taking KS 6H and calling show_hand()", "KS 6H")
    dealer.can_hit()
    assert_shows(dealer, "Holding KS 6H, after can_hit() and before reveal()", "king-spades ??")
    dealer = Dealer(StackedCards(cards("2S") * 3))  # One Card object, three times.
    for _ in range(3):
        dealer.deal_to(dealer)
    story = "After deal_to(dealer) gave the very same 2S three times"
    assert_shows(dealer, story, "2-spades ?? 2-spades")


@pytest.mark.task(6)
def test_once_revealed_every_card_stays_face_up():
    dealer = dealer_holding("KS 6H")
    dealer.reveal()
    assert_shows(dealer, "Holding KS 6H, after reveal()", "king-spades 6-hearts")
    holding(dealer, "2C")
    assert_shows(dealer, "After KS 6H, reveal() and 2C", "king-spades 6-hearts 2-clubs")
    dealer.reveal()
    assert_shows(dealer, "After a second reveal()", "king-spades 6-hearts 2-clubs")
    dealer = holding(Dealer(StackedCards(cards("2C"))), "KS 6H")
    dealer.reveal()
    dealer.deal_to(dealer)
    story = "After KS 6H, reveal() and deal_to(dealer)"
    assert_shows(dealer, story, "king-spades 6-hearts 2-clubs")


@pytest.mark.task(6)
def test_the_next_round_has_a_hidden_hole_card_again():
    dealer = dealer_holding("KS 6H")
    dealer.reveal()
    dealer.clear_hand()
    assert_holds(dealer, "After KS 6H, reveal() and clear_hand()", "")
    holding(dealer, "9D 8C")
    assert_shows(dealer, "After reveal(), clear_hand() and then 9D 8C", "9-diamonds ??")
    dealer.clear_hand()
    holding(dealer, "4D 5C")
    story = "After a round with no reveal(), clear_hand() and then 4D 5C"
    assert_shows(dealer, story, "4-diamonds ??")


@pytest.mark.task(6)
def test_each_dealer_hides_their_own_hole_card():
    first, second = dealer_holding("KS 6H"), dealer_holding("9D 8C")
    first.reveal()
    assert_shows(second, "Holding 9D 8C, after a different dealer revealed", "9-diamonds ??")
