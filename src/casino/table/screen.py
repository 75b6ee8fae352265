"""The table's screen: it passes keys and clicks to a Visit, and shows what that says."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Static

from casino.plain import KEYS
from casino.settings import BET_STEP
from casino.table.felt import Scene, draw
from casino.table.visit import Visit
from casino.table.wording import shoe_gauge, short
from coursekit.files import printable

Guard = Callable[[], AbstractContextManager[None]]
"""Is entered around every use of the engine."""

_CONTROLS: dict[str, tuple[str, tuple[str, ...]]] = {
    "deal": ("[Enter] Deal", ("enter", "space")),
    "lower": (f"[↓] -${BET_STEP}", ("down", "left", "-")),
    "raise": (f"[↑] +${BET_STEP}", ("up", "right", "+", "=")),
    "repeat": ("[L] Last bet", ("l",)),
    **{move: (f"[{key.upper()}] {move.title()}", (key,)) for move, key in KEYS.items()},
    "insure": ("[Y] Insure", ("y",)),
    "decline": ("[N] No insurance", ("n",)),
    "refill": ("[Y] Take the chips", ("y",)),
    "leave": ("[N] Leave", ("n", "0")),
    "advice": ("[?] Coach", ("?", "c")),
}
_FRAMES_PER_SECOND = 30


class Felt(Widget):
    """The cloth and the cards."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene

    def show(self, scene: Scene) -> None:
        if scene != self._scene:
            self._scene = scene
            self.refresh()

    def render(self) -> Text:
        return draw(self._scene, *self.content_size)


class Control(Button, can_focus=False):
    """A button that never holds the focus, so that Enter cannot press it by accident."""

    def __init__(self, label: str, name: str) -> None:
        super().__init__(Text(label), id=name, compact=True)
        self.active_effect_duration = 0


class TableScreen(Screen[None]):
    """The game itself."""

    ALLOW_SELECT = False
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall")]  # noqa: RUF012

    def __init__(self, visit: Visit, guard: Guard, practice: bool) -> None:
        super().__init__()
        self.visit = visit
        self._guard = guard
        self._practice = practice
        self._texts: dict[str, str] = {}
        self._still_since = 0.0

    def compose(self) -> ComposeResult:
        yield Static(id="status", markup=False)
        yield Felt(self.visit.scene())
        for name in ("warnings", "standings", "coach", "prompt"):
            yield Static(id=name, markup=False)
        with Horizontal(id="controls"):
            for name, (label, _) in _CONTROLS.items():
                yield Control(label, name)
        with Horizontal(id="foot"):
            yield Static(id="about", markup=False)
            yield Control("", "speed")
            yield Control("[Q] Quit", "quit")

    def on_mount(self) -> None:
        self.set_interval(1 / _FRAMES_PER_SECOND, self.tick)
        with self._guard():
            self._show()

    def tick(self) -> None:
        """Move the cards on."""
        if self.visit.busy:
            with self._guard():
                self.visit.tick()
                if not self.visit.busy:
                    self._still_since = Message().time
                self._show()

    def on_key(self, event: events.Key) -> None:
        visit = self.visit
        character = event.character if event.is_printable else None
        key = (character or "").strip().lower() or event.key
        with self._guard():
            if key == "q" or (key == "a" and not visit.typed):
                self._act("quit" if key == "q" else "speed")
            elif event.time < self._still_since:
                return  # It was pressed while cards moved, and has waited in the queue.
            elif key in ("backspace", "escape"):
                visit.type(visit.typed[:-1] if key == "backspace" else "")
            elif offered := [name for name in visit.actions() if key in _CONTROLS[name][1]]:
                self._act(offered[0])
            elif character and (visit.typed or character in "0123456789$."):
                # Stray characters are kept, so that `1e3` is refused and not taken for 13.
                visit.type(visit.typed + character)
            self._show()

    def on_paste(self, event: events.Paste) -> None:
        with self._guard():
            self.visit.type(self.visit.typed + printable(event.text[:100].strip()))
            self._show()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        with self._guard():
            self._act(event.button.id or "")
            self._show()

    def _act(self, action: str) -> None:
        if action == "speed":
            self.visit.playback.next_speed()
            self.visit.tick()
        else:
            self.visit.do(action)
        if action == "quit" or self.visit.over:
            self.app.exit()

    def _show(self) -> None:
        visit = self.visit
        scene, settings = visit.scene(), visit.sitting.settings
        self.query_one(Felt).show(scene)
        bet = f"${visit.bet:,}" + (f" × {visit.hands}" if visit.hands > 1 else "")
        chips, shoe = short(scene.view.chips), shoe_gauge(scene.view)
        self._write("status", f"Chips {chips}     Bet {bet}     Shoe {shoe}")
        self._write("warnings", printable(" ".join(visit.warnings)))
        self._write("standings", f"Standings: {short(visit.standings)}" if settings.bots else "")
        self._write("coach", visit.coaching())
        self._write("prompt", visit.prompt() or " ")
        practice = " · practice, not saved" if self._practice else ""
        self._write("about", f"{settings.rules.title()} rules{practice}")
        self._label("speed", f"[A] Animation: {visit.playback.speed}")
        self._label("repeat", f"[L] Last bet, ${visit.last_bet:,}")
        actions = visit.actions()
        for name in _CONTROLS:
            self.query_one(f"#{name}").display = name in actions

    def _write(self, name: str, text: str) -> None:
        if self._texts.get(name) != text:
            self._texts[name] = text
            line = self.query_one(f"#{name}", Static)
            line.update(text)
            line.display = bool(text)

    def _label(self, name: str, text: str) -> None:
        if self._texts.get(name) != text:
            self._texts[name] = text
            button = self.query_one(f"#{name}", Button)
            button.label = Text(text)
            button.refresh(layout=True)
