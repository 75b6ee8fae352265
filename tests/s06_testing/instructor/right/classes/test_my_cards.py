"""Card, tested with unittest's classes."""

import unittest

from stages.s01_card.notation import cards


class CardTests(unittest.TestCase):
    def setUp(self):
        self.spades = cards("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS")

    def test_a_suit_is_worth_85(self):
        self.assertEqual(sum(card.value for card in self.spades), 85)

    def test_no_spade_is_a_heart(self):
        self.assertNotIn(cards("QH")[0], self.spades)

    def test_a_card_is_a_key(self):
        self.assertEqual({self.spades[0]: "found"}[cards("AS")[0]], "found")
