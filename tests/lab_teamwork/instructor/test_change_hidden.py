"""The change request, with other names and longer runs."""

import pytest

from stages.lab_teamwork.print_room import run_print_room

from ..helpers import check_answers


@pytest.mark.task(6)
def test_given_credit_pays_for_pages_at_any_printer():
    start = "load 99 east, load 2 west, pay 70 Cy, give 30 Cy Di, give 41 Cy Di"
    commands = f"{start}, print 16 Di west, print 16 Di east, account Di, account Cy, printer east"
    last = ("not enough paper", "printed 16 for 30", "credit 0, pages 16", "credit 40, pages 0")
    check_answers(run_print_room, commands, *last, "paper 34, ink 24")


@pytest.mark.task(6)
def test_an_account_and_a_printer_may_have_one_name():
    commands = "load 9 art, pay 6 art, print 2 art art, account art, printer art, printer"
    last = ("credit 6, pages 2", "paper 7, ink 38", "paper 0, ink 40")
    check_answers(run_print_room, commands, *last)
