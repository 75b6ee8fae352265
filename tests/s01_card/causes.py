"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit


def club(rank):
    return Card(rank, Suit.CLUBS)


@cause("a_rank_and_suit_cannot_*", at="Card")
def a_property_has_a_setter():
    """Your `rank` or `suit` has a setter, so other code can assign to it. A property with no
    setter is read-only.
    """
    for name, value in (("rank", Rank.TWO), ("suit", Suit.CLUBS)):
        if setter := getattr(getattr(Card, name, None), "fset", None):
            setter(object.__new__(Card), value)  # One that refuses raises, and says nothing.
            return True
    return False


@cause("a_picture_card_*", at="Card", line=r"\b11\b")
def an_ace_is_eleven():
    """Your `value` gives 11 for an ace. A card alone should always say 1. In stage 3, the hand
    decides when an ace counts as 11.
    """
    return club(Rank.ACE).value == 11


@cause("a_number_card_*")
def the_value_is_text():
    """Your `value` gives text, not a number. A rank's own `value` is text, even for a number
    card, so you need to convert it.
    """
    return club(Rank.SEVEN).value == "7"


@cause("a_number_card_*")
def number_cards_are_ten():
    """Your `value` gives 10 for every number card. If your condition uses `or`, note that `x ==
    a or b` is always true, because `b` alone counts as true.
    """
    return all(club(rank).value == 10 for rank in list(Rank)[1:])


@cause("a_picture_card_*")
def pictures_count_on():
    """Your `value` gives 12 for a queen. In blackjack, a jack, a queen and a king should all be
    worth the same.
    """
    return club(Rank.QUEEN).value == 12


@cause("a_card_shows_*", at="Card.show", line=r"self\._?(value|points)")
def the_points_are_shown():
    """Your `show` writes a king as 10. It should write the name of the rank, not the points."""
    return club(Rank.KING).show() == "10-clubs"


@cause("a_card_shows_*", at="Card.show", line=r"\.name")
def the_enum_name_is_shown():
    """Your `show` writes a word in capitals, as an enum member's `name` is written. The word
    for a player to read is its `value`.
    """
    return club(Rank.KING).show() in ("KING-clubs", "king-CLUBS", "KING-CLUBS")


@cause("cards_are_equal_*", at="Card.__eq__")
def equality_ignores_the_suit():
    """Your `__eq__` says that the 2 of clubs equals the 2 of hearts. It should compare the
    suits too.
    """
    two = club(Rank.TWO)
    return two == Card(Rank.TWO, Suit.HEARTS) and two != club(Rank.THREE)


@cause("cards_are_equal_*", at="Card.__eq__", line=r"self\._?(value|points)")
def equality_compares_points():
    """Your `__eq__` says that a king equals a queen. They have the same points, but it should
    compare their ranks.
    """
    king = club(Rank.KING)
    return king == club(Rank.QUEEN) and king != club(Rank.TWO)


@cause("cards_are_equal_*", at="Card.__eq__", line=r"\bor\b")
def either_part_makes_cards_equal():
    """Your `__eq__` says yes when just one part matches, the rank or the suit. It should need
    both.
    """
    two = club(Rank.TWO)
    others = [club(Rank.SIX), Card(Rank.TWO, Suit.HEARTS), Card(Rank.SIX, Suit.HEARTS)]
    return [two == other for other in others] == [True, True, False]


@cause("equal_cards_count_*", at="Card.__hash__", line=r"\breturn\b")
def equal_cards_hash_apart():
    """Your `__hash__` gives different numbers for two equal cards, so a set keeps both. It
    should use only what `==` compares.
    """
    one, twin = club(Rank.TWO), club(Rank.TWO)
    return one == twin and hash(one) != hash(twin)
