import pytest

from .helpers import check


@pytest.mark.task(4)
def test_a_free_seat_can_be_booked():
    check(9, ["book Ana 1", "book Bo 9"], ["Ana takes seat 1", "Bo takes seat 9"])


@pytest.mark.task(4)
def test_show_gives_every_seat_in_order():
    check(3, ["show", "book Ana 2", "show"], ["- - -", "Ana takes seat 2", "- Ana -"])


@pytest.mark.task(4)
def test_a_booking_can_be_cancelled():
    check(2, ["book Ana 2", "cancel 2", "show"], ["Ana takes seat 2", "Ana leaves seat 2", "- -"])


@pytest.mark.task(4)
def test_a_booking_can_be_moved():
    expected = ["Ana takes seat 1", "Ana moves from 1 to 3", "- - Ana"]
    check(3, ["book Ana 1", "move 1 3", "show"], expected)


@pytest.mark.task(4)
@pytest.mark.parametrize(
    "line", ["book Bo 1", "book Bo 0", "book Bo 4", "cancel 2", "move 2 3", "move 1 4", "sing"]
)
def test_a_refused_command_changes_nothing(line):
    check(3, ["book Ana 1", line, "show"], ["Ana takes seat 1", f"Refused: {line}", "Ana - -"])


@pytest.mark.task(4)
@pytest.mark.parametrize("line", ["move 1 2", "move 1 1"])
def test_nobody_moves_to_a_taken_seat(line):
    expected = ["Ana takes seat 1", "Bo takes seat 2", f"Refused: {line}", "Ana Bo"]
    check(2, ["book Ana 1", "book Bo 2", line, "show"], expected)


@pytest.mark.task(5)
def test_undo_of_a_booking_frees_the_seat():
    check(2, ["book Ana 2", "undo", "show"], ["Ana takes seat 2", "Ana leaves seat 2", "- -"])


@pytest.mark.task(5)
def test_undo_of_a_cancel_gives_the_seat_back():
    expected = ["Ana takes seat 2", "Ana leaves seat 2", "Ana takes seat 2", "- Ana"]
    check(2, ["book Ana 2", "cancel 2", "undo", "show"], expected)


@pytest.mark.task(5)
def test_several_changes_can_be_undone_and_redone():
    forward = ["Ana takes seat 1", "Ana moves from 1 to 3"]
    back = ["Ana moves from 3 to 1", "Ana leaves seat 1"]
    check(3, ["book Ana 1", "move 1 3", "undo", "undo", "redo", "redo"], forward + back + forward)


@pytest.mark.task(5)
def test_undo_and_redo_pass_over_show_and_refused_commands():
    commands = ["book Ana 1", "show", "cancel 2", "undo", "cancel 2", "redo"]
    takes, leaves, refusal = "Ana takes seat 1", "Ana leaves seat 1", "Refused: cancel 2"
    check(2, commands, [takes, "Ana -", refusal, leaves, refusal, takes])


@pytest.mark.task(5)
def test_with_nothing_to_undo_or_redo_the_command_is_refused():
    commands = ["undo", "book Ana 1", "undo", "book Bo 2", "redo"]
    changes = ["Ana takes seat 1", "Ana leaves seat 1", "Bo takes seat 2"]
    check(2, commands, ["Refused: undo", *changes, "Refused: redo"])
