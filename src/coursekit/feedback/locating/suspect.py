"""One place where the fault may be."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from coursekit.feedback.code_map import Unit


@dataclass
class Suspect:
    """A function, class or constant, its likeliest line, and clues, each from 0 to about 1."""

    unit: Unit
    line: int
    ran: bool
    clues: dict[str, float] = field(default_factory=dict)


Suspects = Mapping[Unit, Suspect]
