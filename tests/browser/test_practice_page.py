"""The questions at the end of a stage's page. Stage 3 has one of each kind."""

import json

import pytest

pytestmark = pytest.mark.published
STAGE = "s03_hand"
KEY = "course:/full/:practice"
FIRST_VARIANTS = "Math.random = () => 0"
REFUSE_STORAGE = """
    for (const name of ["getItem", "setItem"]) {
        const real = Storage.prototype[name];
        Storage.prototype[name] = function (key, ...rest) {
            if (key.startsWith("course:")) throw new DOMException("No", "SecurityError");
            return real.call(this, key, ...rest);
        };
    }
"""


@pytest.fixture
def generators(host, site_url):
    file = host[0] / "full" / "assets" / "practice" / f"{STAGE}.json"
    return json.loads(file.read_bytes())["generators"]


def serve(page, **stages):
    """Give these stages other generators, so that a test need not answer all of the real ones."""
    for stage, generators in stages.items():
        body = {"version": 1, "generators": generators}
        page.route(f"**/practice/{stage}.json", lambda route, _, b=body: route.fulfill(json=b))


def with_letters(generators, wanted):
    """Return the first generator whose answers have a number of letters that is wanted."""
    return next(g for g in generators if wanted(len("".join(g["variants"][0]["answers"][:1]))))


def wrong_letter(variant):
    return next(letter for letter, choice in variant["choices"].items() if choice["why"])


def button(page, name):
    return page.locator("div.practice").get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def visit(page, site_url):
    page.add_init_script(FIRST_VARIANTS)
    page.route("**/mermaid.js", lambda route: route.abort())  # It is slow, and not the subject.
    page.goto(f"{site_url}stages/{STAGE}/")


def title(page):
    page.locator(".practice-title").wait_for()
    return page.locator(".practice-title").inner_text()


def status(page):
    return page.locator("div.practice").get_by_role("status").inner_text()


def test_the_keyboard_alone_answers_every_kind_and_no_python_is_loaded(page, site_url, generators):
    def key_to(*names):
        for name in names:
            target = button(page, name)
            for _ in range(40):
                where = target.evaluate("it => it.compareDocumentPosition(document.activeElement)")
                if not where:
                    break
                page.keyboard.press("Tab" if where & 2 else "Shift+Tab")
            page.keyboard.press("Enter")

    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    visit(page, site_url)
    button(page, "Answer them here").focus()
    assert not [url for url in requests if url.endswith(f"{STAGE}.json")]
    page.keyboard.press("Enter")
    for generator in generators:
        assert generator["idea"] in title(page)
        assert page.locator(".practice-title:focus").count() == 1
        variant = generator["variants"][0]
        if variant["model"]:
            key_to("Show an answer", "Yes")
        else:
            key_to(*variant["answers"][-1], "Check")
            assert status(page).startswith("Right.")
        if variant["why"]:
            page.keyboard.press("Enter")  # The focus is on Next.
    assert title(page) == "That was every question."
    assert not [url for url in requests if "pyodide" in url or url.endswith((".zip", "worker.js"))]


@pytest.mark.parametrize(
    "storage", [REFUSE_STORAGE, f"localStorage.setItem('{KEY}', '{{\"version\":1,\"owed\":[3]}}')"]
)
def test_a_missed_idea_comes_back_new_whatever_the_storage(page, site_url, generators, storage):
    generator = with_letters(generators, lambda count: count == 1)
    first, second = generator["variants"][:2]
    serve(page, **{STAGE: [generator, with_letters(generators, lambda count: count == 0)]})
    page.add_init_script(storage)
    visit(page, site_url)
    press(page, "Answer them here", "Check")
    assert status(page) == "Pick an answer first."
    press(page, wrong_letter(first), "Check")
    assert "You may think that" in status(page)
    assert f"The answer is {first['answers'][0]}." in status(page)
    press(page, "Next", "Skip")
    assert title(page) == f"Stage 3, again: {generator['idea']} (the last one)"
    assert page.locator(".practice-title + div").inner_html() == second["question"]
    press(page, second["answers"][0], "Check", "Next")
    assert title(page) == "That was every question."


def test_what_is_owed_from_another_stage_comes_first(page, site_url, generators):
    own = with_letters(generators, lambda count: count == 1)
    serve(page, s02_deck=[own | {"id": "s02_deck/old", "stage": 2}])
    visit(page, site_url)
    gone = {"s02_deck/gone": [0], "s99_gone/gone": [0]}
    stored = json.dumps({"version": 1, "owed": gone | {"s02_deck/old": [0]}})
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [KEY, stored])
    press(page, "Answer them here")
    assert title(page) == f"Stage 2, again: {own['idea']} ({len(generators)} more after this)"
    press(page, own["variants"][1]["answers"][0], "Check")
    assert json.loads(page.evaluate(f"localStorage['{KEY}']")) == {"version": 1, "owed": gone}


def test_on_a_phone_pieces_are_tapped_into_order_and_nothing_widens_the_page(
    browser, site_url, generators
):
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
    with browser.new_context(**phone) as context:
        page = context.new_page()
        visit(page, site_url)
        button(page, "Answer them here").tap()
        for generator in generators:
            assert generator["idea"] in title(page)
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            if generator is with_letters(generators, lambda count: count > 1):
                variant = generator["variants"][0]
                answer = variant["answers"][0]
                page.locator(f"#practice-{wrong_letter(variant)}").tap()
                button(page, "Undo").tap()
                for letter in answer:
                    page.locator(f"#practice-{letter}").tap()
                assert f": {' '.join(answer)}\n" in status(page)
                button(page, "Check").tap()
                assert status(page).startswith("Right.")
                assert 48 < page.locator(".practice strong").bounding_box()["y"] < 620
                assert page.evaluate("document.documentElement.scrollWidth") == 360
                button(page, "Next").tap()
            else:
                button(page, "Skip").tap()


def test_without_the_questions_the_page_still_names_the_command(page, site_url):
    page.route(f"**/practice/{STAGE}.json", lambda route: route.fulfill(status=404))
    visit(page, site_url)
    press(page, "Answer them here")
    assert "could not be loaded" in title(page)
    assert "course practice 3" in page.locator("p:has(+ div.practice)").inner_text()
