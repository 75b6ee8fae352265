"""A lab whose modules are the student's own can be written and handed in from the workbench."""

import zipfile

import pytest

from .workbench_steps import add_file, download, open_file, visit, without_python, write


@pytest.mark.published
@pytest.mark.long
def test_a_module_may_have_the_name_of_an_earlier_exercise(page, site_url):
    without_python(page)
    visit(page, site_url, "lab_capstone")
    page.click("#wb-files >> text=design_note.py")
    write(page, '"""My note."""')
    add_file(page, "player.py")
    assert open_file(page) == "player.py"
    write(page, "class Player: ...")
    with zipfile.ZipFile(download(page)) as packed:
        assert packed.read("stages/lab_capstone/player.py") == b"class Player: ..."
        assert packed.read("stages/lab_capstone/design_note.py") == b'"""My note."""'
