"""Your Money, Bankroll and Rules at work: `course demo 7`."""

from fractions import Fraction

from stages.s07_money.bankroll import Bankroll, InsufficientFunds
from stages.s07_money.money import Money
from stages.s07_money.rules import Rules


def main() -> None:
    """Pay one blackjack at three tables, then surrender until the money runs out."""
    bet = Money.dollars(5)
    tables = {
        "classic": Rules.classic(),
        "6:5": Rules(blackjack_pays=Fraction(6, 5)),
        "casino": Rules.casino(),
    }
    for name, rules in tables.items():
        print(f"A blackjack on {bet} wins {bet * rules.blackjack_pays} at the {name} table.")

    bankroll = Bankroll(Money.dollars(11))
    print(f"\nYou sit down with {bankroll.balance}.")
    for _ in range(4):
        try:
            bankroll.withdraw(bet)
        except InsufficientFunds as error:
            print(f"Refused: {error}")
        else:
            bankroll.deposit(bet * Fraction(1, 2))
            print(f"You bet {bet} and surrender, which leaves {bankroll.balance}.")


if __name__ == "__main__":
    main()
