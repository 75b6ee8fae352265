"""A dealer who follows the rules of the house. This file is given."""

from stages.s02_deck.source import CardSource
from stages.s04_players.dealer import Dealer
from stages.s07_money.rules import Rules


class HouseDealer(Dealer):
    """Stage 4's Dealer, who also hits a soft 17 where the rules say so.

    >>> dealer = HouseDealer(StackedCards(cards("AS 6H")), Rules(dealer_hits_soft_17=True))
    >>> print(dealer.deal_to(dealer), dealer.deal_to(dealer), dealer.can_hit())
    ace-spades 6-hearts True
    """

    def __init__(self, source: CardSource, rules: Rules) -> None:
        """Deal from `source`, under these rules."""
        super().__init__(source)
        self._hits_soft_17 = rules.dealer_hits_soft_17

    def can_hit(self) -> bool:
        """Whether the dealer must take another card."""
        if self._hits_soft_17 and self.hand.is_soft and self.hand.total == 17:
            return True
        return super().can_hit()
