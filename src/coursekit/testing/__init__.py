"""The few names that a suite imports. docs/instructor/authoring.md shows them."""
