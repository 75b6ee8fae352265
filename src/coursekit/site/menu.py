"""Edits mkdocs.yml, and keeps the comments, tags and entries that an instructor has put there."""

import io
from collections.abc import Callable, Iterator
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import CommentMark, YAMLError
from ruamel.yaml.tokens import CommentToken

from coursekit.model.errors import CourseError


def without_missing(config: str, exists: Callable[[str], bool]) -> str:
    """Drop each menu entry whose page is missing, and each section that is then empty."""

    def prune(settings: CommentedMap) -> None:
        for section in sections(settings.get("nav")):
            for index in reversed(range(len(section))):
                page = page_of(section[index])
                if target_of(section[index]) == [] or (page and not exists(page)):
                    _drop(section, index)

    return edited(config, prune)


def edited(config: str, edit: Callable[[CommentedMap], None]) -> str:
    """Return mkdocs.yml after an edit. One that changes nothing leaves even its spacing alone."""
    yaml = YAML()
    yaml.preserve_quotes = True
    yaml.width = 1000
    yaml.indent(mapping=2, sequence=4, offset=2)

    def written(settings: CommentedMap) -> str:
        text = io.StringIO()
        yaml.dump(settings, text)
        return text.getvalue()

    try:
        settings, original = yaml.load(config), yaml.load(config)
    except YAMLError as error:
        raise CourseError(f"mkdocs.yml is not valid YAML. Fix this:\n{error}") from error
    if not isinstance(settings, CommentedMap):
        raise CourseError("mkdocs.yml holds no settings. Get it back from Git, or from a release.")
    edit(settings)
    after = written(settings)
    return config if after == written(original) else after


def sections(menu: object) -> Iterator[CommentedSeq]:
    """Yield every list of entries in a menu, each after the lists inside it."""
    if isinstance(menu, CommentedSeq):
        for entry in menu:
            yield from sections(target_of(entry))
        yield menu


def target_of(entry: Any) -> Any:
    """Return what an entry leads to: a page, an address or a list. Its title is optional."""
    return next(iter(entry.values()), None) if isinstance(entry, dict) else entry


def page_of(entry: object) -> str:
    """Return the entry's page, or nothing if it is a section or a link to somewhere else."""
    target = target_of(entry)
    if isinstance(target, str) and target.endswith(".md") and "//" not in target:
        return target
    return ""


def _drop(section: CommentedSeq, index: int) -> None:
    """Remove an entry, but not the lines of comment below it, which ruamel.yaml files with it."""
    slots, slot = _comment_place(section, index)
    below = slots[slot].value.partition("\n")[2] if slots[slot] else ""
    del section[index]
    if not below.strip() or not section:
        return
    if index < len(section):
        section.ca.items.setdefault(index, [None] * 4)[1] = [CommentToken(below, CommentMark(0))]
    else:
        slots, slot = _comment_place(section, index - 1)
        slots[slot] = slots[slot] or CommentToken("\n", CommentMark(0))
        slots[slot].value += below


def _comment_place(section: CommentedSeq, index: int) -> tuple[list[Any], int]:
    """Return the list, and the place in it, that holds the comment after an entry."""
    entry = section[index]
    inner = target_of(entry)
    if isinstance(inner, CommentedSeq) and inner:
        return _comment_place(inner, len(inner) - 1)
    if isinstance(entry, CommentedMap) and entry:
        return entry.ca.items.setdefault(next(iter(entry)), [None] * 4), 2
    return section.ca.items.setdefault(index, [None] * 4), 0
