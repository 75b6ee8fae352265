"""The kinds of question in a quiz."""

from abc import ABC, abstractmethod


class Question(ABC):
    """Something to ask, and the points for a right answer."""

    def __init__(self, text: str, points: int) -> None:
        self._text = text
        self._points = points

    @abstractmethod
    def is_right(self, answer: str) -> bool:
        """Judge an answer that is in lower case, and has no spaces around it."""

    def prompt(self) -> str:
        """Return the text, and then the points in square brackets."""
        return f"{self._text} [{self._points}]"

    def score(self, answer: str) -> int:
        """Return the points that an answer earns, as the player typed it."""
        if self.is_right(answer.strip().lower()):
            return self._points
        return 0


class Word(Question):
    """A question with one right word, which is given in lower case."""

    def __init__(self, text: str, points: int, word: str) -> None:
        super().__init__(text, points)
        self._word = word

    def is_right(self, answer: str) -> bool:
        return answer == self._word


class YesNo(Question):
    """A question that is answered with yes or no, or with their first letters."""

    def __init__(self, text: str, points: int, is_true: bool) -> None:
        super().__init__(text, points)
        self._accepted = ("yes", "y") if is_true else ("no", "n")

    def is_right(self, answer: str) -> bool:
        return answer in self._accepted

    def prompt(self) -> str:
        return f"{super().prompt()} (yes/no)"


class Estimate(Question):
    """A question that accepts any whole number from `low` to `high`."""

    def __init__(self, text: str, points: int, low: int, high: int) -> None:
        super().__init__(text, points)
        self._low = low
        self._high = high

    def is_right(self, answer: str) -> bool:
        return answer.isdecimal() and self._low <= int(answer) <= self._high
