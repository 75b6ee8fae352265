"""Marks for design, given by people: the graders' pages, their files, and the points."""
