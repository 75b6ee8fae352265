"""Work does not stay only in the browser's storage, which the browser may clear."""

import io
import zipfile

import pytest

from .test_workbench_page import STAND_IN
from .workbench_steps import CARD, download, press, visit, write

ASKING = "#wb-copy:has-text('only in this browser')"
LIKE_SAFARI = """
window.showDirectoryPicker = undefined;
window.asked = 0;
navigator.storage.persist = async () => !++window.asked;
"""
# A test cannot use the system's dialog, so this picks a folder of the browser's own disk.
WITH_A_FOLDER = """
window.mine = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle("mine", { create: true });
window.showDirectoryPicker = mine;
"""
AS_AFTER_A_RESTART = """
FileSystemHandle.prototype.queryPermission = async () => window.allowed ?? "prompt";
FileSystemHandle.prototype.requestPermission = async () => (window.allowed = "granted");
"""
READ_FOLDER = """async () => {
  const files = {};
  for await (const [name, handle] of await mine()) {
    files[name] = [...new Uint8Array(await (await handle.getFile()).arrayBuffer())];
  }
  return files;
}"""


@pytest.fixture
def open_bench(page, site_url):
    def opened(browser_script):
        script = {"content_type": "text/javascript", "body": STAND_IN}
        page.context.route("**/worker.js", lambda route: route.fulfill(**script))
        page.add_init_script(browser_script)
        page.clock.install()
        visit(page, site_url)
        return page

    return opened


def cards_in_folder(page):
    page.evaluate("navigator.locks.request('course:/full/:folder', () => {})")  # Writing has ended.
    zips = (io.BytesIO(bytes(data)) for _, data in sorted(page.evaluate(READ_FOLDER).items()))
    return [zipfile.ZipFile(each).read(CARD).decode() for each in zips]


def test_without_a_folder_progress_brings_a_request_to_download(open_bench):
    page = open_bench(LIKE_SAFARI)
    assert page.is_hidden("#wb-folder")
    assert page.evaluate("asked") == 0
    write(page, "# one")
    write(page, "# two")
    assert page.evaluate("asked") == 1, "The browser is asked to keep its storage."
    assert page.is_hidden(ASKING)

    press(page)
    page.wait_for_selector(ASKING)
    assert zipfile.ZipFile(download(page, "#wb-copy button")).read(CARD) == b"# two"
    assert page.is_hidden(ASKING)
    write(page, "# three")
    press(page)
    assert page.is_hidden(ASKING), "The score is no better."
    page.clock.fast_forward("11:00")
    page.wait_for_selector(ASKING)

    page.reload()
    page.wait_for_selector(ASKING)
    download(page)
    page.reload()
    press(page)
    assert page.is_hidden(ASKING)


def test_a_folder_gets_each_change_and_keeps_the_copy_of_each_visit(open_bench):
    page = open_bench(WITH_A_FOLDER)
    write(page, "# one")
    page.click("#wb-folder")
    page.wait_for_selector("#wb-folder:text('Change folder')")
    assert cards_in_folder(page) == ["# one"]
    write(page, "# two")
    page.clock.fast_forward(2_000)
    assert cards_in_folder(page) == ["# two"]
    press(page)
    assert page.is_hidden(ASKING)

    page.evaluate("localStorage.clear()")
    page.add_init_script(AS_AFTER_A_RESTART)
    page.reload()
    write(page, "# begun again")
    press(page)
    page.click("""#wb-copy button:text('Keep saving to "mine"')""")
    page.wait_for_selector(ASKING, state="hidden")
    assert cards_in_folder(page) == ["# two", "# begun again"]

    page.evaluate("async () => (await mine()).remove({ recursive: true })")
    write(page, "# lost folder")
    page.clock.fast_forward(2_000)
    page.wait_for_selector(f"{ASKING}:has-text('could not be saved in the folder')")
