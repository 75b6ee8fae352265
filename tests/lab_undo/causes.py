"""Common mistakes in this lab. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.lab_undo.set_entry import SetEntry
from stages.lab_undo.water_tank import Tank


@cause("undo_goes_back_*", at="SetEntry.__init__")
def old_number_is_read_too_early():
    """Your `undo` brings back the number from when the command was made. It should bring back
    the number from just before `do`.
    """
    book = {"Ana": "1"}
    command = SetEntry(book, "Ana", "3")
    book["Ana"] = "2"
    command.do()
    command.undo()
    return book == {"Ana": "1"}


@cause("undo_makes_*", at="SetEntry.undo")
def new_name_stays():
    """Your `undo` leaves a new name in the book, with None as its number. It should remove it."""
    book = {}
    command = SetEntry(book, "Ana", "1")
    command.do()
    command.undo()
    return book == {"Ana": None}


@cause("every_listener_*")
def listeners_are_called_too_early():
    """Your tank calls its listeners while it still has the old level. It should change first."""
    tank, seen = Tank(5), []
    tank.watch(lambda: seen.append(tank.level))
    tank.fill(2)
    return [seen, tank.level] == [[0], 2]
