"""How a round can end. This file is given."""

from enum import Enum


class Outcome(Enum):
    """The end of a round, from the player's side of the table."""

    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
