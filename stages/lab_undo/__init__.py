"""The undo lab: commands that can be taken back, and a model with its views."""
