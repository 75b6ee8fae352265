"""Stage 5, tasks 5 and 6: a whole sitting, and the things that people type."""

import pytest

from stages.s05_game.console import ScriptedConsole
from stages.s05_game.outcome import Outcome

from .helpers import Table


class InterruptedConsole(ScriptedConsole):
    """A console that raises an exception in place of the answer "!"."""

    def __init__(self, answers, exception):
        super().__init__(answers)
        self.exception = exception

    def ask(self, question):
        answer = super().ask(question)
        if answer == "!":
            raise self.exception
        return answer


@pytest.mark.task(5)
def test_a_bet_of_0_leaves_without_playing():
    table = Table("", ["0"])
    table.play()
    table.assert_finished(100)
    table.assert_announced()
    table = Table("AS KH", ["$0", "10", "0.00"])
    table.play()
    table.assert_announced()
    table.story += ", with play() called a second time after the first bet of 0"
    table.play()
    table.assert_finished(110)


@pytest.mark.task(5)
def test_rounds_repeat_each_with_its_own_bet():
    table = Table("AS KH  KS 7H 10D 8C  KS 8H 9D 9C", ["10", "25", "stay", "5", "stay", "0"])
    table.play()
    table.assert_announced((Outcome.WIN, 110), (Outcome.LOSE, 85), (Outcome.PUSH, 85))
    table.assert_finished(85)
    table = Table("KS 8H 9D 9C  AS KH  AD QC", ["100", "stay", "100", "200", "0"])
    table.play()
    table.assert_announced((Outcome.PUSH, 100), (Outcome.WIN, 200), (Outcome.WIN, 400))
    table.assert_finished(400)


@pytest.mark.task(5)
@pytest.mark.parametrize("money", [100, 1])
def test_play_ends_unasked_when_the_money_is_gone(money):
    table = Table("KS 7H 10D 8C", [str(money), "stay"], money=money)
    table.play()
    table.assert_finished(0)
    Table("", money=0).play()  # With no answers to give, any question fails the test.


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("typed", "money"), [(" 25 ", 2025), ("$25", 2025), ("25.00", 2025), ("1,000", 3000)]
)
def test_a_bet_is_read_as_people_write_it(typed, money):
    table = Table("AS KH", [typed, "0"], money=2000)
    table.play()
    table.assert_finished(money)


@pytest.mark.task(6)
@pytest.mark.parametrize("typed", ["abc", "", "hold", "25"])
def test_an_answer_that_is_not_a_move_is_explained_and_asked_again(typed):
    table = Table("KS 6H 10D 8C 4S", [typed, "hit", "stay"])
    table.assert_round(10, Outcome.WIN, 110)
    table.assert_explained()


@pytest.mark.task(6)
@pytest.mark.parametrize(("hit", "stay"), [("H", "s"), ("Hit", "stand"), (" h ", "STAY")])
def test_a_move_is_read_as_people_write_it_even_after_several_slips(hit, stay):
    Table("KS 6H 10D 8C 4S", ["x", "y", hit, "z", stay]).assert_round(10, Outcome.WIN, 110)
    Table("KS 6H 10D 8C 4S", [*["x"] * 12, hit, stay]).assert_round(10, Outcome.WIN, 110)


@pytest.mark.task(6)
@pytest.mark.parametrize(
    "typed", ["abc", "", "-5", "2.5", "nan", "1e9", pytest.param("9" * 5000, id="5000 digits")]
)
def test_an_answer_that_is_not_a_bet_is_explained_and_asked_again(typed):
    table = Table("AS KH", [typed, "10", "0"])
    table.play()
    table.assert_finished(110)
    table.assert_explained()


@pytest.mark.task(6)
def test_a_bet_above_the_money_is_explained_and_asked_again():
    table = Table("AS KH", ["101", "abc", "500", "100", "0"])
    table.play()
    table.assert_finished(200)
    table.assert_explained()
    table = Table("KS 7H 10D 8C  AS KH", ["60", "stay", *["41", "x"] * 6, "40", "0"])
    table.play()
    table.assert_announced((Outcome.LOSE, 40), (Outcome.WIN, 80))
    table.assert_finished(80)


@pytest.mark.task(6)
@pytest.mark.parametrize("exception", [EOFError, KeyboardInterrupt])
@pytest.mark.parametrize("before", [["abc"], ["10", "abc"]], ids=["at the bet", "at the move"])
def test_the_end_of_input_is_not_a_wrong_answer(before, exception):
    # The spare answers let a game that swallows the exception finish, rather than ask for ever.
    console = InterruptedConsole([*before, "!", "stay", "0"], exception)
    table = Table("KS 9H 10D 8C", before, console=console)
    try:
        table.play()
    except exception:
        return
    pytest.fail(
        f"{table.story}, the next question raised {exception.__name__}, and the game caught it. "
        "It should catch ValueError only, and let this one reach the caller."
    )
