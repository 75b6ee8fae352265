"""A failing case, recorded step by step, and told as a story or drawn on a page."""
