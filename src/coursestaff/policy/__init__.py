"""The instructor's part in a grade: who is in the class, partners, lateness and adjustments."""
