"""Compare a repeated check in the workbench with a cold native pytest of the same suite.

python benchmarks/browser.py [STAGE ...]

Both sides run the reference as a student's work, hidden tests included, and take turns so that a
busy machine slows them alike. The exit status is 1 if a ratio is over 2, or if an assignment page
loads any of Pyodide. Needs the `dev` extra and Chromium.
"""

import shutil
import sys
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from measuring import cold_pytest, run
from playwright.sync_api import Page, sync_playwright

from coursekit.model.course import Course, Stage, current_course
from coursekit.model.submission_zip import pack
from coursekit.site import build as site

REPEATS = 5
MOST = 2.0
QUIET = ["--disable-background-networking", "--disable-quic", "--disable-component-update"]
# From the click to the finished report, on the page's own clock.
TIMED_CHECK = """() => new Promise((resolve) => {
  const button = document.getElementById("wb-check"), began = performance.now();
  button.click();
  new MutationObserver(() => resolve((performance.now() - began) / 1000))
    .observe(button, {attributes: true});
})"""


def in_browser(page: Page) -> float:
    seconds: float = page.evaluate(TIMED_CHECK)
    if page.inner_text("#wb-status") != "Score: 100 / 100":
        sys.exit(f"The reference did not pass:\n{page.inner_text('#wb-report')}")
    return seconds


def native(stage: Stage) -> float:
    return run(cold_pytest("-q", "--solutions", str(stage.suite)), stage.root).seconds


def reading_is_light(page: Page, address: str, stage: Stage) -> bool:
    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{address}stages/{stage.name}/", wait_until="networkidle")
    heavy = [url for url in asked if "pyodide" in url or url.endswith(".zip")]
    print(f"An assignment page makes {len(asked)} requests, {len(heavy)} of them for Pyodide.")
    return not heavy


def checking_is_quick(page: Page, address: str, course: Course, stages: list[Stage]) -> bool:
    answers = {
        course.show_path(stage.work / name): (stage.reference / name).read_bytes()
        for stage in course.graded
        for name in stage.exercises
    }
    began = time.perf_counter()
    page.goto(f"{address}workbench/")
    page.wait_for_selector(".cm-content")
    zipped = pack(answers)
    page.set_input_files("#wb-file", {"name": "work.zip", "mimeType": "", "buffer": zipped})
    page.wait_for_selector("#wb-check[aria-disabled=false]", timeout=120_000)
    print(f"Python is ready {time.perf_counter() - began:.1f} s after the workbench opens.\n")
    print("| Stage | First check | Repeated check | Cold pytest | Ratio |\n|---|--:|--:|--:|--:|")
    ratios = []
    for stage in stages:
        page.select_option("#wb-stage", stage.name)
        first = in_browser(page)
        pairs = [(in_browser(page), native(stage)) for _ in range(REPEATS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        ratios.append(ours / theirs)
        times = " | ".join(f"{seconds:.2f} s" for seconds in (first, ours, theirs))
        print(f"| {stage.name} | {times} | {ratios[-1]:.2f} |", flush=True)
    return max(ratios) <= MOST


def main() -> int:
    course = current_course()
    stages = [course.stage(typed) for typed in sys.argv[1:]] or list(course.graded)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site.build(course, Path(folder))
        server = site.server(Path(folder), 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        light = reading_is_light(browser.new_page(), address, stages[0])
        quick = checking_is_quick(browser.new_page(), address, course, stages)
    return 0 if light and quick else 1


if __name__ == "__main__":
    sys.exit(main())
