"""A discussion, in which any comment can have replies."""

from collections.abc import Iterator


class Comment:
    """Some text, and the replies to it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._replies: list[Comment] = []

    def reply(self, text: str) -> "Comment":
        """Add a reply to this comment, and return the reply."""
        comment = Comment(text)
        self._replies.append(comment)
        return comment

    def count(self) -> int:
        """Count this comment and all the comments below it."""
        return 1 + sum(reply.count() for reply in self._replies)

    def __iter__(self) -> Iterator[str]:
        """Give this comment's text, and then all the texts of each reply in turn."""
        yield self._text
        for reply in self._replies:
            yield from reply
