class History:
    """One list, and a position in it."""

    def __init__(self):
        self._commands = []
        self._position = 0

    def run(self, command):
        command.do()
        self._commands[self._position :] = [command]
        self._position += 1

    def undo(self):
        if self._position == 0:
            raise ValueError("Nothing to undo")
        self._position -= 1
        self._commands[self._position].undo()

    def redo(self):
        if self._position == len(self._commands):
            raise ValueError("Nothing to redo")
        self._commands[self._position].do()
        self._position += 1
