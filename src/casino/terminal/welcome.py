"""The first screen: the choice of rules."""

from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.containers import Center
from textual.screen import Screen
from textual.widgets import Button, OptionList, Static

from casino.session.recorded import NOTICE, RecordedSession
from casino.session.view import CardView
from casino.settings import PRESETS, Settings
from casino.terminal.faces import LARGE, CharacterGrid, draw_card
from casino.terminal.screen import Control

_EMBLEM = (
    CardView("A", "spades", "♠", "ace of spades"),
    CardView("J", "hearts", "♥", "jack of hearts"),
)


class Welcome(Screen[Settings]):
    """Offers each set of rules, as the command line's options would change it."""

    ALLOW_SELECT = False

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        presets = [settings.rules] if settings.recording else PRESETS
        self._choices = [replace(settings, rules=name) for name in presets]
        self._rules = [_summary(choice) for choice in self._choices]
        self._first = presets.index(settings.rules)
        self._emblem = CharacterGrid(2 * LARGE.width - 2, LARGE.height)
        for place, card in enumerate(_EMBLEM):
            draw_card(self._emblem, place * (LARGE.width - 2), 0, card, LARGE)

    def compose(self) -> ComposeResult:
        yield Static(self._emblem.text(), id="emblem")
        yield Static("B L A C K J A C K", id="title")
        with Center():
            yield OptionList(*(self._describe(n, False) for n in range(len(self._choices))))
        if self._choices[0].recording:
            yield Static(NOTICE)
        yield Static("↑ ↓ to choose and Enter to sit down, or click a table.", id="help")
        with Center():
            yield Control("[Q] Quit", "quit")

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = self._first

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        for number in range(len(self._choices)):
            prompt = self._describe(number, number == event.option_index)
            event.option_list.replace_option_prompt_at_index(number, prompt)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:  # A second Enter may be waiting behind the first.
            self.dismiss(self._choices[event.option_index])

    def on_key(self, event: events.Key) -> None:
        if event.key.lower() == "q":
            self.app.exit()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.app.exit()

    def _describe(self, number: int, chosen: bool) -> str:
        rules = self._rules[number]
        return (
            f"{'►' if chosen else ' '} {self._choices[number].rules.upper()} RULES\n"
            f"  {'. '.join(rules[:3])}.\n  {'. '.join(rules[3:])}."
        )


def _summary(settings: Settings) -> list[str]:
    if settings.recording:
        return RecordedSession(settings).house_rules.summary
    from casino.session.setup import house_rules, make_rules

    return house_rules(make_rules(settings)).summary
