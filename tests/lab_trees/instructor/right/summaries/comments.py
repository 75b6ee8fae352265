class Comment:
    def __init__(self, text):
        self._text = text
        self._replies = ()

    def reply(self, text):
        self._replies += (Comment(text),)
        return self._replies[-1]

    def count(self):
        return len(list(self))

    def __iter__(self):
        texts = [self._text]
        for reply in self._replies:
            texts.extend(reply)
        return iter(texts)
