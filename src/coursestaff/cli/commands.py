"""The commands that `course` gains where this package is installed, by their heading."""

from coursestaff.cli import authoring, exams, grading, marking, questions, releasing, slides, term

PANELS = {
    "Instructor": [*authoring.COMMANDS, *releasing.COMMANDS, *slides.COMMANDS, *exams.COMMANDS],
    "Grading": [*grading.COMMANDS, *term.COMMANDS, *marking.COMMANDS, *questions.COMMANDS],
}
