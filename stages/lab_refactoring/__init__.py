"""The refactoring lab: a bicycle hire shop that works, and is hard to change."""
