class SetEntry:
    def __init__(self, book, name, number):
        self._book = book
        self._name = name
        self._number = number
        self._replaced = {}

    def do(self):
        self._replaced = {name: old for name, old in self._book.items() if name == self._name}
        self._book[self._name] = self._number

    def undo(self):
        del self._book[self._name]
        self._book.update(self._replaced)
