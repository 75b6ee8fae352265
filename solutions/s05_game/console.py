"""How a game talks to a person, or to a test. This file is given."""

from collections import deque
from collections.abc import Iterable
from typing import Protocol

from .outcome import Outcome

_VERDICTS = {Outcome.WIN: "You win!", Outcome.LOSE: "You lose.", Outcome.PUSH: "Push."}


class Console(Protocol):
    """The three things that a game needs from the outside world."""

    def say(self, text: str) -> None:
        """Show a line of text."""

    def ask(self, question: str) -> str:
        """Show a question and return the answer, just as it was typed."""

    def announce(self, outcome: Outcome, money: int) -> None:
        """Show how a round ended, and how much money the player now has."""


class TerminalConsole:
    """The console for a person at a keyboard."""

    def say(self, text: str) -> None:
        """Print a line."""
        print(text)

    def ask(self, question: str) -> str:
        """Print the question and wait for a line."""
        return input(f"{question} ")

    def announce(self, outcome: Outcome, money: int) -> None:
        """Print the result and the money."""
        print(f"{_VERDICTS[outcome]} You have ${money:,}.\n")


class ScriptedConsole:
    """The console for a test: it answers from a list and remembers everything.

    >>> console = ScriptedConsole(["hit"])
    >>> console.ask("Hit or stay?")
    'hit'
    >>> console.announce(Outcome.WIN, 110)
    >>> console.log
    [('ask', 'Hit or stay?'), ('announce', 'win')]

    Attributes:
        answers: The answers not yet used.
        log: Every call in order, as ("say", text), ("ask", question) or ("announce", outcome).
        results: The outcome and the money from each `announce`.
    """

    def __init__(self, answers: Iterable[str] = ()) -> None:
        """Get ready to give these answers, in order."""
        if isinstance(answers, str):  # It would be taken a letter at a time.
            raise TypeError(f"Put the answers in a list: ScriptedConsole([{answers!r}]).")
        self.answers = deque(answers)
        self.log: list[tuple[str, str]] = []
        self.results: list[tuple[Outcome, int]] = []

    def say(self, text: str) -> None:
        """Remember a line."""
        self.log.append(("say", str(text)))

    def ask(self, question: str) -> str:
        """Give the next answer. A question with no answer left fails the test."""
        if not self.answers:
            raise AssertionError(f"The game asked {question!r} when it had no more to ask.")
        self.log.append(("ask", str(question)))
        return self.answers.popleft()

    def announce(self, outcome: Outcome, money: int) -> None:
        """Remember a result."""
        self.log.append(("announce", outcome.value))
        self.results.append((outcome, money))
