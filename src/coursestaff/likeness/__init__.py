"""How like a public answer, or each other, submissions are. Code is parsed, and never run."""
