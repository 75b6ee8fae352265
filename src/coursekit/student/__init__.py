"""The student's loop: checking, hints, watching, borrowing, handing in and updating."""
