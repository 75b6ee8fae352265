"""The change request. Each test gives some commands, and then the answers to the last of them."""

import pytest

from stages.lab_teamwork.print_room import run_print_room

from .helpers import check_answers


def answers(commands, *expected):
    __tracebackhide__ = True
    check_answers(run_print_room, commands, *expected)


@pytest.mark.task(6)
def test_each_account_has_its_own_credit():
    answers("pay 50 Ana, pay 20 Bo, pay 5 Ana", "credit 50", "credit 20", "credit 55")
    answers("pay 50 Bo, account Bo, account Ana", "credit 50, pages 0", "credit 0, pages 0")


@pytest.mark.task(6)
def test_each_printer_has_its_own_paper_and_ink():
    answers("load 30 hall, load 8 attic, printer hall", "paper 8", "paper 30, ink 40")
    used = "load 30 hall, load 8 attic, print 4 Ana hall, print 3 Ana attic, refill hall"
    answers(f"{used}, printer hall, printer attic", "paper 26, ink 40", "paper 5, ink 37")


@pytest.mark.task(6)
def test_free_pages_belong_to_the_account_at_any_printer():
    start = "load 30 hall, load 30 attic, pay 50 Ana, print 8 Ana hall"
    answers(f"{start}, print 6 Ana attic, account Ana", "printed 6 for 20", "credit 30, pages 14")
    answers(f"{start}, print 6 Bo hall, print 6 Bo hall", "printed 6 for 0", "not enough credit")


@pytest.mark.task(6)
def test_a_command_without_names_means_main():
    answers("pay 50, pay 20 Ana, account main", "credit 20", "credit 50, pages 0")
    answers("load 30 main, load 8 hall, print 4, printer main", "paper 26, ink 36")


@pytest.mark.task(6)
def test_credit_can_be_given_if_there_is_enough():
    answers("pay 50 Ana, give 20 Ana Bo, account Ana", "gave 20", "credit 30, pages 0")
    answers("pay 50 Ana, give 50 Ana Bo, account Bo", "gave 50", "credit 50, pages 0")
    answers("pay 50 Ana, give 51 Ana Bo, account Bo", "not enough credit", "credit 0, pages 0")
