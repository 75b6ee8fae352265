"""The Controller as the site's table sees it: what to draw, what to offer and what to save."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from casino.session.actions import BET_STEPS, Action
from casino.session.controller import Controller
from casino.session.records import BadChoice
from casino.session.view import HandView, SeatView, TableFrame, TableView
from casino.storage.browser import Entries

if TYPE_CHECKING:
    from casino.session.controller import Session

_NOT_ON_THE_PAGE = ("repeat", "advice")
_RESUMED = "Your round is back as you left it."
_ENDED = "Your last round ended as you left the page. This is how it ended."
_SHARED = "All your tabs share one game. This is how it stands."


class Keeper:
    """Keeps nothing, as in a game on the student's own code, which may change at any time.

    Attributes:
        notice: What the player must be told as the table opens, or else empty.
        frames: The last action of the round that was kept, if it has been resumed.
        bet: The dollars that were bet on that round.
    """

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.notice = " ".join(session.left_out)
        self.frames: list[TableFrame] = []
        self.bet = 0

    def catch_up(self, saved: Entries | None) -> bool:
        """Begin an action by taking in what is stored. Return whether that replaced `session`."""
        return False

    def before_deal(self) -> None:
        """Get ready for a new round. This may replace `session`."""

    def changed(self, *, in_a_round: bool = True) -> None:
        """Note that a card has been dealt, or money has moved."""

    def fields(self) -> dict[str, Any]:
        """Return its part of an answer.

        The page stores `entries` or `round` at once, and `closing` once the answer has been shown.
        If the bankroll has changed since it was passed in, the page drops the answer unseen.
        """
        return {"practice": True, "warning": "", "entries": {}, "round": None, "closing": None}


class WebGame:
    """Turns actions into answers in JSON."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._controller = Controller(keeper.session)
        self._rounds = 0

    def opening(self) -> dict[str, Any]:
        """Answer Start. A resumed round is shown as it stands, with its result if it has one."""
        keeper = self._keeper
        if not keeper.frames:
            return self._anew(keeper.notice)
        return self._anew(_RESUMED if keeper.session.legal_moves() else _ENDED)

    def act(self, action: str, saved: Entries | None, typed: str | None) -> dict[str, Any]:
        """Do `action` if it is on offer, and answer. `typed` is a bet to set first.

        If the stored game is not the one that the player saw, this only shows it.
        """
        controller, keeper = self._controller, self._keeper
        if keeper.catch_up(saved):
            return self._anew(keeper.notice or _SHARED)
        try:
            if typed is not None and not keeper.session.legal_moves():
                self._set_bet(typed)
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

    def _anew(self, notice: str) -> dict[str, Any]:
        """Describe a session that the page has not drawn yet."""
        controller, keeper = self._controller, self._keeper
        controller.session = keeper.session
        if keeper.frames:
            controller.bet = keeper.bet
        controller.fit_bet()
        self._rounds += 1  # So that a move that was pressed before this is not played.
        ending = [frame for frame in keeper.frames if frame.kind == "end"]
        return self._answer(ending) | {"notice": notice, "resumed": bool(keeper.frames)}

    def _set_bet(self, typed: str) -> None:
        controller, before = self._controller, self._controller.bet
        controller.type_bet(typed)
        if not controller.bet:
            controller.bet = before
            raise BadChoice("Bet at least $1.")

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
