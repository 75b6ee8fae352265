import pytest

from .helpers import check


@pytest.mark.task(6)
def test_the_door_counts_the_free_seats():
    expected = ["Seat 2 is taken (8 free)", "Seat 1 is taken (7 free)", "Seat 2 is open (8 free)"]
    check(9, ["book Ana 2", "book Bo 1", "cancel 2"], expected, screen="door")


@pytest.mark.task(6)
def test_the_door_shows_moves_and_seats_without_names():
    expected = ["Seat 1 is taken (2 free)", "Seat 1 is open, seat 3 is taken", "..X"]
    check(3, ["book Ana 1", "move 1 3", "show"], expected, screen="door")


@pytest.mark.task(6)
def test_the_door_shows_no_refusal():
    commands = ["undo", "book Ana 1", "book Bo 1", "cancel 2", "move 2 3", "redo", "sing"]
    check(9, commands, ["Seat 1 is taken (8 free)"], screen="door")


@pytest.mark.task(6)
def test_the_door_follows_undo_and_redo():
    taken, opened = "Seat 2 is taken (8 free)", "Seat 2 is open (9 free)"
    check(9, ["book Ana 2", "undo", "redo"], [taken, opened, taken], screen="door")


@pytest.mark.task(6)
def test_the_clerk_can_be_asked_for_by_name():
    check(2, ["book Ana 2", "show"], ["Ana takes seat 2", "- Ana"], screen="clerk")
