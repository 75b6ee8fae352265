import os
import signal
import sys

import pytest

WIN = "KS 9H QD 8C"
unix = pytest.mark.skipif(sys.platform == "win32", reason="sends a Unix signal")


@pytest.mark.parametrize(
    ("options", "dealt", "typed", "net"),
    [
        ("--rules classic", "AS KH", "10", "10.00"),
        ("--rules classic", "7S 7H 10D 6C 7D 5S", "10 h", "-10.00"),
        ("--rules classic", "KS 8H 10D 8C", "10 stay", "0.00"),
        ("", "AS 9H KD 8C", "5", "7.50"),
        ("--blackjack-pays 6:5", "AS 9H KD 8C", "5", "6.00"),
        ("", "KS 10H 6D 9C", "5 r", "-2.50"),
        ("", "KS AH 6D KC", "10 y", "0.00"),
        ("", "AS 9H AD 8C KS QS", "10 p", "20.00"),
        ("", "5S 9H 6D 8C KS", "10 Double", "20.00"),
        ("--h17", "KS 6H 8D AC 2S", "10 s", "-10.00"),
        ("--hands 2", "KS KH 9H QD QS 8C", "10 s s", "20.00"),
    ],
)
def test_a_round_pays_what_the_rules_say(casino, options, dealt, typed, net):
    done = casino.play(*options.split(), "--cards", dealt, typed=typed.replace(" ", "\n") + "\n0\n")
    assert (done.returncode, done.nets) == (0, [net])


def test_cards_come_before_the_result_with_a_value_after_each(casino, usd):
    done = casino.play("--rules", "classic", "--cards", "AS 6H 10D 6C 2S KH", typed="10\nH\ns\n")
    steps = [
        "(7 or 17)",
        "10♦ ??",
        "(9 or 19)",
        "10♦ 6♣ (16)",
        "(26, bust)",
        f"win {usd(10)}",
        usd(1010),
    ]
    places = [done.stdout.index(step) for step in steps]
    assert places == sorted(places)


def test_wrong_answers_are_explained_and_cost_nothing(casino):
    bets = ["abc", "-5", "2.5", "nan", "1e9", "9" * 5000, "9" * 50_000, "1501", ""]
    typed = "\n".join([*bets, " $1,000.00 ", "p", "what", "\x1b[2J", "STAND", "0"])
    done = casino.play("--money", 1500, "--cards", WIN, typed=typed)
    assert done.nets == ["1000.00"]
    assert done.stdout.count("Your bet") == len(bets) + 2
    assert "You cannot split now" in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_answers_may_come_from_a_windows_file(casino, encoding):
    assert casino.play("--cards", WIN, typed="25\r\né\r\ns\r\n".encode(encoding)).nets == ["25.00"]


def test_the_end_of_input_stands_and_settles(casino):
    done = casino.play("--cards", WIN, typed="10\n")
    assert (done.returncode, done.nets) == (0, ["10.00"])


def test_a_bet_of_everything_leaves_only_free_moves_and_then_the_cashier(casino):
    done = casino.play("--money", 10, "--cards", f"8S AH 8D 9C {WIN}", typed="10\nd\ns\ny\n10\ns\n")
    assert "Insurance" not in done.stdout
    assert "cannot double" in done.stdout
    assert (done.nets, done.balance) == (["-10.00", "10.00"], 20)


def test_an_error_in_the_engine_is_not_taken_for_a_bad_bet(casino, monkeypatch):
    def fail(*_):
        raise ValueError("no card")

    monkeypatch.setattr("casino.session.setup.StackedShoe.next_card", fail)
    with pytest.raises(ValueError, match="no card"):
        casino.play(typed="10\n0\n")


def test_stacked_cards_run_across_rounds_without_a_shuffle(casino):
    done = casino.play("--penetration", 0, "--cards", f"{WIN} {WIN}", typed="1\ns\n2\ns\n0\n")
    assert done.nets == ["1.00", "2.00"]
    assert done.stdout.count("shuffles") == 1


def test_a_seed_repeats_a_game(casino):
    games = [casino.play("--seed", seed, "--bots", 3, typed="5\n").stdout for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]
    assert "Standings:" in games[0]


def test_suits_fall_back_to_ascii(casino):
    done = casino.play("--cards", WIN, typed="1\n", encoding="ascii")
    assert "KS QD (20)" in done.stdout


def test_the_coach_advises_only_legal_moves_and_keeps_a_tally(casino):
    options = ("--coach", "--rules", "classic", "--cards", "5S 6H 6D KC 9S")
    said = casino.play(*options, typed="10\n?\ns\n0\n").stdout
    assert "not made for these rules" in said
    assert "Coach: hit." in said
    assert "would hit there, not stand" in said
    assert "0 of 1 (0%)" in said


@pytest.mark.parametrize(
    "wrong",
    [
        "--decks 0",
        "--penetration 1.5",
        "--penetration nan",
        "--cards 1X",
        "--bots 6 --hands 2",
        "--money -1",
        "--blackjack-pays 1:2",
        "--history no/such/folder",
        "simulate --rounds 0",
    ],
)
def test_an_impossible_option_gets_one_line_that_names_it(casino, wrong):
    done = casino.run(*wrong.split(), *(() if "simulate" in wrong else ("--no-save",)))
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1
    assert next(word for word in wrong.split() if word.startswith("--")) in done.stderr


def test_the_plain_game_imports_neither_textual_nor_pytest(casino):
    with casino.start("--no-save", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}) as game:
        imports = game.communicate(b"0\n", timeout=120)[1].decode()
    assert "casino.plain.game" in imports
    assert "textual" not in imports
    assert "pytest" not in imports


@unix
def test_ctrl_c_settles_and_leaves_cleanly(casino, usd):
    def default_ctrl_c():  # A test run in the background inherits an ignored SIGINT.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with casino.start("--cards", WIN, preexec_fn=default_ctrl_c) as game:
        game.stdin.write(b"10\n")
        game.stdin.flush()
        casino.read_until(game, "(r)? ")
        game.send_signal(signal.SIGINT)
        assert game.wait(60) == 0
        assert f"leave with {usd(1010)}" in game.stdout.read().decode()
        assert game.stderr.read() == b""


@unix
def test_a_closed_pipe_ends_quietly(casino):
    with casino.start("--no-save") as game:
        casino.read_until(game, "leave)? ")
        game.stdout.close()
        game.stdin.write(b"10\n")
        game.stdin.close()
        assert (game.wait(60), game.stderr.read()) == (0, b"")
