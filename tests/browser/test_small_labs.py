"""The warm-up and debugging labs, whose files start as given code, work in the workbench."""

import pytest

from .workbench_steps import answer, outcome, press, upload, visit

pytestmark = [pytest.mark.published, pytest.mark.long]


def test_the_labs_can_be_checked_and_a_students_own_test_is_replayed(page, site_url):
    visit(page, site_url, "")
    assert page.input_value("#wb-stage") == "s01_card"
    page.select_option("#wb-stage", "lab_warmup")
    assert "Lab: Warm-up 0 / 100" in press(page)

    def hand_in(name):
        text = answer(f"stages/lab_debugging/{name}")
        upload(page, name, text.encode())
        outcome(page)

    page.select_option("#wb-stage", "lab_debugging")
    hand_in("test_my_fixes.py")
    assert "you have reproduced the fault" in press(page)
    page.click("#wb-tab-explain")
    page.wait_for_selector("#wb-tab-explain[aria-disabled=false]")
    assert "test_report_1()" in page.inner_text("#wb-explanation")
    hand_in("cafe.py")
    assert "Lab: Debugging 100 / 100" in press(page)
