"""The site's table, without a browser."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from casino.session.actions import MOVES
from casino.web import api

ROOT = Path(__file__).resolve().parents[2]
WIN = "KS 9H QD 8C"


def sit(saved=(), rules="casino", bots=0, **query):
    return api.sit({"rules": rules, "bots": bots, "mine": False}, query, named(saved))


def named(entries):
    return {str(number): text for number, text in enumerate(entries)}


def written(answer):
    [text] = answer["entries"].values()
    return text


def act(actions):
    return [json.loads(json.dumps(api.act(action))) for action in actions.split()][-1]


def entry(gain):
    return json.dumps({"version": 1, "gain": gain})


def test_the_bet_moves_by_25_and_stays_within_the_chips():
    assert sit(money="60")["actions"] == ["raise", "deal", "leave"]
    assert [act("raise")["bet"] for _ in range(3)] == ["$50", "$60", "$60"]
    assert [act("lower")["bet"] for _ in range(3)] == ["$35", "$10", "$10"]
    assert sit(money="7")["bet"] == "$7"


def test_a_split_is_played_hand_by_hand(usd):
    sit(cards="8S 6H 8D 10C 3H KD 10S 9C")
    assert act("deal split")["prompt"] == "You: 11 against 6. Your move, on hand 1 of 2."
    answer = act("double stand")
    assert [hand["net"] for hand in answer["view"]["seats"][0]["hands"]] == [
        f"+{usd(50)}",
        f"+{usd(25)}",
    ]
    assert (answer["outcome"], answer["frames"][-1]["text"]) == ("win", f"You win {usd(75)}.")


def test_the_hole_card_is_not_sent_until_it_is_turned():
    sit(cards="KS 9H QD 8C")
    assert "8 of clubs" not in json.dumps(act("deal"))
    assert "8 of clubs" in json.dumps(act("stand"))


def test_the_page_is_sent_the_name_and_keys_of_each_move():
    controls = {control["name"]: control for control in sit()["controls"]}
    for move in MOVES:
        assert (controls[move.name]["label"], controls[move.name]["keys"]) == (
            move.label,
            move.keys,
        )


def test_insurance_has_a_phase_of_its_own():
    sit(cards="KS AH QD KC")
    offer = act("deal")
    assert (offer["phase"], offer["actions"]) == ("insurance", ["insure", "decline"])
    assert act("insure")["outcome"] == "push"


@pytest.mark.parametrize("action", ["deal", "raise", "refill", "insure", "nonsense"])
def test_an_action_that_is_not_on_offer_changes_nothing(action):
    sit(cards=WIN)
    assert act("deal") | {"frames": []} == act(action)


def test_classic_rules_change_the_moves_and_the_lettering():
    assert sit(rules="classic", cards="8S 8D 6H 10C")["lettering"][0] == "Blackjack pays 1 to 1"
    assert act("deal")["actions"] == ["hit", "stand"]


def test_the_cashier_refills_a_player_who_is_broke(usd):
    assert sit([entry(-99_950)])["phase"] == "cashier"
    answer = act("refill")
    assert (answer["view"]["chips"], written(answer)) == (usd(1000.5), entry(100_000))


@pytest.mark.parametrize("query", [{"cards": WIN}, {"seed": "0"}, {"money": "50"}])
def test_practice_neither_reads_nor_writes_the_bankroll(query, usd):
    first = sit([entry(1)], **query)
    assert first["practice"] and first["view"]["chips"] in (usd(50), usd(1000))
    assert act("deal")["entries"] == {}


def test_the_saved_bankroll_is_the_chips_in_hand_after_every_action(usd):
    """So a stake that is still on the table has been paid, whenever the tab is closed."""
    choose = random.Random(1).choice
    saved = [entry(-90_000)]
    answer = sit(saved, bots=2)
    assert answer["entries"] == {}
    for _ in range(200):
        answer = act(choose([a for a in answer["actions"] if a not in ("leave", "lower", "raise")]))
        cents = 10_000 + json.loads(written(answer))["gain"]
        assert answer["view"]["chips"] == usd(cents / 100)


def test_the_entries_of_all_games_add_up(usd):
    assert sit([entry(2_500), entry(-1_250)])["view"]["chips"] == usd(1012.5)


def test_entries_that_lost_the_same_dollars_leave_no_debt(usd):
    saved = [entry(-100_000)] * 2
    assert sit(saved)["view"]["chips"] == usd(0)
    assert sit([*saved, written(act("refill"))])["view"]["chips"] == usd(1000)


def test_no_smaller_bet_is_dealt_than_the_player_saw(usd):
    sit()
    answer = api.act("deal", named([entry(-99_000)]))
    assert (answer["frames"], answer["bet"], answer["view"]["chips"]) == ([], "$10", usd(10))
    assert "tabs share one game" in answer["notice"]


@pytest.mark.parametrize("typed", ["", "0", "-5", "2.50", "ten", "21", "9" * 40])
def test_a_bet_that_cannot_be_made_is_refused(typed):
    sit(money="20")
    answer = api.act("deal", {}, typed)
    assert answer["refusal"] and not answer["frames"]
    assert (answer["bet"], answer["actions"]) == ("$20", ["deal", "leave"])


class TestResuming:
    @pytest.fixture(autouse=True)
    def seeded(self, monkeypatch):
        monkeypatch.setattr("secrets.randbits", random.Random(3).getrandbits)

    @staticmethod
    def in_mid_round():
        answer = sit()
        while answer["phase"] == "betting":
            answer = act("deal")
        return answer

    @pytest.mark.parametrize(("rules", "bots", "steps"), [("casino", 1, 30), ("classic", 3, 25)])
    def test_a_reload_after_any_action_changes_nothing(self, rules, bots, steps):
        choose = random.Random(2).choice
        answer, longest = sit(rules=rules, bots=bots), 0
        for _ in range(steps):
            action = choose([a for a in answer["actions"] if a not in ("leave", "lower", "raise")])
            playing, expected = api._game, None
            if answer["phase"] in ("playing", "insurance"):
                assert sit([written(answer)])["view"] == answer["view"]
                expected = api.act(action)
                api._game = playing
            answer = api.act(action)
            if expected:
                assert written(answer) == written(expected)
                for field in ("frames", "view", "standings", "bet"):
                    assert answer[field] == expected[field]
            longest = max(longest, len(json.loads(written(answer))["round"]["rounds"]))
        if rules == "classic":
            assert longest <= 6, "The journal should begin again at each shuffle."

    def test_a_round_that_ended_unseen_is_shown_and_not_paid_again(self):
        answer = self.in_mid_round()
        while answer["phase"] != "betting":
            answer = act("stand" if "stand" in answer["actions"] else "decline")
        again = sit([written(answer)])
        assert [frame["text"] for frame in again["frames"]] == [answer["frames"][-1]["text"]]
        assert written(again["closing"]) == written(answer["closing"])
        assert "round" not in json.loads(written(again["closing"]))

    @pytest.mark.parametrize(
        "damage",
        [
            {"seed": 1},
            {"bots": 99},
            {"gains": ["x"]},
            {"rounds": []},
            {"rounds": [5]},
            {"rounds": [{"cents": 100_000, "bet": 25, "moves": ["fly"]}]},
            {"table": None},
        ],
        ids=str,
    )
    def test_a_round_that_cannot_be_dealt_again_gives_its_stake_back(self, damage, usd):
        stored = json.loads(written(self.in_mid_round()))
        stored["round"] |= damage
        answer = sit([json.dumps(stored)])
        assert f"The {usd(25)} that you had staked is back" in answer["notice"]
        assert answer["closing"]["entries"] == {"0": entry(stored["gain"] + 2_500)}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"version": 2}', "newer version"),
        ('{"version": 1, "gain": 0, "round": {"version": 2}}', "newer version"),
        *[(text, "damaged") for text in ("", "{", "[]", '{"gain": 5}', "[" * 5_000)],
        *[(entry(gain), "damaged") for gain in ("5", 1.5, True, 10**30)],
    ],
    ids=lambda value: value[:30],
)
def test_an_unreadable_bankroll_is_reported_and_nothing_is_saved(text, reason):
    assert reason in sit([entry(100), text])["warning"]
    assert act("deal")["entries"] == {}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("cards", "AS ZZ"),
        ("cards", "AS " * 700),
        ("seed", "x"),
        ("money", "-1"),
        ("money", "9" * 12),
    ],
    ids=lambda value: value[:8],
)
def test_a_wrong_address_names_its_parameter(name, value):
    (problem,) = sit(**{name: value})["problems"]
    assert problem.startswith(f"?{name}=")


class TestOwnStages:
    @pytest.fixture
    def course(self, tmp_path):
        for folder in ("stages", "tests", ".course"):
            skip = shutil.ignore_patterns("__pycache__", "local")
            shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skip)
        shutil.copy(ROOT / "pyproject.toml", tmp_path)
        return tmp_path

    @staticmethod
    def answer(course, then=""):
        script = (
            "import json; from casino.web import api\n"
            "answer = api.sit({'rules': 'casino', 'bots': 0, 'mine': True}, {}, {})\n"
            f"for action in {then.split()}: answer = api.act(action)\n"
            "import sys; sys.modules['pytest'] = None\n"  # The suites take seconds.
            "if answer.get('unlocated'): answer = api.locate()\n"
            "print(json.dumps(answer))"
        )
        return json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=course))

    def test_every_unfinished_stage_is_listed(self, course):
        problems = self.answer(course)["problems"]
        unfinished = [
            number
            for number in (1, 2, 3, 4, 7, 8, 9, 10, 11, 12)
            if any(
                "raise NotImplementedError(" in file.read_text(encoding="utf-8")
                for file in course.glob(f"stages/s{number:02}_*/*.py")
            )
        ]
        advice = [problem.rpartition(". ")[2] for problem in problems]
        assert advice == [f"Check stage {number} in the workbench." for number in unfinished]

    def test_finished_stages_play_for_practice_and_a_failure_names_its_method(self, course):
        shutil.copytree(ROOT / "solutions", course / "stages", dirs_exist_ok=True)
        answer = self.answer(course, "deal")
        assert answer["frames"] and answer["practice"] and answer["entries"] == {}
        with (course / "stages/s12_strategy/table.py").open("a", encoding="utf-8") as file:
            file.write("def advance(self): return 1 / 0\nTable.advance = advance\n")
        (problem,) = self.answer(course, "deal")["problems"]
        assert "stopped in advance, at stages/s12_strategy/table.py:" in problem


class TestPlugins:
    PLUGIN = "stages/s11_moves/plugin.py"
    HELPER = "stages/s11_moves/my_helpers.py"
    TIMID = (
        "from stages.s12_strategy.strategies import AlwaysStand\n"
        "STRATEGIES = {f'timid {n}': lambda rules, counter: AlwaysStand() for n in range(%d)}"
    )

    @pytest.fixture
    def sit_with(self, tmp_path, monkeypatch):
        """Plays on the reference, in a course that has these files of the student's."""
        shutil.copy(ROOT / "pyproject.toml", tmp_path)
        (tmp_path / self.PLUGIN).parent.mkdir(parents=True)
        monkeypatch.chdir(tmp_path)
        self.printed = []
        monkeypatch.setattr(api, "tell_page", lambda news: self.printed.append(news["printed"]))

        def sit_with(plugin, helper=""):
            if plugin is not None:
                Path(self.PLUGIN).write_text(f"{plugin}\n# {tmp_path.name}{helper!r}", "utf-8")
            Path(self.HELPER).write_text(helper, encoding="utf-8")
            choices = {"rules": "casino", "bots": 0, "mine": False, "plugins": [self.PLUGIN]}
            return api.sit(choices, {}, {})

        yield sit_with
        sys.modules.pop("stages.s11_moves.my_helpers", None)

    @pytest.mark.parametrize("module", ["stages.s11_moves.my_helpers", ".my_helpers"])
    def test_a_helper_is_imported_and_shares_the_games_classes(self, sit_with, module):
        answer = sit_with(f"from {module} import STRATEGIES", self.TIMID % 2)
        assert [seat["name"] for seat in answer["view"]["seats"]] == ["Timid 0", "Timid 1", "You"]
        assert answer["notice"] == ""

    @pytest.mark.parametrize("wrong", ["1 / 0", "def"])
    def test_an_error_in_a_helper_names_its_line(self, sit_with, wrong):
        [problem] = sit_with("import stages.s11_moves.my_helpers", f"\n{wrong}")["problems"]
        assert problem.startswith(f"{Path(self.HELPER)}:2: ")

    def test_a_name_that_the_finished_stage_lacks_is_explained(self, sit_with):
        [problem] = sit_with("from stages.s11_moves.casino_moves import Mine")["problems"]
        assert "uses the finished version" in problem

    def test_what_is_printed_reaches_the_page_even_before_an_error(self, sit_with):
        assert sit_with("print('a', 1)\nprint('b', end='')\n1 / 0")["problems"]
        assert self.printed == ["a 1", "b"]

    def test_a_flood_of_printing_is_cut_short(self, sit_with):
        sit_with("for _ in range(5_000): print('x' * 99)")
        assert len(self.printed) == 101 and "left out" in self.printed[-1]

    def test_nothing_is_left_out_in_silence(self, sit_with):
        assert "not among your files" in sit_with(None)["problems"][0]
        assert "lists no move and no strategy" in sit_with("MOVES = []")["notice"]
        assert "No computer player uses timid 6" in sit_with(self.TIMID % 7)["notice"]
