"""What the table shows and offers at each moment. Nothing here knows about Textual."""

from dataclasses import replace

from casino.books import Books
from casino.settings import BET_STEP
from casino.sitting import Sitting
from casino.table.felt import Scene
from casino.table.layout import spots_of
from casino.table.playback import Playback
from casino.table.wording import house_rules
from casino.view import HandView
from stages.s05_game.text import parse_bet

_LONGEST_TYPED = 21


class Visit:
    """A Sitting as the player sees it, which lags behind while frames are being shown.

    Attributes:
        bet: The dollars on each hand: in this round, or ready for the next.
        typed: An amount that is being typed, which takes the place of `bet`.
        over: Whether the player has chosen to leave.
    """

    def __init__(self, sitting: Sitting, books: Books, playback: Playback) -> None:
        self.sitting = sitting
        self.playback = playback
        self.bet = min(BET_STEP, sitting.max_bet)
        self.hands = sitting.hands
        self.last_bet = 0
        self.typed = ""
        self.over = False
        self.warnings = books.take_warnings()
        self.standings = sitting.standings()
        self._books = books
        self._motto = "  ·  ".join(house_rules(sitting.rules)[:2]).upper()
        self._shown = sitting.view()
        self._result = self._problem = self._advice = ""
        self._shuffled = False

    @property
    def busy(self) -> bool:
        """Whether cards are moving."""
        return self.playback.frame is not None

    def scene(self) -> Scene:
        frame = self.playback.frame
        view = frame.view if frame else self._shown
        result = frame.text if frame and frame.kind == "end" else self._result
        return Scene(view, self._shown, self._motto, result, frame, self.playback.progress)

    def actions(self) -> tuple[str, ...]:
        """Return what the player may do now. While cards move, that is nothing."""
        sitting = self.sitting
        if self.busy or self.over:
            return ()
        if legal := sitting.legal_moves():
            return (*legal, "advice") if sitting.coach else legal
        if sitting.is_broke:
            return ("refill", "leave")
        repeat = ("repeat",) if 0 < self.last_bet <= sitting.max_bet else ()
        return ("deal", "lower", "raise", *repeat)

    def do(self, action: str) -> None:
        """Take an action, if it is on offer."""
        if action not in self.actions():
            return
        self._problem = ""
        match action:
            case "advice":
                self._advice = f"Basic strategy says {self.sitting.advice()}."
            case "refill":
                self.sitting.refill()
                self._result = ""
                self._come_to_rest()
            case "leave":
                self.over = True
            case "repeat":
                self._deal(self.last_bet)
            case "deal" | "raise" | "lower":
                self._use_amount(action)
            case move:
                self._advice = ""
                self.playback.start(self.sitting.play(move))
        self.tick()

    def type(self, text: str) -> None:
        """Replace the amount that is being typed, if a bet is what is wanted."""
        if "deal" in self.actions():
            self.typed, self._problem = text[:_LONGEST_TYPED], ""

    def tick(self) -> None:
        """Catch up with the clock."""
        finished = self.playback.take_finished()
        for frame in finished:
            self._shown = frame.view
            self._shuffled |= frame.kind == "shuffle"
            if frame.kind == "end":
                self._result, self.standings = frame.text, self.sitting.standings()
        if finished and not self.busy:
            self._come_to_rest()

    def prompt(self) -> str:
        """Say what is happening, or what is being asked."""
        if frame := self.playback.frame:
            moving = frame.kind in ("card", "hole", "reveal") and self.playback.progress < 1
            return "" if moving or frame.kind == "end" else frame.text
        actions = self.actions()
        if self._problem:
            return self._problem
        if "refill" in actions:
            return f"Cashier: you are out of chips. Take a fresh {self.sitting.fresh_stack}?"
        if "deal" in actions:
            shuffled = "The shoe is shuffled. " if self._shuffled else ""
            if self.typed:
                return f"Your bet: ${self.typed.removeprefix('$')}_"
            return f"{shuffled}Deal, or type an amount. 0 leaves the table."
        ask = "Insurance, for half your bet?" if "insure" in actions else "Your move."
        for spot in spots_of(self._shown):
            if spot.hand.active:
                return f"{spot.name}: {spot.hand.value} against {self._shown.dealer.value}. {ask}"
        return ""

    def coaching(self) -> str:
        """Return the coach's two lines: the count, and whatever there is to say."""
        coach = self.sitting.coach
        if coach is None:
            return ""
        scene = self.scene()
        view = scene.view if scene.progress >= 1 else scene.before
        word = self._advice or coach.remark
        if coach.caveat:
            word = f"{word} (Chart not made for these rules.)" if word else coach.caveat
        return (
            f"Coach: running count {view.running_count:+}, true count {view.true_count:+.1f}. "
            f"Accuracy: {coach.accuracy}.\n{word}"
        )

    def _use_amount(self, action: str) -> None:
        typed, self.typed = self.typed, ""
        try:
            dollars = parse_bet(typed) if typed else self.bet
        except ValueError as error:
            self._problem = str(error)
            return
        if action == "deal":
            self._deal(dollars)
        else:
            step = BET_STEP if action == "raise" else -BET_STEP
            self.bet = min(max(0, dollars + step), self.sitting.max_bet)
            if not self.bet:
                self._problem = "A bet of 0 leaves the table."

    def _deal(self, dollars: int) -> None:
        self.typed = ""
        if not dollars:
            self.over = True
            return
        try:
            frames = self.sitting.bet(dollars)
        except ValueError as error:
            # Only a bet that is too large is the player's mistake. Any other is the engine's.
            if dollars <= self.sitting.max_bet:
                raise
            self._problem = str(error)
            return
        self.bet = self.last_bet = dollars
        self._result, self._shuffled = "", False
        self._shown = replace(self._shown, dealer=HandView(), seats=())
        self.playback.start(frames)

    def _come_to_rest(self) -> None:
        sitting = self.sitting
        self._shown = sitting.view()
        self.warnings += self._books.take_warnings()
        if not sitting.legal_moves():
            self.hands = sitting.hands
            self.bet = min(self.bet or BET_STEP, sitting.max_bet)
