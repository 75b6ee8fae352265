"""Takes a student's name out of their code, and leaves every line at its number."""

import builtins
import keyword
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from coursestaff.ledger.names import spellings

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
    r"|(?:by|(?:student|partner)(?: \w+)?) ?:)"
    r"|.{0,200}?\b(?-i:Names?|NAMES?|Authors?|ID) ?:",
    re.I,
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ONLY_A_NAME = re.compile(r"[\w ,.'-]+")
_IMPORT = re.compile(r"^[ \t]*(?:from|import) [\w., ]+", re.M)
_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|\d+")


class Disguise:
    """Hides the comments above the code, signatures, addresses and the student's name.

    A word that the course or Python uses stays: to hide each `king` would say who wrote it.
    """

    def __init__(self, handed_out: Iterable[str], paths: Iterable[str] = ()) -> None:
        self._given_modules = {p for path in paths for p in path.removesuffix(".py").split("/")}
        text = "\n".join(handed_out)
        self._lines = {line.strip().strip('#"').strip() for line in text.split("\n")} | {""}
        self._common = set(_words(" ".join([text, *dir(builtins), *keyword.kwlist])))
        self._identifiers = {*re.findall(r"\w+", text), *sys.stdlib_module_names}

    def modules(self, codes: Iterable[Mapping[str, str]], names: Sequence[str]) -> dict[str, str]:
        """Return a stand-in for each file, folder or imported module that has a name in it.

        In these a name may run into other words, as in `janesutils`, or be a common word.
        """
        found = set()
        for path, text in (each for code in codes for each in code.items()):
            found.update(path.removesuffix(".py").split("/")[1:])
            found |= set(re.findall(r"\w+", " ".join(_IMPORT.findall(text)))) - self._identifiers
        spelled = " ".join([*names, *(name.translate(_UMLAUTS) for name in names)])
        parts = [word for word in _words(spelled) if len(word) > 2]
        joined = [_plain(name) for name in names if name.isalpha() and name.islower()]

        def has_name(module: str) -> bool:
            own = [word for word in _words(module) if len(word) > 2 and word not in self._common]
            return (
                self.words(module, names) != module
                or any(part in _plain(module) for part in parts)
                # Twice over, `doejane` holds `jane`, `doe` and `janedoe`.
                or any(word in name + name for word in own for name in joined)
            )

        named = sorted(filter(has_name, found - self._given_modules))
        return {module: f"hidden_{number}" for number, module in enumerate(named, 1)}

    def code(self, text: str, names: Sequence[str]) -> str:
        """`names` has all that its authors are called, with their ids."""
        is_header = True
        # In a file with no code, such as a design note, the docstring is the work to mark.
        has_code = any(part["body"] for part in _PART.finditer(text))

        def hide(line: str, *, is_work: bool = False) -> str:
            is_signed = (is_header and not is_work) or _SIGNATURE.match(line)
            is_kept = line.strip() in self._lines or not is_signed
            return line if is_kept else line[: len(line) - len(line.lstrip())] + _HIDDEN

        def replace(part: re.Match[str]) -> str:
            nonlocal is_header
            is_header = is_header and not part["body"]
            if part["mark"]:
                return "#" + hide(part["note"])
            if quotes := part["quotes"]:
                lines = (hide(line, is_work=not has_code) for line in part["doc"].split("\n"))
                return quotes + "\n".join(lines) + quotes
            return f'{part["credit"]} "{_HIDDEN}"' if part["credit"] else part[0]

        return self.words(_PART.sub(replace, text), names)

    def words(self, text: str, names: Sequence[str]) -> str:
        """Hide the name wherever it is. Code that could be parsed still can be."""
        names = [*names, *(name.translate(_UMLAUTS) for name in names)]
        own = set(_words(" ".join(names)))
        own = {word for word in own if len(word) > (3 if word.isdigit() else 1)} - self._common
        spelled = sorted({each for name in names for each in spellings(name)})
        spelled = [each for each in spelled if not each.isdigit()]  # `10, 1` is not the id 101.
        whole = set(map(_plain, spelled))
        # Scripts with no capitals, such as Chinese, may have no space around a name.
        for name in (each for each in spelled if each[1:] and _has_no_case(each)):
            text = text.replace(name, "hidden")
        found = list(_WORD.finditer(text := _EMAIL.sub("hidden", text)))
        plain = [_plain(match[0]) for match in found]
        hidden = {n for n, word in enumerate(plain) if word in own}
        # Canvas gives `Jane Doe` as `doejane`.
        joined = {_plain(name) for name in names if name.isalpha() and name.islower()}
        for n, word in enumerate(plain):
            is_proper = found[n][0].istitle() and len(word) > 2 and word not in self._common
            if is_proper and any(each.startswith(word) or each.endswith(word) for each in joined):
                hidden.add(n)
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


def _has_no_case(word: str) -> bool:
    return word.isalpha() and word.lower() == word.upper()


def _words(text: str) -> list[str]:
    return [_plain(word) for word in _WORD.findall(text)]


def _plain(word: str) -> str:
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
