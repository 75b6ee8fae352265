class Pixel:
    def __init__(self, red, green, blue):
        self._rgb = (red, green, blue)
        if min(self._rgb) < 0 or max(self._rgb) > 255:
            raise ValueError("from 0 to 255")

    @property
    def brightness(self):
        return sum(self._rgb) // 3

    def blend(self, other):
        middle = [(self._rgb[i] + other._rgb[i]) // 2 for i in range(3)]
        return Pixel(middle[0], middle[1], middle[2])

    def __repr__(self):
        return f"Pixel{self._rgb}"

    def __eq__(self, other):
        return isinstance(other, Pixel) and self._rgb == other._rgb

    def __hash__(self):
        return hash(self._rgb)
