"""What a graded folder keeps: people, their work and its results."""

from coursestaff.ledger import notes  # noqa: F401 - it says how a note's kind is stored
