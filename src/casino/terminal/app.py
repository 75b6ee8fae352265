"""Runs the table, and sees that however it ends, the round in play is settled."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from casino.output import say
from casino.session.controller import Controller, open_session
from casino.session.printing import passing_on_prints
from casino.session.stopping import STOP_SIGNALS, when_console_closes
from casino.session.watchdog import watching
from casino.settings import Settings
from casino.storage.file_saver import FileSaver
from casino.terminal.playback import Playback
from casino.terminal.presenter import Presenter
from casino.terminal.screen import TableScreen
from casino.terminal.welcome import Welcome
from coursekit.model.files import printable

_MOST_PRINTED = 200


class TableApp(App[None]):
    """The welcome screen, and then the table.

    Attributes:
        failure: What the engine raised, if that is why the app closed.
        printed: What the student's code has printed, which the screen has no place for.
    """

    TITLE = "blackjack"
    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(
        self,
        settings: Settings,
        saver: FileSaver,
        speed: str = "normal",
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        # Otherwise Textual answers NO_COLOR with shades of grey, not the terminal's own colours.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.presenter: Presenter | None = None
        self.failure: Exception | None = None
        self.printed: deque[str] = deque(maxlen=_MOST_PRINTED)
        self._saver = saver
        self._playback = Playback(clock, speed)
        self._welcome = Welcome(settings)
        self._engine_lock = threading.RLock()

    def on_mount(self) -> None:
        self.push_screen(self._welcome, self._sit_down)

    def _sit_down(self, settings: Settings | None) -> None:
        assert settings is not None
        with self._guard():
            session = open_session(settings, self._saver.cents, self._saver)
            self.presenter = Presenter(Controller(session), self._saver, self._playback)
            self.push_screen(TableScreen(self.presenter, self._guard, self._saver.practice))

    def settle(self) -> list[str]:
        """Stand on any hand that is still in play. Return the lines to part with."""
        with self._engine_lock, watching():
            if self.presenter is None or self.failure:
                return []
            controller = self.presenter.controller
            results = [frame.text for frame in controller.leave() if frame.kind == "end"]
            stood = [f"You stand, and the round is settled. {text}" for text in results]
            return [*stood, controller.farewell()]

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Keep an error for the caller, who can name the student's stage. Textual would dump it."""
        try:
            with self._engine_lock, watching(), passing_on_prints(self.printed.append):
                yield
        except Exception as error:
            self.failure = self.failure or error
            self.exit()


def play(settings: Settings, saver: FileSaver) -> None:
    """Play until the player leaves. Whatever the engine raises is raised here."""
    app = TableApp(settings, saver)
    on_terminal = os.isatty(0)
    if on_terminal:
        threading.Thread(target=_watch_terminal, args=(app,), daemon=True).start()
    try:
        with when_console_closes(app.settle):
            asyncio.run(_run(app))
    finally:
        if on_terminal:
            _end_if_terminal_is_lost(app)
        parting = app.settle()
    for line in app.printed:
        say(line)
    if app.failure:
        raise app.failure
    for warning in (app.presenter.warnings if app.presenter else []) + saver.take_warnings():
        print(printable(warning), file=sys.stderr)
    for line in parting:
        say(line)
    if app.return_code:
        sys.exit(app.return_code)


async def _run(app: TableApp) -> None:
    loop = asyncio.get_running_loop()

    def ask_to_exit(*_: object) -> None:
        # The handlers outlive the loop, so that a second signal cannot cut the settling short.
        if not loop.is_closed():
            loop.call_soon_threadsafe(app.exit)

    for number in STOP_SIGNALS:
        signal.signal(number, ask_to_exit)
    await app.run_async()


def _watch_terminal(app: TableApp) -> None:
    while True:
        time.sleep(0.2)
        _end_if_terminal_is_lost(app)


def _end_if_terminal_is_lost(app: TableApp) -> None:
    """Textual can wait for ever to write to a terminal that has gone, so end without it."""
    if not os.isatty(0):
        try:
            app.settle()
        finally:
            os._exit(0)
