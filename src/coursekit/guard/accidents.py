"""The exceptions with which the guard stops a test."""


class Accident(BaseException):
    """Stops a test. Not an Exception, so that the student's `except Exception` lets it by."""


class EndlessLoop(Accident):
    """A test outlasted its time.

    Attributes:
        loop: The module and line of the loop that took most of that time, if one did.
    """

    def __init__(self, loop: tuple[str, int] | None = None) -> None:
        super().__init__()
        self.loop = loop


class GrowingLoop(EndlessLoop):
    """A test took half of the run's memory."""


class AskedForInput(Accident):
    """Code under test tried to read the keyboard."""
