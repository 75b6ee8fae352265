"""The built site on loopback, and Chromium and Firefox to read it with."""

import os
import re
import shutil
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from filelock import FileLock

from coursekit.model.course import load_course
from coursekit.site import build as site
from coursekit.site import npm
from coursestaff.release.contents import Scope
from coursestaff.release.release import release

ROOT = Path(__file__).resolve().parents[2]
QUIET = ["--disable-background-networking", "--disable-quic", "--disable-component-update"]
CHEAP = ["--disable-gpu"]  # Chromium would otherwise imitate a graphics card.
# Each page would spend seconds on indexing the whole site. A test of the search unroutes this.
SEARCH_INDEX = "**/search_index.json"
NOTHING_TO_SEARCH = {
    "config": {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {"title": {"boost": 1}}},
    "docs": [],
}


def cannot_run(reason):
    pytest.skip(f"Browser tests need {reason}")


@pytest.fixture(scope="session")
def chromium():
    """The path of the program."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        cannot_run("Playwright: install the `dev` extra.")
    with sync_playwright() as playwright:
        places = [playwright.chromium.executable_path, "chromium", "chromium-browser"]
    program = next(filter(None, map(shutil.which, [*places, "google-chrome"])), None)
    return program or cannot_run("Chromium: run `playwright install chromium`.")


@pytest.fixture(scope="module")  # No longer, as its event loop would shut out other tests' loops.
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + CHEAP)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """The system's Firefox. Playwright needs commands that only its own build has."""
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        cannot_run("Marionette: install the `dev` extra, on Linux.")
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    folder = str(tmp_path_factory.mktemp("firefox"))
    driver = Marionette(
        bin=program or cannot_run("Firefox: install `firefox-esr` or `firefox`."),
        app="fxdesktop",
        port=0,
        headless=True,
        workspace=folder,
        gecko_log=folder,
        prefs={"network.dns.disabled": True, "network.proxy.type": 0},  # It stays on loopback.
    )
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture(scope="session")
def host(chromium, tmp_path_factory):
    """A served folder and its address. Each site is a folder in it, and so under a sub-path."""
    base = tmp_path_factory.getbasetemp()
    # The workers of pytest-xdist have a folder each, inside one that belongs to the whole run.
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "host"
    folder.mkdir(exist_ok=True)
    with site.server(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def publish(host, name, make_course, *, with_answers=False):
    """Build a site, unless another worker has built it in this run."""
    folder, address = host
    with FileLock(folder / f"{name}.lock"):
        if not (built := folder / f"{name}.built").exists():
            try:
                site.build(load_course(make_course()), folder / name, with_answers=with_answers)
            except npm.Unavailable as error:
                cannot_run(f"the site's packages from npm. {error}")
            built.touch()
    return f"{address}{name}/"


@pytest.fixture(scope="session")
def site_url(host):
    """The full course. The address ends in a slash."""
    return publish(host, "full", lambda: ROOT, with_answers=True)


@pytest.fixture(scope="session")
def release_site_url(host, tmp_path_factory):
    """A release of every stage, with no reference and no hidden tests."""

    def make_release():
        course, folder = load_course(ROOT), tmp_path_factory.mktemp("release")
        release(course, folder, Scope(course.stages[-1].number))
        return folder

    return publish(host, "release", make_release)


@pytest.fixture(scope="module")
def open_tab(browser, host):
    """Opens a tab with empty storage. An outside request or an uncaught error fails the test."""
    # Playwright matches a pattern itself. A function would bring every request to this process.
    outside = re.compile(f"^(?!{re.escape(host[1])}|blob:|data:)")

    @contextmanager
    def tab():
        faults = []

        def refuse(route):
            faults.append(f"outside request: {route.request.url}")
            route.abort()

        context = browser.new_context()
        context.set_default_timeout(60_000)
        context.route(outside, refuse)
        context.route(SEARCH_INDEX, lambda route: route.fulfill(json=NOTHING_TO_SEARCH))
        context.on("weberror", lambda event: faults.append(f"uncaught: {event.error}"))
        yield context.new_page()
        context.close()
        assert not faults

    return tab


@pytest.fixture
def page(open_tab):
    with open_tab() as tab:
        yield tab


@pytest.fixture(autouse=True)
def same_import_path(monkeypatch):
    """A plugin puts its folder on the path, where a later test would find its files."""
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "meta_path", sys.meta_path[:])
