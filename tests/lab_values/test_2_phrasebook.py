"""The values lab, task 2: saving and loading."""

import pytest

from coursekit.testing.checks import refused
from stages.lab_values.phrasebook import Phrasebook

from .helpers import file_with, saved


@pytest.mark.task(2)
@pytest.mark.parametrize(("phrase", "expected"), [("hola", "hello"), ("gato", "?")])
def test_a_phrasebook_gives_the_meanings_that_it_has(phrase, expected):
    book = Phrasebook("Spanish")
    book.add("hola", "hello")
    found = book.meaning(phrase)
    assert found == expected, (
        f"After add('hola', 'hello'), meaning({phrase!r}) was {found!r}. It should be {expected!r}."
    )


@pytest.mark.task(2)
@pytest.mark.parametrize(("phrase", "meaning"), [("", "hello"), ("hola", "")])
def test_an_empty_phrase_or_meaning_is_refused(phrase, meaning):
    book = Phrasebook("Spanish")
    with refused(ValueError, f"add({phrase!r}, {meaning!r})"):
        book.add(phrase, meaning)


@pytest.mark.task(2)
def test_a_book_is_saved_with_its_version():
    book = Phrasebook("Spanish")
    book.add("hola", "hello")
    found = saved(book)
    expected = {"version": 1, "language": "Spanish", "phrases": {"hola": "hello"}}
    assert found == expected, f"save(file) wrote {found}. It should write {expected}."


@pytest.mark.task(2)
def test_a_saved_book_is_loaded():
    book = Phrasebook.load(file_with("Spanish", {"hola": "hello"}))
    assert isinstance(book, Phrasebook), f"load(file) gave {book!r}. It should give a Phrasebook."
    found = book.meaning("hola")
    assert found == "hello", f"After load, meaning('hola') was {found!r}. It should be 'hello'."
    language = saved(book).get("language")
    assert language == "Spanish", f"A Spanish book was loaded, and then saved as {language!r}."


@pytest.mark.task(2)
def test_loading_does_not_trust_the_file():
    with refused(ValueError, "Loading a file of version 2"):
        Phrasebook.load(file_with("Spanish", {}, version=2))
    with refused(ValueError, "Loading a file with an empty meaning"):
        Phrasebook.load(file_with("Spanish", {"hola": ""}))
