"""The way in to Crazy Eights. Put your classes in modules of your own, beside this one."""

from collections.abc import Sequence

from stages.s01_card.card import Card


def play_eights(names: Sequence[str], deck: Sequence[Card], hand_size: int = 5) -> list[str]:
    """Play one whole game, and return its record: one line for each thing that happened.

    The rules, and the words of each line, are on the lab's page.

    Args:
        names: The players, in seating order.
        deck: The cards, with the top one first. Do not shuffle or change it.
        hand_size: How many cards each player is dealt.

    Raises:
        ValueError: If no game can be played with these arguments.
    """
    # TODO Task 1: deal and play
    raise NotImplementedError("play_eights")
