"""A student's own moves and strategies, in the Controller and line by line."""

import pytest

from casino.session.actions import ACTIONS, SCREEN_KEYS, actions_with
from casino.session.plugins import MAX_MOVES

IMPORTS = """\
from stages.s07_money.money import Money
from stages.s09_events.events import Result
from stages.s10_round.move import Move, Phase
from stages.s10_round.seat import SideBet
from stages.s12_strategy.strategy import Strategy
"""
PLUGIN = f"""{IMPORTS}\
class Claim(Move):
    name = "Café_claim"
    def is_legal(self, turn): return len(turn.hand) == 3
    def apply(self, turn): turn.hand.decide(Result.WIN, turn.hand.stake * 2)
class Lucky(Move):
    name, phase = "lucky ten", Phase.OFFERS
    def is_legal(self, turn): return turn.up_card.value >= 10 or turn.rules.decks == 1
    def apply(self, turn): turn.seat.place_side_bet(SideBet("luck", Money(100), pays))
def pays(dealer): return Money(300)
class Keen(Strategy):
    def bet(self, unit): return unit
    def takes_insurance(self): return True
    def move(self, hand, up_card, legal): return legal[-1] if len(hand) == 3 else "hit"
MOVES = [Claim(), Lucky()]
STRATEGIES = {{"Keen": lambda rules, counter: Keen()}}
"""
LOW = "2S 9H 3D 9C 4H"


@pytest.fixture
def play(casino):
    def run(*options, text=PLUGIN, saved_as="utf-8", **how):
        (casino.folder / "mine.py").write_text(text, encoding=saved_as, newline="\r\n")
        return casino.play("--plugin", "mine.py", *options, **how)

    return run


@pytest.mark.parametrize(
    ("saved_as", "typed"),
    [
        ("utf-8", "Café_claim"),
        ("utf-8-sig", "CAFÉ CLAIM"),
        ("utf-16", "f"),
        ("cp1252", "café-claim"),
    ],
)
def test_a_new_move_is_typed_by_name_or_key_once_it_is_legal(play, saved_as, typed):
    done = play("--coach", "--cards", LOW, saved_as=saved_as, typed=f"10\n{typed}\nh\n{typed}\n")
    assert "You cannot play Café_claim now" in done.stdout
    assert "Café_claim (f)?" in done.stdout
    assert "Accuracy: 1 of 1" in done.stdout
    assert done.nets == ["10.00"]


def test_a_game_with_a_plugin_is_practice(play, casino):
    assert "This is practice" in play(typed="10\n").stdout
    assert not casino.data.exists()


def test_a_new_offer_is_asked_in_its_own_words_and_bots_decline_it(play, usd):
    done = play("--strategy", "KEEN", "--cards", "2S KS 10H 3S QD 9C 4S", typed="10\ny\ns\n")
    assert "Do you take lucky ten? (y/n)" in done.stdout
    assert "Keen: decline" in done.stdout
    assert "Keen: Café_claim" in done.stdout
    assert f"Luck: +{usd(2)}. You win {usd(12)}." in done.stdout
    assert "insur" not in done.stdout.lower()


def test_a_move_that_nobody_plays_changes_no_round(play, casino):
    """With a plugin's moves the casino runs the bots, and it must do so as stage 12 does."""
    unused = PLUGIN.replace("len(turn.hand) == 3", "False").replace(", Lucky()]", "]")
    options = ("--seed", 3, "--decks", 1, "--strategy", "hilo", "--bots", 4)
    typed = "1\nn\ns\n" * 25
    plain = casino.play(*options, typed=typed).stdout
    assert "shuffles" in plain
    assert "Counter: insure" in plain
    assert play(*options, text=unused, typed=typed).stdout == plain


def test_two_offers_at_once_are_chosen_by_name(play):
    done = play("--decks", 1, "--cards", "KS AH QD 8C", typed="10\nwhat\nLucky Ten\ns\n")
    assert "insure (y), lucky ten (u), decline (n)" in done.stdout
    assert done.nets == ["12.00"]


def test_every_new_move_has_a_key_of_its_own():
    names = ["xylophone", "x", "quit", "hd", *(f"move {n}" for n in range(MAX_MOVES - 4))]
    actions = actions_with((name, "playing") for name in names)
    keys = [actions[name].keys[0] for name in names]
    assert len(set(keys)) == MAX_MOVES
    assert not set(keys) & {*SCREEN_KEYS, *(key for a in ACTIONS.values() for key in a.keys)}
    assert keys[:3] == ["o", "x", "u"]


@pytest.mark.parametrize(
    ("right", "wrong", "line", "says"),
    [
        ("class Claim(Move):", "class Claim(Move)", 6, "SyntaxError"),
        ("def pays", "raise SystemExit\ndef pays", 14, "SystemExit"),
        ("Claim(), ", "Claim, ", 19, "Add parentheses"),
        ("[Claim(), Lucky()]", "Claim()", 19, "Make it a list"),
        ("Claim(), ", "Claim(), Claim(), ", 19, "already uses"),
        ('"Café_claim"', '"Stay"', 19, "already uses"),
        ('"Café_claim"', '"a\\x1b[2J"', 19, "cannot be a name"),
        ('name = "Café_claim"', "pass", 19, "Give it a `name`"),
        ("Phase.OFFERS", '"offers"', 19, "Phase.OFFERS"),
        ('"Keen"', '"Basic"', 20, "already a strategy"),
        ("lambda rules, counter: Keen()", "Keen", 20, "needs a function"),
        ("counter: Keen()", "counter: Keen", 20, "the class Keen"),
        ("len(turn.hand)", "len(turn.hnd)", 8, "in is_legal, with AttributeError"),
        ("turn.hand.stake * 2", "20", 9, "must be Money"),
        ("Result.WIN", '"win"', 9, "Use a Result"),
        ("return Money(300)", "return 1 / 0", 14, "ZeroDivisionError"),
        ("return Money(300)", "Money(300)", 14, "pays None"),
        ("return unit", "return 10", 16, "A bet is Money"),
        ('else "hit"', 'else "split"', 18, "'split', which is not legal"),
        ("turn.hand.decide(Result.WIN, turn.hand.stake * 2)", "pass", 18, "again and again"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(play, right, wrong, line, says):
    assert right in PLUGIN
    options = ("--bots", 1, "--cards", "2S KS 10H 3S QD 9C 4S")
    done = play(*options, text=PLUGIN.replace(right, wrong), typed="10\ny\ns\n")
    (message,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert message.startswith(f"mine.py:{line}: ")
    assert says in message


def test_a_file_that_is_missing_or_is_no_plugin_is_refused(play, casino):
    for done, says in (
        (casino.play("--plugin", "absent.py"), "Cannot read absent.py"),
        (play(text=IMPORTS), "mine.py:1: this plugin defines neither"),
        (play("--strategy", "eager"), "hilo, Keen"),
    ):
        assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
        assert says in done.stderr


def test_a_plugin_in_a_stages_folder_may_import_as_its_neighbours_do(casino):
    file = casino.folder / "s11_moves" / "mine.py"
    file.parent.mkdir()
    file.write_text(PLUGIN.replace("from stages.", "from .."), encoding="utf-8")
    assert casino.play("--plugin", file, "--cards", LOW, typed="10\nh\nf\n").nets == ["10.00"]


def test_a_strategy_that_nobody_plays_is_named(play):
    assert "No computer player uses Keen" in play().stderr
    assert "No computer player" not in play("--bots", "1").stderr
