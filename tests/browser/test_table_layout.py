"""The table fits every usual window, whatever lies on it. Given answers are drawn, and measured."""

import json
from dataclasses import asdict

import pytest

from .table_steps import Table, use_this_python

SMALLEST = [(320, 568), (844, 340), (1366, 625)]
OTHERS = [
    *[(360, 740), (390, 664), (600, 900), (768, 1024)],
    *[(568, 320), (667, 375), (1024, 500), (1280, 600), (1920, 1000)],
]
SPLITS = "deal split split split"
SIX = f"{'KS ' * 6}8S 6H {'QD ' * 6}8D 10C 8H 8C"
STATES = {
    "betting": (0, "", ""),
    "a hand": (0, "KS 9H 6D 8C", "deal"),
    "long hands": (
        0,
        "2S 2H 2D 2C 2S AS AH AD AC 3D 3C 2H 2D 3H 3S",
        "deal" + " hit" * 7 + " stand",
    ),
    "insurance": (3, "KS KS KS 9D AH QD QD QD 9C 5C", "deal"),
    "four hands": (0, "8S 6H 8D 10C 8H 8C 3D", SPLITS),
    "four results": (0, "8S 6H 8D 10C 8H 8C 3D 9D KD 2D 2C", SPLITS + " stand" * 4),
    "six bots": (6, SIX, "deal"),
    "six bots, four hands": (6, f"{SIX} 3D", SPLITS),
    "six bots, four results": (6, f"{SIX} 3D 9D KD 2D 2C", SPLITS + " stand" * 4),
}

DRAW = """async (answer) => {
  const from = (name) => import(`../assets/js/table/${name}.js`);
  const [felt, controls, fit, playback] =
    await Promise.all(["felt", "controls", "fit", "playback"].map(from));
  playback.clearRound();
  await playback.play({ ...answer, frames: answer.frames.slice(-1) }, 0, () => false);
  felt.drawView(answer.view);
  playback.say(answer.prompt);
  controls.offer(answer);
  fit.fitAfresh();
  document.getElementById("table").scrollIntoView();
}"""
FAULTS = """() => {
  const shown = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.ariaLabel || element.textContent || element.className;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const faults = [];
  const header = box(document.querySelector(".md-header")).bottom;
  const needed = shown(`.bj-you .bj-hand, .bj-dealer .bj-hand, .bj-banner, .bj-shoe, .bj-caption,
    .bj-game button, .bj-bet`);
  for (const each of needed) {
    const { top, bottom, left, right } = box(each);
    if (top < header || bottom > innerHeight || left < 0 || right > innerWidth)
      faults.push(`out of sight: ${name(each)}`);
  }
  const solid = [...needed, ...shown(".bj-bots .bj-hand")];
  const drawn = (each) => each.closest(".bj-bots") ? each.closest(".bj-bots") : each;
  solid.forEach((a, n) => solid.slice(n + 1).forEach((b) => {
    if (overlap(box(a), box(b)) && overlap(box(drawn(a)), box(drawn(b))))
      faults.push(`${name(a)} touches ${name(b)}`);
  }));
  for (const button of shown(".bj-game button")) {
    const range = document.createRange();
    range.selectNodeContents(button);
    const lines = new Set([...range.getClientRects()].map(({ bottom }) => Math.round(bottom)));
    const spills = button.scrollWidth > box(button).width + 1;
    if (spills || lines.size > button.textContent.split(" ").length)
      faults.push(`broken: ${name(button)}`);
  }
  for (const line of shown(".bj-lettering textPath")) {
    const arc = document.querySelector(line.getAttribute("href"));
    const flat = line.parentElement.cloneNode();
    flat.textContent = line.textContent;
    line.parentElement.before(flat);
    flat.style.cssText = ["font", "letter-spacing", "text-transform"]
      .map((key) => `${key}: ${getComputedStyle(line).getPropertyValue(key)}`).join(";");
    if (flat.getComputedTextLength() > arc.getTotalLength()) faults.push(`clipped: ${name(line)}`);
    flat.remove();
    const capital = 0.75 * parseFloat(getComputedStyle(line).fontSize);
    if (line.getStartPositionOfChar(0).y - capital < line.ownerSVGElement.viewBox.baseVal.y)
      faults.push(`clipped at the top: ${name(line)}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is too wide");
  return faults;
}"""


def answer_for(bots, cards, actions):
    from casino.web import api

    query = {"cards": cards, "money": "250000"}
    answer = api.sit({"rules": "casino", "bots": bots, "mine": False}, query, [])
    for action in actions.split():
        assert action in answer["actions"]
        answer = api.act(action)
    return answer


@pytest.mark.published
@pytest.mark.parametrize("windows", [SMALLEST, pytest.param(OTHERS, marks=pytest.mark.long)])
def test_nothing_is_covered_broken_or_out_of_sight(page, site_url, monkeypatch, windows):
    use_this_python(page.context, monkeypatch)
    page.emulate_media(reduced_motion="reduce")
    table = Table(page, f"{site_url}play/?seed=1")  # Practice, so that the top line is full.
    table.start()
    table.offered()
    answers = {name: answer_for(*state) for name, state in STATES.items()}
    found = {}
    for width, height in windows:
        page.set_viewport_size({"width": width, "height": height})
        faults = page.evaluate(
            f"""async (answers) => {{
              const found = {{}};
              for (const [name, answer] of Object.entries(JSON.parse(answers))) {{
                await ({DRAW})(answer);
                found[name] = ({FAULTS})();
              }}
              return found;
            }}""",
            json.dumps(answers),
        )
        found |= {f"{width}x{height}, {name}": each for name, each in faults.items() if each}
    assert found == {}


def test_a_move_with_any_key_gets_a_button_that_shows_it(page, site_url, monkeypatch):
    from casino.session.actions import actions_with
    from casino.session.plugins import MAX_MOVES

    actions = actions_with((f"move {n}", "playing") for n in range(MAX_MOVES))
    moves = [action for action in actions.values() if action.name.startswith("move")]
    use_this_python(page.context, monkeypatch)
    page.goto(f"{site_url}play/")
    page.evaluate(
        "async (moves) => (await import('../assets/js/table/controls.js')).build(moves)",
        [asdict(move) | {"keys": list(move.keys), "words": []} for move in moves],
    )
    shown = page.locator(".bj-moves u").all_text_contents()
    assert [key.lower() for key in shown] == [move.keys[0] for move in moves]
