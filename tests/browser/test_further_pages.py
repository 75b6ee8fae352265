"""A stage that is spread over several pages is still one stage."""

from .workbench_steps import without_python


def test_an_old_link_leads_to_the_second_page_whose_examples_open_their_stage(page, site_url):
    without_python(page)
    page.goto(f"{site_url}stages/s10_round/#task-7-offers")
    page.click(":target")
    page.wait_for_url("**/s10_round_states/#task-7-offers")
    page.goto(page.locator("a.try-example").first.get_attribute("href"))
    page.wait_for_selector(".cm-content")
    assert page.input_value("#wb-stage") == "s10_round"
