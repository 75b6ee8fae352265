"""One dot of colour on a screen."""

BRIGHTEST = 255


class Pixel:
    """Amounts of red, green and blue light, each from 0 to 255. It never changes."""

    def __init__(self, red: int, green: int, blue: int) -> None:
        for amount in (red, green, blue):
            if not 0 <= amount <= BRIGHTEST:
                raise ValueError(f"An amount is from 0 to {BRIGHTEST}, not {amount}.")
        self._red = red
        self._green = green
        self._blue = blue

    @property
    def brightness(self) -> int:
        """The average of the three amounts, rounded down."""
        return (self._red + self._green + self._blue) // 3

    def blend(self, other: "Pixel") -> "Pixel":
        """Return a new pixel, halfway between this one and the other."""
        red = (self._red + other._red) // 2
        green = (self._green + other._green) // 2
        blue = (self._blue + other._blue) // 2
        return Pixel(red, green, blue)

    def __repr__(self) -> str:
        return f"Pixel({self._red}, {self._green}, {self._blue})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pixel):
            return NotImplemented
        return self._amounts() == other._amounts()

    def __hash__(self) -> int:
        return hash(self._amounts())

    def _amounts(self) -> tuple[int, int, int]:
        return (self._red, self._green, self._blue)
