"""Loads a student's own moves and strategies. They run in this process, with its permissions."""

import ast
import inspect
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from types import ModuleType

from casino.session.actions import is_taken, typed_form
from casino.session.plugin_checks import CheckedMove, CheckedStrategy, MakeStrategy
from casino.session.plugin_errors import Origin, PluginError, shown
from casino.session.plugin_helpers import serve_helpers
from casino.settings import STRATEGIES, PluginFile
from coursekit.loader import remember_source
from coursekit.model.settings import STAGE_NAME
from stages.s10_round.move import Move, Phase

MAX_MOVES = 40
MAX_NAME = 30


@dataclass(frozen=True)
class Plugins:
    """What a game's plugins add. Whatever goes wrong in any of it raises a PluginError.

    Attributes:
        empty: The files that add nothing.
    """

    moves: Sequence[CheckedMove] = ()
    strategies: Mapping[str, MakeStrategy] = field(default_factory=dict)
    empty: Sequence[str] = ()


@cache
def load(files: tuple[PluginFile, ...]) -> Plugins:
    """Run each file, once in a process, and collect its MOVES and STRATEGIES."""
    moves: list[CheckedMove] = []
    strategies: dict[str, MakeStrategy] = {}
    names = [file.name for file in files]
    empty = []
    for number, file in enumerate(files):
        serve_helpers(Path(file.name), names)
        defined = _run(file, f"blackjack_plugin_{number}", Origin(file.name, 1, names))
        if "MOVES" not in defined and "STRATEGIES" not in defined:
            raise PluginError(
                f"{file.name}:1: this plugin defines neither MOVES nor STRATEGIES. "
                "Add a line such as `MOVES = [MyMove()]`."
            )
        origin = Origin(file.name, _line_of("MOVES", file), names)
        _add_moves(defined.get("MOVES", []), origin, moves)
        origin = Origin(file.name, _line_of("STRATEGIES", file), names)
        _add_strategies(defined.get("STRATEGIES", {}), origin, strategies)
        if not defined.get("MOVES") and not defined.get("STRATEGIES"):
            empty.append(file.name)
    return Plugins(tuple(moves), strategies, empty)


def _run(file: PluginFile, module_name: str, origin: Origin) -> dict[str, object]:
    module = sys.modules[module_name] = ModuleType(module_name)
    module.__file__ = file.name
    folder = Path(file.name).absolute().parent
    if STAGE_NAME.fullmatch(folder.name):
        module.__package__ = f"stages.{folder.name}"  # It may import as the files beside it do.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    remember_source(file.name, file.text)
    code = origin.call(partial(compile, dont_inherit=True), file.text, file.name, "exec")
    origin.call(exec, code, vars(module))
    return vars(module)


def _line_of(variable: str, file: PluginFile) -> int:
    names = (node for node in ast.walk(ast.parse(file.text)) if isinstance(node, ast.Name))
    return min((name.lineno for name in names if name.id == variable), default=1)


def _add_moves(listed: object, origin: Origin, moves: list[CheckedMove]) -> None:
    if not isinstance(listed, list | tuple):
        origin.refuse(f"MOVES is {shown(listed)}. Make it a list: `MOVES = [MyMove()]`.")
    for move in listed:
        if isinstance(move, type):
            origin.refuse(
                f"MOVES holds {shown(move)}, not an object. Add parentheses: `{move.__name__}()`."
            )
        if not isinstance(move, Move):
            origin.refuse(
                f"MOVES holds {shown(move)}. Its class must inherit from Move, "
                "imported from stages.s10_round.move."
            )
        name, phase = origin.call(getattr, move, "name", None), origin.call(getattr, move, "phase")
        name = _checked_name(name, type(move).__name__, origin)
        if phase not in (Phase.PLAYING, Phase.OFFERS):
            origin.refuse(f"the phase of {name!r} must be Phase.PLAYING or Phase.OFFERS.")
        if is_taken(name) or any(typed_form(name) == typed_form(other.name) for other in moves):
            origin.refuse(f"the table already uses the name {name!r}. Give the move another name.")
        if len(moves) == MAX_MOVES:
            origin.refuse(f"a game takes at most {MAX_MOVES} new moves. List fewer.")
        moves.append(CheckedMove(move, origin))


def _add_strategies(listed: object, origin: Origin, strategies: dict[str, MakeStrategy]) -> None:
    example = '`{"mine": lambda rules, counter: MyStrategy()}`'
    if not isinstance(listed, Mapping):
        origin.refuse(f"STRATEGIES is {shown(listed)}. Make it a dictionary: {example}.")
    for key, make in listed.items():
        name = checked_strategy_name(key, strategies, origin)
        if not callable(make) or not _takes_two(make):
            origin.refuse(
                f"STRATEGIES has {shown(make)} for {name!r}. "
                f"It needs a function that takes the rules and a counter: {example}."
            )
        strategies[name] = partial(CheckedStrategy, name, make, origin)


def checked_strategy_name(key: object, taken: Iterable[str], origin: Origin) -> str:
    """Return a key of STRATEGIES, if it can be the name of one more strategy."""
    name = _checked_name(key, "a strategy", origin)
    if typed_form(name) in map(typed_form, (*STRATEGIES, *taken)):
        origin.refuse(f"there is already a strategy named {name!r}. Choose another name.")
    return name


def _takes_two(function: MakeStrategy) -> bool:
    try:
        inspect.signature(function).bind(None, None)
    except (TypeError, ValueError):
        return False
    return True


def _checked_name(name: object, owner: str, origin: Origin) -> str:
    if not isinstance(name, str) or not typed_form(name):
        origin.refuse(f"the name of {owner} is {shown(name)}. Give it a `name` that is a word.")
    if len(name) > MAX_NAME or not name.isprintable() or "," in name:
        origin.refuse(
            f"{shown(name)} cannot be a name. Use at most {MAX_NAME} characters, "
            "with no comma or line break."
        )
    return name
