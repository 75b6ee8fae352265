"""Stage 12, task 6: playing. Cards go to each seat, the up card, each seat, the hole card."""

import pytest

from coursekit.testing.checks import first_difference
from stages.s07_money.bankroll import Bankroll
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules
from stages.s09_events.events import CardDealt
from stages.s09_events.publisher import Publisher
from stages.s10_round.move import Phase
from stages.s10_round.seat import Seat
from stages.s12_strategy.strategies import BasicStrategy

from .helpers import Scripted, bot, check_balance, hands, listed, names, opened, table_of


@pytest.mark.task(6)
def test_play_round_plays_a_whole_round_and_returns_it():
    ann = bot()
    table, _ = table_of(ann, dealt="KS 9C QH 8C")
    round_ = table.play_round()
    assert getattr(round_, "phase", None) is Phase.OVER, (
        f"play_round() gave {getattr(round_, 'phase', round_)!r}. "
        f"It should give a Round that is over.{hands(round_)}"
    )
    check_balance(
        ann, 110, "After betting $10 of $100 and standing on KS QH against 9C 8C,", round_
    )
    found = names([table.bot_at(seat) for seat in round_.seats])
    assert found == ["Ann"], (
        f"After the round, bot_at gave {listed(found)}. It should still give Ann."
    )


@pytest.mark.task(6)
def test_each_strategy_is_asked_about_its_own_hand_until_that_is_finished():
    ann, bob = bot("Ann", strategy=Scripted("hit")), bot("Bob")
    dealt = "2S KH 9C 3S QH 8C 4S"
    table, _ = table_of(bot("Broke", 0), ann, bob, dealt=dealt)
    round_ = table.play_round()
    for_ann = [
        "2-spades 3-spades against 9-clubs, offered hit stand double surrender",
        "2-spades 3-spades 4-spades against 9-clubs, offered hit stand",
    ]
    assert ann.strategy.moves_asked == for_ann, (
        "With one bot unable to bet, Ann hits once. In the calls of her move(), "
        f"{first_difference(ann.strategy.moves_asked, for_ann, 'question')}{hands(round_)}"
    )
    for_bob = ["king-hearts queen-hearts against 9-clubs, offered hit stand double split surrender"]
    assert bob.strategy.moves_asked == for_bob, (
        "Bob plays after Ann. In the calls of his move(), "
        f"{first_difference(bob.strategy.moves_asked, for_bob, 'question')}{hands(round_)}"
    )


@pytest.mark.task(6)
def test_each_strategy_decides_on_insurance():
    ann, bob = bot("Ann", strategy=Scripted(insures=True)), bot("Bob")
    table, _ = table_of(ann, bob, dealt="9S 9H AC 8S 8H KC")
    round_ = table.play_round()
    check_balance(ann, 100, "After insuring a $10 bet against a dealer's blackjack,", round_)
    check_balance(
        bob, 90, "After declining to insure a $10 bet against a dealer's blackjack,", round_
    )

    cat, publisher = bot("Cat"), Publisher()
    publisher.subscribe(CardDealt, lambda _: setattr(cat.strategy, "insures", True))
    table, _ = table_of(cat, dealt="9S AC 8S KC", publisher=publisher)
    round_ = table.play_round()
    story = "After deciding during the deal to insure a $10 bet against a dealer's blackjack,"
    check_balance(cat, 100, story, round_)


@pytest.mark.task(6)
def test_a_bot_plays_every_hand_of_a_split():
    ann = bot(strategy=BasicStrategy(Rules()))
    dealt = "8S 6C 8H 10C 3S KS 2H 10H 9C"
    table, _ = table_of(ann, dealt=dealt)
    round_ = table.play_round()
    check_balance(
        ann, 140, f"With {dealt}, after splitting, then doubling and winning both hands,", round_
    )


@pytest.mark.task(6)
def test_advance_waits_for_a_visitor_and_then_continues():
    ann, visitor = bot(), Seat(Bankroll(Money.dollars(50)), Money.dollars(10))
    table, shoe = table_of(ann, dealt="KS 9H AC QS 9D 6C")
    round_ = opened(table, visitor)
    for phase, move in [(Phase.OFFERS, "decline"), (Phase.PLAYING, "stand")]:
        table.advance()
        table.advance()
        assert (round_.phase, round_.active_seat) == (phase, visitor), (
            f"With Ann and a visitor under an ace, advance() stopped in {round_.phase}. "
            f"It should stop in {phase}, at the visitor's turn.{hands(round_)}"
        )
        assert shoe.rounds_ended == 0, (
            "end_round() was called while a visitor was deciding. It should wait for the end."
        )
        round_.play(move)
    table.advance()
    assert shoe.rounds_ended == 1, (
        "The visitor's move ended the round, and advance() then called end_round() "
        f"{shoe.rounds_ended} times. It should call it once."
    )

    visitor = Seat(ann.bankroll, Money.dollars(10))
    table, _ = table_of(ann, dealt="KS KS 9C QS QS 8C")
    round_ = opened(table, visitor)
    table.advance()
    assert round_.active_seat is visitor, (
        "With a visitor who shares Ann's bankroll, advance() did not stop at the visitor's turn. "
        "It should: that seat is not Ann's."
    )


@pytest.mark.task(6)
def test_the_shoe_is_told_once_at_the_end_of_each_round():
    table, shoe = table_of(bot(), dealt="KS 9C QH 8C AS 9D KH 8D")
    for played in (1, 2):
        table.play_round()
        table.advance()
        assert shoe.rounds_ended == played, (
            f"After round {played} and an extra advance(), end_round() had been called "
            f"{shoe.rounds_ended} times. It should be {played}."
        )


@pytest.mark.task(6)
def test_advance_does_nothing_before_a_round_is_opened():
    table, shoe = table_of(bot(), dealt="KS 9C QH 8C")
    table.advance()
    assert (len(shoe), shoe.rounds_ended) == (4, 0), (
        "With no round open, advance() dealt cards or called end_round(). It should do nothing."
    )
    table.play_round()
    assert len(shoe) == 0, f"play_round() then dealt {4 - len(shoe)} cards. It should deal 4."
