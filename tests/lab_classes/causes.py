"""Common mistakes in this lab. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.lab_classes.bottle import Bottle
from stages.lab_classes.pancakes import Recipe
from stages.lab_classes.pizza import Pizza


@cause("drinking_too_much_*", at="Bottle.drink")
def drinks_before_it_checks():
    """Your `drink` changes the level, and then raises the error. It should check first."""
    bottle = Bottle(50)
    bottle.fill(20)
    try:
        bottle.drink(30)
    except ValueError:
        return bottle.level != 20
    return False


@cause("a_new_recipe_refuses_*", at="Recipe.__init__")
def only_the_setter_checks():
    """Your setter refuses a wrong number, but `__init__` does not. It should use the setter."""
    try:
        recipe = Recipe("Bread", 10, 99)
    except ValueError:
        return False
    try:
        recipe.people = 99
    except ValueError:
        return True
    return False


@cause("each_pizza_has_*", at="Pizza.__init__")
def toppings_are_shared():
    """Your pizzas all share their toppings. Each should get its own list, in `__init__`."""
    mine, yours = Pizza(1), Pizza(1)
    mine.add("pears")
    return yours.has("pears") and not yours.has("plums")


@cause("the_class_counts_*", at="Pizza.__init__", line=r"self\.made")
def counts_on_the_object():
    """Your count goes up in the new pizza, and not in the class. It should change `Pizza.made`."""
    before = Pizza.made
    pizza = Pizza(1)
    return Pizza.made == before and pizza.made == before + 1
