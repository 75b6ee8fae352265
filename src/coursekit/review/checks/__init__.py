"""The general checks of a design. A stage chooses among them, and sets them."""
