"""The table's screen: it passes keys and clicks to a Presenter, and shows what that says."""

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

from casino.session.actions import ACTIONS, Action, action_named
from casino.terminal.felt import Scene, draw
from casino.terminal.presenter import Presenter
from casino.terminal.wording import shoe_gauge, short
from coursekit.files import printable

EngineGuard = Callable[[], AbstractContextManager[None]]
"""Is entered around every use of the engine."""

_ARROWS = {"up": "↑", "down": "↓"}
_FRAMES_PER_SECOND = 30


class FeltWidget(Widget):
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

    def __init__(self, presenter: Presenter, guard: EngineGuard, practice: bool) -> None:
        super().__init__()
        self.presenter = presenter
        self._guard = guard
        self._practice = practice
        self._texts: dict[str, str] = {}
        self._still_since = 0.0

    def compose(self) -> ComposeResult:
        yield Static(id="status", markup=False)
        yield FeltWidget(self.presenter.scene())
        for name in ("warnings", "standings", "coach", "prompt"):
            yield Static(id=name, markup=False)
        with Horizontal(id="controls"):
            for action in ACTIONS.values():
                yield Control(_caption(action), action.name)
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
        if self.presenter.busy:
            with self._guard():
                self.presenter.tick()
                if not self.presenter.busy:
                    self._still_since = Message().time
                self._show()

    def on_key(self, event: events.Key) -> None:
        presenter = self.presenter
        character = event.character if event.is_printable else None
        key = (character or "").strip().lower() or event.key
        with self._guard():
            if key == "q" or (key == "a" and not presenter.typed):
                self._act("quit" if key == "q" else "speed")
            elif event.time < self._still_since:
                return  # It was pressed while cards moved, and has waited in the queue.
            elif key in ("backspace", "escape"):
                presenter.type(presenter.typed[:-1] if key == "backspace" else "")
            elif meant := [name for name in presenter.buttons() if key in action_named(name).keys]:
                self._act(meant[0])
            elif character and (presenter.typed or character in "0123456789$."):
                # Stray characters are kept, so that `1e3` is refused and not taken for 13.
                presenter.type(presenter.typed + character)
            self._show()

    def on_paste(self, event: events.Paste) -> None:
        with self._guard():
            self.presenter.type(self.presenter.typed + printable(event.text[:100].strip()))
            self._show()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        with self._guard():
            self._act(event.button.id or "")
            self._show()

    def _act(self, action: str) -> None:
        if action == "speed":
            self.presenter.playback.next_speed()
            self.presenter.tick()
        else:
            self.presenter.do(action)
        if action == "quit" or self.presenter.controller.over:
            self.app.exit()

    def _show(self) -> None:
        presenter = self.presenter
        scene, settings = presenter.scene(), presenter.controller.session.settings
        self.query_one(FeltWidget).show(scene)
        bet = f"${presenter.bet:,}" + (f" × {presenter.hands}" if presenter.hands > 1 else "")
        chips, shoe = short(scene.view.chips), shoe_gauge(scene.view)
        self._write("status", f"Chips {chips}     Bet {bet}     Shoe {shoe}")
        self._write("warnings", printable(" ".join(presenter.warnings)))
        self._write(
            "standings", f"Standings: {short(presenter.standings)}" if settings.bots else ""
        )
        self._write("coach", presenter.coaching())
        self._write("prompt", presenter.prompt() or " ")
        practice = " · practice, not saved" if self._practice else ""
        self._write("about", f"{settings.rules.title()} rules{practice}")
        self._label("speed", f"[A] Animation: {presenter.playback.speed}")
        self._label("repeat", f"{_caption(ACTIONS['repeat'])}, ${presenter.controller.last_bet:,}")
        buttons = presenter.buttons()
        for name in ACTIONS:
            button = self.query_one(f"#{name}")
            button.display = name in buttons
            if name in buttons:
                button.disabled = not presenter.is_enabled(name)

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


def _caption(action: Action) -> str:
    key = action.keys[0]
    return f"[{_ARROWS.get(key, key.title())}] {action.label}"
