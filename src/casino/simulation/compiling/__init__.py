"""`simulate --compile`: a copy of the engine, built by mypyc and kept in the user's cache."""
