"""The trees lab: objects that hold objects of their own kind."""
