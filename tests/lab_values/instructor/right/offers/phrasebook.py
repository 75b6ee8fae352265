"""Keeps pairs in a list, and writes the text itself."""

import json


class Phrasebook:
    def __init__(self, language):
        self._language = language
        self._pairs = []

    def add(self, phrase, meaning):
        if "" in (phrase, meaning):
            raise ValueError("empty")
        self._pairs.append((phrase, meaning))

    def meaning(self, phrase):
        return dict(self._pairs).get(phrase, "?")

    def save(self, file):
        data = {"phrases": dict(self._pairs), "language": self._language, "version": 1}
        print(json.dumps(data, indent=2, ensure_ascii=False), file=file)

    @classmethod
    def load(cls, file):
        data = json.loads(file.read())
        if data.get("version") != 1:
            raise ValueError("unknown version")
        book = cls(data["language"])
        for pair in data["phrases"].items():
            book.add(*pair)
        return book
