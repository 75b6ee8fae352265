"""Common mistakes in this lab. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.lab_trees.comments import Comment
from stages.lab_trees.estimates import estimate
from stages.lab_trees.filters import Has


@cause("count_includes_*", at="Comment.count")
def count_stops_at_the_first_level():
    """Your `count` misses a reply to a reply. It should include the comments at every level."""
    first = Comment("a")
    reply = first.reply("b")
    before = first.count()
    reply.reply("c")
    return [before, first.count()] == [2, 2]


@cause("a_reply_is_followed_*", at="Comment.__iter__", line=r"yield")
def replies_are_yielded_whole():
    """Your `__iter__` gives a reply as a `Comment`. It should give the texts inside that reply."""
    first = Comment("a")
    first.reply("b")
    return [isinstance(each, Comment) for each in first] == [False, True]


@cause("has_matches_*", at="Has.matches", line=r"\bin\b")
def part_of_a_word_matches():
    """Your `Has` finds "red" inside "tired". It should match only a whole word."""
    return [Has("red").matches(text) for text in ("tired", "blue")] == [True, False]


@cause("parts_in_order_need_*")
def workers_are_added():
    """Your estimate adds up the workers of parts that are done in order. The same people can go
    on to the next part, so it should take the largest number.
    """
    parts = [("step", "a", 1, 2, 1), ("step", "b", 1, 3, 1)]
    return estimate(("in order", "c", parts))["workers"] == 5
