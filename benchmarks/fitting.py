"""Works out the weight of each clue, for `locating.py --fit`."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from coursekit.feedback import diagnosis
from coursekit.feedback.locating.ranking import Clue, Suspect, likeliest
from coursekit.model.course import Course
from coursekit.run.pool import cores, workers

Example = tuple[list[tuple[str, dict[str, float]]], set[str]]
"""The name and clues of each suspect in one wrong answer, and the names of the faulty ones."""

SHRINKING = 0.3  # Pulls every weight towards 0, so that a rare clue cannot count for much.


def preload() -> None:
    """In each child, have the diagnosis leave its clues in a file beside the answer."""

    def keeping(everyone: Sequence[Suspect]) -> list[Suspect]:
        clues = [(each.unit.name, {c.name: x for c, x in each.clues.items()}) for each in everyone]
        if everyone:
            folder = Path(everyone[0].unit.file).parent
            (folder / "clues.json").write_text(json.dumps(clues), "utf-8")
        return likeliest(everyone)

    diagnosis.likeliest = keeping


def weights_for(examples: Sequence[Example]) -> dict[str, float]:
    """Return the weights under which the faulty functions are likeliest: a conditional logit."""
    import numpy as np
    from scipy.optimize import minimize

    usable = [(found, names) for found, names in examples if names & dict(found).keys()]
    names = [clue.name for clue in Clue]
    rows = np.array([[c.get(n, 0) for n in names] for found, _ in usable for _, c in found], float)
    group = np.array([n for n, (found, _) in enumerate(usable) for _ in found])
    faulty = np.array([name in right for found, right in usable for name, _ in found])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(rows @ weights)
        total, right = np.bincount(group, odds), np.bincount(group, odds * faulty)
        slope = rows.T @ (odds / total[group] - odds * faulty / right[group])
        return np.log(
            total / right
        ).sum() + SHRINKING * weights @ weights, slope + 2 * SHRINKING * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 1) for name, weight in zip(names, best, strict=True)}


def fit(course: Course) -> None:
    """Run the answers that may be tuned on, and print the members of Clue with their weights."""
    from locating import TUNED_ON, Answer, answers, first_failure

    def observe(answer: Answer) -> Example | None:
        with tempfile.TemporaryDirectory() as name:
            faulty, kept = answer.lay_out(Path(name)), Path(name, "clues.json")
            first_failure(course, answer, Path(name))
            if not kept.is_file():
                return None
            return json.loads(kept.read_bytes()), faulty

    with workers(cores(), preload=__name__) as pool:
        examples = list(filter(None, pool.map(observe, answers(course, TUNED_ON))))
    for name, weight in sorted(weights_for(examples).items(), key=lambda pair: -pair[1]):
        print(f'    {name} = {weight}, "{Clue[name].meaning}"')
