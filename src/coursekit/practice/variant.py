"""One question as it is asked, whatever shows it. Words may hold `code in backticks`."""

from dataclasses import dataclass
from typing import Literal

from coursekit.practice.objects import Picture

LETTERS = "ABCDEFGH"


@dataclass(frozen=True)
class Part:
    """A paragraph, a program, a program whose lines are to be numbered, or what one prints."""

    style: Literal["words", "code", "numbered", "output"]
    text: str


@dataclass(frozen=True)
class Choice:
    """Code or output to show as it is, or else a picture, which `text` draws for a terminal.

    Attributes:
        why: The misconception behind it. A right choice has none.
    """

    text: str
    why: str = ""
    picture: Picture | None = None


@dataclass(frozen=True)
class Variant:
    """The parts to read, and then choices to pick from or to put in order, or code to write.

    Attributes:
        why: The reason for the right answer.
        answers: Each right answer, as letters: `B`, or an order such as `CADB`.
        model: For code to write, one answer. Each line of `rubric` is then worth a point.
        source: What decides the answer, if several texts count as the same one: a bug or a design.
        picked: The items of `pick` that it was made from.
    """

    parts: tuple[Part, ...]
    why: str
    choices: tuple[Choice, ...] = ()
    answers: tuple[str, ...] = ()
    model: str = ""
    rubric: tuple[str, ...] = ()
    source: str = ""
    picked: frozenset[tuple[str, int]] = frozenset()

    @property
    def letters_wanted(self) -> int:
        """How many letters an answer has: 1 for a choice, more for an order, 0 for code."""
        return len(self.answers[0]) if self.answers else 0

    @property
    def lettered(self) -> dict[str, Choice]:
        return dict(zip(LETTERS, self.choices, strict=False))

    @property
    def answer_text(self) -> str:
        """A right answer in full."""
        return self.model or "\n".join(self.lettered[letter].text for letter in self.answers[0])
