"""A term: a folder with term.toml, and a graded folder for each assignment."""
