"""A vote: one variant of a generator, as a slide that asks and a slide that answers."""

from collections.abc import Iterable

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.practice.bank import variants
from coursekit.practice.generators import read_entries
from coursekit.practice.markup import choice_html, code_html, words_html
from coursekit.practice.variant import Part, Variant
from coursestaff.slides.decks import Line
from coursestaff.slides.rendering import coloured


def variant_for(course: Course, vote: Line, seed: int) -> Variant:
    """Return a variant of the generator that a vote names, such as `3/two-names`."""
    key, _, name = vote.text.partition("/")
    if not name:
        raise CourseError(f"{vote.place}: name a stage and a generator: <!-- vote 3/NAME -->.")
    try:
        entries = read_entries(course.stage(key), with_staff=True)
        usable = {each.generator.name: each for each in entries if each.generator.kind != "write"}
        if name not in usable:
            known = ", ".join(each.id for each in usable.values()) or "none"
            raise CourseError(f"{vote.text!r} is no question with choices. Its stage has: {known}.")
        return variants(usable[name], seed)[0]
    except CourseError as error:
        raise CourseError(f"{vote.place}: {error}") from error


def question(variant: Variant) -> str:
    """Return the slide that asks. The code is on the left, and the choices on the right."""
    code, choices = _code_parts(variant), _choices(variant, "".join(variant.lettered))
    words = "<h2>Vote</h2>" + _html(part for part in variant.parts if part not in code)
    if variant.choices[0].picture:  # Pictures need the slide's whole height.
        return _columns(words + _html(code), choices)
    return _columns(_html(code), words + choices)


def answer(variant: Variant) -> str:
    """Return the slide that shows the right choice, and the reason."""
    right = variant.answers[0]
    said = f"<h2>Answer: {right}</h2>{_choices(variant, right)}<p>{words_html(variant.why)}</p>"
    return _columns(_html(_code_parts(variant)), said)


def misconceptions(variant: Variant) -> str:
    """Return the notes for the answer."""
    wrong = [(letter, choice) for letter, choice in variant.lettered.items() if choice.why]
    said = "".join(f"<p><b>{letter}:</b> {words_html(choice.why)}</p>" for letter, choice in wrong)
    return f"<p>Say this to those who chose:</p>{said}"


def _code_parts(variant: Variant) -> tuple[Part, ...]:
    places = [at for at, part in enumerate(variant.parts) if part.style in ("code", "numbered")]
    return variant.parts[places[0] : places[-1] + 1] if places else ()


def _columns(left: str, right: str) -> str:
    return f'<div class="vote"><div>{left}</div><div>{right}</div></div>'


def _html(parts: Iterable[Part]) -> str:
    return "".join(map(_part, parts))


def _part(part: Part) -> str:
    if part.style == "words":
        return f"<p>{words_html(part.text)}</p>"
    if part.style == "output":
        return code_html(part.text, "output")
    return coloured(part.text, numbered=part.style == "numbered")


def _choices(variant: Variant, letters: str) -> str:
    items = (f"<li><b>{each}</b>{choice_html(variant.lettered[each])}</li>" for each in letters)
    return f'<ul class="choices">{"".join(items)}</ul>'
