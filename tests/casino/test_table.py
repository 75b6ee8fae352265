"""The full-screen table, driven by Textual's pilot. Time moves only when a test moves it."""

import asyncio
import functools
import json
import re

import pytest
from textual import events

from casino.settings import PluginFile, Settings
from casino.storage.file_saver import FileSaver
from casino.terminal.app import TableApp

WIN = "KS 9H QD 8C"
DEALER_DRAWS_TWO = "KS 6H QD 5C 2D 9S"


class Player:
    def __init__(self, saver=None, speed="none", size=(80, 24), sit=True, **settings):
        self.now = 0
        saver = saver or FileSaver(None, None, 0)
        self.app = TableApp(Settings(seed=1, **settings), saver, speed, lambda: self.now)
        self._running, self._sit = self.app.run_test(size=size), sit

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await self.press("enter" if self._sit else "")
        return self

    async def __aexit__(self, *error):
        await self._running.__aexit__(*error)

    async def press(self, keys):
        # Pilot.press waits for an idle processor after each key, which is slow on a busy machine.
        for key in keys.split():
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await self.settle()
        await self.settle()

    async def settle(self):
        for _ in range(4):
            if self.app.return_code is None:
                await self.pilot.pause(0)

    async def click(self, selector, **where):
        await self.settle()
        assert await self.pilot.click(selector, **where)
        await self.settle()

    async def wait(self, seconds):
        self.now += seconds
        self.app.screen.tick()
        await self.settle()

    @property
    def sees(self):
        return "\n".join(line.text for line in self.app.screen._compositor.render_strips())

    @property
    def buttons(self):
        return [b.id for b in self.app.screen.query("#controls Button") if b.display]


def piloted(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


@piloted
async def test_the_welcome_screen_preselects_the_rules_and_lets_them_be_changed():
    async with Player(rules="classic", sit=False) as player:
        assert "► CLASSIC" in player.sees
        await player.press("up")
        assert "► CASINO" in player.sees
        await player.press("enter")
        assert "Casino rules" in player.sees
        assert "PAYS 3 TO 2" in player.sees


@piloted
async def test_a_round_by_mouse_offers_only_the_legal_moves(usd):
    async with Player(cards="AS 9H 6D 8C 2S", sit=False) as player:
        await player.click("OptionList", offset=(5, 1))
        await player.click("#raise")
        await player.click("#deal")
        assert player.buttons == ["hit", "stand", "double", "surrender"]
        assert "7 or 17" in player.sees
        assert re.search(r"Chips \$950 +Bet \$50 +Shoe", player.sees)
        await player.click("#hit")
        assert player.buttons == ["hit", "stand"]
        await player.click("#stand")
        assert f"You win {usd(50)}." in player.sees


@piloted
async def test_bets_are_typed_refused_repeated_and_zero_leaves():
    async with Player(cards=f"{WIN} {WIN}") as player:
        await player.press("1 e 3 enter")
        assert "Type a whole number" in player.sees
        await player.press("2 0 0 0 enter")
        assert "bet at most $1,000" in player.sees
        await player.press("4 0 9 backspace enter s down")
        assert "Bet $15" in player.sees
        await player.press("l s")
        assert "Chips $1,080" in player.sees
        await player.press("0 enter")
        assert player.app.return_code == 0


@piloted
async def test_the_bet_buttons_keep_their_places_and_a_typed_amount_can_be_stepped():
    async with Player(stack=50) as player:
        before = player.buttons
        assert player.app.screen.query_one("#lower").disabled
        await player.press("up")
        assert player.buttons == before == ["deal", "lower", "raise"]
        assert player.app.screen.query_one("#raise").disabled
        await player.press("5 up")
        assert "Bet $30" in player.sees


@piloted
async def test_insurance_a_split_and_a_double(usd):
    async with Player(cards="8S AH 8D 6C 3S KD QH") as player:
        await player.press("1 0 enter")
        assert player.buttons == ["insure", "decline"]
        await player.press("y p d s")
        assert f"Insurance: {usd(-5)}. You win {usd(25)}." in player.sees
        assert re.search(r"Win \+\$20 .*Win \+\$10 ", player.sees)


@piloted
async def test_the_result_waits_for_the_last_card_and_keys_meanwhile_do_nothing():
    async with Player(cards=DEALER_DRAWS_TWO, speed="normal") as player:
        await player.press("enter enter h 5")
        while player.app.presenter.busy:
            await player.wait(5)
        assert "You: 20 against 6" in player.sees
        await player.press("s enter l h")
        dealt = []
        while "You win" not in player.sees:
            assert "Chips $975" in player.sees or dealt[-1] == 4
            assert player.buttons == []
            dealt.append(len(player.app.presenter.scene().view.dealer.cards))
            await player.wait(5)
        assert sorted(set(dealt)) == [2, 3, 4]
        await player.wait(5)
        assert "Chips $1,025" in player.sees
        assert "deal" in player.buttons


@piloted
async def test_a_key_that_waited_out_an_animation_in_the_queue_is_dropped():
    async with Player(cards=WIN, speed="normal") as player:
        await player.press("enter")
        late = events.Key("h", "h")
        late.time -= 1
        while player.app.presenter.busy:
            await player.wait(5)
        player.app.post_message(late)
        await player.settle()
        assert "You: 20 against 9" in player.sees


@piloted
async def test_turning_the_animation_off_finishes_the_deal():
    async with Player(cards=WIN, speed="normal") as player:
        await player.press("enter a a")
        assert "Animation: none" in player.sees
        assert "hit" in player.buttons


@piloted
async def test_the_cashier_offers_a_fresh_stack(usd):
    async with Player(cards="KS 10H 7D 9C", stack=10) as player:
        await player.press("enter s")
        assert f"You lose {usd(10)}." in player.sees
        assert f"Take a fresh {usd(10)} from the cashier?" in player.sees
        await player.press("y")
        assert re.search(r"Chips \$10 +Bet \$10 ", player.sees)


@piloted
async def test_the_coach_advises_corrects_and_owns_up_to_the_wrong_chart():
    async with Player(cards="KS QD 9H 8C", coach=True, rules="classic") as player:
        assert "not made for these rules" in player.sees
        await player.press("enter ?")
        assert "says stand" in player.sees
        await player.press("h")
        assert "would stand there, not hit" in player.sees
        assert "0 of 1" in player.sees
        assert "true count" in player.sees


@piloted
async def test_what_a_plugin_prints_is_kept_and_an_idle_plugin_is_named():
    plugin = PluginFile("noisy.py", "print('hello')\nMOVES = []")
    async with Player(plugins=(plugin,)) as player:
        assert "noisy.py lists no move" in player.sees
        assert list(player.app.printed) == ["hello"]


@piloted
async def test_a_crowded_table_survives_a_resize():
    async with Player(bots=4, hands=3, coach=True, cards="8S " * 7 + "6D " + "8H " * 40) as player:
        await player.press("enter p p")
        for size in ((150, 50), (10, 4), (80, 24)):
            await player.pilot.resize_terminal(*size)
        await player.settle()
        for text in ("Standings: You", "► You 1 #1", "You 1 #3", "You 3", "Stander", "[Q] Quit"):
            assert text in player.sees


@pytest.mark.parametrize("key", ["q", "ctrl+c", "ctrl+q"])
@piloted
async def test_quitting_within_a_round_stands_and_settles_it(tmp_path, key, usd):
    history = tmp_path / "history.jsonl"
    async with Player(FileSaver(None, history, 0), cards=WIN, speed="normal") as player:
        await player.press(f"enter {key}")
        assert player.app.return_code == 0
    assert player.app.settle()[-1] == f"You leave with {usd(1025)}."
    assert json.loads(history.read_text(encoding="utf-8"))["net"] == "25.00"


@piloted
async def test_a_warning_is_shown_as_plain_text(tmp_path):
    (tmp_path / "[b]file").touch()
    async with Player(
        FileSaver(tmp_path / "[b]file" / "data", None, 100), size=(250, 24)
    ) as player:
        assert "not being saved" in player.sees
        assert "[b]file" in player.sees


@piloted
async def test_an_error_in_the_engine_closes_the_app_and_is_kept(monkeypatch):
    def fail(*_):
        raise ValueError("no card")

    monkeypatch.setattr("casino.session.setup.StackedShoe.next_card", fail)
    async with Player() as player:
        await player.press("enter")
        assert player.app.return_code == 0
    assert str(player.app.failure) == "no card"


@piloted
async def test_a_quick_second_hit_waits_for_the_card_but_never_reaches_another_hand():
    async with Player(cards="2S 9S 9H 3D 9D 8C KH KD", hands=2, speed="none") as player:
        await player.press("enter a a a h h h s")
        assert "Animation: fast" in player.sees
        while player.app.presenter.busy:
            player.now += 5
            player.app.screen.tick()
        seats = player.app.presenter.scene().view.seats
        assert [seat.hands[0].value for seat in seats] == ["25, bust", "18"]
        assert seats[1].hands[0].active


@piloted
async def test_a_plugins_moves_get_buttons_that_fit_and_keys():
    source = (
        "from stages.s10_round.move import Stand\n"
        "names = ['quit', '[b]old', *(f'new move {n}' for n in range(8))]\n"
        "MOVES = [type('New', (Stand,), {'name': name})() for name in names]"
    )
    plugins = (PluginFile("new.py", source),)
    async with Player(cards=f"{WIN} {WIN}", stack=20, plugins=plugins) as player:
        await player.press("5 enter")
        for caption in ("[H] Hit", "[U] Quit", "[B] [b]old", "New move 7"):
            assert caption in player.sees
        await player.press("u enter")
        await player.click(f"#{player.buttons[-1]}")
        assert "Chips $30" in player.sees
