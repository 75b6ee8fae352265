"""What the site's table calls. Arguments and answers are JSON; `sit` chooses the engine.

An answer is either `{"problems": [...]}`, sentences for the player, or the result.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from casino.errors import CasinoError
from casino.session import engine
from casino.session.faults import describe_failure
from casino.settings import MAX_DOLLARS, Settings
from casino.storage.browser import BrowserBankroll
from coursekit import loader
from coursekit.course import Course, find_root, load_course
from coursekit.errors import CourseError

if TYPE_CHECKING:
    from casino.web.page import WebGame

Json = dict[str, Any]

MAX_CARDS_TEXT = 2_000
_ARRANGEMENTS = ("cards", "seed", "money")

_course: Course | None = None
_game: "WebGame | None" = None


def has_reference() -> bool:
    """Whether the game can run without the student's own stages."""
    return engine.LAST_STAGE in loader.folders_in(_root() / "solutions")


def sit(choices: Json, query: dict[str, str], saved: list[str]) -> Json:
    """Start a game. A process plays on one engine only, so other code needs a new process.

    Args:
        choices: `rules`, `bots` and `mine`, from the welcome screen.
        query: The parameters in the page's address.
        saved: Every entry of the saved bankroll.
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
        from casino.web.page import WebGame

        settings = _arranged(Settings(rules=choices["rules"], bots=choices["bots"]), query)
        check(settings)
        practice = _course is not None or any(name in query for name in _ARRANGEMENTS)
        _game = WebGame(
            settings, None if practice else BrowserBankroll(saved, settings.stack * 100)
        )
        return _game.answer([])

    return _explained(start)


def act(action: str) -> Json:
    """Do one of the last answer's `actions`. Anything else changes nothing."""
    if (game := _game) is None:
        return _problems("The table is not open. Press Start.")
    return _explained(lambda: game.act(action))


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
    try:
        return work()
    except (CasinoError, CourseError) as error:
        return _problems(str(error))
    except Exception as error:
        if _course is None:
            raise
        return _problems(describe_failure(_course, error))


def _problems(*sentences: str) -> Json:
    """Reword advice that was written for a terminal."""
    reworded = []
    for text in sentences:
        text = re.sub(r"Run `course check (\d+)`\.$", r"Check stage \1 in the workbench.", text)
        text = re.sub(r"Run `course check`\.$", "Check them in the workbench.", text)
        reworded.append(re.sub(r"^--cards:", "?cards=:", text))
    return {"problems": reworded}
