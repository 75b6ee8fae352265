"""Hand, tested from one table, through a fixture with parameters."""

import pytest

from stages.s01_card.notation import cards
from stages.s03_hand.hand import Hand

FACTS = {
    "AC JD": (21, True, False, True),
    "5C 6D JH": (21, False, False, False),
    "AC AD 9H 5S": (16, False, False, False),
    "QC JD 2H": (22, False, True, False),
}


@pytest.fixture(params=FACTS, scope="module")
def case(request):
    return Hand(cards(request.param)), FACTS[request.param]


def test_the_facts(case):
    hand, facts = case
    assert (hand.total, hand.is_soft, hand.is_bust, hand.is_blackjack) == facts
