"""Prints what happens at the table, and reads an answer to each of the Controller's prompts."""

import sys

from casino.output import OutputFailed, say, warn
from casino.plain.reader import EndOfInput, LineReader
from casino.plain.signals import Signals
from casino.session.controller import Controller
from casino.session.recorded import NOTICE
from casino.session.records import BadChoice
from casino.session.stopping import when_console_closes
from casino.session.view import TableFrame, count_in_words
from casino.storage.file_saver import FileSaver


class PlainGame:
    """Asks for bets and moves until the player leaves or the input ends."""

    def __init__(self, controller: Controller, saver: FileSaver) -> None:
        self._controller = controller
        self._session = controller.session
        self._saver = saver
        self._reader = LineReader()
        self._signals = Signals()

    def play(self) -> None:
        """Play to the end. However that comes, a round in progress is stood and settled."""
        with self._signals.caught(), when_console_closes(self._settle):
            try:
                self._play_rounds()
            except (EndOfInput, KeyboardInterrupt):
                frames = self._settle()
                say()
                self._show(frames)
            except OutputFailed:
                self._settle()
                raise
            say(self._controller.farewell())

    def _play_rounds(self) -> None:
        try:
            self._welcome()
            while not self._controller.over:
                self._signals.check()
                self._take_a_turn()
        finally:
            # A closed terminal fails the read first. Its signal comes while the round is settled.
            self._signals.stop_interrupting()

    def _settle(self) -> list[TableFrame]:
        with self._signals.held():
            return self._controller.leave()

    def _welcome(self) -> None:
        session = self._session
        self._warn()
        practice = " This is practice: nothing is saved." if self._saver.practice else ""
        say(f"Blackjack, {session.settings.rules} rules. You have {session.balance}.{practice}")
        if session.settings.recording:
            say(NOTICE)
        for sentence in session.left_out:
            warn(sentence)
        if session.coach:
            say(f"Coach: type ? at any move for advice. {session.coach.caveat}".strip())

    def _take_a_turn(self) -> None:
        """Ask until the answer is an action that can be taken, and take it."""
        if self._controller.situation == "betting":
            say()
            self._coach_on_count()
        while True:
            try:
                return self._do(self._ask())
            except BadChoice as problem:
                say(str(problem))

    def _ask(self) -> str:
        controller = self._controller
        if controller.situation == "betting":
            controller.type_bet(self._reader.ask(controller.amount_question()))
            return "deal"
        prompt = controller.prompt()
        moves = controller.moves_in_words()
        if controller.is_yes_or_no:
            question = f"{prompt} (y/n)"
        elif controller.situation == "playing":
            question = f"{prompt.facts} {moves[0].upper()}{moves[1:]}?"
        else:
            question = f"{prompt} Type one of: {moves}."
        return controller.action_typed_as(self._reader.ask(question))

    def _do(self, action: str) -> None:
        with self._signals.held():
            frames, coach = self._controller.do(action), self._session.coach
        if action == "refill":
            say(f"You have {self._session.balance}.")
        elif action == "advice":
            say(f"Coach: {self._controller.advice}.")
            self._coach_on_count()
        elif frames and coach and coach.remark:
            say(f"Coach: {coach.remark}")
        self._show(frames)

    def _coach_on_count(self) -> None:
        if coach := self._session.coach:
            view = self._session.view()
            say(
                f"Coach: {count_in_words(view)}, {view.cards_left} cards left. "
                f"Accuracy: {coach.accuracy}."
            )

    def _show(self, frames: list[TableFrame]) -> None:
        for frame in frames:
            seat = None if frame.seat is None else frame.view.seats[frame.seat]
            if frame.kind == "end":
                say(f"{frame.text} You have {frame.view.chips}.")
                if self._session.settings.bots:
                    say(f"Standings: {self._session.standings()}")
            elif not (frame.kind == "move" and seat and seat.yours):
                say(frame.text)
        self._warn()

    def _warn(self) -> None:
        for warning in self._saver.take_warnings():
            print(warning, file=sys.stderr)
