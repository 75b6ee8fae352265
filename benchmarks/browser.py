"""Time the workbench: its first report, and then a repeated check.

python benchmarks/browser.py [--only-first] [STAGE ...]

The first report is timed from the page's request, with Check pressed at once, beside a bare start
of Pyodide as it is published. Each has a new browser profile, so nothing is cached. A repeated
check is timed beside a cold native pytest of the same suite, both on the reference. The two sides
take turns, so that a busy machine slows them alike. The exit status is 1 if a first report takes
over 1.3 times as long, a repeated check over 2 times, or if an assignment page loads any of
Pyodide. Needs the `dev` and `bench` extras, and Chromium.
"""

import argparse
import json
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import psutil
from measuring import Cost, cold_pytest, run
from playwright.sync_api import Browser, Page, sync_playwright

from coursekit.model.course import Course, Stage, current_course
from coursekit.model.files import write
from coursekit.model.submission_zip import pack
from coursekit.site import build as site

REPEATS = 5
MOST = 2.0
FIRST_REPEATS = 3
FIRST_MOST = 1.3
QUIET = ["--disable-background-networking", "--disable-quic", "--disable-component-update"]
CHEAP = ["--disable-gpu"]  # Chromium would otherwise imitate a graphics card on the processor.
# From the click to the finished report, on the page's own clock.
TIMED_CHECK = """() => new Promise((resolve) => {
  const button = document.getElementById("wb-check"), began = performance.now();
  button.click();
  new MutationObserver(() => resolve((performance.now() - began) / 1000))
    .observe(button, {attributes: true});
})"""
BARE_WORKER = """
import { loadPyodide } from "./assets/vendor/pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));"""
BARE_PAGE = """<script>
new Worker("bare.js", {type: "module"}).onmessage = () => document.write("<p>Started</p>");
</script>"""


def processor_seconds() -> dict[int, float]:
    """Return what each of the browser's processes has used so far."""
    family = {each.pid for each in psutil.Process().children(recursive=True)}
    return {
        each.pid: sum(each.info["cpu_times"][:2])
        for each in psutil.process_iter(["name", "cpu_times"])
        if each.pid in family and "chrom" in each.info["name"].lower()
    }


def first_visit(browser: Browser, visit: Callable[[Page], None]) -> Cost:
    with browser.new_context() as context:
        context.set_default_timeout(180_000)
        page = context.new_page()
        before, began = processor_seconds(), time.perf_counter()
        visit(page)
        seconds = time.perf_counter() - began
        used = sum(now - before.get(pid, 0) for pid, now in processor_seconds().items())
    return Cost(seconds, used)


def bare_start(address: str, page: Page) -> None:
    page.goto(f"{address}bare.html")
    page.wait_for_selector("text=Started")


def first_report(address: str, stage: Stage, work: dict[str, bytes], page: Page) -> None:
    stored = {
        f"course:/:work:{path}": json.dumps({"version": 1, "text": text.decode()})
        for path, text in work.items()
    }
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(stored)})")
    page.goto(f"{address}workbench/?stage={stage.name}")
    page.wait_for_selector(".cm-content")
    page.evaluate(TIMED_CHECK)
    if page.inner_text("#wb-status") != f"Score: {100 if work else 0} / 100":
        sys.exit(f"This is not the report expected:\n{page.inner_text('#wb-report')}")


def starting_is_quick(browser: Browser, address: str, course: Course, stage: Stage) -> bool:
    visits = {
        "Bare Pyodide": partial(bare_start, address),
        f"{stage.name}, stubs": partial(first_report, address, stage, {}),
        f"{stage.name}, right": partial(first_report, address, stage, answers(course)),
    }
    turns = [[first_visit(browser, each) for each in visits.values()] for _ in range(FIRST_REPEATS)]
    print("\n| First visit | Clock | Ratio | Processor | Ratio |\n|---|--:|--:|--:|--:|")
    ratios: list[float] = []
    for column, name in enumerate(visits):
        pairs = [(turn[column], turn[0]) for turn in turns]
        clock = median(ours.seconds for ours, _ in pairs)
        ratios.append(median(ours.seconds / bare.seconds for ours, bare in pairs))
        used = median(ours.processor_seconds for ours, _ in pairs)
        by_use = median(ours.processor_seconds / bare.processor_seconds for ours, bare in pairs)
        print(f"| {name} | {clock:.1f} s | {ratios[-1]:.2f} | {used:.1f} s | {by_use:.2f} |")
    return max(ratios) <= FIRST_MOST


def answers(course: Course) -> dict[str, bytes]:
    return {
        course.show_path(stage.work / name): (stage.reference / name).read_bytes()
        for stage in course.graded
        for name in stage.exercises
    }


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
    page.goto(f"{address}workbench/")
    page.wait_for_selector(".cm-content")
    zipped = pack(answers(course))
    page.set_input_files("#wb-file", {"name": "work.zip", "mimeType": "", "buffer": zipped})
    page.wait_for_selector("#wb-check[aria-disabled=false]", timeout=120_000)
    print("\n| Stage | First check | Repeated check | Cold pytest | Ratio |\n|---|--:|--:|--:|--:|")
    ratios: list[float] = []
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only-first", action="store_true", help="leave out the repeated checks")
    parser.add_argument("stages", nargs="*")
    asked, course = parser.parse_args(), current_course()
    stages = [course.stage(typed) for typed in asked.stages] or list(course.graded)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site.build(course, Path(folder), with_answers=True)
        write(Path(folder, "bare.html"), BARE_PAGE)
        write(Path(folder, "bare.js"), BARE_WORKER)
        server = site.server(Path(folder), 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET + CHEAP
        )
        light = reading_is_light(browser.new_page(), address, stages[0])
        starts = starting_is_quick(browser, address, course, stages[0])
        quick = asked.only_first or checking_is_quick(browser.new_page(), address, course, stages)
    return 0 if light and starts and quick else 1


if __name__ == "__main__":
    sys.exit(main())
