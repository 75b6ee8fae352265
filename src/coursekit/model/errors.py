"""The errors that commands show without a traceback."""


class CourseError(Exception):
    """Wrong use or unreadable input. The message names the cause and the next step."""


class BrokenCourse(CourseError):
    """The course's own files are missing or wrong, so no score would be true."""


class MachineTrouble(CourseError):
    """The computer could not run the tests. It says nothing about the student's work."""
