"""A game that can be dealt again, from its shoe's seed and the choices made since."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from casino.session.game import GameSession, set_cents
from casino.session.records import Journal, PlayedRound
from casino.session.view import TableFrame
from casino.settings import Settings
from stages.s07_money.money import Money


class NotTheSame(Exception):
    """A journal does not lead to the table that the player left."""


class ResumableSession(GameSession):
    """Keeps a Journal of itself."""

    def __init__(self, settings: Settings, cents: int | None, gains: Sequence[int] = ()) -> None:
        """Sit down. `gains` are the cents that the player and each bot have won here already."""
        seed = secrets.randbits(128) if settings.seed is None else settings.seed
        super().__init__(replace(settings, seed=seed), cents)
        self._seed, self._first_gains = seed, tuple(gains)
        self._rounds: list[PlayedRound] = []
        if gains:
            self._brought -= Money(gains[0])
            for bot, gain in zip(self._table.bots, gains[1:], strict=True):
                set_cents(bot.bankroll, bot.bankroll.balance.cents + gain)

    @classmethod
    def replay(
        cls, settings: Settings, journal: Journal
    ) -> "tuple[ResumableSession, list[TableFrame]]":
        """Return the game as it was left, and the frames of its last action.

        Raises:
            NotTheSame: If the engine deals or pays differently from the one that wrote `journal`.
        """
        settings = replace(settings, rules=journal.rules, bots=journal.bots, seed=journal.seed)
        try:
            session = cls(settings, None, journal.gains)
            frames = session._play_again(journal.rounds)
        except Exception as error:  # The engine has its own errors for a bad bet or move.
            raise NotTheSame from error
        if not journal.rounds or session.journal() != journal:
            raise NotTheSame
        return session, frames

    def journal(self) -> Journal:
        """Return all that `replay` needs."""
        view = self.view()
        hands = [view.dealer, *(hand for seat in view.seats for hand in seat.hands)]
        cards = [hand.codes for hand in hands]
        waiting = bool(self.legal_moves())
        return Journal(
            rules=self.settings.rules,
            bots=self.settings.bots,
            seed=self._seed,
            gains=self._first_gains,
            rounds=tuple(self._rounds),
            table=f"{', '.join(cards)}; {view.cards_left}; {self.balance.cents}",
            staked=self._rounds[-1].cents - self.balance.cents if waiting else 0,
        )

    def with_chips(self, cents: int) -> "ResumableSession":
        """Return this game with these chips in hand, and the same stakes on the table.

        A round works out its legal moves only once, so one that is in play is dealt again.
        """
        if cents == self.balance.cents or not self.legal_moves():
            self.set_balance(cents)
            return self
        *earlier, last = self._rounds
        session = ResumableSession(self.settings, None, self._first_gains)
        session._play_again([*earlier, PlayedRound(cents + self.journal().staked, last.bet)])
        # Insurance is offered only to a player who can pay, so the offer may have come or gone.
        for move in last.moves:
            if move != "insure" and "decline" in session.legal_moves():
                session.play("decline")
            if move != "decline":
                session.play(move)
        return session

    def shortened(self) -> "ResumableSession":
        """Between rounds, return this game with an empty journal if its shoe is newly shuffled.

        A replay is then never longer than one shoe. The cards to come get a new seed.
        """
        if not self._rounds or len(self._shoe) < self._shoe_size:
            return self
        gains = [gain.cents for gain in self._gains()]
        settings = replace(self.settings, seed=None)
        return ResumableSession(settings, self.balance.cents, gains)

    def bet(self, dollars: int) -> list[TableFrame]:
        self._rounds.append(PlayedRound(self.balance.cents, dollars))
        return super().bet(dollars)

    def play(self, move: str) -> list[TableFrame]:
        self._rounds[-1] = replace(self._rounds[-1], moves=(*self._rounds[-1].moves, move))
        return super().play(move)

    def _play_again(self, rounds: Sequence[PlayedRound]) -> list[TableFrame]:
        """Play these rounds, and return the frames of the last action."""
        frames: list[TableFrame] = []
        for played in rounds:
            self.set_balance(played.cents)
            frames = self.bet(played.bet)
            for move in played.moves:
                frames = self.play(move)
        return frames
