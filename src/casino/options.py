"""The command line of `blackjack`."""

import argparse
import os
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NoReturn

from casino.errors import CasinoError
from casino.settings import (
    MAX_BOTS,
    MAX_DOLLARS,
    MAX_HANDS,
    PRESETS,
    STACK_DOLLARS,
    STRATEGIES,
    PluginFile,
    Settings,
    whole_number,
)

_RULE_FIELDS = (
    "decks",
    "penetration",
    "blackjack_pays",
    "dealer_hits_soft_17",
    "double_after_split",
    "surrender",
)
_TAKE_A_NAME = ("--data-dir", "--history", "--plugin", "--strategy", "--chart")
_COMMANDS = """other commands:
  blackjack stats      your results so far, and a chart of the bankroll
  blackjack simulate   measure the house edge over many rounds"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CasinoError(f"{message.removeprefix('argument ')[:200]}. See `{self.prog} --help`.")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Read the command line. `command` is "play", "stats" or "simulate"."""
    arguments = list(arguments)
    command = "play"
    for place, word in enumerate(arguments):
        if word in ("stats", "simulate") and arguments[place - 1] not in _TAKE_A_NAME:
            command = arguments.pop(place)
            break
    parser = _Parser(
        prog="blackjack" if command == "play" else f"blackjack {command}",
        epilog=_COMMANDS if command == "play" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(command=command, mine=False, rules=None, seed=None)
    parser.set_defaults(money=None, cards=None, hands=1, bots=None, coach=False)
    parser.set_defaults(plugin=None, strategy=None)
    if command != "simulate":
        parser.add_argument("--data-dir", type=Path, metavar="DIR", help="where the game is saved")
    if command != "stats":
        (_add_play if command == "play" else _add_simulate)(parser)
        parser.add_argument("--seed", type=int, metavar="N", help="the same seed, the same cards")
        parser.add_argument("--mine", action="store_true", help="run on your own stages")
        _add_rules(parser)
    return parser.parse_args(arguments)


def settings_from(options: argparse.Namespace) -> Settings:
    """Collect the options that describe the table."""
    chosen = {name: getattr(options, name, None) for name in _RULE_FIELDS}
    strategies = tuple(options.strategy or ()) if options.command == "play" else ()
    files = {path.resolve(): path for path in options.plugin or ()}
    return Settings(
        rules=options.rules or "casino",
        changes={name: value for name, value in chosen.items() if value is not None},
        stack=STACK_DOLLARS if options.money is None else options.money,
        seed=options.seed,
        cards=options.cards or "",
        hands=options.hands,
        bots=max(options.bots or 0, len(strategies)),
        coach=options.coach,
        bot_strategies=strategies,
        plugins=tuple(map(PluginFile.read, files.values())),
    )


def _add_play(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--plain", action="store_true", help="play line by line")
    add("--money", type=_whole(0, MAX_DOLLARS), metavar="N", help="practise with N dollars")
    add("--cards", metavar='"AS 10H"', help="practise, dealing these cards first")
    add("--hands", type=_whole(1, MAX_HANDS), metavar="N", help="play N hands at once")
    add("--bots", type=_whole(0, MAX_BOTS), metavar="N", help="seat N computer players")
    add(
        "--strategy",
        type=_strategies,
        action="extend",
        metavar="NAME",
        help="seat a bot that plays it",
    )
    text = "add the moves and strategies in a Python file, which runs with no sandbox"
    add("--plugin", type=Path, action="append", metavar="FILE", help=text)
    add("--coach", action="store_true", help="get advice, and see the count")
    add("--history", type=Path, metavar="FILE", help="append a JSON line for each round")
    add("--no-save", action="store_true", help="leave the saved bankroll alone")


def _add_simulate(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--rounds", type=_whole(1, 10**12), default=1_000_000, metavar="N", help="for each strategy"
    )
    text = f"{', '.join(STRATEGIES)}, a plugin's, or all; repeat to compare"
    add("--strategy", type=_strategies, action="extend", metavar="NAME", help=text)
    add(
        "--plugin",
        dest="entries",
        type=Path,
        nargs="+",
        action="extend",
        metavar="FILE",
        help="play the strategies in Python files (no sandbox), or in a folder (in a sandbox)",
    )
    add("--sandbox", choices=("auto", "native", "wasm"), help="for a folder; default: auto")
    add("--compile", action="store_true", help="compile the engine first, for speed")
    add("--chart", type=Path, metavar="FILE", help="draw the results in a .png, .svg or .pdf")
    add("--jobs", type=_whole(1, 256), default=os.cpu_count() or 1, metavar="N", help="processes")
    add("--json", action="store_true", help="print the result as JSON")


def _add_rules(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument_group("rules").add_argument, argparse.BooleanOptionalAction
    add("--rules", type=str.lower, choices=PRESETS, help="default: casino")
    add("--decks", type=int, metavar="N", help="from 1 to 8")
    add("--penetration", type=float, metavar="F", help="the share dealt before a shuffle, 0 to 1")
    add("--blackjack-pays", type=_odds, metavar="6:5", help="the odds on a blackjack")
    for flag, hits, does in (("--h17", True, "hits"), ("--s17", False, "stands on")):
        text = f"the dealer {does} a soft 17"
        add(flag, dest="dealer_hits_soft_17", action="store_const", const=hits, help=text)
    add("--das", dest="double_after_split", action=switch, help="allow doubling after a split")
    add("--surrender", action=switch, help="allow late surrender")


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if (number := whole_number(text)) is None or not low <= number <= high:
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high:,}")
        return number

    return read


def _odds(text: str) -> Fraction:
    found = re.fullmatch(r"([1-9][0-9]?) ?[:/] ?([1-9][0-9]?)", text.strip())
    if not found:
        raise argparse.ArgumentTypeError("give odds such as 3:2 or 6:5")
    return Fraction(int(found[1]), int(found[2]))


def _strategies(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]
