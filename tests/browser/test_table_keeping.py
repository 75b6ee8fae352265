"""What the table keeps through a reload, and between two tabs."""

import json
import random

import pytest

from .table_steps import Table, cents, expect, use_this_python


@pytest.fixture
def table(page, site_url, monkeypatch):
    use_this_python(page.context, monkeypatch)
    monkeypatch.setattr("secrets.randbits", random.Random(1).getrandbits)
    return Table(page, f"{site_url}play/")


def deal_a_hand_to_play(table):
    while "hit" not in (offered := table.offered()):
        table.press("deal" if "deal" in offered else "decline")


def store(table, key, value):
    table.page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, value])


def test_a_round_is_resumed_with_every_move_and_is_paid_once(table, site_url):
    table.start(bots=2)
    deal_a_hand_to_play(table)
    cards = table.cards()

    second = Table(table.page.context.new_page(), f"{site_url}play/")
    expect(second.part("start")).to_have_text("Resume the round")
    second.start(pace=1_000)
    assert second.cards() == cards
    expect(second.part("notice")).to_contain_text("as you left it")

    # The second tab stands, and is reloaded before the dealer has moved.
    table.page.close()
    second.press("stand")
    second.page.wait_for_function("Object.values(localStorage).join().includes('\"staked\": 0')")
    [entry] = map(json.loads, second.stored().values())
    second.page.reload()
    second.start()
    assert "You" in second.result()
    assert cents(second.chips()) == 100_000 + entry["gain"]
    assert [*map(json.loads, second.stored().values())] == [{"version": 1, "gain": entry["gain"]}]


def test_a_move_counts_only_if_no_other_tab_has_moved_first(table):
    table.start()
    deal_a_hand_to_play(table)
    [key] = table.stored()
    # The other tab's write comes after this one has asked Python, and before it has its answer.
    table.page.evaluate(
        """key => {
          document.querySelector("[data-action=stand]").click();
          localStorage.setItem(key, '{"version": 1, "gain": -4000}');
        }""",
        key,
    )
    expect(table.part("notice")).to_contain_text("tabs share one game")
    assert table.chips() == "$960.00"
    assert table.stored() == {key: '{"version": 1, "gain": -4000}'}


@pytest.mark.long
def test_a_practice_round_is_resumed_with_its_split_and_insurance(table):
    table.arrange("?cards=KS 8S AH QD 8D 7C 3H 2D")
    table.start(bots=1)
    table.press("deal insure split hit")
    table.offered()
    felt = table.part("felt").inner_text()
    table.page.reload()
    table.start()
    table.offered()
    assert table.part("felt").inner_text() == felt
    table.finish_the_round()
    table.press("leave")
    expect(table.part("start")).to_have_text("Start")
    assert table.stored() == {}


@pytest.mark.long
def test_what_cannot_be_read_or_saved_is_explained(table):
    table.start()
    deal_a_hand_to_play(table)
    chips = cents(table.chips())
    [(key, text)] = table.stored().items()
    store(table, key, text.replace('"seed": ', '"seed": 1'))
    table.press("hit")
    expect(table.part("notice")).to_contain_text("cannot be dealt again")
    assert cents(table.chips()) == chips + 2_500

    # A bankroll from a newer site is left alone until the player gives it up, even in mid-round.
    table.press("leave")
    store(table, key, '{"version": 2}')
    table.start()
    deal_a_hand_to_play(table)
    expect(table.part("warning")).to_contain_text("newer version")
    assert table.stored() == {key: '{"version": 2}'}
    table.part("forget").click()
    assert table.stored() == {}

    table.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    table.start()
    table.play_a_round()
    expect(table.part("warning")).to_contain_text("not being saved")
