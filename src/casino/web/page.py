"""The Controller as the site's table sees it: what to draw, what to offer and what to save."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from casino.session.actions import BET_STEPS, Action
from casino.session.controller import BadChoice, Controller
from casino.session.view import HandView, SeatView, TableFrame, TableView

if TYPE_CHECKING:
    from casino.session.controller import Session

_NOT_ON_THE_PAGE = ("repeat", "advice")


class Keeper:
    """Keeps nothing, as in a game on the student's own code, which may change at any time.

    Attributes:
        notice: What became of the round that was kept, or else empty.
        frames: The last action of that round, if it has been resumed.
        bet: The dollars that were bet on that round.
    """

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.notice = ""
        self.frames: list[TableFrame] = []
        self.bet = 0

    def between_rounds(self, others: list[str]) -> None:
        """Take in what other tabs have stored."""

    def before_deal(self) -> None:
        """Get ready for a new round. This may replace `session`."""

    def changed(self, *, in_a_round: bool = True) -> None:
        """Note that a card has been dealt, or money has moved."""

    def fields(self) -> dict[str, Any]:
        """Return its part of an answer.

        The page stores `entry` or `round` at once. `closing` replaces it once a result is shown.
        """
        nothing = dict.fromkeys(("taken", "entry", "round", "closing"))
        return {"practice": True, "warning": "", **nothing}


class WebGame:
    """Turns actions into answers in JSON."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._controller = Controller(keeper.session)
        self._rounds = 0
        if keeper.frames:
            self._controller.bet = keeper.bet
            self._controller.fit_bet()

    def opening(self) -> dict[str, Any]:
        """Answer Start. A resumed round is shown as it stands, with its result if it has one."""
        keeper = self._keeper
        ending = [frame for frame in keeper.frames if frame.kind == "end"]
        return self._answer(ending) | {"notice": keeper.notice, "resumed": bool(keeper.frames)}

    def act(self, action: str, others: list[str] | None, typed: str | None) -> dict[str, Any]:
        """Do `action` if it is on offer, and answer. `typed` is a bet to set first."""
        controller, keeper = self._controller, self._keeper
        try:
            if not keeper.session.legal_moves():
                self._get_ready(action, others, typed)
        except BadChoice as refusal:
            return self._answer([]) | {"refusal": str(refusal)}
        if action not in self._offered():
            return self._answer([])
        if action == "deal":
            keeper.before_deal()
            controller.session = keeper.session
            self._rounds += 1
        frames = controller.do(action)
        if action not in BET_STEPS:
            keeper.changed(in_a_round=bool(frames))
        return self._answer(frames)

    def _get_ready(self, action: str, others: list[str] | None, typed: str | None) -> None:
        """Bring the chips and the bet up to date. A deal is never for another bet than was seen."""
        controller, seen = self._controller, self._controller.bet
        if others is not None:
            self._keeper.between_rounds(others)
            self._controller.fit_bet()
        if typed is not None:
            fitted = controller.bet
            controller.type_bet(typed)
            if not controller.bet:
                controller.bet = fitted
                raise BadChoice("Bet at least $1.")
        elif action == "deal" and 0 < controller.bet < seen:
            raise BadChoice(f"After another tab's round, you have {controller.session.balance}.")

    def _answer(self, frames: list[TableFrame]) -> dict[str, Any]:
        """Describe the table as it will be once `frames` have been shown."""
        controller, session, view = self._controller, self._keeper.session, self._view()
        pays, dealer = session.house_rules.headlines
        ranked = session.settings.bots and session.last_round and not session.legal_moves()
        return self._keeper.fields() | {
            "frames": [asdict(frame) for frame in frames],
            "view": asdict(view),
            "phase": controller.situation,
            "turn": self._turn(view),
            "controls": [asdict(action) for action in self._controls()],
            "actions": self._offered(),
            "prompt": str(controller.prompt()),
            "bet": f"${controller.bet:,}",
            "outcome": self._outcome(),
            "lettering": [pays, " · ".join([dealer, *session.house_rules.small_print])],
            "standings": session.standings() if ranked else "",
        }

    def _controls(self) -> list[Action]:
        """Return every button. A plugin's offer, if it comes alone, is also taken with Y."""
        controller = self._controller
        actions = {n: a for n, a in controller.actions.items() if n not in _NOT_ON_THE_PAGE}
        if len(controller.offers) == 1 and controller.offers != ["insure"]:
            offer = actions[controller.offers[0]]
            actions[offer.name] = replace(offer, keys=(*offer.keys, "y"))
        return list(actions.values())

    def _turn(self, view: TableView) -> str:
        """Name what is being decided. It changes with the round, the phase and the hand."""
        hands = [hand.active for seat in view.seats if seat.yours for hand in seat.hands]
        place = f"{hands.index(True) + 1} of {len(hands)}" if True in hands else "none"
        return f"round {self._rounds}, {self._controller.situation}, hand {place}"

    def _offered(self) -> list[str]:
        return [name for name in self._controller.offered() if name not in _NOT_ON_THE_PAGE]

    def _outcome(self) -> str:
        if (record := self._keeper.session.last_round) is None:
            return ""
        return "win" if record.net > 0 else "lose" if record.net < 0 else "push"

    def _view(self) -> TableView:
        session = self._keeper.session
        view = session.view()
        if view.seats:
            return view
        waiting = [SeatView(name, False, (HandView(),)) for name in session.bot_names]
        return replace(view, seats=(*waiting, SeatView("You", True, (HandView(),))))
