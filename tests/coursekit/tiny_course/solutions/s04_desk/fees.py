"""What the library charges, in cents. This file is given."""

FEE = 50
