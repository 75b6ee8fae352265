"""Chips are conserved however tabs, reloads and closed tabs interleave. No browser is needed."""

import json
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

from casino.session.resuming import ResumableSession
from casino.settings import Settings
from casino.storage.browser import write_entry
from casino.web.keeping import BankrollKeeper
from casino.web.page import WebGame

STACK = 100_000
LOOK = ""
# One deck keeps each replay short.
CASINO_MOVES = {"doubling": True, "max_hands": 4, "surrender": True, "insurance": True}


@dataclass(frozen=True)
class Stored:
    """The browser's entries, and what the results and fresh stacks behind them add up to."""

    entries: dict = field(default_factory=dict)
    worth: int = STACK

    @property
    def in_hand(self):
        return STACK + sum(json.loads(text)["gain"] for text in self.entries.values())

    @property
    def staked(self):
        games = map(json.loads, self.entries.values())
        return sum(game["round"]["staked"] for game in games if "round" in game)


class Tab:
    """Does as table/game.js does, but a step at a time, so that others can come in between."""

    def __init__(self, stored):
        self.keeper = BankrollKeeper(Settings("classic", changes=CASINO_MOVES), stored.entries)
        self.game = WebGame(self.keeper)
        self.answer = self.game.opening()
        self.writes = []
        self.plan(stored, 0)

    def act(self, stored, action, typed=None):
        self.answer = self.game.act(action, stored.entries, typed)
        gain = 0
        if self.answer["entries"] and action == "refill":
            assert stored.in_hand < 100 and stored.staked == 0
            gain = STACK
        elif self.answer["entries"] and not self.keeper.session.legal_moves():
            gain = self.keeper.session.last_round.net
        self.plan(stored, gain)

    def plan(self, before, gain):
        """List each write with what must still be stored when it is made."""
        for entries in (self.answer["entries"], (self.answer["closing"] or {}).get("entries")):
            if entries:
                after = Stored(before.entries | entries, before.worth + gain)
                self.writes.append((before, after))
                before, gain = after, 0

    def finish(self, stored):
        while self.writes:
            stored = self.writes.pop(0)[1]
        return stored


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)


def test_chips_are_conserved_in_any_interleaving(usd):
    seen = Counter()
    for seed in range(6):
        rng, stored = random.Random(seed), Stored()
        tabs = [Tab(stored) for _ in range(3)]
        for _ in range(300):
            tab = rng.choice(tabs)
            if rng.random() < 0.05:  # It is closed or reloaded, whatever it was doing.
                tabs[tabs.index(tab)] = Tab(stored)
                seen["closed with a write to make"] += bool(tab.writes)
            elif tab.writes:
                before, after = tab.writes.pop(0)
                if before.entries == stored.entries:
                    stored = after
                elif rng.random() < 0.1:  # A browser can be late with another tab's write.
                    stored = after
                    seen["overwritten"] += 1
                else:
                    tab.writes.clear()
                    seen["dropped"] += 1
            else:
                action = rng.choice([a for a in tab.answer["actions"] if a != "leave"])
                action = "deal" if action in ("raise", "lower") else action
                bet = max(1, tab.keeper.session.max_bet // rng.choice([1, 1, 2, 3]))
                tab.act(stored, action, str(bet) if action == "deal" else None)
                if tab.answer["entries"]:
                    seen[action] += 1
                else:
                    assert tab.answer["view"]["chips"] == usd(stored.in_hand / 100)
            assert stored.in_hand >= 0
            assert stored.in_hand + stored.staked == stored.worth
    rare = ("double", "refill", "dropped", "overwritten", "closed with a write to make")
    assert all(seen[event] for event in rare), seen


def left_in_a_round(cents, bet, wanted, moves=()):
    """The entry of a tab that had a game of its own, and its table, where `wanted` is legal."""
    for seed in range(500):
        session = ResumableSession(Settings("classic", changes=CASINO_MOVES, seed=seed), cents)
        session.bet(bet)
        for move in moves:
            if move in session.legal_moves():
                session.play(move)
        journal = session.journal()
        if wanted in session.legal_moves() and journal.rounds[-1].moves == tuple(moves):
            return write_entry(-journal.staked, journal), journal.table.partition(";")[0]
    raise AssertionError("No seed deals that.")


def cards_of(tab):
    return tab.keeper.session.journal().table.partition(";")[0]


@pytest.mark.parametrize("moves", [(), ("decline",), ("insure",)])
def test_a_stored_round_cannot_stake_chips_that_another_entry_has_lost(moves, usd):
    entry, cards = left_in_a_round(STACK, 400, "double", moves)
    stored = Stored({"a": entry, "b": write_entry(-STACK - json.loads(entry)["gain"], None)})
    tab = Tab(stored)
    assert (cards_of(tab), tab.answer["view"]["chips"]) == (cards, usd(0))
    assert "hit" in tab.answer["actions"] and "double" not in tab.answer["actions"]
    tab.act(stored, "stand")
    assert Tab(tab.writes[0][1]).answer["resumed"]


def test_every_stored_round_is_finished_before_the_cashier_pays():
    first, second = left_in_a_round(STACK, 600, "hit"), left_in_a_round(40_000, 400, "hit")
    stored = Stored({"a": first[0], "b": second[0]})
    tab = Tab(stored)
    for _, cards in (first, second):
        assert cards_of(tab) == cards
        while tab.keeper.session.legal_moves():
            tab.act(stored, "hit" if "hit" in tab.answer["actions"] else "decline")
            stored = tab.finish(stored)
        assert stored.in_hand + stored.staked == stored.worth
        tab.act(stored, "refill" if stored.staked else LOOK)
        assert not tab.answer["entries"]
    assert stored.staked == 0
