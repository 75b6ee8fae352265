import pytest

from coursekit.testing.checks import refused
from stages.lab_undo.set_entry import SetEntry
from stages.lab_undo.undo_history import History
from stages.lab_undo.water_tank import Gauge, Tank

from ..helpers import check


class Append:
    def __init__(self, items, item):
        self.items, self.item = items, item

    def do(self):
        self.items.append(self.item)

    def undo(self):
        self.items.remove(self.item)


@pytest.mark.task(1)
def test_a_command_can_be_used_again_and_leaves_other_entries():
    book = {"Cy": "5"}
    command = SetEntry(book, "Cy", "6")
    command.do()
    command.undo()
    book.pop("Cy")
    command.do()
    book["Di"] = "7"
    command.undo()
    assert book == {"Di": "7"}, f"The book was {book}. It should hold only Di's entry."


@pytest.mark.task(2)
def test_two_long_histories_are_separate():
    history, other, items = History(), History(), []
    for number in range(6):
        history.run(Append(items, number))
    for _ in range(4):
        history.undo()
    with refused(ValueError, "undo() on another, new history"):
        other.undo()
    with refused(ValueError, "redo() on another, new history"):
        other.redo()
    history.redo()
    history.run(Append(items, 9))
    history.undo()
    history.undo()
    history.redo()
    history.redo()
    assert items == [0, 1, 2, 9], f"The commands left {items}. They should leave [0, 1, 2, 9]."


@pytest.mark.task(3)
def test_each_gauge_follows_its_own_tank_from_when_it_is_made():
    tank, early, late, other = Tank(3), [], [], []
    Gauge(tank, early.append)
    Gauge(Tank(3), other.append)
    tank.fill(1)
    Gauge(tank, late.append)
    tank.fill(0)
    tank.fill(8)
    tank.drain(8)
    found, expected = [early, late, other], [["#..", "###", "..."], ["###", "..."], []]
    assert found == expected, f"Three gauges wrote {found}. They should write {expected}."


@pytest.mark.task(4)
def test_one_person_can_have_several_seats_and_a_seat_can_be_used_again():
    commands = ["book Cy 12", "book Cy 3", "move 12 10", "book Di 12", "cancel 13", "cancel 3"]
    expected = ["Cy takes seat 12", "Cy takes seat 3", "Cy moves from 12 to 10", "Di takes seat 12"]
    expected += ["Refused: cancel 13", "Cy leaves seat 3", "- - - - - - - - - Cy - Di"]
    check(12, [*commands, "show"], expected)


@pytest.mark.task(5)
def test_each_cancel_remembers_its_own_name():
    commands = ["book Cy 1", "cancel 1", "book Di 1", "cancel 1", "undo", "undo", "undo"]
    cy, di = ["Cy takes seat 1", "Cy leaves seat 1"], ["Di takes seat 1", "Di leaves seat 1"]
    expected = [*cy, *di, *di, cy[0], "Cy", cy[1], di[0]]
    check(1, [*commands, "show", "redo", "redo"], expected)
