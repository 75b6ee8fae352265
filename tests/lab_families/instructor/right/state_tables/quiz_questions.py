"""Public attributes, and an estimate that tries `int`."""

from abc import ABC, abstractmethod


class Question(ABC):
    def __init__(self, text, points):
        self.text, self.points = text, points

    @abstractmethod
    def is_right(self, answer): ...

    def prompt(self):
        return self.text + " [" + str(self.points) + "]"

    def score(self, answer):
        return self.points if self.is_right(answer.lower().strip()) else 0


class Word(Question):
    def __init__(self, text, points, word):
        super().__init__(text, points)
        self.word = word

    def is_right(self, answer):
        return self.word == answer


class YesNo(Question):
    def __init__(self, text, points, is_true):
        super().__init__(text, points)
        self.word = "yes" if is_true else "no"

    def is_right(self, answer):
        return answer in [self.word, self.word[0]]

    def prompt(self):
        return super().prompt() + " (yes/no)"


class Estimate(Question):
    def __init__(self, text, points, low, high):
        super().__init__(text, points)
        self.accepted = range(low, high + 1)

    def is_right(self, answer):
        try:
            return int(answer) in self.accepted
        except ValueError:
            return False
