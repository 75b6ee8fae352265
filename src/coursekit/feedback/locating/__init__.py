"""Finds the function that holds a fault, from what the tests did and with no reference."""
