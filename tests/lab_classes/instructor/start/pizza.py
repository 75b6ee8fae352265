"""A pizza, and the facts that all pizzas share."""

# TODO Task 4: write the class Pizza
