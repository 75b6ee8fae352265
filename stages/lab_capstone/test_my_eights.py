"""Your tests of the game, and of your own classes. Each name begins with `test_`."""

from stages.lab_capstone.eights import play_eights
from stages.s01_card.notation import cards


def test_the_first_player_with_no_cards_wins() -> None:
    """Check the record of this very short game."""
    print(play_eights(["Ann", "Bob"], cards("5H KC 9H"), hand_size=1))
    # TODO Task 5: assert what the record should be, and then add more tests
    raise NotImplementedError("test_the_first_player_with_no_cards_wins")
