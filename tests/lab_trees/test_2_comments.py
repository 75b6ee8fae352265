import pytest

from stages.lab_trees.comments import Comment


@pytest.mark.task(2)
@pytest.mark.parametrize("text", ["Lunch?", "Hello"])
def test_a_new_comment_is_alone(text):
    count = Comment(text).count()
    assert count == 1, f"Comment({text!r}).count() was {count}. It should be 1."
    found = list(Comment(text))
    assert found == [text], f"list(Comment({text!r})) was {found}. It should be {[text]}."


@pytest.mark.task(2)
def test_a_reply_is_a_comment_of_its_own():
    reply = Comment("Lunch?").reply("Yes")
    assert isinstance(reply, Comment), f"reply returned {reply!r}. It should return a Comment."
    found = list(reply)
    assert found == ["Yes"], f"For reply('Yes'), list(reply) was {found}. It should be ['Yes']."


@pytest.mark.task(2)
@pytest.mark.parametrize("levels", [1, 2, 5])
def test_count_includes_replies_to_replies(levels):
    first = last = Comment("Lunch?")
    for _ in range(levels):
        last = last.reply("Why?")
    count = first.count()
    assert count == levels + 1, (
        f"With a chain of replies {levels} deep, count() was {count}. It should be {levels + 1}."
    )


@pytest.mark.task(2)
def test_a_reply_is_followed_by_its_own_replies():
    first = Comment("Lunch?")
    yes = first.reply("Yes")
    first.reply("No")
    yes.reply("Where?")
    expected = ["Lunch?", "Yes", "Where?", "No"]
    for when in ("the first time", "the second time"):
        found = list(first)
        assert found == expected, (
            f"'Lunch?' has the replies 'Yes' and 'No', and 'Yes' has the reply 'Where?'. "
            f"list(first) was {found} {when}. It should be {expected}."
        )
