"""Takes a student's name out of their code, and leaves every line at its number."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Iterable

from coursekit.grading.names import spellings
from coursekit.grading.results import Student

_HIDDEN = "(hidden)"
# Not `tokenize`, which gives up on code with a mistake in it.
_PART = re.compile(
    r"(?P<mark>#)(?P<note>.*)"
    r"|(?P<quotes>\"{3}|'{3})(?P<doc>(?s:.*?))(?:(?P=quotes)|\Z)"
    r"|(?P<credit>^__(?:authors?|email|credits|copyright)__ *=)[^(\[\n]*$"
    r"|(?P<body>^(?:class |def |@|\w+ *[:=]))"
    r"|\"[^\"\n]*\"|'[^'\n]*'",
    re.M,
)
_SIGNATURE = re.compile(
    r"\W{0,40}(?:(?:authors?|copyright|(?:written|made|created|submitted) by)\b"
    r"|(?:by|(?:student|partner)(?: \w+)?) ?:)",
    re.I,
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_ONLY_A_NAME = re.compile(r"[\w ,.'-]+")
_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|\d+")


class Disguise:
    """Hides the comments above the code, signatures, addresses and the student's name.

    A word that the course or Python uses stays: to hide each `king` would say who wrote it.
    """

    def __init__(self, handed_out: Iterable[str]) -> None:
        text = "\n".join(handed_out)
        self._lines = {line.strip().strip('#"').strip() for line in text.split("\n")} | {""}
        self._common = set(_words(" ".join([text, *dir(builtins), *keyword.kwlist])))

    def code(self, text: str, student: Student) -> str:
        is_header = True

        def hide(line: str) -> str:
            is_kept = line.strip() in self._lines or not (is_header or _SIGNATURE.match(line))
            return line if is_kept else line[: len(line) - len(line.lstrip())] + _HIDDEN

        def replace(part: re.Match[str]) -> str:
            nonlocal is_header
            is_header = is_header and not part["body"]
            if part["mark"]:
                return "#" + hide(part["note"])
            if quotes := part["quotes"]:
                return quotes + "\n".join(map(hide, part["doc"].split("\n"))) + quotes
            return f'{part["credit"]} "{_HIDDEN}"' if part["credit"] else part[0]

        return self.words(_PART.sub(replace, text), student)

    def words(self, text: str, student: Student) -> str:
        """Hide the name wherever it is. Code that could be parsed still can be."""
        own = set(_words(f"{student.name} {student.key} {student.lms_id}"))
        own = {word for word in own if len(word) > (3 if word.isdigit() else 1)} - self._common
        whole = {_plain(each) for each in spellings(student.name)}
        found = list(_WORD.finditer(text := _EMAIL.sub("hidden", text)))
        plain = [_plain(match[0]) for match in found]
        hidden = {n for n, word in enumerate(plain) if word in own}
        # Canvas gives `Jane Doe` as `doejane`.
        for n in (n for n, word in enumerate(plain) if any(word in name for name in whole)):
            for run in (plain[n : n + size] for size in (2, 3, 4)):
                turns = {"".join(run[k:] + run[:k]) for k in range(len(run))}
                span = text[found[n].start() : found[n + len(run) - 1].end()]
                if len(run) > 1 and whole & turns and _ONLY_A_NAME.fullmatch(span):
                    hidden.update(range(n, n + len(run)))
        pieces, at = [], 0
        for match in (found[n] for n in sorted(hidden)):
            pieces += [text[at : match.start()], "0000" if match[0].isdigit() else "hidden"]
            at = match.end()
        return "".join(pieces) + text[at:]


def _words(text: str) -> list[str]:
    return [_plain(word) for word in _WORD.findall(text)]


def _plain(word: str) -> str:
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
