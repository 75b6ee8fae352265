"""The families lab: parents, subclasses and mixins."""
