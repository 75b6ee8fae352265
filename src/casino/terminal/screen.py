"""The table's screen: it passes keys and clicks to a Presenter, and shows what that says."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Static

from casino.session.actions import ACTIONS, Action
from casino.terminal.felt import FeltScene, draw
from casino.terminal.presenter import Presenter
from casino.terminal.wording import shoe_gauge, short
from coursekit.model.files import printable

EngineGuard = Callable[[], AbstractContextManager[None]]
"""Is entered around every use of the engine."""

_ARROWS = {"up": "↑", "down": "↓"}
_FRAMES_PER_SECOND = 30
_AROUND_A_LABEL = 3


class FeltWidget(Widget):
    """The cloth and the cards."""

    def __init__(self, scene: FeltScene) -> None:
        super().__init__()
        self._scene = scene

    def show(self, scene: FeltScene) -> None:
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
        self._still_since = 0.0
        self._actions = presenter.controller.actions
        # A plugin's name for a move may be no valid id, or may be that of another widget.
        self._controls = {
            name: Control(_caption(action), name if name in ACTIONS else f"move-{number}")
            for number, (name, action) in enumerate(self._actions.items())
        }

    def compose(self) -> ComposeResult:
        yield Static(id="status", markup=False)
        yield FeltWidget(self.presenter.scene())
        for name in ("warnings", "standings", "coach", "prompt"):
            yield Static(id=name, markup=False)
        with Horizontal(id="controls"):
            yield from self._controls.values()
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
            if key == "q":
                self.app.exit()
            elif key == "a" and not presenter.typed:
                self._next_speed()
            elif event.time < self._still_since and not presenter.after_hit:
                return  # It was pressed while cards moved, and has waited in the queue.
            elif key in ("backspace", "escape"):
                presenter.type(presenter.typed[:-1] if key == "backspace" else "")
            elif meant := [a.name for a in self._showing() if key in a.keys]:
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
            if event.button.id == "quit":
                self.app.exit()
            elif event.button.id == "speed":
                self._next_speed()
            else:
                self._act(next(name for name, c in self._controls.items() if c is event.button))
            self._show()

    def on_resize(self) -> None:
        self._wrap_controls()

    def _next_speed(self) -> None:
        self.presenter.playback.next_speed()
        self.presenter.tick()

    def _act(self, action: str) -> None:
        self.presenter.do(action)
        if self.presenter.controller.over:
            self.app.exit()

    def _showing(self) -> list[Action]:
        buttons = self.presenter.buttons()
        return [action for name, action in self._actions.items() if name in buttons]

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
        for name, button in self._controls.items():
            button.display = name in buttons
            if name in buttons:
                button.disabled = not presenter.is_enabled(name)
        self._wrap_controls()

    def _wrap_controls(self) -> None:
        """Put the buttons in columns if they are too many for one line."""
        showing = [button for button in self._controls.values() if button.display]
        widths = [cell_len(str(button.label)) + _AROUND_A_LABEL for button in showing]
        row, room = self.query_one("#controls"), self.app.size.width
        row.set_class(sum(widths) > room + 1, "-crowded")
        if row.has_class("-crowded"):
            row.styles.grid_size_columns = max(1, (room - 1) // max(widths))

    def _write(self, name: str, text: str) -> None:
        line = self.query_one(f"#{name}", Static)
        line.display = bool(text)
        if line.content != text:
            line.update(text)

    def _label(self, name: str, text: str) -> None:
        button = self.query_one(f"#{name}", Button)
        if str(button.label) != text:
            button.label = Text(text)
            button.refresh(layout=True)


def _caption(action: Action) -> str:
    if not action.keys:
        return action.label
    key = action.keys[0]
    return f"[{_ARROWS.get(key, key.title())}] {action.label}"
