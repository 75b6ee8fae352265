import pytest

from ..helpers import check


@pytest.mark.task(6)
def test_the_door_follows_the_undo_of_a_move_and_a_cancel():
    commands = ["book Cy 4", "move 4 2", "cancel 2", "show", "undo", "move 2 7", "undo", "show"]
    expected = [
        "Seat 4 is taken (3 free)",
        "Seat 4 is open, seat 2 is taken",
        "Seat 2 is open (4 free)",
        "....",
        "Seat 2 is taken (3 free)",
        "Seat 2 is open, seat 4 is taken",
        "...X",
    ]
    check(4, commands, expected, screen="door")


@pytest.mark.task(6)
def test_the_door_shows_a_full_hall_and_the_next_run_is_the_clerks():
    check(1, ["book Cy 1", "book Di 1", "show"], ["Seat 1 is taken (0 free)", "X"], screen="door")
    check(1, ["book Di 1"], ["Di takes seat 1"])
