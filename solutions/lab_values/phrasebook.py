"""A traveller's phrasebook, which can be saved and loaded."""

import json
from typing import TextIO

VERSION = 1


class Phrasebook:
    """The meanings of phrases in one language."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._phrases: dict[str, str] = {}

    def add(self, phrase: str, meaning: str) -> None:
        """Remember a phrase. Raise ValueError if it, or its meaning, is empty."""
        if not phrase or not meaning:
            raise ValueError("A phrase and its meaning cannot be empty.")
        self._phrases[phrase] = meaning

    def meaning(self, phrase: str) -> str:
        """Return the meaning of a phrase, or "?" if the book does not have it."""
        return self._phrases.get(phrase, "?")

    def save(self, file: TextIO) -> None:
        """Write the book as JSON to an open file, and leave the file open."""
        json.dump({"version": VERSION, "language": self._language, "phrases": self._phrases}, file)

    @classmethod
    def load(cls, file: TextIO) -> "Phrasebook":
        """Read a saved book. Raise ValueError for another version, or an empty entry."""
        data = json.load(file)
        if data["version"] != VERSION:
            raise ValueError(f"This program cannot read version {data['version']}.")
        book = cls(data["language"])
        for phrase, meaning in data["phrases"].items():
            book.add(phrase, meaning)
        return book
