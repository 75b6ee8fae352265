"""The one error that commands show without a traceback."""


class CourseError(Exception):
    """Wrong use or unreadable input. The message names the cause and the next step."""
