"""`blackjack stats`: results so far, and a chart of the bankroll."""

from collections.abc import Sequence

from casino.errors import CasinoError
from casino.session.view import signed
from casino.storage.saved_game import CannotSave, SavedGame
from stages.s07_money.money import Money

_WIDTH, _HEIGHT = 60, 8
_TOTALS = """
SELECT count(*), sum(net > 0), sum(net = 0), sum(net < 0), sum(bet), sum(net), max(net), min(net)
FROM entries WHERE kind = 'round'"""


def stats(saved: SavedGame) -> list[str]:
    """Return the lines to print."""
    nothing = ["No rounds are saved yet. Run `blackjack` to play some."]
    if not saved.path.is_file():
        return nothing
    try:
        with saved.reading() as db:
            if db is None:
                return nothing
            rounds, won, even, lost, bet, net, best, worst = db.execute(_TOTALS).fetchone()
            balances = [row[0] for row in db.execute("SELECT balance FROM entries ORDER BY id")]
    except CannotSave as error:
        raise CasinoError(f"Cannot read the saved game ({error}). Check --data-dir.") from error
    if not rounds:
        return nothing
    return [
        f"Bankroll       {Money(balances[-1])}",
        f"Rounds         {rounds:,}: {won:,} won, {even:,} even, {lost:,} lost",
        f"Opening bets   {Money(bet)}",
        f"Net            {signed(Money(net))} ({net / bet:+.1%} of the bets)",
        f"Best, worst    {signed(Money(best))}, {signed(Money(worst))}",
        f"Fresh stacks   {len(balances) - rounds - 1:,}",
        "",
        *chart(balances),
    ]


def chart(cents: Sequence[int]) -> list[str]:
    """Draw amounts as columns, first to last, between the lowest and the highest."""
    count = min(len(cents), _WIDTH)
    points = [cents[round(i * (len(cents) - 1) / max(1, count - 1))] for i in range(count)]
    low, high = min(points), max(points)
    heights = [1 + round((point - low) * (_HEIGHT - 1) / max(1, high - low)) for point in points]
    labels = {_HEIGHT: str(Money(high)), 1: str(Money(low))}
    margin = max(map(len, labels.values()))
    rows = [
        f"{labels.get(level, ''):>{margin}} |"
        + "".join("█" if h >= level else " " for h in heights)
        for level in range(_HEIGHT, 0, -1)
    ]
    return [*map(str.rstrip, rows), f"{'':>{margin}} +{'-' * count}"]
