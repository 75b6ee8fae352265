"""What the player is offered and asked, and what each choice does, for every front end."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from casino.session.actions import ACTIONS, BET_STEPS, Action, Situation, action_named, actions_with
from casino.session.recorded import RecordedSession
from casino.session.records import BadChoice, Saver
from casino.session.view import TableFrame
from casino.settings import BET_STEP, Settings, whole_number

if TYPE_CHECKING:
    from casino.session.game import GameSession

    Session = GameSession | RecordedSession


@dataclass(frozen=True)
class Prompt:
    """How things stand, and what is asked. A front end adds only how to answer.

    Attributes:
        news: What the latest frames told and the cards do not show, for a screen that keeps no log.
    """

    facts: str
    question: str
    news: str = ""

    def __str__(self) -> str:
        return f"{self.news} {self.facts} {self.question}".lstrip()


class Controller:
    """Stands between a front end and a GameSession. Actions go by their names in `actions`.

    Attributes:
        actions: Every action of this game, a plugin's moves included, with its label and keys.
        bet: The dollars on each hand: in this round, or ready for the next.
        last_bet: The same for the latest round to be dealt, or 0.
        advice: The coach's move for the waiting hand, once the player has asked for it.
        over: Whether the player has chosen to leave.
    """

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.actions = actions_with(session.new_moves)
        self.bet = min(BET_STEP, session.max_bet)
        self.last_bet = 0
        self.advice = ""
        self.over = False

    @property
    def situation(self) -> Situation:
        if legal := self.session.legal_moves():
            return "insurance" if "decline" in legal else "playing"
        return "cashier" if self.session.is_broke else "betting"

    @property
    def is_yes_or_no(self) -> bool:
        """Whether the prompt is a question that yes or no can answer."""
        return self.situation == "cashier" or len(self.offers) == 1

    def offered(self) -> tuple[str, ...]:
        """Return the actions that the player may take now."""
        session = self.session
        if self.over:
            return ()
        if legal := session.legal_moves():
            return (*legal, "advice") if session.coach else legal
        if session.is_broke:
            return ("refill", "leave")
        possible = {
            "lower": self.bet > BET_STEP,
            "raise": self.bet < session.max_bet,
            "deal": True,
            "repeat": 0 < self.last_bet <= session.max_bet,
            "leave": True,
        }
        return tuple(name for name, is_possible in possible.items() if is_possible)

    def prompt(self) -> Prompt:
        """Say what the table is waiting for."""
        session, situation = self.session, self.situation
        if situation == "betting":
            return Prompt(f"You have {session.balance}.", f"Place your bet{self._on_each_hand}.")
        if situation == "cashier":
            offer = f"Take a fresh {session.fresh_stack} from the cashier?"
            return Prompt("You are out of chips.", offer)
        view = session.view()
        seat = next(seat for seat in view.seats if any(hand.active for hand in seat.hands))
        number, hand = next((n, hand) for n, hand in enumerate(seat.hands, 1) if hand.active)
        facts = f"{seat.name}: {hand.value} against {view.dealer.value}."
        if situation == "insurance":
            return Prompt(facts, self._offer_in_words())
        which = f", on hand {number} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
        return Prompt(facts, f"Your move{which}.", session.news)

    def amount_question(self) -> str:
        """Ask for the text that `type_bet` takes."""
        return f"Your bet{self._on_each_hand} (0 to leave)?"

    def type_bet(self, text: str) -> None:
        """Set the next bet from what the player typed. Dealing a bet of 0 leaves the table.

        Raises:
            BadChoice: If that is no amount, or cannot be bet now.
        """
        if "deal" not in self.offered():
            raise BadChoice("You cannot bet now.")
        self.session.catch_up()
        if (dollars := whole_number(text)) is None:
            raise BadChoice("Type a whole number of dollars, such as 25.")
        if dollars > (most := self.session.max_bet):
            limit = f"${most:,}{self._on_each_hand}"
            raise BadChoice(f"You have {self.session.balance}, so bet at most {limit}.")
        self.bet = dollars

    def action_typed_as(self, text: str) -> str:
        """Return the action on offer that a line of text asks for.

        Raises:
            BadChoice: If there is none.
        """
        for name in self.offered():
            if self._action(name).is_typed_as(text):
                return name
        if self.is_yes_or_no:
            if self.offers and self.actions["insure"].is_typed_as(text) and text != "insure":
                return self.offers[0]
            raise BadChoice("Type y for yes or n for no.")
        moves = (a for a in self.actions.values() if a.situation == self.situation)
        meant = [move.name for move in moves if move.name != "advice" and move.is_typed_as(text)]
        verbs = [name if name in ACTIONS else f"play {name}" for name in meant]
        problem = f"You cannot {verbs[0]} now." if verbs else "That is no move."
        raise BadChoice(f"{problem} Type one of: {self.moves_in_words()}.")

    def moves_in_words(self) -> str:
        """List the legal moves with their keys, such as `hit (h), stand (s)`."""
        moves = map(self._action, self.session.legal_moves())
        return ", ".join(f"{m.name} ({m.keys[0]})" if m.keys else m.name for m in moves)

    def do(self, action: str) -> list[TableFrame]:
        """Take an action, and return the frames that it led to. One not on offer does nothing.

        Raises:
            BadChoice: If another game has, or has changed, the chips that it needs.
        """
        if action not in self.offered():
            return []
        session, frames = self.session, []
        if action == "repeat":
            self.bet, action = self.last_bet, "deal"
        if action == "leave" or (action == "deal" and not self.bet):
            self.over = True
        elif action == "deal":
            frames = session.bet(self.bet)
            self.last_bet = self.bet
        elif action in BET_STEPS:
            self.bet += BET_STEPS[action]
        elif action == "refill":
            session.refill()
        elif action == "advice":
            self.advice = session.advice()
        else:
            self.advice = ""
            frames = session.play(action)
        self.fit_bet()
        return frames

    def fit_bet(self) -> None:
        """Between rounds, lower the next bet to what the player can afford."""
        if not self.session.legal_moves():
            self.bet = min(self.bet or BET_STEP, self.session.max_bet)

    def leave(self) -> list[TableFrame]:
        """End the game at any moment. A round in play is stood and settled."""
        self.over = True
        return self.session.leave()

    def farewell(self) -> str:
        self.session.catch_up()
        return f"You leave with {self.session.balance}."

    def _action(self, name: str) -> Action:
        return action_named(name, self.actions)

    @property
    def offers(self) -> list[str]:
        """The offers that the player may take now, such as "insure"."""
        legal = self.session.legal_moves() if self.situation == "insurance" else ()
        return [name for name in legal if name != "decline"]

    def _offer_in_words(self) -> str:
        if self.offers == ["insure"]:
            return "Insurance, for half your bet?"
        offers = [
            "insurance for half your bet" if name == "insure" else name.replace("_", " ")
            for name in self.offers
        ]
        if len(offers) == 1:
            return f"Do you take {offers[0]}?"
        return f"Do you take {', '.join(offers[:-1])}, or {offers[-1]}?"

    @property
    def _on_each_hand(self) -> str:
        return f" on each of {self.session.hands} hands" if self.session.hands > 1 else ""


def open_session(
    settings: Settings, cents: int | None = None, saver: Saver | None = None
) -> "Session":
    """Start a game, on the engine or on a recording."""
    if settings.recording:
        return RecordedSession(settings, saver)
    from casino.session.game import GameSession

    return GameSession(settings, cents, saver)
