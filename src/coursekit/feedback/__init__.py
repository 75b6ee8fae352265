"""From a failure to words: where it is, what caused it, and the report."""
