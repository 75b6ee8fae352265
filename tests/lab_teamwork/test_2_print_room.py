"""The print room. Each test gives some commands, and then the answers to the last of them."""

import pytest

from stages.lab_teamwork.print_room import run_print_room

from .helpers import check_answers


def answers(commands, *expected):
    __tracebackhide__ = True
    check_answers(run_print_room, commands, *expected)


@pytest.mark.task(4)
def test_payments_add_up():
    answers("pay 50, pay 25, account", "credit 50", "credit 75", "credit 75, pages 0")


@pytest.mark.task(4)
def test_paper_is_loaded_until_the_tray_is_full():
    answers("load 30, load 15, load 9", "paper 30", "paper 45", "paper 50")
    answers("load 70, refill, printer", "paper 50", "ink 40", "paper 50, ink 40")


@pytest.mark.task(4)
def test_each_call_starts_with_a_new_room():
    answers("pay 20, load 8", "credit 20", "paper 8")
    answers("account, printer", "credit 0, pages 0", "paper 0, ink 40")


@pytest.mark.task(5)
def test_printing_uses_paper_and_ink():
    answers("load 30, print 4, printer", "printed 4 for 0", "paper 26, ink 36")
    answers("load 30, print 4, refill, printer", "ink 40", "paper 26, ink 40")


@pytest.mark.task(5)
def test_only_the_first_ten_pages_are_free():
    answers("load 30, pay 90, print 12, account", "printed 12 for 10", "credit 80, pages 12")
    answers("load 30, pay 90, print 7, print 6, print 2", "printed 6 for 15", "printed 2 for 10")


@pytest.mark.task(5)
def test_exactly_enough_is_enough():
    answers("load 40, pay 150, print 40, printer", "printed 40 for 150", "paper 0, ink 0")


@pytest.mark.task(5)
def test_a_refusal_names_the_first_thing_that_is_missing():
    answers("load 3, print 45", "not enough paper")
    answers("load 48, print 45", "not enough ink")
    answers("load 48, pay 9, print 12", "not enough credit")


@pytest.mark.task(5)
def test_a_refused_job_changes_nothing():
    answers("load 20, pay 9, print 12, account, printer", "credit 9, pages 0", "paper 20, ink 40")
    answers("load 48, pay 500, print 45, account", "credit 500, pages 0")
    answers("load 48, pay 500, print 45, printer", "paper 48, ink 40")
