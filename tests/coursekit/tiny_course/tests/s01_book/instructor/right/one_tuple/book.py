from stages.s01_book.genres import Genre


class Book:
    def __init__(self, title, genre):
        if type(genre) is not Genre:
            raise TypeError(genre)
        self._facts = (title, genre)

    title = property(lambda self: self._facts[0])
    genre = property(lambda self: self._facts[1])
    days = property(lambda self: {Genre.ATLAS: 7}.get(self.genre, 21))

    def show(self):
        return f"{self.title} ({self.genre.value})"

    def __eq__(self, other):
        return isinstance(other, Book) and self._facts == other._facts

    def __hash__(self):
        return hash(self._facts)
