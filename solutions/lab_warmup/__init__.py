"""The warm-up lab: the Python that the stages use, practised on a list of songs."""
