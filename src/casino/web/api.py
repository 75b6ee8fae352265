"""What the site's table calls. Arguments and answers are JSON; `sit` chooses the engine.

An answer is either `{"problems": [...]}`, sentences for the player, or the result. Problems that
are `unlocated` come from the student's stages, and `locate` then says where.
"""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from casino.errors import CasinoError
from casino.session import engine
from casino.session.plugin_errors import FAILURES, PluginError, error_in_words
from casino.settings import MAX_DOLLARS, PluginFile, Settings
from coursekit import loader
from coursekit.browser.worker import DEEPEST_CALL
from coursekit.model import workspace
from coursekit.model.course import Course, find_root, load_course
from coursekit.model.errors import CourseError
from coursekit.model.outline import unwritten

if TYPE_CHECKING:
    from casino.web.page import WebGame

Json = dict[str, Any]

MAX_CARDS_TEXT = 2_000
CLASSIC_STAGE = "s05_game"
_ARRANGEMENTS = ("cards", "seed", "money")

_course: Course | None = None
_game: "WebGame | None" = None
_failure: BaseException | None = None


def warm_up() -> None:
    """Do nothing, so that the page can tell when Python has started and imported this."""


def classic_problems(files: Mapping[str, str]) -> list[str]:
    """Say, stage by stage, what this work lacks for the game of stage 5."""
    from coursekit.browser.workbench import place

    place(files)
    course = load_course(_root())
    sources = workspace.student_sources(course)
    return [
        f"{stage.heading} is unfinished: {name} is not written yet. "
        f"Check stage {stage.number} in the workbench."
        for stage in course.stages
        if stage.name <= CLASSIC_STAGE
        for name in unwritten(stage.tasks, sources[stage.name])[:1]
    ]


def sit(choices: Json, query: dict[str, str], saved: list[str], kept: str | None = None) -> Json:
    """Start a game. A process plays on one engine only, so other code needs a new process.

    Args:
        choices: `rules`, `bots`, `mine` and the paths of any `plugins`, from the welcome screen.
        query: The parameters in the page's address.
        saved: Every entry of the saved bankroll. The first that has a round is resumed.
        kept: The round of a practice game at this address, if one was left unfinished.
    """
    global _course, _game
    _game = None
    try:
        _course = engine.load(choices["mine"])
    except CasinoError as error:
        return _problems(*engine.missing(load_course(_root())) or [str(error)])

    def start() -> Json:
        global _game
        from casino.session.setup import check
        from casino.web.keeping import BankrollKeeper, Keeper, PracticeKeeper
        from casino.web.page import WebGame

        plugins = tuple(PluginFile.read(Path(path)) for path in choices.get("plugins", ()))
        settings = Settings(rules=choices["rules"], bots=choices["bots"], plugins=plugins)
        settings = _arranged(settings, query)
        check(settings)
        if _course is not None or plugins:
            _game = WebGame(Keeper(settings))
        elif any(name in query for name in _ARRANGEMENTS):
            _game = WebGame(PracticeKeeper(settings, kept))
        else:
            _game = WebGame(BankrollKeeper(settings, saved))
        return _game.opening()

    return _explained(start)


def act(action: str, others: list[str] | None = None, typed: str | None = None) -> Json:
    """Do one of the last answer's `actions`. Anything else only looks at the table again.

    Args:
        action: The action's name.
        others: The saved bankroll's entries, but for this game's own.
        typed: The bet, if the player has typed one.
    """
    if (game := _game) is None:
        return _problems("The table is not open. Press Start.")
    return _explained(lambda: game.act(action, others, typed))


def locate() -> Json:
    """Find the line to blame for the latest failure. This runs the suites, which takes seconds."""
    from casino.session.faults import describe_failure

    assert _course is not None and _failure is not None
    with _small_stack():
        return _problems(describe_failure(_course, _failure))


def _root() -> Path:
    return find_root(Path.cwd()) or loader.installed_root()


def _arranged(settings: Settings, query: dict[str, str]) -> Settings:
    cards = query.get("cards", "")
    if len(cards) > MAX_CARDS_TEXT:
        raise CasinoError(f"?cards= takes at most {MAX_CARDS_TEXT:,} characters. Shorten it.")
    stack = _number(query, "money", MAX_DOLLARS)
    settings = replace(settings, cards=cards, seed=_number(query, "seed", 10**18))
    return settings if stack is None else replace(settings, stack=stack)


def _number(query: dict[str, str], name: str, most: int) -> int | None:
    if name not in query:
        return None
    if not re.fullmatch(r"[0-9]{1,19}", text := query[name].strip()) or int(text) > most:
        raise CasinoError(f"?{name}= takes a whole number from 0 to {most:,}. Correct the address.")
    return int(text)


def _explained(work: Callable[[], Json]) -> Json:
    global _failure
    try:
        with _small_stack():
            return work()
    except FAILURES as error:
        # A plugin's line may have been the one to meet a fault of the student's stages.
        may_be_theirs = isinstance(error, PluginError) and _course and error.__cause__
        if isinstance(error, CasinoError | CourseError) and not may_be_theirs:
            return _problems(str(error))
        if _course is None:
            raise
        _failure = error
        what = str(error) if may_be_theirs else f"The game stopped with {error_in_words(error)}."
        return _problems(what) | {"unlocated": True}


@contextmanager
def _small_stack() -> Iterator[None]:
    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(DEEPEST_CALL)
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)


def _problems(*sentences: str) -> Json:
    """Reword advice that was written for a terminal."""
    reworded = []
    for text in sentences:
        text = re.sub(r"Run `course check (\d+)`\.$", r"Check stage \1 in the workbench.", text)
        text = re.sub(r"Run `course check`\.$", "Check them in the workbench.", text)
        reworded.append(re.sub(r"^--cards:", "?cards=:", text))
    return {"problems": reworded}
