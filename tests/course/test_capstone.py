"""The capstone's two designs share no code, so each is a check on the other."""

import random
from importlib import import_module

import pytest

from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit


@pytest.mark.published
def test_both_designs_play_the_same_games():
    first = import_module("stages.lab_capstone.eights").play_eights
    second = import_module("stages.lab_capstone.alternatives.positions.eights").play_eights
    rng, endings = random.Random(8), set()
    pack = [Card(rank, suit) for suit in Suit for rank in Rank]
    for _ in range(100):
        names = list("ABCDEF"[: rng.randint(2, 6)])
        size = rng.randint(1, 5)
        deck = rng.choices(pack, k=len(names) * size + rng.randint(3, 30))
        ranks = rng.sample([rank for rank in Rank if rank is not Rank.EIGHT], 4)
        options = {
            "actions": {rank: rng.choice(["skip", "reverse", "draw two"]) for rank in ranks},
            "styles": {n: rng.choice(["eager", "careful", "greedy", "spiteful"]) for n in names},
            "piles": rng.randint(1, 3),
        }
        record = first(names, deck, size, **options)
        assert second(names, deck, size, **options) == record
        endings.add("The game is blocked" in record)
    assert endings == {True, False}
