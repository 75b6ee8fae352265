"""A colour on a screen."""

from dataclasses import dataclass

BRIGHTEST = 255


@dataclass(frozen=True)
class Colour:
    """A level each of red, green and blue light."""

    red: int
    green: int
    blue: int

    def __post_init__(self) -> None:
        for level in (self.red, self.green, self.blue):
            if not self.is_level(level):
                raise ValueError(f"A level is an int from 0 to {BRIGHTEST}, not {level!r}.")

    @staticmethod
    def is_level(value: object) -> bool:
        """Whether a value can be the level of one light."""
        return type(value) is int and 0 <= value <= BRIGHTEST

    @classmethod
    def grey(cls, level: int) -> "Colour":
        """Make the colour that has this level of all three lights."""
        return cls(level, level, level)

    def mix(self, other: "Colour") -> "Colour":
        """Return the colour halfway to another, rounded down."""
        return Colour(
            (self.red + other.red) // 2,
            (self.green + other.green) // 2,
            (self.blue + other.blue) // 2,
        )
