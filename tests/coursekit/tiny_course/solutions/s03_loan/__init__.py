"""Stage 3: Loan."""
