class Member:
    def __init__(self, name):
        self.name, self._books = name, []

    heard = property(lambda self: len(self._books))

    def watch(self, desk):
        desk.subscribe(self._books.append)
