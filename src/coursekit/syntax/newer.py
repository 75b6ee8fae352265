"""Reads the syntax of Python 3.12 to 3.14 on any Python.

The text is rewritten for 3.11, line for line. A type alias becomes an annotation, type parameters
go, `except A, B` gets parentheses, and a t-string becomes an f-string. Each field of an f-string
is parsed apart, as it may hold any quotes.
"""

import ast
import re

OLDEST = (3, 11)
_IN_CODE = re.compile(
    r"""(?P<comment>\#.*)
      | (?P<prefix>\b(?i:[rbuft]{1,2}))?(?P<quote>'''|\"\"\"|'|")
      | (?P<generic>\b(?:def|class)[\s\\]+\w+)[ \t]*\[
      | \btype[ \t]+(?!(?:and|else|for|if|in|is|not|or)\b)(?P<alias>\w+)[ \t]*(?=[\[=])
      | (?P<handler>\bexcept\b[ \t]*\*?)
      | (?P<opening>[(\[{])
      | [=!<>]= | \w+ | (?s:.)""",
    re.VERBOSE,
)
_IN_STRING = re.compile(r"\\N\{[\w -]+\}|\\[^{}]|\{\{|.", re.DOTALL)
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def parse_newer(text: str) -> ast.Module:
    """Return the tree that the same code would have if it were written for Python 3.11.

    Raises:
        SyntaxError: If no Python can read it.
    """
    rewriter = _Rewriter(text)
    tree = ast.parse(rewriter.code(), feature_version=OLDEST)
    _put_back(tree, rewriter.fields)
    return tree


def _put_back(node: ast.AST, fields: dict[str, tuple[int, str]]) -> None:
    match node:
        case ast.FormattedValue(ast.Name(name)) if name in fields:
            lines_above, source = fields.pop(name)
            node.value = ast.parse(f"({source}\n)", mode="eval").body
            ast.increment_lineno(node.value, lines_above)
    for child in ast.iter_child_nodes(node):
        _put_back(child, fields)


class _Rewriter:
    """Goes through a text once. `fields` has each field's code, after the count of lines above."""

    def __init__(self, text: str) -> None:
        self._text, self._position = text, 0
        self.fields: dict[str, tuple[int, str]] = {}

    def code(self, *ends: str) -> str:
        """Rewrite up to the first of `ends` that is outside brackets, and stop in front of it."""
        parts = []
        while (found := _IN_CODE.match(self._text, self._position)) and found[0] not in ends:
            self._position = found.end()
            parts.append(self._rewritten(found))
        return "".join(parts)

    def _rewritten(self, found: re.Match[str]) -> str:
        if found["quote"]:
            return self._string((found["prefix"] or "").lower(), found["quote"])
        if found["generic"]:
            return found["generic"] + _line_breaks(self.code("]") + self._take())
        if found["alias"]:
            return f"{found['alias']}{_line_breaks(self.code('=') + self._take())}:"
        if found["handler"]:
            caught = self.code(":", "as")
            return f"{found[0]}({caught})" if caught.strip() else found[0]
        if found["opening"]:
            return found[0] + self.code(_CLOSING[found[0]]) + self._take()
        return found[0]

    def _string(self, prefix: str, quote: str) -> str:
        prefix = prefix.replace("t", "f")
        return prefix + quote + self._literal(quote, has_fields="f" in prefix) + self._take(quote)

    def _literal(self, end: str, *, has_fields: bool) -> str:
        parts = []
        while not self._text.startswith(end, self._position):
            if not (found := _IN_STRING.match(self._text, self._position)):
                raise SyntaxError("A string never ends.")
            self._position = found.end()
            is_field = has_fields and found[0] == "{"
            parts.append(self._field(is_in_format=end == "}") if is_field else found[0])
        return "".join(parts)

    def _field(self, *, is_in_format: bool) -> str:
        start = self._position
        source = self.code("}", ":", "!", "=")
        name = f"field_{start}"
        self.fields[name] = self._text.count("\n", 0, start), source
        options = re.sub(r"#.*|\s", "", self.code("}", ":"))
        breaks = _line_breaks(self._text[start : self._position])
        layout = self._literal("}", has_fields=True)
        self._take()
        # Python 3.11 allows no format inside a format.
        return f"{{{name}}}" if is_in_format else f"{{{name}{options}{layout}}}{breaks}"

    def _take(self, expected: str = " ") -> str:
        """Move past the closing bracket or quote, and return it."""
        start, self._position = self._position, self._position + len(expected)
        return self._text[start : self._position]


def _line_breaks(dropped: str) -> str:
    return "\\\n" * dropped.count("\n")
