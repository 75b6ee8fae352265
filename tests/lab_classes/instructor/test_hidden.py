"""The same rules, over longer runs of calls."""

import pytest

from coursekit.testing.checks import refused
from stages.lab_classes.bottle import Bottle
from stages.lab_classes.pancakes import Recipe
from stages.lab_classes.pixel import Pixel
from stages.lab_classes.pizza import Pizza
from stages.lab_classes.timer import Timer

from ..helpers import check, class_attribute


@pytest.mark.task(1)
def test_a_timer_can_be_used_again_and_again():
    timer, other = Timer(200), Timer(7)
    for _ in range(3):
        for step, shown in [(0, "200 s left"), (199, "1 s left"), (1, "done"), (4, "done")]:
            timer.tick(step)
            check(f"After tick({step}), show()", timer.show(), shown)
        timer.reset()
    check("Another timer's show()", other.show(), "7 s left")


@pytest.mark.task(2)
def test_water_that_did_not_fit_is_lost():
    bottle, other = Bottle(330), Bottle(750)
    bottle.fill(1000)
    with refused(ValueError, "drink(331) from a full Bottle(330)"):
        bottle.drink(331)
    bottle.drink(30)
    bottle.fill(10)
    check("level", bottle.level, 310)
    check("space", bottle.space, 20)
    check("Another bottle's space", other.space, 750)


@pytest.mark.task(3)
def test_a_recipe_stays_right_through_many_changes():
    recipe, other = Recipe("Pie", 35, 2), Recipe("Cake", 40, 9)
    for people in range(1, 13):
        recipe.people = people
        with refused(ValueError, "recipe.people = -3"):
            recipe.people = -3
        check(f"For {people}, flour", recipe.flour, 35 * people)
    check("Another recipe's flour", other.flour, 360)
    with refused(ValueError, 'Recipe("Pie", 35, 40)'):
        Recipe("Pie", 35, 40)


@pytest.mark.task(4)
def test_pizzas_share_only_the_topping_price_and_the_count(monkeypatch):
    old = Pizza(6)
    before = class_attribute(old, "made")
    old.add("corn")
    monkeypatch.setattr(Pizza, "topping_price", 3)
    new = Pizza(14)
    for topping in ("egg", "basil", "egg"):
        new.add(topping)
    check("The old pizza's price", old.price, 9)
    check("The new pizza's price", new.price, 23)
    check('The old pizza\'s has("egg")', old.has("egg"), False)
    check("Pizza.made", Pizza.made, before + 1)


@pytest.mark.task(5)
def test_blended_pixels_are_pixels_like_any_other():
    grey = Pixel(255, 255, 255).blend(Pixel(0, 0, 0))
    mixed = grey.blend(Pixel(2, 101, 255))
    check("repr", repr(mixed), "Pixel(64, 114, 191)")
    check("brightness", mixed.brightness, 123)
    check("The length of a set", len({grey, mixed, Pixel(127, 127, 127)}), 2)
    for amounts in [(-1, 5, 5), (5, 256, 5), (5, 5, -1)]:
        with refused(ValueError, f"Pixel{amounts}"):
            Pixel(*amounts)
