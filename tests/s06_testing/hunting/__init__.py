"""Plants bugs in stages 1 to 5, and finds out which of them a file of tests catches."""
