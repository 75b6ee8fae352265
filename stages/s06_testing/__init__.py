"""Stage 6: tests that catch bugs."""
