"""The exceptions with which the guard stops a test."""


class Accident(BaseException):
    """Stops a test. Not an Exception, so that the student's `except Exception` lets it by."""


class EndlessLoop(Accident):
    """A loop outlasted the test's time."""


class GrowingLoop(EndlessLoop):
    """A loop took half of the run's memory."""


class AskedForInput(Accident):
    """Code under test called `input()`."""
