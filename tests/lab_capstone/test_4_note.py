"""The capstone lab, task 8: the note is there. A person judges what it says."""

import re

import pytest

from coursekit.testing.checks import to_do
from stages.lab_capstone import design_note

HEADINGS = ("The objects", "What I reused", "A design that I rejected", "The two changes")
NEXT_HEADING = f"#+ *(?:{'|'.join(HEADINGS)})"
FEWEST_WORDS, MOST_WORDS = 25, 600
PHRASE = 5  # So many words in a row are seldom repeated by chance.


def count_new_words(text, seen):
    """Count the words that are in no phrase that was `seen` before, and add the text's phrases."""
    words = re.findall(r"[^\W\d_]+", text.lower())
    repeated = set()
    for start in range(len(words) - PHRASE + 1):
        phrase = tuple(words[start : start + PHRASE])
        if phrase in seen:
            repeated.update(range(start, start + PHRASE))
        seen.add(phrase)
    return len(words) - len(repeated)


@pytest.mark.task(8)
def test_the_note_answers_four_questions_on_one_page():
    note = design_note.__doc__ or ""
    if re.sub(NEXT_HEADING, "", note).strip() == "The design of this game.":
        to_do("The note is not written yet. Write under each heading.", "design_note.py")
    seen = set()
    for heading in HEADINGS:
        section = re.search(rf"(?is)# *{heading}\b(.*?)(?={NEXT_HEADING}|\Z)", note)
        assert section, f"The docstring of design_note.py has no line '## {heading}'. Put it back."
        words = len(section[1].split())
        assert words >= FEWEST_WORDS, (
            f"In design_note.py, the number of words under '{heading}' is {words}. "
            f"It should be {FEWEST_WORDS} or more."
        )
        assert count_new_words(section[1], seen) >= min(FEWEST_WORDS, words * 2 / 3), (
            f"In design_note.py, much of the text under '{heading}' repeats earlier words. "
            "Say each thing once, and answer that heading's own question."
        )
    assert len(note.split()) <= MOST_WORDS, (
        f"design_note.py has {len(note.split())} words. Shorten it to {MOST_WORDS}, or one page."
    )
