"""The pytest plugin, for a person who types `pytest` in a course."""
