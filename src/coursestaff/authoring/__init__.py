"""Everything that is generated from the reference, and the proof that it holds together."""
