"""What the screen shows at each moment. Nothing here knows about Textual."""

from dataclasses import replace

from casino.session.actions import BET_STEPS
from casino.session.controller import Controller
from casino.session.records import BadChoice
from casino.session.view import HandView, count_in_words
from casino.storage.file_saver import FileSaver
from casino.terminal.felt import FeltScene
from casino.terminal.layout import spots_of
from casino.terminal.playback import Playback

_LONGEST_TYPED = 21


class Presenter:
    """The Controller as the player sees it, which lags behind while frames are being shown.

    Attributes:
        bet: The dollars shown for each of `hands`. Neither may give a result away early.
        typed: An amount that is being typed, which takes the place of `bet`.
        after_hit: Whether the last action was a hit, after which the same hand still waits.
    """

    def __init__(self, controller: Controller, saver: FileSaver, playback: Playback) -> None:
        session = controller.session
        self.controller = controller
        self.playback = playback
        self.bet, self.hands = controller.bet, session.hands
        self.typed = ""
        self.warnings = [*saver.take_warnings(), *session.left_out]
        self.standings = session.standings()
        self._session = session
        self._saver = saver
        self._motto = "  ·  ".join(session.house_rules.headlines).upper()
        self._shown = session.view()
        self._result = self._problem = ""
        self._shuffled = self.after_hit = False
        self._during_hit: tuple[str, ...] = ()
        self._early: list[str] = []

    @property
    def busy(self) -> bool:
        """Whether cards are moving."""
        return self.playback.frame is not None

    def scene(self) -> FeltScene:
        frame = self.playback.frame
        view = frame.view if frame else self._shown
        result = frame.text if frame and frame.kind == "end" else self._result
        return FeltScene(view, self._shown, self._motto, result, frame, self.playback.progress)

    def buttons(self) -> tuple[str, ...]:
        """Return the actions to show. While cards move there are none, unless it is a hit's."""
        if self.busy and self._during_hit:
            return self._during_hit
        offered = () if self.busy else self.controller.offered()
        if "deal" not in offered:
            return offered
        # Both steps stay, so that no button moves from under the pointer. Quit does for leaving.
        return tuple(name for name in dict.fromkeys((*offered, *BET_STEPS)) if name != "leave")

    def is_enabled(self, action: str) -> bool:
        """Whether a button that is showing can be pressed."""
        return self.busy or bool(self.typed) or action in self.controller.offered()

    def do(self, action: str) -> None:
        """Take an action, if its button is showing. During a hit, it waits for the card."""
        if action not in (showing := self.buttons()):
            return
        if self.busy:
            # It was meant for this hand, so it must never reach another, or the next round.
            if self.after_hit:
                self._early.append(action)
            return
        typed, self.typed, self._problem = self.typed, "", ""
        waiting = self._waiting_hand()
        try:
            if typed and action != "repeat":
                self.controller.type_bet(typed)
            frames = self.controller.do(action)
        except BadChoice as problem:
            self._problem = str(problem)
            self.controller.fit_bet()
            self._come_to_rest()
            return
        if action != "advice":
            self.after_hit = action == "hit" and self._waiting_hand() == waiting
            self._during_hit = showing if action == "hit" else ()
        if action == "refill":
            self._result = ""
        elif frames and action in ("deal", "repeat"):
            self.bet = self.controller.last_bet
            self._result, self._shuffled = "", False
            self._shown = replace(self._shown, dealer=HandView(), seats=())
        if frames:
            self.playback.start(frames)
            self.tick()
        else:
            self._come_to_rest()

    def type(self, text: str) -> None:
        """Replace the amount that is being typed, if a bet is what is wanted."""
        if "deal" in self.buttons():
            self.typed, self._problem = text[:_LONGEST_TYPED], ""

    def tick(self) -> None:
        """Catch up with the clock."""
        finished = self.playback.take_finished()
        for frame in finished:
            self._shown = frame.view
            self._during_hit = () if frame.kind == "card" else self._during_hit
            self._shuffled |= frame.kind == "shuffle"
            if frame.kind == "end":
                self._result, self.standings = frame.text, self._session.standings()
        if finished and not self.busy:
            self._come_to_rest()

    def prompt(self) -> str:
        """Say what is happening, or what is being asked."""
        if frame := self.playback.frame:
            moving = frame.kind in ("card", "hole", "reveal") and self.playback.progress < 1
            return "" if moving or frame.kind == "end" else frame.text
        if self._problem:
            return self._problem
        if self.controller.situation != "betting":
            return str(self.controller.prompt())
        if self.typed:
            return f"Your bet: ${self.typed.removeprefix('$')}_"
        shuffled = "The shoe is shuffled. " if self._shuffled else ""
        return f"{shuffled}{self.controller.amount_question()} Deal, or type an amount."

    def coaching(self) -> str:
        """Return the coach's two lines: the count, and whatever there is to say."""
        coach, advice = self._session.coach, self.controller.advice
        if coach is None:
            return ""
        scene = self.scene()
        view = scene.view if scene.progress >= 1 else scene.before
        word = f"Basic strategy says {advice}." if advice else coach.remark
        if coach.caveat:
            word = f"{word} (Chart may not apply.)" if word else coach.caveat
        return f"Coach: {count_in_words(view)}. Accuracy: {coach.accuracy}.\n{word}"

    def _come_to_rest(self) -> None:
        self._shown = self._session.view()
        self.warnings += self._saver.take_warnings()
        if not self._session.legal_moves():
            self.bet, self.hands = self.controller.bet, self._session.hands
        while self._early and not self.busy:
            action = self._early.pop(0)
            if self.after_hit:
                self.do(action)

    def _waiting_hand(self) -> list[tuple[int, int]]:
        return [spot.place for spot in spots_of(self._session.view()) if spot.hand.active]
