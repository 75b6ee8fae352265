"""A run of `course grade` or `course term`: record the new facts, then work out every grade."""
