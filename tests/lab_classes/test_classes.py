"""Each test gives `check` what it did, the result, and the right result."""

import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.lab_classes.bottle import Bottle
from stages.lab_classes.pancakes import Recipe
from stages.lab_classes.pixel import Pixel
from stages.lab_classes.pizza import Pizza
from stages.lab_classes.timer import Timer

from .helpers import check, class_attribute


@pytest.mark.task(1)
@pytest.mark.parametrize("seconds", [90, 1])
def test_a_new_timer_shows_all_its_time(seconds):
    check(f"Timer({seconds}).show()", Timer(seconds).show(), f"{seconds} s left")


@pytest.mark.task(1)
@pytest.mark.parametrize(("start", "step"), [(90, 30), (11, 5)])
def test_each_tick_takes_time_from_that_timer_only(start, step):
    timer, other = Timer(start), Timer(start)
    timer.tick(step)
    did = f"After Timer({start}) and tick({step})"
    check(f"{did}, show()", timer.show(), f"{start - step} s left")
    timer.tick(step)
    check(f"{did} twice, show()", timer.show(), f"{start - 2 * step} s left")
    check(f"{did}, another timer's show()", other.show(), f"{start} s left")


@pytest.mark.task(1)
@pytest.mark.parametrize(("start", "step"), [(10, 10), (10, 25)])
def test_a_timer_with_no_time_left_is_done(start, step):
    timer = Timer(start)
    timer.tick(step)
    check(f"After Timer({start}) and tick({step}), show()", timer.show(), "done")


@pytest.mark.task(1)
@pytest.mark.parametrize(("start", "step"), [(90, 30), (10, 25)])
def test_reset_goes_back_to_the_first_time(start, step):
    timer = Timer(start)
    timer.tick(step)
    timer.reset()
    did = f"After Timer({start}), tick({step}) and reset()"
    check(f"{did}, show()", timer.show(), f"{start} s left")


@pytest.mark.task(2)
@pytest.mark.parametrize("capacity", [500, 80])
def test_a_new_bottle_is_empty(capacity):
    bottle = Bottle(capacity)
    check(f"Bottle({capacity}).level", bottle.level, 0)
    check(f"Bottle({capacity}).space", bottle.space, capacity)


@pytest.mark.task(2)
@pytest.mark.parametrize(("amount", "level"), [(100, 200), (250, 500), (300, 500)])
def test_filling_adds_water_until_the_bottle_is_full(amount, level):
    bottle = Bottle(500)
    bottle.fill(amount)
    bottle.fill(amount)
    did = f"After Bottle(500) and fill({amount}) twice"
    check(f"{did}, level", bottle.level, level)
    check(f"{did}, space", bottle.space, 500 - level)


@pytest.mark.task(2)
@pytest.mark.parametrize(("water", "amount"), [(300, 100), (300, 300)])
def test_drinking_takes_water_out(water, amount):
    bottle = Bottle(500)
    bottle.fill(water)
    bottle.drink(amount)
    did = f"After Bottle(500), fill({water}) and drink({amount})"
    check(f"{did}, level", bottle.level, water - amount)
    check(f"{did}, space", bottle.space, 500 - water + amount)


@pytest.mark.task(2)
def test_drinking_too_much_is_refused_and_changes_nothing():
    bottle = Bottle(500)
    bottle.fill(300)
    with refused(ValueError, "With 300 ml in the bottle, drink(301)"):
        bottle.drink(301)
    check("After drink(301) was refused, level", bottle.level, 300)


@pytest.mark.task(2)
def test_the_level_and_the_space_are_read_only():
    check("Bottle(500).level", Bottle(500).level, 0)
    assert_read_only(Bottle(500), "level", 7)
    assert_read_only(Bottle(500), "space", 7)


@pytest.mark.task(3)
@pytest.mark.parametrize(("each", "people"), [(60, 4), (50, 1), (10, 12)])
def test_a_recipe_works_out_its_flour(each, people):
    recipe = Recipe("Pancakes", each, people)
    made = f'Recipe("Pancakes", {each}, {people})'
    check(f"{made}.title", recipe.title, "Pancakes")
    check(f"{made}.people", recipe.people, people)
    check(f"{made}.flour", recipe.flour, each * people)
    assert_read_only(recipe, "flour", 7)


@pytest.mark.task(3)
@pytest.mark.parametrize("people", [6, 1, 12])
def test_the_people_and_the_title_can_be_set(people):
    recipe = Recipe("Pancakes", 60, 4)
    recipe.people = people
    did = f'After Recipe("Pancakes", 60, 4) and recipe.people = {people}'
    check(f"{did}, people", recipe.people, people)
    check(f"{did}, flour", recipe.flour, 60 * people)
    recipe.title = "Bread"
    check('After recipe.title = "Bread", title', recipe.title, "Bread")


@pytest.mark.task(3)
@pytest.mark.parametrize("people", [0, 13])
def test_setting_a_wrong_number_is_refused_and_changes_nothing(people):
    recipe = Recipe("Pancakes", 60, 4)
    with refused(ValueError, f"recipe.people = {people}"):
        recipe.people = people
    check(f"After recipe.people = {people} was refused, people", recipe.people, 4)


@pytest.mark.task(3)
@pytest.mark.parametrize("people", [0, 13])
def test_a_new_recipe_refuses_a_wrong_number_too(people):
    with refused(ValueError, f'Recipe("Pancakes", 60, {people})'):
        Recipe("Pancakes", 60, people)


@pytest.mark.task(4)
@pytest.mark.parametrize("base", [8, 11])
def test_each_pizza_has_its_own_toppings(base):
    mine, yours = Pizza(base), Pizza(base)
    mine.add("olives")
    check('After add("olives"), has("olives")', mine.has("olives"), True)
    check('After add("olives"), has("onion")', mine.has("onion"), False)
    check('After add("olives"), has("olives") of another pizza', yours.has("olives"), False)


@pytest.mark.task(4)
@pytest.mark.parametrize(("base", "count"), [(8, 0), (8, 1), (10, 3)])
def test_each_topping_adds_to_the_price(base, count):
    pizza = Pizza(base)
    for _ in range(count):
        pizza.add("olives")
    check(f"With Pizza({base}) and {count} topping(s), price", pizza.price, base + 2 * count)
    assert_read_only(pizza, "price", 7)


@pytest.mark.task(4)
@pytest.mark.parametrize("base", [8, 11])
def test_a_new_topping_price_reaches_every_pizza(base, monkeypatch):
    pizza = Pizza(base)
    pizza.add("olives")
    check("Pizza.topping_price", class_attribute(pizza, "topping_price"), 2)
    monkeypatch.setattr(Pizza, "topping_price", 5)  # pytest puts the old value back afterwards.
    did = f'After Pizza({base}), add("olives") and Pizza.topping_price = 5'
    check(f"{did}, price", pizza.price, base + 5)


@pytest.mark.task(4)
def test_the_class_counts_the_pizzas(monkeypatch):
    class_attribute(Pizza(8), "made")
    monkeypatch.setattr(Pizza, "made", 0)
    for _ in range(3):
        Pizza(8)
    check("After Pizza.made = 0 and three new pizzas, Pizza.made", Pizza.made, 3)


@pytest.mark.task(5)
@pytest.mark.parametrize(("amounts", "brightness"), [((255, 0, 0), 85), ((1, 3, 7), 3)])
def test_a_pixel_shows_itself_and_knows_its_brightness(amounts, brightness):
    pixel = Pixel(*amounts)
    check(f"Pixel{amounts}.brightness", pixel.brightness, brightness)
    check(f"repr(Pixel{amounts})", repr(pixel), f"Pixel{amounts}")
    assert_read_only(pixel, "brightness", 7)


@pytest.mark.task(5)
@pytest.mark.parametrize("amounts", [(256, 0, 0), (0, -1, 0), (0, 0, 256)])
def test_an_amount_outside_0_to_255_is_refused(amounts):
    with refused(ValueError, f"Pixel{amounts}"):
        Pixel(*amounts)


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("one", "other", "middle"),
    [((10, 20, 30), (30, 60, 90), (20, 40, 60)), ((255, 1, 0), (0, 1, 255), (127, 1, 127))],
)
def test_blending_makes_a_new_pixel(one, other, middle):
    first, second = Pixel(*one), Pixel(*other)
    call = f"Pixel{one}.blend(Pixel{other})"
    result = first.blend(second)
    assert isinstance(result, Pixel), f"{call} returned {result!r}. It should return a Pixel."
    check(f"The repr of {call}", repr(result), f"Pixel{middle}")
    check(f"After {call}, the first pixel's repr", repr(first), f"Pixel{one}")
    check(f"After {call}, the second pixel's repr", repr(second), f"Pixel{other}")


@pytest.mark.task(5)
def test_pixels_with_the_same_amounts_are_equal():
    pixel = Pixel(10, 20, 30)
    check("Pixel(10, 20, 30) == Pixel(10, 20, 30)", pixel == Pixel(10, 20, 30), True)
    for other in [(30, 20, 10), (11, 20, 30), (10, 21, 30), (10, 20, 31)]:
        check(f"Pixel(10, 20, 30) == Pixel{other}", pixel == Pixel(*other), False)
    check('Pixel(10, 20, 30) == "red"', pixel == "red", False)
    check("The length of a set of two equal pixels", len({pixel, Pixel(10, 20, 30)}), 1)
