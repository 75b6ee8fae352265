"""The rest of the student's loop: hints, watching, borrowing, handing in and updating."""
