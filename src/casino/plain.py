"""The game line by line, for pipes and screen readers."""

import sys

from casino.books import Books
from casino.lines import Answers, say
from casino.sitting import Sitting
from casino.view import Frame
from stages.s05_game.text import parse_bet

KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"}
_MOVES = {key: move for move, key in KEYS.items()} | {move: move for move in KEYS}
_MOVES["stay"] = "stand"
_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class PlainGame:
    """Asks for bets and moves until the player leaves or the input ends."""

    def __init__(self, sitting: Sitting, books: Books) -> None:
        self._sitting = sitting
        self._books = books
        self._answers = Answers()

    def play(self) -> None:
        """Play to the end. However that comes, a round in progress is stood and settled."""
        sitting = self._sitting
        try:
            try:
                self._welcome()
                while self._play_round():
                    pass
            except (EOFError, KeyboardInterrupt):
                frames = sitting.leave()
                say()
                self._show(frames)
            say(f"You leave with {sitting.balance}.")
        except OSError:
            sitting.leave()
            raise

    def _welcome(self) -> None:
        sitting = self._sitting
        self._warn()
        practice = " This is practice: nothing is saved." if self._books.practice else ""
        say(f"Blackjack, {sitting.settings.rules} rules. You have {sitting.balance}.{practice}")
        if sitting.coach:
            say(f"Coach: type ? at any move for advice. {sitting.coach.caveat}".strip())

    def _play_round(self) -> bool:
        sitting = self._sitting
        if sitting.is_broke:
            offer = f"You are out of chips. Take a fresh {sitting.fresh_stack} from the cashier?"
            if not self._yes(offer):
                return False
            sitting.refill()
            say(f"You have {sitting.balance}.")
        say()
        self._coach_on_count()
        frames = self._ask_for_bet()
        if frames is None:
            return False
        self._show(frames)
        while legal := sitting.legal_moves():
            frames = sitting.play(self._ask_for_move(legal))
            if sitting.coach and sitting.coach.remark:
                say(f"Coach: {sitting.coach.remark}")
            self._show(frames)
        return True

    def _ask_for_bet(self) -> list[Frame] | None:
        each = f" on each of {self._sitting.hands} hands" if self._sitting.hands > 1 else ""
        while True:
            try:
                dollars = parse_bet(self._answers.ask(f"Your bet{each} (0 to leave)?"))
                return self._sitting.bet(dollars) if dollars else None
            except ValueError as error:
                say(str(error))

    def _ask_for_move(self, legal: tuple[str, ...]) -> str:
        view = self._sitting.view()
        name, hand = next((s.name, h) for s in view.seats for h in s.hands if h.active)
        situation = f"{name}: {hand.value} against {view.dealer.value}."
        if "insure" in legal:
            return (
                "insure" if self._yes(f"{situation} Insurance, for half your bet?") else "decline"
            )
        choices = ", ".join(f"{move} ({KEYS[move]})" for move in legal)
        while True:
            answer = self._ask(f"{situation} {choices.capitalize()}?")
            if _MOVES.get(answer) in legal:
                return _MOVES[answer]
            problem = (
                f"You cannot {_MOVES[answer]} now." if answer in _MOVES else "That is no move."
            )
            say(f"{problem} Type one of: {choices}.")

    def _yes(self, question: str) -> bool:
        while (answer := self._ask(f"{question} (y/n)")) not in _YES_OR_NO:
            say("Type y for yes or n for no.")
        return _YES_OR_NO[answer]

    def _ask(self, question: str) -> str:
        while (answer := self._answers.ask(question)) in ("?", "hint") and self._sitting.advice():
            say(f"Coach: {self._sitting.advice()}.")
            self._coach_on_count()
        return answer

    def _coach_on_count(self) -> None:
        if coach := self._sitting.coach:
            view = self._sitting.view()
            say(
                f"Coach: running count {view.running_count:+}, true count {view.true_count:+.1f}, "
                f"{view.cards_left} cards left. Accuracy: {coach.accuracy}."
            )

    def _show(self, frames: list[Frame]) -> None:
        for frame in frames:
            seat = None if frame.seat is None else frame.view.seats[frame.seat]
            if frame.kind == "end":
                say(f"{frame.text} You have {frame.view.chips}.")
                if self._sitting.settings.bots:
                    say(f"Standings: {self._sitting.standings()}")
            elif not (frame.kind == "move" and seat and seat.yours):
                say(frame.text)
        self._warn()

    def _warn(self) -> None:
        for warning in self._books.take_warnings():
            print(warning, file=sys.stderr)
