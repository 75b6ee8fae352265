"""Changes to a dictionary that happen completely, or not at all."""


class Rollback:
    """Puts a dictionary back as it was, if the `with` block raises an error."""

    def __init__(self, counts: dict[str, int]) -> None:
        self._counts = counts
        self._before: dict[str, int] = {}

    def __enter__(self) -> dict[str, int]:
        self._before = dict(self._counts)
        return self._counts

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if error is not None:
            self._counts.clear()
            self._counts.update(self._before)
