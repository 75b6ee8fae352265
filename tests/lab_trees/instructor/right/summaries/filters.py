from dataclasses import dataclass


@dataclass(frozen=True)
class Has:
    word: str

    def matches(self, text):
        return any(word == self.word for word in text.split())


class AllOf:
    def __init__(self, filters):
        self._filters = tuple(filters)

    def matches(self, text):
        return not [each for each in self._filters if not each.matches(text)]


@dataclass(frozen=True)
class Not:
    inner: object

    def matches(self, text):
        return not self.inner.matches(text)
