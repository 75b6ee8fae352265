import pytest

from stages.lab_undo.set_entry import SetEntry


def check(book, expected, when):
    __tracebackhide__ = True
    assert book == expected, f"{when}, the book was {book}. It should be {expected}."


@pytest.mark.task(1)
def test_the_book_changes_only_at_do():
    book = {}
    command = SetEntry(book, "Ana", "111")
    check(book, {}, "After SetEntry(book, 'Ana', '111'), and before do()")
    command.do()
    check(book, {"Ana": "111"}, "After SetEntry(book, 'Ana', '111').do()")


@pytest.mark.task(1)
@pytest.mark.parametrize("before", [{"Ana": "222"}, {"Bo": "222"}])
def test_undo_makes_the_entry_what_it_was(before):
    book = dict(before)
    command = SetEntry(book, "Ana", "111")
    command.do()
    check(book, {**before, "Ana": "111"}, f"After setting Ana to '111' in {before}")
    command.undo()
    check(book, before, f"After setting Ana to '111' in {before}, and then undo()")


@pytest.mark.task(1)
def test_undo_goes_back_to_just_before_do():
    book = {"Ana": "222"}
    command = SetEntry(book, "Ana", "111")
    book["Ana"] = "333"
    command.do()
    command.undo()
    when = "Ana's number became '333' between the constructor and do(). After undo()"
    check(book, {"Ana": "333"}, when)
