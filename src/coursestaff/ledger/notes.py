"""The notes and flags that one part of grading writes and another must recognise.

Graded folders store notes as text, so new wording must still recognise the old.
"""

LATE = "Late."
NOTHING_HANDED_IN = "Nothing handed in"
SHARES = "Shares the submission of "
REFUSED = "Not graded."
"""Opens the reason that none of a submission was graded."""
ONLY_EARLIER = "Not graded, as only an earlier attempt has it: "
MISNAMED = " was not graded. Name the file "
"""Stands between the name that a file has and the name that it needs."""
LIKENESS = "Likeness: "
"""Opens the one flag that asks for no action."""
SCORED_ZERO = " scored 0: "
"""Stands between a stage's name and the reason."""
OWN_STAGES = " was graded on the student's own earlier stages."
