"""The `blackjack` command. Whatever needs the engine is imported after the engine is chosen."""

import errno
import os
import sys
from argparse import Namespace

from casino.errors import CasinoError
from casino.options import parse, settings_from
from casino.output import OutputFailed, say, warn
from casino.session import engine
from casino.session.plugin_errors import PluginError
from casino.settings import Settings
from casino.storage.file_saver import FileSaver
from casino.storage.saved_game import SavedGame, default_folder
from coursekit.model.errors import CourseError


def main() -> None:
    """Run a command. Wrong use and unreadable files get one line, and exit status 2."""
    try:
        _run(parse(sys.argv[1:]))
        sys.stdout.flush()
    except CourseError as error:
        warn(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        pass
    except (BrokenPipeError, OutputFailed) as error:
        _discard_output()
        if error.errno == errno.ENOSPC:
            print(f"Cannot write the output: {error.strerror}. Free some space.", file=sys.stderr)
            sys.exit(2)


def _discard_output() -> None:
    """Python flushes stdout once more on the way out, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(options: Namespace) -> None:
    settings = settings_from(options)
    try:
        course = engine.load(options.mine)
    except engine.Unfinished:
        needs_engine = options.command != "play" or options.mine or options.rules == "casino"
        if needs_engine or (recorded := engine.recorded(settings)) is None:
            raise
        _play(options, recorded)
        return
    options.mine, options.course = course is not None, course
    try:
        _run_on_engine(options, settings)
    except Exception as error:
        is_explained = isinstance(error, CourseError | BrokenPipeError | OutputFailed)
        if course is None or (is_explained and not isinstance(error, PluginError)):
            raise
        from casino.session.faults import describe_failure

        raise CasinoError(describe_failure(course, error)) from error


def _run_on_engine(options: Namespace, settings: Settings) -> None:
    from casino.session.setup import check

    check(settings)
    if options.command == "simulate":
        from casino.simulation.simulator import simulate

        simulate(options, settings)
    elif options.command == "stats":
        from casino.storage.stats import stats

        say("\n".join(stats(SavedGame(options.data_dir or default_folder()))))
    else:
        _play(options, settings)


def _play(options: Namespace, settings: Settings) -> None:
    arranged = any(value is not None for value in (options.money, options.cards, options.seed))
    practice = arranged or options.mine or options.no_save or settings.plugins or settings.recording
    folder = None if practice else options.data_dir or default_folder()
    saver = FileSaver(folder, options.history, settings.stack * 100)
    if not options.plain and _can_draw():
        from casino.terminal.app import play

        play(settings, saver)
    else:
        from casino.plain.game import PlainGame
        from casino.session.controller import Controller, open_session

        PlainGame(Controller(open_session(settings, saver.cents, saver)), saver).play()


def _can_draw() -> bool:
    """Whether this is a terminal that can show the full-screen table."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream and stream.isatty() for stream in streams):
        return False
    return os.environ.get("TERM") != "dumb" and "utf" in sys.stdout.encoding.lower()
