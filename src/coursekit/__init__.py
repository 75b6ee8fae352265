"""The `course` command and its pytest plugin. Nothing here knows what the course is about."""
