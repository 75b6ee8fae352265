"""Each stage's practice questions as ready HTML, which docs/assets/js/practice/ asks."""

import sys
from functools import partial
from pathlib import Path

from coursekit.model.course import Course, Stage
from coursekit.model.files import walk
from coursekit.model.records import versioned
from coursekit.model.zips import zipped
from coursekit.practice.bank import variants
from coursekit.practice.generators import read_entries
from coursekit.practice.markup import choice_html, code_html, question_html, words_html
from coursekit.practice.variant import Variant
from coursekit.site.cache import cached, unzipped

_SEED, _KEPT = 1, 100
_HERE = Path(__file__)


def practice_files(course: Course) -> dict[str, bytes]:
    """Return one file for each stage that has questions. No build has the staff's."""
    engine = [_HERE, *walk(_HERE.parents[1] / "practice"), *walk(_HERE.parents[1] / "syntax")]
    tools = [sys.version.encode(), *(path.read_bytes() for path in engine)]
    files: dict[str, bytes] = {}
    for stage in course.stages:
        if (source := stage.practice).is_file():
            inputs = [*tools, stage.name.encode(), source.read_bytes()]
            files |= unzipped(cached("practice", inputs, partial(_made, stage), kept=_KEPT))
    return files


def _made(stage: Stage) -> bytes:
    generators = [
        {
            "id": f"{stage.name}/{entry.generator.name}",
            "stage": stage.number,
            "idea": entry.generator.idea,
            "variants": [_for_the_page(each) for each in variants(entry, _SEED)],
        }
        for entry in read_entries(stage)
    ]
    return zipped([(f"{stage.name}.json", versioned({"generators": generators}).encode())])


def _for_the_page(variant: Variant) -> dict[str, object]:
    return {
        "question": question_html(variant),
        "choices": {
            letter: {"html": choice_html(choice), "why": words_html(choice.why)}
            for letter, choice in variant.lettered.items()
        },
        "answers": variant.answers,
        "why": words_html(variant.why),
        "model": variant.model and code_html(variant.model),
        "rubric": [words_html(rule) for rule in variant.rubric],
    }
