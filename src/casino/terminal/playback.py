"""Shows frames one after another, at the speed that the player chose."""

from collections import deque
from collections.abc import Callable, Iterable

from casino.session.view import Kind, TableFrame

SPEEDS = {"normal": 1.0, "fast": 0.4, "none": 0.0, "slow": 1.8}
"""How much each speed stretches time, in the order that the key steps through them."""

_TIMING: dict[Kind, tuple[float, float]] = {
    # Seconds of movement, and seconds of rest after it.
    "shuffle": (1.2, 0.1),
    "card": (0.22, 0.06),
    "hole": (0.22, 0.06),
    "reveal": (0.35, 0.4),
    "move": (0, 0.2),
    "settled": (0, 0.15),
    "end": (0, 0.3),
}
_DEALER_REST = 0.45


class Playback:
    """A queue of frames and a clock."""

    def __init__(self, clock: Callable[[], float], speed: str) -> None:
        self.speed = speed
        self._clock = clock
        self._frames: deque[TableFrame] = deque()
        self._started = 0.0

    @property
    def frame(self) -> TableFrame | None:
        """The frame that is showing, or None when all have been shown."""
        return self._frames[0] if self._frames else None

    @property
    def progress(self) -> float:
        """How much of that frame's movement is done, from 0 to 1."""
        moving = self._timing(self._frames[0])[0] if self._frames else 0
        return min(1, (self._clock() - self._started) / moving) if moving else 1

    def start(self, frames: Iterable[TableFrame]) -> None:
        self._frames, self._started = deque(frames), self._clock()

    def next_speed(self) -> None:
        names = list(SPEEDS)
        self.speed = names[(names.index(self.speed) + 1) % len(names)]

    def take_finished(self) -> list[TableFrame]:
        """Hand over the frames whose time is up. A busy machine slows the deal, but skips none."""
        finished = []
        while self._frames and self._clock() - self._started >= sum(self._timing(self._frames[0])):
            finished.append(self._frames.popleft())
            self._started = self._clock()
        return finished

    def _timing(self, frame: TableFrame) -> tuple[float, float]:
        moving, rest = _TIMING[frame.kind]
        if frame.kind == "card" and frame.seat is None and len(frame.view.dealer.cards) > 2:
            rest = _DEALER_REST
        return moving * SPEEDS[self.speed], rest * SPEEDS[self.speed]
