"""A value written by hand, around one tuple."""


class Colour:
    def __init__(self, red, green, blue):
        self._levels = (red, green, blue)
        if not all(map(Colour.is_level, self._levels)):
            raise ValueError("bad level")

    red = property(lambda self: self._levels[0])
    green = property(lambda self: self._levels[1])
    blue = property(lambda self: self._levels[2])

    @staticmethod
    def is_level(value):
        return isinstance(value, int) and not isinstance(value, bool) and value in range(256)

    @classmethod
    def grey(cls, level):
        return cls(*[level] * 3)

    def mix(self, other):
        return type(self)(*[sum(two) // 2 for two in zip(self._levels, other._levels, strict=True)])

    def __eq__(self, other):
        return isinstance(other, Colour) and self._levels == other._levels

    def __hash__(self):
        return hash(self._levels)
