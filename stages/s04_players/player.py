"""The participant who bets."""

from stages.s03_hand.hand import BEST_TOTAL
from stages.s04_players.participant import Participant


class BetError:
    """A bet was refused. This is a kind of ValueError, and its message says what was wrong.

    >>> isinstance(BetError("You have only $10."), ValueError)
    True
    """

    # TODO Task 3: placing a bet


class Player(Participant):
    """A participant with money, in whole dollars.

    >>> player = Player("You", 100)
    >>> player.place_bet(30)
    >>> player.money, player.bet
    (70, 30)
    >>> player.win()
    >>> player.money, player.bet
    (130, 0)
    """

    def __init__(self, name: str, money: int) -> None:
        """Start with this much money and no bet.

        Raises:
            ValueError: If `money` is negative.
        """
        # TODO Task 2: a player with money
        raise NotImplementedError("Player.__init__")

    @property
    def money(self) -> int:
        """The dollars in the player's pocket, not counting the bet. Read-only."""
        # TODO Task 2: a player with money
        raise NotImplementedError("Player.money")

    @property
    def bet(self) -> int:
        """The dollars on the table; 0 between rounds. Read-only."""
        # TODO Task 2: a player with money
        raise NotImplementedError("Player.bet")

    def can_hit(self) -> bool:
        """Whether the total is below 21. At 21 a player stays without being asked."""
        # TODO Task 2: a player with money
        raise NotImplementedError("Player.can_hit")

    def place_bet(self, amount: int) -> None:
        """Move `amount` from the pocket to the table. A refused bet changes nothing.

        Raises:
            BetError: Unless `amount` is an `int` from 0 to all of the player's money
                (`True` and `False` do not count), or if a bet is already on the table.
        """
        # TODO Task 3: placing a bet
        raise NotImplementedError("Player.place_bet")

    def win(self) -> None:
        """Add twice the bet to the money, and set the bet to 0."""
        # TODO Task 4: winning, losing and pushing
        raise NotImplementedError("Player.win")

    def push(self) -> None:
        """After a tie, add the bet to the money, and set the bet to 0."""
        # TODO Task 4: winning, losing and pushing
        raise NotImplementedError("Player.push")

    def lose(self) -> None:
        """Set the bet to 0. It was taken from the money when it was placed."""
        # TODO Task 4: winning, losing and pushing
        raise NotImplementedError("Player.lose")
