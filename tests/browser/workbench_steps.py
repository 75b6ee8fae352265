"""What a student does in the workbench, as steps for its tests."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CARD = "stages/s01_card/card.py"


def answer(path):
    return (ROOT / path.replace("stages", "solutions", 1)).read_text(encoding="utf-8")


def visit(page, site, stage="s01_card"):
    page.goto(f"{site}workbench/?stage={stage}")
    page.wait_for_selector(".cm-content")


def without_python(page):
    """Spare a test that checks nothing the seconds that Python takes to start."""
    page.context.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))


def write(page, text):
    page.click(".cm-content")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(text)


def outcome(page):
    page.wait_for_selector("#wb-check[aria-disabled=false]")
    return " ".join(page.inner_text("#wb-output").split())


def press(page, button="check"):
    page.click(f"#wb-{button}")
    return outcome(page)


def upload(page, name, content):
    page.set_input_files("#wb-file", {"name": name, "mimeType": "text/plain", "buffer": content})


def saved(page):
    return page.evaluate("import('../assets/js/work.js').then((work) => work.savedFiles())")


def download(page, button="#wb-download"):
    with page.expect_download() as started:
        page.click(button)
    return Path(started.value.path())


def add_file(page, name):
    page.click("#wb-add")
    page.fill("#wb-name", name)
    page.keyboard.press("Enter")


def open_file(page):
    return page.inner_text("#wb-files [aria-pressed=true]")
