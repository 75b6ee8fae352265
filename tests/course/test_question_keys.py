"""The keys of `course questions` on the published stages, for answers unlike the reference."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from coursekit.model import workspace
from coursekit.model.course import load_course
from coursekit.model.files import read_text, write
from coursestaff.authoring.answers import right_answers, wrong_answers
from coursestaff.questions.sheet import Draft, SubmittedCode
from coursestaff.questions.topic import Topic
from coursestaff.sandbox.native import unconfined

pytestmark = pytest.mark.published
COURSE = load_course(Path(__file__).resolve().parents[2])
DECK = COURSE.root / "solutions" / "s02_deck" / "deck.py"
BURN = (
    "\n    def burn(self, count):\n        for _ in range(count):\n            self.next_card()\n"
)


@pytest.mark.parametrize(
    "stage",
    [
        pytest.param(stage, id=stage.key, marks=[] if stage.key == "2" else pytest.mark.long)
        for stage in COURSE.assignments
    ],
)
def test_a_bug_that_shows_in_a_check_shows_in_what_it_relies_on(stage, tmp_path):
    topic = Topic.prepare(COURSE, stage, tmp_path, unconfined(), seed=1)
    assert not topic.problems
    unseen = []
    for entry in (forms[0] for forms in topic.changes if forms[0].calls):
        assert not re.search(r"\n +.*\n\S", entry.calls), "The prompt needs an empty line."
        after, relied_on = topic.after(entry), topic.relied_on(entry)
        changed = shutil.copytree(stage.reference, tmp_path / "changed", dirs_exist_ok=True)
        write(changed / entry.file, after.edited[1])
        bugs = [w for w in wrong_answers(stage) if read_text(changed / w.file).count(w.old) == 1]
        results = topic.run({stage.name: changed}, [with_bug(after, w, changed) for w in bugs])
        for bug, seen in zip(bugs, results, strict=True):
            if seen.result != topic.expected[after].result:
                trials = [with_bug(trial, bug, stage.reference) for trial in relied_on]
                before = [each.result for each in topic.run(topic.reference, trials)]
                if before == [topic.expected[trial].result for trial in relied_on]:
                    unseen.append(
                        f"{entry.words[:40]} | {bug.name} | {seen.result or seen.problem}"
                    )
    assert not unseen, "\n".join(unseen)


def with_bug(trial, bug, folder):
    return replace(trial, edited=(bug.file, read_text(folder / bug.file).replace(bug.old, bug.new)))


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    return Topic.prepare(COURSE, COURSE.stage("2"), folder, unconfined(), seed=1)


def burn_for(topic, files, folder):
    work = SubmittedCode({path: text.encode() for path, text in files.items()})
    draft = Draft(COURSE, [topic], workspace.stubs(COURSE.root), pytest.fail, work, folder, "seed")
    [found] = draft.asker(topic).candidates("small change", lambda words: "burn" in words)
    return found


@pytest.mark.parametrize("name", ["drawn_at_random", "shrinking_pile"])
def test_another_right_deck_gives_the_keys_value_once_it_is_changed(decks, name, tmp_path):
    text = right_answers(decks.stage)[name]["deck.py"]
    question = burn_for(decks, {"s02_deck/deck.py": text}, tmp_path)
    write(tmp_path / "changed" / "deck.py", text + BURN)
    trial = replace(next(iter(decks.expected)), setup="", calls=question.check)
    [seen] = decks.run({"s02_deck": tmp_path / "changed"}, [trial])
    assert question.answer == seen.result != ""


def test_a_deck_in_another_order_gets_no_value(decks, tmp_path):
    text = read_text(DECK).replace("suit in Suit for rank in Rank", "rank in Rank for suit in Suit")
    question = burn_for(decks, {"s02_deck/deck.py": text}, tmp_path)
    assert (question.answer, question.check) == ("", "")
    assert "Judge it by reading" in question.remark


def test_a_right_deck_on_the_students_own_wrong_card_gets_no_value(decks, tmp_path):
    card = read_text(COURSE.stage("1").reference / "card.py").replace("value}-{", "value} of {")
    files = {"s02_deck/deck.py": read_text(DECK), "s01_card/card.py": card}
    assert burn_for(decks, files, tmp_path).answer == ""
