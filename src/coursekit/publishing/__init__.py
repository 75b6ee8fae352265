"""Copies of the course for students, and its site."""
