"""What the site's table calls. Arguments and answers are JSON; `sit` chooses the engine.

An answer is either `{"problems": [...]}`, sentences for the player, or the result. Problems that
are `unlocated` come from the student's stages, and `locate` then says where. Each line that
the student's code prints reaches the page as the progress `{"printed": line}`.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from casino.errors import BadOption, CasinoError, Problem
from casino.session import engine
from casino.session.controller import open_session
from casino.session.plugin_errors import FAILURES, PluginError, error_in_words
from casino.session.printing import passing_on_prints
from casino.settings import MAX_BOTS, MAX_DOLLARS, PluginFile, Settings, whole_number
from casino.storage.browser import Entries
from casino.web.page import Keeper, WebGame
from coursekit.browser.worker import Json, small_stack, tell_page
from coursekit.model.course import Course, load_course
from coursekit.model.errors import CourseError

MAX_CARDS_TEXT = 2_000
_ARRANGEMENTS = ("cards", "seed", "money")

_course: Course | None = None
_game: WebGame | None = None
_failure: BaseException | None = None


def warm_up() -> None:
    """Do nothing, so that the page can tell when Python has started and imported this."""


def lacking(files: Mapping[str, str], last_stage: str) -> Json:
    """Say, stage by stage, what this work lacks for the casino, or for the game of stage 5."""
    from coursekit.browser.workbench import place

    place(files)
    course = load_course(engine.course_root())
    if last_stage == engine.LAST_STAGE:
        stages = engine.needed_stages(course)
    else:
        stages = [stage for stage in course.stages if stage.name <= last_stage]
    return _problems(*engine.missing(course, stages))


def sit(choices: Json, query: dict[str, str], saved: Entries, kept: str | None = None) -> Json:
    """Start a game. A process plays on one engine only, so other code needs a new process.

    Args:
        choices: `rules`, `bots`, `mine` and the paths of any `plugins`, from the welcome screen.
        query: The parameters in the page's address.
        saved: The saved bankroll. A round in it is resumed.
        kept: The round of a practice game at this address, if one was left unfinished.
    """
    global _course, _game
    _course = _game = None

    def start() -> Json:
        global _game
        _game = WebGame(_keeper(choices, query, saved, kept))
        return _game.opening()

    return _explained(start)


def act(action: str, saved: Entries | None = None, typed: str | None = None) -> Json:
    """Do one of the last answer's `actions`. Anything else only looks at the table again.

    Args:
        action: The action's name.
        saved: The saved bankroll as it is now. An action that only changes the bet needs none.
        typed: The bet, if the player has typed one.
    """
    if (game := _game) is None:
        return _problems(Problem("The table is not open. Press Start."))
    return _explained(lambda: game.act(action, saved, typed))


def locate() -> Json:
    """Find the line to blame for the latest failure. This runs the suites, which takes seconds."""
    from casino.session.faults import describe_failure

    assert _course is not None and _failure is not None
    with small_stack():
        return _problems(describe_failure(_course, _failure))


def _keeper(choices: Json, query: dict[str, str], saved: Entries, kept: str | None) -> Keeper:
    global _course
    plugins = tuple(_plugin(path) for path in choices.get("plugins", ()))
    settings = Settings(rules=choices["rules"], bots=choices["bots"], plugins=plugins)
    settings = _arranged(settings, query)
    try:
        _course = engine.load(choices["mine"])
    except engine.Unfinished:
        if choices["mine"] or (recorded := engine.recorded(settings)) is None:
            raise
        return Keeper(open_session(recorded))
    from casino.session.plugins import load
    from casino.session.setup import check
    from casino.web.keeping import BankrollKeeper, PracticeKeeper

    check(settings)
    if _course is not None or plugins:
        # A strategy needs somebody to play it.
        bots = max(settings.bots, min(len(load(plugins).strategies), MAX_BOTS))
        return Keeper(open_session(replace(settings, bots=bots)))
    if any(name in query for name in _ARRANGEMENTS):
        return PracticeKeeper(settings, kept)
    return BankrollKeeper(settings, saved)


def _plugin(path: str) -> PluginFile:
    if not Path(path).is_file():
        raise CasinoError(f"{path} is not among your files. Untick it, or add it in the workbench.")
    return PluginFile.read(Path(path))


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
    if (number := whole_number(query[name])) is None or number > most:
        raise CasinoError(f"?{name}= takes a whole number from 0 to {most:,}. Correct the address.")
    return number


def _explained(work: Callable[[], Json]) -> Json:
    global _failure
    try:
        with small_stack(), passing_on_prints(lambda line: tell_page({"printed": line})):
            return work()
    except engine.Unfinished as error:
        return _problems(*error.problems)
    except BadOption as error:
        return _problems(Problem(f"?{error.name}=: {error.reason}"))
    except FAILURES as error:
        # A plugin's line may have been the one to meet a fault of the student's stages.
        may_be_theirs = isinstance(error, PluginError) and _course and error.__cause__
        if isinstance(error, CourseError) and not may_be_theirs:
            return _problems(Problem(str(error)))
        if _course is None:
            raise
        _failure = error
        what = str(error) if may_be_theirs else f"The game stopped with {error_in_words(error)}."
        return _problems(Problem(what)) | {"unlocated": True}


def _problems(*problems: Problem) -> Json:
    return {"problems": [_for_page(problem) for problem in problems]}


def _for_page(problem: Problem) -> str:
    if problem.check is None:
        return problem.text
    stages = f"stage {problem.check}" if problem.check else "them"
    return f"{problem.text} Check {stages} in the workbench."
