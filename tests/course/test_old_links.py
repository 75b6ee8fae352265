"""A link to a section of stage 10's first page leads to that section, on whichever page it is."""

import re
from pathlib import Path

import pytest
from markdown import markdown

pytestmark = pytest.mark.published

PAGES = Path(__file__).parents[2] / "docs" / "stages"
PUBLISHED = """
    the-problem first-sitting-the-steps-of-a-round design-it-first the-design the-tasks
    the-seat-looks-after-its-money task-1-who-won-and-what-it-pays task-2-the-felt-and-the-bets
    task-3-dealing task-4-the-dealer-plays-and-pays checkpoint second-sitting-the-state-pattern
    the-idea draw-the-machine-first one-class-for-each-state design-the-states-first
    the-design-of-the-round the-rounds-states the-moves-are-given-to-the-round
    refactoring-under-test the-tasks-of-the-second-sitting task-5-a-round-that-waits
    task-6-illegal-moves task-7-offers task-8-moves-that-change-the-hands check-it-and-see-it-run
    a-test-of-your-own common-mistakes questions-to-think-about stretch-goal
"""


def rendered(name):
    text = (PAGES / name).read_text(encoding="utf-8")
    return markdown(text, extensions=["attr_list", "fenced_code", "toc"])


def anchors(html):
    return set(re.findall(r' id="([^"]+)"', html))


def test_every_published_anchor_is_on_the_first_page_and_its_link_arrives():
    first = rendered("s10_round.md")
    assert not set(PUBLISHED.split()) - anchors(first)
    onward = set(re.findall(r'href="s10_round_states\.md#([^"]+)"', first))
    assert onward
    assert not onward - anchors(rendered("s10_round_states.md"))
