"""Where a course keeps what `course build` recorded with the reference."""

RECORDINGS = "docs/recordings"
"""Every release and every site holds this folder, with or without the answers."""
