"""The workbench shows the current task's text beside the editor."""

import json
import zipfile

import pytest

from coursekit.model.course import load_course

from .workbench_steps import ROOT, download, press, visit, without_python, write

pytestmark = pytest.mark.published


def shows(page, heading):
    page.wait_for_selector(f"#wb-text h3:has-text('{heading}')")
    return page.inner_text("#wb-text")


def test_a_task_comes_with_its_step_from_the_page_that_has_it(page, site_url):
    without_python(page)
    page.set_viewport_size({"width": 1280, "height": 720})
    visit(page, site_url)
    shows(page, "Task 1:")
    page.select_option("#wb-tasks", index=1)
    text = shows(page, "Task 2:")
    assert text.startswith("Step 2:") and "Task 1:" not in text and "Step 3:" not in text
    task, editor = (page.locator(part).bounding_box() for part in ("#wb-task", "#wb-editor"))
    assert task["x"] + task["width"] <= editor["x"]
    page.reload()
    shows(page, "Task 2:")

    page.set_viewport_size({"width": 375, "height": 667})
    last = len(load_course(ROOT).stage("10").tasks)
    page.select_option("#wb-stage", "s10_round")
    page.select_option("#wb-tasks", index=last - 1)
    shows(page, f"Task {last}:")
    assert page.get_attribute("#wb-lesson", "href") == "../stages/s10_round_states/"
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.click("#wb-fold")
    assert page.is_hidden("#wb-task")


@pytest.mark.long
def test_the_change_request_appears_when_the_first_part_passes(page, site_url):
    lab = load_course(ROOT).stage("undo")
    request = f"Task {lab.second_part[0].number}:"
    visit(page, site_url, lab.name)
    assert "There is no class" in press(page)
    assert request not in page.inner_text("#wb-tasks")
    before = lab.instructor / "designs" / "good_before"
    for name in lab.exercises:
        page.click(f"#wb-files >> text={name}")
        folder = before if name in lab.design_files else lab.reference
        write(page, (folder / name).read_text(encoding="utf-8"))
    assert "Next: read the Task panel." in press(page)
    page.reload()
    shows(page, request)
    assert "json" not in page.inner_text("#wb-files")
    with zipfile.ZipFile(download(page)) as packed:
        kept = json.loads(packed.read(f"stages/{lab.name}/first_part.json"))
    assert kept["files"].keys() == set(lab.exercises)
