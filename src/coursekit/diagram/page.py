"""One page, with no script and nothing outside it, that shows a diagram."""

from dataclasses import replace
from pathlib import Path

from coursekit.diagram.model import Diagram
from coursekit.diagram.picture import MARKERS, picture, sample, style, text
from coursekit.diagram.text import MEANINGS, NO_CLASSES, diagram_lines, function_notes
from coursekit.model.files import page_opening, read_text

COMMAND = "course diagram"
_MOST_USES_AT_FIRST = 10


def page(diagram: Diagram) -> str:
    """Return the picture with its legend, and the same diagram as text."""
    parts = [
        page_opening(COMMAND),
        '<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{text(diagram.title)}</title>",
        f"<style>\n{read_text(Path(__file__).with_name('page.css'))}{style()}</style>",
        f'<svg id="heads" aria-hidden="true"><defs>{MARKERS}</defs></svg>',
        f"<h1>{text(diagram.title)}</h1>",
        *(f'<p class="problem">{text(problem)}</p>' for problem in diagram.problems),
        _drawing(diagram) if diagram.boxes else f"<p>{NO_CLASSES}</p>",
        *(f"<p>{text(note)}</p>" for note in function_notes(diagram)),
    ]
    return "\n".join(parts) + "\n"


def _drawing(diagram: Diagram) -> str:
    legend = "".join(
        f"<li>{sample(name)}<span><b>{name}</b>: {meaning}</span></li>"
        for name, meaning in MEANINGS.items()
    )
    written = "\n".join(text(line.text) for line in diagram_lines(diagram))
    structure = _without_uses(diagram)
    is_clear = len(diagram.arrows) - len(structure.arrows) <= _MOST_USES_AT_FIRST
    checked = " checked" if is_clear else ""
    return (
        '<p id="choices"><label><input type="checkbox" id="fit" checked> Fit the width</label>\n'
        f'<label><input type="checkbox" id="uses"{checked}> Show “uses” arrows'
        '</label></p>\n<div id="view" tabindex="0">'
        f"{picture(diagram, 'whole')}{picture(structure, 'structure')}</div>\n"
        f'<ul id="legend">{legend}</ul>\n'
        "<p><b>+</b> is public, and <b>-</b> is private. <b>*</b> on an arrow means many. "
        "A small box is a class that is given, or from an earlier stage, or from Python.</p>\n"
        f"<details><summary>The diagram as text</summary><pre>{written}</pre></details>"
    )


def _without_uses(diagram: Diagram) -> Diagram:
    arrows = tuple(arrow for arrow in diagram.arrows if arrow.relation != "uses")
    ends = {arrow.end for arrow in arrows}
    boxes = tuple(box for box in diagram.boxes if box.own or box.name in ends)
    return replace(diagram, boxes=boxes, arrows=arrows)
