"""Deck, tested in a class, with a generator that is watched."""

from random import Random

import pytest

from stages.s02_deck.deck import Deck


class TestDeck:
    def setup_method(self):
        self.rng = Random(3)
        self.deck = Deck(rng=self.rng)

    def test_counts_down(self):
        for left in reversed(range(52)):
            self.deck.next_card()
            assert len(self.deck) == left

    @pytest.mark.parametrize("dealt", [0, 1, 30])
    def test_refills(self, dealt):
        for _ in range(dealt):
            self.deck.next_card()
        self.deck.shuffle()
        assert len(self.deck) == 52

    def test_draws_on_its_generator(self):
        before = self.rng.getstate()
        self.deck.shuffle()
        assert self.rng.getstate() != before
