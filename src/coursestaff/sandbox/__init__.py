"""Confines a process that runs a student's code."""
