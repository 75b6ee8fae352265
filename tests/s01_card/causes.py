"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_card.card import Card
from stages.s01_card.ranks import Rank, Suit


def club(rank):
    return Card(rank, Suit.CLUBS)


@cause("a_picture_card_*", at="Card", line=r"\b11\b")
def an_ace_is_eleven():
    """Your card makes an ace worth 11. A card alone always says 1. In stage 3, the hand decides
    when an ace counts as 11.
    """
    return club(Rank.ACE).value == 11


@cause("a_number_card_*")
def the_value_is_text():
    """The value is text, not a number. A rank's own `value` is a string, even for a number card,
    so it must be converted.
    """
    return club(Rank.SEVEN).value == "7"


@cause("a_number_card_*")
def number_cards_are_ten():
    """Every number card is worth 10, as if it were a picture card. If your condition uses `or`,
    note that `x == a or b` is always true, because `b` alone counts as true.
    """
    return all(club(rank).value == 10 for rank in list(Rank)[1:])


@cause("a_picture_card_*")
def pictures_count_on():
    """Your picture cards count on past ten, as in other card games. In blackjack, a jack, a
    queen and a king are all worth the same.
    """
    return club(Rank.QUEEN).value == 12


@cause("a_card_shows_*", at="Card.show", line=r"self\._?(value|points)")
def the_points_are_shown():
    """The text has the card's points where the name of its rank should be."""
    return club(Rank.KING).show() == "10-clubs"


@cause("a_card_shows_*", at="Card.show", line=r"\.name")
def the_enum_name_is_shown():
    """The text uses an enum member's `name`, which is in capitals. The word for a player to read
    is its `value`.
    """
    return club(Rank.KING).show() in ("KING-clubs", "king-CLUBS", "KING-CLUBS")


@cause("cards_are_equal_*", at="Card.__eq__")
def equality_ignores_the_suit():
    """Two cards of one rank are equal even when their suits differ. Both must match."""
    two = club(Rank.TWO)
    return two == Card(Rank.TWO, Suit.HEARTS) and two != club(Rank.THREE)


@cause("cards_are_equal_*", at="Card.__eq__", line=r"self\._?(value|points)")
def equality_compares_points():
    """Cards with the same points are equal, so a king equals a queen. Compare the ranks, not the
    points.
    """
    king = club(Rank.KING)
    return king == club(Rank.QUEEN) and king != club(Rank.TWO)


@cause("cards_are_equal_*", at="Card.__eq__", line=r"\bor\b")
def either_part_makes_cards_equal():
    """Two cards are equal when just one part matches, the rank or the suit. Both must match."""
    two = club(Rank.TWO)
    others = [club(Rank.SIX), Card(Rank.TWO, Suit.HEARTS), Card(Rank.SIX, Suit.HEARTS)]
    return [two == other for other in others] == [True, True, False]


@cause("equal_cards_count_*", at="Card.__hash__", line=r"\breturn\b")
def equal_cards_hash_apart():
    """Two equal cards have different hashes, so a set never compares them. The hash must depend
    only on what `==` compares.
    """
    one, twin = club(Rank.TWO), club(Rank.TWO)
    return one == twin and hash(one) != hash(twin)
