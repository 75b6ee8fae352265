"""The participant who bets."""

from ..s03_hand.hand import BEST_TOTAL
from .participant import Participant


class BetError(ValueError):
    """A bet was refused. This is a kind of ValueError, and its message says what was wrong.

    >>> isinstance(BetError("You have only $10."), ValueError)
    True
    """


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
        if money < 0:
            raise ValueError(f"A player cannot start with ${money}.")
        super().__init__(name)
        self._money = money
        self._bet = 0

    @property
    def money(self) -> int:
        """The dollars in the player's pocket, not counting the bet. Read-only."""
        return self._money

    @property
    def bet(self) -> int:
        """The dollars on the table; 0 between rounds. Read-only."""
        return self._bet

    def can_hit(self) -> bool:
        """Whether the total is below 21. At 21 a player stays without being asked."""
        return self.hand.total < BEST_TOTAL

    def place_bet(self, amount: int) -> None:
        """Move `amount` from the pocket to the table. A refused bet changes nothing.

        Raises:
            BetError: Unless `amount` is an `int` from 0 to all of the player's money
                (`True` and `False` do not count), or if a bet is already on the table.
        """
        if self._bet > 0:
            raise BetError(f"You already have ${self._bet} on the table.")
        if not isinstance(amount, int) or isinstance(amount, bool):
            raise BetError("A bet is a whole number of dollars.")
        if not 0 <= amount <= self._money:
            raise BetError(f"You have ${self._money}, so bet from $0 to ${self._money}.")
        self._money -= amount
        self._bet = amount

    def win(self) -> None:
        """Add twice the bet to the money, and set the bet to 0."""
        self._settle(2 * self._bet)

    def push(self) -> None:
        """After a tie, add the bet to the money, and set the bet to 0."""
        self._settle(self._bet)

    def lose(self) -> None:
        """Set the bet to 0. It was taken from the money when it was placed."""
        self._settle(0)

    def _settle(self, returned: int) -> None:
        self._money += returned
        self._bet = 0
