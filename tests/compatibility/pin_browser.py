"""Use a release's site in Chromium, and keep what it stored. See README.md."""

import json
import shutil
import sys
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from driving import HERE, run
from pin import copy_course, write_json
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-quic", "--disable-component-update"]


def type_work(page, site, course):
    card = (course / "solutions/s01_card/card.py").read_text(encoding="utf-8")
    for stage, text in (("s01_card", card), ("s02_deck", "# Café ♠, not finished")):
        page.goto(f"{site}workbench/?stage={stage}")
        page.click(".cm-content")
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(text)


def play_a_round(page, site):
    """Make one visit to the table, and return the chips at the end of it."""
    page.goto(f"{site}play/")
    page.click("[data-part=start][aria-disabled=false]")
    page.click("[data-action=deal][aria-disabled=false]")
    while True:
        actions = "[data-action=stand], [data-action=decline], [data-action=deal]"
        button = page.wait_for_selector(f":is({actions})[aria-disabled=false]:visible")
        if button.get_attribute("data-action") == "deal":
            return page.inner_text("[data-part=chips]")
        button.click()


def pin(checkout, out):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        top = Path(folder)
        copy_course(checkout, top / "course")
        shutil.copytree(checkout / "docs/images", top / "course/docs/images")
        # The keys hold the site's path, and the browser tests serve the course at /full/.
        run("course", "site", "--build", top / "host/full", "--with-answers", cwd=top / "course")
        handler = partial(SimpleHTTPRequestHandler, directory=top / "host")
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            site = f"http://127.0.0.1:{server.server_port}/full/"
            chromium = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=QUIET
            )
            page = chromium.new_page()
            page.set_default_timeout(180_000)
            type_work(page, site, top / "course")
            chips = [play_a_round(page, site) for _ in range(2)]
            while chips[-1] == "$1,000.00":  # That is also what a lost bankroll would show.
                chips.append(play_a_round(page, site))
            stored = json.loads(page.evaluate("JSON.stringify({...localStorage})"))
            write_json(out / "browser.json", {"chips": chips[-1], "storage": stored})
            server.shutdown()


if __name__ == "__main__":
    pin(Path(sys.argv[1]).resolve(), HERE / sys.argv[2])
