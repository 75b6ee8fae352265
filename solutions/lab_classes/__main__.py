"""Your five classes at work: `course demo classes`."""

from .bottle import Bottle
from .pancakes import Recipe
from .pixel import Pixel
from .pizza import Pizza
from .timer import Timer


def main() -> None:
    """Use each class once."""
    timer = Timer(90)
    timer.tick(30)
    print("The timer says:", timer.show())

    bottle = Bottle(500)
    bottle.fill(300)
    print(f"The bottle holds {bottle.level} ml, and has space for {bottle.space} more.")

    recipe = Recipe("Pancakes", 60, 4)
    recipe.people = 6
    print(f"{recipe.title} for {recipe.people}: {recipe.flour} g of flour.")

    lunch, dinner = Pizza(8), Pizza(10)
    lunch.add("olives")
    print(f"{Pizza.made} pizzas were made, for ${lunch.price} and ${dinner.price}.")

    print("Red and blue make", Pixel(255, 0, 0).blend(Pixel(0, 0, 255)))


if __name__ == "__main__":
    main()
